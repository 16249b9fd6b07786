/** One match in the list of results. */

import { h } from "../../dom.js";
import { isKnockout } from "../../draw/draw.js";
import { button } from "../../kit/dialogs.js";
import { directs } from "../../kit/page.js";
import { partsNote, soFar } from "../../kit/parts.js";
import { cell, homeMark, placeCell, seatsNote } from "../../kit/tables.js";
import { versus, where } from "../../kit/words.js";
import { readBack } from "../../sports/index.js";
import { act, byeTitle, desk, family } from "../desk.js";
import { nameButton } from "../entrants/sheet.js";
import { extrasOf } from "../sports/index.js";
import { entryField } from "../unsent.js";
import { lineUpsNote } from "./line-ups.js";
import { matchSheet } from "./match.js";
import { partsSheet } from "./parts.js";

/** @import { Match } from "../../kit/types.js" */

/** @param {Match} match */
export function isOpen(match) {
  return match.status !== "finished" && match.status !== "bye";
}

/** @param {Match} match In a knockout, a level match holds up the next until its winner is named. */
export function awaitsWinner({ status, winner, result }) {
  return isKnockout(desk.overview) && status === "finished" && !winner && result !== "--";
}

/** @param {Match} match */
function whoGoesOn({ match, sides, names }) {
  const declare = (/** @type {string} */ entrant, /** @type {number} */ at) =>
    button(names[at], () => act({ type: "declare_winner", match, entrant }), { class: "small" });
  return h(
    "div",
    { class: "row small", role: "group", "aria-label": "Who goes on?" },
    h("b", null, "Level. Who goes on?"),
    sides.map(declare),
  );
}

/** @param {Match} match A bridge match in segments can also be given as a whole. */
export function onlyInParts(match) {
  return !!match.parts && !family().byBoard;
}

/** @param {Match} match */
export function inField(match) {
  return (match.result ?? "").replaceAll("1/2", "½");
}

/**
 * @param {{match: Match, locked: boolean, earlier: boolean, stage: import("../../kit/halves.js").Stage, problem?: string}} item
 * @param {(match: Match, typed: string) => unknown} enter
 */
export function resultRow({ match, locked, earlier, stage, problem }, enter) {
  const side = (/** @type {number} */ at) =>
    cell(
      [
        h("div", null, nameButton({ entrant: match.sides[at], name: match.names[at] }), homeMark(match, at)),
        at === 0 && match.stage && h("div", { class: "muted small" }, match.stage),
        !earlier && seatsNote(match, at, stage),
      ],
      match.winner === match.sides[at] ? "strong" : "",
    );
  const more = { class: "quiet small", "aria-label": `More for ${versus(match)}` };
  return h(
    "tr",
    { class: isOpen(match) ? "open" : null },
    earlier && !isKnockout(desk.overview) ? cell(earlierPlace(match), "strong where") : placeCell(match),
    side(0),
    match.sides.length > 1 ? side(1) : cell(byeTitle(), "muted"),
    cell(match.sides.length > 1 && resultField(match, locked, problem, enter), "entry"),
    cell(directs(desk.me) && !locked && button("More", () => matchSheet(match), more), "number"),
  );
}

/** @type {(match: Match, locked: boolean, problem: string | undefined, enter: (match: Match, typed: string) => unknown) => import("../../dom.js").Child} */
function resultField(match, locked, problem, enter) {
  const sport = family();
  const state = stateOf(match);
  const untyped = sport.untyped || (onlyInParts(match) && !(sport.totals && !match.facts?.running));
  const input = h("input", {
    id: `result-${match.match}`,
    value: inField(match),
    placeholder: isOpen(match) && (state || soFar(match).split(" ")[0]),
    size: sport.resultWidth,
    readonly: locked || untyped,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "data-open": match.status === "pending",
    "aria-label": `Result of ${versus(match)}`,
    "aria-invalid": problem && true,
    "aria-describedby": problem && `refused-${match.match}`,
  });
  const quick = (/** @type {string[]} */ [label, result]) =>
    button(label, () => enter(match, result), { class: "small", tabindex: -1, title: readBack(sport, match, result) });
  return [
    h(
      "div",
      { class: "row" },
      locked || untyped
        ? input
        : entryField(input, {
            place: [match.match, match.sides],
            title: `Round ${match.round}, ${versus(match)}`,
            recorded: inField(match),
            match: match.match,
            round: match.round,
          }),
      isOpen(match) && !untyped && sport.quick(match).map(quick),
      match.parts &&
        button(sport.parts, () => partsSheet(match), {
          class: "small",
          id: `parts-${match.match}`,
          "aria-label": `${sport.parts} of ${versus(match)}`,
        }),
      extrasOf(desk.overview.sport).controls?.(match),
      !isOpen(match) && state && h("span", { class: "badge warn" }, state),
      match.rulings && h("span", { class: "badge warn" }, match.rulings),
    ),
    !locked && awaitsWinner(match) && directs(desk.me) && whoGoesOn(match),
    partsNote(match),
    lineUpsNote(match),
    problem && h("p", { class: "problem", role: "alert", id: `refused-${match.match}` }, problem),
  ];
}

/** @param {Match} match */
function stateOf({ reports, result, status }) {
  if (reports?.length) return "reported";
  if (/^[+-]{2}$/.test(result ?? "")) return result === "--" ? "neither came" : "forfeit";
  return (status === "postponed" || status === "adjourned") && status;
}

/**
 * A slow game keeps its table, and one that was put off has given it up.
 * @param {Match} match
 */
function earlierPlace(match) {
  return match.status === "pending" && where(match) ? `${where(match)} (R${match.round})` : `R${match.round}`;
}
