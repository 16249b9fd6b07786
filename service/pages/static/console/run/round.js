/** A round's results, made for the keyboard: type, Enter, and the cursor is at the next open table. */

import { Problem } from "../../api.js";
import { h } from "../../dom.js";
import { isKnockout } from "../../draw/draw.js";
import { button, toast } from "../../kit/dialogs.js";
import { once, readable, select } from "../../kit/forms.js";
import { roundTitle } from "../../kit/halves.js";
import { directs } from "../../kit/page.js";
import { paint, paintRows } from "../../kit/paint.js";
import { found, withMembers } from "../../kit/search.js";
import { sideHeadings, table } from "../../kit/tables.js";
import { capital, tablesOf, versus } from "../../kit/words.js";
import { act, byeTitle, desk, family, read } from "../desk.js";
import { nameButton } from "../entrants/sheet.js";
import { extrasOf } from "../sports/index.js";
import { discardEntry, sendEntry } from "../unsent.js";
import { publishButton } from "./line-ups.js";
import { correct, roundSheet } from "./match.js";
import { partsSheet } from "./parts.js";
import { awaitsWinner, inField, isOpen, onlyInParts, resultRow } from "./row.js";

/** @import { Match, Round } from "../../kit/types.js" */

export function roundPanel() {
  const [head, away, help] = [h("div", { class: "row panel-head" }), h("div", { class: "row small" }), h("p")];
  const place = family().table;
  const finder = h("input", { type: "search", "aria-label": `Find a ${place} or a name`, autocomplete: "off" });
  const onlyOpen = h("input", { type: "checkbox", onchange: () => show() });
  const namesOf = withMembers(
    finder,
    () => read("entrants"),
    () => show(),
  );
  const rows = h("tbody");
  const [first, second] = sideHeadings(desk.overview.sport);
  const element = h(
    "section",
    { class: "card stack results", "aria-label": "Results", hidden: true },
    head,
    h("div", { class: "row" }, finder, h("label", { class: "tick" }, onlyOpen, "Open only")),
    help,
    table("Results", [[capital(place), "tight"], first, second, "Result", ["More", "unnamed"]], rows),
    away,
  );
  finder.placeholder = `${capital(place)} or name  ( / )`;
  help.className = "muted small";

  /** @type {Round | null} */
  let round = null;
  /** @type {Round | null} */
  let latest = null;
  /** @type {Match[]} Put off in other rounds. */
  let unsettled = [];
  /** @type {number | null} Another round that the director has turned to. */
  let chosen = null;
  /** @type {Map<string, string>} Refusals, by match. */
  const refused = new Map();

  const box = (/** @type {{match: string}} */ match) => document.getElementById(`result-${match.match}`);

  function listed() {
    const search = finder.value.trim();
    const all = [
      ...(round?.earlier ?? []),
      ...(round?.matches ?? []),
      ...unsettled.filter((match) => match.round !== round?.round),
    ];
    return all.filter((match) => {
      if (refused.has(match.match) || awaitsWinner(match)) return true;
      if (isKnockout(desk.overview) && (match.status === "bye" || (!chosen && !isOpen(match)))) return false;
      if (onlyOpen.checked && !isOpen(match)) return false;
      if (/^\d+$/.test(search)) return tablesOf(match).includes(Number(search));
      return found(`${namesOf(match.names)} ${match.court ?? ""}`, search);
    });
  }

  function show() {
    const shown = round;
    element.hidden = !shown?.round;
    if (!shown?.round) return;
    const locked = desk.overview.phase === "finished";
    const items = listed().map((match) => ({
      match,
      locked,
      stage: { label: shown.label, in_break: shown.in_break },
      earlier: match.round !== shown.round,
      problem: refused.get(match.match),
    }));
    paintRows(
      rows,
      items,
      (item) => item.match.match,
      (item) => resultRow(item, enter),
    );
    const [open, lineUps] = [
      chosen ? shown.matches.filter(isOpen).length : (latest?.open ?? 0),
      shown.matches.map((match) => [match.match, match.status, match.line_ups]),
    ];
    paint(head, [shown.round, shown.label, shown.in_break, open, chosen, desk.overview.round, lineUps], () => [
      ...(isKnockout(desk.overview) ? knockoutHeading(chosen, open, turnTo) : heading(shown, turnTo)),
      !locked && publishButton(shown.matches),
    ]);
    paint(help, desk.overview.rules, () => family().hint(desk.overview));
    paint(away, shown.absent, () =>
      shown.absent.map((who) => h("span", null, nameButton(who), h("span", { class: "badge" }, byeTitle(who.kind)))),
    );
  }

  /** @param {number} number */
  function turnTo(number) {
    chosen = number === (isKnockout(desk.overview) ? 0 : desk.overview.current_round) ? null : number;
    return desk.refresh();
  }

  /**
   * Records a result. The cursor has moved on by the time the answer comes, so a refusal waits beside its own field.
   * The cursor is not called back, or the next table's result would be typed into this one.
   * @param {Match} match
   * @param {string} typed
   */
  async function enter(match, typed) {
    const [input, result] = [/** @type {HTMLInputElement} */ (box(match)), family().expand(typed.trim())];
    if (input.hasAttribute("aria-busy")) return;
    if (!result || result === match.result || result === inField(match)) return discardEntry(input);
    if (match.status === "finished" && directs(desk.me)) {
      refused.delete(match.match);
      return correct(match, result, undefined, () => discardEntry(input));
    }
    input.setAttribute("aria-busy", "true");
    // The field counts as clean while the result is on its way, so that the recorded form replaces what was typed.
    input.defaultValue = input.value;
    try {
      refused.delete(match.match);
      const { label, current_round: now } = desk.overview;
      const halfTime = /\da$/.test(label) && match.round === now && match.status === "pending";
      const command = { type: "record_result", match: match.match, result, sides: match.sides };
      await sendEntry(input, (committed) => act({ ...command, ...(halfTime && { half_time: true }) }, committed));
      await desk.refresh();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refused.set(match.match, readable(error.detail));
      toast(`Not recorded: ${versus(match)}.`, "bad");
      const now = /** @type {HTMLInputElement | null} */ (box(match));
      if (now) Object.assign(now, { defaultValue: "", value: typed }).dispatchEvent(new Event("input"));
    }
    input.removeAttribute("aria-busy");
    show();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const [input, boxes] = [event.target, [...rows.querySelectorAll("input")]];
    if (!(input instanceof HTMLInputElement) || event.isComposing) return;
    const at = boxes.indexOf(input);
    const match = listed().find((each) => box(each) === input);
    const open = [...boxes.slice(at + 1), ...boxes.slice(0, Math.max(at, 0))].find((each) =>
      each.matches("[data-open]:not([aria-busy])"),
    );
    const details = match && onlyInParts(match) ? partsSheet : extrasOf(desk.overview.sport).open;
    if (event.key === "ArrowDown") boxes[at + 1]?.focus();
    else if (event.key === "ArrowUp") (boxes[at - 1] ?? finder).focus();
    else if (event.key === "Enter" && input === finder) (open ?? boxes[0])?.focus();
    else if (event.key === "Enter" && match && details && input.value === inField(match))
      once(
        input,
        () => details(match),
        (problem) => toast(problem.detail, "bad"),
      );
    else if (event.key === "Enter" && match) {
      enter(match, input.value);
      if (document.querySelector("dialog[open]")) return event.preventDefault();
      (finder.value ? finder : open)?.focus();
    } else if (event.key === "Escape" && match) {
      discardEntry(input);
      refused.delete(match.match);
      show();
    } else return;
    event.preventDefault();
  }

  element.addEventListener("keydown", onKey);
  element.addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && target.select());
  finder.addEventListener("input", show);
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    // After a result the cursor waits in the search or in the next result. Neither can begin with a slash.
    const waiting =
      typing instanceof HTMLInputElement &&
      element.contains(typing) &&
      (typing.selectionEnd ?? 0) - (typing.selectionStart ?? 0) === typing.value.length;
    if (event.key !== "/" || (typing && !waiting) || !element.isConnected) return;
    event.preventDefault();
    finder.focus();
  });

  return {
    element,
    latest: () => latest,
    /** @param {Match[]} putOff */
    async refresh(putOff) {
      const now = await read("rounds/current");
      const movedOn = now.round !== latest?.round && !isKnockout(desk.overview);
      if (movedOn || (chosen ?? 0) > desk.overview.round) {
        chosen = null;
        finder.value = "";
      }
      [latest, round, unsettled] = [now, chosen ? await read(`rounds/${chosen}`) : now, putOff];
      show();
    },
    /** @param {Pick<Match, "match" | "round">} match */
    async goTo(match) {
      finder.value = "";
      onlyOpen.checked = false;
      show();
      if (!box(match)) await turnTo(match.round);
      box(match)?.focus();
      box(match)?.scrollIntoView({ block: "center" });
    },
  };
}

/** @type {(round: Round, turnTo: (number: number) => unknown) => (HTMLElement | false)[]} */
function heading(round, turnTo) {
  const all = Array.from({ length: desk.overview.round }, (_, index) => [index + 1, `Round ${index + 1}`]);
  const picker = select(
    { "aria-label": "Round shown", onchange: () => turnTo(Number(picker.value)) },
    all,
    round.round,
  );
  return [
    h("h2", null, roundTitle(round)),
    h("span", { class: `badge ${round.open ? "warn" : "good"}` }, round.open ? `${round.open} open` : "All in"),
    all.length > 1 && picker,
    directs(desk.me) && button("Change the round", () => roundSheet(round.round), { class: "small" }),
  ];
}

/** @type {(chosen: number | null, open: number, turnTo: (number: number) => unknown) => (HTMLElement | false)[]} */
function knockoutHeading(chosen, open, turnTo) {
  const rounds = Array.from({ length: desk.overview.round }, (_, index) => [index + 1, `Round ${index + 1}`]);
  const picker = select(
    { "aria-label": "Matches shown", onchange: () => turnTo(Number(picker.value)) },
    [[0, "All open"], ...rounds],
    chosen ?? 0,
  );
  return [
    h("h2", null, chosen ? `Round ${chosen}` : "Open matches"),
    h("span", { class: `badge ${open ? "warn" : "good"}` }, open ? `${open} open` : chosen ? "None open" : "All in"),
    picker,
    directs(desk.me) && button("Change the draw", () => roundSheet(1), { class: "small" }),
  ];
}
