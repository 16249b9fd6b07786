/** A series' table, its events, and the working behind a row. */

import { h } from "../dom.js";
import { days, number, score } from "../figures.js";
import { cell, table } from "../kit/tables.js";
import { say, sayAs } from "../language.js";

/** @import { Child } from "../dom.js" */

/** With more events than this, paper has room only for the totals. */
const MOST_ON_PAPER = 16;

/** @type {(event: {tournament: string, section: string, name: string}, path?: string) => HTMLElement} */
export function eventLink({ tournament, section, name }, path = "") {
  const query = section === "main" ? "" : `?section=${encodeURIComponent(section)}`;
  return h("a", { href: `/t/${tournament}${path}${query}` }, h("bdi", null, name));
}

/** @type {(result: {place: number, shared: boolean, field: number}) => string} */
export const placeOf = ({ place, shared, field }) =>
  say("{place} of {field}", { place: `${place}${shared ? "=" : ""}`, field });

/** @type {(result: {value: number, counted: boolean} | undefined, decimals: number, style?: string) => HTMLElement} */
function resultCell(result, decimals, style = "") {
  const text = result ? score(result.value, decimals) : "";
  return result?.counted === false ? cell(`(${text})`, `number muted ${style}`) : cell(text, `number ${style}`);
}

/** @type {(event: any) => Child} */
function receiptOf({ status, receipt }) {
  if (status === "unfinished") return h("span", { class: "muted" }, say("Not counted yet"));
  return [h("code", null, receipt), status === "provisional" && h("span", { class: "badge warn" }, say("Provisional"))];
}

/**
 * @param {any} series
 * @param {(row: any) => void} explain
 */
export function seriesTable(series, explain) {
  /** @type {number[]} */
  const played = [...series.events.keys()].filter((at) => series.events[at].status !== "unfinished");
  const columns = played.map((at) => [String(at + 1), "number event", series.events[at].name]);
  const line = (/** @type {any} */ row) => {
    const own = new Map(row.results.map((/** @type {any} */ each) => [each.event, each]));
    const name = h(
      "button",
      { class: "name", title: say("Why?"), onclick: () => explain(row) },
      h("bdi", null, row.name),
    );
    return h(
      "tr",
      null,
      cell(row.rank ?? "–", "number tight"),
      h("th", { scope: "row" }, name),
      cell(h("b", null, score(row.score, series.score_decimals)), "number"),
      cell(row.played, "number"),
      played.map((at) => resultCell(own.get(at), series.score_decimals, "event")),
    );
  };
  const headings = [
    [say("Rank"), "number tight"],
    say("Name"),
    [series.score_title, "number"],
    [sayAs("number of games", "Played"), "number"],
    ...columns,
  ];
  const whole = table(say("Standings"), headings, series.rows.map(line));
  whole.classList.add("season");
  whole.classList.toggle("long", played.length > MOST_ON_PAPER);
  return series.rows.length ? whole : h("p", { class: "muted" }, say("An event counts once all its results are in."));
}

/** @param {any[]} events */
export function eventsTable(events) {
  const weighted = events.some((each) => each.weight !== 1);
  return table(
    sayAs("tournaments", "Events"),
    [
      [say("No."), "number tight"],
      say("Day"),
      sayAs("a tournament", "Event"),
      weighted && [say("Weight"), "number"],
      say("Receipt"),
    ],
    events.map((each, at) =>
      h(
        "tr",
        null,
        cell(at + 1, "number tight"),
        cell(days(each.day)),
        cell(eventLink(each)),
        weighted && cell(number(each.weight), "number"),
        cell(receiptOf(each)),
      ),
    ),
  );
}

/** @param {any} why */
export function working(why) {
  const weighted = why.results.some((/** @type {any} */ each) => each.event.weight !== 1);
  const line = (/** @type {any} */ result) => {
    const { event, partners, entrant, earned } = result;
    const about = [days(event.day), partners.length > 0 && say("with {partners}", { partners: partners.join(", ") })]
      .filter(Boolean)
      .join(" · ");
    return h(
      "tr",
      null,
      cell([
        eventLink(event, `/player/${encodeURIComponent(entrant)}`),
        h("div", { class: "small muted" }, about),
        h("div", { class: "small muted receipt" }, receiptOf(event)),
      ]),
      cell(placeOf(result), "number"),
      weighted && cell(`${score(earned, why.score_decimals)} × ${number(event.weight)}`, "number"),
      resultCell(result, why.score_decimals),
    );
  };
  return [
    h("p", null, h("b", null, why.summary)),
    h("p", { class: "muted small" }, why.basis, " ", say("A result in brackets does not count.")),
    table(
      say("Results"),
      [
        say("Event and receipt"),
        [sayAs("rank", "Place"), "number"],
        weighted && [say("Weight"), "number"],
        [sayAs("points that a result earns", "Gives"), "number"],
      ],
      why.results.map(line),
    ),
    h("p", null, h("a", { href: `/members/${why.member}` }, say("All their results and opponents"))),
  ];
}
