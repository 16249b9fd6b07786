/** Setting up the shared courts: their names, the draws that share them, and the players' rest. */

import { h } from "../../dom.js";
import { ask } from "../../kit/dialogs.js";
import { countIn, input, listIn, refusal, wholeIn } from "../../kit/forms.js";
import { shares } from "../../kit/schedule.js";
import { act, desk } from "../desk.js";
import { familyFor, schedule } from "./common.js";

const MOST_COURTS = 200;

/**
 * The courts that were typed: how many, or their names.
 * @param {string} text
 */
function courtsIn(text) {
  const names = listIn(text);
  if (names.length !== 1 || !/^\d+$/.test(names[0])) return names;
  const count = countIn(names[0], "courts") ?? 0;
  if (count > MOST_COURTS) throw refusal(`A hall has at most ${MOST_COURTS} courts.`, "courts");
  return Array.from({ length: count }, (_, at) => String(at + 1));
}

export function settingsDialog() {
  const now = schedule();
  const [set, names] = [now.settings ?? {}, now.courts.map((each) => each.name).join(", ")];
  const able = desk.sections.filter((each) => !familyFor(each).byBoard);
  /** @type {(label: string, name: string, value: unknown, hint?: string) => HTMLElement} */
  const figure = (label, name, value, hint) => input(label, name, { value, inputmode: "numeric", hint });
  const sharing = able.map((each) =>
    input(each.name, `shares-${each.section}`, {
      type: "checkbox",
      checked: now.settings ? shares(now, each.section) : familyFor(each).queued || able.length === 1,
    }),
  );
  const limits = ["singles", "doubles", "total"];
  const fields = [
    input("Courts", "courts", {
      value: names,
      required: !now.settings,
      hint: `How many, such as 8, or their names: 1, 2, Show court.${now.settings ? " Empty stops sharing." : ""}`,
    }),
    h(
      "div",
      { class: "fields" },
      figure("Minutes of rest", "rest_minutes", set.rest_minutes, "Empty for the sport’s own."),
      figure(
        "Minutes for a match",
        "match_minutes",
        set.match_minutes,
        "For estimates, until matches have been timed.",
      ),
    ),
    input("Call matches automatically", "auto", { type: "checkbox", checked: set.auto }),
    h(
      "fieldset",
      { hidden: able.length < 2, "data-field": "sections" },
      h("legend", null, "Draws that share them"),
      h("div", { class: "fields" }, sharing),
    ),
    h(
      "details",
      { hidden: able.length < 2 },
      h("summary", null, "Minutes for a match in each draw"),
      h(
        "div",
        { class: "fields" },
        able.map(({ section, name }) => figure(name, `minutes-${section}`, set.section_minutes?.[section])),
      ),
    ),
    h(
      "details",
      null,
      h("summary", null, "Doubles, limits and hours"),
      h(
        "div",
        { class: "fields" },
        figure("Minutes of rest after doubles", "doubles_rest_minutes", set.doubles_rest_minutes),
        limits.map((kind) =>
          figure(`Most ${kind === "total" ? "matches" : kind} a day`, kind, set.daily_limit?.[kind]),
        ),
        input("First call of a day", "hours", { type: "time", value: set.hours?.[0] }),
        input("Last call of a day", "last", { type: "time", value: set.hours?.[1] }),
      ),
    ),
  ];
  ask("Courts and rest", fields, "Save", (values) => {
    if (!values.hours !== !values.last)
      throw refusal("Give both the first call and the last, or neither.", values.hours ? "last" : "hours");
    const most = limits.map((kind) => [kind, countIn(values[kind], kind)]).filter(([, count]) => count);
    const lengths = able.map(({ section }) => [section, countIn(values[`minutes-${section}`], `minutes-${section}`)]);
    return act({
      type: "set_courts",
      // A name may hold a comma, so names that were not touched are not read again.
      courts: now.settings && values.courts === names ? null : courtsIn(values.courts),
      auto: "auto" in values,
      rest_minutes: wholeIn(values.rest_minutes, "rest_minutes"),
      doubles_rest_minutes: wholeIn(values.doubles_rest_minutes, "doubles_rest_minutes"),
      match_minutes: countIn(values.match_minutes, "match_minutes"),
      section_minutes: Object.fromEntries(lengths.filter(([, minutes]) => minutes)),
      daily_limit: most.length ? Object.fromEntries(most) : null,
      hours: values.hours ? [values.hours, values.last] : null,
      sections: able.map((each) => each.section).filter((id) => `shares-${id}` in values),
    });
  });
}
