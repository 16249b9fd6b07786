/** The players of chess teams, board by board, for the console and paper. */

import { h } from "../dom.js";
import { number, score } from "../figures.js";
import { cell, table } from "./tables.js";

/**
 * @typedef {{rank: number | null, name: string, team: string, games: number, points: number, percentage: number,
 *   performance: number | null, wins_prize: boolean}} BoardRow
 * @typedef {{by: string, games_needed: number, boards: {title: string, rows: BoardRow[]}[]}} BoardPrizes
 */

const figures = ["Games", "Points", "%", "Performance"].map((heading) => [heading, "number"]);

/** @param {BoardRow} row */
const line = (row) =>
  h(
    "tr",
    null,
    cell(row.rank ?? "–", "number"),
    h("th", { scope: "row" }, row.name, row.wins_prize && [" ", h("span", { class: "badge good" }, "prize")]),
    cell(row.team),
    cell(row.games, "number"),
    cell(score(row.points), "number"),
    cell(number(row.percentage, 1), "number"),
    cell(row.performance, "number"),
  );

/** @param {BoardPrizes} prizes */
export function boardTables({ by, games_needed, boards }) {
  const rule = `By ${by}, then by games played. A place takes ${games_needed} or more games; forfeits do not count.`;
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "muted" }, boards.length ? rule : "No board has been played yet."),
    boards.map(({ title, rows }) =>
      h(
        "section",
        null,
        h("h3", null, title),
        table(title, [["#", "number"], "Name", "Team", ...figures], rows.map(line)),
      ),
    ),
  );
}
