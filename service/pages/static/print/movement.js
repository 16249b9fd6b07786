/** Bridge movement cards: one for each table, and one for each pair or team. */

import { tournament } from "../api.js";
import { h } from "../dom.js";
import { cell, table } from "../kit/tables.js";
import { placeName, runs } from "../kit/words.js";
import { say, sayAs } from "../language.js";
import { axisLetters } from "../sports/compass.js";

/** @import { Seat, Table } from "../sports/bridge.js" */
/** @import { Who } from "../kit/types.js" */

/** @type {(job: import("./main.js").Job) => Promise<import("./main.js").Sheet>} */
export async function movementCards({ overview }) {
  /** @type {{rounds: {round: number, tables: Table[], sitting_out: Who[]}[]}} */
  const { rounds } = await tournament().get("bridge/movement");
  /** @type {Map<number, HTMLElement[]>} */
  const tables = new Map();
  /** @type {Map<string, {name: string, lines: HTMLElement[]}>} */
  const entrants = new Map();
  const linesOf = (/** @type {Who} */ { entrant, name }) => {
    const own = entrants.get(entrant) ?? { name, lines: [] };
    entrants.set(entrant, own);
    return own.lines;
  };
  const line = (/** @type {(string | number)[]} */ cells) =>
    h(
      "tr",
      null,
      cells.map((each) => cell(each)),
    );
  const named = (/** @type {Seat} */ seat) => seat.four ?? seat.name;

  for (const { table: at } of rounds.flatMap((each) => each.tables)) tables.set(at, []);
  for (const { round, tables: seated, sitting_out } of rounds) {
    for (const [at, lines] of tables)
      if (!seated.some((each) => each.table === at)) lines.push(line([round, say("Sit-out"), "", ""]));
    const inHalves = new Set(seated.filter((each) => each.half > 1).map((each) => each.match));
    for (const { table: at, match, half, ns, ew, boards } of seated) {
      const label = `${round}${inHalves.has(match) ? String.fromCharCode(96 + half) : ""}`;
      const seat = (/** @type {Seat} */ { pair }, /** @type {string} */ direction) => {
        const place = `${at} ${axisLetters(direction)}`;
        return pair ? say("{place}, pair {pair}", { place, pair }) : place;
      };
      tables.get(at)?.push(line([label, named(ns), named(ew), runs(boards)]));
      linesOf(ns).push(line([label, seat(ns, "NS"), named(ew), runs(boards)]));
      linesOf(ew).push(line([label, seat(ew, "EW"), named(ns), runs(boards)]));
    }
    for (const who of sitting_out) linesOf(who).push(line([round, "", say("Sit-out"), ""]));
  }

  /** @type {(title: string, headings: string[], lines: HTMLElement[]) => HTMLElement} */
  const card = (title, headings, lines) =>
    h(
      "article",
      { class: "ruled" },
      h("h2", null, title),
      h("p", null, overview.name),
      table(title, [[sayAs("short for round", "Rd"), "tight"], ...headings, sayAs("bridge", "Boards")], lines),
    );
  const cards = [
    ...[...tables]
      .sort(([a], [b]) => a - b)
      .map(([at, lines]) =>
        card(overview.rules.courts[at - 1] ?? placeName("table", at), [say("North-South"), say("East-West")], lines),
      ),
    ...[...entrants.values()].map(({ name, lines }) =>
      card(name, [sayAs("to play at", "Table"), say("Against")], lines),
    ),
  ];
  return {
    body: cards.length
      ? h("div", { class: "cut-outs" }, cards)
      : h("p", null, say("The movement is known once the field is entered and, in a Swiss, a round is published.")),
  };
}
