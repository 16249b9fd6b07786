/** The shared courts' schedule, and the words that every page has for it. */

import { days } from "../figures.js";
import { say } from "../language.js";
import { asMatch } from "./parts.js";
import { placeName } from "./words.js";

/**
 * @typedef {{at: string, clock: string, day: string}} Time `clock` and `day` are the hall's.
 * @typedef {{kind: string | null, time: Time | null, follows: string | null, table: number | null}} Published
 * @typedef {{id: string, section: string, section_name: string, match: string, stage: string}} Named
 * @typedef {Named & {round: number, sides: string[], names: string[], people: number[], part?: number | null}} Listed
 * @typedef {Listed & {table: number, court: string, called: Time, began: Time | null, ends: Time | null}} Playing
 * @typedef {Named & {estimate: Time | null, published: Published | null}} Later
 * @typedef {Listed & Later & {ready: boolean, cause: string, why: string, moved: boolean}} Waiting
 * @typedef {{table: number, name: string, closed: boolean, kept_for: string | null, playing: string | null}} Court
 *
 * @typedef {object} Schedule
 * @property {Record<string, any> | null} settings Null while no courts are shared.
 * @property {Court[]} courts
 * @property {Playing[]} playing
 * @property {Waiting[]} waiting In order of play.
 * @property {Later[]} later
 * @property {{id: string, person: number, name: string, until: Time}[]} resting
 * @property {{section: string, name: string, minutes: number, ends: Time | null}[]} sections
 * @property {Time | null} ends
 */

const HALF_A_DAY_MS = 12 * 3600 * 1000;

/** @type {(schedule: Schedule | null | undefined, section: string) => boolean} */
export const shares = (schedule, section) => !!schedule?.sections.some((each) => each.section === section);

/**
 * `Court 3` for a court that is called 3, and any other name as it is.
 * @type {(name: string, noun?: string) => string}
 */
export const courtName = (name, noun = "court") => (/^(\d+|\p{L})$/u.test(name) ? placeName(noun, name) : name);

/**
 * What one row of the schedule plays of a match: all of it, or a rubber as a match of its own.
 * @type {(match: import("./types.js").Match, row: Listed) => import("./types.js").Match}
 */
export function turnOf(match, row) {
  const part = match.parts?.find((each) => each.part === row.part);
  return part ? asMatch(match, part) : match;
}

/** @param {Named} match */
export const drawOf = ({ section_name, stage }) => `${section_name} · ${stage}`;

/**
 * A time as the hall's clock shows it, with its day if that is not plain.
 * @param {Time | null | undefined} time
 */
export function clockOf(time) {
  if (!time) return "";
  return Date.parse(time.at) - Date.now() > HALF_A_DAY_MS ? `${days(time.day)}, ${time.clock}` : time.clock;
}

/**
 * When a match starts: at its fixed time, or else about when it is expected.
 * @param {Later} match
 */
export function startOf({ estimate, published }) {
  const fixed = published?.kind === "fixed" && published.time;
  if (fixed && (!estimate || estimate.at <= fixed.at)) return clockOf(fixed);
  return estimate ? `~${clockOf(estimate)}` : "";
}

/**
 * The matches in the order in which they are likely to be called. A ready one passes those that wait for their players.
 * @template {Later} T
 * @param {T[]} matches
 */
export function byStart(matches) {
  const start = (/** @type {T} */ { estimate }) => (estimate ? Date.parse(estimate.at) : Number.MAX_VALUE);
  return [...matches].sort((one, other) => start(one) - start(other));
}

/**
 * What has been promised for a match: `Not before 14:00, Court 2`.
 * @type {(match: Later, schedule: Schedule) => string}
 */
export function promised({ published }, { courts, playing, waiting }) {
  if (!published) return "";
  const { kind, time, follows, table } = published;
  const before = [...playing, ...waiting].find((each) => `${each.section}:${each.match}` === follows);
  const [match, clock] = [before?.names.join(" – "), clockOf(time)];
  const when = !time
    ? before && say("After {match}", { match })
    : kind === "fixed"
      ? before
        ? say("After {match}, at {clock}", { match, clock })
        : say("At {clock}", { clock })
      : before
        ? say("After {match}, not before {clock}", { match, clock })
        : say("Not before {clock}", { clock });
  return [when, table && courts[table - 1] && courtName(courts[table - 1].name)].filter(Boolean).join(", ");
}

/**
 * Whole minutes since a match was called.
 * @type {(match: Playing, now: number) => number}
 */
export const minutesOn = ({ called }, now) => Math.max(0, Math.floor((now - Date.parse(called.at)) / 60000));
