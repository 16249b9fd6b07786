/** How these pages put things. */

import { number, result } from "../figures.js";
import { halfName, halfTimeScore, stageName } from "./halves.js";
import { soFar } from "./parts.js";

/** @import { Match, Overview, Placed } from "./types.js" */

/** @type {Record<string, string>} */
const PHASES = {
  entries: "Taking entries",
  playing: "In play",
  break: "Break",
  between_rounds: "Between rounds",
  finished: "Finished",
};

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * `1 player`, `3 matches`.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${count === 1 ? noun : plural(noun)}`;
}

/** @param {string} noun */
export function plural(noun) {
  return noun.endsWith("ch") ? `${noun}es` : `${noun}s`;
}

/** @param {Overview} overview */
export function progress({ phase, current_round: round, rounds, label }) {
  const numbered = `Round ${round}${rounds ? ` of ${rounds}` : ""}`;
  const at = round && phase !== "finished" ? stageName({ label }) || numbered : "";
  const half = phase === "playing" || phase === "break" ? capital(halfName({ label, phase })) : "";
  return [at, half || PHASES[phase]].filter(Boolean).join(" · ");
}

/**
 * Every table of a match, in order.
 * @param {Placed} match
 */
export function tablesOf(match) {
  const all = [match.table, ...(match.sittings ?? []).map((sitting) => sitting.table)];
  return [...new Set(all.filter((table) => table !== null))].sort((a, b) => a - b);
}

/**
 * Where a match is played, for a column: `3`, `3, 4`, `Centre court`, or nothing while it waits for a table.
 * @param {Placed} match
 */
export function where(match) {
  return match.court ?? tablesOf(match).join(", ");
}

/** @param {{names: string[]}} match */
export function versus(match) {
  return match.names.join(" – ");
}

/**
 * A result as it is read out. Forfeits are spelt out.
 * @param {string | null} text
 */
export function resultWords(text) {
  return { "+-": "+ – forfeit", "-+": "– + forfeit", "--": "Neither came" }[text ?? ""] ?? result(text);
}

/**
 * What a result column says of a match.
 * @param {Match} match
 */
export function outcome(match) {
  // A result that is only a word, as at a pairs table, is told by what each side scored.
  if (/^\w+$/.test(match.result ?? "") && match.points) return match.points.map((each) => number(each)).join(" – ");
  if (match.status === "finished") return resultWords(match.result) || "Finished";
  return match.status === "pending" || match.status === "bye"
    ? halfTimeScore(match) || soFar(match)
    : capital(match.status);
}

/**
 * Numbers as runs: `1–4, 9`.
 * @param {number[]} numbers
 */
export function runs(numbers) {
  /** @type {number[][]} */
  const spans = [];
  for (const each of numbers) {
    const last = spans.at(-1);
    if (last?.[1] === each - 1) last[1] = each;
    else spans.push([each, each]);
  }
  return spans.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(", ");
}
