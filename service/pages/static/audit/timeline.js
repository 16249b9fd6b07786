/** The slider over the log, with the other ways of choosing a moment. */

import { field, fill, h, write } from "../dom.js";
import { shortRound } from "../kit/words.js";
import { say } from "../language.js";
import { asked, remember } from "./address.js";
import { choice, eventLine, form, goTo, known, t } from "./context.js";

/** @type {(round: number, knowledge: string, position: number) => string} */
function asKnown(round, knowledge, position) {
  if (knowledge === "then") return say("After round {round}, as known then", { round });
  if (knowledge === "now") return say("After round {round}, as known now", { round });
  return say("After round {round}, as known at #{position}", { round, position });
}

/**
 * It holds the question that the table answers. With no position chosen, the table follows the log.
 * @param {() => void} changed Called when any part of the question changes.
 */
export function timelineCard(changed) {
  const slider = h("input", { type: "range", min: 1, "aria-label": say("Position in the log") });
  slider.addEventListener("input", () => goTo(Number(slider.value)));
  const [marks, now] = [h("div", { class: "marks", "aria-hidden": true }), h("div", { class: "grow" })];
  const time = h("input", { placeholder: "14:05", autocomplete: "off", required: true });
  const round = choice([], { onchange: chooseRound });
  const tiebreaks = h("input", {
    value: asked("tiebreaks"),
    onchange: changed,
    autocomplete: "off",
    spellcheck: "false",
  });
  const pin = h("button", { "aria-pressed": false, onclick: togglePin }, say("Compare from here"));
  /** @type {string | number | null} */
  let at = asked("at");
  let [rounds, asKnownThen] = [asked("after_round"), asked("known") === "then"];
  let since = Number(asked("since")) || null;

  function chooseRound() {
    const [number, knowledge] = round.value.split(" ");
    [rounds, asKnownThen] = [number || null, knowledge === "then"];
    if (knowledge !== "here") at = null;
    changed();
  }

  function togglePin() {
    since = since ? null : Number(slider.value);
    changed();
  }

  addEventListener("audit-go", (event) => {
    const position = /** @type {CustomEvent} */ (event).detail;
    [at, asKnownThen] = [position === known.timeline.position ? null : position, false];
    slider.value = String(position);
    changed();
  });

  /** Finds the table that is asked for. `show` labels the controls, and is to be called as that table is drawn. */
  async function resolve() {
    const end = known.timeline.position;
    const question = { at, after_round: rounds, known: rounds && asKnownThen ? "then" : null, since };
    const tried = tiebreaks.value.trim() || null;
    const moment = { at: question.at ?? end, known_after: question.known && question.after_round };
    const { position } = await t.get("moment", moment);
    const begun = !question.after_round || Number(question.after_round) <= (await t.get("", { at: position })).round;
    const view = { at: position, after_round: begun ? question.after_round : null, tiebreaks: tried };
    const knowledge = position === end ? "now" : question.known ? "then" : "here";
    /** @param {any} source The event at the position on show. */
    function show(source) {
      fill(now, eventLine(source));
      if (at === question.at) slider.value = String(position);
      pin.setAttribute("aria-pressed", String(since !== null));
      write(pin, since ? say("Comparing with #{position}", { position: since }) : say("Compare from here"));
      listRounds(view.after_round ? `${view.after_round} ${knowledge}` : "", position);
      remember({ ...question, tiebreaks: tried });
    }
    return { view, since: question.since, knowledge, show };
  }

  let listed = "";

  /** @type {(chosen: string, position: number) => void} */
  function listRounds(chosen, position) {
    const options = Array.from({ length: known.overview.round }, (_, i) => i + 1).flatMap((n) =>
      ["then", "now", ...(chosen === `${n} here` ? ["here"] : [])].map((knowledge) => [
        `${n} ${knowledge}`,
        asKnown(n, knowledge, position),
      ]),
    );
    if (listed !== String(options))
      fill(
        round,
        [["", say("All so far")], ...options].map(([value, text]) => h("option", { value }, text)),
      );
    listed = String(options);
    round.value = chosen;
  }

  /** Redraws what depends on the length of the log. */
  function extend() {
    const end = known.timeline.position;
    slider.max = String(end);
    tiebreaks.placeholder = known.overview.rules.tiebreaks.join(" ");
    const mark = (/** @type {any} */ each) => {
      const label = each.type === "round_published" && shortRound(each.label.match(/\d+/)?.[0] ?? "");
      const element = h(
        "span",
        { class: `mark ${each.type}`, title: each.label, onclick: () => goTo(each.position) },
        label,
      );
      element.style.left = `${((each.position - 1) / Math.max(end - 1, 1)) * 100}%`;
      return element;
    };
    fill(marks, known.timeline.landmarks.map(mark));
  }

  const jump = async () => goTo((await t.get("moment", { at: time.value })).position);
  const element = h(
    "section",
    { class: "card stack tight", "aria-label": say("Timeline") },
    h(
      "div",
      { class: "row moment" },
      now,
      pin,
      h("button", { onclick: () => goTo(known.timeline.position) }, say("Now")),
    ),
    h("div", { class: "timeline" }, slider, marks),
    h(
      "div",
      { class: "fields" },
      form(jump, field(say("Go to a time or position"), time)),
      field(say("Rounds counted"), round),
      field(say("Try other tie-breaks"), tiebreaks),
    ),
  );
  return { element, extend, resolve };
}
