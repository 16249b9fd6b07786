/** Standings and moves, as tables. */

import { h } from "../dom.js";
import { inColumn, number, score } from "../figures.js";
import { say, sayAs } from "../language.js";

/**
 * @param {any} table Standings, or a publication.
 * @param {{moves?: any[], onWhy?: (row: any) => void, only?: (row: any) => boolean}} [options]
 */
export function standingsTable(table, { moves, onWhy, only = () => true } = {}) {
  const moved = new Map(moves?.map((move) => [move.entrant, move]));
  const knockout = table.rows.some((/** @type {any} */ row) => row.reached);
  const head = h(
    "tr",
    null,
    h("th", { class: "number" }, sayAs("rank", "Place")),
    h("th", null, say("Name")),
    h("th", { class: "number" }, knockout ? sayAs("stage of a knockout", "Reached") : table.score_title),
    table.tiebreaks.map((/** @type {any} */ each) =>
      h("th", { class: "number tiebreak", title: each.description }, each.title),
    ),
    onWhy && h("th", { class: "asking" }, h("span", { class: "unseen" }, say("Explanation"))),
  );
  /** @param {any} row */
  const line = (row) =>
    h(
      "tr",
      { "data-entrant": row.entrant },
      h("td", { class: "number" }, row.division && `${row.division} `, row.rank ?? "–"),
      h("th", { scope: "row" }, row.name, " ", arrow(moved.get(row.entrant)), marks(row)),
      h("td", { class: "number strong" }, knockout ? row.reached : score(row.score, table.score_decimals)),
      table.tiebreaks.map((/** @type {any} */ each) =>
        h("td", { class: "number tiebreak" }, inColumn(row.tiebreaks, each)),
      ),
      onWhy &&
        h(
          "td",
          { class: "asking" },
          h(
            "button",
            { class: "small quiet", "aria-label": `${say("Why?")} ${row.name}`, onclick: () => onWhy(row) },
            say("Why?"),
          ),
        ),
    );
  return scrolling(
    say("Standings"),
    h("table", null, h("thead", null, head), h("tbody", null, table.rows.filter(only).map(line))),
  );
}

/** @type {(label: string, table: HTMLElement) => HTMLElement} */
const scrolling = (label, table) =>
  h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, table);

/** @param {any} row */
function marks(row) {
  return [
    row.disputed && h("span", { class: "badge bad" }, say("disputed")),
    row.provisional && h("span", { class: "badge warn" }, say("provisional")),
    (row.no_place || row.withdrawn) && h("span", { class: "badge" }, row.no_place_label || say("withdrawn")),
    row.qualifies_for && h("span", { class: row.qualified ? "badge good" : "badge" }, `→ ${row.qualifies_for}`),
  ];
}

/** @param {any} [move] */
function arrow(move) {
  const by = move?.rank_before && move.rank_after ? move.rank_before - move.rank_after : 0;
  return by !== 0 && h("span", { class: `badge ${by > 0 ? "good" : "bad"}` }, `${by > 0 ? "▲" : "▼"} ${Math.abs(by)}`);
}

/**
 * Who changes place or score.
 * @param {any[]} moves
 * @param {(move: any) => import("../dom.js").Child} [cause]
 */
export function movesTable(moves, cause) {
  if (!moves.length) return h("p", { class: "muted" }, say("Nobody's place or score changes."));
  /** @type {(before: number | null, after: number | null) => string} */
  const change = (before, after) =>
    before === after ? score(after) : `${score(before) || "–"} → ${score(after) || "–"}`;
  const titles = [
    say("Name"),
    sayAs("rank", "Place"),
    say("Score"),
    ...(cause ? [sayAs("events that changed a place", "Moved by")] : []),
  ].map((title) => h("th", null, title));
  const lines = moves.map((move) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, move.name, " ", arrow(move)),
      h("td", { class: "whole" }, change(move.rank_before, move.rank_after)),
      h("td", { class: "whole" }, change(move.score_before, move.score_after)),
      cause && h("td", null, cause(move)),
    ),
  );
  return scrolling(
    sayAs("changes of place", "Moves"),
    h("table", { class: "moves" }, h("thead", null, h("tr", null, titles)), h("tbody", null, lines)),
  );
}

/**
 * Replaces a table, and lets each row glide from where it was.
 * @param {HTMLElement} holder
 * @param {HTMLElement} table
 */
export function glide(holder, table) {
  const rows = () => [.../** @type {NodeListOf<HTMLElement>} */ (holder.querySelectorAll("[data-entrant]"))];
  const before = new Map(rows().map((row) => [row.dataset.entrant, row.offsetTop]));
  holder.replaceChildren(table);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const shifts = rows().map((row) => ({ row, by: (before.get(row.dataset.entrant) ?? row.offsetTop) - row.offsetTop }));
  for (const { row, by } of shifts.filter((each) => each.by).slice(0, 100))
    row.animate([{ transform: `translateY(${by}px)` }, { transform: "none" }], { duration: 250, easing: "ease-out" });
}
