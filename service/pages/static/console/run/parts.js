/** The games, rubbers or segments of one match: entering the next, and correcting the others. */

import { h } from "../../dom.js";
import { ask, button, dialog } from "../../kit/dialogs.js";
import { form, input, refusal } from "../../kit/forms.js";
import { directs } from "../../kit/page.js";
import { asMatch, partsList, partTitle } from "../../kit/parts.js";
import { versus } from "../../kit/words.js";
import { readBack } from "../../sports/index.js";
import { act, choose, desk, family } from "../desk.js";
import { confirmMoves } from "../preview.js";
import { boardsSheet } from "./boards.js";
import { reasonField } from "./match.js";

/** @import { Match, Part } from "../../kit/types.js" */

/** @type {(match: Match, part: Part) => {match: string, part: number, sides: string[]}} */
const about = ({ match }, { part, sides }) => ({ match, part, sides });

/** @param {Event} event What is typed then replaces the old result. */
const selectAll = ({ target }) => target instanceof HTMLInputElement && target.select();

/** @param {Match} match */
export function partsSheet(match) {
  if (match.line_ups) return boardsSheet(match, changes);
  const controls = (/** @type {Part} */ part) => {
    if (desk.overview.phase === "finished") return null;
    if (part.due) return entry(match, part);
    if (!directs(desk.me)) return null;
    if (part.result) return changes(match, part);
    return match.facts?.bids && bidsButton(match);
  };
  const element = dialog(versus(match), partsList(match, controls) || h("p", null, "Nothing was played."));
  element.querySelector("input")?.focus();
}

/** @type {(match: Match, part: Part) => HTMLElement} */
function entry(match, part) {
  const [sport, game] = [family(), asMatch(match, part)];
  const send = (/** @type {string} */ typed) =>
    choose({ type: "record_part", ...about(match, part), result: sport.expand(typed.trim()) });
  const quick = sport
    .quick(game)
    .map(([label, result]) => button(label, () => send(result), { title: readBack(sport, game, result) }));
  const turn = { type: "set_first_side", match: match.match, part: part.part, entrant: part.sides[1] };
  const mayTurn = directs(desk.me) && !sport.byBoard && !!desk.overview.sport.side_titles;
  return form(
    null,
    ({ result }) => send(result),
    input(`Result, ${part.names[0]} first`, "result", { required: true, autocomplete: "off" }),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary" }, "Record"),
      quick,
      mayTurn && match.facts?.bids && bidsButton(match),
      mayTurn && button(`Give White to ${part.names[1]}`, () => choose(turn), { class: "quiet small" }),
    ),
  );
}

/** @type {(match: Match, part: Part) => HTMLElement} */
function changes(match, part) {
  const [guards, title] = [{ ...about(match, part), replaces: part.result }, `${partTitle(part)}: ${versus(part)}`];
  const correct = () =>
    confirmMoves({
      title,
      fields: [input("Result", "result", { value: part.result, required: true, onfocus: selectAll }), reasonField()],
      commands: ({ result, reason }) => ({ type: "correct_part", ...guards, result: family().expand(result), reason }),
      confirm: "Confirm the correction",
    });
  const takeBack = () =>
    confirmMoves({
      title,
      fields: reasonField(),
      commands: ({ reason }) => ({ type: "void_part", ...guards, reason }),
      confirm: "Take it back",
    });
  /** @type {(label: string, work: () => unknown) => HTMLElement} */
  const small = (label, work) => button(label, work, { class: "quiet small", "aria-label": `${label}: ${part.title}` });
  return h("div", { class: "row" }, small("Correct", correct), small("Take back", takeBack));
}

/** @param {Match} match */
function bidsButton(match) {
  const fields = () =>
    match.names.map((name, at) =>
      input(name, `bid${at}`, { required: true, hint: "Minutes and seconds, as in 3:10." }),
    );
  /** @type {(values: Record<string, string>, at: number) => number} */
  const seconds = (values, at) => {
    const found = /^(\d{1,3})[:.]([0-5]\d)$/.exec(values[`bid${at}`].trim());
    if (!found) throw refusal("Write minutes and seconds, as in 3:10.", `bid${at}`);
    return Number(found[1]) * 60 + Number(found[2]);
  };
  return button("Enter the bids", () =>
    ask("Sealed bids", fields(), "Record the bids", (values) =>
      act({
        type: "record_bids",
        match: match.match,
        sides: match.sides,
        seconds: [0, 1].map((at) => seconds(values, at)),
      }),
    ),
  );
}
