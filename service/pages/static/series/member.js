/** A member's page: their events, and their score against each opponent. */

import { bar, fill, h, write } from "../dom.js";
import { days, score } from "../figures.js";
import { dialog } from "../kit/dialogs.js";
import { panel } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { cell, table } from "../kit/tables.js";
import { capital, counted } from "../kit/words.js";
import { addressOf, keepReading } from "./reading.js";
import { eventLink, placeOf } from "./tables.js";

const ASK_EVERY_MS = 15000;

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
        each.partners.length > 0 && `with ${each.partners.join(", ")}`,
        `/player/${encodeURIComponent(each.entrant)}`,
      ),
      cell(placeOf(each), "number"),
      cell([h("b", null, score(each.score, each.score_decimals)), " ", h("small", null, each.score_title)], "number"),
    );
  return table("Events", ["Event", ["Place", "number"], ["Score", "number"]], events.map(line));
}

/** @param {any} rival */
function showMeetings(rival) {
  const body = h("div", { class: "stack" });
  const open = dialog(`Against ${rival.name}`, body);
  const line = (/** @type {any} */ each) =>
    h("tr", null, eventCell(each, `round ${each.round} · ${each.opponent}`), cell(capital(each.outcome ?? "played")));
  const draw = (/** @type {any} */ page, /** @type {string} */ trouble) =>
    fill(
      body,
      page ? table("Games", ["Event", "Result"], page.meetings.map(line)) : trouble,
      h("p", null, h("a", { href: `/members/${rival.member}` }, `All results of ${rival.name}`)),
    );
  open.addEventListener("close", keepReading(addressOf(root, { against: rival.member }), draw, ASK_EVERY_MS));
}

/** @param {any[]} opponents */
function opponentsTable(opponents) {
  const decided = opponents.some((each) => each.won + each.drawn + each.lost > 0);
  const counts = [["met", "Met"], ...(decided ? ["won", "drawn", "lost"].map((key) => [key, capital(key)]) : [])];
  const line = (/** @type {any} */ each) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("button", { class: "name", onclick: () => showMeetings(each) }, each.name)),
      counts.map(([key]) => cell(each[key], "number")),
    );
  return table("Opponents", ["Opponent", ...counts.map(([, text]) => [text, "number"])], opponents.map(line));
}

fill(
  document.body,
  bar(h("a", { href: "/series" }, "Series")),
  h("main", { class: "page narrow stack series" }, h("div", null, title, notice), content),
);

keepReading(
  addressOf(root),
  (page, trouble) => {
    write(title, page?.name ?? "No results to show");
    write(notice, trouble || counted(page.events.length, "public event"));
    document.title = `${title.textContent} · roundbook`;
    paint(
      content,
      page,
      () =>
        page && [
          panel("Events", null, eventsTable(page.events)),
          panel("Against each opponent", null, opponentsTable(page.opponents)),
        ],
    );
  },
  ASK_EVERY_MS,
);
