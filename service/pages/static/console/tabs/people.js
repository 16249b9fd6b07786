/** Everyone in the hall, over all sections: their entries, who is here, and who has paid. */

import { h, write } from "../../dom.js";
import { button } from "../../kit/dialogs.js";
import { select } from "../../kit/forms.js";
import { panel } from "../../kit/page.js";
import { paintRows } from "../../kit/paint.js";
import { entryWords } from "../../kit/people.js";
import { found } from "../../kit/search.js";
import { cell, table } from "../../kit/tables.js";
import { act, calls, desk, read } from "../desk.js";
import { listDialog } from "../entrants/list.js";
import { stillIn, withdrawDialog } from "../entrants/withdraw.js";
import { save } from "./exports.js";

/** @import { Person } from "../../kit/people.js" */

/** @param {Person} person */
function described({ person, name, entries: all }) {
  const entries = all.filter((each) => !each.moved_to && (desk.me.section ?? each.section) === each.section);
  const open = stillIn(entries);
  const [here, paid] = [open.filter((each) => each.here).length, entries.filter((each) => each.paid).length];
  return { person, name, entries, open, here, paid };
}

/** @typedef {ReturnType<typeof described>} Listed */

/** @type {Record<string, (each: Listed) => boolean>} */
const FILTERS = {
  Everyone: () => true,
  "Not here yet": (each) => each.here < each.open.length,
  "Not paid": (each) => each.paid < each.entries.length,
};

/** @returns {import("../desk.js").Tab} */
export function peopleTab() {
  /** @type {Listed[]} */
  let people = [];
  const [rows, count] = [h("tbody"), h("span", { class: "badge" })];
  const oninput = () => show();
  const finder = h("input", { type: "search", placeholder: "Find a name", "aria-label": "Find a person", oninput });
  const filter = select(
    { "aria-label": "Show", oninput },
    Object.keys(FILTERS).map((name) => [name, name]),
  );
  const list = table(
    "People",
    ["Name", "Entries", ["Check-in", "number"], ["Fee", "number"], ["Withdraw", "unnamed"]],
    rows,
  );
  const empty = h("p", { class: "muted" }, "Nobody yet. One spreadsheet can enter every section.");
  const show = () => {
    const wanted = people.filter((each) => FILTERS[filter.value](each) && found(each.name, finder.value));
    paintRows(rows, wanted, (each) => String(each.person), row);
    const here = people.filter((each) => each.here).length;
    const paid = people.filter((each) => !FILTERS["Not paid"](each)).length;
    write(count, `${people.length} entered, ${here} here, ${paid} paid`);
    [empty.hidden, list.hidden] = [people.length > 0, !people.length];
  };
  const refresh = async () => {
    /** @type {Person[]} */
    const all = (await read("people")).people;
    people = all.map(described).filter((each) => each.entries.length);
    people.sort((one, other) => one.name.localeCompare(other.name));
    show();
  };
  const controls = [
    count,
    finder,
    filter,
    button("Upload a list", listDialog),
    button("Download", () => save("exports/people", `${calls.id}-people.csv`)),
  ];
  return { element: panel("People", controls, empty, list), refresh };
}

/** @param {Listed} item */
function row({ person, name, entries, open, here, paid }) {
  /** @type {(key: string, words: string[], count: number, of: number, type: string) => HTMLElement} */
  const toggle = (key, [todo, done], count, of, type) => {
    const text = count === of ? `✓ ${done}` : count ? `${done}: ${count} of ${of}` : todo;
    const named = { id: `${key}-${person}`, "aria-pressed": count === of, "aria-label": `${text}: ${name}` };
    return button(text, () => act({ type, person, [key]: count < of }), { class: "small", ...named });
  };
  const badges = entries.flatMap((entry) => {
    const note = entry.withdrawn ? ": withdrawn" : entry.here && !entry.present ? ": partner not here" : "";
    const tone = note ? "warn" : entry.present ? "good" : "";
    return [h("span", { class: `badge ${tone}` }, entryWords(entry) + note), " "];
  });
  // A team plays on without one of its players.
  const own = open.filter((entry) => entry.players <= 2);
  const leave = () => withdrawDialog(name, own, () => true);
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, name),
    cell(badges),
    cell(open.length > 0 && toggle("present", ["Check in", "Here"], here, open.length, "check_in_person"), "number"),
    cell(toggle("paid", ["Mark paid", "Paid"], paid, entries.length, "set_paid"), "number"),
    cell(own.length > 0 && button("Withdraw", leave, { class: "quiet small", "aria-label": `Withdraw ${name}` })),
  );
}
