/** One match, board by board, for the keyboard: Enter records a line and goes down to the table's next board. */

import { Problem } from "../../api.js";
import { h, write } from "../../dom.js";
import { number } from "../../figures.js";
import { button, dialog } from "../../kit/dialogs.js";
import { input, readable } from "../../kit/forms.js";
import { directs } from "../../kit/page.js";
import { coalesced, paintRows } from "../../kit/paint.js";
import { segmentTitle } from "../../kit/parts.js";
import { cell, table } from "../../kit/tables.js";
import { versus } from "../../kit/words.js";
import { conditions, seatName } from "../../sports/bridge.js";
import { act, desk, read } from "../desk.js";
import { confirmMoves } from "../preview.js";
import { discardEntry, entryField, sendEntry } from "../unsent.js";
import { moveBoard, turnTable } from "./bridge-slips.js";

/** @import { Board, BoardLine } from "../../sports/bridge.js" */
/**
 * @typedef {Board & {segment: number, lines: BoardLine[], points: number[] | null}} BoardRow
 * @typedef {{round: number, names: string[], unit: string, boards: BoardRow[], won: number[] | null, vps: number[] | null,
 *   half_time: number[] | null}} Comparison
 */

/** @type {(line: BoardLine) => string} */
const idOf = (line) => `line-${line.table}-${line.board}`;

/** @type {(line: BoardLine) => Record<string, any>} */
const placeOf = ({ match, table, board, ns, ew }) => ({ match, table, board, ns: ns.entrant, ew: ew.entrant });

/** @type {(line?: BoardLine) => string} */
const seating = (line) => JSON.stringify(line && [line.table, line.half, line.ns]);

/** @param {string} id The match's. */
export async function boardGrid(id) {
  /** @type {Comparison} */
  let match = await read(`bridge/matches/${id}`);
  const [rows, total] = [h("tbody"), h("p", { class: "notice", "aria-live": "polite", tabindex: -1 })];
  const columns = Math.max(...match.boards.map((row) => row.lines.length));
  const halves = match.boards.some((row) => row.segment > 1);
  /** @type {Map<string, string>} Refusals, by field. */
  const refused = new Map();
  const box = (/** @type {BoardLine} */ line) =>
    /** @type {HTMLInputElement | null} */ (document.getElementById(idOf(line)));

  const show = () => {
    const items = match.boards.map((row, at) => ({
      row,
      round: match.round,
      problems: row.lines.map((line) => refused.get(idOf(line))),
      moved: row.lines.map((line, column) => seating(line) !== seating(match.boards[at - 1]?.lines[column])),
      half:
        halves && row.segment !== match.boards[at - 1]?.segment ? segmentTitle(desk.overview.sport, row.segment) : "",
    }));
    paintRows(rows, items, (item) => String(item.row.board), boardRow);
    const both = (/** @type {number[]} */ figures) => figures.map((each) => number(each)).join(" – ");
    const sums = [
      match.won && (columns > 1 || match.won.some(Boolean)) && `${both(match.won)} ${match.unit}`,
      match.vps && `${both(match.vps)} VPs`,
      match.half_time && `Half time ${both(match.half_time)}`,
    ];
    write(total, sums.filter(Boolean).join(" · ") || "Nothing has been compared yet.");
  };
  const reload = coalesced(async () => {
    match = await read(`bridge/matches/${id}`);
    show();
  });

  /** @type {(line: BoardLine, field: HTMLInputElement) => Promise<void>} */
  const record = async (line, field) => {
    const result = field.value.trim();
    field.defaultValue = field.value;
    field.setAttribute("aria-busy", "true");
    refused.delete(idOf(line));
    try {
      await sendEntry(field, (committed) => act({ type: "record_board", ...placeOf(line), result }, committed));
      await reload();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refused.set(idOf(line), readable(error.detail));
      Object.assign(box(line) ?? {}, { defaultValue: "", value: result });
      show();
    }
    field.removeAttribute("aria-busy");
  };

  /** From a match at one table that is complete, to the next that is not. */
  const goOn = async () => {
    /** @type {import("../../kit/types.js").Round} */
    const { matches } = await read(`rounds/${match.round}`);
    const at = matches.findIndex((each) => each.match === id);
    if (matches[at].status !== "finished" || !element.isConnected) return;
    const next = [...matches.slice(at), ...matches].find((each) => each.status === "pending");
    if (next) await boardGrid(next.match);
    else element.close();
  };

  /**
   * The boards that Enter goes through from a field. It keeps out of a second half that has not begun, and out of a
   * first half that is all in.
   * @param {EventTarget | null} field
   */
  const inHand = (field) => {
    const half = match.boards.find((row) => row.lines.some((line) => box(line) === field))?.segment;
    const apart =
      half === 1 ? match.round === desk.overview.current_round && desk.overview.label.endsWith("a") : !!match.half_time;
    return match.boards.filter((row) => !apart || row.segment === half);
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const boards = event.key === "Enter" ? inHand(event.target) : match.boards;
    const order = Array.from({ length: columns }, (_, at) => boards.flatMap((row) => row.lines[at] ?? [])).flat();
    const at = order.findIndex((line) => box(line) === event.target);
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    const [line, field] = [order[at], event.target];
    if (!step || !line || !(field instanceof HTMLInputElement)) return;
    event.preventDefault();
    const changed =
      event.key === "Enter" && field.value.trim() !== (line.result ?? "") && !field.hasAttribute("aria-busy");
    if (changed && line.status === "entered" && directs(desk.me)) return correct(line, field);
    const recorded = changed && record(line, field);
    if (event.key === "Enter" && at === order.length - 1) {
      // Left in the last cell, the cursor would take the next table's first line for a correction.
      total.focus();
      if (recorded && columns === 1) recorded.then(goOn).catch(() => {});
    }
    const next = order[at + step] && box(order[at + step]);
    next?.focus();
    next?.select();
  };

  /** @param {(id: string) => Promise<HTMLElement>} open Its dialog takes the grid's place, and then gives it back. */
  const mend = async (open) => (await open(id)).addEventListener("close", () => boardGrid(id));

  const results = Array.from({ length: columns }, () => ["Result", ["NS", "number"]]);
  const headings = ["Board", ...results.flat(), ...match.names.map((name) => [name, "number wrap"])];
  const examples = ["4SX N -1", "3NT S 10", "620", "pass", "A+/A-", "not played"].flatMap((each) => [
    h("kbd", null, each),
    " ",
  ]);
  show();
  const element = dialog(
    versus(match),
    total,
    h("p", { class: "muted small" }, "Type a line, then Enter: ", examples),
    table("Boards", headings, rows),
    directs(desk.me) &&
      h(
        "div",
        { class: "row" },
        button("Sat the wrong way round", () => mend(turnTable), { class: "small" }),
        button("Entered on the wrong board", () => mend(moveBoard), { class: "small" }),
      ),
  );
  element.classList.add("broad", "boards");
  element.classList.toggle("crowded", columns > 2);
  element.addEventListener("keydown", onKey);
  element.addEventListener(
    "close",
    desk.feed.on("position", () => reload().catch(() => {})),
  );
  // A line that was typed and not recorded is still owed, so the cursor does not pass over it.
  [...rows.querySelectorAll("input")].find((each) => !each.value || each.matches(".unsaved"))?.focus();
}

/** @param {{row: BoardRow, round: number, problems: (string | undefined)[], moved: boolean[], half: string}} item */
function boardRow({ row, round, problems, moved, half }) {
  const lines = row.lines.flatMap((line, at) => {
    const field = h("input", {
      id: idOf(line),
      value: line.result ?? "",
      placeholder: line.status === "hidden" ? "entered" : null,
      size: 14,
      autocomplete: "off",
      spellcheck: "false",
      "aria-label": `Board ${line.board} at table ${line.table}`,
      "aria-invalid": problems[at] && true,
    });
    const seats =
      moved[at] && h("p", { class: "small" }, h("b", null, `Table ${line.table}`), ` NS ${seatName(line.ns)}`);
    const problem = problems[at] && h("p", { class: "problem", role: "alert" }, problems[at]);
    const entry = entryField(field, {
      place: Object.values(placeOf(line)),
      title: `Round ${round}, board ${line.board} at table ${line.table}`,
      recorded: line.result ?? "",
      match: line.match,
      round,
      line: true,
    });
    return [
      cell([seats, entry, !!line.fouled && h("span", { class: "badge warn" }, "fouled"), problem]),
      cell(number(line.score), "number"),
    ];
  });
  const board = h(
    "th",
    { scope: "row", title: conditions(row) },
    half && h("p", { class: "small" }, half),
    row.board,
    h("small", { class: "muted" }, ` ${row.dealer}/${row.vulnerable}`),
  );
  return h(
    "tr",
    null,
    board,
    lines,
    [0, 1].map((side) => cell(number(gain(row.points, side)), "number strong")),
  );
}

/**
 * As on a scorecard, a swing is written only for the side that gained it.
 * @type {(points: number[] | null, side: number) => number | null}
 */
function gain(points, side) {
  return !points || (points[side] <= 0 && points[0] === -points[1]) ? null : points[side];
}

/** @type {(line: BoardLine, field: HTMLInputElement) => void} */
function correct(line, field) {
  const result = field.value.trim();
  const element = confirmMoves({
    title: `Correct board ${line.board} at table ${line.table}`,
    fields: [
      input("Result", "result", { value: result, hint: `It stands as ${line.result}. Leave empty to take it away.` }),
      input("Reason", "reason", { required: true }),
    ],
    commands: (values) => ({
      type: values.result ? "correct_board" : "clear_board",
      ...placeOf(line),
      ...(values.result && { result: values.result }),
      replaces: line.result,
      reason: values.reason,
    }),
    confirm: "Confirm the correction",
    committed: () => discardEntry(field),
  });
  element.querySelectorAll("input")[1].focus();
  element.addEventListener("close", () => boardGrid(line.match));
}
