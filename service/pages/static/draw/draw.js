/** A bracket's panels and the groups' grids as elements, from the `draw` view. Style them with draw.css. */

import { fill, h } from "../dom.js";
import { say, sayAs } from "../language.js";

/**
 * @typedef {{kind: string, name: string, entrant?: string, seed?: number, line?: number, score?: string, games?: string[], won?: boolean}} Side
 * @typedef {{match: string, round: number, status: string, place: string, note: string, sides: Side[], live?: boolean}} Box
 * @typedef {{id: string, title: string, closing: boolean, columns: {title: string, boxes: Box[]}[]}} Panel
 * @typedef {{match: string, score: string, detail: string, outcome: string | null, cancelled?: boolean, live?: boolean}} Meeting
 * @typedef {{entrant: string, name: string, rank: number | null, no_place_label: string, score: string, qualifies_for: string, cells: Meeting[][]}} GridRow
 * @typedef {{id: string, title: string, score_title: string, rows: GridRow[]}} Grid
 * @typedef {{panels: Panel[], grids: Grid[]}} Draw
 * @typedef {Panel | Grid} Part
 *
 * @typedef {object} Controls What a page puts in place of plain text.
 * @property {import("../kit/tables.js").Naming} [naming]
 * @property {(line: number, name: string) => import("../dom.js").Child} [bye] For a line of the draw that is empty.
 * @property {(box: Box) => import("../dom.js").Child} [label]
 */

export const NOT_DRAWN = say("The draw has not been made yet.");

/** @type {Record<string, string>} */
const OUTCOMES = { win: sayAs("result", "win"), draw: sayAs("result", "draw"), loss: sayAs("result", "loss") };

/**
 * What a section's draw is called, or nothing if it has none to show.
 * @param {{rules: Record<string, any>}} overview
 */
export function drawTitle({ rules }) {
  if (rules.pairing === "knockout") return say("Bracket");
  return rules.pairing === "round_robin"
    ? rules.groups > 1
      ? say("Groups")
      : sayAs("all-play-all table", "Grid")
    : "";
}

/** @param {{rules: Record<string, any>}} overview */
export function isKnockout({ rules }) {
  return rules.pairing === "knockout";
}

/**
 * The panels and grids, with the scores of the matches in play written in.
 * @param {Draw} draw
 * @param {{matches: any[]} | null} [live] The `live` topic.
 * @returns {Part[]}
 */
export function partsOf({ panels, grids }, live) {
  const scores = new Map((live?.matches ?? []).map((each) => [each.match, each]));
  /** @type {(score: any, entrant?: string) => {score: string, games: string[]}} */
  const ofSide = ({ sides, games, won }, entrant) => {
    const at = sides.indexOf(entrant);
    const each = games.map((/** @type {number[]} */ game) => String(game[at]));
    return won ? { score: String(won[at]), games: each } : { score: each.at(-1) ?? "", games: [] };
  };
  const inBox = (/** @type {Box} */ box) => {
    const score = box.status === "pending" && scores.get(box.match);
    if (!score) return box;
    return { ...box, live: true, sides: box.sides.map((side) => ({ ...side, ...ofSide(score, side.entrant) })) };
  };
  /** @type {(meeting: Meeting, both: string[]) => Meeting} */
  const inCell = (meeting, both) => {
    const score = !meeting.outcome && scores.get(meeting.match);
    if (!score) return meeting;
    const [own, other] = both.map((entrant) => ofSide(score, entrant));
    const detail = own.games.map((game, at) => `${game}–${other.games[at]}`).join(" ");
    return { ...meeting, live: true, score: `(${own.score}–${other.score})`, detail };
  };
  return [
    ...panels.map((panel) => ({
      ...panel,
      columns: panel.columns.map((column) => ({ ...column, boxes: column.boxes.map(inBox) })),
    })),
    ...grids.map((grid) => ({
      ...grid,
      rows: grid.rows.map((row) => ({
        ...row,
        cells: row.cells.map((cell, at) => cell.map((each) => inCell(each, [row.entrant, grid.rows[at].entrant]))),
      })),
    })),
  ];
}

/** @param {Panel} panel */
export function boxesOf(panel) {
  return panel.columns.flatMap((column) => column.boxes);
}

/** @type {(part: Part, controls?: Controls) => HTMLElement} */
export function drawPart(part, controls = {}) {
  const [kind, body] =
    "rows" in part ? ["group", grid(part, controls)] : [part.columns.length > 1 ? "" : "single", tree(part, controls)];
  return h(
    "div",
    { class: `draw-part ${kind}` },
    h("h3", null, part.title),
    h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": part.title }, body),
  );
}

/** @type {(panel: Panel, controls: Controls) => HTMLElement} It reads round by round, each under its heading. */
function tree({ title, columns }, controls) {
  const cells = columns.map((column, at) => {
    const [span, next] = [columns[0].boxes.length / column.boxes.length, columns[at + 1]?.boxes.length];
    const first = at ? "" : "first";
    const branches = column.boxes.map((box, row) => {
      const way = !next ? "last" : next === column.boxes.length ? "" : row % 2 ? "up" : "down";
      const style = `grid-area:${2 + row * span}/${at + 1}/span ${span}`;
      return h("div", { class: `branch ${first} ${way}`, style }, bout(box, at > 0, controls));
    });
    const heading = h("h4", { class: first, style: `grid-column:${at + 1}` }, h("span", null, column.title));
    return columns.length === 1 && column.title === title ? branches : [heading, ...branches];
  });
  return h("div", { class: "tree" }, cells);
}

/** @type {(text: string) => HTMLElement} */
const spoken = (text) => h("span", { class: "draw-unseen" }, text);

/** @param {Element} name Lets a pair's name break between the partners before it breaks anywhere else. */
function partPartners(name) {
  const [, start, end, second] = /^(.*?)(\S+ [/&+]) (.+)$/.exec(name.textContent ?? "") ?? [];
  if (!second) return;
  const first = h("span", { class: "partner" }, start, h("span", { class: "partner-end" }, end));
  fill(name, first, " ", h("span", { class: "partner" }, second));
}

/** @type {(box: Box, joined: boolean, controls: Controls) => HTMLElement} */
function bout(box, joined, { naming, label, bye }) {
  const side = (/** @type {Side} */ { kind, name, entrant, seed, line, score, games = [], won }) => {
    // A line already shows which match a winner comes from.
    const text = kind === "winner" && joined ? spoken(name) : h("bdi", null, name);
    const control = entrant ? naming?.({ entrant, name }) : kind === "bye" && line && bye?.(line, name);
    if (entrant) partPartners(control instanceof Element ? control : text);
    return h(
      "div",
      { class: `bout-side ${entrant ? "" : "vacant"} ${won ? "won" : ""}`, "data-entrant": entrant },
      h("span", { class: "bout-seed" }, seed && [spoken(`${sayAs("before a number", "Seed")} `), seed]),
      h("span", { class: "bout-name" }, control || text, won && spoken(` ${sayAs("after a name", "won")}`)),
      games.map((game) => h("span", { class: "bout-game" }, game)),
      score && h("span", { class: "bout-score" }, score),
    );
  };
  const about = [box.live && say("Live"), box.place, box.note].filter(Boolean).join(" · ");
  return h(
    "div",
    { class: `bout ${box.status} ${box.live ? "live" : ""}`, "data-match": box.match },
    box.status !== "bye" &&
      h(
        "div",
        { class: "bout-about" },
        h("span", null, spoken(`${sayAs("before a number", "Match")} `), label?.(box) || box.match),
        h("span", null, about),
      ),
    box.sides.map(side),
  );
}

/** @type {(grid: Grid, controls: Controls) => HTMLElement} */
function grid({ title, score_title, rows }, { naming }) {
  const meeting = (/** @type {Meeting} */ { score, detail, outcome, cancelled, live }) =>
    h(
      "div",
      { class: `meeting ${outcome ?? ""} ${live ? "live" : ""}` },
      outcome && spoken(`${OUTCOMES[outcome]} `),
      h("b", null, cancelled ? h("s", null, score) : score),
      h("small", null, ...detail.split(" ").map((word) => [h("span", null, word), " "])),
    );
  const heading = (/** @type {import("../dom.js").Child[]} */ ...text) => h("th", { scope: "col" }, ...text);
  const head = h(
    "tr",
    null,
    heading(say("No.")),
    heading(say("Name")),
    rows.map((row, at) => heading(at + 1, spoken(` ${row.name}`))),
    heading(score_title),
    heading(sayAs("rank", "Place")),
  );
  const body = rows.map((row, own) =>
    h(
      "tr",
      null,
      h("td", null, own + 1),
      h("th", { scope: "row", "data-entrant": row.entrant }, naming ? naming(row) : h("bdi", null, row.name)),
      row.cells.map((cell, at) => h("td", { class: at === own && "self" }, cell.map(meeting))),
      h("td", null, h("b", null, row.score)),
      h(
        "td",
        null,
        row.rank ?? h("small", null, row.no_place_label),
        row.qualifies_for && [" ", h("span", { class: "onward" }, `→ ${row.qualifies_for}`)],
      ),
    ),
  );
  return h("table", { class: "meetings", "aria-label": title }, h("thead", null, head), h("tbody", null, body));
}
