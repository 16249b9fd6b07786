/** The views that a wall can show. A pane is made once, and drawn again whenever its documents change. */

import { fill, h, write } from "../dom.js";
import { isKnockout } from "../draw/draw.js";
import { clockFace, timeLeft, topic } from "../feed.js";
import { score } from "../figures.js";
import { placeName } from "../kit/words.js";
import { say, sayAs, sayCounted } from "../language.js";
import { seriesList, seriesPane } from "../series/list.js";
import { axisLetters } from "../sports/compass.js";
import { comingUp, nextByName, onCourt } from "./court-lists.js";
import { DRAW_TOPIC, drawPane } from "./draw-pane.js";
import { line, writeLine } from "./fit.js";
import * as lists from "./lists.js";
import { Pager } from "./pager.js";
import { reading } from "./timer.js";

/**
 * @typedef {object} Pane
 * @property {HTMLElement} element
 * @property {(...documents: any[]) => void} draw Takes the documents of the view's topics.
 * @property {(now: number) => void} [tick]
 * @property {{page: number, pages: number}} [pager]
 *
 * @typedef {{topics: (category?: string | null) => string[], make: (slot: import("./wall.js").Slot) => Pane}} View
 */

/** @type {(category?: string | null) => string[]} */
const table = (category) => [topic("standings", { category })];

/** @type {Record<string, View>} */
export const VIEWS = {
  standings: { topics: table, make: () => listPane(lists.standings) },
  pairings: { topics: () => ["pairings", "live", "overview"], make: () => listPane(lists.pairings) },
  names: { topics: () => ["names", "pairings", "overview"], make: () => listPane(lists.byName) },
  open: { topics: () => ["pairings", "live", "overview"], make: () => listPane(lists.openTables) },
  results: { topics: () => ["results", "overview"], make: () => listPane(lists.results) },
  fixtures: { topics: () => ["fixtures", "overview"], make: () => listPane(lists.fixtures) },
  crosstable: { topics: () => ["crosstable"], make: () => listPane(lists.crosstable) },
  clock: { topics: () => ["clock", "overview"], make: clockPane },
  announcements: { topics: () => ["announcements"], make: announcementsPane },
  series: { topics: () => ["overview"], make: (slot) => seriesPane(listPane(seriesList), slot) },
  podium: { topics: table, make: podiumPane },
  courts: { topics: () => ["schedule"], make: () => listPane(onCourt) },
  queue: { topics: () => ["schedule"], make: () => listPane(comingUp) },
  next: { topics: () => ["schedule", "people"], make: () => listPane(nextByName) },
  draw: { topics: () => [DRAW_TOPIC, "live", "overview"], make: drawPane },
};

/** The views that an automatic screen chooses from, besides a league's fixtures. */
export const AUTOMATIC = ["standings", "pairings", "names", "open", "podium", "draw"];

const SMALL_FIELD = 24;
const MANY_OPEN = 16;

/**
 * What the hall needs now: one view, or two side by side.
 * @param {any} overview
 * @param {any} round
 * @param {any} clock
 */
export function followTheDay(overview, round, clock) {
  if (isKnockout(overview) && overview.round) {
    if (overview.phase === "finished") return ["podium", "draw"];
    // While many matches are open, players find their table sooner in a list than in the pages of a bracket.
    const open = [...round.earlier, ...round.matches].filter((match) => match.status === "pending");
    return open.length > MANY_OPEN ? ["open"] : ["draw"];
  }
  if (overview.dated && overview.phase !== "finished")
    return ["fixtures", overview.rules.groups > 1 ? "draw" : "standings"];
  if (overview.rules.groups > 1 && overview.round) return overview.phase === "playing" ? ["open", "draw"] : ["draw"];
  if (overview.phase === "finished") return ["podium", "standings"];
  if (overview.phase === "break") return ["pairings", "standings"];
  if (overview.phase !== "playing") return ["standings"];
  const small = overview.entrants <= SMALL_FIELD;
  const begun = clock.state !== "idle" || round.matches.some(wasPlayed);
  if (begun) return ["open", "standings"];
  return small ? ["pairings", "standings"] : ["names"];
}

/** @type {(match: any) => boolean} A forfeit or a bye can be known before anyone has found their seat. */
function wasPlayed({ status, sides, result }) {
  return status === "finished" && sides.length > 1 && !/^[+-]{2}$/.test(result);
}

/** @type {(describe: (...documents: any[]) => import("./lists.js").List) => Pane} */
export function listPane(describe) {
  const pager = new Pager();
  const [title, remark, pages] = [h("h2"), h("p", { class: "remark" }), h("p", { class: "pages" })];
  const empty = h("p", { class: "empty" });
  return {
    element: h("section", null, h("header", null, title, remark, pages), pager.element, empty),
    pager,
    draw(...documents) {
      const list = describe(...documents);
      write(title, list.title);
      write(remark, list.remark);
      write(empty, list.items.length ? "" : list.empty);
      pager.element.setAttribute("aria-label", list.title);
      pager.draw(list);
      pager.element.style.visibility = list.items.length ? "" : "hidden";
      write(pages, pager.pages > 1 ? `${pager.page + 1} / ${pager.pages}` : "");
    },
  };
}

/** @returns {Pane} */
function clockPane() {
  const [label, face, extra] = [h("h2"), h("p", { class: "face", role: "timer" }), h("p", { class: "extra" })];
  const element = h("section", { class: "big-clock" }, label, face, extra);
  /** @type {any} */
  let clock;
  let playing = false;
  return {
    element,
    draw(latest, overview) {
      clock = latest;
      playing = overview.phase === "playing" || overview.phase === "entries";
    },
    tick(now) {
      const read = reading(clock, now);
      const waiting = playing && clock?.length_ms ? clockFace(clock.length_ms) : "–:––";
      element.dataset.tone = read.tone;
      write(label, [read.label, read.face ? read.caption : playing && say("Not started")].filter(Boolean).join(" · "));
      write(face, read.face || waiting);
      const letters = Math.max(5, (read.face || waiting).length);
      face.style.fontSize = `${Math.min(element.clientHeight * 0.6, (element.clientWidth * 1.55) / letters)}px`;
      const tables = (clock?.tables ?? []).map((/** @type {any} */ each) =>
        say("{label}: {text}", { label: placeName("table", each.table), text: clockFace(timeLeft(each, now) ?? 0) }),
      );
      write(extra, tables.join(" · "));
    },
  };
}

/** @returns {Pane} One announcement to a page, as large as it can be. */
function announcementsPane() {
  const [text, pages] = [h("p", { class: "proclaimed", dir: "auto" }), h("p", { class: "pages" })];
  const pager = { page: 0, pages: 1 };
  return {
    element: h("section", null, h("header", null, h("h2", null, say("Announcements")), pages), text),
    pager,
    draw({ announcements }) {
      pager.pages = Math.max(1, announcements.length);
      pager.page = Math.min(pager.page, pager.pages - 1);
      write(text, announcements[pager.page]?.text ?? say("No announcements."));
      write(pages, pager.pages > 1 ? `${pager.page + 1} / ${pager.pages}` : "");
      for (let size = 11; size > 1.5; size *= 0.88) {
        text.style.fontSize = `${size}vmin`;
        text.style.overflowWrap = size < 4 ? "anywhere" : "";
        if (text.scrollHeight <= text.clientHeight && text.scrollWidth <= text.clientWidth) break;
      }
    },
  };
}

const MOST_ON_A_STEP = 4;
const PLACES = [sayAs("on a podium", "1st"), sayAs("on a podium", "2nd"), sayAs("on a podium", "3rd")];

/** @returns {Pane} Those who share a place share its step. Fields that are ranked apart have a podium each. */
function podiumPane() {
  const [title, podiums] = [h("h2"), h("div", { class: "podiums" })];
  let drawn = "";
  return {
    element: h("section", null, h("header", null, title), podiums),
    draw(table) {
      write(
        title,
        lists.ofCategory(
          table.status === "final" ? say("Congratulations") : sayAs("those in the lead", "Leading"),
          table,
        ),
      );
      const top = table.after_round ? table.rows.filter((/** @type {any} */ row) => row.rank && row.rank <= 3) : [];
      const gist = JSON.stringify([top, podiums.clientWidth]);
      if (gist === drawn) return;
      drawn = gist;
      const divisions = [...new Set(top.map((/** @type {any} */ row) => row.division))];
      const fields = divisions.map((division) => top.filter((/** @type {any} */ row) => row.division === division));
      podiums.classList.toggle("several", fields.length > 1);
      fill(
        podiums,
        fields.map((rows) => podium(rows, table)),
        !top.length && h("p", { class: "empty" }, say("No results yet.")),
      );
    },
  };
}

/** @type {(leaders: any[], table: any) => HTMLElement} */
function podium(leaders, table) {
  const places = [1, 2, 3].map((rank) => leaders.filter((row) => row.rank === rank));
  const steps = places.map((rows) => rows.length > 0 && step(rows, table));
  return h("div", { class: "steps" }, steps);
}

/** @type {(rows: any[], table: any) => HTMLElement} */
function step(rows, table) {
  const names = rows.slice(0, MOST_ON_A_STEP).map((row) => {
    const name = line("winner name");
    writeLine(name, row.name);
    return name;
  });
  const scores = new Set(rows.map((row) => score(row.score, table.score_decimals) + (row.provisional ? "*" : "")));
  return h(
    "div",
    { class: "step", "data-rank": rows[0].rank },
    names,
    rows.length > MOST_ON_A_STEP &&
      h(
        "p",
        { class: "more" },
        sayCounted("and {count} more", "and {count} more", { count: rows.length - MOST_ON_A_STEP }),
      ),
    h(
      "div",
      { class: "block" },
      h("b", null, [axisLetters(rows[0].division ?? ""), PLACES[rows[0].rank - 1]].filter(Boolean).join(" ")),
      !rows[0].reached && h("span", null, [...scores].join(" · "), " ", h("small", null, table.score_title)),
    ),
  );
}
