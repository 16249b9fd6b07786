/** Monrad cards: one a player, to be sorted by hand if the power fails. Rounds to come are left blank. */

import { h } from "../dom.js";
import { score } from "../figures.js";
import { cell, table } from "../kit/tables.js";
import { say, sayAs } from "../language.js";
import { withoutGame } from "../sports/byes.js";

/** @import { Entrant } from "../kit/types.js" */
/** @typedef {{round: number, kind: string, opponent: string | null, side: number | null, points: number | null}} Cell */

const USUAL_ROUNDS = 7;

/** @type {(job: import("./main.js").Job) => Promise<import("./main.js").Sheet>} */
export async function monradCards({ overview, read }) {
  /** @type {[{entrants: Entrant[]}, {rows: {entrant: string, cells?: Cell[], score: number}[]}]} */
  const [{ entrants }, { rows }] = await Promise.all([read("entrants"), read("crosstable")]);
  const people = new Map(entrants.map((each) => [each.entrant, each]));
  const records = new Map(rows.map((row) => [row.entrant, row]));
  const rounds = overview.rounds ?? Math.max(overview.round + 1, USUAL_ROUNDS);

  const card = (/** @type {Entrant} */ who) => {
    const record = records.get(who.entrant);
    let total = 0;
    const lines = Array.from({ length: rounds }, (_, at) => {
      const played = record?.cells?.find((each) => each.round === at + 1);
      const opponent = people.get(played?.opponent ?? "");
      const known = played?.points ?? null;
      total += known ?? 0;
      const provisional = played?.kind === "postponed" || played?.kind === "adjourned";
      return h(
        "tr",
        null,
        cell(at + 1),
        cell(opponent ? `${opponent.seed} ${opponent.name}` : played && withoutGame(overview.sport, played.kind)),
        cell(overview.sport.side_titles?.[played?.side ?? -1]?.[0]),
        cell([score(known), provisional && "*"], "number"),
        cell(known !== null && score(total), "number strong"),
      );
    });
    const adjusted =
      record &&
      Math.abs(record.score - total) > 0.001 &&
      say("score with penalties and bonuses: {score}", { score: score(record.score) });
    const about = [overview.name, who.rating, who.club, adjusted].filter(Boolean).join(" · ");
    const headings = [
      [sayAs("short for round", "Rd"), "tight"],
      say("Opponent"),
      [sayAs("short for colour", "Col."), "tight"],
      [sayAs("short for points", "Pts"), "number tight"],
      [sayAs("running total, a narrow column", "Sum"), "number tight"],
    ];
    return h(
      "article",
      { class: "ruled" },
      h("h2", null, `${who.seed}. ${who.name}`),
      h("p", null, about),
      table(say("Card"), headings, lines),
    );
  };
  return { body: h("div", { class: "cut-outs" }, entrants.map(card)) };
}
