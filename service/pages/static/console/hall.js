/** Sections in one hall: table numbers that run on from one to the next, and a clock that they share. */

import { h } from "../dom.js";
import { ask } from "../kit/dialogs.js";
import { countIn, input, refusal } from "../kit/forms.js";
import { counted } from "../kit/words.js";
import { familyOf } from "../sports/index.js";
import { act, desk, read } from "./desk.js";

/** @import { Overview } from "../kit/types.js" */

/** @type {(overview: Overview) => number} The tables that a section needs for its present field. */
const tablesFor = (overview) =>
  Math.ceil(familyOf(overview.sport).tablesFor?.(overview) ?? Math.floor(overview.entrants / 2));

export async function hallDialog() {
  const open = desk.sections.filter((each) => each.phase !== "finished");
  /** @type {Overview[]} */
  const overviews = await Promise.all(open.map((each) => read("", { section: each.section })));
  const numbered = overviews.some(({ rules }) => rules.first_table > 1);
  let next = 1;
  const fields = open.map(({ name }, at) => {
    const [overview, needs] = [overviews[at], tablesFor(overviews[at])];
    // Named tables, and a movement that has begun, keep their numbers.
    const kept = overview.rules.courts.length > 0 || (!!familyOf(overview.sport).byBoard && overview.round > 0);
    const first = numbered || kept ? overview.rules.first_table : next;
    next = Math.max(next, first + needs);
    const hint = `It needs ${counted(needs, "table")} for its present field.`;
    return [
      input(`First table of ${name}`, `first-${at}`, { value: first, readonly: kept, inputmode: "numeric", hint }),
      input(`${name} shares the clock`, `clock-${at}`, { type: "checkbox", checked: overview.rules.shared_clock }),
    ];
  });
  const about = h("p", { class: "muted" }, "Leave a gap for late entries. New numbers hold from the next pairing.");
  ask("Share tables and clock", [about, ...fields], "Save", (values) => {
    const firsts = open.map((_, at) => countIn(values[`first-${at}`], `first-${at}`) ?? 1);
    for (const [at, first] of firsts.entries()) {
      const inside = firsts.findIndex((other, of) => other < first && first < other + tablesFor(overviews[of]));
      if (inside < 0) continue;
      const free = firsts[inside] + tablesFor(overviews[inside]);
      throw refusal(`${open[inside].name} plays at table ${first}. Start from ${free} or later.`, `first-${at}`);
    }
    const rulesOf = (/** @type {number} */ at) => ({ first_table: firsts[at], shared_clock: `clock-${at}` in values });
    return act(open.map(({ section }, at) => ({ type: "change_rules", section, rules: rulesOf(at) })));
  });
}
