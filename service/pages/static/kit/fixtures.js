/** A league's matches by date, and the way to have them in a calendar. */

import { tournament } from "../api.js";
import { h } from "../dom.js";
import { language, say, sayAs } from "../language.js";
import { button } from "./dialogs.js";
import { saveAs } from "./download.js";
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
        h("div", null, naming({ entrant: match.sides[at], name: match.names[at] }), homeMark(match, at)),
        match.winner === match.sides[at] ? "strong" : "",
      );
    const clash = controls && clashes.includes(match.match);
    return h(
      "tr",
      null,
      cell([
        startWords(match.starts) || say("No date"),
        h("small", { class: "muted" }, ` ${sayAs("short for round", "R{round}", { round: match.round })} `),
        clash && h("span", { class: "badge warn" }, "twice that day"),
      ]),
      side(0),
      cell(outcome(match), "outcome"),
      side(1),
      controls && cell(controls(match), "number"),
    );
  });
  return table(
    say("Fixtures"),
    [say("Date"), first, [say("Result"), "outcome"], second, !!controls && ["Change", "unnamed"]],
    rows,
  );
}

/**
 * A subscription follows later changes of date. A calendar has no link, so it cannot follow a private tournament.
 * @param {Overview} overview
 * @param {string} [entrant] By default, all matches.
 */
export function calendarLinks(overview, entrant) {
  if (!overview.dated && !overview.rules.round_times?.length) return null;
  const calls = tournament();
  const query = new URLSearchParams({
    section: calls.section,
    ...(entrant && { entrant }),
    ...(language && { lang: language }),
  });
  const address = `webcal://${location.host}/api/v1/tournaments/${encodeURIComponent(calls.id)}/calendar.ics?${query}`;
  return h(
    "div",
    { class: "row" },
    !overview.private && h("a", { class: "button", href: address }, say("Subscribe in a calendar")),
    button(say("Calendar file"), async () =>
      saveAs(await calls.call("GET", "calendar.ics", { raw: true, query: { entrant } }), "fixtures.ics"),
    ),
  );
}
