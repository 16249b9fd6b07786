/** The queue: the order of play, why each match waits, and moving one up or down. */

import { h, write } from "../../dom.js";
import { button } from "../../kit/dialogs.js";
import { panel } from "../../kit/page.js";
import { paintRows } from "../../kit/paint.js";
import { drawOf, promised, startOf } from "../../kit/schedule.js";
import { found } from "../../kit/search.js";
import { cell, table } from "../../kit/tables.js";
import { versus } from "../../kit/words.js";
import { act } from "../desk.js";
import { command, schedule } from "./common.js";
import { laterDialog, timeDialog, waitingSheet } from "./sheets.js";

/** @import { Later, Schedule, Waiting } from "../../kit/schedule.js" */

const AT_FIRST = 30;

/** @param {boolean} runs Whether this official may change it. */
export function queuePanel(runs) {
  const [rows, later, count] = [h("tbody"), h("ul", { class: "lines" }), h("span", { class: "muted small" })];
  const empty = h("p", { class: "muted" });
  let [most, sought] = [AT_FIRST, ""];
  const all = button("Show all", () => {
    most = Number.POSITIVE_INFINITY;
    draw(schedule(), sought);
  });
  const list = table(
    "Queue",
    [["No.", "tight"], ["Start", "tight"], "Match", "Why it waits", runs && ["Change", "unnamed"]],
    rows,
  );
  const element = panel(
    "Queue",
    count,
    list,
    empty,
    later,
    h("div", { class: "row" }, all, runs && button("Time for a later match", laterDialog)),
  );
  element.classList.add("queue");

  /** @type {(now: Schedule, search: string) => void} */
  function draw(now, search) {
    sought = search;
    const items = now.waiting
      .map((match, at) => ({
        match,
        place: at + 1,
        last: at === now.waiting.length - 1,
        promise: promised(match, now),
      }))
      .filter(({ match }) => found(`${match.names.join(" ")} ${match.section_name}`, search));
    // Moving a row in the page takes the focus from it, which is needed for the next press of the same arrow.
    const focused = rows.contains(document.activeElement) && document.activeElement?.id;
    paintRows(rows, items.slice(0, most), ({ match }) => match.id, row);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    const coming = now.later
      .filter((match) => match.published)
      .map((match) => ({ match, promise: promised(match, now) }));
    paintRows(later, coming, ({ match }) => match.id, laterLine);
    write(count, `${now.waiting.length} waiting, ${now.waiting.filter((each) => each.ready).length} ready`);
    write(
      empty,
      search ? "No waiting match has that name." : "No match is waiting. Those of a draw join as they are published.",
    );
    [list.hidden, empty.hidden, all.hidden] = [!items.length, items.length > 0, items.length <= most];
  }

  /** @param {{match: Waiting, place: number, last: boolean, promise: string}} item */
  function row({ match, place, last, promise }) {
    /** @type {(label: string, words: string, work: () => unknown, idle?: boolean) => HTMLElement} */
    const control = (label, words, work, idle = false) =>
      button(label, () => idle || work(), {
        id: `${words} ${match.id}`.replaceAll(" ", "-"),
        class: "quiet small",
        "aria-label": `${words} ${versus(match)}`,
        "aria-disabled": idle,
      });
    const up = () => act(command("queue_match", match, { place: place - 1 }));
    const down = () => act(command("queue_match", match, { place: place + 1 }));
    return h(
      "tr",
      { class: match.ready ? "ready" : null },
      cell(place, "muted"),
      cell(startOf(match), "tight strong"),
      cell([h("bdi", null, versus(match)), h("small", { class: "muted" }, drawOf(match))]),
      cell([h("span", { class: "why" }, match.why), promise && h("small", { class: "strong" }, promise)]),
      runs &&
        cell(
          [
            control("↑", "Move up", up, place === 1),
            control("↓", "Move down", down, last),
            control("More", "More for", () => waitingSheet(match)),
          ],
          "number",
        ),
    );
  }

  /** @param {{match: Later, promise: string}} item */
  function laterLine({ match, promise }) {
    const change = runs && button("Time", () => timeDialog(match, drawOf(match)), { class: "quiet small" });
    return h("li", { class: "row" }, h("span", { class: "grow" }, drawOf(match)), promise, change);
  }

  const focusFirst = () => /** @type {HTMLElement | null} */ (rows.querySelector("button:last-child"))?.focus();
  return { element, draw, focusFirst };
}
