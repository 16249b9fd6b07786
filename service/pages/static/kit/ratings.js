/** Rating changes and title norms, for the console, a player's page and paper. */

import { h } from "../dom.js";
import { number, score } from "../figures.js";
import { marked, say, sayAs } from "../language.js";
import { cell, table } from "./tables.js";

/** @import { Child } from "../dom.js" */
/**
 * @typedef {{title: string, value: number, limit: number, at_most: boolean, met: boolean}} NormTest
 * @typedef {{result: string, rating: number | null}} Need
 * @typedef {{title: string, met: boolean, in_reach: boolean, tests: NormTest[], left_out: number[], needs: Need[]}} Norm
 * @typedef {{score: number, expected: number | null, change: number | null}} Gain
 * @typedef {Gain & {round: number, name: string, rating: number}} RatedGame
 * @typedef {Gain & {entrant: string, name: string, team: string | null, rating: number | null, k: number | null,
 *   k_assumed: boolean, games: number, performance: number | null, norms: Norm[], lines: RatedGame[]}} RatingRow
 */

const ASSUMED = say("* K was not entered, and is assumed.");
/** @type {Record<string, string>} */
const COUNTED_AS = {
  win: say("The last game is counted as a win."),
  draw: say("The last game is counted as a draw."),
  loss: say("The last game is counted as a loss."),
};

/** @param {number | null} change */
export function signed(change) {
  return change === null
    ? ""
    : `${change > 0 ? "+" : ""}${number(change, Number.isInteger(Math.round(change * 100) / 10) ? 1 : 2)}`;
}

/** @param {Gain} gain */
const gainCells = (gain) => [
  cell(score(gain.score), "number"),
  cell(gain.expected !== null && number(gain.expected, 2), "number"),
  cell(signed(gain.change), "number strong"),
];

/** @param {Norm} norm */
function verdict({ met, in_reach, needs, tests }) {
  const failed = tests.filter((each) => !each.met).length;
  const rest = failed ? [say("{count} of the tests not met", { count: failed })] : [];
  if (needs.length) {
    const ways = needs.map(way).reduce((one, other) => say("{one}, or {other}", { one, other }));
    return [say("needs {result}", { result: ways }), ...(needs[0].rating ? [] : rest)].join("; ");
  }
  if (met) return say("every test is met");
  return in_reach ? [say("the performance is there"), ...rest].join("; ") : say("not met");
}

/** @param {Need} need */
function way({ result, rating }) {
  if (result === "win") return rating ? say("a win against {rating} or more", { rating }) : say("a win");
  if (result === "draw") return rating ? say("a draw against {rating} or more", { rating }) : say("a draw");
  return rating ? say("any result against {rating} or more", { rating }) : say("any result");
}

/**
 * @param {RatingRow[]} rows
 * @param {(row: RatingRow) => Child} name
 */
export function ratingsTable(rows, name) {
  const anyTeam = rows.some((row) => row.team);
  const anyNorm = rows.some((row) => row.norms.length);
  const line = (/** @type {RatingRow} */ row) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name(row)),
      anyTeam && cell(row.team),
      cell(row.rating, "number"),
      cell([row.k, row.k_assumed && "*"], "number"),
      cell(row.games, "number"),
      gainCells(row),
      cell(row.performance, "number"),
      anyNorm && cell(row.norms.map((norm) => `${norm.title}: ${verdict(norm)}.`).join(" "), "small"),
    );
  const figures = [
    say("Rating"),
    "K",
    sayAs("games played", "Games"),
    say("Score"),
    say("Expected"),
    sayAs("of rating", "Change"),
    say("Performance"),
  ];
  /** @type {[string, string][]} */
  const headings = figures.map((title) => [title, "number"]);
  return [
    table(say("Ratings"), [say("Name"), anyTeam && say("Team"), ...headings, anyNorm && say("Norms")], rows.map(line)),
    h(
      "p",
      { class: "small muted" },
      say("Only games against rated opponents count."),
      " ",
      rows.some((row) => row.k_assumed) && ASSUMED,
    ),
  ];
}

/** @param {Norm} norm */
export function normTable(norm) {
  const line = (/** @type {NormTest} */ test) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, test.title),
      cell(marked(test.value), "number"),
      cell(`${test.at_most ? "≤" : "≥"}\u00a0${marked(test.limit)}`, "number"),
      cell(h("span", { class: `badge ${test.met ? "good" : "warn"}` }, test.met ? say("yes") : say("no"))),
    );
  const notes = [
    norm.needs.length > 0 && !norm.needs[0].rating && COUNTED_AS[norm.needs[0].result],
    norm.left_out.length > 0 && say("Wins left out: round {rounds}.", { rounds: norm.left_out.join(", ") }),
    say("Some events waive the tests on federations or games. The arbiter decides."),
  ];
  return [
    table(
      say("{title} norm", { title: norm.title }),
      [
        sayAs("of a norm", "Test"),
        [sayAs("of a norm", "Has"), "number"],
        [say("Limit"), "number"],
        sayAs("of a norm", "Met"),
      ],
      norm.tests.map(line),
    ),
    h("p", { class: "small muted" }, notes.filter(Boolean).join(" ")),
  ];
}

/**
 * One player's change game by game, and these norms test by test.
 * @param {RatingRow} row
 * @param {Norm[]} norms
 */
export function ratingDetails(row, norms) {
  const line = (/** @type {RatedGame} */ game) =>
    h("tr", null, h("th", { scope: "row" }, `${game.round}. ${game.name} (${game.rating})`), gainCells(game));
  const gain = { change: signed(row.change), k: row.k };
  const summary = [
    row.change !== null &&
      (row.k_assumed
        ? say("Expected change {change}, with K {k} (assumed).", gain)
        : say("Expected change {change}, with K {k}.", gain)),
    row.performance !== null && say("Performance {rating}.", { rating: row.performance }),
  ];
  return [
    h("p", null, summary.filter(Boolean).join(" ")),
    row.lines.length > 0 &&
      table(
        say("Rated games"),
        [
          say("Opponent"),
          [say("Score"), "number"],
          [say("Expected"), "number"],
          [sayAs("of rating", "Change"), "number"],
        ],
        row.lines.map(line),
      ),
    ...norms.map((norm) =>
      h(
        "details",
        null,
        h("summary", null, say("{title} norm: {verdict}", { title: norm.title, verdict: verdict(norm) })),
        normTable(norm),
      ),
    ),
  ];
}
