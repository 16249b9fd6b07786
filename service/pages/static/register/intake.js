/** Filling the register from a spreadsheet or from past tournaments, with a preview. */

import { api } from "../api.js";
import { encodingField, repairsList } from "../console/setup/from-file.js";
import { fill, h } from "../dom.js";
import { actions, dialog, toast } from "../kit/dialogs.js";
import { form, input, labelled, refusal } from "../kit/forms.js";
import { cell, table } from "../kit/tables.js";

/**
 * @typedef {{name: string, what: "added" | "changed" | "skipped", note?: string, row?: number}} Line
 * @typedef {{added: number, changed: number, known: number, skipped: number, lines: Line[], repairs: string[]}} Intake
 */

const BADGES = { added: ["new", "good"], changed: ["changed", ""], skipped: ["skipped", "warn"] };

/** @param {() => Promise<void>} changed */
export function listDialog(changed) {
  const text = h("textarea", {
    name: "text",
    rows: 6,
    placeholder: "Name, Member no, Rating, Club\nAna Lind, 17, 1810, Northside",
  });
  const file = h("input", { type: "file" });
  const fields = [
    labelled("Choose a file", file, "Your members, or a national rating list: xlsx or CSV."),
    labelled("Or paste from a spreadsheet", text, "Importing again updates those who are there, and removes nobody."),
    encodingField(),
  ];
  previewing("Import a spreadsheet", fields, changed, ({ encoding }, preview) => {
    const chosen = file.files?.[0];
    if (!chosen && !text.value.trim()) throw refusal("Paste a list, or choose a file.", "text");
    const query = { preview, encoding: (chosen && encoding) || null };
    return api("POST", "/players/imports", { body: chosen ?? new Blob([text.value]), query });
  });
}

/** @param {() => Promise<void>} changed */
export async function tournamentsDialog(changed) {
  /** @type {{tournaments: {id: string, name: string, first_day: string}[]}} */
  const { tournaments } = await api("GET", "/tournaments");
  tournaments.sort((one, other) => other.first_day.localeCompare(one.first_day));
  const ticks = tournaments.map(({ id, name, first_day }) =>
    input(`${name} (${first_day})`, id, { type: "checkbox", checked: true }),
  );
  const fields = [
    h("p", { class: "muted" }, "Their players are added, and each entry is linked to its record."),
    h("div", { class: "moves stack" }, ticks),
  ];
  previewing("From past tournaments", fields, changed, (values, preview) => {
    if (!Object.keys(values).length) throw refusal("Tick at least one tournament.");
    return api("POST", "/players/from-tournaments", { body: { tournaments: Object.keys(values) }, query: { preview } });
  });
}

/**
 * A dialog whose button first shows what would happen, and then does it.
 * @param {string} title
 * @param {import("../dom.js").Child} fields
 * @param {() => Promise<void>} changed
 * @param {(values: Record<string, string>, preview: boolean) => Promise<Intake>} send
 */
function previewing(title, fields, changed, send) {
  const [shown, buttons] = [h("div", { class: "stack preview", "aria-live": "polite" }), actions("Preview")];
  let previewed = false;
  const show = (/** @type {Intake | null} */ plan) => {
    previewed = plan !== null;
    fill(buttons.children[0], previewed ? "Bring them in" : "Preview");
    fill(shown, plan && preview(plan));
  };
  const submit = async (/** @type {Record<string, string>} */ values) => {
    if (!previewed) return show(await send(values, true));
    const done = await send(values, false);
    element.close();
    toast(summary(done));
    await changed();
  };
  const element = dialog(title, form({ oninput: () => show(null) }, submit, fields, shown, buttons));
  element.classList.add("broad");
}

/** @param {Intake} intake */
function summary({ added, changed, known, skipped }) {
  const others = [changed && `${changed} changed`, known && `${known} there already`, skipped && `${skipped} skipped`];
  return `${[`${added} new`, ...others].filter(Boolean).join(", ")}.`;
}

/** @param {Intake} plan */
function preview(plan) {
  const rows = plan.lines.map(({ row, name, what, note }) => {
    const badge = h("span", { class: `badge ${BADGES[what][1]}` }, BADGES[what][0]);
    return h("tr", null, cell(row, "number muted"), cell(name), cell(badge), cell(note, "small"));
  });
  return [
    h("p", { class: "notice" }, summary(plan)),
    repairsList(plan.repairs),
    rows.length > 0 &&
      h("div", { class: "moves" }, table("Preview", [["Row", "number tight"], "Name", "What", "Note"], rows)),
  ];
}
