/** What every part of the audit page shares: the tournament, who is looking, and small widgets. */

import { Problem, tournament } from "../api.js";
import { fill, h } from "../dom.js";
import { locale, say } from "../language.js";
import { withSection } from "../section.js";

export const t = tournament();

/** Filled in by `load`, and again whenever the log grows. */
export const known = {
  /** @type {any} */ overview: null,
  /** @type {any} */ timeline: null,
  /** @type {any[]} */ entrants: [],
  /** @type {import("../section.js").Listed[]} */ sections: [],
  /** Whether the reader may see who entered what, and ask what if. */
  official: false,
  /** Whether the reader may also write. */
  director: false,
  /** Whether the reader may record the decision on a dispute, as a director or a committee. */
  decides: false,
  /** Whether the reader's link reaches every section. */
  whole: true,
};

/** @type {(() => void)[]} */
const afterLoad = [];

export async function load() {
  const [overview, timeline, field, { sections }] = await Promise.all([
    t.get(),
    t.get("timeline"),
    t.get("entrants"),
    t.get("sections"),
  ]);
  Object.assign(known, {
    overview: { ...overview, name: withSection(overview.name, { sections }) },
    sections,
    timeline,
    entrants: field.entrants,
    official: timeline.officials.length > 0,
  });
  for (const update of afterLoad) update();
}

/**
 * Asks the page to show the table as it stood at a position.
 * @param {number} position
 */
export function goTo(position) {
  dispatchEvent(new CustomEvent("audit-go", { detail: position }));
}

/**
 * A date and time in the tournament's zone.
 * @param {string} time
 */
export function when(time) {
  return new Date(time).toLocaleString(locale(), {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    hourCycle: "h23",
    timeZone: known.overview.time_zone,
  });
}

/**
 * An event: its sentence, then its position (which leads there), its time and who entered it.
 * @param {{position: number, time: string, by: string, text: string, undone?: boolean}} source
 */
export function eventLine(source) {
  const link = h("button", { class: "link", onclick: () => goTo(source.position) }, `#${source.position}`);
  const stamp = [when(source.time), source.by, source.undone && say("undone")].filter(Boolean).join(" · ");
  const text = source.undone ? h("s", null, source.text) : source.text;
  return h("div", { class: "event" }, h("p", null, text), h("p", { class: "muted small" }, link, " ", stamp));
}

/**
 * A list to choose from.
 * @param {[string | number, string][]} options Each a value and its label.
 * @param {Record<string, any>} [attributes]
 * @param {string | number | null} [chosen]
 */
export function choice(options, attributes, chosen) {
  const list = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, list);
}

/**
 * A `choice` whose options follow the tournament as the log grows. What was chosen stays, if it is still there.
 * @param {() => [string | number, string][]} options
 * @param {Record<string, any>} [attributes]
 * @param {string | number | null} [chosen]
 */
export function liveChoice(options, attributes, chosen) {
  const list = choice(options(), attributes, chosen);
  let drawn = JSON.stringify(options());
  afterLoad.push(() => {
    const now = JSON.stringify(options());
    if (now === drawn) return;
    const fresh = choice(options(), {}, list.value);
    // Taking the chosen option out of a list chooses the next one, so the choice is read before any is moved.
    const { value } = fresh;
    fill(list, [...fresh.options]);
    list.value = value;
    drawn = now;
  });
  return list;
}

/** @returns {[string, string][]} */
export function entrantOptions() {
  return known.entrants.map((each) => [each.entrant, `${each.name} (${each.number})`]);
}

/**
 * A form that shows a refusal under its fields, and keeps what was typed.
 * @param {(submitter: HTMLElement | null) => Promise<unknown>} action
 * @param {import("../dom.js").Child[]} children
 */
export function form(action, ...children) {
  const complaint = h("p", { class: "notice bad", role: "alert" });
  let busy = false;
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await showingProblems(complaint, () => action(event.submitter));
    busy = false;
  }
  return h("form", { class: "stack tight", onsubmit: submit }, ...children, complaint);
}

/**
 * @param {HTMLElement} place Where a refusal is written.
 * @param {() => Promise<unknown>} action
 */
export async function showingProblems(place, action) {
  fill(place);
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(place, error.detail);
  }
}

/**
 * Runs one refresh at a time, and one more afterwards if it was asked for meanwhile, so that the last word is right.
 * @param {() => Promise<unknown>} refresh
 */
export function oneAtATime(refresh) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await refresh();
      }
    } finally {
      running = false;
    }
  };
}
