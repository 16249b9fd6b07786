/** A member's page: their events, and their score against each opponent. */

import { bar, fill, h, write } from "../dom.js";
import { days, score } from "../figures.js";
import { dialog } from "../kit/dialogs.js";
import { panel } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { cell, table } from "../kit/tables.js";
import { say, sayAs, sayCounted } from "../language.js";
import { addressOf, keepReading } from "./reading.js";
import { eventLink, placeOf } from "./tables.js";

const ASK_EVERY_MS = 15000;
/** @type {Record<string, string>} */
const OUTCOMES = { win: sayAs("result", "Win"), draw: sayAs("result", "Draw"), loss: sayAs("result", "Loss") };
const PLAYED = sayAs("a meeting with no winner or loser", "Played");
const DECIDED = [
  ["won", sayAs("number of games", "Won")],
  ["drawn", sayAs("number of games", "Drawn")],
  ["lost", sayAs("number of games", "Lost")],
];

const root = `/members/${encodeURIComponent(document.body.dataset.member ?? "")}`;
const [title, notice, content] = [h("h1"), h("p", { class: "muted", role: "status" }), h("div", { class: "stack" })];

/** @type {(event: any, more: string | false, path?: string) => HTMLElement} */
function eventCell(event, more, path) {
  const about = [days(event.day), more].filter(Boolean).join(" · ");
  return cell([eventLink(event, path), h("div", { class: "small muted" }, about)]);
}

/** @param {any[]} events */
function eventsTable(events) {
  const line = (/** @type {any} */ each) =>
    h(
      "tr",
      null,
      eventCell(
        each,
        each.partners.length > 0 && say("with {partners}", { partners: each.partners.join(", ") }),
        `/player/${encodeURIComponent(each.entrant)}`,
      ),
      cell(placeOf(each), "number"),
      cell([h("b", null, score(each.score, each.score_decimals)), " ", h("small", null, each.score_title)], "number"),
    );
  return table(
    sayAs("tournaments", "Events"),
    [sayAs("a tournament", "Event"), [sayAs("rank", "Place"), "number"], [say("Score"), "number"]],
    events.map(line),
  );
}

/** @param {any} rival */
function showMeetings(rival) {
  const body = h("div", { class: "stack" });
  const open = dialog(say("Against {name}", { name: rival.name }), body);
  const line = (/** @type {any} */ each) =>
    h(
      "tr",
      null,
      eventCell(each, say("round {round} · {opponent}", { round: each.round, opponent: each.opponent })),
      cell(OUTCOMES[each.outcome] ?? PLAYED),
    );
  const draw = (/** @type {any} */ page, /** @type {string} */ trouble) =>
    fill(
      body,
      page
        ? table(
            sayAs("games played", "Games"),
            [sayAs("a tournament", "Event"), say("Result")],
            page.meetings.map(line),
          )
        : trouble,
      h("p", null, h("a", { href: `/members/${rival.member}` }, say("All results of {name}", { name: rival.name }))),
    );
  open.addEventListener("close", keepReading(addressOf(root, { against: rival.member }), draw, ASK_EVERY_MS));
}

/** @param {any[]} opponents */
function opponentsTable(opponents) {
  const decided = opponents.some((each) => each.won + each.drawn + each.lost > 0);
  const counts = [["met", sayAs("number of games", "Met")], ...(decided ? DECIDED : [])];
  const line = (/** @type {any} */ each) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("button", { class: "name", onclick: () => showMeetings(each) }, each.name)),
      counts.map(([key]) => cell(each[key], "number")),
    );
  return table(say("Opponents"), [say("Opponent"), ...counts.map(([, text]) => [text, "number"])], opponents.map(line));
}

fill(
  document.body,
  bar(h("a", { href: "/series" }, sayAs("several evenings with one table", "Series"))),
  h("main", { class: "page narrow stack series" }, h("div", null, title, notice), content),
);

keepReading(
  addressOf(root),
  (page, trouble) => {
    write(title, page?.name ?? say("No results to show"));
    write(
      notice,
      trouble || sayCounted("{count} public event", "{count} public events", { count: page.events.length }),
    );
    document.title = `${title.textContent} · roundbook`;
    paint(
      content,
      page,
      () =>
        page && [
          panel(sayAs("tournaments", "Events"), null, eventsTable(page.events)),
          panel(say("Against each opponent"), null, opponentsTable(page.opponents)),
        ],
    );
  },
  ASK_EVERY_MS,
);
