/** Each family of sports has its own words and forms. Nothing else in these pages asks which sport it is. */

import { h } from "../dom.js";
import { result as written } from "../figures.js";
import { form, input } from "../kit/forms.js";
import { say, sayAs } from "../language.js";
import { backgammon } from "./backgammon.js";
import { bridge } from "./bridge.js";
import { chess } from "./chess.js";
import { racket } from "./racket.js";

/** @import { Child } from "../dom.js" */
/** @import { Match, Overview } from "../kit/types.js" */
/**
 * @typedef {object} Family
 * @property {string} [title] One name for all its sports, where a director thinks of them as one.
 * @property {string} entrant The word for one.
 * @property {string} match
 * @property {string} table
 * @property {string} parts What the parts of a match are called.
 * @property {string[]} settings The sport's rules that most directors want to see.
 * @property {number} resultWidth In characters.
 * @property {(overview: Overview) => Child} hint How to type a result.
 * @property {(typed: string) => string} expand Turns a shorthand into the sport's notation.
 * @property {(match: Match) => string[][]} quick Results that take one click, as `[label, result]`.
 * @property {(result: string) => number | null} winner Only to read a result back: the service does the scoring.
 * @property {(match: Match, offer: (result: string) => void) => HTMLElement} pad A phone's form.
 * @property {(match: Match) => string[]} boxes What a paper slip asks for, side by side.
 * @property {{title: string, gains: number[]}} [live] The pad for a show court, and what one tap can be worth.
 * @property {boolean} [untyped] Whether a match's result only ever follows from its parts.
 * @property {(overview: import("../kit/types.js").Overview) => number} [tablesFor] If not one for every two entrants.
 * @property {boolean} [queued] Whether its matches usually wait for courts, so that the console offers the court board.
 * @property {boolean} [totals] Whether a team match can be given as a total, while no board has a result.
 * @property {boolean} [byBoard] Whether a table enters boards, not a result.
 * @property {string[][]} [sheets] Its own things to print, as `[sheet, title, description]`.
 */

/** @type {Family} Enough for any sport. */
const PLAIN = {
  entrant: "player",
  match: "match",
  table: "table",
  parts: "Games",
  settings: [],
  resultWidth: 7,
  hint: ({ sport }) => ["Type a result such as ", h("kbd", null, sport.example), ", first side first, then Enter."],
  expand: (typed) => typed,
  quick: () => [],
  winner(result) {
    const [first, second] = result.split("-").map(Number);
    return first > second ? 0 : second > first ? 1 : null;
  },
  pad: (match, offer) =>
    form(
      null,
      ({ result }) => offer(result),
      input(say("Result"), "result", { required: true, hint: say("{name} first.", { name: match.names[0] }) }),
      h("button", { class: "primary big" }, sayAs("button", "Next")),
    ),
  boxes: () => [say("Score")],
};

/** @type {Record<string, (sport: string, teams?: boolean) => Partial<Family>>} */
const FAMILIES = { backgammon, bridge, chess, racket };

/** @type {(sport: {name: string, family: string, line_ups?: boolean}) => Family} */
export const familyOf = (sport) => ({ ...PLAIN, ...FAMILIES[sport.family]?.(sport.name, sport.line_ups) });

/**
 * A result as a sentence that names the winner, so that sides typed the wrong way round are noticed.
 * @param {Family} family
 * @param {Match} match
 * @param {string} result
 */
export function readBack(family, { names, sides, winner, result: recorded }, result) {
  const both = { first: names[0], second: names[1], score: written(result) };
  if (result === "--") return say("Neither {first} nor {second} came", both);
  if (result === "+-" || result === "-+") return say("{name} won by forfeit", { name: names[result === "+-" ? 0 : 1] });
  // A penalty, a carry-over or a play-off can give a recorded match to the other side.
  const side = winner && result === recorded ? sides.indexOf(winner) : family.winner(result);
  if (side !== null)
    return say("{winner} beat {loser}, {score}", { ...both, winner: names[side], loser: names[1 - side] });
  return result === "1/2-1/2"
    ? say("{first} and {second} drew, {score}", both)
    : say("{first} and {second} finished, {score}", both);
}
