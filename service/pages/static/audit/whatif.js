/** Trying a correction or a penalty, with nothing written. */

import { Problem } from "../api.js";
import { field, fill, h } from "../dom.js";
import { numberIn } from "../kit/typed.js";
import { asked, copyButton, remember } from "./address.js";
import { choice, entrantOptions, form, known, liveChoice, oneAtATime, showingProblems, t } from "./context.js";
import { movesTable } from "./tables.js";

/**
 * @typedef {Record<string, any>} Given A command, or part of one, to fill a form in from.
 * @typedef {{element: HTMLElement, commands: (reason: string) => Promise<object[]>, refresh?: () => Promise<void>}} Remedy
 */

/**
 * Chooses a match by round and table.
 * @param {string | null} [first] The match to begin with.
 * @param {() => void} [onChange]
 */
export function matchPicker(first, onChange = () => {}) {
  const round = choice([], { onchange: () => list() });
  const match = choice([], { onchange: onChange, required: true });
  /** @type {any[]} */
  let matches = [];
  /** Lists the rounds and matches as they are now, and keeps what was chosen. */
  const list = oneAtATime(async () => {
    const count = known.overview.round;
    const number = Math.min(Number.parseInt(round.value || first || "", 10) || count, count);
    if (round.options.length !== count)
      fill(
        round,
        Array.from({ length: count }, (_, i) => h("option", { selected: i + 1 === number }, i + 1)),
      );
    const all = count ? (await t.get(`rounds/${number}`)).matches : [];
    matches = all.filter((/** @type {any} */ each) => each.sides.length > 1);
    const chosen = match.value || first;
    const words = (/** @type {any} */ each) => `${each.match} ${each.names.join(" v ")}: ${each.result ?? each.status}`;
    fill(
      match,
      matches.map((each) => h("option", { value: each.match, selected: each.match === chosen }, words(each))),
    );
    onChange();
  });
  // The caller has its picker before `onChange` first runs.
  const listed = Promise.resolve().then(list);
  const element = h("div", { class: "fields uneven" }, field("Round", round), field("Match", match));
  function chosen() {
    const found = matches.find((each) => each.match === match.value);
    if (!found) throw new Problem({ status: 0, code: "no_match", detail: "Choose a match." });
    return found;
  }
  return { element, chosen, any: () => matches.length > 0, refresh: () => listed.then(list) };
}

/** @type {(given: Given) => Remedy} */
function correction(given) {
  const picker = matchPicker(given.match, listLines);
  const line = choice([]);
  const lineField = field("Board", line);
  const result = h("input", { value: given.result, required: true, autocomplete: "off" });
  const hint = h("small");
  line.addEventListener("change", explain);
  lineField.hidden = true;

  /** A match that is played board by board is corrected one table's line at a time. */
  function listLines() {
    /** @type {{table: number, boards: number[]}[]} */
    const sittings = (picker.any() && picker.chosen().sittings) || [];
    const chosen = line.options.length
      ? line.value
      : given.result && (given.board ? `${given.table} ${given.board}` : "");
    const lines = sittings.map(({ table, boards }) =>
      boards.map((board) => h("option", { value: `${table} ${board}` }, `Board ${board} at table ${table}`)),
    );
    fill(line, lines, sittings.length > 1 && h("option", { value: "" }, "The whole match"));
    if ([...line.options].some((each) => each.value === chosen)) line.value = chosen;
    lineField.hidden = !sittings.length;
    explain();
  }

  function explain() {
    const example = line.value ? "4SX N -1, or A+/A-" : known.overview.sport.example;
    fill(hint, `Such as ${example}${line.value ? "" : ", first side first"}.`);
  }

  const resultField = field("Right result", result);
  resultField.append(hint);
  return {
    element: h("div", { class: "stack tight" }, picker.element, lineField, resultField),
    refresh: picker.refresh,
    async commands(reason) {
      const { match, sides, status, result: replaces } = picker.chosen();
      const [table, board] = line.value.split(" ").map(Number);
      if (board) return [{ type: "correct_board", match, table, board, result: result.value, reason }];
      if (status !== "finished") return [{ type: "record_result", match, sides, result: result.value }];
      return [{ type: "correct_result", match, sides, replaces, result: result.value, reason }];
    },
  };
}

/** @type {(given: Given) => Remedy} */
function penalty(given) {
  const entrant = liveChoice(entrantOptions, {}, given.entrant);
  const points = h("input", { value: given.points, required: true, autocomplete: "off" });
  return {
    element: h(
      "div",
      { class: "fields" },
      field("Entrant", entrant),
      field("Points", points, "Below 0 for a penalty."),
    ),
    commands: async (reason) => [
      { type: "adjust_score", entrant: entrant.value, points: numberIn(points.value, "points"), reason },
    ],
  };
}

/** @type {(given: Given) => Remedy} */
function anyCommands(given) {
  const text = h("textarea", { rows: 4, required: true, spellcheck: "false", oninput: check }, given.text);
  function check() {
    try {
      JSON.parse(text.value);
      text.setCustomValidity("");
    } catch (error) {
      text.setCustomValidity(String(error));
    }
  }
  return {
    element: field("Commands", text, "As the API takes them: one JSON object, or an array."),
    async commands() {
      check();
      if (text.validity.customError) throw new Problem({ status: 0, code: "bad_json", detail: text.validationMessage });
      return [JSON.parse(text.value)].flat();
    },
  };
}

/** @type {Record<string, (given: Given) => Remedy>} */
const REMEDIES = { "Another result": correction, "A penalty or bonus": penalty, "Other commands": anyCommands };

/**
 * A finished tournament takes a change only between being reopened and finished again.
 * @param {object[]} commands
 */
export function whileOpen(commands) {
  return known.overview.phase === "finished" ? [{ type: "reopen" }, ...commands] : commands;
}

/** The what-if of the page itself, which the address holds as `if`: the commands, in JSON. */
export function whatIfPanel() {
  const text = asked("if");
  const onAsked = (/** @type {string | null} */ commands) => remember({ if: commands });
  if (!text) return whatIf({}, { onAsked });
  let only;
  try {
    const commands = [JSON.parse(text)].flat();
    only = commands.length === 1 ? commands[0] : null;
  } catch {
    only = null;
  }
  const [another, adjusted, other] = Object.keys(REMEDIES);
  const titles = { record_result: another, correct_result: another, correct_board: another, adjust_score: adjusted };
  const title = new Map(Object.entries(titles)).get(only?.type) ?? other;
  return whatIf({ ...only, text }, { title, onAsked });
}

/**
 * A form that previews a change. Its answer goes when the question changes, and `refresh` works it out again when the
 * log has grown. `previewed(reason)` gives the commands of the preview on show, if there is one.
 * @param {Given} given
 * @param {{title?: string, onAsked?: (commands: string | null) => void}} [options] With the `title` of a kind of
 *   change, what is given is previewed at the first refresh.
 */
export function whatIf(given, { title, onAsked = () => {} } = {}) {
  const [holder, outcome] = [h("div"), h("div", { class: "stack tight outcome" })];
  const kind = choice(
    Object.keys(REMEDIES).map((each) => [each, each]),
    { onchange: choose },
    title,
  );
  let remedy = REMEDIES[kind.value](given);
  let [wanted, shown, edits, position] = [!!title, false, 0, 0];
  function choose() {
    remedy = REMEDIES[kind.value](given);
    fill(holder, remedy.element);
  }
  async function preview() {
    forget();
    const [edit, commands] = [edits, await remedy.commands("What if")];
    const answer = await t.call("POST", "preview", { body: whileOpen(commands) });
    if (edit !== edits) return;
    const question = JSON.stringify(commands);
    const share = copyButton(() => ({ at: null, tab: "what-if", if: question }));
    const basis = h("p", { class: "muted small" }, "Against the table as it stands now. ", share);
    fill(outcome, ...previewed(answer), basis);
    wanted = shown = true;
    onAsked(question);
  }
  function forget() {
    edits++;
    wanted = shown = false;
    fill(outcome);
    onAsked(null);
  }
  const refresh = oneAtATime(async () => {
    if (position === known.timeline.position) return;
    position = known.timeline.position;
    shown = false;
    fill(outcome);
    await remedy.refresh?.();
    if (wanted) await showingProblems(outcome, preview);
  });
  fill(holder, remedy.element);
  const asking = form(preview, field("What if there were", kind), holder, h("button", null, "Preview"));
  asking.addEventListener("input", forget);
  return {
    element: h("div", { class: "stack" }, asking, outcome),
    refresh,
    previewed: (/** @type {string} */ reason) => (shown ? remedy.commands(reason) : null),
  };
}

/** @param {any} answer */
function previewed(answer) {
  /** @type {(matches: string[][]) => string} */
  const games = (matches) =>
    matches.map((sides) => (sides.length > 1 ? sides.join(" v ") : `${sides[0]} free`)).join("; ");
  /** @param {any} each */
  const repairing = (each) =>
    h(
      "p",
      { class: "small" },
      h("b", null, `Round ${each.round} would ${each.published ? "have had" : "have"} `),
      `${games(each.would_be) || "no legal pairing"}, instead of ${games(each.instead_of) || "none"}.`,
      each.published && " It stands as it was played.",
    );
  return [
    h("p", { class: "notice" }, "Nothing has been written. ", answer.said.join(" ").replace(/ Reason: What if\.?/, "")),
    answer.qualification.map((/** @type {string} */ line) => h("p", { class: "notice warn" }, line)),
    movesTable(answer.moves),
    ...answer.categories.map((/** @type {any} */ each) => [h("h4", null, each.category), movesTable(each.moves)]),
    answer.pairings.map(repairing),
  ];
}
