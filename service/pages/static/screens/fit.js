/** Lines of text that shrink to fit their box, or fold between two partners, and are cut short only as a last resort. */

import { fill, h } from "../dom.js";

/** The size of a pair's names when one stands above the other, as a share of the line's. Two such fill one row. */
const FOLDED = 0.78;
/** Where a pair's name parts: `Ana Lind / Bo Ek`, or `Ana Lind & Bo Ek`. */
const PARTNERS = /^(.+?(?:\/ ?| [&+–-] ))(.+)$/;

/** @type {Set<HTMLElement>} */
const waiting = new Set();

/** @param {string} [kind] More classes. */
export function line(kind = "") {
  return h("div", { class: `fit ${kind}` }, h("span", null, h("bdi"), h("small")));
}

/**
 * Sets a line's text, and a smaller note after it, which is the first thing to go when room is short.
 * @param {HTMLElement} box From `line`.
 * @param {string} text
 * @param {string} [note]
 */
export function writeLine(box, text, note = "") {
  const [main, small] = /** @type {HTMLElement} */ (box.firstChild).children;
  if (main.textContent === text && small.textContent === note) return;
  const partners = box.matches(".name") ? PARTNERS.exec(text)?.slice(1) : null;
  fill(main, partners?.map((each) => h("span", null, each)) ?? text);
  small.textContent = note;
  refit(box);
}

/**
 * Measures a line again before the next paint.
 * @param {HTMLElement} box
 */
export function refit(box) {
  if (!waiting.size) queueMicrotask(fitAll);
  waiting.add(box);
}

/** All writes, then all reads, then all writes: the page is laid out once, however many lines changed. */
function fitAll() {
  const lines = [...waiting].map((box) => ({ box, span: /** @type {HTMLElement} */ (box.firstChild) }));
  waiting.clear();
  for (const { box } of lines) {
    box.style.removeProperty("--fit");
    box.classList.remove("tight", "folded");
  }
  const measured = lines.map(({ box, span }) => ({
    box,
    tight: span.getBoundingClientRect().width > box.getBoundingClientRect().width + 0.02,
    scale: (box.clientWidth - 2) / /** @type {HTMLElement} */ (span.firstChild).offsetWidth,
    widest: Math.max(0, ...Array.from(span.querySelectorAll("span"), (partner) => partner.offsetWidth)),
    room: box.clientWidth - 2,
    least: Number(getComputedStyle(box).getPropertyValue("--least")) || 0.5,
  }));
  for (const { box, tight, scale, widest, room, least } of measured) {
    if (!tight) continue;
    box.classList.add("tight");
    const folds = widest > 0 && scale < FOLDED;
    box.classList.toggle("folded", folds);
    const size = folds ? Math.min(FOLDED, (room / widest) * 0.98) : scale * 0.98;
    if (scale < 1) box.style.setProperty("--fit", Math.max(least, size).toFixed(3));
  }
}
