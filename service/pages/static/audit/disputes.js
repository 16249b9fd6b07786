/** Lodging a dispute, trying its remedy, and recording the decision. */

import { newKey, Problem } from "../api.js";
import { field, fill, h } from "../dom.js";
import { say, sayAs } from "../language.js";
import { pageOf } from "../section.js";
import { choice, entrantOptions, eventLine, form, known, liveChoice, oneAtATime, t } from "./context.js";
import { matchPicker, whatIf, whileOpen } from "./whatif.js";

const BADGES = /** @type {Record<string, string>} */ ({ open: "warn", upheld: "good", rejected: "" });
/** @type {Record<string, string>} */
const STATUSES = {
  open: sayAs("a dispute", "open"),
  upheld: sayAs("a dispute", "upheld"),
  rejected: sayAs("a dispute", "rejected"),
};

/** @param {() => Promise<void>} written Called once this page has added to the log. */
export function disputesPanel(written) {
  const [list, lodging] = [h("div", { class: "stack" }), h("div")];
  /** @type {Map<number, ReturnType<typeof card>>} Kept from one refresh to the next, so that typing is never lost. */
  const cards = new Map();
  const refresh = oneAtATime(async () => {
    /** @type {{disputes: any[]}} */
    const { disputes } = await t.get("disputes");
    const shown = await Promise.all(
      disputes.reverse().map(async (each) => {
        const kept = cards.get(each.id) ?? card(each, written);
        cards.set(each.id, kept);
        await kept.update(each);
        return kept.element;
      }),
    );
    if (!shown.length) fill(list, h("p", { class: "muted" }, say("Nothing has been disputed.")));
    else if (shown.some((each, i) => each !== list.children[i])) fill(list, shown);
  });
  async function lodged() {
    fill(lodging);
    await written();
  }
  const lodge = h("button", { onclick: () => fill(lodging, lodgeForm(lodged)) }, "Lodge a dispute");
  return { element: h("div", { class: "stack" }, known.director && lodge, lodging, list), refresh };
}

/** @param {() => Promise<void>} lodged */
function lodgeForm(lodged) {
  const picker = matchPicker();
  const [first, second] = [liveChoice(entrantOptions), liveChoice(() => [["", "Nobody else"], ...entrantOptions()])];
  const places = h("div", { class: "fields" }, field("The place of", first), field("and of", second));
  const subject = h("div", null, picker.element);
  const against = choice(
    [
      ["result", "A result"],
      ["ranking", "The ranking"],
    ],
    {
      onchange: () => fill(subject, against.value === "result" ? picker.element : places),
    },
  );
  const grounds = h("textarea", { required: true, rows: 2, maxlength: 2000 });
  const key = newKey();
  async function lodge() {
    const entrants = [first.value, second.value].filter(Boolean);
    const about = against.value === "result" ? { match: picker.chosen().match } : { entrants };
    await t.send({ type: "lodge_dispute", grounds: grounds.value, ...about }, key);
    await lodged();
  }
  return form(
    lodge,
    field("Against", against),
    subject,
    field("Grounds", grounds),
    h("button", { class: "primary" }, "Lodge"),
  );
}

/** @typedef {ReturnType<typeof whatIf>} Trial */

/**
 * @param {any} lodged The dispute as it was first seen.
 * @param {() => Promise<void>} written
 */
function card(lodged, written) {
  const [title, events, work] = [h("h3"), h("div", { class: "stack tight" }), h("div", { class: "stack tight" })];
  const report = h("a", { href: pageOf("audit", { report: lodged.id }), target: "_blank" }, say("Appeal report"));
  const head = h("div", { class: "row spread" }, title, report);
  let stage = "";
  /** @type {Trial | null} */
  let trial = null;
  /** @param {any} dispute */
  async function update(dispute) {
    fill(
      title,
      say("Dispute {number}", { number: dispute.id }),
      " ",
      h("span", { class: `badge ${BADGES[dispute.status]}` }, STATUSES[dispute.status]),
    );
    const sources = [dispute.lodged, ...dispute.remedy, dispute.decided].filter(Boolean);
    fill(events, sources.sort((a, b) => a.position - b.position).map(eventLine));
    const uncorrected = dispute.status === "upheld" && !dispute.remedy.length;
    const now = uncorrected ? "uncorrected" : dispute.status;
    if (now !== stage) {
      const open = dispute.status === "open";
      const tries = (open && known.official) || (uncorrected && known.director);
      trial = tries ? whatIf({ match: dispute.match, entrant: dispute.entrants[0] }) : null;
      const none = uncorrected && h("p", { class: "muted" }, say("No correction has been made for it."));
      fill(work, none, trial && (open ? hearing : correcting)(dispute, trial, written));
    }
    stage = now;
    await trial?.refresh();
  }
  return { element: h("section", { class: "step stack tight dispute" }, head, events, work), update };
}

/**
 * The commands on show. Their reason names the dispute, which is how the appeal report finds them.
 * @type {(dispute: any, trial: Trial, reasons: string) => Promise<object[]>}
 */
async function remedyOf(dispute, trial, reasons) {
  const remedy = await trial.previewed(`Dispute ${dispute.id}: ${reasons}`);
  if (!remedy) throw new Problem({ status: 0, code: "no_preview", detail: "Preview the correction first." });
  return remedy;
}

function reopeningNote() {
  const note = "A correction reopens the tournament. Finish it again afterwards.";
  return known.overview.phase === "finished" && h("p", { class: "muted small" }, note);
}

/** @type {(dispute: any, trial: Trial, written: () => Promise<void>) => HTMLElement[]} */
function hearing(dispute, trial, written) {
  const reasons = h("textarea", { required: true, rows: 2, maxlength: 1900 });
  const key = newKey();
  /** @param {HTMLElement | null} button */
  async function decide(button) {
    const remedy = button === correct ? await remedyOf(dispute, trial, reasons.value) : [];
    const decision = { type: "decide_dispute", dispute: dispute.id, upheld: button !== reject, reasons: reasons.value };
    await t.send(remedy.length ? whileOpen([...remedy, decision]) : decision, key);
    await written();
  }
  const correct = h("button", { class: "primary" }, "Uphold and correct");
  const uphold = h("button", null, known.director ? "Uphold only" : "Uphold");
  const reject = h("button", { class: "danger" }, "Reject");
  const afterwards = h("p", { class: "muted small" }, "Say what should change. A director then makes the correction.");
  const deciding = form(
    decide,
    field("Reasons for the decision", reasons),
    known.director ? reopeningNote() : afterwards,
    h("div", { class: "row" }, known.director && correct, uphold, reject),
  );
  return known.decides ? [trial.element, deciding] : [trial.element];
}

/**
 * For a director, who carries out what a committee has decided.
 * @type {(dispute: any, trial: Trial, written: () => Promise<void>) => HTMLElement[]}
 */
function correcting(dispute, trial, written) {
  const key = newKey();
  async function correct() {
    await t.send(whileOpen(await remedyOf(dispute, trial, "As the decision says")), key);
    await written();
  }
  return [trial.element, form(correct, reopeningNote(), h("button", { class: "primary" }, "Make the correction"))];
}
