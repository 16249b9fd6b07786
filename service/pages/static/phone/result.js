/** Sending one match's result: fill it in, read it back, send it, and see what became of it. */

import { fill, h } from "../dom.js";
import { clearProblems, showProblem } from "../kit/forms.js";
import { paint } from "../kit/paint.js";
import { against, asMatch, partsList, partTitle } from "../kit/parts.js";
import { language, say, sayAs } from "../language.js";
import { readBack } from "../sports/index.js";
import { livePad } from "./live-pad.js";
import { dismiss, onOutbox, post, waiting } from "./outbox.js";

/** @import { Child } from "../dom.js" */
/** @import { Match } from "../kit/types.js" */
/** @import { Seat } from "./table.js" */

/** @type {(text: Child, onclick: () => void, style?: string) => HTMLElement} */
const press = (text, onclick, style = "big") => h("button", { type: "button", class: style, onclick }, text);

/** @param {Seat} seat */
export function resultEntry(seat) {
  const { feed, family, token, turn } = seat;
  const [sides, state, reading] = [
    h("div", { class: "sides" }),
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
  ];
  /** Kept in the page while hidden, so that going back finds what was typed. */
  const forms = h("div", { class: "stack" });
  const parts = h("div");
  const receipt = h("p", { class: "notice good", role: "status" });
  /** @type {Match | null} */
  let match = null;
  /** @type {string | null} The result that is being read back. */
  let offered = null;
  /** Whether the form is wanted although a result or a report is in. */
  let differing = false;
  /** The match that was just sent, until the feed has had time to show the outcome. */
  let answered = "";
  /** @type {string | undefined} */
  let formFor;
  /** That of the last match that the phone has shown. */
  let round = 0;
  /** @type {number | null} In a team match, the board or rubber that the sender has chosen. */
  let chosen = null;

  const allDue = (/** @type {Match} */ of) => (of.parts ?? []).filter((part) => part.due);
  /** @param {Match} of The part that a result is for. Where several are played at once, the sender says which. */
  const duePart = (of) => allDue(of).find((part, _, due) => due.length === 1 || !of.line_ups || part.part === chosen);
  const choose = (/** @type {number | null} */ part) => {
    chosen = part;
    show();
  };

  const set = (/** @type {string | null} */ result, again = differing) => {
    [offered, differing] = [result, again];
    show();
    if (result) reading.querySelector("h2")?.focus();
  };

  /** @type {(of: Match, result: string) => string} The part is named, so that nobody sends one game twice. */
  const toRead = (of, result) => {
    const part = duePart(of);
    return part
      ? say("{label}: {text}", { label: part.title, text: readBack(family, asMatch(of, part), result) })
      : readBack(family, of, result);
  };

  /** @type {(of: Match, result: string, side: number | null) => void} */
  const send = (of, result, side) => {
    const part = duePart(of);
    const command = part
      ? { type: "record_part", match: of.match, part: part.part, sides: part.sides, result }
      : { type: "report_result", match: of.match, sides: of.sides, result, side };
    post(command, toRead(of, result), token);
    fill(receipt);
    chosen = null;
    set(null, false);
  };

  /** @type {(of: Match, result: string) => Child} */
  const confirmation = (of, result) => {
    const named = feed.get("overview").rules.confirmation === "opponent";
    const senders = named
      ? of.names.map((name, side) =>
          press(say("Send as {name}", { name }), () => send(of, result, side), "primary big"),
        )
      : press(say("Yes, send it"), () => send(of, result, null), "primary big");
    const sentence = h("h2", { class: "read-back", tabindex: -1 }, toRead(of, result));
    return [
      h("p", { class: "eyebrow" }, say("Is this right?")),
      sentence,
      senders,
      press(say("No, go back"), () => set(null)),
    ];
  };

  /** @type {(of: Match) => Child} */
  const standing = (of) => {
    const { rules, phase } = feed.get("overview");
    const [report] = of.reports ?? [];
    const other =
      token &&
      phase !== "finished" &&
      !of.parts &&
      press(say("That is wrong: report another result"), () => set(null, true), "quiet");
    if (of.contested)
      return h(
        "p",
        { class: "notice warn" },
        say("The reports differ, so the director decides. Please go to the desk."),
      );
    if (of.result)
      return [
        h("p", { class: "eyebrow" }, sayAs("of a result", "Recorded")),
        h("h2", { class: "read-back" }, readBack(family, of, of.result)),
        other,
      ];
    if (!report) return null;
    const confirmer = rules.confirmation === "opponent" && report.side !== null ? 1 - report.side : null;
    return [
      h(
        "p",
        { class: "eyebrow" },
        confirmer === null
          ? say("Waiting for the director to confirm")
          : say("Waiting for {name} to confirm", { name: of.names[confirmer] }),
      ),
      h("h2", { class: "read-back" }, readBack(family, of, report.result)),
      confirmer !== null &&
        token &&
        press(
          say("I am {name}, and I confirm", { name: of.names[confirmer] }),
          () => send(of, report.result, confirmer),
          "primary big",
        ),
      other,
    ];
  };

  function show() {
    const of = match;
    const held = !!of && (answered === of.match || waiting().some((entry) => entry.command.match === of.match));
    const settled = !!of && (of.status === "finished" || !!of.reports?.length);
    const part = of && duePart(of);
    const entered = of && part ? asMatch(of, part) : of;
    const choices = of?.line_ups && !part ? allDue(of) : [];
    const identity = of ? JSON.stringify([of.match, entered?.sides, entered?.names, part?.part, choices]) : "";
    if (identity !== formFor) {
      [formFor, offered, differing] = [identity, null, false];
      seat.follow();
      fill(
        forms,
        part && h("h2", null, partTitle(part)),
        entered && !entered.parts && token && entryForms(seat, entered, set, !part),
        choices.map((each) =>
          press(say("{label}: {text}", { label: partTitle(each), text: against(each.names) }), () => choose(each.part)),
        ),
        part && part.part === chosen && press(say("Choose another"), () => choose(null), "quiet"),
      );
      fill(
        sides,
        entered ? sidesOf(entered, entered.parts ? null : feed.get("overview").sport.side_titles) : turn.vacancy,
      );
    }
    paint(parts, of?.parts, () => of && partsList(of));
    parts.hidden = !of?.parts;
    paint(state, [of, feed.get("overview").rules.confirmation, feed.get("overview").phase], () => of && standing(of));
    paint(reading, [identity, offered], () => of && offered && confirmation(of, offered));
    reading.hidden = !offered;
    forms.hidden = !of || !token || !!offered || held || (settled && !differing);
    state.hidden = !settled || !!offered || held || differing;
  }

  seat.onMatch((now) => {
    const own = turn.owns(now && { match: now.match, players: String([...now.sides].sort()) });
    // A receipt stays for the players who sent it, even if their result ends the round, but not into another round.
    const afterIdling = own && round > 0 && now?.round !== round;
    if (match ? match.status === "finished" && now?.round !== match.round : afterIdling) fill(receipt);
    if (own && now) round = now.round;
    if (now?.match !== match?.match) chosen = null;
    [match, answered] = [own ? now : null, ""];
    show();
  });
  feed.on("overview", show);
  onOutbox((answer) => {
    const own = answer && answer.entry.command.match === match?.match;
    if (answer?.ack) fill(receipt, h("b", null, say("Sent.")), " ", receiptFor(answer.entry.text, answer.ack.said));
    if (own && answer.ack?.said.length && feed.position < answer.ack.position) answered = answer.entry.command.match;
    if (own && answer.problem?.field === "result" && forms.querySelector("form")) {
      differing = true;
      dismiss(answer.entry.key);
      showProblem(forms, answer.problem);
    }
    if (answer?.ack) clearProblems(forms);
    show();
  });
  return h(
    "div",
    { class: "stack" },
    receipt,
    h("section", { class: "card stack" }, sides, state, reading, forms, parts),
  );
}

/** @type {(sent: string, said: string[]) => string} What the service said is from the officials' log, in English. */
function receiptFor(sent, said) {
  if (!said.length) return say("That result was in already.");
  return language ? sent : said.join(" ");
}

/** @type {(match: Match, titles: string[] | null) => Child} */
function sidesOf({ names }, titles) {
  return names.map((name, at) =>
    h("div", null, titles && h("span", { class: "eyebrow" }, titles[at]), h("b", null, name)),
  );
}

/** @type {(seat: Seat, match: Match, offer: (result: string) => void, whole: boolean) => Child} */
function entryForms(seat, match, offer, whole) {
  const absent = (/** @type {string} */ text, /** @type {string} */ result) => press(text, () => offer(result), "");
  const forfeits = [
    absent(say("{name} did not come", { name: match.names[0] }), "-+"),
    absent(say("{name} did not come", { name: match.names[1] }), "+-"),
    absent(say("Neither came"), "--"),
  ];
  const final = h(
    "div",
    { class: "stack" },
    seat.family.pad(match, offer),
    h("details", null, h("summary", null, say("Someone did not come")), h("div", { class: "stack" }, forfeits)),
  );
  return [final, whole && seat.family.live && livePad(seat, match, offer, final)];
}
