/** The page behind a table's QR code: that table's match, and the way to send its result. */

import { Problem, token, tournament } from "../api.js";
import { h, write } from "../dom.js";
import { Feed } from "../feed.js";
import { roundTitle } from "../kit/halves.js";
import { clock } from "../kit/live.js";
import { begin } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { courtName, shares } from "../kit/schedule.js";
import { placeName } from "../kit/words.js";
import { language, say, sayAs } from "../language.js";
import { keptAs } from "../section.js";
import { familyOf } from "../sports/index.js";
import { recall, store } from "../storage.js";
import { boardEntry } from "./boards.js";
import { courtTopic, followCourt } from "./court.js";
import { COMMON, frame } from "./frame.js";
import { onOutbox, outboxNotices, waiting } from "./outbox.js";
import { resultEntry } from "./result.js";
import { Turn } from "./turn.js";

/**
 * @typedef {object} Seat What a table's forms work with.
 * @property {number} table
 * @property {string | null} token Null for someone who may only look.
 * @property {Turn} turn Says whether the match at the table is this phone's.
 * @property {Feed} feed It follows `overview` and the table's own topic.
 * @property {(listener: (match: import("../kit/types.js").Match | null) => void) => void} onMatch Hears of the match at the table.
 * @property {(...more: string[]) => void} follow Sets the further topics.
 * @property {import("../sports/index.js").Family} family
 */

const calls = tournament();
const table = Number(document.body.dataset.table);
const KEPT = keptAs("table", table);
const TURN = keptAs("turn", table);

/** A table's token is kept apart from a sign-in, so that a director who scans a card stays a director. */
function ownToken() {
  const code = new URLSearchParams(location.hash.slice(1));
  const given = code.get("token");
  if (!given) return recall(KEPT) ?? token();
  store(KEPT, given);
  Turn.scanned(TURN, code);
  history.replaceState(null, "", location.pathname + location.search);
  return given;
}

async function start() {
  const held = ownToken();
  const ask = (/** @type {string} */ path) => calls.call("GET", path, { token: held });
  const [me, overview, schedule] = await Promise.all([ask("me"), ask(""), ask("schedule?top=0")]).catch((error) => {
    if (error instanceof Problem && error.status === 401) store(KEPT, null);
    throw error;
  });
  const mayEnter = me.role && me.role !== "viewer" && (me.table ?? table) === table;
  const shared = shares(schedule, calls.section) && schedule.courts[table - 1];
  const own = shared ? courtTopic(table) : `table:${table}`;
  const [family, topics] = [familyOf(overview.sport), [...COMMON, own]];
  const feed = new Feed({
    lang: language,
    tournament: calls.id,
    section: calls.section,
    topics,
    token: held,
    initial: { overview },
  });
  const turn = new Turn(TURN, family.table);
  if (me.table !== table) turn.follow();
  /** @type {Seat} */
  const seat = {
    table,
    token: mayEnter ? held : null,
    turn,
    feed,
    family,
    onMatch: (listener) => (shared ? followCourt(seat, me.table ? held : null, listener) : feed.on(own, listener)),
    follow: (...more) => feed.setTopics([...topics, ...more]),
  };

  const [title, round] = [h("h1"), h("span", { class: "badge" })];
  const notices = h("div", { class: "stack notices", role: "status" });
  const looking =
    !mayEnter &&
    h(
      "p",
      { class: "muted" },
      family.table === "court"
        ? say("To enter a result, scan the QR code on the court.")
        : say("To enter a result, scan the QR code on the table."),
    );
  const entry = family.byBoard ? boardEntry(seat) : resultEntry(seat);
  const home = frame(
    feed,
    "narrow",
    h("div", { class: "row spread" }, title, round),
    clock(feed, () => [table]),
    notices,
    entry,
    looking,
  );
  feed.on("overview", ({ rules, private: closed }) => {
    // The table's token may be all that admits this phone to the public page.
    home.hash = closed && held && !token() ? `token=${held}` : "";
    const name = shared ? courtName(shared.name, family.table) : rules.courts[table - 1];
    write(title, name ?? placeName(family.table, table));
    document.title = title.textContent;
  });
  // In a knockout each table goes at its own pace, so its own match names the stage.
  for (const name of ["overview", own])
    feed.on(name, () => {
      const about = feed.get("overview");
      if (shared) write(round, feed.get(own)?.playing?.stage ?? sayAs("of a court", "Free"));
      else write(round, feed.get(own)?.stage || (about.label ? roundTitle(about) : say("Not started")));
    });
  const showOutbox = () => {
    const all = outboxNotices();
    // Safari on a phone never asks before leaving, so the page offers no way out while something waits.
    home.inert = waiting().length > 0;
    paint(
      notices,
      all.map((each) => each.textContent),
      () => all,
    );
  };
  showOutbox();
  onOutbox(showOutbox);
}

addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());
begin(start);
