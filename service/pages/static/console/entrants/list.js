/** Bringing in a pasted list or a file, with a preview of what it will do. */

import { fill, h } from "../../dom.js";
import { actions, dialog } from "../../kit/dialogs.js";
import { form, labelled, refusal } from "../../kit/forms.js";
import { writeOnce } from "../../kit/sending.js";
import { cell, table } from "../../kit/tables.js";
import { counted } from "../../kit/words.js";
import { sectionName } from "../../section.js";
import { calls, desk, done, family } from "../desk.js";
import { encodingField, repairsList } from "../setup/from-file.js";

/**
 * @typedef {{field: string, before: string, after: string}} Difference
 * @typedef {{row: number, name?: string, section?: string, reason?: string, changes?: Difference[]}} Line
 * @typedef {{kind: string, rows: number[], text: string}} Query
 * @typedef {{position: number, format: string, commands: number, added: Line[], changed: Line[], skipped: Line[],
 *   queries: Query[], repairs: string[]}} Addition
 */

/** The kinds of query about a list of several sections, the most urgent first. */
const QUERIES = {
  no_section: "Events that match no section",
  no_partner: "Still without a partner",
  partners: "Partners who do not name each other",
  two_people: "Taken to be two people",
  one_person: "Taken to be one person",
};

export function listDialog() {
  const text = h("textarea", {
    name: "text",
    rows: 7,
    placeholder: desk.overview.sport.line_ups
      ? "Team, Name, Rating\nOaks, Ana Lind, 2010\nOaks, Bo Berg, 1890"
      : "Name, Rating, Club\nAna Lind, 1810, Northside",
    autofocus: true,
  });
  const file = h("input", { type: "file" });
  const [shown, buttons] = [h("div", { class: "stack preview", "aria-live": "polite" }), actions("Preview")];
  const submitter = /** @type {HTMLElement} */ (buttons.firstElementChild);
  let previewed = false;
  const forget = () => {
    previewed = false;
    submitter.textContent = "Preview";
    fill(shown);
  };
  const submit = async (/** @type {Record<string, string>} */ { encoding }) => {
    const chosen = file.files?.[0];
    if (!chosen && !text.value.trim()) throw refusal("Paste a list, or choose a file.", "text");
    const [body, query] = [chosen ?? new Blob([text.value]), { encoding: (chosen && encoding) || null }];
    if (!previewed) {
      /** @type {Addition} */
      const plan = await calls.call("POST", "imports", { body, query: { ...query, preview: true } });
      fill(shown, preview(plan));
      shown.scrollIntoView();
      previewed = plan.commands > 0;
      if (previewed) submitter.textContent = "Bring them in";
      return;
    }
    const what = [calls.id, calls.section, chosen?.name, chosen?.lastModified, text.value, encoding];
    /** @type {Addition} */
    const added = await writeOnce(what, (key) => calls.call("POST", "imports", { body, query, key }));
    element.close();
    await done(summary(added), added.position, added.commands > 0);
  };
  const several = desk.sections.length > 1 ? " With Events, or a column for each, it enters every section." : "";
  const fields = [
    labelled("Paste from a spreadsheet, or one name a line", text, `A first line may name the columns.${several}`),
    labelled("Or choose a file", file, `A spreadsheet (xlsx or CSV)${family().byBoard ? ", or results (PBN)" : ""}.`),
    encodingField(),
  ];
  const element = dialog("Paste or upload a list", form({ oninput: forget }, submit, fields, shown, buttons));
  element.classList.add("broad");
}

/** @param {Addition} plan */
function summary({ format, commands, added, changed, skipped }) {
  if (format !== "entries") return `${counted(commands, "change")} from the file.`;
  const sections = new Set(added.flatMap((line) => line.section ?? [])).size;
  const parts = [
    sections
      ? `${added.length} new ${added.length > 1 ? "entries" : "entry"} in ${counted(sections, "section")}`
      : counted(added.length, `new ${family().entrant}`),
    changed.length && `${changed.length} changed`,
    skipped.length && `${skipped.length} skipped`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

/** @param {Difference} change */
function difference({ field, before, after }) {
  return `${field.replaceAll("_", " ")} ${before && `${before} → `}${after}`;
}

/** @param {Addition} plan */
function preview(plan) {
  /** @type {(lines: Line[], word: string, tone: string) => HTMLElement[]} */
  const rows = (lines, word, tone) =>
    lines.map(({ row, name, section, reason, changes = [] }) =>
      h(
        "tr",
        null,
        cell(row, "number muted"),
        cell([name, section && h("small", { class: "muted" }, ` ${sectionName(desk, section)}`)]),
        cell(h("span", { class: `badge ${tone}` }, word)),
        cell(reason || changes.map(difference).join("; "), "small"),
      ),
    );
  const all = [
    ...rows(plan.skipped, "skipped", "warn"),
    ...rows(plan.changed, "changed", ""),
    ...rows(plan.added, "new", "good"),
  ];
  return [
    h("p", { class: "notice" }, summary(plan)),
    ...Object.entries(QUERIES).map(([kind, title]) => {
      const own = plan.queries.filter((query) => query.kind === kind);
      const lines = own.map(({ rows, text }) => `Row${rows.length > 1 ? "s" : ""} ${rows.join(", ")}: ${text}`);
      return own.length > 0 && h("div", null, h("h3", null, `${title} (${own.length})`), repairsList(lines));
    }),
    repairsList(plan.repairs),
    all.length > 0 &&
      h("div", { class: "moves" }, table("Preview", [["Row", "number tight"], "Name", "What", "Note"], all)),
  ];
}
