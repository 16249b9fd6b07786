/** The turns that a wall takes: a slot that names no section stands for each of its tournament's in order. */

import { shares } from "../kit/schedule.js";
import { FIRST } from "../section.js";

/** @import { Listed } from "../section.js" */
/** @import { Slot } from "./wall.js" */

/** The views that are of all sections at once. */
export const OF_THE_HALL = ["courts", "queue", "next"];

/**
 * The slots with a section in each. A section that nobody has entered yet is passed over.
 * While shared courts are in use, an automatic slot shows them in place of the sections that play on them.
 * @param {Slot[]} slots
 * @param {(tournament: string) => Listed[] | undefined} sectionsOf Nothing until they are known.
 * @param {(tournament: string) => import("../kit/schedule.js").Schedule | undefined} scheduleOf
 * @returns {Slot[]}
 */
export function turnsOf(slots, sectionsOf, scheduleOf) {
  return slots.flatMap((slot) => {
    if (slot.section) return [slot];
    if (OF_THE_HALL.includes(slot.view)) return [{ ...slot, section: FIRST }];
    const entered = (sectionsOf(slot.tournament) ?? []).filter((each) => each.entrants > 0);
    const schedule = slot.view === "auto" ? scheduleOf(slot.tournament) : undefined;
    if (schedule?.playing.length || schedule?.waiting.length) {
      const rest = entered.filter((each) => each.phase === "finished" || !shares(schedule, each.section));
      const hall = ["courts", "next"].map((view) => ({ ...slot, view, beside: null, section: FIRST }));
      // The courts come round after every other turn, since players are called from them.
      return [...hall, ...rest.flatMap(({ section }) => [hall[0], { ...slot, section }])];
    }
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
