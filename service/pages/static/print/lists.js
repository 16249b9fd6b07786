/** The sheets for the notice board. */

import { fill, h } from "../dom.js";
import { button } from "../kit/dialogs.js";
import { fixturesTable } from "../kit/fixtures.js";
import { roundTitle } from "../kit/halves.js";
import { withStart } from "../kit/round-times.js";
import { cell, pairingsTable, plainName, prizesTable, seatsNote, standingsTable, table } from "../kit/tables.js";
import { placeHeading, where } from "../kit/words.js";
import { say, sayAs } from "../language.js";
import { section } from "../section.js";
import { withoutGame } from "../sports/byes.js";

/** @import { Round } from "../kit/types.js" */
/** @import { Job, Sheet } from "./main.js" */

const PORTRAIT_COLUMNS = 10;

/** @type {(title: string) => Sheet} */
const notPaired = (title) => ({ title, body: h("p", null, say("No round has been published yet.")) });

/** @type {(job: Job) => Promise<Sheet>} */
export async function byTable({ read, round, overview }) {
  if (!round) return notPaired(say("Pairings"));
  const played = await read(`rounds/${round}`);
  return {
    title: withStart(say("{round}: pairings", { round: roundTitle(played) }), overview, round),
    body: pairingsTable(played, overview.sport, plainName),
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function byName({ read, round, family, overview }) {
  if (!round) return notPaired(say("Find your name"));
  /** @typedef {{name: string, status: string, match: string | null, side: number | null, opponent_name: string | null}} Seating */
  /** @type {[{rows: Seating[]}, Round]} */
  const [{ rows }, played] = await Promise.all([read(`rounds/${round}/by-name`), read(`rounds/${round}`)]);
  const { matches, side_titles } = played;
  const byId = new Map(matches.map((match) => [match.match, match]));
  const place = (/** @type {Seating} */ row) => {
    const match = byId.get(row.match ?? "");
    const seats = match && row.side !== null ? seatsNote(match, row.side, played) : [];
    return seats.length ? seats : match && where(match);
  };
  const line = (/** @type {Seating} */ row) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, row.name),
      cell(place(row), "strong where"),
      side_titles && cell(row.side !== null && side_titles[row.side]),
      cell(row.opponent_name ?? withoutGame(overview.sport, row.status)),
    );
  const headings = [
    say("Name"),
    placeHeading(family.table),
    !!side_titles && sayAs("heading over colours or seats", "Plays"),
    say("Opponent"),
  ];
  return {
    title: withStart(say("{round}: find your name", { round: roundTitle(played) }), overview, round),
    body: table(say("Pairings by name"), headings, rows.map(line)),
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function crosstable({ read, round, overview }) {
  const cross = await read("crosstable", { after_round: round });
  const [first, second] = overview.sport.side_titles ?? [];
  const cells = first
    ? say("Each round gives the opponent’s number, {a} for {first} or {b} for {second}, and the points.", {
        a: first[0].toLowerCase(),
        first,
        b: second[0].toLowerCase(),
        second,
      })
    : say("Each round gives the opponent’s number, and the points.");
  const key = h(
    "p",
    { class: "receipt" },
    `${cells} ${sayAs("keep the three letters", "f is a forfeit, p postponed and a adjourned.")}`,
  );
  return {
    title: round ? say("Crosstable after round {round}", { round }) : say("Crosstable"),
    body: [key, standingsTable(cross, plainName)],
    landscape: cross.rounds + cross.tiebreaks.length > PORTRAIT_COLUMNS,
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function prizes({ read, overview, sections, ofAll, tools, change }) {
  const everything = button(say("All sections"), () => change({ all: "true" }));
  if (!ofAll && sections.length > 1) fill(tools, h("p", null, everything));
  const listed = ofAll ? sections : [{ section, phase: overview.phase, name: "" }];
  const lists = await Promise.all(listed.map((each) => read("prizes", { section: each.section })));
  const given = listed.map((each, at) => ({ ...each, list: lists[at] })).filter(({ list }) => list.awards.length);
  if (!given.length) return { title: say("Prizes"), body: h("p", null, say("No prizes have been listed here.")) };
  return {
    title: given.every(({ phase }) => phase === "finished") ? say("Prizes") : say("Prizes, as things stand"),
    body: given.map(({ name, list }) =>
      h("section", { class: "prize-list" }, name && h("h3", null, name), prizesTable(list)),
    ),
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function fixtures({ read, round, overview }) {
  if (!round) return notPaired(say("Fixtures"));
  return { title: say("Fixtures"), body: fixturesTable(await read("fixtures"), overview.sport, { naming: plainName }) };
}
