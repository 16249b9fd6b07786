/** A league's fixtures: dating the rounds, moving one match, and entering its result whenever it is played. */

import { h } from "../../dom.js";
import { ask, button } from "../../kit/dialogs.js";
import { calendarLinks, fixturesTable } from "../../kit/fixtures.js";
import { countIn, input, labelled, select } from "../../kit/forms.js";
import { panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { versus } from "../../kit/words.js";
import { pageOf } from "../../section.js";
import { act, desk, family, read } from "../desk.js";
import { nameButton } from "../entrants/sheet.js";
import { partsSheet } from "../run/parts.js";

/** @import { Match, Overview } from "../../kit/types.js" */

/** @param {Overview} overview */
export function hasFixtures({ dated, sport, rules }) {
  return dated || sport.line_ups || rules.pairing === "round_robin";
}

/** @returns {import("../desk.js").Tab} */
export function fixturesTab() {
  const [tools, list] = [h("div", { class: "row" }), h("div", { class: "stack" })];
  const refresh = async () => {
    const fixtures = await read("fixtures");
    const { round, rounds, rules, sport, phase } = desk.overview;
    const open = phase !== "finished";
    const unpublished = open && rules.pairing === "round_robin" && round < (rounds ?? 1);
    paint(tools, [unpublished, round > 0, open], () => [
      unpublished && button("Publish all rounds", () => act({ type: "publish_schedule" })),
      round > 0 && open && button("Date the rounds", datingDialog),
      round > 0 && h("a", { class: "button", href: pageOf("print/fixtures"), target: "_blank" }, "Print"),
    ]);
    paint(list, [fixtures.matches, fixtures.clashes, open], () =>
      round
        ? [
            fixturesTable(fixtures, sport, { naming: nameButton, controls: (match) => controls(match, open) }),
            calendarLinks(desk.overview),
          ]
        : h("p", { class: "muted" }, "Publish the rounds, then give them dates. Matches can be played in any order."),
    );
  };
  return { element: panel("Fixtures", tools, list), refresh };
}

/** @type {(match: Match, open: boolean) => import("../../dom.js").Child} */
function controls(match, open) {
  /** @type {(label: string, work: () => unknown) => HTMLElement} */
  const small = (label, work) => button(label, work, { class: "small", "aria-label": `${label} of ${versus(match)}` });
  const waits = open && match.status !== "finished" && !family().untyped;
  return [
    open && small("Date", () => fixtureDialog(match)),
    " ",
    match.parts ? small(family().parts, () => partsSheet(match)) : waits && small("Result", () => resultDialog(match)),
  ];
}

/** @param {string} [starts] */
function whenFields(starts = "", required = false) {
  const [day, time] = starts.split(" ");
  return [
    input("Day", "starts", { type: "date", value: day, required }),
    input("Time", "time", { type: "time", value: time, hint: `Optional, in ${desk.overview.time_zone}.` }),
  ];
}

const startIn = (/** @type {Record<string, string>} */ { starts, time }) =>
  starts ? `${starts} ${time}`.trim() : null;

function datingDialog() {
  const rounds = Array.from({ length: desk.overview.round }, (_, at) => [at + 1, `Round ${at + 1}, redating`]);
  const fields = [
    whenFields("", true),
    input("Days between rounds", "every", { value: 7, inputmode: "numeric", required: true }),
    labelled(
      "That is the day of",
      select({ name: "round" }, [["", "Round 1"], ...rounds]),
      "Dates that are set stay, unless you redate.",
    ),
  ];
  ask("Date the rounds", h("div", { class: "fields" }, fields), "Set the dates", (values) =>
    act({
      type: "date_fixtures",
      starts: startIn(values),
      every: countIn(values.every, "every"),
      round: Number(values.round) || null,
    }),
  );
}

/** @param {Match} match */
function fixtureDialog(match) {
  const sides = [...match.sides.map((entrant, at) => [entrant, match.names[at]]), ["", "Neither"]];
  const home = labelled("At home", select({ name: "home" }, sides, match.home ?? (match.starts ? "" : match.sides[0])));
  const replaces = { starts: match.starts ?? null, home: match.home ?? null };
  ask(versus(match), h("div", { class: "fields" }, whenFields(match.starts), home), "Save", (values) =>
    act({ type: "set_fixture", match: match.match, starts: startIn(values), home: values.home || null, replaces }),
  );
}

/** @param {Match} match */
function resultDialog({ match, sides, names }) {
  ask(names.join(" v "), input(`Result, ${names[0]} first`, "result", { required: true }), "Record", ({ result }) =>
    act({ type: "record_result", match, sides, result: family().expand(result) }),
  );
}
