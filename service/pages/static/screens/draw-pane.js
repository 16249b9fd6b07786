/** The draw on a wall: a panel or a few groups to a page, in the largest type that fits. */

import { fill, h, write } from "../dom.js";
import { boxesOf, drawPart, drawTitle, NOT_DRAWN, partsOf } from "../draw/draw.js";
import { fitDrawing } from "../draw/fit.js";
import { topic } from "../feed.js";
import { say } from "../language.js";

/** @import { Part } from "../draw/draw.js" */

const SIZE = innerWidth >= innerHeight ? { rows: 8, columns: 5 } : { rows: 16, columns: 3 };
export const DRAW_TOPIC = topic("draw", SIZE);

/**
 * Of a large draw, the hall needs neither the parts that are played out nor those that nobody has reached.
 * @param {Part[]} parts
 */
function ofInterest(parts) {
  const kept = parts.filter((part) => {
    if ("rows" in part) return true;
    const boxes = boxesOf(part);
    const reached = boxes.some((box) => box.sides.some((side) => side.entrant));
    return reached && (part.closing || boxes.some((box) => box.status !== "finished" && box.status !== "bye"));
  });
  return kept.length ? kept : parts;
}

/** @param {Part[]} parts Small ones share a page. Heights are counted in matches. */
function pagesOf(parts) {
  /** @type {Part[][]} */
  const pages = [];
  let room = 0;
  for (const part of parts) {
    const height =
      "rows" in part ? 1 + part.rows.length * 0.7 : part.columns.length > 1 ? 1 + part.columns[0].boxes.length : 1;
    if (height > room) {
      pages.push([]);
      room = SIZE.rows + 1;
    }
    pages[pages.length - 1].push(part);
    room -= height;
  }
  return pages;
}

/** @returns {import("./panes.js").Pane} */
export function drawPane() {
  const [title, count, empty] = [h("h2"), h("p", { class: "pages" }), h("p", { class: "empty" })];
  const drawing = h("div", { class: "draw fitted" });
  const pager = { page: 0, pages: 1 };
  let drawn = "";
  return {
    element: h("section", null, h("header", null, title, count), drawing, empty),
    pager,
    draw(draw, live, overview) {
      const pages = pagesOf(ofInterest(partsOf(draw, live)));
      pager.pages = Math.max(1, pages.length);
      pager.page = Math.min(pager.page, pager.pages - 1);
      const parts = pages[pager.page] ?? [];
      write(title, parts.length === 1 ? parts[0].title : drawTitle(overview));
      write(count, pager.pages > 1 ? `${pager.page + 1} / ${pager.pages}` : "");
      write(empty, parts.length ? "" : drawTitle(overview) ? NOT_DRAWN : say("This event has no bracket or groups."));
      const gist = JSON.stringify([parts, drawing.clientWidth, drawing.clientHeight]);
      if (gist === drawn) return;
      drawn = gist;
      fill(
        drawing,
        parts.map((part) => drawPart(part)),
      );
      const unit = Math.min(innerWidth, innerHeight) / 100;
      fitDrawing(drawing, 0.6 * unit, 4.2 * unit);
    },
  };
}
