/** What the parts of the court board share. A match on it may be of any section, not only the page's own. */

import { courtName } from "../../kit/schedule.js";
import { familyOf } from "../../sports/index.js";
import { desk, family } from "../desk.js";

/** @import { Court, Listed, Named, Schedule } from "../../kit/schedule.js" */

/** @returns {Schedule} */
export const schedule = () => desk.feed.get("schedule");

/** @param {{section: string}} match */
export function familyFor({ section }) {
  const own = desk.sections.find((each) => each.section === section);
  return own ? familyOf(own.sport) : family();
}

/** @param {{name: string}} court */
export const titleOf = ({ name }) => courtName(name, familyFor(schedule().sections[0] ?? { section: "" }).table);

/** @type {(type: string, match: Named, fields?: object) => import("../../kit/types.js").Command} */
export const command = (type, { section, match }, fields) => ({ type, section, match, ...fields });

/** @type {() => Court[]} */
export const freeCourts = () => schedule().courts.filter((court) => !court.closed && !court.playing);

/**
 * Moves a match to a court, or with none back to the queue, unless someone else has moved it meanwhile.
 * @type {(match: Listed & {table?: number | null}, table: number | null) => import("../../kit/types.js").Command}
 */
export const moving = (match, table) =>
  command("move_match", match, { part: match.part, table, replaces: { table: match.table ?? null } });

/**
 * Records what was played on a court: a match, or one rubber of a tie.
 * @type {(match: Listed, result: string) => import("../../kit/types.js").Command}
 */
export function recording(match, result) {
  const { part, sides } = match;
  return part
    ? command("record_part", match, { part, sides, result })
    : command("record_result", match, { sides, result });
}
