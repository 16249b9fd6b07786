/** A contract in five taps, read back in words before it is sent. */

import { fill, h } from "../dom.js";
import { form, refusal } from "../kit/forms.js";
import { say, sayAs, sayCounted } from "../language.js";
import { boardName, STRAIN_SIGNS } from "../sports/bridge.js";
import { seatLetter, seatWord } from "../sports/compass.js";

/** @import { BoardLine } from "../sports/bridge.js" */

const BOOK = 6;
const TRICKS = 13;
const STRAINS = [
  ["C", sayAs("suit", "clubs")],
  ["D", say("diamonds")],
  ["H", say("hearts")],
  ["S", say("spades")],
  ["NT", say("no trumps")],
].map(([strain, name]) => [strain, STRAIN_SIGNS[strain], name]);
const RISKS = [
  ["", "–", say("undoubled")],
  ["X", "X", say("doubled")],
  ["XX", "XX", say("redoubled")],
];
/** What is said of each field that must be picked. */
const REQUIRED = Object.entries({
  level: say("Pick the level."),
  strain: say("Pick the strain."),
  declarer: say("Pick the declarer."),
  tricks: say("Pick the tricks."),
});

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
  const count = Number(tricks.slice(1));
  if (tricks === "=") return say("made exactly");
  return tricks.startsWith("+")
    ? sayCounted("made with {count} over", "made with {count} over", { count })
    : sayCounted("{count} down", "{count} down", { count });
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
      send(result, say("{label}: {text}", { label: boardName(line.board), text: words }));
    };
    fill(
      reading,
      h("p", { class: "eyebrow" }, say("East-West, is this right?")),
      sentence,
      h("button", { class: "primary big", onclick: confirm }, say("Yes, send it")),
      h("button", { class: "big", onclick: () => swap(false) }, say("No, go back")),
    );
    swap(true);
    sentence.focus();
  };

  const submit = (/** @type {Record<string, string>} */ values) => {
    const missing = REQUIRED.find(([name]) => !values[name]);
    if (missing) throw refusal(missing[1], missing[0]);
    const { level, strain, risk, declarer } = values;
    const [declaring, defending] = "NS".includes(declarer) ? [line.ns, line.ew] : [line.ew, line.ns];
    const scorer = values.tricks.startsWith("-") ? defending : declaring;
    const contract = `${level}${STRAIN_SIGNS[strain]}${risk}`;
    offer(
      `${level}${strain}${risk} ${declarer} ${values.tricks}`,
      say("{contract} by {seat}, {tricks}. The score goes to {name}", {
        contract,
        seat: seatWord(declarer),
        tricks: spoken(values.tricks),
        name: scorer.name,
      }),
    );
  };

  const levels = keys(
    "level",
    say("Contract"),
    [..."1234567"].map((level) => [level, level, say("level {level}", { level })]),
  );
  levels.addEventListener("change", ({ target }) => {
    fill(tricks, keys("tricks", say("Tricks"), outcomes(Number(/** @type {HTMLInputElement} */ (target).value))));
  });
  const pad = form(
    { class: "stack contract" },
    submit,
    levels,
    keys("strain", say("Strain"), STRAINS),
    keys("risk", say("Doubled"), RISKS),
    keys(
      "declarer",
      say("Declarer"),
      [..."NESW"].map((seat) => [seat, seatLetter(seat), seatWord(seat)]),
    ),
    tricks,
    h("button", { class: "primary big" }, sayAs("button", "Next")),
    h("button", { type: "button", onclick: () => offer("pass", say("Passed out")) }, say("Passed out")),
    h("button", { type: "button", class: "quiet", onclick: () => offer("NP", say("Not played")) }, say("Not played")),
  );
  return h("div", null, pad, reading);
}
