/** Words for a person's entries, and for the rounds in which they play. */

import { say } from "../language.js";

/**
 * @typedef {{first: number, last: number | null}} Span
 * @typedef {{section: string, section_name: string, entrant: string, name: string, member: string, rounds: Span[],
 *   players: number, withdrawn?: boolean, moved_to?: string, here?: boolean, present?: boolean, paid?: boolean}} PersonEntry
 * @typedef {{person: number, name: string, entries: PersonEntry[], maybe?: number[], player?: string}} Person
 */

/** @param {PersonEntry} entry */
export function entryWords({ section_name, name, member }) {
  return name === member ? section_name : `${section_name} (${name})`;
}

/**
 * Empty for someone who plays throughout.
 * @param {Span[]} spans
 */
export function spanWords(spans) {
  const words = spans.map(({ first, last }) => {
    if (last === null) return first > 1 ? say("from round {round}", { round: first }) : "";
    return first === last ? say("round {round}", { round: first }) : say("rounds {first} to {last}", { first, last });
  });
  return words.reduce((earlier, later) => (earlier ? say("{earlier}, and {later}", { earlier, later }) : later), "");
}
