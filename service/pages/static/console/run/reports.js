/** Results from phones that wait for the director: unconfirmed ones, and ones that differ. */

import { h } from "../../dom.js";
import { button } from "../../kit/dialogs.js";
import { panel } from "../../kit/page.js";
import { courtName } from "../../kit/schedule.js";
import { unbroken } from "../../kit/tables.js";
import { capital, versus, where } from "../../kit/words.js";
import { readBack } from "../../sports/index.js";
import { act, family } from "../desk.js";
import { confirmMoves } from "../preview.js";
import { correct } from "./match.js";

/** @import { Match, Report } from "../../kit/types.js" */

/** @param {Match[]} matches */
export function reportsPanel(matches) {
  return panel("Reports to confirm", null, matches.map(reportsOf));
}

/** @param {Match} match */
function reportsOf(match) {
  const place = match.court
    ? courtName(match.court, family().table)
    : where(match) && `${capital(family().table)} ${where(match)}`;
  const result = match.reports?.every((each) => each.line) ? null : match.result;
  const dismiss = () => act({ type: "dismiss_reports", match: match.match });
  const line = (/** @type {string} */ text, /** @type {string} */ source, /** @type {HTMLElement} */ action) =>
    h(
      "li",
      { class: "row" },
      h("span", { class: "grow" }, unbroken(text), " ", h("small", { class: "muted" }, source)),
      action,
    );
  const reported = (/** @type {Report} */ { result, side, by, line: place }, /** @type {number} */ at) => {
    if (place) {
      const [[table, board], replaces] = [place, match.facts?.recorded[at]];
      const commands = () => ({
        ...{ type: "correct_board", match: match.match, table, board, result, replaces },
        reason: "The table’s report is right",
      });
      const adopt = () =>
        confirmMoves({ title: `Correct board ${board}`, commands, confirm: "Confirm the correction" });
      return line(
        `Table ${table}, board ${board}: ${result}, not ${replaces} as recorded`,
        `from ${by}`,
        button("Accept", adopt, { class: "small", id: `accept-${match.match}-${at}` }),
      );
    }
    const accept = () =>
      match.status === "finished"
        ? correct(match, result, "The other report is right")
        : act({ type: "record_result", match: match.match, sides: match.sides, result });
    const from = side === null ? by : `${match.names[side]} (${by})`;
    return line(
      readBack(family(), match, result),
      `from ${from}`,
      button("Accept", accept, { class: "small", id: `accept-${match.match}-${at}` }),
    );
  };
  return h(
    "div",
    { class: "stack report" },
    h(
      "div",
      { class: "row" },
      h("h3", null, [place, versus(match)].filter(Boolean).join(" · ")),
      match.contested && h("span", { class: "badge bad" }, "Reports differ"),
      !result && button("Set aside", dismiss, { class: "small quiet" }),
    ),
    h(
      "ul",
      { class: "lines" },
      result && line(readBack(family(), match, result), "as recorded", button("Keep", dismiss, { class: "small" })),
      match.reports?.map(reported),
    ),
  );
}
