/** The draw on paper: a bracket over as many sheets as it needs, filled or blank, or the groups' grids. */

import { h } from "../dom.js";
import { drawPart, drawTitle, isKnockout, NOT_DRAWN, partsOf } from "../draw/draw.js";
import { fitDrawing } from "../draw/fit.js";
import { select } from "../kit/forms.js";
import { say, sayAs } from "../language.js";

/** @import { Job, Sheet } from "./main.js" */

const PX_IN_MM = 96 / 25.4;
/** What is left of the shorter of A4 and Letter, within its margins. */
const HEIGHT_MM = 244;
const [LEAST_PX, MOST_PX] = [4, 18];
/** A bracket is drawn out to at most this many times its own height, so that a lone final is not lost on its sheet. */
const MOST_STRETCH = 3;

/** @type {(job: Job) => Promise<Sheet[]>} */
export async function drawSheets({ read, overview, tools, change }) {
  const asked = new URLSearchParams(location.search).get("blank") === "true";
  const blank = isKnockout(overview) && (asked || !overview.round);
  const options = [
    ["false", say("With the results so far")],
    ["true", say("Blank, to fill in by hand")],
  ];
  const picker = select({ onchange: () => change({ blank: picker.value }) }, options, String(blank));
  if (isKnockout(overview) && overview.round) tools.append(h("label", { class: "card field" }, say("Results"), picker));

  const draw = await read("draw", { rows: 16, columns: 4, blank });
  const parts = partsOf(draw);
  const title = drawTitle(overview) || sayAs("bracket or groups", "Draw");
  const none = drawTitle(overview) ? NOT_DRAWN : say("This event has no bracket or groups.");
  if (!parts.length) return [{ title, body: h("p", null, none) }];
  // Small parts share a sheet. Heights are counted in matches.
  /** @type {HTMLElement[][]} */
  const sheets = [];
  let room = 0;
  for (const part of parts) {
    const height = 1.5 + ("rows" in part ? part.rows.length * 0.8 : part.columns[0].boxes.length);
    if (height > room) {
      sheets.push([]);
      room = 17.5;
    }
    sheets[sheets.length - 1].push(drawPart(part));
    room -= height;
  }
  return sheets.map((own, at) => ({
    title:
      sheets.length > 1
        ? say("{title}, sheet {sheet} of {sheets}", { title, sheet: at + 1, sheets: sheets.length })
        : title,
    body: h("div", { class: `draw fitted ${blank ? "blank" : ""}` }, own),
  }));
}

/** @param {HTMLElement} paper Each drawing in it is set to fit one sheet. */
export function fitDrawings(paper) {
  for (const drawing of paper.querySelectorAll("div.draw")) {
    const heading = drawing.previousElementSibling?.clientHeight ?? 0;
    const height = HEIGHT_MM * PX_IN_MM - heading;
    fitDrawing(/** @type {HTMLElement} */ (drawing), LEAST_PX, MOST_PX, height);
    spreadOut(drawing, height);
  }
}

/**
 * The sheet's width limits the type, so a small bracket's matches move apart to take the height that is left.
 * @param {Element} drawing
 * @param {number} height In pixels.
 */
function spreadOut(drawing, height) {
  const trees = /** @type {HTMLElement[]} */ ([...drawing.querySelectorAll(".tree")]);
  const heights = trees.map((tree) => tree.offsetHeight);
  const spare = height - drawing.scrollHeight;
  const stretch = Math.min(MOST_STRETCH, 1 + spare / heights.reduce((sum, each) => sum + each, 0));
  for (const [at, tree] of trees.entries()) tree.style.minHeight = `${Math.floor(heights[at] * stretch)}px`;
}
