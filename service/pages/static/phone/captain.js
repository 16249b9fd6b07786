/** A captain's page: the team's coming matches, and its line-up for each. */

import { takeLink, token, tournament } from "../api.js";
import { h } from "../dom.js";
import { Feed, topic } from "../feed.js";
import { toast } from "../kit/dialogs.js";
import { followErasures } from "../kit/drafts.js";
import { calendarLinks } from "../kit/fixtures.js";
import { form } from "../kit/forms.js";
import { keepForms } from "../kit/kept-forms.js";
import { lineUpCommand, lineUpFields } from "../kit/line-ups.js";
import { begin, halt } from "../kit/page.js";
import { paint, paintRows } from "../kit/paint.js";
import { startWords } from "../kit/round-times.js";
import { writeOnce } from "../kit/sending.js";
import { cell, table } from "../kit/tables.js";
import { roundName } from "../kit/words.js";
import { language, say, sayAs } from "../language.js";
import { pageOf } from "../section.js";
import { COMMON, frame } from "./frame.js";

/** @import { LineUp, LineUps } from "../kit/line-ups.js" */

const calls = tournament();

async function start() {
  keepForms();
  await takeLink();
  /** @type {import("../kit/types.js").Me} */
  const me = await calls.get("me", { section: null });
  if (!me.team) return halt(say("This page is for a team’s captain"), say("Ask the director for a captain’s link."));
  followErasures(calls.id, me);
  if (me.section !== calls.section) return location.replace(pageOf("captain", {}, me.section));
  const [team, own] = [me.team, topic("line-ups", { entrant: me.team })];
  const [overview, card] = await Promise.all([calls.get(), calls.get(`entrants/${encodeURIComponent(team)}`)]);
  const feed = new Feed({
    lang: language,
    tournament: calls.id,
    section: calls.section,
    topics: [...COMMON, own],
    initial: { overview },
    token: token(),
  });
  const [none, list] = [h("div"), h("div", { class: "stack" })];
  const results = h("a", { class: "button", href: pageOf(`player/${encodeURIComponent(team)}`) }, say("Our results"));
  const calendar = calendarLinks(overview, team);
  frame(feed, "narrow", h("h1", null, card.entrant.name), none, list, results, calendar);
  document.title = `${card.entrant.name} · ${say("Line-ups")}`;
  feed.on(own, (/** @type {{matches: LineUps[]} | null} */ now) => {
    const matches = now?.matches ?? [];
    paint(none, matches.length, () => !matches.length && h("p", { class: "card" }, say("No match is waiting.")));
    // The other team's sending must not redraw a form that is half filled in.
    const items = matches.map((match, at) => {
      const ours = match.teams.filter((each) => each.entrant === team)[0];
      const theirs = match.teams.filter((each) => each.entrant !== team)[0];
      return { ...match, teams: [ours, { ...theirs, sent: false, roster: [] }], next: at === 0 };
    });
    paintRows(list, items, (item) => item.match, matchCard);
  });
}

/** @param {LineUps & {next: boolean}} match With the captain's own team first. */
function matchCard({ match, round, starts, home, published, next, teams: [ours, theirs] }) {
  const about = [
    roundName(round),
    startWords(starts),
    home && (home === ours.entrant ? say("at home") : sayAs("not at home", "away")),
  ];
  const state = published
    ? sayAs("of a line-up", "Published")
    : ours.sent
      ? sayAs("of a line-up", "Sent")
      : sayAs("of a line-up", "Not sent");
  return h(
    "details",
    { class: "card stack", open: next },
    h(
      "summary",
      null,
      h("b", null, say("v {name}", { name: theirs.name })),
      " ",
      h("span", { class: `badge ${ours.sent ? "good" : "warn"}` }, state),
      h("div", { class: "muted small" }, about.filter(Boolean).join(" · ")),
    ),
    published ? bothLineUps(ours, theirs) : lineUpForm(match, ours),
  );
}

/** @type {(match: string, ours: LineUp) => HTMLElement} */
function lineUpForm(match, ours) {
  const send = async (/** @type {Record<string, string>} */ values) => {
    const command = lineUpCommand(match, ours, values);
    await writeOnce([calls.id, calls.section, command], (key) => calls.send(command, key));
    toast(say("Your line-up is in."));
  };
  return form(
    { "data-kept": `line-up ${match} ${ours.entrant}` },
    send,
    lineUpFields(match, ours),
    h("button", { class: "primary big actions" }, ours.sent ? say("Send the change") : say("Send the line-up")),
    h("p", { class: "muted small" }, say("Only you and the director see it until it is published.")),
  );
}

/** @type {(...teams: LineUp[]) => HTMLElement[]} */
function bothLineUps(...teams) {
  return teams.map(({ name, places }) =>
    table(
      name,
      [[sayAs("in a line-up", "Place"), "unnamed"], name],
      (places ?? []).map(({ title, players }) =>
        h("tr", null, cell(title, "muted"), cell(players.join(" & ") || say("Nobody"))),
      ),
    ),
  );
}

begin(start);
