/** The sheets for the notice board. */

import { h } from "../dom.js";
import { fixturesTable } from "../kit/fixtures.js";
import { roundTitle } from "../kit/halves.js";
import { withStart } from "../kit/round-times.js";
import { cell, pairingsTable, plainName, prizesTable, seatsNote, standingsTable, table } from "../kit/tables.js";
import { capital, where } from "../kit/words.js";
import { withoutGame } from "../sports/byes.js";

/** @import { Round } from "../kit/types.js" */
/** @import { Job, Sheet } from "./main.js" */

const PORTRAIT_COLUMNS = 10;

/** @type {(title: string) => Sheet} */
const notPaired = (title) => ({ title, body: h("p", null, "No round has been published yet.") });

/** @type {(job: Job) => Promise<Sheet>} */
export async function byTable({ read, round, overview }) {
  if (!round) return notPaired("Pairings");
  const played = await read(`rounds/${round}`);
  return {
    title: withStart(`${roundTitle(played)}: pairings`, overview, round),
    body: pairingsTable(played, overview.sport, plainName),
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function byName({ read, round, family, overview }) {
  if (!round) return notPaired("Find your name");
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
  const headings = ["Name", capital(family.table), !!side_titles && "Plays", "Opponent"];
  return {
    title: withStart(`${roundTitle(played)}: find your name`, overview, round),
    body: table("Pairings by name", headings, rows.map(line)),
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function crosstable({ read, round, overview }) {
  const cross = await read("crosstable", { after_round: round });
  const colours = overview.sport.side_titles
    ? `${overview.sport.side_titles.map((title) => `${title[0].toLowerCase()} for ${title}`).join(" or ")}, `
    : "";
  const key = h(
    "p",
    { class: "receipt" },
    `Each round gives the opponent’s number, ${colours}and the points. f is a forfeit, p postponed and a adjourned.`,
  );
  return {
    title: round ? `Crosstable after round ${round}` : "Crosstable",
    body: [key, standingsTable(cross, plainName)],
    landscape: cross.rounds + cross.tiebreaks.length > PORTRAIT_COLUMNS,
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function prizes({ read, overview }) {
  return {
    title: overview.phase === "finished" ? "Prizes" : "Prizes, as things stand",
    body: prizesTable(await read("prizes")),
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function fixtures({ read, round, overview }) {
  if (!round) return notPaired("Fixtures");
  return { title: "Fixtures", body: fixturesTable(await read("fixtures"), overview.sport, { naming: plainName }) };
}
