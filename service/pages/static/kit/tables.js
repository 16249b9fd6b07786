/** The tables that the console, the phones and paper share. Each is drawn in the order that the service gave. */

import { h } from "../dom.js";
import { inColumn, number, result, score } from "../figures.js";
import { language, say, sayAs } from "../language.js";
import { pageOf } from "../section.js";
import { withoutGame } from "../sports/byes.js";
import { axisLetters } from "../sports/compass.js";
import { seatsAhead } from "./halves.js";
import { boardsOf, partsNote, shortTitle, soFar, turned } from "./parts.js";
import { startWords } from "./round-times.js";
import { outcome, resultWords, statusWord, where } from "./words.js";

/** @import { Child } from "../dom.js" */
/** @import { Card, Column, Overview, Round, Row, Standings, Who } from "./types.js" */
/** @typedef {(who: Who) => Child} Naming How a name is shown: as a link, a button or plain text. */

/** @type {Naming} */
export const plainName = (who) => h("bdi", null, who.name);

/** @type {Naming} */
export const linkedName = (who) =>
  h("a", { class: "name", href: pageOf(`player/${encodeURIComponent(who.entrant)}`) }, who.name);

/**
 * A table that scrolls sideways where it is too wide. A heading given as `[text, class]` styles its cell.
 * @param {string} label
 * @param {(string | string[] | false)[]} headings
 * @param {HTMLElement | HTMLElement[]} rows Or a `tbody`.
 */
export function table(label, headings, rows) {
  const cells = headings
    .filter((heading) => heading !== false)
    .map((heading) => (Array.isArray(heading) ? heading : [heading]))
    .map(([text, style, title]) =>
      h("th", { scope: "col", class: style, title }, style === "unnamed" ? h("span", { class: "unseen" }, text) : text),
    );
  const body = Array.isArray(rows) ? h("tbody", null, rows) : rows;
  const whole = h("table", { "aria-label": label }, h("thead", null, h("tr", null, cells)), body);
  return h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, whole);
}

/** @type {(content: Child, style?: string) => HTMLElement} */
export const cell = (content, style) => h("td", { class: style }, content);

/**
 * Where a match is played. The matches of a triple are marked as such.
 * @param {import("./types.js").Placed} match
 */
export function placeCell(match) {
  const triple =
    typeof match.group === "number" && h("span", { class: "badge" }, sayAs("three teams that meet", "triple"));
  return cell([where(match), triple], "strong where");
}

/** @param {Row} row */
export function marks(row) {
  const all = [
    row.no_place_label || (row.withdrawn && say("withdrawn")),
    row.out && sayAs("knocked out", "out"),
    row.disputed && say("disputed"),
  ];
  const title = row.qualified
    ? say("Has qualified for {stage}", { stage: row.qualifies_for })
    : say("As the table stands, qualifies for {stage}", { stage: row.qualifies_for });
  const onward = h("span", { class: row.qualified ? "badge good" : "badge", title }, `→ ${row.qualifies_for}`);
  return [
    ...all.flatMap((mark) => (mark ? [" ", h("span", { class: "badge" }, mark)] : [])),
    ...(row.qualifies_for ? [" ", onward] : []),
  ];
}

/** @param {Standings} standings */
export function standingsTitle({ status, after_round, in_play }) {
  if (status === "final") return say("Final standings");
  return after_round ? say("Standings, round {round}", { round: in_play ?? after_round }) : say("Starting order");
}

/**
 * The standings, or with `rounds` the crosstable.
 * @param {{rows: Row[], tiebreaks: Column[], score_title: string, score_decimals?: number, rounds?: number}} standings
 * @param {Naming} naming
 * @param {(row: Row, above: Row | undefined) => Child} [last] A further cell for each row.
 */
export function standingsTable(standings, naming, last) {
  const { rows, tiebreaks, rounds } = standings;
  const played = Array.from({ length: rounds ?? 0 }, (_, index) => index + 1);
  const clubs = rounds === undefined && rows.some((row) => row.club);
  const knockout = rows.some((row) => row.reached);
  const decimals = decimalsFor(rows, standings.score_decimals);
  const headings = [
    rounds !== undefined && [say("No."), "number"],
    [sayAs("rank", "Place"), "number tight"],
    say("Name"),
    clubs && [say("Club"), "wide"],
    ...played.map((each) => [sayAs("short for round", "R{round}", { round: each }), "number"]),
    [knockout ? sayAs("stage of a knockout", "Reached") : standings.score_title, "number"],
    ...tiebreaks.map((each) => [each.title, "number tiebreak", each.description]),
    last !== undefined && [say("Explanation"), "unnamed"],
  ];
  const draw = (/** @type {Row} */ row, /** @type {number} */ index) =>
    h(
      "tr",
      null,
      rounds !== undefined && cell(index + 1, "number muted"),
      cell(row.rank, "number"),
      h("th", { scope: "row" }, row.title && h("small", { class: "muted" }, `${row.title} `), naming(row), marks(row)),
      clubs && cell(row.club, "muted wide"),
      played.map((each) => cell(cellsIn(row, each), "number")),
      cell(knockout ? row.reached : [score(row.score, decimals), row.provisional && "*"], "number strong"),
      tiebreaks.map((each) => cell(inColumn(row.tiebreaks, each), "number muted tiebreak")),
      last && cell(last(row, rows[index - 1]), "number"),
    );
  const columns = headings.filter((heading) => heading !== false).length;
  const headed = (/** @type {Row} */ row, /** @type {number} */ index) => {
    if (!row.division || row.division === rows[index - 1]?.division) return draw(row, index);
    const title =
      row.division === "NS" || row.division === "EW"
        ? axisLetters(row.division)
        : say("Group {name}", { name: row.division });
    return [h("tr", { class: "division" }, h("th", { scope: "rowgroup", colspan: columns }, title)), draw(row, index)];
  };
  const note = rows.some((row) => row.provisional) && say("* Counts a postponed or adjourned game, and may change.");
  const whole = table(rounds === undefined ? say("Standings") : say("Crosstable"), headings, rows.flatMap(headed));
  return h(
    "div",
    { class: rounds === undefined ? "stack" : "stack crosstable" },
    whole,
    note && h("p", { class: "muted small" }, note),
  );
}

/**
 * Whole and half points are written as such; anything finer gets all its decimals, so that a column lines up.
 * @param {Row[]} rows
 * @param {number} [decimals]
 */
function decimalsFor(rows, decimals = 2) {
  return rows.every((row) => Number.isInteger(row.score * 2)) ? 0 : decimals;
}

/** @type {(row: Row, round: number) => string} */
function cellsIn(row, round) {
  return (row.cells ?? []).flatMap((each) => (each.round === round ? each.text : [])).join(" ");
}

/**
 * Under a team's name, where its pairs sit in the half that is in play or comes next.
 * @type {(match: import("./types.js").Match, side: number, stage: import("./halves.js").Stage) => HTMLElement[]}
 */
export function seatsNote(match, side, stage) {
  return seatsAhead(match, side, stage).map(({ pair, seat }) =>
    h("div", { class: "muted small" }, say("Pair {pair} at {seat}", { pair, seat })),
  );
}

/** @param {string} text A line may end between two games' scores, but not at the dash within one. */
export function unbroken(text) {
  const pieces = text.split(/(\d+–\d+)/);
  return text && pieces.map((piece, at) => (at % 2 ? h("span", { class: "number" }, piece) : piece));
}

/** @param {Overview["sport"]} sport A team has no colour of its own. */
export function sideHeadings(sport) {
  if (sport.line_ups) return [say("Team"), say("Opponent")];
  return (!sport.in_parts && sport.side_titles) || [say("Name"), say("Opponent")];
}

/** @type {(match: import("./types.js").Match, side: number) => Child} */
export function homeMark({ home, sides }, side) {
  return home === sides[side] && [" ", h("small", { class: "muted" }, sayAs("team at home", "home"))];
}

/** @param {import("./types.js").Match} match */
function dateNote(match) {
  const text = !match.result && !soFar(match) && startWords(match.starts);
  return text && h("div", { class: "muted small" }, text);
}

/**
 * The rows that go under a team match.
 * @param {import("./types.js").Match} match
 * @param {Overview["sport"]} sport
 */
export function boardRows(match, sport) {
  return boardsOf(match).map((part) => {
    const player = (/** @type {number} */ at) => {
      const colour = sport.family === "chess" && (at === part.first ? "White" : "Black");
      const label = at === part.first ? say("White") : say("Black");
      const piece = colour && h("i", { class: "piece", "data-side": colour, role: "img", "aria-label": label });
      return cell([piece, h("bdi", null, part.names[at])]);
    };
    const attributes = { class: "board", "data-names": [...match.names, ...part.names].join("\n") };
    return h(
      "tr",
      attributes,
      cell(shortTitle(part, match), "muted where"),
      player(0),
      cell(unbroken(result(part.result)), "outcome"),
      player(1),
    );
  });
}

/**
 * A round by table.
 * @param {Round} round
 * @param {Overview["sport"]} sport
 * @param {Naming} naming
 */
export function pairingsTable(round, sport, naming) {
  const [first, second] = sideHeadings(sport);
  const games = round.matches.flatMap((match) => {
    const side = (/** @type {number} */ at) =>
      cell(
        [
          h("div", null, naming({ entrant: match.sides[at], name: match.names[at] }), homeMark(match, at)),
          seatsNote(match, at, round),
        ],
        match.winner === match.sides[at] ? "strong" : "",
      );
    const other = match.sides.length > 1 ? side(1) : cell(withoutGame(sport), "muted");
    const own = h(
      "tr",
      { class: match.line_ups && "team-match" },
      placeCell(match),
      side(0),
      cell(
        [
          unbroken(outcome(match)),
          dateNote(match),
          match.rulings && h("small", { class: "muted" }, h("br"), match.rulings),
          partsNote(match),
        ],
        "outcome",
      ),
      other,
    );
    return [own, ...boardRows(match, sport)];
  });
  const away = round.absent.map((who) =>
    h("tr", null, cell(""), cell(naming(who)), cell(""), cell(withoutGame(sport, who.kind), "muted")),
  );
  return table(
    say("Pairings"),
    [[round.table_title, "tight"], first, [say("Result"), "outcome"], second],
    [...games, ...away],
  );
}

/**
 * An entrant's card, round by round.
 * @param {Card} card
 * @param {Overview["sport"]} sport
 * @param {Naming} naming
 */
export function cardTable(card, sport, naming) {
  const titles = card.colours?.titles;
  const rows = card.lines.map((line) => {
    const opponent = line.opponent && naming({ entrant: line.opponent, name: line.opponent_name ?? "" });
    const seat =
      titles &&
      line.side !== null &&
      h("small", { class: "muted" }, `${sayAs("before an opponent", "{side} v", { side: titles[line.side] })} `);
    const players = playedBy(line);
    // Beside a colour or a seat, a result reads as it was recorded. Otherwise the card's owner comes first.
    const own =
      line.result && line.side === 1 && (sport.in_parts || !sport.side_titles) ? turned(line.result) : line.result;
    const waiting = line.kind === "postponed" || line.kind === "adjourned" ? statusWord(line.kind) : "";
    return h(
      "tr",
      null,
      cell(line.round),
      opponent ? h("td", null, seat, opponent, players) : cell(withoutGame(sport, line.kind)),
      cell([unbroken(resultWords(own)) || waiting, line.note && h("small", { class: "muted" }, ` ${line.note}`)]),
      cell(score(line.points), "number"),
      cell(score(line.total), "number strong"),
    );
  });
  const extra = card.adjustments.map(({ round, points, reason }) => {
    const what = !round ? say("Carry-over") : points > 0 ? say("Bonus") : say("Penalty");
    return h("tr", null, cell(round || ""), cell(what), cell(reason), cell(score(points), "number"), cell(""));
  });
  const headings = [
    [sayAs("short for round", "Rd"), "tight"],
    say("Opponent"),
    say("Result"),
    [sayAs("points in a round", "Got"), "number"],
    [say("Total"), "number"],
  ];
  return table(sayAs("a player's results", "Card"), headings, [...rows, ...extra]);
}

/** @param {{round: number, players?: string[]}} line Its players are named once there has been a substitution. */
function playedBy({ players = [] }) {
  return (
    players.length > 0 && h("div", { class: "muted small" }, say("Played by {names}", { names: players.join(", ") }))
  );
}

/**
 * English puts a sign before the sum, as in `£187.50`. A word or a code follows it, as in `500 kr`.
 * @param {number} amount
 * @param {string} currency
 */
function money(amount, currency) {
  const sum = number(amount, Number.isInteger(amount) ? 0 : 2);
  return (language ?? "en") === "en" && /\p{Sc}$/u.test(currency) ? currency + sum : `${sum} ${currency}`;
}

/**
 * @typedef {{name: string, rank: number | null, amount: number}} Winner
 * @param {{currency: string, begun: boolean, awards: {titles: string[], category: string | null, winners: Winner[]}[]}} prizes
 */
export function prizesTable({ currency, begun, awards }) {
  const nobody = begun ? say("Not awarded") : say("To be decided");
  const rows = awards.flatMap(({ titles, category, winners }) => {
    const named = titles.join(" + ");
    const unnamed = category && !named.toLowerCase().includes(category.toLowerCase());
    const title = () => [named, unnamed && h("small", { class: "muted" }, ` ${category}`)];
    if (!winners.length) return h("tr", null, cell(title()), cell(nobody, "muted"), cell(""), cell(""));
    return winners.map(({ name, rank, amount }) => {
      const sum = amount ? money(amount, currency) : "";
      return h("tr", null, cell(title()), cell(name, "strong"), cell(rank, "number"), cell(sum, "number"));
    });
  });
  return table(
    say("Prizes"),
    [say("Prize"), say("Winner"), [sayAs("rank", "Place"), "number"], [say("Amount"), "number"]],
    rows,
  );
}
