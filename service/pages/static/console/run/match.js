/** All that can be done to one match, or to a published round, beside entering a result. */

import { h } from "../../dom.js";
import { isKnockout } from "../../draw/draw.js";
import { ask, choice, dialog } from "../../kit/dialogs.js";
import { countIn, input, labelled, numberIn, select } from "../../kit/forms.js";
import { shares } from "../../kit/schedule.js";
import { capital, resultWords, tablesOf, versus } from "../../kit/words.js";
import { pageOf } from "../../section.js";
import { act, byeTitle, calls, desk, family, read } from "../desk.js";
import { guardedEdit } from "../edits.js";
import { offer, SOME_REASON } from "../offers.js";
import { confirmMoves } from "../preview.js";
import { extrasOf } from "../sports/index.js";
import { partsSheet } from "./parts.js";

/** @import { Match, Round, Who } from "../../kit/types.js" */

export const reasonField = (value = "") =>
  input("Reason", "reason", { required: true, value, hint: "It goes in the log, for anyone who asks later." });

/** @param {Match} match */
export function matchSheet(match) {
  const choices = match.status === "bye" ? [] : match.status === "finished" ? whenFinished(match) : whenOpen(match);
  const cancel = { type: "cancel_match", match: match.match };
  const disputed = { type: "lodge_dispute", match: match.match, grounds: SOME_REASON };
  const unpair = () =>
    confirmMoves({
      title: `Unpair ${versus(match)}`,
      commands: () => cancel,
      confirm: "Unpair",
    });
  dialog(
    versus(match),
    h(
      "div",
      { class: "choices" },
      choices,
      extrasOf(desk.overview.sport).matchChoices?.(match),
      match.status !== "finished" &&
        !isKnockout(desk.overview) &&
        offer("Unpair", "They are absent, unless you pair them again.", cancel, unpair),
      offer("Dispute", "Mark the result as disputed until it is decided.", disputed, () => dispute(match)),
    ),
    h("a", { href: pageOf("audit"), target: "_blank" }, "See who entered what, in the audit"),
  );
}

/** @param {Match} match */
function whenOpen(match) {
  const about = { match: match.match, sides: match.sides };
  const absent = (/** @type {string[]} */ who) => ({ type: "record_forfeit", ...about, absent: who });
  const defer = (/** @type {string} */ type) => ({ type, ...about });
  const someTime = { type: "set_extra_time", table: tablesOf(match)[0], seconds: 1 };
  const place = family().table;
  const knockout = isKnockout(desk.overview);
  const waits = knockout
    ? "Only the winner’s next match waits."
    : `The next round ${desk.overview.rules.losses ? "waits if it can put someone out" : "need not wait"}.`;
  return [
    match.status !== "postponed" && offer("Postpone", `To be played later. ${waits}`, defer("postpone")),
    match.status !== "adjourned" && offer("Adjourn", `To be finished later. ${waits}`, defer("adjourn")),
    match.status !== "pending" && offer("Back in play", "The next round waits for it again.", defer("resume_match")),
    ...match.sides.map((side, at) =>
      offer(
        `${match.names[at]} did not come`,
        `${match.names[1 - at]} ${knockout ? "has a walkover" : "wins by forfeit"}.`,
        absent([side]),
      ),
    ),
    offer(
      "Neither came",
      knockout ? "Both are out, and the next opponent has a bye." : "Both lose, and the round can close.",
      absent(match.sides),
    ),
    !match.sittings && choice(`Move to another ${place}`, `Or give it its first.`, () => move(match)),
    tablesOf(match).length > 0 && offer("Extra time", `For this ${place} only.`, someTime, () => extraTime(match)),
  ];
}

/** @param {Match} match */
function whenFinished(match) {
  const takeBack = () =>
    confirmMoves({
      title: `Take back the result of ${versus(match)}`,
      fields: reasonField(),
      commands: ({ reason }) => ({ type: "void_result", ...guards(match), reason }),
      confirm: "Take it back",
    });
  const level =
    (desk.overview.rules.losses || isKnockout(desk.overview)) &&
    (!match.winner || match.rulings) &&
    match.result !== "--";
  const goesOn = (/** @type {string} */ entrant, /** @type {number} */ at) =>
    offer(`${match.names[at]} won the play-off`, "The level result stands, and the other side has a loss.", {
      type: "declare_winner",
      match: match.match,
      entrant,
    });
  const boards = match.facts?.by_totals ? undefined : extrasOf(desk.overview.sport).open;
  return [
    ...(level ? match.sides.map(goesOn) : []),
    match.parts?.length && !match.facts?.by_totals && !match.facts?.lines_in
      ? choice("Correct the result", `Change one of its ${family().parts.toLowerCase()}.`, () => partsSheet(match))
      : boards
        ? choice("Correct the result", "Type over the board that is wrong.", () => boards(match))
        : choice("Correct the result", "Shows the places that move first.", () => correct(match, match.result ?? "")),
    offer(
      "Take the result back",
      `The ${family().match} is open again${boards ? ", with its boards empty" : ""}.`,
      { type: "void_result", ...guards(match), reason: SOME_REASON },
      takeBack,
    ),
  ];
}

/** @param {Match} match What the director saw, so that a change made meanwhile is never overwritten. */
function guards(match) {
  return { match: match.match, sides: match.sides, replaces: match.result };
}

/**
 * @param {Match} match
 * @param {string} result
 * @param {string} [reason]
 * @param {() => void} [committed]
 */
export function correct(match, result, reason, committed) {
  const titles = desk.overview.sport.side_titles;
  const hint = `Then write the result with ${match.names[1]} first.`;
  const element = confirmMoves({
    title: `Correct ${versus(match)}`,
    fields: [
      input("Result", "result", { value: result, required: true, hint: `It stands as ${resultWords(match.result)}.` }),
      reasonField(reason),
      titles && input(`${match.names[1]} had ${titles[0]}`, "reverse_sides", { type: "checkbox", hint }),
    ],
    commands: (values) => ({
      type: "correct_result",
      ...guards(match),
      result: family().expand(values.result),
      reason: values.reason,
      reverse_sides: "reverse_sides" in values,
    }),
    confirm: "Confirm the correction",
    committed,
  });
  if (result !== match.result) element.querySelectorAll("input")[1].focus();
}

/** @param {Match} match */
async function move(match) {
  /** @type {import("../../kit/schedule.js").Schedule} */
  const hall = await read("schedule", { top: 0 });
  const [place, shared] = [capital(family().table), shares(hall, calls.section)];
  /** @type {string[]} */
  const courts = shared ? hall.courts.map(({ name }) => name) : desk.overview.rules.courts;
  const named = [["", shared ? "In the queue" : "None yet"], ...courts.map((court, at) => [at + 1, court])];
  const field = courts.length
    ? labelled(place, select({ name: "table" }, named, match.table))
    : input(place, "table", { value: match.table, inputmode: "numeric", hint: "Leave empty for none yet." });
  const edit = guardedEdit(match, async () => {
    /** @type {Round} */
    const { matches } = await read(`rounds/${match.round}`);
    return matches.find((each) => each.match === match.match) ?? {};
  });
  ask(`Move ${versus(match)}`, field, "Move", ({ table }) =>
    edit.save(["table"], (replaces) =>
      act({ type: "move_match", match: match.match, table: countIn(table, "table"), replaces }),
    ),
  );
}

/** @param {Match} match */
function extraTime(match) {
  const field = input("Minutes", "seconds", { required: true, inputmode: "decimal", hint: "0 takes it back." });
  ask(`Extra time for ${versus(match)}`, field, "Give the time", (values) => {
    const seconds = Math.round((numberIn(values.seconds, "seconds") ?? 0) * 60);
    return act(tablesOf(match).map((table) => ({ type: "set_extra_time", table, seconds })));
  });
}

/** @param {Match} match */
function dispute(match) {
  ask(`Dispute ${versus(match)}`, input("Grounds", "grounds", { required: true }), "Lodge the dispute", ({ grounds }) =>
    act({ type: "lodge_dispute", match: match.match, grounds }),
  );
}

/** @param {number} number */
export function roundSheet(number) {
  const cancel = () =>
    confirmMoves({
      title: `Cancel round ${number}`,
      fields: reasonField(),
      commands: ({ reason }) => ({ type: "cancel_round", round: number, reason }),
      confirm: "Cancel the round",
    });
  if (isKnockout(desk.overview)) return drawSheet();
  const choices = [
    choice(`Add a ${family().match}`, "For those who came late, or have no opponent.", () => addMatch(number)),
    ...(extrasOf(desk.overview.sport).roundChoices?.(number) ?? []),
    number === desk.overview.round &&
      offer(
        "Cancel the round",
        "Takes back its pairings and results.",
        { type: "cancel_round", round: number, reason: SOME_REASON },
        cancel,
      ),
  ];
  dialog(`Round ${number}`, h("div", { class: "choices" }, choices));
}

function drawSheet() {
  const command = { type: "cancel_round", round: 1 };
  const cancel = () =>
    confirmMoves({
      title: "Cancel the draw",
      fields: reasonField(),
      commands: ({ reason }) => ({ ...command, reason }),
      confirm: "Cancel the draw",
    });
  const choices = offer(
    "Cancel the draw",
    "Takes back its lines and results.",
    { ...command, reason: SOME_REASON },
    cancel,
  );
  const hint = h("p", { class: "muted" }, "To withdraw someone, or give their line to an alternate, press their name.");
  return dialog("The draw", hint, h("div", { class: "choices" }, choices));
}

/** @param {number} number */
async function addMatch(number) {
  /** @type {Round} */
  const { matches, absent } = await read(`rounds/${number}`);
  const byes = matches.filter((match) => match.status === "bye");
  /** @type {Who[]} */
  const free = [...absent, ...byes.map((match) => ({ entrant: match.sides[0], name: match.names[0] }))];
  const title = `Add a ${family().match} to round ${number}`;
  if (!free.length) return dialog(title, h("p", null, "Everyone has an opponent. Make a late entry, or unpair first."));
  const names = free.map((who) => [who.entrant, who.name]);
  const [first, second] = desk.overview.sport.side_titles ?? ["Name", "Opponent"];
  const fields = [
    labelled(first, select({ name: "first" }, names)),
    labelled(
      second,
      select({ name: "second" }, [...names, ["", `Nobody: ${byeTitle().toLowerCase()}`]], names[1]?.[0] ?? ""),
    ),
  ];
  const moving = "travelling_boards" in desk.overview.rules || "movement_table" in desk.overview.rules;
  const seated = moving && h("p", { class: "muted small" }, "A pair with a place in the movement keeps its direction.");
  return ask(title, [fields, seated], "Add", (values) => {
    const sides = [values.first, values.second].filter(Boolean);
    const excused = absent.filter((who) => sides.includes(who.entrant) && who.kind.endsWith("_bye"));
    const cancelled = excused.map(({ entrant }) => ({ type: "cancel_bye", entrant, round: number }));
    return act([...cancelled, { type: "add_match", round: number, sides }]);
  });
}
