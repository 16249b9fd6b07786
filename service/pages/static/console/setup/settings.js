/** A control for any setting that the rules' JSON Schema describes. */

import { h } from "../../dom.js";
import { amountIn, labelled, listIn, numberIn, ratingIn, refusal, select, wholeIn } from "../../kit/forms.js";
import { capital } from "../../kit/words.js";

/**
 * @typedef {object} Schema
 * @property {string} [title]
 * @property {string} [description]
 * @property {string} [type]
 * @property {(string | number)[]} [enum]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string} [$ref]
 *
 * @typedef {{element: HTMLElement, value: () => any}} Control `value` throws a `Problem` if it cannot be read.
 */

/** @type {Record<string, string>} Values and columns that need more than a capital letter. */
const WORDS = {
  "confirmation.none": "Nobody",
  "confirmation.opponent": "The opponent",
  "confirmation.director": "A director",
  "prize_ties.split": "Split by the tie-breaks",
  "prize_ties.shared": "Shared equally",
  "prize_ties.hort": "The Hort system",
  "prize_order.value": "Each takes the most valuable",
  "prize_order.listed": "In the order of the list",
  "mini_match.world_cup_2025": "As in the World Cup 2025",
  "mini_match.world_cup_2023": "As in the World Cup 2023",
  "mini_match.world_cup_2015": "As in the World Cup 2015",
  "colour_preferences.type_a": "Type A",
  "colour_preferences.type_b": "Type B",
  "level_boards.board_count": "Won by board count",
  "bracket.single": "Single elimination",
  "bracket.double": "Double elimination",
  "bracket.placement": "Play for every place",
  "draw.standard": "Everyone by seed",
  "consolation.first_round": "For losers of round 1",
  "consolation.first_match": "For losers of their first match",
  bwf: "BWF",
  itf: "ITF",
  ittf: "ITTF",
  m: "Male",
  w: "Female",
  imps: "IMPs",
  ximps: "Cross-IMPs (ximps)",
  agg: "Aggregate (agg)",
  cross_imps: "Cross-IMPs",
  member_id: "Member number",
  min_rating: "Rated from",
  max_rating: "Rated up to",
  max_player_rating: "Strongest player up to",
};

/** @type {Record<string, typeof wholeIn>} Columns in which `1,000` has a meaning of its own. */
const READERS = { amount: amountIn, min_rating: ratingIn, max_rating: ratingIn, max_player_rating: ratingIn };

/** @type {(key: string, value: string | number) => string} */
function wordFor(key, value) {
  return WORDS[`${key}.${value}`] ?? WORDS[value] ?? capital(String(value).replaceAll("_", " "));
}

/**
 * A setting with its label and description.
 * @param {string} key
 * @param {Schema} schema
 * @param {Record<string, Schema>} definitions
 * @param {any} value
 * @returns {Control}
 */
export function setting(key, schema, definitions, value) {
  const title = schema.title ?? wordFor("", key);
  const { shape } = resolved(schema, definitions);
  const item = shape.items && resolved(shape.items, definitions).shape;
  if (key === "segment_seconds") return minutes(key, title, value);
  if (key === "travelling_boards") return travel(key, value);
  if (item?.enum) return ticks(key, title, item.enum, value);
  if (item?.properties) return rows(key, schema, item.properties, definitions, value ?? []);
  const control = item ? list(key, item, value ?? []) : scalar(key, schema, definitions, value);
  const hint = [schema.description, item && (item.type === "array" ? "One row a line." : "With commas between.")];
  return { ...control, element: labelled(title, control.element, hint.filter(Boolean).join(" ") || undefined) };
}

/** @type {(schema: Schema, definitions: Record<string, Schema>) => {shape: Schema, optional: boolean}} */
function resolved(schema, definitions) {
  const shape = schema.anyOf?.find((each) => each.type !== "null") ?? schema;
  const optional = !!schema.anyOf?.some((each) => each.type === "null");
  return { shape: shape.$ref ? definitions[shape.$ref.split("/").at(-1) ?? ""] : shape, optional };
}

/** @type {(name: string, schema: Schema, definitions: Record<string, Schema>, value: any, reader?: typeof wholeIn) => Control} */
function scalar(name, schema, definitions, value, reader) {
  const { shape, optional } = resolved(schema, definitions);
  const choices = shape.enum;
  if (choices) {
    const options = choices.map((each) => [each, wordFor(name, each)]);
    const element = select({ name }, optional ? [["", "–"], ...options] : options, value);
    return { element, value: () => choices.find((each) => String(each) === element.value) ?? null };
  }
  if (shape.type === "boolean") {
    const element = h("input", { name, type: "checkbox", checked: value });
    return { element, value: () => element.checked };
  }
  const numeric = shape.type === "integer" || shape.type === "number";
  const element = h("input", { name, value, inputmode: numeric ? "decimal" : null });
  const text = () => element.value.trim() || (optional ? null : "");
  const read = reader ?? (shape.type === "integer" ? wholeIn : numberIn);
  const number = () => (element.value === String(value) ? value : read(element.value, name));
  return { element, value: numeric ? number : text };
}

/** @type {(name: string, title: string, seconds: number | null) => Control} */
function minutes(name, title, seconds) {
  const input = h("input", { name, value: seconds && Number((seconds / 60).toFixed(2)), inputmode: "decimal" });
  const value = () => (input.value.trim() ? Math.round((numberIn(input.value, name) ?? 0) * 60) : null);
  return { element: labelled(title.replace("seconds", "minutes"), input, "Leave empty for no clock."), value };
}

/** @type {(name: string, travelling: boolean) => Control} */
function travel(name, travelling) {
  const answers = [
    ["yes", "Yes, from table to table"],
    ["no", "No, each table has its own set"],
  ];
  const picker = select({ name }, answers, travelling ? "yes" : "no");
  const hint = "If not, every table plays the same boards at once, as online.";
  return { element: labelled("Do the boards travel?", picker, hint), value: () => picker.value === "yes" };
}

/** @type {(name: string, item: Schema, values: any[]) => Control} */
function list(name, item, values) {
  const numbers = (/** @type {string} */ text) => {
    const unclear = item.type !== "array" && /\b\d{1,2}[ ,]\d{3}\b/.exec(text)?.[0];
    const mend = "Write no thousands mark, and put a comma and a space between numbers.";
    if (unclear) throw refusal(`"${unclear}" could be one number or two. ${mend}`, name);
    // In a row that has spaces between its numbers, a comma within a number marks its decimals.
    const between = item.type === "array" && /\d\s+\d/.test(text) ? /,?\s+|[;[\]]/ : /[\s,;[\]]/;
    return listIn(text, between).map((each) => numberIn(each, name));
  };
  if (item.type === "array") {
    const element = h("textarea", { name, rows: 4 }, values.map((row) => row.join(" ")).join("\n"));
    return { element, value: () => listIn(element.value, /\n/).map(numbers) };
  }
  const element = h("input", { name, value: values.join(", ") });
  const value = () => (item.type === "string" ? listIn(element.value) : numbers(element.value));
  // A name that holds a comma survives for as long as the list is left alone.
  return { element, value: () => (element.value === element.defaultValue ? values : value()) };
}

/** @type {(name: string, title: string, choices: (string | number)[], chosen: (string | number)[]) => Control} */
function ticks(name, title, choices, chosen) {
  const all = [...new Set([...chosen, ...choices])];
  const boxes = all.map((each) => h("input", { type: "checkbox", checked: chosen.includes(each) }));
  const labels = boxes.map((box, at) => labelled(wordFor(name, all[at]), box));
  const element = h(
    "fieldset",
    { class: "whole", "data-field": name },
    h("legend", null, title),
    h("div", { class: "row ticks" }, labels),
  );
  return { element, value: () => all.filter((_, at) => boxes[at].checked) };
}

/**
 * A list of records, such as prizes, as a table that grows.
 * @type {(name: string, schema: Schema, columns: Record<string, Schema>, definitions: Record<string, Schema>, values: Record<string, any>[]) => Control}
 */
function rows(name, schema, columns, definitions, values) {
  const titles = Object.entries(columns).map(([key, column]) => column.title ?? wordFor("", key));
  const body = h("tbody");
  /** @type {Map<Element, [string, Control][]>} */
  const lines = new Map();
  const add = (/** @type {Record<string, any>} */ record) => {
    const cells = Object.entries(columns).map(([key, column], at) => {
      const control = scalar(name, column, definitions, record[key], READERS[key]);
      control.element.removeAttribute("name");
      control.element.ariaLabel = titles[at];
      return /** @type {[string, Control]} */ ([key, control]);
    });
    const remove = h("button", { type: "button", class: "quiet small", onclick: () => line.remove() }, "Remove");
    const line = h(
      "tr",
      null,
      cells.map(([, each]) => h("td", null, each.element)),
      h("td", null, remove),
    );
    lines.set(line, cells);
    body.append(line);
    return cells[0][1].element;
  };
  values.forEach(add);
  const more = h(
    "button",
    { type: "button", class: "small", onclick: () => add({}).focus() },
    `Add to ${schema.title?.toLowerCase()}`,
  );
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      titles.map((title) => h("th", { scope: "col" }, title)),
      h("td"),
    ),
  );
  head.hidden = !values.length;
  new MutationObserver(() => (head.hidden = !body.firstChild)).observe(body, { childList: true });
  const element = h(
    "fieldset",
    { class: "whole records", "data-field": name },
    h("legend", null, schema.title),
    h("p", { class: "muted small" }, schema.description),
    h("div", { class: "scroll" }, h("table", null, head, body)),
    more,
  );
  const record = (/** @type {Element} */ line) =>
    (lines.get(line) ?? [])
      .map(([key, each]) => [key, each.value()])
      .filter(([, each]) => each !== null && each !== "" && each !== false);
  const value = () =>
    [...body.children]
      .map(record)
      .filter((each) => each.length)
      .map((each) => Object.fromEntries(each));
  return { element, value };
}
