/** A team match's score card, made for the keyboard: type, Enter, and the cursor is on the next open board. */

import { Problem } from "../../api.js";
import { h, write } from "../../dom.js";
import { result as written } from "../../figures.js";
import { button, dialog, toast } from "../../kit/dialogs.js";
import { readable } from "../../kit/forms.js";
import { directs } from "../../kit/page.js";
import { coalesced, paint, paintRows } from "../../kit/paint.js";
import { asMatch, partTitle, soFar } from "../../kit/parts.js";
import { cell, table } from "../../kit/tables.js";
import { versus } from "../../kit/words.js";
import { readBack } from "../../sports/index.js";
import { act, desk, family, read } from "../desk.js";
import { entryField, sendEntry } from "../unsent.js";
import { lineUpButton, lineUpsNote, publishButton } from "./line-ups.js";

/** @import { Match, Part } from "../../kit/types.js" */

/**
 * @param {Match} opened
 * @param {(match: Match, part: Part) => HTMLElement} changes The buttons beside a result.
 */
export function boardsSheet(opened, changes) {
  let match = opened;
  let sending = Promise.resolve();
  /** @type {Map<number, string>} Refusals, by part. */
  const refused = new Map();
  /** @type {Set<number>} The parts whose results are on their way. */
  const sent = new Set();
  const [total, rows, foot] = [h("p", { class: "strong", role: "status" }), h("tbody"), h("div", { class: "row" })];
  const [first, second] = desk.overview.sport.side_titles ?? match.names;
  const headings = [[family().parts, "unnamed"], first, second, "Result", ["Change", "unnamed"]];
  const element = dialog(versus(match), total, table(family().parts, headings, rows), foot);
  element.classList.add("broad", "boards-sheet");
  const box = (/** @type {number} */ part) => rows.querySelector(`#board-${part}`);
  const locked = desk.overview.phase === "finished";
  const reorders = directs(desk.me) && !locked && !desk.overview.sport.side_titles;
  const fetched = () => read(`matches/${match.match}`);

  function show() {
    write(total, match.result ? readBack(family(), match, match.result) : soFar(match));
    const items = (match.parts ?? []).map((part, at, all) => ({
      part,
      problem: refused.get(part.part),
      movable: reorders && !!all[at - 1]?.due,
    }));
    paintRows(rows, items, ({ part }) => String(part.part), row);
    const again = async () => boardsSheet(await fetched(), changes);
    paint(foot, [match.line_ups, match.status], () => [
      directs(desk.me) && !locked && [0, 1].map((side) => lineUpButton(match, side, again)),
      !locked && publishButton([match]),
      lineUpsNote(match),
    ]);
  }

  /** @param {{part: Part, problem?: string, movable: boolean}} item */
  function row({ part, problem, movable }) {
    const player = (/** @type {number} */ at) => {
      const team = match.names[match.sides.indexOf(part.sides[at])];
      return cell([
        part.names[at],
        !!desk.overview.sport.side_titles && team !== part.names[at] && h("div", { class: "muted small" }, team),
      ]);
    };
    const open = part.due && !locked;
    const field = h("input", {
      id: `board-${part.part}`,
      size: family().resultWidth,
      autocomplete: "off",
      "aria-label": `Result of ${partTitle(part)}`,
      "aria-invalid": problem && true,
      onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(event, part, field),
    });
    const kept = () =>
      entryField(field, {
        place: [match.match, part.sides, part.part],
        title: `Round ${match.round}, ${versus(match)}, ${part.title}`,
        recorded: "",
        match: match.match,
        round: match.round,
        part: part.part,
      });
    const game = asMatch(match, part);
    const quick = family()
      .quick(game)
      .map(([label, result]) =>
        button(label, () => enter(part, result, field), {
          class: "small",
          tabindex: -1,
          title: readBack(family(), game, result),
        }),
      );
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, partTitle(part), part.due && part.court && h("div", { class: "small" }, part.court)),
      player(0),
      player(1),
      cell([
        open ? kept() : h("b", null, written(part.result)),
        part.note && h("div", { class: "muted small" }, part.note),
        problem && h("p", { class: "problem", role: "alert" }, problem),
      ]),
      cell(
        open
          ? h("div", { class: "row" }, quick, movable && earlierButton(part))
          : !!part.result && !locked && directs(desk.me) && changes(match, part),
      ),
    );
  }

  /** @param {Part} part A rubber, which then changes places with the one before it. */
  function earlierButton({ part, title }) {
    const move = async () => {
      const parts = (match.parts ?? []).map((each) => each.part);
      const at = parts.indexOf(part);
      [parts[at - 1], parts[at]] = [part, parts[at - 1]];
      await act({ type: "order_rubbers", match: match.match, parts });
      await refresh();
    };
    return button("Play earlier", move, { class: "quiet small", "aria-label": `Play earlier: ${title}` });
  }

  /** @type {(event: KeyboardEvent, part: Part, field: HTMLInputElement) => void} */
  function onKey(event, part, field) {
    if (event.isComposing || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter" && field.value.trim()) enter(part, field.value.trim(), field);
    const parts = match.parts ?? [];
    const at = parts.findIndex((each) => each.part === part.part);
    const around = [...parts.slice(at + 1), ...parts.slice(0, Math.max(at, 0))]
      .filter((each) => each.due && !sent.has(each.part))
      .map((each) => each.part);
    const next = box(around[event.key === "ArrowUp" ? around.length - 1 : 0]);
    if (next instanceof HTMLElement) next.focus();
  }

  /**
   * Results go in the order in which they were typed. A refusal waits beside its own board.
   * @param {Part} part
   * @param {string} typed
   * @param {HTMLInputElement} field
   */
  function enter({ part, sides }, typed, field) {
    if (sent.has(part)) return sending;
    sent.add(part);
    refused.delete(part);
    const send = async () => {
      try {
        const command = { type: "record_part", match: match.match, part, sides, result: family().expand(typed) };
        await sendEntry(field, (committed) => act(command, committed));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        refused.set(part, readable(error.detail));
        toast(`Not recorded: ${typed}. ${readable(error.detail)}`, "bad");
      }
      await refresh();
      sent.delete(part);
      if (match.status === "finished" && !sent.size && !refused.size && element.open) moveOn();
    };
    sending = sending.then(send, send);
    return sending;
  }

  /** The card is complete, so the cursor goes to the next open match. */
  function moveOn() {
    element.close();
    const boxes = [...document.querySelectorAll(".results tbody input")];
    const at = boxes.findIndex((each) => each.id === `result-${match.match}`);
    const next = [...boxes.slice(at + 1), ...boxes.slice(0, Math.max(at, 0))].find((each) =>
      each.matches("[data-open]"),
    );
    if (next instanceof HTMLElement) next.focus();
  }

  const refresh = coalesced(async () => {
    try {
      match = await fetched();
    } catch (error) {
      // The console itself says when it is offline, or the match has gone.
      if (!(error instanceof Problem)) throw error;
    }
    show();
  });
  const stop = desk.feed.on("position", () => element.isConnected && refresh());
  element.addEventListener("close", () => stop());
  show();
  rows.querySelector("input")?.focus();
}
