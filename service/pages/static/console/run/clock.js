/** The round clock's controls, and the halves of a round. */

import { h } from "../../dom.js";
import { ask, button, choice, dialog } from "../../kit/dialogs.js";
import { input, numberIn, refusal } from "../../kit/forms.js";
import { clock } from "../../kit/live.js";
import { panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { act, desk } from "../desk.js";
import { offer } from "../offers.js";

/** @import { Round } from "../../kit/types.js" */

export function clockPanel() {
  const controls = h("div", { class: "row lesser" });
  /** @type {Round | null} */
  let round = null;
  const more = button("More", () => moreSheet(round), { class: "quiet small", "aria-label": "More for the clock" });
  const shared = h(
    "p",
    { class: "muted small", hidden: true },
    "Shared with other sections: these buttons work for all.",
  );
  const element = panel("Clock", more, clock(desk.feed), controls, shared);
  const show = () => {
    const { state } = desk.feed.get("clock") ?? {};
    const halves = !!round && round.segment < round.segments && !round.in_break;
    element.hidden = desk.overview.phase === "finished";
    shared.hidden = !desk.overview.rules.shared_clock || desk.sections.length < 2;
    paint(controls, [state, halves, round?.round], () => buttons(state, halves, !!round?.round));
  };
  desk.feed.on("clock", show);
  return {
    element,
    /** @param {Round | null} latest */
    refresh(latest) {
      round = latest;
      show();
    },
  };
}

/** @type {(state: string | undefined, halves: boolean, started: boolean) => import("../../dom.js").Child} */
function buttons(state, halves, started) {
  if (!started) return h("p", { class: "muted small" }, "It can start once a round is published.");
  const send = (/** @type {string} */ type) => () => act({ type });
  const nudge = (/** @type {string} */ label, /** @type {number} */ seconds) =>
    button(label, () => act({ type: "adjust_clock", seconds }));
  const going = state === "running" || state === "overtime";
  const begin = () => (desk.overview.rules.segment_seconds ? act({ type: "start_clock" }) : startDialog());
  return [
    state === "idle" && button("Start the clock", begin),
    going && button("Pause", send("pause_clock")),
    state === "paused" && button("Resume", send("resume_clock"), { class: "primary" }),
    (going || state === "paused") && [nudge("−1 min", -60), nudge("+1 min", 60)],
    halves && button("End this half", send("end_segment")),
  ].flat();
}

/** @param {Round | null} round */
function moreSheet(round) {
  const { state, countdown, starts_at } = desk.feed.get("clock") ?? {};
  const set = (state !== "idle" && state !== "break") || starts_at;
  const choices = [
    state === "idle" && choice("Start with another time", "Another length, or a set time of day.", startDialog),
    set && offer("Reset", "Back to before its start.", { type: "reset_clock" }),
    choice("Count down a break", "On every screen and phone.", countdownDialog),
    countdown && offer("Stop the countdown", "Takes it off the screens.", { type: "cancel_countdown" }),
    (round?.in_break || (round?.segment ?? 1) > 1) &&
      offer("One step back", "To the half or the break before this.", { type: "undo_segment" }),
  ];
  dialog("Clock", h("div", { class: "choices" }, choices));
}

/** @param {string} minutes */
function secondsIn(minutes) {
  const seconds = Math.round((numberIn(minutes, "seconds") ?? 0) * 60);
  if (seconds < 1) throw refusal("Write how many minutes, such as 25.", "seconds");
  return seconds;
}

function startDialog() {
  const usual = desk.overview.rules.segment_seconds / 60 || null;
  const fields = [
    input("Minutes", "seconds", { value: usual, required: true, inputmode: "decimal" }),
    input("Start at", "at", { type: "time", hint: "In the tournament’s time zone. Leave empty to start now." }),
  ];
  ask("Start the clock", fields, "Start", ({ seconds, at }) =>
    act({ type: "start_clock", seconds: secondsIn(seconds), at: at || null }),
  );
}

function countdownDialog() {
  const fields = [
    input("Minutes", "seconds", { required: true, inputmode: "decimal" }),
    input("What it is for", "label", { placeholder: "Lunch" }),
  ];
  ask("Count down a break", fields, "Start", ({ seconds, label }) =>
    act({ type: "start_countdown", seconds: secondsIn(seconds), label }),
  );
}
