/** The rules as a form in plain words, built from what the service says may be changed. */

import { api } from "../../api.js";
import { fill, h } from "../../dom.js";
import { clearProblems, labelled, once, select, showProblem } from "../../kit/forms.js";
import { setting } from "./settings.js";
import { stageFormats } from "./stage-formats.js";
import { tiebreakOrder } from "./tiebreaks.js";

/** @import { Control, Schema } from "./settings.js" */
/**
 * @typedef {{name: string, title: string, description: string}} Choice
 * @typedef {object} RulesForm
 * @property {Record<string, any>} rules
 * @property {{properties: Record<string, Schema & {"x-part": string}>, $defs: Record<string, Schema>}} schema
 * @property {Choice[]} pairings
 * @property {Choice[]} tiebreaks
 */

/** @type {Record<string, string>} */
const PAIRINGS = {
  monrad: "First plays second, third plays fourth, and so on, with no rematch.",
  swiss: "Those on the same score meet, with no rematch.",
  dutch: "FIDE's Swiss, as rated events need it.",
  random: "Opponents are drawn by lot each round.",
  knockout: "A bracket. Each match opens as soon as both its sides are known.",
  round_robin: "Everyone meets everyone.",
};

const FIRST = ["pairing", "rounds", "groups"];
const BRACKET = ["bracket", "draw", "third_place", "consolation"];
/** A bracket says by itself how many rounds there are, and who goes out. */
const NOT_IN_A_BRACKET = ["rounds", "losses", "knockout_byes"];
const NEXT = ["segment_seconds", "confirmation", "check_in", "tiebreaks"];
export const PRIZES = [
  "categories",
  "public_categories",
  "unrated_in_bands",
  "prizes",
  "prize_ties",
  "prize_order",
  "prizes_for_withdrawn",
  "board_prizes",
  "board_prizes_by",
  "board_prize_games",
  "currency",
];

/** @type {[string, (key: string, part: string) => boolean][]} The rest, each under the first heading that takes it. */
const FOLDED = [
  ["Scoring", (key, part) => part === "sport" && !PRIZES.includes(key)],
  ["Pairing and elimination", (key, part) => part === "pairing" || key === "losses" || key === "knockout_byes"],
  ["Tie-breaks in detail", (key) => key === "edition" || key.startsWith("buchholz")],
  ["Categories and prizes", (key) => PRIZES.includes(key)],
  ["Tables, warnings and privacy", () => true],
];

/**
 * @param {string} preset
 * @param {RulesForm} start
 * @param {string[]} prominent The sport's settings that are not folded away.
 * @param {string[]} [only] To show just these.
 * @param {Record<string, any>} [suggested] Values to start from in place of the preset's, the pairing among them.
 */
export function rulesEditor(preset, start, prominent, only, suggested = {}) {
  const element = h("div", { class: "stack rules", "data-unkept": true });
  /** @type {Map<string, Control>} */
  let controls = new Map();
  let described = start;

  /** What differs from the rules that the form started with. */
  const changes = () =>
    Object.fromEntries(
      [...controls]
        .map(([key, control]) => [key, control.value()])
        .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(start.rules[key])),
    );

  /** Another pairing has other settings, and may take other tie-breaks. */
  const repair = async () => {
    const general = (/** @type {[string, unknown]} */ [key]) => start.schema.properties[key]?.["x-part"] !== "pairing";
    const kept = Object.entries({ ...start.rules, ...changes() }).filter(general);
    // What is still as the preset has it is left out, since the new pairing may bring tie-breaks of its own.
    const usual = (await api("GET", `/presets/${preset}`)).rules;
    const chosen = kept.filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(usual[key]));
    const rules = Object.fromEntries(
      chosen.filter(([key]) => described.schema.properties[key]?.["x-part"] !== "pairing"),
    );
    described = await api("POST", `/presets/${preset}/trial`, { body: { rules } });
    clearProblems(element);
    draw();
    element.querySelector("select")?.focus();
  };

  const draw = () => {
    const { schema, pairings, tiebreaks } = described;
    // A suggestion holds until its setting has been shown. After that, what the form said holds.
    const fresh = Object.entries(suggested).filter(([key]) => !controls.has(key));
    const rules = { ...described.rules, ...Object.fromEntries(fresh) };
    controls = new Map(
      Object.entries(schema.properties).map(([key, about]) => [key, setting(key, about, schema.$defs, rules[key])]),
    );
    const onchange = () => once(picker, repair, (problem) => showProblem(element, problem));
    const picker = select(
      { name: "pairing", onchange },
      pairings.map((each) => [each.name, each.title]),
      rules.pairing,
    );
    controls.set("pairing", {
      element: labelled("Pairing", picker, PAIRINGS[rules.pairing]),
      value: () => picker.value,
    });
    controls.set("tiebreaks", tiebreakOrder(rules.tiebreaks, tiebreaks));
    const knockout = "stage_formats" in schema.properties;
    if (knockout) {
      controls.set("stage_formats", stageFormats(schema, rules.stage_formats));
      for (const key of NOT_IN_A_BRACKET) if (!rules[key] || key === "knockout_byes") controls.delete(key);
    }
    if (only) controls = new Map([...controls].filter(([key]) => only.includes(key)));
    const left = new Map(controls);
    const take = (/** @type {string[]} */ keys) => {
      const fields = keys.flatMap((key) => left.get(key)?.element ?? []);
      for (const key of keys) left.delete(key);
      return fields.length > 0 && h("div", { class: "fields" }, fields);
    };
    const ending = knockout ? BRACKET : rules.losses ? ["losses"] : [];
    const open = take(only ?? [...FIRST, ...ending, ...prominent, "stage_formats", ...NEXT]);
    const folded = FOLDED.map(([title, takes]) => {
      const fields = take([...left.keys()].filter((key) => takes(key, schema.properties[key]["x-part"])));
      return fields && h("details", null, h("summary", null, title), fields);
    });
    fill(element, open, folded);
  };
  /** A suggested pairing has settings of its own, which have to be asked for. */
  const withSuggestedPairing = async () => {
    described = await api("POST", `/presets/${preset}/trial`, { body: { rules: suggestedInFull() } });
    controls = new Map();
    draw();
  };
  const suggestedInFull = () => {
    const general = Object.entries(start.rules).filter(
      ([key]) => start.schema.properties[key]?.["x-part"] !== "pairing",
    );
    return { ...Object.fromEntries(general), ...suggested };
  };
  draw();
  if (suggested.pairing) once(element, withSuggestedPairing, (problem) => showProblem(element, problem));
  return { element, changes, rules: () => ({ ...described.rules, ...changes() }) };
}
