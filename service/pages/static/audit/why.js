/** The explanation of a place: one sentence, then each criterion's working, the pairings and the place over time. */

import { field, fill, h } from "../dom.js";
import { isKnockout } from "../draw/draw.js";
import { inFull, number } from "../figures.js";
import { roundName, shortRound } from "../kit/words.js";
import { say, sayAs } from "../language.js";
import { asked, copyButton, remember } from "./address.js";
import { choice, entrantOptions, eventLine, known, showingProblems, t } from "./context.js";

/** @param {any[]} workings Of one entrant, or of the two who are compared. */
function compared(workings) {
  const [own, other] = workings.map((each) => inFull(each.value) || "–");
  return other ? sayAs("two scores compared", "{own} to {other}", { own, other }) : own;
}

/** @param {any} entrant As they stood when a round was paired. */
function stood({ name, score, had_met }) {
  const values = { name, score: number(score), opponents: had_met.join("; ") };
  return had_met.length
    ? say("{name} had {score}, and had met {opponents}.", values)
    : say("{name} had {score}, and had met nobody.", values);
}

/** @type {(round: number, view: {at: number, tiebreaks: string | null}) => string} Which table is explained. */
function basisOf(round, { at: position, tiebreaks }) {
  const basis = round
    ? say("After round {round}, as it stood at #{position}", { round, position })
    : say("Before round 1");
  return tiebreaks
    ? say("{basis}, under trial tie-breaks ({tiebreaks}) and not the real ones.", { basis, tiebreaks })
    : `${basis}.`;
}

/**
 * An answer of the `why` route.
 * @param {any} why
 * @param {boolean} [onPaper] Shows the deciding criterion only, with its events written out.
 */
export function explanation(why, onPaper = false) {
  const sources = new Map(why.sources.map((/** @type {any} */ each) => [each.position, each]));
  const names = new Map(why.entrants.map((/** @type {any} */ each) => [each.entrant, each.name]));

  /** @type {(term: any) => HTMLElement} */
  function line(term) {
    const named = term.round ? `${shortRound(term.round)} ${term.text}` : term.text;
    const text = term.counted ? named : say("{term} (left out)", { term: named });
    const words = [h("span", { class: "grow" }, text), h("b", null, inFull(term.value) || "–")];
    const behind = () => term.positions.map((/** @type {number} */ position) => eventLine(sources.get(position)));
    const attributes = { class: term.counted ? "term" : "term cut" };
    if (onPaper) return h("div", attributes, h("div", { class: "line" }, words), term.positions.length < 3 && behind());
    if (!term.positions.length && !term.parts.length) return h("div", attributes, h("div", { class: "line" }, words));
    const details = h("details", attributes, h("summary", { class: "line" }, words));
    const open = () => details.append(h("div", { class: "behind" }, term.parts.map(line), behind()));
    details.addEventListener("toggle", open, { once: true });
    return details;
  }

  /** @param {any} working */
  const column = (working) =>
    h(
      "div",
      null,
      h(
        "h4",
        { class: "line" },
        h("span", { class: "grow" }, names.get(working.entrant)),
        inFull(working.value) || "–",
      ),
      working.terms.map(line),
    );

  /** @param {any} step */
  const section = (step) =>
    h(
      "details",
      { class: "step", open: step.decides },
      h(
        "summary",
        null,
        h("b", null, step.title),
        ` ${compared(step.workings)} `,
        h(
          "span",
          { class: step.decides ? "badge good" : "badge" },
          step.decides ? sayAs("a tie-break", "decides") : sayAs("a tie-break", "level"),
        ),
      ),
      [...new Set(step.workings.map((/** @type {any} */ each) => each.rule))].map((rule) =>
        h("p", { class: "muted small" }, String(rule)),
      ),
      h("div", { class: "pair" }, step.workings.map(column)),
    );

  return h(
    "div",
    { class: "stack tight" },
    h("p", { class: "verdict" }, why.summary),
    why.qualification.map((/** @type {string} */ line) => h("p", null, line)),
    why.steps.map(section),
  );
}

/**
 * @param {any} row The entrant's row of the table.
 * @param {{at: number, after_round: string | null, tiebreaks: string | null}} view The table that it is in.
 * @param {number} rounds How many rounds that table counts.
 */
export function openWhy(row, view, rounds) {
  const [answer, chart, paired] = [h("div"), h("div", { class: "chart" }), h("div", { class: "stack tight" })];
  const complaint = h("p", { class: "notice bad", role: "alert" });
  const others = entrantOptions().filter(([id]) => id !== row.entrant);
  const other = choice([["", say("Their neighbour in the table")], ...others], { onchange: explain }, asked("with"));
  const numbers = Array.from({ length: rounds }, (_, i) => /** @type {[number, string]} */ ([i + 1, roundName(i + 1)]));
  const round = choice(numbers, { onchange: explainPairing }, Number(asked("paired")) || rounds);

  function explain() {
    remember({ why: row.entrant, with: other.value });
    return showingProblems(complaint, async () =>
      fill(answer, explanation(await t.get("why", { a: row.entrant, b: other.value || null, ...view }))),
    );
  }

  function explainPairing() {
    remember({ paired: round.value });
    return showingProblems(complaint, async () => {
      const why = await t.get("why-paired", { entrant: row.entrant, round: round.value, at: view.at });
      const facts = [...(isKnockout(known.overview) ? [] : why.then.map(stood)), ...why.notes].map((text) =>
        h("p", { class: "muted small" }, text),
      );
      fill(paired, h("p", null, `${why.system}: ${why.summary}`), facts, why.sources.map(eventLine));
    });
  }

  async function drawChart() {
    const path = `entrants/${encodeURIComponent(row.entrant)}/ranks`;
    const svg = await (await t.call("GET", path, { query: { format: "svg" }, raw: true })).text();
    fill(chart, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  }

  function closed() {
    dialog.remove();
    remember({ why: null, with: null, paired: null });
  }

  const close = () => dialog.close();
  const share = copyButton(() => ({ at: view.at }));
  const dialog = h(
    "dialog",
    { class: "wide", "aria-label": say("Why {name} stands there", { name: row.name }), onclose: closed },
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row spread" },
        h("h2", { class: "grow" }, row.name),
        share,
        h("button", { onclick: close }, say("Close")),
      ),
      h("p", { class: view.tiebreaks ? "notice warn" : "muted small" }, basisOf(rounds, view)),
      answer,
      complaint,
      field(say("Compare with"), other),
      known.overview.round > 0 && [h("h3", null, say("Place over time, from the start until now")), chart],
      rounds > 0 && [field(say("Why this pairing?"), round), paired],
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("audit-go", close, { once: true });
  explain();
  if (rounds > 0) explainPairing();
  if (known.overview.round > 0) showingProblems(complaint, drawChart);
}
