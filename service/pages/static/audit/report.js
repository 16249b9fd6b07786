/** The appeal report: one dispute on paper, for the committee to sign. */

import { h } from "../dom.js";
import { isKnockout } from "../draw/draw.js";
import { eventLine, known, t, when } from "./context.js";
import { postedTitle } from "./posted.js";
import { movesTable, standingsTable } from "./tables.js";
import { explanation } from "./why.js";

/** @type {(title: string, ...body: import("../dom.js").Child[]) => HTMLElement} */
const section = (title, ...body) => h("section", { class: "stack tight" }, h("h2", null, title), ...body);

/** @param {number} id */
export async function report(id) {
  const dispute = (await t.get("disputes")).disputes[id - 1];
  if (!dispute) return h("p", { class: "notice bad" }, `There is no dispute ${id}.`);
  const lodgedAt = dispute.lodged.position;
  const at = Math.max(lodgedAt, ...[dispute.decided, ...dispute.remedy].map((each) => each?.position ?? 0));
  const [moment, rules, why, posted, history, effects] = await Promise.all([
    t.get("moment", { at }),
    t.get("standings", { at, top: 1 }),
    t.get("why", { a: dispute.entrants[0], b: dispute.entrants[1], at }),
    lastPosted(lodgedAt),
    dispute.match && t.get("log", { match: dispute.match, before: lodgedAt, limit: 100 }),
    Promise.all(stretches(dispute.remedy).map((span) => t.get("difference", span))),
  ]);
  const moved = effects.flatMap((each) => each.moves.map((/** @type {any} */ move) => move.entrant));
  const concerned = new Set([...dispute.entrants, ...moved]);
  const changes = effects
    .filter((each, index) => each.moves.length || (!moved.length && !index))
    .flatMap((each) => [
      effects.length > 1 && h("p", { class: "small" }, `From #${each.since} to #${each.position}:`),
      movesTable(each.moves),
    ]);
  const uncorrected = dispute.status === "upheld" && !effects.length;
  const basis = `As it stood at #${at}, ${when(moment.time)}, with every result entered by then.`;
  const first = isKnockout(known.overview) ? "Progress in the draw" : rules.score_title;
  const order = [first, ...rules.tiebreaks.map((/** @type {any} */ each) => each.title)].join(", ");
  const signature = (/** @type {string} */ who) => h("p", { class: "signature" }, `${who}: name, signature and date`);
  return h(
    "article",
    { class: "stack report" },
    h(
      "div",
      { class: "row spread" },
      h("h1", null, `Appeal report ${id}`),
      h("button", { onclick: () => print() }, "Print"),
    ),
    h("p", null, h("b", null, known.overview.name), `. Ranked by ${order}. Times are in ${known.overview.time_zone}.`),
    section("The dispute", eventLine(dispute.lodged)),
    history &&
      section(
        "What had been entered",
        history.more && h("p", { class: "small" }, `Only the last ${history.entries.length} events are shown.`),
        history.entries.reverse().map(eventLine),
      ),
    posted &&
      section(
        `${postedTitle(posted)}, ${when(posted.time)}`,
        standingsTable(posted, { only: (row) => concerned.has(row.entrant) }),
        h("p", { class: "small" }, "Only those concerned are shown. Receipt ", h("code", null, posted.receipt)),
      ),
    dispute.decided
      ? section(`Decision: ${dispute.status}`, [dispute.decided, ...dispute.remedy].map(eventLine))
      : section("Decision and reasons", h("div", { class: "blank" })),
    effects.length > 0 && section("What the correction changed", changes),
    uncorrected && h("p", null, "No correction has been made for this decision."),
    section(
      effects.length
        ? "The ranking after the correction"
        : `The ranking when it was ${dispute.decided ? "decided" : "lodged"}`,
      h("p", { class: "small" }, basis),
      explanation(why, true),
    ),
    section(
      "Signed",
      h("p", null, "This report rests on the log up to the receipt ", h("code", null, moment.receipt), "."),
      h(
        "p",
        { class: "small" },
        "Keep it: it shows any later change to that log, with ",
        h("code", null, "roundbook verify"),
        ".",
      ),
      h("div", { class: "fields" }, ["Chair", "Member", "Member"].map(signature)),
    ),
  );
}

/**
 * The unbroken runs of a remedy's events. Each is compared by itself, so that nothing between them is counted.
 * @param {{position: number}[]} remedy
 */
function stretches(remedy) {
  /** @type {{since: number, at: number}[]} */
  const runs = [];
  for (const { position } of remedy) {
    if (runs[runs.length - 1]?.at === position - 1) runs[runs.length - 1].at = position;
    else runs.push({ since: position - 1, at: position });
  }
  return runs;
}

/** @param {number} before */
async function lastPosted(before) {
  const { publications } = await t.get("publications");
  const last = publications.findLast((/** @type {any} */ each) => each.position < before);
  return last && t.get(`publications/${last.position}`);
}
