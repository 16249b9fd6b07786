/** A draw on a page that scrolls. Only the panels that changed are drawn again. */

import { h } from "../dom.js";
import { paintRows } from "../kit/paint.js";
import { drawPart } from "./draw.js";

/** @param {import("./draw.js").Controls} [controls] */
export function liveDrawing(controls) {
  const element = h("div", { class: "draw" });
  return {
    element,
    /** @param {import("./draw.js").Part[]} parts */
    show(parts) {
      paintRows(
        element,
        parts,
        (part) => part.id,
        (part) => drawPart(part, controls),
      );
    },
    /**
     * Marks the names that are sought, and hides the panels that have none.
     * @param {((name: string) => boolean) | null} sought Null shows everything.
     */
    mark(sought) {
      for (const part of element.children) {
        for (const side of part.querySelectorAll("[data-entrant]"))
          side.classList.toggle("sought", !!sought?.(side.querySelector(".name, bdi")?.textContent ?? ""));
        part.toggleAttribute("hidden", !!sought && !part.querySelector(".sought"));
      }
    },
  };
}
