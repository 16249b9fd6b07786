/** Results that have been typed and not recorded. Each is marked in its field, and listed on every tab until then. */

import { fill, h } from "../dom.js";
import { button } from "../kit/dialogs.js";
import { draft, draftKeys, keepDraft } from "../kit/drafts.js";
import { digest } from "../kit/sending.js";

/**
 * @typedef {object} Entry
 * @property {unknown[]} place All that says which result it is, so that it never comes back for other opponents.
 * @property {string} title
 * @property {string} recorded What the field holds when nothing has been typed.
 * @property {string} match
 * @property {number} round
 * @property {boolean} [line] Whether it is one board's line, in the match's grid.
 * @property {number} [part] The board or rubber, in a team match's card.
 * @property {boolean} [court] Whether it was typed on the court board, where `match` names the section too.
 */

const START = "entry ";

const tray = h("aside", { class: "unsent-tray notice warn", "aria-label": "Not recorded yet", hidden: true });
/** @type {Set<string>} */
const onTheirWay = new Set();
/** @type {(entry: {match: string, round: number, line?: boolean}) => unknown} */
let goTo = () => {};
let listed = "";

const fields = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[data-draft]")]);

/**
 * Wraps a result's field, gives it back what was typed in it, and marks it for as long as that is not recorded.
 * @param {HTMLInputElement} input
 * @param {Entry} entry
 */
export function entryField(input, { place, title, recorded, ...where }) {
  const key = `${START}${where.match} ${digest(JSON.stringify(place))}`;
  const wrapper = h("span", { class: "entry-field" }, input, h("span", { class: "mark", "aria-hidden": true }));
  Object.assign(input.dataset, { draft: key, recorded });
  if (draft(key)?.text.trim() === recorded) keepDraft(key, null);
  if (draft(key) && !(recorded && onTheirWay.has(key))) input.value = draft(key).text;
  input.addEventListener("input", () => {
    const text = input.value;
    keepDraft(key, text.trim() && text.trim() !== recorded ? { text, title, ...where } : null);
    mark(input);
  });
  mark(input);
  queueMicrotask(list);
  return wrapper;
}

/**
 * Sends a field's result. If that fails, the text stays a draft.
 * @param {HTMLInputElement} input
 * @param {(committed: () => void) => Promise<unknown>} write It calls `committed` once the result is recorded.
 */
export async function sendEntry(input, write) {
  const [key, text] = [input.dataset.draft ?? "", input.value];
  onTheirWay.add(key);
  update();
  try {
    // What has been typed over it meanwhile is a new draft.
    await write(() => (draft(key)?.text ?? text) === text && keepDraft(key, null));
  } finally {
    onTheirWay.delete(key);
    update();
  }
}

/**
 * Gives up what was typed in a field.
 * @param {HTMLInputElement} input
 */
export function discardEntry(input) {
  discard(input.dataset.draft ?? "");
}

/** @param {string} key */
function discard(key) {
  keepDraft(key, null);
  for (const input of fields().filter((each) => each.dataset.draft === key)) {
    input.value = input.dataset.recorded ?? "";
    input.defaultValue = input.value;
  }
  update();
}

/** @param {HTMLInputElement} input */
function mark(input) {
  const key = input.dataset.draft ?? "";
  const { recorded } = input.dataset;
  const unsaved = draft(key) || (recorded && !input.value.trim());
  const words = recorded ? `Not saved. It stands as ${recorded}` : "Not saved: press Enter";
  const state = onTheirWay.has(key) ? "Sending" : unsaved ? words : "";
  input.classList.toggle("unsaved", !!state);
  if (input.nextElementSibling) input.nextElementSibling.textContent = state;
}

function update() {
  fields().forEach(mark);
  list();
}

/** The one that is being typed is left out. */
function list() {
  const typing = document.activeElement instanceof HTMLElement && document.activeElement.dataset.draft;
  const all = draftKeys(START)
    .filter((key) => key !== typing && !onTheirWay.has(key))
    .map((key) => ({ key, ...draft(key) }));
  if (!tray.isConnected) document.body.append(tray);
  if (listed === JSON.stringify(all)) return;
  listed = JSON.stringify(all);
  tray.hidden = !all.length;
  const line = (/** @type {any} */ each) =>
    h(
      "div",
      { class: "row" },
      h("span", { class: "grow" }, `${each.title ?? `Match ${each.match}`}: `, h("b", null, each.text)),
      button("Show", () => goTo(each), { class: "small" }),
      button("Discard", () => discard(each.key), { class: "small" }),
    );
  fill(tray, h("b", null, "Typed, but not recorded"), all.map(line));
}

/**
 * Starts the list.
 * @param {typeof goTo} show Turns the console to a result's field.
 */
export function listUnsent(show) {
  goTo = show;
  for (const kind of ["focusin", "focusout", "hashchange", "storage"]) addEventListener(kind, () => setTimeout(list));
  list();
}
