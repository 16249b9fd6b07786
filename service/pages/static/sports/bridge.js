/** Duplicate bridge: results come board by board, or for teams as a match's totals. */

import { h } from "../dom.js";
import { say, sayAs } from "../language.js";
import { axisLetters, seatLetter } from "./compass.js";

/**
 * @typedef {{entrant: string, name: string, players?: string[], pair?: number, four?: string}} Seat
 * @typedef {{board: number, dealer: string, vulnerable: string}} Board
 * @typedef {Board & {match: string, round: number, half: number, table: number, ns: Seat, ew: Seat,
 *   status: "missing" | "hidden" | "entered", result?: string, score?: number, points?: number[], fouled?: number,
 *   turned?: boolean, position?: number}} BoardLine
 * @typedef {{table: number, name: string | null, match: string, round: number, half: number, segment: number,
 *   status: string, triple: boolean, ns: Seat, ew: Seat, boards: number[], missing: number[], started: boolean}} Table
 */

/** @type {(sport: string) => Partial<import("./index.js").Family>} */
export function bridge(sport) {
  const pairs = sport === "bridge_pairs";
  const totals = [". Or type its totals, as in ", h("kbd", null, "34-21")];
  return {
    title: "Bridge",
    entrant: pairs ? "pair" : "team",
    parts: "Segments",
    settings: [
      "boards",
      "segment_boards",
      "travelling_boards",
      "winners",
      "scoring",
      "odd_field",
      "big_team_size",
      "big_team_scoring",
    ],
    resultWidth: 9,
    hint: ({ rules }) => [
      "Press Enter, or ",
      h("b", null, "Boards"),
      ", to enter a match board by board",
      ...(pairs ? [] : totals),
      ".",
      rules.segment_boards ? " That settles the whole match. Enter one segment’s totals under Segments." : "",
      rules.halves ? " Before the second half they are the half-time score; after it, type both halves added up." : "",
    ],
    byBoard: true,
    // A half table is played at in its turn, and every team of four has a table of its own.
    tablesFor: ({ entrants, rules }) => (pairs ? Math.ceil(entrants / 2) : (entrants * (rules.big_team_size ?? 4)) / 4),
    untyped: pairs,
    sheets: [
      ["movement", say("Movement cards"), "For each table and each entrant: who, where and which boards."],
      ["travellers", say("Hands and travellers"), "Every board that all have played, with its results."],
    ],
  };
}

/** @param {Seat} seat */
export function seatName({ name, four, players }) {
  const title = four ?? name;
  return players?.some((player) => !title.includes(player)) ? `${title} (${players.join(", ")})` : title;
}

/** @param {number} board */
export const boardName = (board) => sayAs("bridge", "Board {board}", { board });

/** @param {Board} board */
export function conditions({ dealer, vulnerable }) {
  const seats = axisLetters(vulnerable);
  const who = { None: say("nobody vulnerable"), All: say("both vulnerable") }[vulnerable];
  return `${say("Dealer {seat}", { seat: seatLetter(dealer) })} · ${who ?? say("{seats} vulnerable", { seats })}`;
}

/** @type {Record<string, string>} */
export const STRAIN_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣", NT: sayAs("no trumps", "NT") };

/**
 * A board's result, with its suit's symbol and the language's letter for the declarer: `4♠X N -1`.
 * @param {string} result
 */
export function withSuits(result) {
  return result
    .replace(
      /\b([1-7])(NT|[SHDC])(X*) ([NESW])\b/g,
      (_, level, strain, risk, seat) => `${level}${STRAIN_SIGNS[strain]}${risk} ${seatLetter(seat)}`,
    )
    .replace(/\b(NS|EW)\b/g, axisLetters)
    .replace(/^pass$/, sayAs("passed out", "pass"))
    .replace(/^not played$/, sayAs("of a board", "not played"));
}
