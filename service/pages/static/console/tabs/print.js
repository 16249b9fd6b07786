/** The way to everything that goes on paper. */

import { h } from "../../dom.js";
import { panel } from "../../kit/page.js";
import { COURT_SHEETS, SHEETS } from "../../print/catalogue.js";
import { pageOf } from "../../section.js";
import { family } from "../desk.js";

/** @returns {import("../desk.js").Tab} */
export function printTab() {
  const link = (/** @type {string[]} */ [sheet, title, description]) =>
    h(
      "a",
      { class: "button choice", href: pageOf(`print/${sheet}`), target: "_blank" },
      h("b", null, title),
      " ",
      h("small", null, description),
    );
  return {
    element: panel(
      "Print",
      null,
      h(
        "div",
        { class: "choices" },
        [...SHEETS, ...(family().queued ? COURT_SHEETS : []), ...(family().sheets ?? [])].map(link),
      ),
    ),
  };
}
