/** A knockout's bracket, or a round robin's grids, on the desk. A match's number leads to its result. */

import { h } from "../../dom.js";
import { drawTitle, isKnockout, partsOf } from "../../draw/draw.js";
import { liveDrawing } from "../../draw/live.js";
import { button } from "../../kit/dialogs.js";
import { pageOf } from "../../section.js";
import { desk, read } from "../desk.js";
import { nameButton } from "../entrants/sheet.js";

/** @import { Match } from "../../kit/types.js" */

/** @param {(match: Pick<Match, "match" | "round">) => unknown} goTo */
export function bracketPanel(goTo) {
  const drawing = liveDrawing({
    naming: nameButton,
    label: (box) =>
      box.status !== "waiting" &&
      button(box.match, () => goTo(box), { class: "name", "aria-label": `Go to the result of match ${box.match}` }),
  });
  const title = h("h2");
  const print = h("a", { class: "small", href: pageOf("print/draw"), target: "_blank" }, "Print");
  const head = h("div", { class: "row panel-head" }, title, print);
  const element = h(
    "section",
    { class: "card stack whole-draw", "aria-label": "Draw", hidden: true },
    head,
    drawing.element,
  );
  let wide = false;
  return {
    element,
    /** Whether it needs the whole width of the page, and so must stand below the side column. */
    wide: () => wide,
    async refresh() {
      const { overview } = desk;
      const wanted = overview.round > 0 && (isKnockout(overview) || overview.rules.groups > 1);
      const parts = wanted ? partsOf(await read("draw")) : [];
      wide = parts.some((part) => ("rows" in part ? part.rows.length > 5 : part.columns.length > 3));
      title.textContent = drawTitle(overview);
      element.hidden = !parts.length;
      drawing.update(parts);
    },
  };
}
