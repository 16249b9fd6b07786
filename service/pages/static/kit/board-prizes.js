/** The players of chess teams, board by board, for the console and paper. */

import { h } from "../dom.js";
import { number, score } from "../figures.js";
import { say, sayAs } from "../language.js";
import { cell, table } from "./tables.js";

/**
 * @typedef {{rank: number | null, name: string, team: string, games: number, points: number, percentage: number,
 *   performance: number | null, wins_prize: boolean}} BoardRow
 * @typedef {{by: string, games_needed: number, boards: {title: string, rows: BoardRow[]}[]}} BoardPrizes
 */

const figures = [sayAs("games played", "Games"), say("Points"), "%", say("Performance")].map((heading) => [
  heading,
  "number",
]);

/** @param {BoardRow} row */
const line = (row) =>
  h(
    "tr",
    null,
    cell(row.rank ?? "–", "number"),
    h("th", { scope: "row" }, row.name, row.wins_prize && [" ", h("span", { class: "badge good" }, say("prize"))]),
    cell(row.team),
    cell(row.games, "number"),
    cell(score(row.points), "number"),
    cell(number(row.percentage, 1), "number"),
    cell(row.performance, "number"),
  );

/** @param {BoardPrizes} prizes */
export function boardTables({ by, games_needed, boards }) {
  const order = {
    percentage: say("By percentage, then by games played."),
    points: say("By points, then by games played."),
    performance: say("By performance, then by games played."),
  }[by];
  const rule = `${order} ${say("A place takes {games} or more games; forfeits do not count.", { games: games_needed })}`;
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "muted" }, boards.length ? rule : say("No board has been played yet.")),
    boards.map(({ title, rows }) =>
      h(
        "section",
        null,
        h("h3", null, title),
        table(title, [["#", "number"], say("Name"), say("Team"), ...figures], rows.map(line)),
      ),
    ),
  );
}
