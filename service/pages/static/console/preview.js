/** A change that is confirmed only after the places it moves have been shown. */

import { fill, h } from "../dom.js";
import { score } from "../figures.js";
import { actions, dialog } from "../kit/dialogs.js";
import { form } from "../kit/forms.js";
import { cell, table } from "../kit/tables.js";
import { counted, versus } from "../kit/words.js";
import { act, calls } from "./desk.js";

/** @import { Child } from "../dom.js" */
/** @import { Command } from "../kit/types.js" */
/**
 * @typedef {{name: string, rank_before: number | null, rank_after: number | null, score_before: number | null,
 *   score_after: number | null}} Move
 * @typedef {{said: string[], qualification: string[], moves: Move[], categories: {category: string, moves: Move[]}[],
 *   pairings: {round: number, published: boolean, automatic: boolean, would_be: string[][]}[]}} Preview
 */

const MOST_MOVES = 40;

/**
 * Opens a dialog whose first submission shows what the commands would do, and whose second does it.
 * @param {object} change
 * @param {string} change.title
 * @param {Child} [change.fields] Without any, the preview is shown at once.
 * @param {(values: Record<string, string>) => Command | Command[]} change.commands
 * @param {string} change.confirm The label of the second step.
 * @param {() => void} [change.committed]
 */
export function confirmMoves({ title, fields, commands, confirm, committed }) {
  const [shown, buttons] = [h("div", { class: "stack preview", "aria-live": "polite" }), actions("Show what changes")];
  const submitter = /** @type {HTMLElement} */ (buttons.firstElementChild);
  let seen = "";
  const forget = () => {
    seen = "";
    fill(shown);
    submitter.textContent = "Show what changes";
  };
  const submit = async (/** @type {Record<string, string>} */ values) => {
    const body = commands(values);
    /** @type {Preview} */
    const preview = await calls.call("POST", "preview", { body });
    // Asked again on confirming: another table's result may have changed who moves.
    const signature = JSON.stringify([body, preview.moves, preview.qualification]);
    if (signature === seen) {
      await act(body, committed);
      return element.close();
    }
    const overtaken =
      seen && h("p", { class: "notice warn" }, "Results have come in meanwhile. This is the effect now.");
    seen = signature;
    fill(shown, overtaken, effects(preview));
    shown.scrollIntoView();
    submitter.textContent = confirm;
  };
  const sheet = form({ oninput: forget }, submit, fields, shown, buttons);
  const element = dialog(title, sheet);
  if (!fields) sheet.requestSubmit();
  return element;
}

/** @param {Preview} preview */
function effects({ said, qualification, moves, categories, pairings }) {
  // A knockout follows by itself, and `said` already tells how.
  const asked = pairings.filter((each) => !each.automatic);
  const repaired = asked.map(({ round, published, would_be }) => {
    const fate = published ? "It stands as it was paired." : "Pair it again to take this into account.";
    const instead = would_be.slice(0, 3).map((names) => versus({ names }));
    return h(
      "p",
      { class: "small muted" },
      `Round ${round} would have been paired otherwise (${instead.join("; ")}). ${fate}`,
    );
  });
  return [
    h("p", { class: "notice" }, said.slice(0, 4).join(" "), said.length > 4 && ` And ${said.length - 4} more changes.`),
    ...qualification.map((line) => h("p", { class: "notice warn" }, line)),
    moves.length ? movesTable("Places that move", moves) : h("p", null, "Nobody changes place."),
    ...categories.filter((each) => each.moves.length).map((each) => movesTable(each.category, each.moves)),
    ...repaired,
  ];
}

/** @type {(title: string, moves: Move[]) => HTMLElement} */
function movesTable(title, moves) {
  const change = (/** @type {string} */ before, /** @type {string} */ after) =>
    before === after ? before : `${before || "–"} → ${after || "–"}`;
  const rows = moves.slice(0, MOST_MOVES).map((move) => {
    const gain = (move.rank_before ?? 0) - (move.rank_after ?? 0);
    const badge = gain !== 0 && move.rank_before && move.rank_after;
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, move.name),
      cell(change(score(move.rank_before), score(move.rank_after)), "number strong"),
      cell(
        badge && h("span", { class: `badge ${gain > 0 ? "good" : "bad"}` }, gain > 0 ? `up ${gain}` : `down ${-gain}`),
      ),
      cell(change(score(move.score_before), score(move.score_after)), "number"),
    );
  });
  const rest = moves.length - rows.length;
  return h(
    "div",
    { class: "moves" },
    table(title, [title, ["Place", "number"], ["Change", "unnamed"], ["Score", "number"]], rows),
    rest > 0 && h("p", { class: "small muted" }, `And ${counted(rest, "other")} further down.`),
  );
}
