/** A team's roster: its players in board order, with the reserves last. */

import { h } from "../../dom.js";
import { ask, button } from "../../kit/dialogs.js";
import { ratingIn } from "../../kit/forms.js";
import { cell, table } from "../../kit/tables.js";
import { act, desk, read } from "../desk.js";
import { guardedEdit } from "../edits.js";
import { onePlayer } from "./register.js";

/** @import { Entrant } from "../../kit/types.js" */

const COLUMNS = { name: "Name", rating: "Rating", member_id: "Member number" };
/** What a rated event's report needs too. */
const IN_CHESS = { title: "Title", federation: "Federation", born: "Born", sex: "Sex: m, w" };
/** @type {Record<string, number>} In characters. */
const WIDTHS = { name: 22, born: 11, title: 4, sex: 3 };

/** @param {Entrant} team */
export function rosterDialog(team) {
  const columns = Object.entries({ ...COLUMNS, ...(desk.overview.sport.family === "chess" && IN_CHESS) });
  const rows = h("tbody");
  /** @type {Map<Element, () => Record<string, any>>} What each row says now. Fields that it does not show are kept. */
  const readers = new Map();

  /** @param {Record<string, any>} member */
  const add = (member) => {
    const fields = columns.map(([key, title]) =>
      h("input", { value: member[key], size: WIDTHS[key] ?? 7, "aria-label": title, autocomplete: "off" }),
    );
    /** @type {(label: string, name: string, work: () => void) => HTMLElement} */
    const small = (label, name, work) => {
      const moved = () => {
        work();
        element.focus();
      };
      const element = button(label, moved, { class: "quiet small", "aria-label": name, "data-repeats": true });
      return element;
    };
    /** @type {HTMLElement} */
    const row = h(
      "tr",
      null,
      cell("", "muted count"),
      fields.map((field) => cell(field)),
      cell(
        [
          small("↑", "Move up", () => row.previousElementSibling?.before(row)),
          small("↓", "Move down", () => row.nextElementSibling?.after(row)),
          button("✕", () => row.remove(), { class: "quiet small", "aria-label": "Remove" }),
        ],
        "number",
      ),
    );
    /** @type {Record<string, any>} What the register says of someone who was chosen from it. */
    let registered = {};
    const named = onePlayer(
      fields[0],
      ({ name, player, member_id, fide_id, rating, title, k, federation, sex, born }) => {
        const number = (desk.overview.sport.family === "chess" && fide_id) || member_id || fide_id;
        registered = { name, player, member_id: number, rating, title, k, federation, sex, born };
        for (const [at, [key]] of columns.entries()) fields[at].value = registered[key] ?? "";
      },
    );
    readers.set(row, () => {
      const { rating, ...texts } = Object.fromEntries(columns.map(([key], at) => [key, fields[at].value.trim()]));
      return { ...(named().player ? registered : member), ...texts, rating: ratingIn(rating, "members") };
    });
    rows.append(row);
    return fields[0];
  };
  for (const member of team.members ?? [{}]) add(member);

  const help =
    desk.overview.round > 0
      ? "A change of players or of their order holds from the team’s next match. Earlier ones stay as they were played."
      : `In ${desk.overview.sport.line_ups ? "board order" : "pairs"}, with the reserves last.`;
  const content = [
    h("p", { class: "muted small" }, help),
    table("Roster", [["Place", "unnamed"], ...columns.map(([, title]) => title), ["Change", "unnamed"]], rows),
    h(
      "div",
      null,
      button("Add a player", () => add({}).focus(), { "data-repeats": true }),
    ),
  ];
  const edit = guardedEdit(team, async () => (await read(`entrants/${encodeURIComponent(team.entrant)}`)).entrant);
  const save = () => {
    const members = [...rows.children].map((row) => readers.get(row)?.()).filter((member) => member?.name);
    return edit.save(["members"], (replaces) =>
      act({ type: "edit_entrant", entrant: team.entrant, members, replaces }),
    );
  };
  ask(`Roster of ${team.name}`, content, "Save", save).classList.add("broad", "roster");
}
