/** The console's connection to its tournament: reading, acting, and taking an action back. */

import { tournament } from "../api.js";
import { h } from "../dom.js";
import { button, toast } from "../kit/dialogs.js";
import { followErasures } from "../kit/drafts.js";
import { readable } from "../kit/forms.js";
import { writeOnce } from "../kit/sending.js";
import { withoutGame } from "../sports/byes.js";
import { familyOf } from "../sports/index.js";

/** @import { Ack, Command, Me, Overview } from "../kit/types.js" */
/** @typedef {{element: HTMLElement, refresh?: () => Promise<void>}} Tab `refresh` runs after every event. */

const MOST_SENTENCES = 3;

/** The warnings that have not been dismissed. They stand above every tab. */
export const warned = h("div", { class: "warnings" });

export const calls = tournament();

/** What all of the console knows. `main.js` fills it in before any tab is made. */
export const desk = {
  me: /** @type {Me} */ ({}),
  overview: /** @type {Overview} */ ({}),
  sections: /** @type {import("../section.js").Listed[]} */ ([]),
  feed: /** @type {import("../feed.js").Feed} */ ({}),
  /** The newest position that this console has written or heard of. No read may be older. */
  position: 0,
  /** The followed file whose program makes the entries and the pairings, if there is one. */
  ledBy: "",
  refresh: async () => {},
  /** @type {(sent: Promise<unknown>) => void} */
  watchPairing: () => {},
};

/** The forms and words of the tournament's sport. */
export function family() {
  return familyOf(desk.overview.sport);
}

/** @param {string} [kind] The sport's word for a round with no opponent. */
export function byeTitle(kind) {
  return withoutGame(desk.overview.sport, kind);
}

/**
 * @param {string} path
 * @param {Record<string, string | number | null | undefined>} [query]
 */
export function read(path, query) {
  return calls.get(path, { ...query, min_position: desk.position || null });
}

/**
 * Sends commands as one, says what they did, and offers to take it back.
 * @param {Command | Command[]} commands
 * @param {() => void} [committed] For a form that is ready for the next entry before the page has caught up.
 * @returns {Promise<Ack>}
 */
export async function act(commands, committed) {
  const sent = writeOnce([calls.id, calls.section, commands], (key) => calls.send(commands, key));
  if ([commands].flat().some(({ type }) => type === "pair_round")) desk.watchPairing(sent);
  const ack = await sent;
  committed?.();
  warn(ack.warnings);
  const erases = [commands].flat().some(({ type }) => type === "erase");
  if (erases) await checkErasures();
  const shown = done(summary(ack.said), ack.position, ack.said.length > 0 && !erases);
  if (!committed) await shown;
  return ack;
}

/** Takes the names out of this browser's drafts if someone has been erased, at this desk or at another. */
export async function checkErasures() {
  const me = await calls.get("me", { section: null }).catch(() => null);
  if (me?.role) followErasures(calls.id, me);
}

/**
 * As `act`, for a choice in a dialog, which then closes.
 * @param {Command | Command[]} commands
 */
export async function choose(commands) {
  const open = document.querySelector("dialog");
  await act(commands, () => open?.close());
}

/**
 * Shows each warning at the top of the page until it is dismissed, since a toast goes with the next action.
 * @param {string[]} warnings
 */
export function warn(warnings) {
  for (const text of warnings.map(readable)) {
    if ([...warned.querySelectorAll(".grow")].some((each) => each.textContent === text)) continue;
    const close = button("Dismiss", () => notice.remove(), { class: "small" });
    const notice = h("div", { class: "notice warn row", role: "alert" }, h("span", { class: "grow" }, text), close);
    warned.append(notice);
  }
  if (warnings.length) warned.scrollIntoView({ block: "nearest" });
}

/** @param {string[]} said */
function summary(said) {
  if (said.length > MOST_SENTENCES) return `${said[0]} And ${said.length - 1} more changes.`;
  return said.join(" ") || "That was so already.";
}

/**
 * Says what a committed write did, offers to take it back, and brings the page up to date.
 * @param {string} text
 * @param {number} position Of its last event.
 * @param {boolean} undoable A request that made no event is answered with the position of somebody else's.
 */
export function done(text, position, undoable) {
  desk.position = Math.max(desk.position, position);
  const place = toast(readable(text));
  if (undoable) place.prepend(button("Undo", () => act({ type: "undo", position }), { class: "small" }));
  return desk.refresh();
}

/** `finish` ends only the section that it is sent to. */
export function finishLabel() {
  return desk.sections.length > 1 ? "Finish this section" : "Finish the tournament";
}
