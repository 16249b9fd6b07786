/** What a bridge director needs beyond other sports: boards, rulings, line-ups and tables. */

import { h } from "../../dom.js";
import { ask, button, choice } from "../../kit/dialogs.js";
import { countIn, input, labelled, listIn, numberIn, refusal, select } from "../../kit/forms.js";
import { halfTimeScore } from "../../kit/halves.js";
import { tablesOf, versus } from "../../kit/words.js";
import { act, desk } from "../desk.js";
import { onePlayer } from "../entrants/register.js";
import { offer, SOME_REASON } from "../offers.js";
import { confirmMoves } from "../preview.js";
import { clubButtons } from "./bridge-club.js";
import { boardGrid } from "./bridge-grid.js";
import { knockoutChoices } from "./bridge-knockout.js";
import { moveBoard, turnTable } from "./bridge-slips.js";

/** @import { Entrant, Match } from "../../kit/types.js" */

const reason = () => input("Reason", "reason", { required: true });

/** @type {import("./index.js").Extras} */
export const bridge = {
  about: {
    club_name: "Club's name",
    club_number: "Club's number",
    event_number: "Event's number",
    master_point_scale: "Master point scale",
    charge_rate: "Charge rate",
  },
  open: (match) => boardGrid(match.match),
  controls(match) {
    const entered = h("small", null, `${match.facts?.lines_in}/${match.facts?.lines}`);
    const label = ["Boards ", h("span", { class: "unseen" }, `of ${versus(match)} `), entered];
    return [
      button(label, () => boardGrid(match.match), { class: "small", id: `boards-${match.match}` }),
      halfTimeScore(match) && h("span", { class: "badge" }, halfTimeScore(match)),
      match.facts?.turned && h("span", { class: "badge warn" }, "turned"),
    ];
  },
  matchChoices: (match) => [
    !!match.sittings &&
      choice("Sat the wrong way round", "The results stand, for the pairs as they sat.", () => turnTable(match.match)),
    match.facts?.lines_in > 0 &&
      choice("Entered on the wrong board", "Move a result to the board it belongs to.", () => moveBoard(match.match)),
    ...(match.parts ? knockoutChoices(match) : []),
    match.status !== "finished" &&
      !match.parts &&
      !!match.sittings?.some((each) => each.segment > 1) &&
      choice("Half-time score", "The first half’s totals, in place of its boards.", () => halfTime(match)),
    match.sides.length > 1 &&
      choice("Penalty in this match", "In IMPs or matchpoints, before VPs.", () => adjust(match)),
    match.sides.length > 1 && choice("Fouled board", "Score it apart from the rest of the field.", () => foul(match)),
    offer(
      "Set the VPs",
      "Whatever the scale says.",
      { type: "state_vps", match: match.match, vps: match.sides.map(() => 0.01), reason: SOME_REASON },
      () => stateVps(match),
    ),
  ],
  roundChoices: (round) => [
    offer(
      "Mark missing boards as not played",
      "Closes every table that is still open.",
      { type: "mark_not_played", round },
      () =>
        confirmMoves({
          title: "Mark as not played",
          commands: () => ({ type: "mark_not_played", round }),
          confirm: "Mark them",
        }),
    ),
  ],
  leaving: "They lose their place. Before half of a movement or an all-play-all, their results are cancelled.",
  entrantChoices: (entrant) => [
    choice("Line-up or substitute", "Who sits down, from which round.", () => lineUp(entrant)),
  ],
  eventButtons: clubButtons,
  entryButtons: () => [
    desk.overview.sport.name === "bridge_pairs" && button("Add a table", addTable),
    desk.overview.sport.name === "bridge_big_teams" && button("Enter by fours", enterFours),
    desk.overview.sport.name === "bridge_big_teams" && button("Load a config file", loadConfig),
  ],
};

/** @param {Match} match */
function halfTime(match) {
  const field = input("Totals", "result", {
    required: true,
    value: match.facts?.half_time?.join("-"),
    hint: "As in 12-5.",
  });
  ask(`Half time in ${versus(match)}`, field, "Save", ({ result }) =>
    act({ type: "record_result", match: match.match, sides: match.sides, result, half_time: true }),
  );
}

/** @param {Match} match */
function adjust(match) {
  confirmMoves({
    title: `Penalty in ${versus(match)}`,
    fields: [
      labelled(
        "For",
        select(
          { name: "entrant" },
          match.sides.map((side, at) => [side, match.names[at]]),
        ),
      ),
      input("Amount", "amount", { required: true, hint: "A penalty has a minus, as in -3." }),
      input("The opponents get the opposite", "both_sides", { type: "checkbox" }),
      reason(),
    ],
    commands: (values) => ({
      type: "adjust_match",
      match: match.match,
      entrant: values.entrant,
      amount: numberIn(values.amount, "amount"),
      both_sides: "both_sides" in values,
      reason: values.reason,
    }),
    confirm: "Confirm",
  });
}

/** @param {Match} match */
function foul(match) {
  confirmMoves({
    title: "Fouled board",
    fields: [
      input("Board", "board", { required: true, inputmode: "numeric" }),
      input("Tables that had the other cards", "tables", {
        required: true,
        value: tablesOf(match)[0],
        hint: "With commas between.",
      }),
      input("Group", "group", {
        value: 1,
        inputmode: "numeric",
        hint: "Tables of one group had the same cards. 0 takes it back.",
      }),
    ],
    commands: (values) => ({
      type: "foul_board",
      round: match.round,
      board: countIn(values.board, "board"),
      tables: listIn(values.tables, /[\s,;]/).map((each) => countIn(each, "tables")),
      group: numberIn(values.group, "group") ?? 1,
    }),
    confirm: "Confirm",
  });
}

/** @param {Match} match */
function stateVps(match) {
  const hint = "Leave empty to go back to the scale.";
  confirmMoves({
    title: `VPs for ${versus(match)}`,
    fields: [...match.names.map((name, at) => input(name, `vps-${at}`, { inputmode: "decimal", hint })), reason()],
    commands: (values) => {
      const vps = match.sides.map((_, at) => numberIn(values[`vps-${at}`], `vps-${at}`));
      const none = vps.every((each) => each === null);
      if (!none && vps.includes(null)) throw refusal("Give both sides their VPs.", `vps-${vps.indexOf(null)}`);
      const replaces = { vps: match.facts?.stated_vps ?? null };
      return { type: "state_vps", match: match.match, vps: none ? null : vps, reason: values.reason, replaces };
    },
    confirm: "Confirm",
  });
}

/** @param {Entrant} who */
function lineUp({ entrant, name }) {
  const teams = desk.overview.sport.name !== "bridge_pairs";
  const seats = [
    input("North or East", "first", { required: true }),
    input("South or West", "second", { required: true }),
  ];
  const fields = [
    teams && input("Pair", "pair", { value: 1, inputmode: "numeric", hint: "Pair 1 starts North-South at home." }),
    ...seats,
    input("From round", "round", { value: desk.overview.current_round || 1, inputmode: "numeric" }),
    desk.overview.rules.halves && input("From half", "half", { value: 1, inputmode: "numeric" }),
    input("For that round only", "substitute", { type: "checkbox" }),
  ];
  ask(`Line-up of ${name}`, h("div", { class: "fields" }, fields), "Save", (values) =>
    act({
      type: "set_line_up",
      entrant,
      players: seated.map((who) => who()),
      pair: countIn(values.pair, "pair"),
      round: countIn(values.round, "round"),
      half: countIn(values.half, "half"),
      substitute: "substitute" in values,
    }),
  );
  const seated = seats.map((seat) => onePlayer(seat));
}

function addTable() {
  const fields = [
    input("North-South", "ns"),
    input("East-West", "ew"),
    input("The table’s name", "name", { hint: "Any of these may stay empty." }),
  ];
  ask("Add a table", fields, "Add", ({ name, ns, ew }) =>
    act({ type: "add_table", name: name || null, ns: ns || null, ew: ew || null }),
  );
}

function enterFours() {
  const fields = [
    labelled("Its fours, one a line", h("textarea", { name: "fours", rows: 4, required: true })),
    input("The team’s name", "name", { hint: "Leave empty for the words that its fours’ names start with." }),
  ];
  ask("Enter a big team", fields, "Enter", ({ fours, name }) =>
    act({ type: "enter_big_team", fours: listIn(fours, /\n/), name: name || null }),
  );
}

function loadConfig() {
  const text = h("textarea", { name: "config", rows: 6, required: true });
  const onchange = async () => {
    text.value = (await file.files?.[0]?.text()) ?? "";
  };
  const file = h("input", { type: "file", onchange });
  confirmMoves({
    title: "Load a big-team config file",
    fields: [labelled("Choose the file", file), labelled("Or paste it", text)],
    commands: ({ config }) => ({ type: "load_big_teams", config }),
    confirm: "Load it",
  });
}
