/** A match's games, boards, rubbers or segments, in the same words on every page. */

import { h } from "../dom.js";
import { result, score } from "../figures.js";
import { say } from "../language.js";

/** @import { Match, Part } from "./types.js" */

/** @param {string[]} names `Ana v Bo`. */
export function against([first, second]) {
  return second === undefined ? (first ?? "") : say("{first} v {second}", { first, second });
}

/** @param {Part} part `Game 3 (15+10)`. */
export function partTitle({ title, stage }) {
  return stage ? `${title} (${stage})` : title;
}

/**
 * The boards or rubbers of a team match whose line-ups are out, each with the first team's players and score first.
 * `first` is the side of the match that the part itself names first, as it does White.
 * @param {Match} match
 */
export function boardsOf({ line_ups, parts = [], sides }) {
  return (line_ups?.published ? parts : []).map((part) => {
    const first = sides.indexOf(part.sides[0]);
    return { ...fromSide(part, sides[0]), first };
  });
}

/** @type {(part: Part, entrant: string) => Part & {result: string}} With this entrant's players and score first. */
function fromSide(part, entrant) {
  const text = part.result ?? "";
  if (part.sides[0] === entrant) return { ...part, result: text };
  return { ...part, names: [...part.names].reverse(), result: turned(text) };
}

/** @param {string} text A recorded result, which is returned with the other side first. */
export function turned(text) {
  return text
    .replace(/^([+-])([+-])$/, "$2$1")
    .replace(/([\d/½]+)-([\d/½]+)/g, "$2-$1")
    .replace(/first|second/, (side) => (side === "first" ? "second" : "first"));
}

/**
 * A match's boards or rubbers as one team reads them: its own player first, with their colour if the sport has any.
 * @type {(match: Match, entrant: string, colours: string[] | null) => import("../dom.js").Child}
 */
export function teamBoards(match, entrant, colours) {
  const own = (/** @type {Part} */ part) => ({
    ...fromSide(part, entrant),
    stage: part.stage || (colours?.[part.sides.indexOf(entrant)] ?? ""),
  });
  return partsList({ ...match, parts: match.parts?.map(own) });
}

/**
 * `2.3` for board 3 at table 2, and `A-X` for a rubber, with its court while it is on one.
 * @type {(part: Part, match: Match) => string}
 */
export function shortTitle({ part, stage, court, due }, match) {
  return [stage || (match.table ? `${match.table}.${part}` : part), due && court && `(${court})`]
    .filter(Boolean)
    .join(" ");
}

/** @param {Match} match */
export function duePart({ parts }) {
  return parts?.find((part) => part.due);
}

/**
 * A part as a match of its own, for the forms and sentences of its sport.
 * @type {(match: Match, part: Part) => Match}
 */
export function asMatch(match, { sides, names }) {
  return { ...match, sides, names, result: null, winner: null, parts: undefined };
}

/**
 * What each part gave, in the match's order: `1–0, ½–½`.
 * @param {Match} match
 */
export function partsLine({ parts = [] }) {
  return parts.flatMap(({ points }) => (points ? points.map((each) => score(each)).join("–") : [])).join(", ");
}

/**
 * `1½–½ so far`, for a match in parts that has begun and is not over.
 * @param {Match} match
 */
export function soFar({ parts, facts, status }) {
  /** @type {number[] | undefined} */
  const running = facts?.running;
  return parts && running && status !== "finished"
    ? say("{score} so far", { score: running.map((each) => score(each)).join("–") })
    : "";
}

/**
 * Under a result in a table: the parts that were played, and which comes next.
 * @param {Match} match
 */
export function partsNote(match) {
  if (match.line_ups) return [];
  const due = duePart(match);
  const text = [
    partsLine(match),
    due && say("{label}: {text}", { label: partTitle(due), text: against(due.names) }),
  ].filter(Boolean);
  return text.map((each) => h("div", { class: "muted small parts" }, each));
}

/**
 * Every part with its sides, result and note.
 * @param {Match} match
 * @param {(part: Part) => import("../dom.js").Child} [controls]
 */
export function partsList({ parts }, controls) {
  const item = (/** @type {Part} */ part) =>
    h(
      "li",
      { "aria-current": part.due && "step" },
      h("div", null, h("b", null, partTitle(part)), " ", against(part.names), " ", h("b", null, result(part.result))),
      part.note && h("div", { class: "muted small" }, part.note),
      controls?.(part),
    );
  return !!parts?.length && h("ul", { class: "lines" }, parts.map(item));
}

/**
 * The heading of a bridge match's half or segment.
 * @type {(sport: {name: string}, number: number) => string}
 */
export function segmentTitle(sport, number) {
  return sport.name === "bridge_knockout"
    ? say("Segment {number}", { number })
    : number > 1
      ? say("Second half")
      : say("First half");
}
