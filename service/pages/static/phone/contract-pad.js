/** A contract in five taps, read back in words before it is sent. */

import { fill, h } from "../dom.js";
import { form, refusal } from "../kit/forms.js";
import { withSuits } from "../sports/bridge.js";

/** @import { BoardLine } from "../sports/bridge.js" */

const BOOK = 6;
const TRICKS = 13;
const STRAINS = [
  ["C", "♣", "clubs"],
  ["D", "♦", "diamonds"],
  ["H", "♥", "hearts"],
  ["S", "♠", "spades"],
  ["NT", "NT", "no trumps"],
];
const RISKS = [
  ["", "–", "undoubled"],
  ["X", "X", "doubled"],
  ["XX", "XX", "redoubled"],
];
/** @type {Record<string, string>} */
const COMPASS = { N: "North", E: "East", S: "South", W: "West" };

/**
 * A row of keys, of which one is down.
 * @param {string} name
 * @param {string} legend
 * @param {string[][]} options `[value, sign, spoken]`
 */
function keys(name, legend, options) {
  const key = (/** @type {string[]} */ [value, sign, spoken]) =>
    h(
      "label",
      { class: "option", "data-value": value },
      h("input", { type: "radio", name, value, checked: value === "", "aria-label": spoken }),
      h("span", null, sign),
    );
  return h(
    "fieldset",
    { "data-field": name },
    h("legend", null, legend),
    h("div", { class: "keys" }, options.map(key)),
  );
}

/** @param {number} level */
function outcomes(level) {
  const all = Array.from({ length: TRICKS + 1 }, (_, taken) => taken - BOOK - level);
  const likeliestFirst = [...all.filter((over) => over >= 0), ...all.filter((over) => over < 0).reverse()];
  return likeliestFirst.map((over) => {
    const sign = over ? `${over > 0 ? "+" : "-"}${Math.abs(over)}` : "=";
    return [sign, sign.replace("-", "−"), spoken(sign)];
  });
}

/** @param {string} tricks */
function spoken(tricks) {
  return tricks === "="
    ? "made exactly"
    : tricks.startsWith("+")
      ? `made with ${tricks.slice(1)} over`
      : `${tricks.slice(1)} down`;
}

/** @type {(line: BoardLine, send: (result: string, text: string) => void) => HTMLElement} */
export function contractPad(line, send) {
  const [reading, tricks] = [h("div", { class: "stack", hidden: true }), h("div")];
  const swap = (/** @type {boolean} */ read) => {
    [reading.hidden, pad.hidden] = [!read, read];
  };

  /** @type {(result: string, words: string) => void} */
  const offer = (result, words) => {
    const sentence = h("h3", { class: "read-back", tabindex: -1 }, words);
    const confirm = () => {
      swap(false);
      send(result, `Board ${line.board}: ${words}`);
    };
    fill(
      reading,
      h("p", { class: "eyebrow" }, "East-West, is this right?"),
      sentence,
      h("button", { class: "primary big", onclick: confirm }, "Yes, send it"),
      h("button", { class: "big", onclick: () => swap(false) }, "No, go back"),
    );
    swap(true);
    sentence.focus();
  };

  const submit = (/** @type {Record<string, string>} */ values) => {
    const missing = ["level", "strain", "declarer", "tricks"].find((name) => !values[name]);
    if (missing) throw refusal(`Pick the ${missing}.`, missing);
    const { level, strain, risk, declarer } = values;
    const [declaring, defending] = "NS".includes(declarer) ? [line.ns, line.ew] : [line.ew, line.ns];
    const scorer = values.tricks.startsWith("-") ? defending : declaring;
    const contract = withSuits(`${level}${strain}${risk} by ${COMPASS[declarer]}`);
    offer(
      `${level}${strain}${risk} ${declarer} ${values.tricks}`,
      `${contract}, ${spoken(values.tricks)}. The score goes to ${scorer.name}`,
    );
  };

  const levels = keys(
    "level",
    "Contract",
    [..."1234567"].map((level) => [level, level, `level ${level}`]),
  );
  levels.addEventListener("change", ({ target }) => {
    fill(tricks, keys("tricks", "Tricks", outcomes(Number(/** @type {HTMLInputElement} */ (target).value))));
  });
  const pad = form(
    { class: "stack contract" },
    submit,
    levels,
    keys("strain", "Strain", STRAINS),
    keys("risk", "Doubled", RISKS),
    keys(
      "declarer",
      "Declarer",
      Object.entries(COMPASS).map(([letter, name]) => [letter, letter, name]),
    ),
    tricks,
    h("button", { class: "primary big" }, "Next"),
    h("button", { type: "button", onclick: () => offer("pass", "Passed out") }, "Passed out"),
    h("button", { type: "button", class: "quiet", onclick: () => offer("NP", "Not played") }, "Not played"),
  );
  return h("div", null, pad, reading);
}
