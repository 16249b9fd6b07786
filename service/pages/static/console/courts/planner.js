/** The planner: when the draws would finish on so many courts. It changes nothing. */

import { fill, h } from "../../dom.js";
import { dialog } from "../../kit/dialogs.js";
import { countIn, form, input, wholeIn } from "../../kit/forms.js";
import { clockOf } from "../../kit/schedule.js";
import { cell, table } from "../../kit/tables.js";
import { counted } from "../../kit/words.js";
import { read } from "../desk.js";
import { schedule } from "./common.js";

/** @import { Time } from "../../kit/schedule.js" */
/**
 * @typedef {{early: Time, likely: Time, late: Time}} Range
 * @typedef {{name: string, matches: number, minutes: number, ends: Range | null}} Draw
 * @typedef {{courts: number, starts: Time, matches: number, ends: Range | null, busy: number, sections: Draw[], notes: string[]}} Plan
 */

export function plannerDialog() {
  const answer = h("div", { class: "stack", role: "status" });
  const figure = { inputmode: "numeric" };
  const fields = h(
    "div",
    { class: "fields" },
    input("Courts", "courts", { ...figure, value: schedule().courts.length || null, required: true }),
    input("Minutes for a match", "minutes", { ...figure, placeholder: "As set" }),
    input("First match at", "start", { type: "time", hint: "Empty for now." }),
    input("Day", "day", { type: "date", hint: "Empty for today." }),
    input("Minutes of rest", "rest_minutes", { ...figure, placeholder: "As set" }),
  );
  const work = async (/** @type {Record<string, string>} */ { courts, minutes, start, day, rest_minutes: rest }) => {
    fill(answer);
    const count = countIn(courts, "courts");
    const plan = await read("plan", {
      // The courts as they stand may be closed or kept for a draw, which a bare number would not say.
      courts: count === schedule().courts.length ? null : count,
      minutes: countIn(minutes, "minutes"),
      rest_minutes: wholeIn(rest, "rest_minutes"),
      start: day ? `${day}T${start || "09:00"}` : start || null,
    });
    fill(answer, told(plan));
    answer.scrollIntoView({ block: "nearest" });
  };
  dialog(
    "When will it finish?",
    form(null, work, fields, h("div", { class: "row actions" }, h("button", { class: "primary" }, "Work it out"))),
    answer,
  );
}

/** @param {Plan} plan */
function told({ courts, starts, matches, ends, busy, sections, notes }) {
  if (!ends) return h("p", null, "There is nothing to play. Enter the draws first.");
  const at = (/** @type {Time} */ time) => (time.day === starts.day ? time.clock : clockOf(time));
  const line = (/** @type {Draw} */ draw) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, draw.name),
      cell(draw.matches, "number"),
      cell(draw.minutes, "number"),
      cell(draw.ends && at(draw.ends.likely), "number"),
    );
  const load = `${counted(matches, "match")} on ${counted(courts, "court")} from ${clockOf(starts)}, in use ${busy}% of the time.`;
  return [
    h("h3", null, `About ${at(ends.likely)}. Eight days in ten end between ${at(ends.early)} and ${at(ends.late)}.`),
    h("p", null, load),
    table("Draws", ["Draw", ["Matches", "number"], ["Minutes each", "number"], ["Ends", "number"]], sections.map(line)),
    ...notes.map((note) => h("p", { class: "notice warn" }, note)),
  ];
}
