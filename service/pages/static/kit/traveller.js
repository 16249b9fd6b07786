/** A bridge board's hands and its traveller, for phones, the console and paper. */

import { h } from "../dom.js";
import { number } from "../figures.js";
import { say, sayAs } from "../language.js";
import { boardName, conditions, withSuits } from "../sports/bridge.js";
import { axisLetters, seatWord } from "../sports/compass.js";
import { cell, table } from "./tables.js";

/** @import { Board, BoardLine } from "../sports/bridge.js" */
/** @typedef {Board & {session: number, unit: string, hands: Record<string, string[]>, lines: BoardLine[]}} Traveller */

const SEATS = [..."NWES"].map((seat) => [seat, seatWord(seat)]);
/** @type {Record<string, string>} */
const HONOURS = { A: sayAs("ace", "A"), K: sayAs("king", "K"), Q: sayAs("queen", "Q"), J: sayAs("jack", "J"), T: "10" };

/** @param {string} cards */
const cardLetters = (cards) => [...cards].map((card) => HONOURS[card] ?? card).join("");

/**
 * The four hands round the table. There is nothing if the reader may not see them, or nobody has loaded them.
 * @param {Traveller["hands"]} hands
 */
export function dealDiagram(hands) {
  const suit = (/** @type {string} */ cards, /** @type {number} */ order) =>
    h("div", null, h("span", { class: order % 3 ? "suit red" : "suit" }, "♠♥♦♣"[order]), cardLetters(cards) || "–");
  const hand = (/** @type {string[]} */ [seat, name]) =>
    h("div", { "data-seat": seat, role: "group", "aria-label": name }, h("small", null, name), hands[seat]?.map(suit));
  return Object.keys(hands).length > 0 && h("div", { class: "deal" }, SEATS.map(hand));
}

/**
 * @param {Traveller} traveller
 * @param {string} [own] The entrant whose line stands out.
 */
export function travellerView(traveller, own) {
  const shown = traveller.lines.filter((line) => line.status === "entered");
  const row = (/** @type {BoardLine} */ { ns, ew, result, score, points }) =>
    h(
      "tr",
      { class: (ns.entrant === own || ew.entrant === own) && "own" },
      cell([h("div", null, ns.name), h("div", { class: "muted" }, ew.name)]),
      cell(withSuits(result ?? ""), "outcome"),
      cell(number(score), "number"),
      cell([h("div", null, number(points?.[0])), h("div", { class: "muted" }, number(points?.[1]))], "number"),
    );
  const headings = [
    ["NS", "EW"].map(axisLetters).join(", "),
    [say("Result"), "outcome"],
    [say("Score"), "number"],
    [say("Points"), "number", traveller.unit],
  ];
  return h(
    "div",
    { class: "traveller" },
    h("div", null, h("p", { class: "muted small" }, conditions(traveller)), dealDiagram(traveller.hands)),
    shown.length
      ? table(boardName(traveller.board), headings, shown.map(row))
      : h("p", { class: "muted" }, say("The hands and results are shown once everyone has played this board.")),
  );
}
