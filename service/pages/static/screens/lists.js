/** The wall's lists. Each says which columns show a document from the server; none sorts or scores. */

import { inColumn, number, result, score } from "../figures.js";
import { halfAhead, halfTimeScore, isHalfTime, seatsAhead } from "../kit/halves.js";
import { boardsOf, duePart, shortTitle, soFar } from "../kit/parts.js";
import { startWords } from "../kit/round-times.js";
import { courtName } from "../kit/schedule.js";
import { shortRound, tableName } from "../kit/words.js";
import { say, sayAs } from "../language.js";
import { withoutGame } from "../sports/byes.js";
import { axisLetters } from "../sports/compass.js";

/**
 * @typedef {import("./pager.js").Column} Column
 * @typedef {import("./pager.js").Listing & {title: string, remark?: string, empty: string}} List
 */

const NOT_PAIRED = say("The pairings will appear here.");
/** @type {Record<string, string>} */
const UNFINISHED = {
  postponed: say("postponed"),
  adjourned: say("adjourned"),
  cancelled: say("cancelled"),
  finished: say("finished"),
};

/** @type {(title: string, of: {category?: string | null}) => string} Whatever ranks only a category names it. */
export function ofCategory(title, { category }) {
  return category ? `${title} · ${tableName(category)}` : title;
}

/** @type {(table: any) => Column[]} */
function leadingColumns(table) {
  const note = (/** @type {any} */ row, /** @type {boolean} */ airy) =>
    row.no_place_label
      ? ""
      : row.withdrawn
        ? say("withdrawn")
        : row.out
          ? sayAs("knocked out", "out")
          : (airy && (row.club || row.federation)) || "";
  // A note goes when room is short, and an empty place must not be left without its reason.
  const name = (/** @type {any} */ row) => {
    if (row.no_place_label) return `${row.name} (${row.no_place_label})`;
    return row.qualifies_for ? `${row.name} → ${row.qualifies_for}` : row.name;
  };
  return [
    { title: "", kind: "lead", text: (row) => `${axisLetters(row.division ?? "")} ${row.rank ?? ""}`.trim() },
    { title: tableName(table.category ?? ""), kind: "name", text: name, note },
  ];
}

/** @type {(table: any) => Column} */
function scoreColumn(table) {
  if (table.rows.some((/** @type {any} */ row) => row.reached))
    return { title: sayAs("stage of a knockout", "Reached"), kind: "figure", text: (row) => row.reached ?? "" };
  const text = (/** @type {any} */ row) => score(row.score, table.score_decimals) + (row.provisional ? "*" : "");
  return { title: table.score_title, kind: "score", text };
}

/** @type {(table: any) => Omit<List, "title" | "columns">} */
function ranked(table) {
  /** @type {import("../kit/types.js").Row[]} */
  const rows = table.rows;
  const firsts = new Set(rows.filter((row, at) => row.division && row.division !== rows[at - 1]?.division));
  const unsettled = table.rows.some((/** @type {any} */ row) => row.provisional);
  return {
    items: table.rows,
    key: (row) => row.entrant,
    mark: (row) => `${row.withdrawn || row.out ? "gone" : ""} ${firsts.has(row) ? "opens" : ""}`,
    remark: unsettled ? say("* Provisional: a game is not settled") : "",
    empty: say("Nobody has been entered yet."),
  };
}

/** @type {(table: any) => List} */
export function standings(table) {
  const [rank, name] = leadingColumns(table);
  if (!table.after_round)
    return {
      ...ranked(table),
      title: ofCategory(say("Entrants"), table),
      columns: table.rows[0]?.division ? [{ ...rank, text: (row) => axisLetters(row.division ?? "") }, name] : [name],
    };
  const filled = table.tiebreaks.filter((/** @type {any} */ { key }) =>
    table.rows.some((/** @type {any} */ row) => row.tiebreaks[key] !== null),
  );
  /** @type {Column[]} */
  const tiebreaks = filled.slice(0, 3).map((/** @type {any} */ { key, title, decimals }) => ({
    title: title.length > 18 ? key : title,
    kind: "figure",
    spare: true,
    text: (/** @type {any} */ row) => inColumn(row.tiebreaks, { key, decimals }),
  }));
  return {
    ...ranked(table),
    title: ofCategory(table.status === "final" ? say("Final standings") : say("Standings"), table),
    columns: [rank, name, scoreColumn(table), ...tiebreaks],
  };
}

const MOST_ROUNDS = 13;

/** @type {(table: any) => List} */
export function crosstable(table) {
  const first = Math.max(1, table.rounds - MOST_ROUNDS + 1);
  const lines = new Map(table.rows.map((/** @type {any} */ row, /** @type {number} */ at) => [row, at + 1]));
  /** @type {Column[]} */
  const rounds = Array.from({ length: table.rounds - first + 1 }, (_, at) => ({
    title: shortRound(first + at),
    kind: "figure",
    stretches: true,
    text: (row) =>
      (row.cells ?? [])
        .filter((/** @type {any} */ cell) => cell.round === first + at)
        .map((/** @type {any} */ cell) => cell.text)
        .join(" "),
  }));
  /** @type {Column} The cells name opponents by this number, which differs from the rank where a place is shared. */
  const lead = { title: say("No."), kind: "lead", text: (row) => String(lines.get(row)) };
  return {
    ...ranked(table),
    title: say("Crosstable"),
    columns: [lead, leadingColumns(table)[1], ...rounds, scoreColumn(table)],
  };
}

/**
 * Where a match is played: its court, its table, or its tables in the present half.
 * @type {(match: any, segment?: number) => string}
 */
function whereOf(match, segment = 1) {
  const sittings = (match.sittings ?? []).filter((/** @type {any} */ each) => each.segment === segment);
  const tables = [...new Set(sittings.map((/** @type {any} */ each) => Number(each.table)))].sort((a, b) => a - b);
  return match.court ?? (tables.length ? tables.join(", ") : String(match.table ?? ""));
}

/**
 * A result, or a score so far in brackets, or nothing: a match that has not begun is never 0–0.
 * @type {(match: any, live?: any) => string}
 */
export function scoreOf(match, live) {
  // A result in words, as when boards are scored across the field, has its figures in what it is worth.
  if (/^[a-z]+$/.test(match.result ?? "") && match.points?.some(Boolean))
    return match.points.map((/** @type {number} */ points) => number(points)).join("–");
  if (match.result) return result(match.result);
  if (match.status !== "pending") return match.sides.length > 1 ? (UNFINISHED[match.status] ?? "") : "";
  if (halfTimeScore(match) && String(match.facts.running) === String(match.facts.half_time))
    return halfTimeScore(match);
  if (match.parts) return soFar(match) || startWords(match.starts);
  const games = live?.games ?? (match.facts?.running ? [match.facts.running] : []);
  return games.length
    ? `(${games.map((/** @type {number[]} */ game) => game.join("–")).join(" ")})`
    : startWords(match.starts);
}

/** @param {any} match The game that is being played, and who has White in it. */
function partAhead(match) {
  const part = duePart(match);
  if (!part || match.line_ups) return "";
  return match.sittings || part.sides[0] === match.sides[0]
    ? `(${part.title})`
    : say("({game}, colours reversed)", { game: part.title });
}

/** @type {(sport: any, where: Column, live?: any, round?: any) => Column[]} */
function matchColumns(sport, where, live, round) {
  const scores = new Map((live?.matches ?? []).map((/** @type {any} */ each) => [each.match, each]));
  /** @type {(side: number) => Column} */
  const name = (side) => ({
    title: (!sport.line_ups && sport.side_titles?.[side]) || "",
    kind: "name",
    text: (match) => match.names[side] ?? withoutGame(sport),
    strong: (match) => Boolean(match.line_ups) || (Boolean(match.winner) && match.winner === match.sides[side]),
  });
  /** @type {Column} */
  const middle = {
    title: "",
    kind: "middle",
    text: (match) =>
      [scoreOf(match, scores.get(match.match)), partAhead(match), match.rulings && `(${match.rulings})`]
        .filter(Boolean)
        .join(" "),
  };
  if (!round || !halfAhead(round)) return [where, name(0), middle, name(1)];
  /** @type {(side: number) => Column} */
  const seats = (side) => ({
    title: sayAs("heading over table numbers and seats", "Pairs at"),
    kind: "figure",
    text: (match) => seatsOf(match, side, round),
  });
  return [seats(0), name(0), middle, name(1), seats(1)];
}

/**
 * In a round in halves, where a side's pairs sit, in the order of their numbers: `1 NS, 2 EW`.
 * @type {(match: any, side: number, round: any) => string}
 */
function seatsOf(match, side, round) {
  return seatsAhead(match, side, round)
    .map(({ seat }) => seat)
    .join(", ");
}

/** @type {(match: any, sport: any) => any[]} A match, and under a team match its boards or rubbers in the same form. */
function withBoards(match, sport) {
  const boards = boardsOf(match).map((part) => ({
    match: `${match.match}/${part.part}`,
    board: shortTitle(part, match),
    sides: match.sides,
    names: part.names.map((name, at) =>
      sport.family === "chess" && at === part.first ? sayAs("has White", "{name} (W)", { name }) : name,
    ),
    status: "pending",
    result: part.result,
  }));
  return [match, ...boards];
}

/** @type {(round: any, live: any, overview: any) => List} */
export function pairings(round, live, overview) {
  const all = [...round.earlier, ...round.matches];
  const named = all.some((/** @type {any} */ match) => match.court);
  const from = (/** @type {any} */ match) => (match.round < round.round ? ` (${shortRound(match.round)})` : "");
  /** @type {Column} */
  const where = {
    title: named ? "" : round.table_title,
    kind: "lead",
    text: (match) => match.board ?? `${whereOf(match, round.segment)}${from(match)}`,
  };
  return {
    title: say("Pairings"),
    remark: isHalfTime(round) ? say("Seats for the second half") : "",
    items: all.flatMap((match) => withBoards(match, overview.sport)),
    mark: (match) => (match.board ? "board" : ""),
    key: (match) => match.match,
    columns: matchColumns(overview.sport, where, live, round),
    empty: NOT_PAIRED,
  };
}

/** @type {(round: any, live: any, overview: any) => List} */
export function openTables(round, live, overview) {
  return {
    ...pairings(round, live, overview),
    title: say("Still playing"),
    items: [...round.earlier, ...round.matches]
      .filter((match) => match.status === "pending")
      .flatMap((match) => withBoards(match, overview.sport)),
    empty: round.round ? say("All results are in.") : NOT_PAIRED,
  };
}

const RECENT_FIXTURES = 4;
const COMING_FIXTURES = 12;

/** @type {(all: any, overview: any) => List} The latest results and the next matches. Those in play show their boards. */
export function fixtures({ matches }, { sport }) {
  /** @type {(over: boolean) => any[]} */
  const those = (over) => matches.filter((/** @type {any} */ match) => (match.status === "finished") === over);
  const coming = those(false).filter((match, at) => at < COMING_FIXTURES || match.line_ups?.published);
  /** @type {Column} */
  const lead = { title: "", kind: "lead", text: (match) => match.board ?? shortRound(match.round) };
  return {
    title: say("Fixtures"),
    items: [...those(true).slice(-RECENT_FIXTURES), ...coming.flatMap((match) => withBoards(match, sport))],
    key: (match) => match.match,
    mark: (match) => (match.board ? "board" : ""),
    columns: matchColumns(sport, lead),
    empty: NOT_PAIRED,
  };
}

/** @type {(latest: any, overview: any) => List} */
export function results(latest, overview) {
  return {
    title: say("Latest results"),
    items: latest.matches,
    key: (match) => match.match,
    columns: matchColumns(overview.sport, {
      title: "",
      kind: "lead",
      text: (match) => shortRound(match.round),
    }),
    empty: say("No results yet."),
  };
}

/**
 * Which side someone is: a white or a black square, initials such as NS, or else the word.
 * @type {(titles: string[] | null, sport: any) => Column[]}
 */
function sideColumn(titles, sport) {
  if (!titles) return [];
  if (sport.family === "chess") return [{ title: "", kind: "side", text: (row) => ["White", "Black"][row.side] ?? "" }];
  const short = titles.map((title) => (title.includes("-") ? title.replace(/\P{Lu}/gu, "") : title));
  return [{ title: "", kind: "figure", text: (row) => short[row.side] ?? "" }];
}

/** @type {(list: any, round: any, overview: any) => List} */
export function byName(list, round, { sport }) {
  const matches = new Map(round.matches.map((/** @type {any} */ match) => [match.match, match]));
  const where = (/** @type {any} */ row) =>
    (matches.has(row.match) && seatsOf(matches.get(row.match), row.side, round)) ||
    whereOf(matches.get(row.match) ?? row, round.segment);
  const slow = round.earlier.map((/** @type {any} */ match) =>
    match.court && courtName(match.court) === match.court ? match.court : `${round.table_title} ${whereOf(match, 1)}`,
  );
  return {
    title: say("Pairings by name"),
    remark: [
      isHalfTime(round) && say("Seats for the second half"),
      slow.length > 0 && say("Still playing an earlier round: {tables}", { tables: slow.join(", ") }),
    ]
      .filter(Boolean)
      .join(" · "),
    items: list.rows,
    key: (row) => row.id,
    columns: [
      { title: "", kind: "name", text: (row) => row.name, strong: () => true },
      {
        title: list.rows.some((/** @type {any} */ row) => row.court) ? "" : round.table_title,
        kind: "score",
        text: (row) =>
          row.opponent
            ? where(row)
            : ["absent", "waiting"].includes(row.status)
              ? "–"
              : sport.family === "bridge"
                ? sayAs("in place of a table number", "sit-out")
                : sayAs("in place of a table number", "bye"),
      },
      ...sideColumn(list.side_titles, sport),
      {
        title: say("Against"),
        kind: "name",
        spare: true,
        text: (row) =>
          row.opponent_name ??
          (withoutGame(sport, row.status) === withoutGame(sport) ? "" : withoutGame(sport, row.status)),
      },
    ],
    empty: NOT_PAIRED,
  };
}
