/** Backgammon: a winner, and the score if anyone kept it. */

import { h } from "../dom.js";
import { form, input, labelled, refusal } from "../kit/forms.js";
import { say, sayAs } from "../language.js";

/** @type {Record<string, string>} */
const KEYS = { 1: "1-0", 2: "0-1", 0: "0-1" };

const key = (/** @type {string} */ text) => h("kbd", null, text);

/** @returns {Partial<import("./index.js").Family>} */
export const backgammon = () => ({
  queued: true,
  settings: ["match_length"],
  hint: ({ sport }) => [
    "Type the score, as in ",
    key(sport.example),
    ", or ",
    key("1"),
    " or ",
    key("2"),
    " for the winner alone, then Enter.",
  ],
  expand: (typed) => (typed.length === 1 && KEYS[typed]) || typed,
  quick: () => [
    ["1–0", "1-0"],
    ["0–1", "0-1"],
  ],
  pad(match, offer) {
    const length = match.facts?.length;
    const submit = (/** @type {Record<string, string>} */ { winner, result }) => {
      if (!winner) throw refusal(say("Say who won."), "winner");
      if (result && !(/^\d+$/.test(result) && Number(result) < length))
        throw refusal(
          say("In a match to {length}, the loser has 0 to {most}.", { length, most: length - 1 }),
          "result",
        );
      const score = result ? [length, Number(result)] : [1, 0];
      offer((winner === "0" ? score : score.reverse()).join("-"));
    };
    const sides = match.names.map((name, value) =>
      labelled(name, h("input", { type: "radio", name: "winner", value })),
    );
    return form(
      null,
      submit,
      h(
        "fieldset",
        { class: "options", "data-field": "winner" },
        h("legend", null, say("Who won the match to {length}?", { length })),
        sides,
      ),
      input(say("The loser’s points"), "result", {
        inputmode: "numeric",
        hint: say("Leave empty if you do not know."),
      }),
      h("button", { class: "primary big" }, sayAs("button", "Next")),
    );
  },
  boxes: (match) => [say("Points, to {length}", { length: match.facts?.length })],
  live: { title: say("Score game by game"), gains: [1, 2, 3, 4, 6, 8, 12, 16] },
});
