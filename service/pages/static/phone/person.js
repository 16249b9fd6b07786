/** One person's page over all their draws: their court once they are called, and until then their place in the queue. */

import { takeLink } from "../api.js";
import { h, write } from "../dom.js";
import { topic } from "../feed.js";
import { hallFeed, readAsHall } from "../kit/hall-view.js";
import { begin, panel } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { entryWords } from "../kit/people.js";
import { clockOf, courtName, drawOf } from "../kit/schedule.js";
import { say, sayAround, sayAs } from "../language.js";
import { pageOf } from "../section.js";
import { store } from "../storage.js";
import { alarm } from "./alarm.js";
import { ME } from "./find-person.js";
import { frame } from "./frame.js";
import { playerPage } from "./sections.js";

/** @import { Listed, Playing, Time, Waiting } from "../kit/schedule.js" */
/**
 * @typedef {object} Day
 * @property {number} person
 * @property {string} name
 * @property {string} words
 * @property {Playing | null} playing
 * @property {{words: string, match: Waiting}[]} waiting
 * @property {Time | null} rests_until
 * @property {boolean} more_to_play
 * @property {import("../kit/people.js").PersonEntry[]} entries
 */

async function start() {
  await takeLink();
  const own = topic("person", document.body.dataset.person ?? "");
  const [overview, first] = await Promise.all([readAsHall(), readAsHall("topic", { name: own })]);
  const feed = hallFeed(["overview", "announcements", own], { overview, [own]: first });
  const [name, later, entries, bell] = [h("h1"), h("div", { class: "stack" }), h("div"), alarm()];
  const now = h("section", {
    class: "card stack pairing turn",
    "aria-label": sayAs("match to come", "Next"),
    "aria-live": "assertive",
  });
  const everyone = h("a", { class: "button", href: pageOf() }, say("All draws"));
  frame(
    feed,
    "narrow",
    name,
    now,
    bell.element,
    later,
    panel(sayAs("events entered", "Draws"), null, entries),
    everyone,
  );

  /** @type {(day: Day | null) => string} A move to another court is a call too. */
  const callIn = (day) => (day?.playing ? `${day.playing.id} ${day.playing.table}` : "");
  let heard = callIn(first);
  feed.on(own, (/** @type {Day | null} */ day) => {
    if (callIn(day) && callIn(day) !== heard) bell.ring();
    heard = callIn(day);
    now.classList.toggle("called", !!day?.playing);
    if (name.textContent !== day?.name) store(ME, day && { person: day.person, name: day.name });
    write(name, day?.name);
    if (!day) {
      document.title = overview.name;
      for (const each of [later, entries]) paint(each, null, () => null);
      return paint(now, null, () => h("p", null, say("This name is no longer listed. Find it again under All draws.")));
    }
    document.title = `${day.words} · ${day.name}`;
    const others = day.waiting.slice(day.playing ? 0 : 1);
    const onCourt = day.playing && { ...day.playing, ends: null };
    paint(now, [day.words, onCourt, day.waiting[0], day.rests_until, day.more_to_play], () => whatNow(day));
    paint(later, others, () =>
      others.map(({ words, match }) =>
        h(
          "section",
          { class: "card stack pairing" },
          h("p", { class: "eyebrow" }, drawOf(match)),
          h("h2", null, words),
          opponent(match, day),
        ),
      ),
    );
    const link = (/** @type {Day["entries"][number]} */ each) =>
      h("li", null, h("a", { href: playerPage(each.entrant, each.section) }, entryWords(each)));
    paint(entries, day.entries, () => h("ul", { class: "lines" }, day.entries.map(link)));
  });
}

/** @param {Day} day */
function whatNow(day) {
  const { playing, waiting, rests_until: rest, words } = day;
  if (playing)
    return [
      h("p", { class: "eyebrow" }, say("You were called at {time}", { time: playing.called.clock })),
      h("h2", { class: "seat" }, courtName(playing.court)),
      opponent(playing, day),
      h("p", null, drawOf(playing)),
    ];
  const resting =
    rest &&
    h("p", { class: "muted" }, say("You are not called before {time}, so that you can rest.", { time: clockOf(rest) }));
  if (!waiting.length)
    return [
      h("h2", null, words),
      day.more_to_play && h("p", { class: "muted" }, say("Your next match appears here once your opponent is known.")),
      resting,
    ];
  const [{ match }] = waiting;
  return [
    h("p", { class: "eyebrow" }, drawOf(match)),
    h("h2", { class: "read-back" }, words),
    opponent(match, day),
    h("p", { class: "muted" }, match.why, " ", say("The time is an estimate, so stay near.")),
    match.cause !== "resting" && resting,
  ];
}

/** @type {(match: Listed, day: Day) => HTMLElement} */
function opponent({ section, sides, names }, { entries }) {
  const other = sides.findIndex((side) => !entries.some((each) => each.section === section && each.entrant === side));
  return h(
    "p",
    { class: "against" },
    sayAround("against {name}", { name: h("bdi", { class: "strong" }, names[other]) }),
  );
}

begin(start);
