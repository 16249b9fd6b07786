/** Chess: three results, one key each. */

import { h } from "../dom.js";
import { say, sayAs } from "../language.js";

/** @type {Record<string, string>} */
const KEYS = { 1: "1-0", 0: "0-1", "=": "1/2-1/2", 5: "1/2-1/2", d: "1/2-1/2", "+": "+-", "-": "-+" };

const RATINGS = ["ratings", say("Ratings and norms"), "Expected rating changes, and each norm in reach, test by test."];

const key = (/** @type {string} */ text) => h("kbd", null, text);

/** @type {(sport: string) => Partial<import("./index.js").Family>} */
export const chess = (sport) => ({ ...players(), ...(sport === "chess_teams" && TEAMS) });

/** @type {Partial<import("./index.js").Family>} */
const TEAMS = {
  entrant: "team",
  match: "match",
  parts: "Boards",
  settings: ["boards"],
  hint: () => ["Type a total, or press Enter for the boards. There, ", ...keysHint()],
  sheets: [RATINGS, ["board-prizes", say("Board prizes"), "The teams' players, board by board."]],
  totals: true,
  winner(result) {
    const [first, second] = result.replaceAll("1/2", "½").replaceAll("½", ".5").split("-").map(Number.parseFloat);
    return first > second ? 0 : second > first ? 1 : null;
  },
};

const keysHint = () => [
  key("1"),
  " White won, ",
  key("0"),
  " Black won, ",
  key("5"),
  " or ",
  key("="),
  " a draw, then Enter.",
];

/** @returns {Partial<import("./index.js").Family>} */
const players = () => ({
  match: "game",
  settings: ["mini_match"],
  hint: ({ rules }) =>
    (rules.mini_match ?? "one_game") !== "one_game"
      ? ["Press Enter, or ", h("b", null, "Games"), ", to enter a match game by game."]
      : keysHint(),
  expand: (typed) => (typed.length === 1 && KEYS[typed.toLowerCase()]) || typed,
  quick: ({ parts }) =>
    parts
      ? []
      : [
          ["1–0", "1-0"],
          ["½", "1/2-1/2"],
          ["0–1", "0-1"],
        ],
  winner: (result) => (result === "1-0" ? 0 : result === "0-1" ? 1 : null),
  pad({ names }, offer) {
    const option = (/** @type {string} */ text, /** @type {string} */ result) =>
      h("button", { class: "big", onclick: () => offer(result) }, text);
    const options = [
      option(say("{name} won", { name: names[0] }), "1-0"),
      option(sayAs("result", "Draw"), "1/2-1/2"),
      option(say("{name} won", { name: names[1] }), "0-1"),
    ];
    return h("div", { class: "stack" }, options);
  },
  boxes: () => [say("Points")],
  sheets: [
    RATINGS,
    ["cards", say("Monrad cards"), "One card a player, with opponents, colours and the running score."],
  ],
});
