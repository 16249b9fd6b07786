/** The field: entering it, checking it in and seeding it. */

import { h, write } from "../../dom.js";
import { button, choice, dialog } from "../../kit/dialogs.js";
import { form } from "../../kit/forms.js";
import { panel } from "../../kit/page.js";
import { paint, paintRows } from "../../kit/paint.js";
import { found, membersOf } from "../../kit/search.js";
import { cell, table } from "../../kit/tables.js";
import { capital, counted, namesInLine, plural } from "../../kit/words.js";
import { act, byeTitle, choose, desk, family, read } from "../desk.js";
import { extrasOf } from "../sports/index.js";
import { detailsIn, enterDialog, mainFields, moreFields } from "./form.js";
import { listDialog } from "./list.js";
import { playersOf, readPeople } from "./people.js";
import { fromRegister, ratingsDialog } from "./register.js";
import { nameButton } from "./sheet.js";
import { signUpsPanel } from "./sign-ups.js";

/** @import { Entrant } from "../../kit/types.js" */

/** @returns {import("../desk.js").Tab} */
export function entrantsTab() {
  const noun = family().entrant;
  /** @type {Entrant[]} */
  let field = [];
  const [rows, count, controls] = [h("tbody"), h("span", { class: "badge" }), h("div", { class: "row" })];
  const finder = h("input", {
    type: "search",
    placeholder: "Find a name",
    "aria-label": "Find a name",
    oninput: () => show(),
  });
  const empty = h("p", { class: "muted" }, "Nobody yet. Type a name above, or paste a list from a spreadsheet.");
  const headings = [
    ["Seed", "number tight"],
    "Name",
    ["Rating", "number wide"],
    ["Club", "wide"],
    "Notes",
    ["Check-in", "number"],
  ];
  const list = table(capital(plural(noun)), headings, rows);

  const adding = form(
    { class: "fields entering" },
    (values, sent) => act({ type: "enter", ...withChosen(detailsIn(values)) }, () => sent.reset()),
    mainFields(),
    h("div", { class: "row submit" }, h("button", { class: "primary" }, "Add")),
    moreFields(),
  );
  const withChosen = fromRegister(adding);
  adding.addEventListener("reset", () => adding.querySelector("input")?.focus());
  const ways = [
    button("Paste or upload a list", listDialog),
    button("Refresh ratings", ratingsDialog),
    !desk.me.tournament && h("a", { class: "button", href: "/register", target: "_blank" }, "Register"),
    ...(extrasOf(desk.overview.sport).entryButtons?.() ?? []),
  ];
  const entering = panel(`Enter a ${noun}`, ways, adding);

  const show = () => {
    const { round, rules, phase } = desk.overview;
    const wanted = field.filter((each) => found(`${each.name} ${each.club ?? ""} ${membersOf(each)}`, finder.value));
    const items = wanted.map((entrant) => ({ entrant, required: rules.check_in, round }));
    paintRows(rows, items, (item) => item.entrant.entrant, row);
    const present = field.filter((each) => each.present).length;
    write(count, counted(field.length, noun) + (present || rules.check_in ? `, ${present} checked in` : ""));
    [empty.hidden, list.hidden, entering.hidden] = [field.length > 0, !field.length, phase === "finished"];
    const waiting = field.filter((each) => each.present === null && !each.withdrawn).map((each) => each.entrant);
    const reseeds = ["dutch", "team_swiss"].includes(rules.pairing) && round > 0 && phase !== "finished";
    paint(controls, [round, field.length > 1, rules.check_in && waiting, reseeds], () => [
      rules.check_in &&
        waiting.length > 0 &&
        button("Check in the rest", () => act(waiting.map((entrant) => ({ type: "check_in", entrant })))),
      round > 0 && button("Late entry", enterDialog),
      reseeds && button("Seed by rating", () => act({ type: "seed", by: "rating" })),
      !round && field.length > 1 && button("Seed", seedSheet),
      !round && field.length > 1 && h("a", { class: "button primary", href: "#run" }, "Go on to round 1"),
    ]);
  };
  const refresh = async () => {
    field = (await read("entrants")).entrants;
    show();
    await signUps.refresh();
  };
  const signUps = signUpsPanel();
  const roster = panel(capital(plural(noun)), [count, finder, controls], empty, list);
  return { element: h("div", { class: "stack" }, entering, signUps.element, roster), refresh };
}

/** @param {{entrant: Entrant, required: boolean, round: number}} item */
function row({ entrant: who, required, round }) {
  const out = who.present === false || (required && !who.present);
  const notes = [
    who.withdrawn ? "withdrawn" : out && "not paired until checked in",
    who.first_round > 1 && `from round ${who.first_round}`,
    ...who.byes
      .filter((bye) => bye.round > round)
      .map((bye) => `round ${bye.round}: ${byeTitle(`${bye.worth}_bye`).toLowerCase()}`),
    ...who.categories,
  ];
  const toggle = button(who.present ? "✓ Here" : "Check in", () => checkIn(who), {
    class: "small",
    id: `check-${who.entrant}`,
    "aria-pressed": !!who.present,
    "aria-label": `Check in ${who.name}`,
  });
  const roster =
    desk.overview.sport.line_ups &&
    h("div", { class: "muted small" }, namesInLine(who.members?.map((each) => each.name)) || "No roster yet");
  return h(
    "tr",
    null,
    cell(who.seed, "number muted"),
    h("th", { scope: "row" }, who.title && h("small", { class: "muted" }, `${who.title} `), nameButton(who), roster),
    cell(who.rating ?? who.strength, "number wide"),
    cell(who.club, "muted wide"),
    cell(notes.flatMap((note) => (note ? [h("span", { class: "badge" }, note), " "] : []))),
    cell(!who.withdrawn && toggle, "number"),
  );
}

/**
 * Those who check in are here for their other draws too. Taking it back is for this entry alone.
 * @param {Entrant} who
 */
async function checkIn(who) {
  const own = { type: "check_in", entrant: who.entrant, present: !who.present };
  const people = who.present || desk.sections.length < 2 ? [] : playersOf(await readPeople(who.entrant), who);
  const others = people.filter(({ entries }) => entries.length > 1 && entries.some((each) => !each.here));
  const playing = others.filter(({ entries }) => entries.every(({ rounds }) => rounds.some(({ last }) => !last)));
  await act([own, ...playing.map(({ person }) => ({ type: "check_in_person", person }))]);
}

function seedSheet() {
  const by = (/** @type {string} */ how) => () => choose({ type: "seed", by: how });
  const choices = [
    choice("By rating", "The highest first, and the unrated last.", by("rating")),
    choice("By lot", "At random. The draw is recorded.", by("lot")),
  ];
  dialog(
    "Seed the field",
    h("p", { class: "muted" }, "Without seeding, the order of entry counts."),
    h("div", { class: "choices" }, choices),
  );
}
