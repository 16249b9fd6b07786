/** Sections in the console: the way from one to another, and adding, renaming and removing them. */

import { api } from "../api.js";
import { h } from "../dom.js";
import { ask, button } from "../kit/dialogs.js";
import { countIn, input, labelled, select } from "../kit/forms.js";
import { directs, panel } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { counted } from "../kit/words.js";
import { FIRST, pageOf, section } from "../section.js";
import { familyOf } from "../sports/index.js";
import { act, desk, read } from "./desk.js";
import { hallDialog } from "./hall.js";
import { stageDialog } from "./run/stages.js";

/** @import { Listed } from "../section.js" */
/** @import { NextStep } from "../kit/types.js" */

const LONGEST_ID = 24;

/** The sections that this official's link reaches. */
export function ownSections() {
  return desk.sections.filter((each) => (desk.me.section ?? each.section) === each.section);
}

/** A row of all sections, each with its next step, so that none waits unseen. It hides while there is only one. */
export function sectionSwitch() {
  const element = h("nav", { class: "sections", "aria-label": "Sections", hidden: true });
  /** @type {(each: Listed) => Promise<string>} */
  const stepOf = async (each) => {
    if (!directs(desk.me)) return each.round ? `Round ${each.round}` : "Not started";
    /** @type {NextStep} */
    const { text, reported } = await read("next-step", { section: each.section });
    const reports = reported.length > 0 && `${counted(reported.length, "report")} to confirm`;
    return [text.replace("entrant", familyOf(each.sport).entrant), reports].filter(Boolean).join(" · ");
  };
  const refresh = async () => {
    const all = desk.sections.length > 1 ? ownSections() : [];
    const steps = await Promise.all(all.map(stepOf));
    const link = (/** @type {Listed} */ each, /** @type {number} */ at) =>
      h(
        "a",
        {
          href: pageOf("console", {}, each.section) + (location.hash || "#run"),
          "aria-current": each.section === section ? "page" : null,
        },
        h("b", null, each.name),
        " ",
        h("small", null, steps[at]),
      );
    element.hidden = !all.length;
    paint(element, [all, steps, location.hash], () => all.map(link));
  };
  return { element, refresh };
}

/** The one place where a tournament of one section meets the word. */
export function sectionsPanel() {
  const list = h("div");
  const about = "Run several fields side by side, such as an Open and a Minor, each with its own rounds and standings.";
  const refresh = () =>
    paint(list, desk.sections, () =>
      desk.sections.length > 1
        ? [h("ul", { class: "lines" }, desk.sections.map(sectionLine)), button("Share tables and clock", hallDialog)]
        : h("p", { class: "muted" }, about),
    );
  return {
    element: panel(
      "Sections",
      h(
        "div",
        { class: "row" },
        button("Add a section", addDialog, { class: "small" }),
        button("Add the next stage", stageDialog, { class: "small" }),
      ),
      list,
    ),
    refresh,
  };
}

/** @param {Listed} each */
function sectionLine({ section: id, name, sport, entrants, round }) {
  const rename = () =>
    ask(`Rename ${name}`, input("Name", "name", { value: name, required: true }), "Rename", (values) =>
      act({ type: "edit_section", section: id, name: values.name }),
    );
  const remove = () => act({ type: "remove_section", section: id });
  const empty = id !== FIRST && !entrants && !round;
  return h(
    "li",
    { class: "row" },
    h(
      "div",
      { class: "grow" },
      h("b", null, name),
      " ",
      h("small", { class: "muted" }, `${sport.title} · ${counted(entrants, familyOf(sport).entrant)}`),
    ),
    button("Rename", rename, { class: "small", "aria-label": `Rename ${name}` }),
    empty && button("Remove", remove, { class: "small danger", "aria-label": `Remove ${name}` }),
  );
}

async function addDialog() {
  /** @type {{presets: {name: string, title: string}[]}} */
  const { presets } = await api("GET", "/presets");
  const alone = desk.sections.length === 1;
  const same = alone ? "The same as now" : `The same as ${desk.sections[0].name}`;
  const formats = presets.map((each) => [each.name, each.title]);
  const fields = [
    alone &&
      input("Name of the present section", "first", {
        required: true,
        placeholder: "Open",
        hint: "Everyone who is entered so far stays in it.",
      }),
    input("Name of the new section", "name", { required: true, placeholder: "Minor" }),
    labelled("Rules", select({ name: "preset" }, [["", same], ...formats]), "Prizes are not copied."),
    input("Rounds", "rounds", { inputmode: "numeric", hint: "Leave empty to keep what those rules say." }),
  ];
  ask("Add a section", fields, "Add the section", async ({ first, name, preset, rounds }) => {
    const [id, count] = [freeId(name), countIn(rounds, "rounds")];
    const adding = {
      type: "add_section",
      section: id,
      name,
      preset: preset || null,
      rules: count ? { rounds: count } : {},
    };
    await act(first ? [{ type: "edit_section", section: FIRST, name: first }, adding] : adding);
    location.assign(`${pageOf("console", {}, id)}#entrants`);
  });
}

/**
 * An id that reads well in an address and a file's name, and that no section has.
 * @param {string} name
 */
export function freeId(name) {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .slice(0, LONGEST_ID)
    .match(/[a-z0-9]+/g);
  const stem = words?.join("-") ?? "section";
  let id = stem;
  for (let next = 2; desk.sections.some((each) => each.section === id); next++) id = `${stem}-${next}`;
  return id;
}
