/** The end of the day: ties, the final standings, prizes and files. */

import { h } from "../../dom.js";
import { ask, button } from "../../kit/dialogs.js";
import { input, labelled, refusal, select } from "../../kit/forms.js";
import { panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { plainName, prizesTable, standingsTable } from "../../kit/tables.js";
import { pageOf } from "../../section.js";
import { repeatButton } from "../../series/repeat.js";
import { act, desk, finishLabel, read } from "../desk.js";
import { confirmMoves } from "../preview.js";
import { PRIZES } from "../setup/rules.js";
import { exportsPanel } from "./exports.js";
import { rulesForm } from "./rules.js";

/** @import { NextStep, Row, Standings } from "../../kit/types.js" */

const PODIUM = 5;
const LARGEST_PLAY_OFF = 16;
const MOST_TIES = 4;

/** @returns {import("../desk.js").Tab} */
export function finishTab() {
  const [closing, awards] = [h("div", { class: "stack" }), h("div")];
  const [list, files] = [rulesForm("Save the prizes", PRIZES), exportsPanel()];
  const editing = h("details", null, h("summary", null, "Edit prizes and categories"), list.element);
  const print = h("a", { class: "button small", href: pageOf("print/prizes"), target: "_blank" }, "Print");
  const refresh = async () => {
    const [next, table, prizes, { publications }] = await Promise.all(
      ["next-step", "standings", "prizes", "publications"].map((path) => read(path)),
    );
    const receipt = publications.find(
      (/** @type {{position: number}} */ each) => each.position === table.publication,
    )?.receipt;
    paint(closing, [next.step, next.text, table.rows, receipt], () => closingSteps(next, table, receipt));
    const note = prizes.awards.length
      ? !prizes.begun && "The prizes are saved. Their winners show here once play has begun."
      : "No prizes yet. List them from the most valuable down; nobody wins two.";
    paint(awards, [prizes.awards, prizes.currency, note], () =>
      note ? h("p", { class: "muted" }, note) : prizesTable(prizes),
    );
    await Promise.all([list.refresh(), files.refresh()]);
  };
  const main = h(
    "div",
    { class: "stack" },
    panel("Final standings", null, closing),
    panel("Prizes", print, awards, editing),
  );
  return { element: h("div", { class: "setup" }, main, files.element), refresh };
}

/** @type {(next: NextStep, table: Standings, receipt: string | undefined) => import("../../dom.js").Child} */
function closingSteps(next, table, receipt) {
  if (!table.after_round) return h("p", { class: "muted" }, "No round has been played yet.");
  const top = standingsTable(
    { ...table, rows: leaders(table.rows), tiebreaks: table.tiebreaks.slice(0, 2) },
    plainName,
  );
  if (next.step === "done") {
    const reopen = () =>
      ask("Reopen the tournament", input("Reason", "reason", { required: true }), "Reopen", ({ reason }) =>
        act({ type: "reopen", reason }),
      );
    return [
      h(
        "p",
        { class: "notice good" },
        `${desk.sections.length > 1 ? "This section" : "The tournament"} has finished. Its receipt is `,
        h("code", null, receipt),
        ".",
      ),
      top,
      h(
        "div",
        { class: "row" },
        h(
          "a",
          { class: "button primary", href: pageOf("print/standings"), target: "_blank" },
          "Print the final standings",
        ),
        button("Reopen", reopen),
        repeatButton(document.body.dataset.t ?? ""),
      ),
    ];
  }
  const ties = tiesIn(table.rows);
  const lots = () => act({ type: "draw_lots" });
  return [
    next.step !== "finish" && h("p", { class: "notice" }, `The tournament is still under way. ${next.text}`),
    top,
    ties.length > 0 && h("h3", null, "Shared places"),
    ties.length > 0 && h("ul", { class: "lines" }, ties.slice(0, MOST_TIES).map(tieLine)),
    ties.length > MOST_TIES &&
      h(
        "details",
        null,
        h("summary", null, "Further down"),
        h("ul", { class: "lines" }, ties.slice(MOST_TIES).map(tieLine)),
      ),
    h(
      "div",
      { class: "row" },
      button(finishLabel(), () => act({ type: "finish" }), {
        class: next.step === "finish" ? "primary" : null,
      }),
      ties.length > 0 && button("Draw lots for all shared places", lots),
    ),
  ];
}

/**
 * The first rows of each field, so that a two-winner Mitchell shows both of its winners. Of many groups, the leaders.
 * @param {Row[]} rows
 */
function leaders(rows) {
  const divisions = [...new Set(rows.map((row) => row.division))];
  const each = divisions.length > 2 ? 1 : PODIUM;
  return divisions.flatMap((division) => rows.filter((row) => row.division === division).slice(0, each));
}

/** @param {Row[]} rows */
function tiesIn(rows) {
  /** @type {Map<string, Row[]>} */
  const places = new Map();
  for (const row of rows.filter((each) => each.rank)) {
    const place = `${row.division} ${row.rank}`;
    places.set(place, [...(places.get(place) ?? []), row]);
  }
  return [...places.values()].filter((level) => level.length > 1);
}

/** @param {Row[]} level */
function tieLine(level) {
  const few = level.length <= LARGEST_PLAY_OFF;
  const who = few ? level.map((row) => row.name).join(", ") : `${level.length} are level`;
  const settle = few && button("Record a play-off", () => playOff(level), { class: "small" });
  return h("li", { class: "row" }, h("span", { class: "grow" }, `Place ${level[0].rank}: ${who}`), settle);
}

/** @param {Row[]} level */
function playOff(level) {
  const names = level.map((row) => [row.entrant, row.name]);
  const places = level.map((row, at) =>
    labelled(`Place ${(row.rank ?? 0) + at}`, select({ name: `place-${at}` }, names, row.entrant)),
  );
  const fields = h("div", { class: "fields", "data-field": "order" }, places);
  confirmMoves({
    title: "Record a play-off, or lots drawn in the hall",
    fields: [
      fields,
      labelled(
        "Decided by",
        select({ name: "type" }, [
          ["record_playoff", "A play-off"],
          ["draw_lots", "Lots"],
        ]),
      ),
    ],
    commands: (values) => {
      const order = level.map((_, at) => values[`place-${at}`]);
      if (new Set(order).size < order.length) throw refusal("Give each of them one place.", "order");
      return { type: values.type, order };
    },
    confirm: "Record it",
  });
}
