/** Choosing the tie-breaks and putting them in order. */

import { fill, h } from "../../dom.js";
import { select } from "../../kit/forms.js";

/**
 * @param {string[]} given
 * @param {{name: string, title: string, description: string}[]} known
 * @returns {import("./settings.js").Control}
 */
export function tiebreakOrder(given, known) {
  const chosen = [...given];
  const [list, adding] = [h("ol", { class: "tiebreaks" }), h("div", { class: "row" })];

  /** @param {string} code Such as `BH/C1`, which is a form of `BH`. */
  const about = (code) => {
    const own = known.find((each) => each.name === code);
    const base = own ?? known.find((each) => each.name === code.split("/")[0]);
    return { title: own?.title ?? (base ? `${base.title} (${code})` : code), description: base?.description };
  };

  /** @type {(from: number, to: number | null, label: string) => void} */
  const move = (from, to, label) => {
    const [code] = chosen.splice(from, 1);
    if (to !== null) chosen.splice(to, 0, code);
    draw();
    const buttons = [...(list.children[to ?? Math.max(from - 1, 0)]?.querySelectorAll("button") ?? [])];
    const usable = buttons.filter((each) => !each.disabled);
    (usable.find((each) => each.ariaLabel === label) ?? usable[0])?.focus();
  };

  /** @type {(code: string, at: number) => HTMLElement} */
  const item = (code, at) => {
    const { title, description } = about(code);
    /** @type {(sign: string, label: string, to: number | null) => HTMLElement} */
    const control = (sign, label, to) => {
      const disabled = to !== null && (to < 0 || to >= chosen.length);
      return h(
        "button",
        { type: "button", class: "quiet small", "aria-label": label, disabled, onclick: () => move(at, to, label) },
        sign,
      );
    };
    return h(
      "li",
      null,
      h("div", { class: "grow" }, h("b", null, title), h("small", { class: "muted" }, description)),
      control("↑", `Move ${title} up`, at - 1),
      control("↓", `Move ${title} down`, at + 1),
      control("✕", `Remove ${title}`, null),
    );
  };

  // Of two with the same title, FIDE's is told apart by its code, which is in capitals.
  const distinct = (/** @type {{name: string, title: string}} */ { name, title }) =>
    /^[A-Z]/.test(name) && known.some((other) => other.title === title && other.name !== name)
      ? `${title} (${name})`
      : title;

  const draw = () => {
    const rest = known.filter((each) => !chosen.includes(each.name)).map((each) => [each.name, distinct(each)]);
    const picker = select({ "aria-label": "Another tie-break" }, [["", "Another tie-break…"], ...rest]);
    const add = () => {
      if (picker.value) chosen.push(picker.value);
      draw();
      adding.querySelector("select")?.focus();
    };
    fill(list, chosen.map(item));
    fill(adding, picker, h("button", { type: "button", onclick: add }, "Add"));
  };
  draw();
  const legend = h("legend", null, "Tie-breaks, in order");
  const element = h("fieldset", { class: "whole", "data-field": "tiebreaks" }, legend, list, adding);
  return { element, value: () => [...chosen] };
}
