/** The turns that a wall takes: a slot that names no section stands for each of its tournament's in order. */

import { FIRST } from "../section.js";

/** @import { Listed } from "../section.js" */
/** @import { Slot } from "./wall.js" */

/**
 * The slots with a section in each. A section that nobody has entered yet is passed over.
 * @param {Slot[]} slots
 * @param {(tournament: string) => Listed[] | undefined} sectionsOf Nothing until they are known.
 * @returns {Slot[]}
 */
export function turnsOf(slots, sectionsOf) {
  return slots.flatMap((slot) => {
    if (slot.section) return [slot];
    const entered = (sectionsOf(slot.tournament) ?? []).filter((each) => each.entrants > 0);
    return (entered.length ? entered.map((each) => each.section) : [FIRST]).map((section) => ({ ...slot, section }));
  });
}

/**
 * What a slot draws from. Slots with the same source share a feed.
 * @param {Slot} slot
 */
export function sourceOf({ tournament, section }) {
  return `${tournament}/${section ?? FIRST}`;
}
