/** Redrawing a live page under someone's hands: what they have typed, and where their cursor is, stay. */

import { fill } from "../dom.js";

const CONTROLS = "input, textarea, select, button, a, summary, .scroll";
const SCROLLING = ".scroll, .chips";
const LONGEST_PRESS_MS = 1000;

/** @type {WeakMap<Element, string>} What each element was last drawn from. */
const drawn = new WeakMap();
/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/** @type {Element | null} The button or link that is being pressed. If it were replaced now, the click would be lost. */
let pressed = null;
/** @type {Map<Element, () => void>} The drawings that wait for that press to end. */
const deferred = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let pressTimer;

function endPress() {
  clearTimeout(pressTimer);
  pressed = null;
  // The click comes after the release, so the drawings wait one more turn.
  setTimeout(() => {
    for (const redraw of [...deferred.values()]) redraw();
  });
}

/** @param {Event} event */
function beginPress({ target }) {
  clearTimeout(pressTimer);
  pressed = target instanceof Element ? target.closest("button, a, summary") : null;
  pressTimer = setTimeout(endPress, LONGEST_PRESS_MS);
}

addEventListener("pointerdown", beginPress, true);
for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, endPress, true);

/**
 * Fills an element, unless it shows this data already. While one of its buttons is pressed, it waits for the click.
 * @param {Element} element
 * @param {unknown} data All that the drawing depends on.
 * @param {() => import("../dom.js").Child} draw
 * @returns {void}
 */
export function paint(element, data, draw) {
  const signature = JSON.stringify(data ?? null);
  deferred.delete(element);
  if (drawn.get(element) === signature) return;
  if (element.contains(pressed)) return void deferred.set(element, () => paint(element, data, draw));
  drawn.set(element, signature);
  const restore = remember(element);
  fill(element, draw());
  restore(element);
}

/**
 * Keeps a long list up to date, drawing only the rows that changed.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => HTMLElement} draw
 */
export function paintRows(parent, items, keyOf, draw) {
  const wanted = new Set(items.map(keyOf));
  const old = new Map([...parent.children].map((row) => [keys.get(row) ?? "", row]));
  for (const [key, row] of old) if (!wanted.has(key)) row.remove();
  let cursor = parent.firstElementChild;
  for (const item of items) {
    const [key, signature] = [keyOf(item), JSON.stringify(item)];
    const before = old.get(key);
    const row = before && drawn.get(before) === signature ? before : draw(item);
    const restore = before && before !== row ? remember(before) : null;
    keys.set(row, key);
    drawn.set(row, signature);
    if (before && before === cursor) cursor = cursor.nextElementSibling;
    if (before !== row) before?.remove();
    if (row.parentElement !== parent || row.nextElementSibling !== cursor) parent.insertBefore(row, cursor);
    restore?.(row);
  }
}

/**
 * Notes the unsent text, the focus and the scrolling within an element. Returns the way to give them to its successor.
 * @param {Element} element
 */
function remember(element) {
  const typed = new Map(
    [...element.querySelectorAll("input")]
      .filter((input) => input.value !== input.defaultValue)
      .map((input) => [identity(input), input.value]),
  );
  const active = element.contains(document.activeElement) ? document.activeElement : null;
  const caret = active instanceof HTMLInputElement ? [active.selectionStart, active.selectionEnd] : [null, null];
  const scrolled = [...element.querySelectorAll(SCROLLING)].map((each) => [each.scrollLeft, each.scrollTop]);
  const unfolded = new Set([...element.querySelectorAll("details[open] > summary")].map(identity));
  return (/** @type {Element} */ successor) => {
    for (const summary of successor.querySelectorAll("summary"))
      if (unfolded.has(identity(summary))) summary.parentElement?.setAttribute("open", "");
    for (const [at, each] of successor.querySelectorAll(SCROLLING).entries())
      if (scrolled[at]?.some(Boolean)) each.scrollTo(scrolled[at][0], scrolled[at][1]);
    if (!typed.size && !active) return;
    for (const control of successor.querySelectorAll(CONTROLS)) {
      const name = identity(control);
      const isInput = control instanceof HTMLInputElement;
      if (isInput && typed.has(name)) control.value = typed.get(name) ?? "";
      if (!active || name !== identity(active) || !(control instanceof HTMLElement)) continue;
      control.focus({ preventScroll: true });
      // A value that the person did not type is selected, so that their next key replaces it and does not join it.
      if (isInput && !typed.has(name)) control.select();
      else if (isInput && caret[0] !== null) control.setSelectionRange(caret[0], caret[1]);
    }
  };
}

/** @param {Element} control */
function identity(control) {
  return control.id || control.getAttribute("name") || control.getAttribute("aria-label") || control.textContent;
}

/**
 * Wraps slow work so that calls made while it runs become one further run.
 * @param {() => Promise<void>} work
 * @returns {() => Promise<void>} Settles once a run that began after the call has ended.
 */
export function coalesced(work) {
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let waiting = null;
  const run = () => {
    waiting = null;
    running = work();
    return running;
  };
  return () => {
    waiting ??= running.then(run, run);
    return waiting;
  };
}
