/** Changing the rules and the tournament's own details. */

import { fill, h } from "../../dom.js";
import { ask, button, toast } from "../../kit/dialogs.js";
import { draft, keepDraft } from "../../kit/drafts.js";
import { clearProblems, form, input, refusal } from "../../kit/forms.js";
import { touchedIn } from "../../kit/kept-forms.js";
import { panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { act, calls, desk, family, read } from "../desk.js";
import { guardedEdit } from "../edits.js";
import { confirmMoves } from "../preview.js";
import { sectionsPanel } from "../sections.js";
import { advicePanel } from "../setup/advice.js";
import { languageField } from "../setup/language.js";
import { rulesEditor } from "../setup/rules.js";
import { extrasOf } from "../sports/index.js";

const ABOUT = {
  place: "Place",
  federation: "Federation",
  start_date: "First day",
  end_date: "Last day",
  arbiter: "Chief arbiter",
  time_control: "Time control",
  time_control_code: "Time control as a code, if the report asks",
};

const AFTER_THE_FINISH =
  "The tournament has finished. Saving reopens it, makes the change and finishes it again. The final standings are " +
  "then published anew, with a new time and receipt. The earlier ones stay in the audit.";

/**
 * A form for the rules, or for some of them. Once play has begun, a change first shows the places that it moves.
 * A finished tournament is reopened and finished again in the same write.
 * @param {string} label
 * @param {string[]} [only]
 */
export function rulesForm(label, only) {
  const place = h("div");
  /** @type {ReturnType<typeof rulesEditor> | undefined} */
  let editor;
  let drawnFrom = "";
  const current = async () => (await read("rules")).rules;
  let edit = guardedEdit({}, current);
  const inPlay = h("input", { type: "checkbox" });
  const alsoNow = h("label", { class: "tick", hidden: true }, inPlay, "Use the format in the round just published too");
  const refresh = async () => {
    const { phase, sport } = desk.overview;
    alsoNow.hidden = Boolean(only) || phase !== "playing" || !["racket", "backgammon"].includes(sport.family);
    const now = JSON.stringify(desk.overview.rules);
    if (now === drawnFrom || hasChanges()) return;
    const described = await read("rules");
    // Someone may have begun to type while the rules were being read.
    if (hasChanges()) return;
    const { changes = {}, replaces = {} } = draft(label) ?? {};
    editor = rulesEditor(desk.overview.preset, described, family().settings, only, changes);
    edit = guardedEdit({ ...described.rules, ...replaces }, current);
    drawnFrom = now;
    fill(place, editor.element);
    unsaved.hidden = !hasChanges();
  };
  const hasChanges = () => {
    try {
      return Object.keys(editor?.changes() ?? {}).length > 0;
    } catch {
      return true;
    }
  };
  const unsaved = h(
    "span",
    { class: "row", hidden: true },
    h("span", { class: "badge warn" }, "Not saved yet"),
    button("Discard my changes", () => discard(), { class: "small" }),
  );
  const discard = () => {
    saved();
    clearProblems(element);
    return refresh();
  };
  const saved = () => {
    keepDraft(label, null);
    [editor, drawnFrom, unsaved.hidden] = [undefined, "", true];
    inPlay.checked = false;
  };
  const save = () => edit.save(Object.keys(editor?.changes() ?? {}), send);
  const send = async (/** @type {Record<string, any>} */ replaces) => {
    const from_round = inPlay.checked && !alsoNow.hidden ? desk.overview.round : null;
    const change = { type: "change_rules", rules: editor?.changes() ?? {}, from_round, replaces };
    if (!hasChanges() && !from_round) return toast("Nothing has been changed.");
    const reopening = [{ type: "reopen", reason: "To change the rules or the prizes" }, change, { type: "finish" }];
    const body = desk.overview.phase === "finished" ? reopening : change;
    const { moves } = await calls.call("POST", "preview", { body });
    const finished = desk.overview.phase === "finished";
    const notice = h("p", { class: "notice warn" }, AFTER_THE_FINISH);
    if (finished && !moves.length) {
      const same = h("p", null, "Nobody's place or score changes. The prize list is worked out again.");
      return ask("Change a finished tournament", [notice, same], "Save and publish again", () => act(body, saved));
    }
    if (!desk.overview.round || !moves.length) return act(body, saved);
    return confirmMoves({
      title: "Change the rules",
      fields: finished ? notice : undefined,
      commands: () => body,
      confirm: "Change the rules",
      committed: saved,
    });
  };
  const mark = () => {
    unsaved.hidden = !hasChanges();
    try {
      const changes = editor?.changes() ?? {};
      const replaces = Object.fromEntries(Object.keys(changes).map((key) => [key, edit.seen[key]]));
      if (editor) keepDraft(label, unsaved.hidden ? null : { changes, replaces });
    } catch {
      // A field cannot be read while it is half typed. The draft stays as it last could be.
    }
    buttons.toggleAttribute("data-unsaved", !unsaved.hidden);
  };
  addEventListener("hashchange", () => unsaved.hidden || toast("Your changes to the rules are not saved yet.", "bad"));
  const buttons = h("div", { class: "row actions saving" }, h("button", { class: "primary" }, label), alsoNow, unsaved);
  const element = form({ oninput: mark, onclick: mark }, save, place, buttons);
  return { element, refresh };
}

/** @returns {import("../desk.js").Tab} */
export function rulesTab() {
  const [rules, details] = [rulesForm("Save the rules"), h("div")];
  const advice = advicePanel(Math.max(desk.overview.entrants, 8), `/tournaments/${calls.id}/simulation`);
  const sections = sectionsPanel();
  const beside = h(
    "div",
    { class: "stack" },
    !desk.me.section && sections.element,
    advice,
    desk.me.role === "organiser" && details,
  );
  const refresh = async () => {
    const { name, time_zone, language, about } = desk.overview;
    // A form that someone is typing in stays as it was drawn, since that is what their edit replaces.
    if (!touchedIn(details).length)
      paint(details, [name, time_zone, language, about, desk.overview.private], detailsPanel);
    sections.refresh();
    await rules.refresh();
  };
  return { element: h("div", { class: "setup" }, panel("Rules", null, rules.element), beside), refresh };
}

function detailsPanel() {
  const { name, time_zone, language, about } = desk.overview;
  const labels = { ...ABOUT, ...extrasOf(desk.overview.sport).about };
  const flat = (/** @type {import("../../kit/types.js").Overview} */ now) => ({
    ...now.about,
    name: now.name,
    time_zone: now.time_zone,
    language: now.language,
    private: now.private,
  });
  const edit = guardedEdit(flat(desk.overview), async () => flat(await read("")));
  const save = async (/** @type {Record<string, string>} */ values, /** @type {HTMLFormElement} */ sent) => {
    const touched = touchedIn(sent);
    if (!touched.length) return toast("Nothing has been changed.");
    const typed = (/** @type {boolean} */ inAbout) =>
      Object.fromEntries(
        touched
          .filter((key) => key in labels === inAbout)
          .map((key) => [key, key === "private" ? key in values : values[key]]),
      );
    const change = { type: "edit_tournament", ...typed(false), about: typed(true) };
    await edit.save(touched, (replaces) => act({ ...change, replaces }, () => sent.reset()));
    return desk.refresh();
  };
  const fields = [
    input("Name", "name", { value: name, required: true }),
    input("Time zone", "time_zone", { value: time_zone, required: true }),
    languageField(language),
    ...Object.entries(labels).map(([key, label]) =>
      input(label, key, { value: about[key], placeholder: key.endsWith("date") ? "YYYY-MM-DD" : null }),
    ),
  ];
  const privacy = input("Private: only those with a link can follow it", "private", {
    type: "checkbox",
    checked: desk.overview.private,
  });
  const buttons = h(
    "div",
    { class: "row spread actions" },
    h("button", null, "Save the details"),
    button("Delete", deleteDialog, { class: "quiet danger" }),
  );
  return panel("The tournament", null, form(null, save, h("div", { class: "fields" }, fields), privacy, buttons));
}

function deleteDialog() {
  const kept = h("p", null, "It goes to the bin with its links. The organiser can restore it from there for 30 days.");
  const purge = input("Purge it now instead, with its automatic backups. This cannot be undone.", "purge", {
    type: "checkbox",
  });
  ask(
    "Delete the tournament",
    h("div", { class: "stack", "data-unkept": true }, kept, purge, input(`Type “${calls.id}” to confirm`, "id")),
    "Delete it",
    async (values) => {
      if (values.id !== calls.id) throw refusal(`That is not “${calls.id}”.`, "id");
      await calls.call("DELETE", "", { query: { purge: Boolean(values.purge) } });
      location.assign("/");
    },
  );
}
