/** Mending a table that sat the wrong way round, and a result that was entered on the wrong board. */

import { h } from "../../dom.js";
import { dialog } from "../../kit/dialogs.js";
import { input, labelled, refusal, select } from "../../kit/forms.js";
import { seatName } from "../../sports/bridge.js";
import { read } from "../desk.js";
import { confirmMoves } from "../preview.js";

/** @import { BoardLine } from "../../sports/bridge.js" */

/** @type {(id: string) => Promise<{lines: BoardLine[], tables: number[]}>} */
async function linesOf(id) {
  /** @type {{boards: {lines: BoardLine[]}[]}} */
  const { boards } = await read(`bridge/matches/${id}`);
  const lines = boards.flatMap((row) => row.lines).sort((a, b) => a.table - b.table || a.board - b.board);
  return { lines, tables: [...new Set(lines.map((line) => line.table))] };
}

/** @param {string} id The match's. */
export async function turnTable(id) {
  const { lines, tables } = await linesOf(id);
  const key = (/** @type {BoardLine} */ line) => `turned-${line.table}-${line.board}`;
  // At a single table that nobody has turned yet, the usual case is all of its boards.
  const all = tables.length === 1 && !lines.some((line) => line.turned);
  const boxes = (/** @type {number} */ table) => {
    const own = lines.filter((line) => line.table === table);
    const due = own[0].turned ? own[0].ew : own[0].ns;
    return h(
      "fieldset",
      null,
      h("legend", null, `Table ${table}, where ${seatName(due)} should start North-South`),
      h(
        "div",
        { class: "row ticks" },
        own.map((line) => input(`Board ${line.board}`, key(line), { type: "checkbox", checked: all || line.turned })),
      ),
    );
  };
  return confirmMoves({
    title: "Sat the wrong way round",
    fields: [
      h("p", null, "Tick the boards on which the pairs had each other’s directions. The results stay as entered."),
      tables.map(boxes),
    ],
    commands: (values) => {
      const changed = lines.filter((line) => key(line) in values !== !!line.turned);
      if (!changed.length) throw refusal("Tick or clear a board first.", key(lines[0]));
      return tables.flatMap((table) =>
        [true, false].flatMap((turned) => {
          const own = changed.filter((line) => line.table === table && !line.turned === turned);
          return own.length ? { type: "turn_table", match: id, table, turned, boards: own.map((l) => l.board) } : [];
        }),
      );
    },
    confirm: "Confirm",
  });
}

/** @param {string} id The match's. */
export async function moveBoard(id) {
  const { lines, tables } = await linesOf(id);
  const [title, entered] = ["Entered on the wrong board", lines.filter((line) => line.status === "entered")];
  if (!entered.length) return dialog(title, h("p", null, "No board of this match has a result yet."));
  const named = (/** @type {BoardLine} */ line) =>
    `${tables.length > 1 ? `Table ${line.table}, board` : "Board"} ${line.board}: ${line.result}`;
  const boards = [...new Set(lines.map((line) => line.board))].sort((a, b) => a - b);
  const hint = "If that board has a result too, the two change places.";
  return confirmMoves({
    title,
    fields: [
      labelled(
        "The result",
        select(
          { name: "line" },
          entered.map((line, at) => [at, named(line)]),
        ),
      ),
      labelled(
        "Belongs to",
        select(
          { name: "to" },
          boards.map((each) => [each, `Board ${each}`]),
          boards.find((each) => each !== entered[0].board),
        ),
        hint,
      ),
    ],
    commands: (values) => {
      const { table, board, result } = entered[Number(values.line)];
      return { type: "move_board", match: id, table, board, replaces: result, to: Number(values.to) };
    },
    confirm: "Move the result",
  });
}
