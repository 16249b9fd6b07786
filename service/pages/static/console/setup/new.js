/** Starting a tournament: a sport, a format and a name, or a file from another program. */

import { api, takeLink } from "../../api.js";
import { bar, fill, h } from "../../dom.js";
import { form, input, once, showProblem } from "../../kit/forms.js";
import { begin, halt, panel } from "../../kit/page.js";
import { writeOnce } from "../../kit/sending.js";
import { familyOf } from "../../sports/index.js";
import { advicePanel } from "./advice.js";
import { fromFilePanel } from "./from-file.js";
import { rulesEditor } from "./rules.js";

/** @typedef {{name: string, title: string, description: string, sport: string, sport_title: string, family: string}} Preset */

const USUAL_FIELD = 24;
/** Presets also serve online play, but a hall seldom has a set of boards for every table. */
const IN_A_HALL = { travelling_boards: true };

const [formats, rules] = [h("fieldset", { class: "presets" }), h("div")];
/** @type {Preset | undefined} */
let preset;
/** @type {ReturnType<typeof rulesEditor> | undefined} */
let editor;
let loading = Promise.resolve();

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
  const card = (/** @type {Preset} */ each, /** @type {number} */ at) =>
    option("preset", !at, () => choose(each), h("b", null, each.title), " ", h("small", null, each.description));
  fill(formats, h("legend", null, "Format"), h("div", { class: "grid" }, presets.map(card)));
  choose(presets[0]);
}

/** @param {Preset} chosen */
function choose(chosen) {
  [preset, editor] = [chosen, undefined];
  fill(rules);
  const load = async () => {
    const described = await api("GET", `/presets/${chosen.name}`);
    if (preset !== chosen) return;
    const { settings } = familyOf({ name: chosen.sport, family: chosen.family });
    editor = rulesEditor(chosen.name, described, settings, undefined, IN_A_HALL);
    fill(rules, editor.element);
  };
  loading = once(h("div"), load, (problem) => showProblem(rules, problem));
}

/** @param {Record<string, string>} values */
async function create(values) {
  await loading;
  const body = {
    name: values.name,
    preset: preset?.name,
    rules: editor?.changes() ?? {},
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    private: "private" in values,
  };
  const { id } = await writeOnce(body, (key) => api("POST", "/tournaments", { body, key }));
  location.assign(`/t/${id}/console#entrants`);
  // The form stays busy until the console has replaced it.
  await new Promise((resume) => addEventListener("pageshow", resume));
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
  const pills = [...sports].map(([title, own], at) => option("sport", !at, () => showFormats(own), title));
  const setup = form(
    null,
    create,
    panel(
      "What is it?",
      null,
      input("Name", "name", { required: true, placeholder: "Club night", autofocus: true }),
      h("fieldset", null, h("legend", null, "Sport"), h("div", { class: "row pills" }, pills)),
      formats,
    ),
    panel("Rules", h("span", { class: "muted small" }, "All of these can be changed later."), rules),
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
  showFormats([...sports.values()][0]);
}

begin(start);
