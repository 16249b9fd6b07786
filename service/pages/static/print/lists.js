/** The sheets for the notice board. */

import { tournament } from "../api.js";
import { h } from "../dom.js";
import { roundTitle } from "../kit/halves.js";
import { cell, pairingsTable, plainName, prizesTable, standingsTable, standingsTitle, table } from "../kit/tables.js";
import { capital, where } from "../kit/words.js";
import { withoutGame } from "../sports/byes.js";

/** @import { Match, Round, Standings } from "../kit/types.js" */
/** @import { Job, Sheet } from "./main.js" */

const PORTRAIT_COLUMNS = 10;

/** @type {(job: Job) => Promise<Sheet>} */
export async function byTable({ read, round, overview }) {
  const played = await read(`rounds/${round || "latest"}`);
  return { title: `${roundTitle(played)}: pairings`, body: pairingsTable(played, overview.sport, plainName) };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function byName({ read, round, family, overview }) {
  /** @typedef {{name: string, status: string, match: string | null, side: number | null, opponent_name: string | null}} Seating */
  /** @type {[{rows: Seating[]}, Round]} */
  const [{ rows }, { matches, side_titles }] = await Promise.all([
    read(`rounds/${round || "latest"}/by-name`),
    read(`rounds/${round || "latest"}`),
  ]);
  const places = new Map(matches.map((/** @type {Match} */ match) => [match.match, where(match)]));
  const line = (/** @type {Seating} */ row) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, row.name),
      cell(places.get(row.match ?? ""), "strong"),
      side_titles && cell(row.side !== null && side_titles[row.side]),
      cell(row.opponent_name ?? withoutGame(overview.sport, row.status)),
    );
  const headings = ["Name", capital(family.table), !!side_titles && "Plays", "Opponent"];
  return { title: `Round ${round}: find your name`, body: table("Pairings by name", headings, rows.map(line)) };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function standings({ read, round, overview }) {
  /** @type {Standings} */
  const ranking = await read("standings", { after_round: round });
  const { receipt } = await tournament().get("moment", { at: ranking.publication ?? overview.position });
  const status = { final: "Final.", published: "Posted as official.", provisional: "Provisional." }[ranking.status];
  const proof = h(
    "p",
    { class: "receipt" },
    `${status} Receipt `,
    h("code", null, receipt),
    ". Keep it: it proves that the log was not altered afterwards.",
  );
  return { title: standingsTitle(ranking), body: [proof, standingsTable(ranking, plainName)] };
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
    title: `Crosstable after round ${round}`,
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
