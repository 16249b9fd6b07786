/** Why one entrant is above another: one sentence, and the figures behind it. */

import { h } from "../dom.js";
import { inFull } from "../figures.js";
import { say } from "../language.js";
import { cell, table } from "./tables.js";

/**
 * @typedef {{text: string, value: number | null, counted: boolean, round: number | null}} Term
 * @typedef {{title: string, decides: boolean, workings: {value: number | null, rule: string, terms: Term[]}[]}} Step
 * @param {{summary: string, entrants: {name: string}[], steps: Step[], qualification: string[]}} why
 */
export function explanation({ summary, entrants, steps, qualification }) {
  const rows = steps.map((step) =>
    h(
      "tr",
      { class: step.decides ? "strong" : null },
      h("th", { scope: "row" }, step.title),
      step.workings.map((working) => cell(inFull(working.value), "number")),
    ),
  );
  const decisive = steps.find((step) => step.decides);
  const workings = decisive?.workings.map(({ terms }, at) => [
    h("h3", null, entrants[at].name),
    h("ul", null, terms.map(term)),
  ]);
  const figures = h(
    "details",
    null,
    h("summary", null, say("The figures")),
    table(say("Figures"), [say("Compared by"), ...entrants.map((each) => [each.name, "number wrap"])], rows),
    h("div", { class: "working small" }, h("p", { class: "muted" }, decisive?.workings[0].rule), workings),
  );
  return h(
    "div",
    { class: "why" },
    h("p", null, summary),
    qualification.map((line) => h("p", { class: "small" }, line)),
    steps.length > 0 && figures,
  );
}

/** @param {Term} term */
function term({ text, value, counted, round }) {
  const line = `${round ? `${say("Round {round}", { round })}: ` : ""}${text}${value === null ? "" : ` (${inFull(value)})`}`;
  return h("li", null, counted ? line : [h("s", null, line), " ", say("not counted")]);
}
