/** The view that a director keeps open: what to do next, the round, the clock, and what has just happened. */

import { h } from "../../dom.js";
import { panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { desk, read } from "../desk.js";
import { extrasOf } from "../sports/index.js";
import { logLines } from "../tabs/log.js";
import { announcementsPanel } from "./announcements.js";
import { bracketPanel } from "./bracket.js";
import { clockPanel } from "./clock.js";
import { draftPanel } from "./draft.js";
import { awaitFile, nextStep, seedFirst } from "./next.js";
import { reportsPanel } from "./reports.js";
import { roundPanel } from "./round.js";
import { awaitsWinner } from "./row.js";
import { stagesPanel } from "./stages.js";

/** @import { Entrant, NextStep } from "../../kit/types.js" */
/** @typedef {import("../desk.js").Tab & {goTo: ReturnType<typeof roundPanel>["goTo"]}} RunTab */

const RECENT = 5;

/** @returns {RunTab} */
export function runTab() {
  const [next, reports, recent] = [h("section", { class: "card stack next" }), h("div"), h("div")];
  const [draft, round, clock, announcements] = [draftPanel(), roundPanel(), clockPanel(), announcementsPanel()];
  const bracket = bracketPanel(round.goTo);
  const stages = stagesPanel();
  const latest = panel("Latest", h("a", { href: "#log", class: "small" }, "Whole log"), recent);
  const extras = h("div", { class: "row" });
  const main = h("div", { class: "stack" }, next, stages.element, draft.element, round.element, extras);
  const element = h(
    "div",
    { class: "run" },
    main,
    h("div", { class: "stack" }, reports, clock.element, announcements.element, latest),
    bracket.element,
  );
  const refresh = async () => {
    /** @type {NextStep} */
    const step = await read("next-step");
    const [log] = await Promise.all([
      read("log", { limit: RECENT }),
      draft.refresh(step.step === "publish"),
      round.refresh([...step.unsettled, ...step.blocking.filter(awaitsWinner)]),
      bracket.refresh(),
      announcements.refresh(),
      stages.refresh(),
    ]);
    const holder = bracket.wide() ? element : main;
    if (bracket.element.parentElement !== holder) holder.append(bracket.element);
    const { round: number, phase, rules } = desk.overview;
    const unseeded =
      step.step === "pair" && !number && !stages.seeded() && outOfRatingOrder((await read("entrants")).entrants);
    const file = ["enter", "pair"].includes(step.step) && desk.ledBy;
    const shown = [
      { ...step, position: 0 },
      number,
      phase,
      rules,
      unseeded,
      desk.ledBy,
      stages.due(),
      desk.sections.length,
    ];
    paint(next, shown, () =>
      file ? awaitFile(file) : unseeded ? seedFirst() : nextStep(step, draft, round.goTo, stages.due()),
    );
    const { sport } = desk.overview;
    paint(extras, sport.name, () => extrasOf(sport).eventButtons?.());
    extras.hidden = !extras.firstChild;
    paint(reports, step.reported, () => reportsPanel(step.reported));
    paint(recent, log.entries, () => logLines(log.entries));
    reports.hidden = !step.reported.length;
    clock.refresh(round.latest());
  };
  return { element, refresh, goTo: round.goTo };
}

/**
 * All that a scorer for the whole hall needs.
 * @returns {RunTab}
 */
export function scorerTab() {
  const round = roundPanel();
  const waiting = h("p", { class: "card muted" }, "The first round has not been published yet.");
  const refresh = async () => {
    await round.refresh([]);
    waiting.hidden = desk.overview.round > 0;
  };
  return { element: h("div", { class: "stack" }, waiting, round.element), refresh, goTo: round.goTo };
}

/** @param {Entrant[]} field In order of seed. */
function outOfRatingOrder(field) {
  const ratings = field.map((each) => each.rating ?? Number.NEGATIVE_INFINITY);
  return ratings.some((rating, at) => at > 0 && rating > ratings[at - 1]);
}
