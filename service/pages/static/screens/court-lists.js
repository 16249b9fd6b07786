/** The wall's lists of the shared courts. Each is of all sections. */

import { byStart, courtName, drawOf, startOf } from "../kit/schedule.js";
import { say, sayAs } from "../language.js";

/** @import { Schedule } from "../kit/schedule.js" */
/** @import { List } from "./lists.js" */

/** A hall reads the head of the queue. Anyone further back looks for their name. */
const COMING_UP = 12;
const NOT_SHARED = say("No courts are shared.");

/** @type {(side: number, otherwise?: (row: any) => string) => import("./pager.js").Column} */
const side = (at, otherwise = () => "") => ({
  title: "",
  kind: "name",
  text: (row) => row.names?.[at] ?? otherwise(row),
});

/** @type {import("./pager.js").Column} */
const DRAW = { title: "", kind: "name", minor: true, spare: true, text: (row) => (row.section ? drawOf(row) : "") };

/** @type {(schedule: Schedule) => List} */
export function onCourt({ courts, playing }) {
  return {
    title: say("On court"),
    items: courts.map((court) => ({ ...playing.find((each) => each.id === court.playing), place: court })),
    key: (row) => row.place.name,
    mark: (row) => (row.names ? "" : "gone"),
    columns: [
      { title: say("Court"), kind: "score", text: (row) => row.place.name },
      side(0, (row) => (row.place.closed ? sayAs("a court", "Closed") : sayAs("a court", "Free"))),
      side(1),
      DRAW,
    ],
    empty: NOT_SHARED,
  };
}

/** @type {(schedule: Schedule) => List} */
export function comingUp({ waiting, settings }) {
  const items = byStart(waiting.filter((each) => each.estimate)).slice(0, COMING_UP);
  return {
    title: say("Coming up"),
    remark: items.length ? say("~ is an estimate. Stay near.") : "",
    items,
    key: (row) => row.id,
    columns: [{ title: sayAs("time of day", "Start"), kind: "figure", text: startOf }, side(0), side(1), DRAW],
    empty: settings ? say("No match is waiting.") : NOT_SHARED,
  };
}

/** @type {(schedule: Schedule, everyone: {people: import("../kit/people.js").Person[]}) => List} */
export function nextByName({ playing, waiting, settings }, { people }) {
  /** @type {Map<number, any>} */
  const next = new Map();
  for (const match of [...playing, ...byStart(waiting)])
    for (const person of match.people) if (!next.has(person)) next.set(person, match);
  const against = (/** @type {any} */ { match, entries }) => {
    const own = entries.find(
      (/** @type {any} */ each) => each.section === match.section && match.sides.includes(each.entrant),
    );
    return own ? match.names[1 - match.sides.indexOf(own.entrant)] : "";
  };
  return {
    title: say("Your next match"),
    remark: next.size ? say("~ is an estimate. Stay near.") : "",
    items: people
      .filter(({ person }) => next.has(person))
      .map((each) => ({ ...each, match: next.get(each.person) }))
      .sort((one, other) => one.name.localeCompare(other.name)),
    key: (row) => String(row.person),
    columns: [
      { title: "", kind: "name", text: (row) => row.name, strong: (row) => !!row.match.court },
      {
        title: "",
        kind: "figure",
        text: ({ match }) => (match.court ? courtName(match.court) : startOf(match) || say("Later")),
      },
      { title: "", kind: "name", minor: true, spare: true, text: (row) => row.match.section_name },
      { title: say("Against"), kind: "name", spare: true, text: against },
    ],
    empty: settings ? say("No match is waiting.") : NOT_SHARED,
  };
}
