/** Rating changes and title norms, for the console, a player's page and paper. */

import { h } from "../dom.js";
import { number, score } from "../figures.js";
import { cell, table } from "./tables.js";

/** @import { Child } from "../dom.js" */
/**
 * @typedef {{title: string, value: number, limit: number, at_most: boolean, met: boolean}} NormTest
 * @typedef {{result: string, rating: number | null}} Need
 * @typedef {{title: string, met: boolean, in_reach: boolean, tests: NormTest[], left_out: number[], needs: Need[]}} Norm
 * @typedef {{score: number, expected: number | null, change: number | null}} Gain
 * @typedef {Gain & {round: number, name: string, rating: number}} RatedGame
 * @typedef {Gain & {entrant: string, name: string, rating: number | null, k: number | null, k_assumed: boolean,
 *   games: number, performance: number | null, norms: Norm[], lines: RatedGame[]}} RatingRow
 */

const ASSUMED = "* K was not entered, and is assumed.";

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
  const rest = failed ? `; ${failed} of the tests not met` : "";
  const ways = needs.map(({ result, rating }) => {
    const what = result === "loss" ? "any result" : `a ${result}`;
    return rating ? `${what} against ${rating} or more` : what;
  });
  if (ways.length) return `needs ${ways.join(", or ")}${needs[0].rating ? "" : rest}`;
  return met ? "every test is met" : in_reach ? `the performance is there${rest}` : "not met";
}

/**
 * @param {RatingRow[]} rows
 * @param {(row: RatingRow) => Child} name
 */
export function ratingsTable(rows, name) {
  const anyNorm = rows.some((row) => row.norms.length);
  const line = (/** @type {RatingRow} */ row) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name(row)),
      cell(row.rating, "number"),
      cell([row.k, row.k_assumed && "*"], "number"),
      cell(row.games, "number"),
      gainCells(row),
      cell(row.performance, "number"),
      anyNorm && cell(row.norms.map((norm) => `${norm.title}: ${verdict(norm)}.`).join(" "), "small"),
    );
  const figures = ["Rating", "K", "Games", "Score", "Expected", "Change", "Performance"];
  /** @type {[string, string][]} */
  const headings = figures.map((title) => [title, "number"]);
  return [
    table("Ratings", ["Name", ...headings, anyNorm && "Norms"], rows.map(line)),
    h(
      "p",
      { class: "small muted" },
      "Only games against rated opponents count. ",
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
      cell(String(test.value), "number"),
      cell(`${test.at_most ? "≤" : "≥"}\u00a0${test.limit}`, "number"),
      cell(h("span", { class: `badge ${test.met ? "good" : "warn"}` }, test.met ? "yes" : "no")),
    );
  const notes = [
    norm.needs.length > 0 && !norm.needs[0].rating && `The last game is counted as a ${norm.needs[0].result}.`,
    norm.left_out.length > 0 && `Wins left out: round ${norm.left_out.join(", ")}.`,
    "Some events waive the tests on federations or games. The arbiter decides.",
  ];
  return [
    table(`${norm.title} norm`, ["Test", ["Has", "number"], ["Limit", "number"], "Met"], norm.tests.map(line)),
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
  const summary = [
    row.change !== null &&
      `Expected change ${signed(row.change)}, with K ${row.k}${row.k_assumed ? " (assumed)" : ""}.`,
    row.performance !== null && `Performance ${row.performance}.`,
  ];
  return [
    h("p", null, summary.filter(Boolean).join(" ")),
    row.lines.length > 0 &&
      table(
        "Rated games",
        ["Opponent", ["Score", "number"], ["Expected", "number"], ["Change", "number"]],
        row.lines.map(line),
      ),
    ...norms.map((norm) =>
      h("details", null, h("summary", null, `${norm.title} norm: ${verdict(norm)}`), normTable(norm)),
    ),
  ];
}
