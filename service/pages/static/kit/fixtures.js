/** A league's matches by date, and the way to have them in a calendar. */

import { tournament } from "../api.js";
import { h } from "../dom.js";
import { FIRST } from "../section.js";
import { startWords } from "./round-times.js";
import { cell, homeMark, sideHeadings, table } from "./tables.js";
import { outcome } from "./words.js";

/** @import { Child } from "../dom.js" */
/** @import { Match, Overview } from "./types.js" */

/**
 * @param {{matches: Match[], clashes: string[]}} fixtures
 * @param {Overview["sport"]} sport
 * @param {{naming: import("./tables.js").Naming, controls?: (match: Match) => Child}} how
 */
export function fixturesTable({ matches, clashes }, sport, { naming, controls }) {
  const [first, second] = sideHeadings(sport);
  const rows = matches.map((match) => {
    const side = (/** @type {number} */ at) =>
      cell(
        [naming({ entrant: match.sides[at], name: match.names[at] }), homeMark(match, at)],
        match.winner === match.sides[at] ? "strong" : "",
      );
    const clash = controls && clashes.includes(match.match);
    return h(
      "tr",
      null,
      cell([
        startWords(match.starts) || "No date",
        h("small", { class: "muted" }, ` R${match.round} `),
        clash && h("span", { class: "badge warn" }, "twice that day"),
      ]),
      side(0),
      cell(outcome(match), "outcome"),
      side(1),
      controls && cell(controls(match), "number"),
    );
  });
  return table("Fixtures", ["Date", first, ["Result", "outcome"], second, !!controls && ["Change", "unnamed"]], rows);
}

/**
 * A subscription follows later changes of date, and a download does not.
 * @param {string} [entrant] By default, all matches.
 * @param {string | null} [token] For a private tournament.
 */
export function calendarLinks(entrant, token) {
  const { id, section } = tournament();
  const options = Object.entries({ entrant, section: section !== FIRST && section, token });
  const query = new URLSearchParams(options.flatMap(([name, value]) => (value ? [[name, value]] : [])));
  const path = `/api/v1/tournaments/${encodeURIComponent(id)}/calendar.ics?${query}`;
  return h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: `webcal://${location.host}${path}` }, "Subscribe in a calendar"),
    h("a", { class: "button", href: path, download: "fixtures.ics" }, "Calendar file"),
  );
}
