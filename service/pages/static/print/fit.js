/**
 * Makes a sheet fit its paper without breaking a word: what is too wide is set smaller.
 * On the screen a sheet is as wide as the narrower of A4 and Letter, so what fits there fits on both.
 */

import { h } from "../dom.js";

/** A list that would have to be set smaller than this is turned on its side instead. */
const SMALLEST_UPRIGHT = 0.8;
/** A word at which a browser might end a line: `Smith-Jones`, `½–½`, `6/4`. */
const JOINED = /(\S+[-–—/]\S+)/;

/** @param {HTMLElement} main It holds the sheet, and is in the page. */
export function fitToPaper(main) {
  const paper = /** @type {HTMLElement} */ (main.querySelector(".paper"));
  keepWordsWhole(paper);
  const tables = [...paper.querySelectorAll("table")].filter((table) => !table.closest(".draw"));
  const lists = tables.filter((table) => !table.closest("article"));
  if (lists.some((table) => share(table) < SMALLEST_UPRIGHT)) main.classList.add("landscape");
  // Borders and rounding do not shrink in step with the type, so a second look may find a little more to take.
  const parts = [...tables, ...paper.querySelectorAll("h2"), ...paper.querySelectorAll("p")];
  for (let pass = 0; pass < 3; pass++) {
    const wide = parts.map((part) => ({ part, by: share(part) })).filter(({ by }) => by < 1);
    for (const { part, by } of wide) part.style.zoom = String((Number(part.style.zoom) || 1) * by * 0.99);
  }
}

/** @param {HTMLElement} part How much of its width there is room for. */
function share(part) {
  const box = part.closest(".scroll") ?? part;
  return box.scrollWidth > box.clientWidth ? box.clientWidth / box.scrollWidth : 1;
}

/** @param {HTMLElement} paper */
function keepWordsWhole(paper) {
  const walker = document.createTreeWalker(paper, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts.filter((each) => JOINED.test(each.data)))
    text.replaceWith(
      ...text.data.split(JOINED).map((part, at) => (at % 2 ? h("span", { class: "word" }, part) : part)),
    );
}
