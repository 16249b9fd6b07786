/** A series' table as a list, for walls and for other websites. */

import { score } from "../figures.js";
import { say, sayAs } from "../language.js";
import { ofCategory } from "../screens/lists.js";
import { ASK_EVERY_MS, addressOf, Reader } from "./reading.js";

/** @type {(table: any, trouble?: string) => import("../screens/lists.js").List} */
export function seriesList(table, trouble = "") {
  const unplaced =
    table?.rows.some((/** @type {any} */ row) => !row.rank) && say("A dash: too few results to be ranked");
  return {
    title: table ? ofCategory(table.name, table) : "",
    columns: [
      { title: "", kind: "lead", text: (row) => String(row.rank ?? "–") },
      { title: table?.category ?? "", kind: "name", text: (row) => row.name },
      { title: table?.score_title ?? "", kind: "score", text: (row) => score(row.score, table.score_decimals) },
      { title: sayAs("number of games", "Played"), kind: "figure", text: (row) => String(row.played), spare: true },
    ],
    items: table?.rows ?? [],
    key: (row) => row.member,
    remark: table ? [trouble, table.provisional && say("Provisional"), unplaced].filter(Boolean).join(" · ") : "",
    empty: table ? say("No results count yet.") : trouble,
  };
}

/**
 * Makes a wall's pane show a series: the one named, or else the first that counts a tournament.
 * @param {import("../screens/panes.js").Pane} pane One that draws `seriesList`.
 * @param {{series?: string, tournament?: string, category?: string | null}} of
 * @returns {import("../screens/panes.js").Pane}
 */
export function seriesPane(pane, { series, tournament, category }) {
  const [all, table] = [new Reader(), new Reader()];
  let [askAt, none] = [0, ""];
  const draw = () => (none ? pane.draw(null, none) : pane.draw(table.document, table.trouble));
  const ask = async () => {
    askAt = Number.POSITIVE_INFINITY;
    if (!series) await all.read(addressOf("/series", { tournament }));
    const id = series ?? all.document?.series[0]?.id;
    none = id ? "" : all.trouble || say("This tournament is in no public series.");
    if (id) await table.read(addressOf(`/series/${encodeURIComponent(id)}/standings`, { category }));
    askAt = performance.now() + ASK_EVERY_MS;
    draw();
  };
  return { ...pane, draw, tick: () => performance.now() >= askAt && ask() };
}
