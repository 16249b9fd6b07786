/** What to do next, what blocks it, and the one button that does it. */

import { h } from "../../dom.js";
import { isKnockout } from "../../draw/draw.js";
import { ask, button } from "../../kit/dialogs.js";
import { courtName } from "../../kit/schedule.js";
import { capital, counted, plural, versus, where } from "../../kit/words.js";
import { pageOf } from "../../section.js";
import { act, desk, family, finishLabel } from "../desk.js";
import { enterDialog } from "../entrants/form.js";
import { pairByHand } from "./by-hand.js";
import { matchSheet } from "./match.js";

/** @import { Match, NextStep } from "../../kit/types.js" */
/** @typedef {{publish: () => Promise<unknown>, publishAll: () => Promise<unknown>}} Publishing */

const NAMED_BLOCKERS = 3;
const BIG = { class: "primary big" };

/**
 * @param {NextStep} next
 * @param {Publishing} draft
 * @param {(match: Match) => void} goTo Puts the cursor in a match's result.
 * @param {boolean} qualifying Whether the section has yet to send its qualifiers on, which comes before finishing.
 */
export function nextStep(next, draft, goTo, qualifying) {
  const entering = isKnockout(desk.overview) ? "Enter an alternate" : "Late entry";
  const late = desk.overview.round > 0 && next.step !== "done" && !desk.ledBy && button(entering, enterDialog);
  const title = h(
    "div",
    { class: "grow" },
    h("p", { class: "eyebrow" }, "Next"),
    h("h2", null, next.text.replace("entrant", family().entrant)),
  );
  const [main, ...others] = buttonsFor(next, draft, qualifying);
  return [
    h("div", { class: "row" }, title, main),
    ...next.reminders.map((text) => h("p", { class: "notice warn" }, text)),
    next.step === "results" && blockers(next.blocking, goTo),
    h(
      "div",
      { class: "row lesser" },
      others,
      late,
      next.reported.length > 0 &&
        button(`Reports to confirm: ${next.reported.length}`, toReports, { class: "attention" }),
    ),
  ];
}

/**
 * In place of entering or pairing, which the file's next save would take back.
 * @param {string} file
 */
export function awaitFile(file) {
  const { round } = desk.overview;
  const title = h("h2", null, `Pair round ${round + 1} in the program that writes ${file}, and save it.`);
  return [
    h("div", null, h("p", { class: "eyebrow" }, "Next"), title),
    round > 0 && h("div", { class: "row lesser" }, h("a", { class: "button", href: "#finish" }, "Finish here")),
  ];
}

/** In place of pairing round 1, since that round is paired by seed. */
export function seedFirst() {
  const knockout = isKnockout(desk.overview);
  const what = knockout ? "the draw is made" : "round 1 is paired";
  const title = h("h2", null, `The field is not in rating order, and ${what} by seed.`);
  const seed = button("Seed by rating", () => act({ type: "seed", by: "rating" }), BIG);
  const asItIs = button(`${knockout ? "Make the draw" : "Pair round 1"} in the present order`, () =>
    act({ type: "pair_round" }),
  );
  return [
    h("div", { class: "row" }, h("div", { class: "grow" }, h("p", { class: "eyebrow" }, "Next"), title), seed),
    h("div", { class: "row lesser" }, asItIs, !knockout && button("Pair by hand", pairByHand)),
  ];
}

/** @type {(next: NextStep, draft: Publishing, qualifying: boolean) => (HTMLElement | false)[]} */
function buttonsFor({ step, blocking, fixed, shared_places }, draft, qualifying) {
  const { round, rounds, rules } = desk.overview;
  const link = (/** @type {string} */ href, /** @type {string} */ text, style = "") =>
    h("a", { class: `button ${style}`, href }, text);
  const field = plural(family().entrant);
  const knockout = isKnockout(desk.overview);
  switch (step) {
    case "enter":
      return [link("#entrants", rules.check_in ? `Enter and check in ${field}` : `Enter ${field}`, BIG.class)];
    case "pair":
      return [
        button(knockout ? "Make the draw" : `Pair round ${round + 1}`, () => act({ type: "pair_round" }), BIG),
        !knockout && button("Pair by hand", pairByHand),
        round ? link("#finish", "Finish here") : link("#entrants", `Add more ${field}`),
      ];
    case "publish":
      if (rules.groups > 1)
        return [
          button("Publish all rounds", draft.publishAll, BIG),
          button(`Publish round ${round + 1}`, draft.publish),
        ];
      return [
        button(knockout ? "Publish the draw" : `Publish round ${round + 1}`, draft.publish, BIG),
        rules.pairing === "round_robin" && button("Publish all rounds", draft.publishAll),
      ];
    case "results":
      if (knockout)
        return [false, h("a", { class: "button", href: pageOf("print/draw"), target: "_blank" }, "Print the bracket")];
      return [
        false,
        h("a", { class: "button", href: pageOf("print/pairings"), target: "_blank" }, "Print pairings"),
        (!rounds || round < rounds) &&
          !desk.ledBy &&
          rules.losses !== 1 &&
          (fixed
            ? button(`Pair round ${round + 1} ahead`, () => act({ type: "pair_round" }))
            : button("Pair without waiting", () => pairEarly(blocking))),
      ];
    case "continue":
      return [
        button("Continue: start the next half", () => act({ type: "continue_round" }), { class: "primary huge" }),
      ];
    case "disputes":
      return [link(pageOf("audit"), "Decide disputes", BIG.class)];
    case "finish":
      return [
        button(finishLabel(), () => act({ type: "finish" }), qualifying ? {} : BIG),
        shared_places > 0 &&
          link("#finish", `${counted(shared_places, family().entrant)} share places: settle them first`),
      ];
    case "done":
      return [link("#finish", "Prizes and files", BIG.class)];
  }
}

/** @type {(matches: Match[], goTo: (match: Match) => void) => HTMLElement} */
function blockers(matches, goTo) {
  const place = family().table;
  const chip = (/** @type {Match} */ match) => {
    const at = where(match) && (match.court ? courtName(match.court, place) : `${capital(place)} ${where(match)}`);
    const late = match.status !== "pending" && `round ${match.round}, ${match.result ?? match.status}`;
    const whole = [at, versus(match), late].filter(Boolean).join(" · ");
    const text = matches.length > NAMED_BLOCKERS && where(match) && !late ? where(match) : whole;
    // A finished match holds the round up only if it ended level, and its sheet names the winner.
    return button(text, () => (match.status === "finished" ? matchSheet(match) : goTo(match)), {
      class: "chip",
      title: whole,
    });
  };
  return h(
    "div",
    {
      class: `row chips ${matches.length > NAMED_BLOCKERS ? "" : "named"}`,
      role: "group",
      "aria-label": `Open ${plural(place)}`,
    },
    matches.map(chip),
  );
}

function toReports() {
  /** @type {HTMLElement | null} */ (document.querySelector(".report button"))?.focus();
}

/** @param {Match[]} open */
function pairEarly(open) {
  const text = `${counted(open.length, family().match)} without a result will be taken as postponed, for this pairing only. The log will say so.`;
  ask("Pair without waiting", h("p", null, text), "Pair anyway", () => act({ type: "pair_round", force: true }));
}
