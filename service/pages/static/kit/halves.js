/** A round in two halves, in the same words on every page. */

import { number } from "../figures.js";
import { say } from "../language.js";
import { axisLetters } from "../sports/compass.js";

/** @import { Match } from "./types.js" */
/** @typedef {{label: string, phase?: string, in_break?: boolean}} Stage An overview or a round. */

/**
 * A knockout's stage, such as `Semi-final`. A round that has only its number has none.
 * @param {{label: string}} stage
 */
export function stageName({ label }) {
  return /^R\d+[ab]?$/.test(label) ? "" : label;
}

/**
 * The half that is being played, or at half time the one to come. It is 0 in a round without halves.
 * @param {Stage} stage
 */
export function halfAhead({ label, phase, in_break }) {
  if (stageName({ label })) return 0;
  if (label.endsWith("a")) return phase === "break" || in_break ? 2 : 1;
  return label.endsWith("b") ? 2 : 0;
}

/** @param {Stage} stage */
export function isHalfTime(stage) {
  return halfAhead(stage) === 2 && stage.label.endsWith("a");
}

/**
 * `First half`, `Half time` or `Second half`, and nothing in a round without halves.
 * @param {Stage} stage
 */
export function halfTitle(stage) {
  return isHalfTime(stage) ? say("Half time") : ["", say("First half"), say("Second half")][halfAhead(stage)];
}

/**
 * The same, to follow a round's name.
 * @param {Stage} stage
 */
export function halfName(stage) {
  return isHalfTime(stage) ? say("half time") : ["", say("first half"), say("second half")][halfAhead(stage)];
}

/**
 * `Round 3`, or `Round 3a, first half`.
 * @param {Stage} stage
 */
export function roundTitle(stage) {
  if (!stage.label) return say("Before the first round");
  const round = say("Round {round}", { round: stage.label.slice(1) });
  return stageName(stage) || [round, halfName(stage)].filter(Boolean).join(", ");
}

/**
 * `Half time 12–5`, for a match that is not over.
 * @param {Match} match
 */
export function halfTimeScore({ facts, status }) {
  /** @type {number[] | undefined} */
  const won = facts?.half_time;
  return won && status !== "finished"
    ? say("Half time {score}", { score: won.map((each) => number(each)).join("–") })
    : "";
}

/**
 * Where each pair of one side sits in a half, in the order of their numbers.
 * @param {Match} match
 * @param {string} entrant
 * @param {number} half
 */
export function seatsIn(match, entrant, half) {
  return (match.sittings ?? [])
    .filter((_, index) => (match.facts?.halves?.[index] ?? 1) === half)
    .flatMap(({ table, boards, seats }) =>
      seats.flatMap((seat, at) => {
        /** @type {number[][]} */
        const turned = match.facts?.turned ?? [];
        const last = turned.some(([where, board]) => where === table && board === boards[boards.length - 1]);
        return seat.entrant === entrant ? { pair: seat.unit, table, boards, northSouth: !at !== last } : [];
      }),
    )
    .sort((a, b) => a.pair - b.pair);
}

/**
 * The table and direction of each of a side's pairs, such as `2 EW`, in the half that is in play or comes next.
 * @param {Match} match
 * @param {number} side
 * @param {Stage} stage
 */
export function seatsAhead(match, side, stage) {
  const seats = match.status === "pending" ? seatsIn(match, match.sides[side], halfAhead(stage)) : [];
  return seats.map(({ pair, table, northSouth }) => ({
    pair,
    seat: `${table}\u00a0${axisLetters(northSouth ? "NS" : "EW")}`,
  }));
}
