/** How these pages put things. */

import { number, result } from "../figures.js";
import { say, sayAs, sayCounted } from "../language.js";
import { halfTimeScore, halfTitle, stageName } from "./halves.js";
import { soFar } from "./parts.js";

export { against } from "./parts.js";

/** @import { Match, Overview, Placed } from "./types.js" */

/** @type {Record<string, string>} */
const PHASES = {
  entries: say("Taking entries"),
  playing: say("In play"),
  break: sayAs("pause in play", "Break"),
  between_rounds: say("Between rounds"),
  finished: say("Finished"),
};

/** @type {Record<string, string>} */
const STATUSES = {
  postponed: say("Postponed"),
  adjourned: say("Adjourned"),
  cancelled: say("Cancelled"),
  finished: say("Finished"),
};

/** @param {string} phase */
export const phaseName = (phase) => PHASES[phase];

/** @param {string} status Of a match that is not simply waiting to be played. */
export const statusWord = (status) => STATUSES[status] ?? "";

/** @param {number | string} round */
export const roundName = (round) => say("Round {round}", { round });

/** @param {number | string} round `R3`, for a narrow column. */
export const shortRound = (round) => sayAs("short for round", "R{round}", { round });

/** @param {string} noun What the sport plays at: `table` or `court`. */
export const placeHeading = (noun) => (noun === "court" ? say("Court") : sayAs("to play at", "Table"));

/** @type {(noun: string, number: number | string) => string} `Table 3` or `Court 3`. */
export function placeName(noun, number) {
  return noun === "court" ? say("Court {number}", { number }) : say("Table {number}", { number });
}

/** @type {(noun: string, count: number) => string} `12 players`, `12 pairs` or `12 teams`. */
export function entrantsCounted(noun, count) {
  if (noun === "pair") return sayCounted("{count} pair", "{count} pairs", { count });
  if (noun === "team") return sayCounted("{count} team", "{count} teams", { count });
  return sayCounted("{count} player", "{count} players", { count });
}

/** @param {string} name A category's, or that of a further table of bridge pairs, which the API gives in English. */
export function tableName(name) {
  if (name === "Handicap") return sayAs("standings with handicaps", "Handicap");
  if (name === "Scratch") return sayAs("standings without handicaps", "Scratch");
  return name === "This session" ? say("This session") : name;
}

/** @param {string[]} names Those written `Lind, Ana` are kept apart by semicolons. */
export function namesInLine(names = []) {
  return names.join(names.some((name) => name.includes(",")) ? "; " : ", ");
}

/** @param {string} text It is English, as are the nouns of `counted` and `plural`. These three are for the console. */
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
  const numbered = rounds ? say("Round {round} of {rounds}", { round, rounds }) : roundName(round);
  const at = round && phase !== "finished" ? stageName({ label }) || numbered : "";
  const half = phase === "playing" || phase === "break" ? halfTitle({ label, phase }) : "";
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
  return (
    {
      "+-": say("+ – forfeit"),
      "-+": say("– + forfeit"),
      "--": say("Neither came"),
      played: sayAs("of a round at a pairs table", "played"),
    }[text ?? ""] ?? result(text)
  );
}

/**
 * What a result column says of a match.
 * @param {Match} match
 */
export function outcome(match) {
  // A result that is only a word, as at a pairs table, is told by what each side scored.
  if (/^\w+$/.test(match.result ?? "") && match.points) return match.points.map((each) => number(each)).join(" – ");
  if (match.status === "finished") return resultWords(match.result) || say("Finished");
  return match.status === "pending" || match.status === "bye"
    ? halfTimeScore(match) || soFar(match)
    : statusWord(match.status);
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
