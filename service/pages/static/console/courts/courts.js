/** The courts' cards: who is on each and for how long, and the field for their result. */

import { Problem } from "../../api.js";
import { h, write } from "../../dom.js";
import { button, toast } from "../../kit/dialogs.js";
import { readable } from "../../kit/forms.js";
import { paintRows } from "../../kit/paint.js";
import { drawOf, minutesOn } from "../../kit/schedule.js";
import { found } from "../../kit/search.js";
import { versus } from "../../kit/words.js";
import { act, desk } from "../desk.js";
import { discardEntry, entryField, sendEntry } from "../unsent.js";
import { familyFor, recording, schedule, titleOf } from "./common.js";
import { courtSheet, scoreDialog } from "./sheets.js";

/** @import { Court, Playing, Schedule } from "../../kit/schedule.js" */
/** @typedef {{court: Court, match?: Playing, kept?: string, problem?: string, sought: boolean}} Item */

const TICK_MS = 5000;
/** A match that has run this many times its usual length may be over, with its result still in someone's pocket. */
const OVERDUE = 1.5;

/**
 * @param {boolean} runs Whether this official runs the courts, or only enters results.
 * @param {() => void} entered Called once a typed result is recorded.
 */
export function courtCards(runs, entered) {
  const element = h("div", { class: "courts", role: "group", "aria-label": "Courts" });
  /** @type {Map<string, string>} Why a match's typed result was refused. */
  const refused = new Map();
  let sought = "";

  /** @type {(now: Schedule, search: string) => void} */
  function draw(now, search) {
    sought = search;
    const items = now.courts.map((court) => {
      const own = now.playing.find((each) => each.id === court.playing);
      // An estimate is left out, so that the card is not drawn again under the cursor each time it moves.
      const match = own && { ...own, ends: null };
      const kept = now.sections.find((each) => each.section === court.kept_for)?.name;
      const hit = !!search && !!own && found(own.names.join(" "), search);
      return { court, match, kept, problem: refused.get(own?.id ?? ""), sought: hit };
    });
    paintRows(element, items, ({ court }) => String(court.table), card);
    tick();
  }

  function tick() {
    const { playing = [], sections = [] } = schedule() ?? {};
    for (const match of playing) {
      const [face, minutes] = [
        element.querySelector(`[data-table="${match.table}"] .on-for`),
        minutesOn(match, desk.feed.now()),
      ];
      const usual = sections.find((each) => each.section === match.section)?.minutes ?? minutes;
      if (face) write(face, `${minutes} min`);
      face?.classList.toggle("warn", minutes > usual * OVERDUE);
    }
  }

  /** @param {Item} item */
  function card({ court, match, kept, problem, sought }) {
    const [title, state] = [titleOf(court), match ? "busy" : court.closed ? "closed" : "free"];
    const more = { class: "quiet small", "aria-label": `More for ${title}` };
    const notes = [match && court.closed && "Closes after this match", kept && `Kept for ${kept}`].filter(Boolean);
    return h(
      "section",
      { class: `card court ${state}${sought ? " sought" : ""}`, "aria-label": title, "data-table": court.table },
      h(
        "div",
        { class: "row" },
        h("h2", { class: "grow" }, title),
        match && h("span", { class: "badge on-for", title: `Called at ${match.called.clock}` }),
        runs && button("More", () => courtSheet(court.table), more),
      ),
      match ? playingOn(match, problem) : h("p", { class: "vacant" }, court.closed ? "Closed" : "Free"),
      notes.length > 0 && h("small", { class: "muted" }, notes.join(" · ")),
    );
  }

  /** @type {(match: Playing, problem?: string) => HTMLElement[]} */
  function playingOn(match, problem) {
    const input = h("input", {
      id: `result-${match.id}`,
      placeholder: desk.sections.find((each) => each.section === match.section)?.sport.example,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      "aria-label": `Result of ${versus(match)}`,
      "aria-invalid": problem && true,
      onkeydown(/** @type {KeyboardEvent} */ { key }) {
        if (key === "Enter") enter(match, input);
        if (key !== "Escape") return;
        discardEntry(input);
        refused.delete(match.id);
        entered();
        draw(schedule(), sought);
      },
    });
    const title = `${match.section_name}, ${versus(match)}`;
    const entry = {
      place: [match.id, match.sides],
      title,
      recorded: "",
      match: match.id,
      round: match.round,
      court: true,
    };
    const pad = button("Score", () => scoreDialog(match), { class: "small", "aria-label": `Score ${versus(match)}` });
    return [
      h("small", { class: "muted" }, drawOf(match)),
      h(
        "div",
        { class: "names" },
        match.names.map((name) => h("bdi", null, name)),
      ),
      h("div", { class: "row result" }, entryField(input, entry), pad),
      ...(problem ? [h("p", { class: "problem", role: "alert" }, problem)] : []),
    ];
  }

  /** @type {(match: Playing, input: HTMLInputElement) => Promise<void>} */
  async function enter(match, input) {
    const result = familyFor(match).expand(input.value.trim());
    if (!result || input.hasAttribute("aria-busy")) return;
    input.setAttribute("aria-busy", "true");
    refused.delete(match.id);
    // The cursor leaves at once, or the next result could be typed into the match that is called to this court.
    entered();
    try {
      await sendEntry(input, (committed) => act(recording(match, result), committed));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refused.set(match.id, readable(error.detail));
      toast(`Not recorded: ${versus(match)}. ${readable(error.detail)}`, "bad");
    } finally {
      input.removeAttribute("aria-busy");
      draw(schedule(), sought);
    }
  }

  /** @param {number} table */
  function focus(table) {
    const own = element.querySelector(`[data-table="${table}"]`);
    const input = own?.querySelector("input");
    (input ?? own?.querySelector("button"))?.focus();
    input?.select();
  }

  setInterval(tick, TICK_MS);
  return { element, draw, focus };
}
