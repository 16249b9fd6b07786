/** Starting a tournament: a sport, a format and a name, or a file from another program. */

import { api, takeLink } from "../../api.js";
import { bar, fill, h } from "../../dom.js";
import { draft, keepDraft } from "../../kit/drafts.js";
import { form, input, once, showProblem } from "../../kit/forms.js";
import { forgetTyping, keepForms } from "../../kit/kept-forms.js";
import { begin, halt, panel } from "../../kit/page.js";
import { writeOnce } from "../../kit/sending.js";
import { familyOf } from "../../sports/index.js";
import { advicePanel } from "./advice.js";
import { fromFilePanel } from "./from-file.js";
import { languageField } from "./language.js";
import { rulesEditor } from "./rules.js";

/** @typedef {{name: string, title: string, description: string, sport: string, sport_title: string, family: string,
 *   kind: string, rules: Record<string, any>}} Preset */

const OF_THE_EVENT = ["pairing", "tiebreaks", "losses"];
const USUAL_FIELD = 24;
/** Presets also serve online play, but a hall seldom has a set of boards for every table. */
const IN_A_HALL = { travelling_boards: true };

const [formats, rules] = [h("fieldset", { class: "presets" }), h("div")];
/** @type {Preset | undefined} */
let preset;
/** @type {ReturnType<typeof rulesEditor> | undefined} */
let editor;
let loading = Promise.resolve();
/** @type {{preset?: string, sport?: string, typed: Record<string, any>}} It outlasts a reload and a change of event. */
let chosenSoFar = draft("choices") ?? { typed: {} };

/** Notes the rules that have been typed, also one that says what this event has anyway. */
function noteTyping(/** @type {Event} */ { target }) {
  if (!editor || !(target instanceof Node) || !(rules.contains(target) || !target.isConnected)) return;
  try {
    const now = editor.rules();
    const touched = [
      ...Object.keys(editor.changes()),
      ...Object.keys(chosenSoFar.typed),
      target instanceof HTMLInputElement && target.name,
    ];
    for (const key of touched) if (key && key in now) chosenSoFar.typed[key] = now[key];
    keepDraft("choices", chosenSoFar);
  } catch {
    // A field cannot be read while it is half typed. It is noted once it can be.
  }
}

/** @type {(name: string, checked: boolean, onchange: () => void, ...label: (string | HTMLElement)[]) => HTMLElement} */
function option(name, checked, onchange, ...label) {
  return h(
    "label",
    { class: "option" },
    h("input", { type: "radio", name, checked, onchange }),
    h("span", null, label),
  );
}

/** @param {Preset[]} presets Those of one sport. */
function showFormats(presets) {
  const first = presets.find((each) => each.name === chosenSoFar.preset) ?? presets[0];
  const card = (/** @type {Preset} */ each) =>
    option(
      "preset",
      each === first,
      () => choose(each),
      h("b", null, each.title),
      " ",
      h("small", null, each.description),
    );
  const kinds = [...new Set(presets.map((each) => each.kind))];
  const group = (/** @type {string} */ kind) => [
    kinds.length > 1 && h("h3", { class: "kind" }, kind),
    h("div", { class: "grid" }, presets.filter((each) => each.kind === kind).map(card)),
  ];
  fill(formats, h("legend", null, "Kind of event"), kinds.map(group));
  choose(first);
}

/** @param {Preset} chosen */
function choose(chosen) {
  [preset, editor] = [chosen, undefined];
  fill(rules);
  const load = async () => {
    const described = await api("GET", `/presets/${chosen.name}`);
    if (preset !== chosen) return;
    const { settings } = familyOf({ name: chosen.sport, family: chosen.family });
    const typed = Object.entries(chosenSoFar.typed).filter(([key]) => carriesOver(key, chosen, described.schema));
    chosenSoFar = { preset: chosen.name, sport: chosen.sport, typed: Object.fromEntries(typed) };
    keepDraft("choices", chosenSoFar);
    editor = rulesEditor(chosen.name, described, settings, undefined, { ...IN_A_HALL, ...chosenSoFar.typed });
    fill(rules, editor.element);
  };
  loading = once(h("div"), load, (problem) => showProblem(rules, problem));
}

/**
 * Whether something typed still holds for an event: the rounds or the prizes do, but not what makes the event its kind.
 * @type {(key: string, chosen: Preset, schema: import("./rules.js").RulesForm["schema"]) => boolean}
 */
function carriesOver(key, chosen, schema) {
  if (chosen.name === chosenSoFar.preset) return true;
  if (OF_THE_EVENT.includes(key) || key.startsWith("buchholz")) return false;
  const part = schema.properties[key]?.["x-part"];
  return part === "general" || (part === "sport" && chosen.sport === chosenSoFar.sport);
}

/** @type {(values: Record<string, string>, sent: HTMLFormElement) => Promise<void>} */
async function create(values, sent) {
  await loading;
  const body = {
    name: values.name,
    preset: preset?.name,
    rules: editor?.changes() ?? {},
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    language: values.language,
    private: "private" in values,
  };
  const { id } = await writeOnce(body, (key) => api("POST", "/tournaments", { body, key }));
  keepDraft("choices", null);
  forgetTyping(sent);
  location.assign(`/t/${id}/console#entrants`);
  // The form stays busy until the console has replaced it.
  await new Promise((resume) => addEventListener("pageshow", resume));
}

function startAfresh() {
  keepDraft("choices", null);
  location.reload();
}

async function start() {
  await takeLink();
  const [me, { presets }] = await Promise.all([api("GET", "/me"), api("GET", "/presets")]);
  if (me.role !== "organiser" || me.tournament)
    return halt(
      "Only the organiser can start a tournament",
      "Open the sign-in link that roundbook printed when it started.",
    );
  /** @type {Map<string, Preset[]>} */
  const sports = new Map();
  for (const each of presets) {
    const title = familyOf({ name: each.sport, family: each.family }).title ?? each.sport_title;
    sports.set(title, [...(sports.get(title) ?? []), each]);
  }
  const all = [...sports.values()];
  const first = all.find((own) => own.some((each) => each.name === chosenSoFar.preset)) ?? all[0];
  const pills = [...sports].map(([title, own]) => option("sport", own === first, () => showFormats(own), title));
  const earlier =
    Object.keys(chosenSoFar.typed).length > 0 &&
    h(
      "p",
      { class: "row small muted" },
      "These include your changes from before.",
      h("button", { type: "reset", class: "small" }, "Start afresh"),
    );
  keepForms();
  const setup = form(
    { oninput: noteTyping, onclick: noteTyping, onreset: startAfresh },
    create,
    panel(
      "What is it?",
      null,
      input("Name", "name", { required: true, placeholder: "Club night", autofocus: true }),
      h("fieldset", null, h("legend", null, "Sport"), h("div", { class: "row pills" }, pills)),
      formats,
      languageField("en"),
    ),
    panel("Rules", h("span", { class: "muted small" }, "All of these can be changed later."), earlier, rules),
    h(
      "div",
      { class: "card row spread actions" },
      input("Private: only those with a link can follow it", "private", { type: "checkbox" }),
      h("button", { class: "primary big" }, "Create the tournament"),
    ),
  );
  const beside = h("div", { class: "stack" }, advicePanel(USUAL_FIELD, "/simulation"), fromFilePanel());
  fill(
    document.body,
    bar(),
    h("main", { class: "page stack" }, h("h1", null, "New tournament"), h("div", { class: "setup" }, setup, beside)),
  );
  showFormats(first);
}

begin(start);
