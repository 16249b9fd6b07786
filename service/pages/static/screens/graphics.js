/** The overlays' pictures. Each is made once and drawn from flat rows of text, the same that other systems get. */

import { fill, h, write } from "../dom.js";
import { drawPart, partsOf } from "../draw/draw.js";
import { fitDrawing } from "../draw/fit.js";
import { tableName } from "../kit/words.js";
import { say, sayAs } from "../language.js";
import { axisLetters } from "../sports/compass.js";
import { line, writeLine } from "./fit.js";
import { glide } from "./pager.js";
import { reading } from "./timer.js";

const ROW_PX = 52;
/** What the frame leaves for a bracket, under its heading. */
const DRAW_PX = 860;
const RESULTS_AT_ONCE = 3;
/** How many letters fit across the ticker. Long names or scores leave room for fewer results. */
const TICKER_LETTERS = 120;
const TICKER_TURN_MS = 6000;
const GAMES = [1, 2, 3, 4, 5, 6, 7];

/**
 * @typedef {Record<string, string>} Row
 * @typedef {{shown: boolean, event: Row, rows: Row[], category: string | null, look: any, clock: any, draw: any, live: any[], boards?: Row[], colours: string[]}} Air The `overlay` topic's document.
 *
 * @typedef {object} Graphic
 * @property {HTMLElement} element
 * @property {(air: Air, now: number) => boolean} draw Returns whether there is anything to show.
 * @property {boolean} [ticks] Whether it changes with time alone.
 */

/** @type {Record<string, (logo: HTMLElement) => Graphic>} */
export const GRAPHICS = { leaderboard, scorebug, timer, ticker, "lower-third": lowerThird, draw, boards };

/** @type {(parts: (string | false)[]) => string} */
const joined = (parts) => parts.filter(Boolean).join(" · ");

/** @type {(side: string, colours: string[]) => string} The styles know a chess colour by its English name. */
const pieceOf = (side, colours) => ["White", "Black"][colours.indexOf(side)] ?? "";

/** @type {(logo: HTMLElement) => Graphic} */
function leaderboard(logo) {
  const [name, stage, body, foot] = [line("event"), line("stage"), h("div", { class: "rows" }), h("footer")];
  /** @type {Map<string, {row: HTMLElement, rank: HTMLElement, who: HTMLElement, score: HTMLElement}>} */
  const lines = new Map();
  const lineOf = (/** @type {string} */ entrant) => {
    const [rank, who, score] = [h("span", { class: "rank" }), line("name"), h("b", { class: "score" })];
    const made = { row: h("div", { class: "line", "data-key": entrant }, rank, who, score), rank, who, score };
    lines.set(entrant, made);
    return made;
  };
  return {
    element: h("div", null, h("header", null, logo, h("div", null, name, stage)), body, foot),
    draw({ event, rows, category }) {
      writeLine(name, event.name);
      writeLine(
        stage,
        joined([
          event.section,
          tableName(category ?? ""),
          event.final ? say("Final standings") : say("Standings"),
          !event.final && event.stage,
        ]),
      );
      write(foot, rows.some((row) => row.provisional) ? say("* provisional") : "");
      body.style.height = `${rows.length * ROW_PX}px`;
      for (const [entrant, { row }] of lines) {
        if (rows.some((each) => each.entrant === entrant)) continue;
        row.remove();
        lines.delete(entrant);
      }
      const moves = rows.map((each, at) => {
        const { row, rank, who, score } = lines.get(each.entrant) ?? lineOf(each.entrant);
        write(rank, `${axisLetters(each.division)} ${each.rank}`.trim());
        writeLine(who, each.no_place ? `${each.name} (${each.no_place})` : each.name);
        write(score, each.reached ? "" : each.score + each.provisional);
        if (body.children[at] !== row) body.insertBefore(row, body.children[at] ?? null);
        return row;
      });
      for (const [at, row] of moves.entries()) glide(row, `translateY(${at * ROW_PX}px)`, true);
      return rows.length > 0;
    },
  };
}

/** @param {"left" | "right"} hand One side of the score bug: its name, then whichever figures its sport has. */
function side(hand) {
  const [piece, name, figures] = [h("i", { class: "piece" }), line("name"), h("div", { class: "figures" })];
  const element = h("div", { class: `side ${hand}` }, piece, name, figures);
  /** @type {(match: Row, colours: string[]) => void} */
  const draw = (match, colours) => {
    const own = (/** @type {string} */ column) => match[`${hand}_${column}`];
    const cell = (/** @type {string} */ kind, /** @type {string} */ text) => text && h("span", { class: kind }, text);
    const games = GAMES.map((game) => own(`game_${game}`)).filter(Boolean);
    const inPlay = match.status === "playing" ? games.length - 1 : -1;
    piece.dataset.side = pieceOf(own("side"), colours);

    element.classList.toggle("won", Boolean(own("winner")));
    writeLine(name, own("name"), own("detail"));
    fill(
      figures,
      games.map((game, at) => cell(at === inPlay ? "game now" : "game", game)),
      [
        cell("points", own("points")),
        cell(own("to_move") ? "time running" : "time", own("clock")),
        cell("vps", own("vps") && say("{score} VP", { score: own("vps") })),
        cell("score", own("score")),
      ].filter(Boolean),
    );
  };
  return { element, draw };
}

/** @type {(logo: HTMLElement) => Graphic} */
function scorebug(logo) {
  const [where, earlier, note] = [line("where"), h("span", { class: "earlier" }), h("span", { class: "note" })];
  const sides = [side("left"), side("right")];
  const both = h("div", { class: "sides" }, sides[0].element, sides[1].element);
  return {
    element: h("div", null, logo, h("div", null, h("header", null, where, earlier, note), both)),
    draw({ event, rows: [match], colours }) {
      const games = GAMES.filter((game) => match[`left_game_${game}`]);
      const over = match.status === "playing" ? games.slice(0, -1) : games;
      writeLine(where, joined([event.section, match.round, match.place]));
      write(earlier, over.map((game) => `${match[`left_game_${game}`]}–${match[`right_game_${game}`]}`).join("\u2003"));
      write(note, joined([match.note, match.last_move]));
      for (const each of sides) each.draw(match, colours);
      return Boolean(match.match);
    },
  };
}

/** @returns {Graphic} */
function timer() {
  const [label, face] = [h("span", { class: "label" }), h("b", { class: "face" })];
  const element = h("div", { role: "timer" }, label, face);
  return {
    element,
    ticks: true,
    draw({ event, clock }, now) {
      const read = reading(clock, now);
      element.dataset.tone = read.tone;
      write(label, joined([event.section, read.label, read.caption]));
      write(face, read.face);
      return Boolean(read.face || read.label);
    },
  };
}

/** @returns {Graphic} A few results at a time. A new one brings it back to the newest. */
function ticker() {
  const slots = Array.from({ length: RESULTS_AT_ONCE }, () => {
    const [left, score, right] = [line("name left"), h("b", { class: "score" }), line("name right")];
    return { left, score, right, element: h("div", { class: "result" }, left, score, right) };
  });
  const results = slots.map((slot) => slot.element);
  const title = h("header");
  let newest = "";
  let since = 0;
  return {
    element: h("div", null, title, results),
    ticks: true,
    draw({ event, rows }) {
      write(title, joined([event.section, say("Results")]));
      const first = `${rows[0]?.match} ${rows[0]?.result}`;
      if (first !== newest) [newest, since] = [first, performance.now()];
      const letters = rows.map((row) => 2 * Math.max(row.left_name.length, row.right_name.length) + row.result.length);
      const atOnce = Math.max(1, Math.min(RESULTS_AT_ONCE, Math.floor(TICKER_LETTERS / Math.max(1, ...letters))));
      const page = Math.floor((performance.now() - since) / TICKER_TURN_MS) % Math.ceil(rows.length / atOnce);
      for (const [at, slot] of slots.entries()) {
        const row = at < atOnce ? rows[page * atOnce + at] : undefined;
        slot.element.hidden = at >= atOnce;
        if (row && slot.element.dataset.key && slot.element.dataset.key !== row.match)
          slot.element.animate({ opacity: [0, 1], transform: ["translateY(40%)", "none"] }, 350);
        slot.element.dataset.key = row?.match ?? "";
        write(slot.score, row?.result);
        writeLine(slot.left, row?.left_name ?? "");
        writeLine(slot.right, row?.right_name ?? "");
      }
      return rows.length > 0;
    },
  };
}

/** @type {(logo: HTMLElement) => Graphic} */
function lowerThird(logo) {
  const [title, text] = [line("name"), line("text")];
  return {
    element: h("div", null, logo, h("div", null, title, text)),
    draw({ rows: [caption] }) {
      text.hidden = !caption.text;
      writeLine(title, caption.title);
      writeLine(text, caption.text);
      return Boolean(caption.title);
    },
  };
}

/** @type {(logo: HTMLElement) => Graphic} One panel of a bracket, or one group. */
function draw(logo) {
  const [name, stage, drawing] = [line("event"), line("stage"), h("div", { class: "draw fitted" })];
  const element = h("div", null, h("header", null, logo, h("div", null, name, stage)), drawing);
  return {
    element,
    draw({ event, draw, live }) {
      const [part] = partsOf(draw, { matches: live });
      if (!part) return false;
      writeLine(name, event.name);
      writeLine(stage, joined([event.section, part.title]));
      fill(drawing, drawPart(part));
      element.style.setProperty("--columns", String("rows" in part ? 1 + part.rows.length / 2 : part.columns.length));
      fitDrawing(drawing, 8, 30, DRAW_PX);
      return true;
    },
  };
}

/** @type {(logo: HTMLElement) => Graphic} A team match, with its boards or rubbers. */
function boards(logo) {
  const [stage, body] = [line("stage"), h("div")];
  /** @type {(row: Row, middle: string, colours?: string[]) => HTMLElement} */
  const lineOf = (row, middle, colours = []) => {
    const piece = (/** @type {string} */ hand) =>
      h("i", { class: "piece", "data-side": pieceOf(row[`${hand}_side`], colours) });
    const [left, right] = [line("name left"), line("name right")];
    const element = h("div", { class: "line" }, piece("left"), left, h("b", null, middle), right, piece("right"));
    body.append(element);
    writeLine(left, row.left_name);
    writeLine(right, row.right_name);
    return element;
  };
  return {
    element: h("div", null, h("header", null, logo, stage), body),
    draw({ event, rows: [match], boards = [], colours }) {
      writeLine(stage, joined([event.name, event.section, match.round]));
      fill(body);
      lineOf(
        match,
        match.left_score ? `${match.left_score}–${match.right_score}` : sayAs("between two teams", "v"),
      ).classList.add("teams");
      for (const row of boards) lineOf(row, row.result || row.title, colours);
      return boards.length > 0;
    },
  };
}
