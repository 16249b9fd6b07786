/** Chess: three results, one key each. */

import { h } from "../dom.js";

/** @type {Record<string, string>} */
const KEYS = { 1: "1-0", 0: "0-1", "=": "1/2-1/2", 5: "1/2-1/2", d: "1/2-1/2", "+": "+-", "-": "-+" };

const key = (/** @type {string} */ text) => h("kbd", null, text);

/** @returns {Partial<import("./index.js").Family>} */
export const chess = () => ({
  match: "game",
  settings: ["mini_match"],
  hint: ({ rules }) =>
    (rules.mini_match ?? "one_game") !== "one_game"
      ? ["Press Enter, or ", h("b", null, "Games"), ", to enter a match game by game."]
      : [key("1"), " White won, ", key("0"), " Black won, ", key("5"), " or ", key("="), " a draw, then Enter."],
  expand: (typed) => (typed.length === 1 && KEYS[typed.toLowerCase()]) || typed,
  quick: () => [
    ["1–0", "1-0"],
    ["½", "1/2-1/2"],
    ["0–1", "0-1"],
  ],
  winner: (result) => (result === "1-0" ? 0 : result === "0-1" ? 1 : null),
  pad({ names }, offer) {
    const option = (/** @type {string} */ text, /** @type {string} */ result) =>
      h("button", { class: "big", onclick: () => offer(result) }, text);
    const options = [option(`${names[0]} won`, "1-0"), option("Draw", "1/2-1/2"), option(`${names[1]} won`, "0-1")];
    return h("div", { class: "stack" }, options);
  },
  boxes: () => ["Points"],
  sheets: [
    ["ratings", "Ratings and norms", "Expected rating changes, and each norm in reach, test by test."],
    ["cards", "Monrad cards", "One card a player, with opponents, colours and the running score."],
  ],
});
