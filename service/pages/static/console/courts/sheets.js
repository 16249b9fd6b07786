/** All that can be done to one court, or to one match on the board. */

import { h } from "../../dom.js";
import { ask, button, choice, dialog } from "../../kit/dialogs.js";
import { countIn, input, labelled, refusal, select } from "../../kit/forms.js";
import { drawOf, turnOf } from "../../kit/schedule.js";
import { versus } from "../../kit/words.js";
import { pageOf } from "../../section.js";
import { readBack } from "../../sports/index.js";
import { act, choose, read } from "../desk.js";
import { offer } from "../offers.js";
import { command, familyFor, freeCourts, moving, recording, schedule, titleOf } from "./common.js";

/** @import { Later, Listed, Playing, Waiting } from "../../kit/schedule.js" */

/** The causes of waiting that the referee may override, and is warned of first. */
const OVERRIDDEN = ["resting", "time", "follows", "limit", "saved", "hours", "away"];

/** @param {number} table */
export function courtSheet(table) {
  const { courts, playing, sections } = schedule();
  const [court, match] = [courts[table - 1], playing.find((each) => each.table === table)];
  const set = (/** @type {object} */ fields) => ({ type: "set_court", court: table, ...fields });
  const keep = () =>
    ask(
      `Keep ${titleOf(court)}`,
      labelled(
        "For",
        select(
          { name: "kept_for" },
          [["", "Any draw"], ...sections.map((each) => [each.section, each.name])],
          court.kept_for,
        ),
      ),
      "Save",
      ({ kept_for }) => act(set({ kept_for: kept_for || null })),
    );
  const choices = [
    ...(match ? whilePlaying(match) : []),
    court.closed
      ? offer("Open the court", "Matches are called to it again.", set({ closed: false }))
      : offer(
          "Close the court",
          match ? "This match plays on, and none follows it." : "No match is called to it.",
          set({ closed: true }),
        ),
    choice("Keep it for one draw", "Or free it for all again.", keep),
  ];
  dialog(
    match ? `${titleOf(court)}: ${versus(match)}` : titleOf(court),
    h("div", { class: "choices" }, choices),
    match && links(match),
  );
}

/** @param {Playing} match */
function whilePlaying(match) {
  const back = moving(match, null);
  return [
    !match.began &&
      offer(
        "Play has begun",
        "The log keeps the time.",
        command("start_match", match, match.part ? { part: match.part } : { sides: match.sides }),
      ),
    ...freeCourts().map((court) =>
      offer(`Move to ${titleOf(court)}`, "It keeps its time on court.", moving(match, court.table)),
    ),
    offer("Send back to the queue", "The court is free for another match.", back),
    choice("Send back and hold", "It is not called until you release it.", () =>
      choose([back, command("hold_match", match)]),
    ),
    ...walkovers(match),
  ];
}

/** @param {Listed} match */
function walkovers(match) {
  return match.sides.map((side, at) =>
    offer(
      `${match.names[at]} did not come`,
      `${match.names[1 - at]} wins by forfeit.`,
      match.part
        ? recording(match, at ? "+-" : "-+")
        : command("record_forfeit", match, { sides: match.sides, absent: [side] }),
    ),
  );
}

/** @param {Listed} match */
function links({ id, section }) {
  return h(
    "p",
    { class: "row" },
    h("a", { href: pageOf("print/sheets", { match: id }, null), target: "_blank" }, "Print its score sheet"),
    h("a", { href: `${pageOf("console", {}, section)}#run` }, "Open its draw"),
  );
}

/** @param {Waiting} match */
export function waitingSheet(match) {
  const [despite, held, free] = [OVERRIDDEN.includes(match.cause), match.cause === "held", freeCourts()];
  const calls = free.map((court) =>
    offer(
      `Call to ${titleOf(court)}${despite ? " anyway" : ""}`,
      despite ? match.why : "Now, ahead of its turn.",
      moving(match, court.table),
    ),
  );
  const place = () =>
    ask(
      `Move ${versus(match)}`,
      input("Place in the queue", "place", { required: true, inputmode: "numeric" }),
      "Move",
      (values) => act(command("queue_match", match, { place: countIn(values.place, "place") })),
    );
  const choices = [
    ...calls,
    offer(
      "To the front",
      "It is the next to be called, once it is ready.",
      command("queue_match", match, { place: 1 }),
    ),
    choice("To another place", "By its number in the queue.", place),
    match.moved && offer("Back to its usual place", "As if it had never been moved.", command("queue_match", match)),
    choice("Give it a time or a court", "Fixed, not before, or after another match.", () =>
      timeDialog(match, versus(match)),
    ),
    held
      ? offer("Release", "It can be called again.", command("hold_match", match, { held: false }))
      : offer("Hold", "It keeps its place, and is not called.", command("hold_match", match)),
    ...walkovers(match),
  ];
  const state = h("p", { class: despite ? "notice warn" : "muted" }, `${drawOf(match)}. ${match.why}`);
  dialog(versus(match), state, h("div", { class: "choices" }, choices), links(match));
}

/** Chooses a match of a bracket whose sides are not known yet, such as a final, to give it a time. */
export async function laterDialog() {
  const { sections, later } = schedule();
  const ofEach = await Promise.all(
    sections.map(async ({ section, name }) => {
      /** @type {{flights: {stages: {title: string, matches: {match: string, status: string}[]}[]}[]}} */
      const { flights } = await read("bracket", { section });
      const stages = flights.flatMap((flight) => flight.stages).reverse();
      return stages.flatMap(({ title, matches }) =>
        matches
          .filter(({ status }) => status === "waiting")
          .map(({ match }) => ({
            id: `${section}:${match}`,
            section,
            section_name: name,
            match,
            stage: title,
            estimate: null,
            published: null,
          })),
      );
    }),
  );
  const all = ofEach.flat();
  if (!all.length)
    return dialog(
      "Time for a later match",
      h("p", null, "No published bracket has a match whose sides are still unknown."),
    );
  const menu = select(
    { name: "match" },
    all.map((each) => [each.id, `${drawOf(each)} (${each.match})`]),
  );
  const next = () => {
    const match = [...later, ...all].find((each) => each.id === menu.value);
    if (match) timeDialog(match, drawOf(match));
  };
  dialog(
    "Time for a later match",
    labelled("Match", menu),
    h("div", { class: "row actions" }, button("Choose its time", next, { class: "primary" })),
  );
}

/** @type {(match: Later, title: string) => void} */
export function timeDialog(match, title) {
  const [{ courts, playing, waiting }, now] = [schedule(), match.published];
  // A time is for a whole match, so each tie is listed once and not by its rubbers.
  const whole = (/** @type {Later | Listed} */ each) => `${each.section}:${each.match}`;
  const others = new Map([...playing, ...waiting].map((each) => [whole(each), `${versus(each)} (${drawOf(each)})`]));
  others.delete(whole(match));
  const kinds = [
    ["not_before", "Not before"],
    ["at", "At a fixed time"],
  ];
  const fields = [
    labelled("Starts", select({ name: "kind" }, kinds, now?.kind === "fixed" ? "at" : "not_before")),
    input("Time", "time", {
      type: "time",
      value: now?.time?.clock,
      hint: "Players rely on it, so it can later be put back but not brought forward.",
    }),
    input("Day", "day", { type: "date", value: now?.time?.day, hint: "Leave empty for today." }),
    labelled(
      "Follows, on the same court",
      select({ name: "follows" }, [["", "No particular match"], ...others], now?.follows),
    ),
    labelled(
      "Court",
      select({ name: "court" }, [["", "Any"], ...courts.map((each) => [each.table, titleOf(each)])], now?.table),
    ),
  ];
  ask(`Time for ${title}`, fields, "Publish", ({ kind, time, day, follows, court }) => {
    if (!time && (day || kind === "at")) throw refusal("Give a time of day.", "time");
    const same = kind === "not_before" && time === now?.time?.clock && day === now.time.day;
    const when = time && !same && { [kind]: day ? `${day}T${time}` : time };
    return act(command("set_match_time", match, { ...when, follows: follows || null, court: Number(court) || null }));
  });
}

/**
 * The sport's own form for a result, as a phone has it, which suits a finger.
 * @param {Playing} playing
 */
export async function scoreDialog(playing) {
  const match = turnOf(await read(`matches/${playing.match}`, { section: playing.section }), playing);
  const [family, reading] = [familyFor(playing), h("div", { class: "stack" })];
  const pad = family.pad(match, (result) => {
    const record = () => choose(recording(playing, result));
    const yes = button("Record it", record, { class: "primary big" });
    reading.replaceChildren(h("h3", null, readBack(family, match, result)), yes);
    yes.focus();
  });
  pad.addEventListener("input", () => reading.replaceChildren());
  dialog(versus(match), pad, reading).querySelector("input")?.focus();
}
