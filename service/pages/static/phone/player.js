/** One player's own page: where they play and against whom, the clock, their card, and why they are where they are. */

import { Problem, takeLink, tournament } from "../api.js";
import { h } from "../dom.js";
import { isKnockout } from "../draw/draw.js";
import { topic } from "../feed.js";
import { number, score } from "../figures.js";
import { calendarLinks } from "../kit/fixtures.js";
import { hallFeed, readAsHall } from "../kit/hall-view.js";
import { halfAhead, halfTimeScore, roundTitle, seatsIn } from "../kit/halves.js";
import { clock } from "../kit/live.js";
import { begin, halt, panel } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { duePart, partsList, segmentTitle, teamBoards } from "../kit/parts.js";
import { afterEveryEvent } from "../kit/rereading.js";
import { nextStart, roundStart, startWords } from "../kit/round-times.js";
import { courtName } from "../kit/schedule.js";
import { cardTable, linkedName, marks, unbroken } from "../kit/tables.js";
import { explanation } from "../kit/why.js";
import { namesInLine, outcome, placeName, roundName, runs, statusWord, tablesOf, versus, where } from "../kit/words.js";
import { say, sayAround, sayAs } from "../language.js";
import { pageOf } from "../section.js";
import { memberLinks } from "../series/links.js";
import { withoutGame } from "../sports/byes.js";
import { axisLetters, axisName } from "../sports/compass.js";
import { familyOf, readBack } from "../sports/index.js";
import { recall, store } from "../storage.js";
import { otherEntries } from "./entries.js";
import { COMMON, frame } from "./frame.js";
import { ratingPanel } from "./rating.js";
import { scorecard } from "./scorecard.js";
import { followMoves, seekElsewhere } from "./sections.js";

/** @import { Child } from "../dom.js" */
/** @import { Card, Match, Overview } from "../kit/types.js" */

const calls = tournament();
const id = document.body.dataset.player ?? "";
const ME = `roundbook.me.${calls.id}`;

/** @type {(own: string) => Promise<Card | null>} Null if the entry is gone, or is in another section. */
async function firstCard(own) {
  try {
    return await readAsHall("topic", { name: own });
  } catch (error) {
    const me = recall(ME);
    if (!(error instanceof Problem && error.code === "nothing_to_show")) throw error;
    if (await seekElsewhere(id, me?.entrant === id ? me.name : undefined)) return null;
    const everyone = h("a", { href: pageOf() }, say("All pairings and standings"));
    halt(say("This page cannot be shown"), [say("There is no such entry, or it has been removed."), " ", everyone]);
    return null;
  }
}

async function start() {
  await takeLink();
  const own = topic("entrant", id);
  const [overview, first] = await Promise.all([readAsHall(), firstCard(own)]);
  if (!first) return;
  const feed = hallFeed([...COMMON, own], { overview, [own]: first });
  const [heading, now, place, lines] = [
    h("div"),
    h("section", { class: "card stack now" }),
    h("div"),
    h("div", { class: "stack" }),
  ];
  const why = whyDetails(feed);
  const others = otherEntries(id);
  const rating = ["chess", "chess_teams"].includes(overview.sport.name)
    ? ratingPanel(id, overview.sport.line_ups)
    : null;
  let described = "";
  const boards = familyOf(overview.sport).byBoard && scorecard(feed, id);
  const tables = () => /** @type {Card | null} */ (feed.get(own))?.matches.flatMap(tablesOf) ?? [];
  const standing = h("section", { class: "card stack", "aria-label": sayAs("rank", "Place") }, place, why);
  const everyone = h(
    "a",
    { class: "button", href: pageOf() },
    isKnockout(overview) ? say("The whole bracket") : say("All pairings and standings"),
  );
  const members = h("div", { hidden: true });
  const who = h("div", { class: "stack" }, heading, others.element);
  const record = h(
    "div",
    { class: "stack" },
    standing,
    panel(sayAs("a player's results", "Card"), null, lines, boards),
    rating?.element,
    calendarLinks(overview, id),
    members,
  );
  const forget = () => recall(ME)?.entrant === id && store(ME, null);
  frame(feed, "narrow", who, followMoves(feed, own, first.entrant, forget), now, clock(feed, tables), record, everyone);

  // Only a page with a panel unfolded hears of every event, since a whole hall of phones would be costly.
  const folding = boards ? [why, boards] : [why];
  const follow = () => feed.setTopics([...COMMON, own, ...(folding.some((each) => each.open) ? ["position"] : [])]);
  for (const each of folding) each.addEventListener("toggle", follow);

  const show = () => {
    /** @type {[Card | null, Overview]} */
    const [card, about] = [feed.get(own), feed.get("overview")];
    // The entry may have been erased, so nothing of it stays in sight.
    for (const each of [who, record]) each.hidden = !card;
    document.title = card ? `${card.entrant.name} · ${about.name}` : about.name;
    if (!card) {
      described = "";
      return paint(now, null, () => h("p", null, say("This entry has been removed.")));
    }
    const { entrant, row } = card;
    const details = [
      entrant.title,
      entrant.rating,
      entrant.club,
      namesInLine(entrant.members?.map((each) => each.name)),
    ];
    paint(heading, [entrant, row], () => [
      h("h1", null, entrant.name),
      h("p", { class: "muted" }, details.filter(Boolean).join(" · "), marks(row)),
    ]);
    if (described !== JSON.stringify(entrant)) {
      others.refresh();
      store(ME, { entrant: id, section: calls.section, name: entrant.name });
    }
    described = JSON.stringify(entrant);
    members.hidden = about.phase !== "finished" || !!about.private;
    paint(members, [members.hidden, entrant], () => !members.hidden && memberLinks(id));
    paint(now, [card.matches, card.lines, card.to_come, row, about.label, about.phase, about.rules.round_times], () => [
      ...[whereNow(card, about)].flat(),
      !row.withdrawn && !row.out && nextStart(about) && h("p", { class: "muted" }, nextStart(about)),
    ]);
    rating?.follow(card);
    paint(place, [row, card.score_title, about.entrants, about.phase], () => figures(card, about));
    paint(lines, [card.lines, card.adjustments], () =>
      card.lines.length
        ? cardTable(card, about.sport, linkedName)
        : h("p", { class: "muted" }, say("Nothing has been played yet.")),
    );
    standing.hidden = row.no_place === "practice" || card.lines.every((line) => line.points === null);
  };
  feed.on(own, show);
  feed.on("overview", show);
}

/** @type {(card: Card, about: Overview) => Child} */
function whereNow(card, about) {
  if (isKnockout(about) && about.round) return inTheDraw(card, about);
  const line = card.lines.findLast((each) => each.round <= about.current_round);
  if (!about.current_round || !line)
    return h("p", null, say("You are entered. Your first pairing will appear here by itself."));
  // Of the rounds that are published ahead, only the next game is shown here. The card has the rest.
  const games = card.matches.filter(
    (match) => match.sides.length > 1 && (match.round <= about.current_round || match.match === card.next_match),
  );
  const byDate = about.dated && games.find((match) => match.match === card.next_match);
  if (byDate) return pairing(byDate, card, about);
  const later = (/** @type {Match} */ match) => Number(match.status !== "pending" || match.round > about.current_round);
  const free = !games.some((match) => match.round === about.current_round);
  const idle = card.row.withdrawn
    ? say("Withdrawn")
    : card.row.out
      ? sayAs("knocked out", "Out")
      : withoutGame(about.sport, line.kind);
  return [
    free &&
      h("div", null, h("p", { class: "eyebrow" }, roundName(about.current_round)), h("h2", { class: "seat" }, idle)),
    seating(
      games.filter((match) => match.group && match.round === about.current_round),
      about,
    ),
    ...games
      .sort((a, b) => later(a) - later(b) || a.round - b.round || firstBoard(a) - firstBoard(b))
      .map((match) => pairing(match, card, about)),
  ];
}

/** @type {(card: Card, about: Overview) => Child} In a knockout: their match, whom they await, or how they finished. */
function inTheDraw(card, about) {
  const { matches, to_come, row } = card;
  const open = matches.filter((match) => match.sides.length > 1 && match.status !== "finished");
  if (open.length) return open.map((match) => pairing(match, card, about));
  /** @type {(above: string | undefined, title: string, below?: string) => HTMLElement} */
  const notice = (above, title, below) =>
    h(
      "div",
      { class: "stack pairing" },
      above && h("p", { class: "eyebrow" }, above),
      h("h2", { class: "seat" }, title),
      below && h("p", { class: "against" }, below),
    );
  if (to_come)
    return notice(sayAs("match to come", "Next"), to_come.stage, say("against {name}", { name: to_come.opponent }));
  if (!row.reached) return notice("", row.withdrawn ? say("Withdrawn") : say("Not in the draw"));
  if (row.out || row.withdrawn)
    return notice(
      row.reached,
      row.out ? sayAs("knocked out", "Out") : say("Withdrawn"),
      row.rank ? say("Place {rank}", { rank: row.rank }) : "",
    );
  const level = card.lines.at(-1)?.outcome === "draw" && about.phase !== "finished";
  return notice("", row.reached, level ? say("Your match ended level.") : say("Place {rank}", { rank: row.rank }));
}

/**
 * Where each pair sits, in the order of play. A triple's two matches are played together, half by half.
 * @type {(matches: Match[], about: Overview) => HTMLElement[]}
 */
function seating(matches, about) {
  const open = matches.filter((match) => match.status !== "finished");
  const over = (/** @type {number} */ half) => open[0]?.round === about.current_round && half < halfAhead(about);
  const halves = open.some((match) => match.facts?.halves);
  const played = open.flatMap((match) => match.parts ?? []).filter((part) => part.result).length;
  const count = Math.max(2, ...open.flatMap((match) => match.facts?.halves ?? []));
  return Array.from({ length: count }, (_, at) => segmentTitle(about.sport, at + 1)).flatMap((title, at) => {
    const seats = open.flatMap((match) => seatsIn(match, id, at + 1)).sort((a, b) => a.pair - b.pair);
    const items = seats.map(({ pair, northSouth, table, boards }) => {
      const seat = { pair, seats: axisName(northSouth ? "NS" : "EW"), table, boards: runs(boards) };
      return h(
        "li",
        null,
        pair
          ? say("Pair {pair}: {seats} at table {table}, boards {boards}", seat)
          : say("{seats} at table {table}, boards {boards}", seat),
      );
    });
    if (!items.length || over(at + 1) || at < played) return [];
    return [...(halves ? [h("h3", null, title)] : []), h("ul", { class: "lines" }, items)];
  });
}

/** @param {Match} match */
function firstBoard(match) {
  return match.sittings?.[0]?.boards[0] ?? 0;
}

/** @type {(match: Match, noun: string) => string} */
function seatOf(match, noun) {
  const numbers = where(match);
  if (match.court) return courtName(match.court, noun);
  if (!numbers) return noun === "court" ? say("Court to come") : say("Table to come");
  if (tablesOf(match).length < 2) return placeName(noun, numbers);
  return noun === "court" ? say("Courts {numbers}", { numbers }) : say("Tables {numbers}", { numbers });
}

/** @type {(match: Match, card: Card, about: Overview) => HTMLElement} */
function pairing(match, card, about) {
  const [family, side] = [familyOf(about.sport), match.sides.indexOf(id)];
  const seat = seatOf(match, family.table);
  const start = startWords(match.starts) || roundStart(about, match.round);
  const game = match.line_ups ? undefined : duePart(match);
  const colourAt = match.parts ? (game?.sides.indexOf(id) ?? -1) : side;
  const colour = about.sport.side_titles?.[colourAt];
  const reason = card.lines.find(
    (line) => line.round === match.round && line.opponent === match.sides[1 - side],
  )?.reason;
  return h(
    "div",
    { class: "stack pairing" },
    h(
      "p",
      { class: "eyebrow" },
      match.stage ||
        (match.round === about.current_round && match.status === "pending"
          ? roundTitle(about)
          : roundName(match.round)),
      !match.stage && match.round > about.current_round && ` · ${sayAs("round to come", "next")}`,
      match.status !== "finished" && start && ` · ${start}`,
      ["postponed", "adjourned"].includes(match.status) && ` · ${statusWord(match.status)}`,
    ),
    h("h2", { class: "seat" }, match.home ? (match.home === id ? say("At home") : sayAs("not at home", "Away")) : seat),
    h(
      "p",
      { class: "against" },
      colour && [h("b", { class: "colour", "data-side": colourAt }, colour), " "],
      sayAround("against {name}", {
        name: linkedName({ entrant: match.sides[1 - side], name: match.names[1 - side] }),
      }),
    ),
    (!match.group || match.round !== about.current_round) && seating([match], about),
    halfTimeScore(match) && h("p", { class: "notice" }, `${halfTimeScore(match)} (${versus(match)})`),
    match.result &&
      h("p", { class: "notice" }, unbroken(family.untyped ? outcome(match) : readBack(family, match, match.result))),
    match.line_ups ? teamBoards(match, id, about.sport.side_titles) : partsList(match),
    match.rulings && h("p", { class: "notice warn" }, match.rulings),
    reason && h("details", null, h("summary", null, say("Why this pairing?")), h("p", null, reason)),
  );
}

/** @type {(card: Card, about: Overview) => HTMLElement} */
function figures({ row, score_title }, about) {
  const figure = (/** @type {string} */ title, /** @type {Child} */ value) =>
    h("div", null, h("dt", { class: "eyebrow" }, title), h("dd", null, value));
  const among = h(
    "small",
    { class: "muted" },
    " ",
    row.division ? axisLetters(row.division) : sayAs("after a place", "of {count}", { count: about.entrants }),
  );
  // Those who are still in a knockout have no place yet, and nobody there is ranked by score.
  if (row.reached) {
    const placed = row.rank && (row.out || row.withdrawn || about.phase === "finished");
    const first = placed
      ? figure(sayAs("rank", "Place"), [row.rank, among])
      : figure(sayAs("stage of a knockout", "Reached"), row.reached);
    return h("dl", { class: "figures" }, first, figure(sayAs("number of games", "Played"), row.played));
  }
  const points = Number.isInteger(row.score * 2) ? score(row.score) : number(row.score, 2);
  return h(
    "dl",
    { class: "figures" },
    figure(
      sayAs("rank", "Place"),
      row.rank
        ? [row.rank, among]
        : [sayAs("no place", "None"), h("small", { class: "muted" }, ` ${row.no_place_label}`)],
    ),
    figure(score_title, [points, row.provisional && "*"]),
    figure(sayAs("number of games", "Played"), row.played),
  );
}

/**
 * Asked for only while it is open, so that a hall of phones does not ask after every result.
 * @param {import("../feed.js").Feed} feed
 */
function whyDetails(feed) {
  const body = h("div");
  const refresh = async () => {
    if (!element.open) return;
    try {
      const why = await readAsHall("why", { a: id });
      paint(body, [why.summary, why.steps], () => explanation(why));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      paint(body, error.detail, () => h("p", null, error.detail));
    }
  };
  const element = h("details", { ontoggle: refresh }, h("summary", null, say("Why this place?")), body);
  afterEveryEvent(feed, refresh);
  return element;
}

begin(start);
