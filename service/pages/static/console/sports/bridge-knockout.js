/** What a director can do to a bridge knockout match: give a carry-over, or record that a team concedes. */

import { ask, choice } from "../../kit/dialogs.js";
import { input, labelled, select } from "../../kit/forms.js";
import { versus } from "../../kit/words.js";
import { act, calls, desk } from "../desk.js";
import { offer } from "../offers.js";

/** @import { Match } from "../../kit/types.js" */

/** @param {Match} match */
export function knockoutChoices(match) {
  const concedes = (/** @type {string} */ entrant, /** @type {number} */ at) =>
    offer(`${match.names[at]} concedes`, `The IMPs stand, and ${match.names[1 - at]} goes through.`, {
      type: "concede",
      match: match.match,
      entrant,
    });
  return [
    ...desk.sections
      .filter((each) => each.section !== calls.section)
      .map(({ section, name }) =>
        offer(`Carry over from ${name}`, "Part of the margin of their match there.", {
          type: "carry_over",
          match: match.match,
          from_section: section,
        }),
      ),
    choice("Carry-over", "IMPs with which one team starts.", () => carryOver(match)),
    ...(match.status === "finished" ? [] : match.sides.map(concedes)),
  ];
}

/** @param {Match} match */
function carryOver(match) {
  const teams = match.sides.map((side, at) => [side, match.names[at]]);
  const fields = [
    labelled("For", select({ name: "entrant" }, teams)),
    input("IMPs", "imps", { required: true, hint: "As in 6.5 or 4 1/3. 0 takes it away." }),
  ];
  ask(`Carry-over in ${versus(match)}`, fields, "Save", ({ entrant, imps }) =>
    act({ type: "carry_over", match: match.match, entrant, imps: imps.trim().replace(",", ".") }),
  );
}
