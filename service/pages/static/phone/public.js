/** A tournament's public page: pairings, standings and the crosstable, and the way to each player's own page. */

import { takeLink, tournament } from "../api.js";
import { h, write } from "../dom.js";
import { drawTitle, isKnockout, NOT_DRAWN, partsOf } from "../draw/draw.js";
import { liveDrawing } from "../draw/live.js";
import { topic } from "../feed.js";
import { calendarLinks, fixturesTable } from "../kit/fixtures.js";
import { select } from "../kit/forms.js";
import { hallFeed, readAsHall } from "../kit/hall-view.js";
import { roundTitle } from "../kit/halves.js";
import { clock } from "../kit/live.js";
import { begin } from "../kit/page.js";
import { coalesced, paint } from "../kit/paint.js";
import { found, withMembers } from "../kit/search.js";
import { linkedName, pairingsTable, standingsTable, standingsTitle } from "../kit/tables.js";
import { entrantsCounted, progress, roundName, tableName } from "../kit/words.js";
import { say, sayAround } from "../language.js";
import { FIRST } from "../section.js";
import { seriesLinks } from "../series/links.js";
import { familyOf } from "../sports/index.js";
import { recall } from "../storage.js";
import { personFinder } from "./find-person.js";
import { COMMON, frame } from "./frame.js";
import { foundElsewhere, overallLink, playerPage, sectionLinks } from "./sections.js";
import { signUpCard } from "./sign-up.js";

/** @import { Overview } from "../kit/types.js" */

const REDRAW_MS = 1000;

/** @type {(overview: Overview) => Record<string, string>} A bracket says all that a knockout's crosstable would. */
function viewsOf(overview) {
  const lists = {
    ...(overview.dated && { fixtures: say("Fixtures") }),
    pairings: say("Pairings"),
    standings: say("Standings"),
  };
  if (isKnockout(overview)) return { draw: drawTitle(overview), ...lists };
  return { ...lists, ...(drawTitle(overview) && { draw: drawTitle(overview) }), crosstable: say("Crosstable") };
}

/** @param {Element} row A board is found by its teams too. */
function namesIn(row) {
  return (
    row.getAttribute("data-names")?.split("\n") ?? [...row.querySelectorAll("a")].map((name) => name.textContent ?? "")
  );
}

const calls = tournament();

async function start() {
  await takeLink();
  /** @type {Overview} */
  let overview = await readAsHall();
  const family = familyOf(overview.sport);
  const chosen = { round: "", category: "" };

  const view = () => {
    const asked = location.hash.slice(1);
    if (Object.hasOwn(viewsOf(overview), asked)) return asked;
    if (isKnockout(overview) && overview.round) return "draw";
    if (overview.dated && overview.phase === "playing") return "fixtures";
    return overview.phase === "playing" ? "pairings" : "standings";
  };
  const wanted = () =>
    topic(
      view(),
      view() === "pairings" ? { round: chosen.round } : view() === "standings" ? { category: chosen.category } : {},
    );
  const feed = hallFeed([...COMMON, wanted()], { overview });

  const [title, about, filters, body] = [
    h("h1"),
    h("p", { class: "muted" }),
    h("div", { class: "row panel-head" }),
    h("div"),
  ];
  const tabs = h("nav", { class: "tabs", "aria-label": say("Views") });
  const drawing = liveDrawing({ naming: linkedName });
  const finder = h("input", {
    type: "search",
    placeholder: say("Find your name"),
    "aria-label": say("Find your name"),
    oninput: () => filter(),
  });
  const namesOf = withMembers(
    finder,
    () => calls.get("entrants"),
    () => filter(),
  );
  const me = recall(`roundbook.me.${calls.id}`);
  const mine =
    me &&
    h(
      "p",
      null,
      sayAround("Back to {name}", {
        name: h("a", { class: "name", href: playerPage(me.entrant, me.section ?? FIRST) }, me.name),
      }),
    );
  const heading = h("div", { class: "row spread" }, h("div", null, title, about, mine, seriesLinks()), clock(feed));
  frame(
    feed,
    "public",
    heading,
    personFinder(feed),
    sectionLinks(feed),
    overallLink(feed),
    signUpCard(overview),
    tabs,
    h("section", { class: "card stack" }, filters, finder, foundElsewhere(feed, finder), body),
  );

  const filter = () => {
    if (view() === "draw") return drawing.mark(finder.value ? (name) => found(namesOf([name]), finder.value) : null);
    for (const row of body.querySelectorAll("tbody tr"))
      row.toggleAttribute("hidden", !!finder.value && !found(namesOf(namesIn(row)), finder.value));
  };

  /** @type {(key: keyof typeof chosen, label: string, options: (string | number)[][]) => HTMLElement} */
  const picker = (key, label, options) => {
    const onchange = () => {
      chosen[key] = element.value;
      turn();
    };
    const element = select({ "aria-label": label, onchange }, options, chosen[key]);
    return element;
  };

  const show = (/** @type {any} */ data) => {
    const rounds = Array.from({ length: overview.round }, (_, at) => [at + 1, roundName(at + 1)]);
    const { categories } = overview;
    const caption =
      view() === "pairings"
        ? data?.round
          ? roundTitle(data)
          : say("Pairings")
        : view() === "standings" && data
          ? standingsTitle(data)
          : viewsOf(overview)[view()];
    paint(filters, [caption, chosen, rounds, categories], () => [
      h("h2", null, caption),
      view() === "pairings" && rounds.length > 1 && picker("round", say("Round"), [["", say("Now")], ...rounds]),
      view() === "standings" &&
        categories.length > 0 &&
        picker("category", say("Category"), [
          ["", say("Everyone")],
          ...categories.map((each) => [each, tableName(each)]),
        ]),
    ]);
    const parts = view() === "draw" && data ? partsOf(data, feed.get("live")) : null;
    if (parts) drawing.update(parts);
    paint(body, parts ? parts.length > 0 : data, () => {
      if (parts) return parts.length ? drawing.element : h("p", { class: "muted" }, NOT_DRAWN);
      if (view() === "fixtures" && data)
        return [fixturesTable(data, overview.sport, { naming: linkedName }), calendarLinks(overview)];
      if (!data?.round && !data?.rows?.length)
        return h("p", { class: "muted" }, say("Nothing yet. This page fills in by itself."));
      if (view() !== "pairings") return standingsTable(data, linkedName);
      const slow = data.earlier.length > 0 && [
        h("h3", null, say("Still playing an earlier round")),
        pairingsTable({ ...data, matches: data.earlier, absent: [] }, overview.sport, linkedName),
      ];
      return [pairingsTable(data, overview.sport, linkedName), slow];
    });
    filter();
  };

  let stop = () => {};
  const turn = () => {
    stop();
    const name = wanted();
    const followed = view() === "draw" ? [name, "live"] : [name];
    feed.setTopics([...COMMON, ...followed]);
    // A long table is costly to draw on a phone, and at the end of a round results come several a second.
    const redraw = coalesced(async () => {
      if (name === wanted()) show(feed.get(name));
      await new Promise((resume) => setTimeout(resume, REDRAW_MS));
    });
    const stops = followed.map((each) => feed.on(each, redraw));
    stop = () => {
      for (const each of stops) each();
    };
    const views = Object.entries(viewsOf(overview));
    paint(tabs, views, () => views.map(([name, text]) => h("a", { href: `#${name}` }, text)));
    for (const link of tabs.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${view()}` ? "page" : null;
  };
  feed.on("overview", (/** @type {Overview} */ now) => {
    overview = now;
    if (Number(chosen.round) > now.round) chosen.round = "";
    if (!now.categories.includes(chosen.category)) chosen.category = "";
    document.title = now.name;
    write(title, now.name);
    const noun = now.doubles ? "pair" : family.entrant;
    write(about, [now.sport.title, entrantsCounted(noun, now.entrants), progress(now)].join(" · "));
    turn();
  });
  addEventListener("hashchange", turn);
}

begin(start);
