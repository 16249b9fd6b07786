/** A draw on a page that scrolls. Only the panels that changed are drawn again. */

import { h } from "../dom.js";
import { paintRows } from "../kit/paint.js";
import { drawPart } from "./draw.js";

/** @param {Element} panel A narrow screen opens at the earliest round that is in play, or else at the last played. */
function turnToPlay(panel) {
  const box = panel.querySelector(".bout.pending") ?? [...panel.querySelectorAll(".bout.finished")].pop();
  const [own, frame] = [box?.parentElement?.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (own && own.right > frame.right) panel.scrollLeft += own.left - frame.left;
}

/** @param {import("./draw.js").Controls} [controls] */
export function liveDrawing(controls) {
  const element = h("div", { class: "draw" });
  return {
    element,
    /** @param {import("./draw.js").Part[]} parts */
    update(parts) {
      const first = !element.childElementCount;
      paintRows(
        element,
        parts,
        (part) => part.id,
        (part) => drawPart(part, controls),
      );
      if (first) requestAnimationFrame(() => element.querySelectorAll(".scroll").forEach(turnToPlay));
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
