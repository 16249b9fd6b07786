/** The draft of the next round, which only officials see. Picking two names swaps them. */

import { h } from "../../dom.js";
import { drawPart, isKnockout, partsOf } from "../../draw/draw.js";
import { score } from "../../figures.js";
import { button } from "../../kit/dialogs.js";
import { readable } from "../../kit/forms.js";
import { paint } from "../../kit/paint.js";
import { cell, placeCell, table } from "../../kit/tables.js";
import { capital } from "../../kit/words.js";
import { act, byeTitle, desk, family, read } from "../desk.js";

/** @import { Placed, Who } from "../../kit/types.js" */
/**
 * @typedef {Placed & {sides: string[], names: string[], scores: number[], reason: string}} Fixture
 * @typedef {{round: number, draft: number, notes: string[], warnings: string[], unpaired: Who[], groups: Record<string, Who[]>, matches: Fixture[]}} Draft
 */

/** One element for every drawing, so that it stays as it was set. The style sheet does the rest. */
const reasons = h("input", { type: "checkbox", id: "reasons" });

export function draftPanel() {
  const element = h("section", { class: "card stack draft", "aria-label": "Draft", hidden: true });
  reasons.addEventListener("change", () => element.toggleAttribute("data-reasons", reasons.checked));
  /** @type {Draft | null} */
  let draft = null;
  /** @type {string | null} */
  let picked = null;
  /** @type {import("../../draw/draw.js").Part[]} A knockout's draft, as a bracket. */
  let parts = [];

  const pick = async (/** @type {string} */ entrant) => {
    const other = picked;
    picked = other ? null : entrant;
    show();
    if (other && other !== entrant) await act({ type: "swap", entrants: [other, entrant] });
  };
  const name = (/** @type {Who} */ { entrant, name }, list = "draft") =>
    button(name, () => pick(entrant), { class: "name", "aria-pressed": picked === entrant, id: `${list}-${entrant}` });
  const moveTo = async (/** @type {number} */ line) => {
    const entrant = picked;
    picked = null;
    show();
    await act({ type: "move_to_line", entrant, line });
  };
  /** @type {import("../../draw/draw.js").Controls} */
  const controls = {
    naming: name,
    bye: (line, text) =>
      picked !== null && button(text, () => moveTo(line), { class: "name", "aria-label": `${text}, line ${line}` }),
  };
  const drawing = () => parts.map((part) => drawPart(part, controls));
  const show = () => {
    element.hidden = !draft;
    paint(element, [draft, parts, picked], () => draft && draw(draft, drawing(), name, picked !== null));
  };
  return {
    element,
    /** @param {boolean} exists */
    async refresh(exists) {
      const [drafted, drawn] = await Promise.all([
        exists ? read("draft") : null,
        exists && isKnockout(desk.overview) && read("draw", { draft: "true" }),
      ]);
      [draft, parts] = [drafted, drawn ? partsOf(drawn).filter(holdsNames) : []];
      if (!draft) picked = null;
      show();
    },
    /** Publishes the draft that is on the screen, and no other. */
    publish: () => act({ type: "publish_round", draft: draft?.draft }),
    publishAll: () => act({ type: "publish_schedule", draft: draft?.draft }),
  };
}

/** @param {import("../../draw/draw.js").Part} part */
function holdsNames(part) {
  return "columns" in part && part.columns[0].boxes.some((box) => box.round === 1);
}

/** @type {(draft: Draft, parts: HTMLElement[], name: (who: Who, list?: string) => HTMLElement, picking: boolean) => import("../../dom.js").Child} */
function draw(draft, parts, name, picking) {
  const [first, second] = desk.overview.sport.side_titles ?? ["Name", "Opponent"];
  const rows = draft.matches.map((match) => {
    const side = (/** @type {number} */ at) => [
      name({ entrant: match.sides[at], name: match.names[at] }),
      draft.round > 1 && h("small", { class: "muted" }, score(match.scores[at])),
    ];
    const other = match.sides.length > 1 ? cell(side(1)) : cell(byeTitle(), "muted");
    return h("tr", null, placeCell(match), cell(side(0)), other, cell(match.reason, "muted small reason"));
  });
  const help = picking
    ? `Now pick the name ${parts.length ? "or the bye " : ""}to swap with.`
    : "Only officials see this. Pick two names to swap them.";
  return [
    h(
      "div",
      { class: "row panel-head" },
      h("h2", null, parts.length ? "Draft of the draw" : `Draft of round ${draft.round}`),
      button(parts.length ? "Draw again" : "Pair again", () => act({ type: "pair_round" }), { class: "small" }),
      button("Discard", () => act({ type: "discard_draft" }), { class: "small danger" }),
    ),
    h(
      "div",
      { class: "row spread" },
      h("p", { class: "muted small" }, help),
      h("label", { class: "tick small" }, reasons, "Show the reasons"),
    ),
    [...draft.notes, ...draft.warnings].map((note) => h("p", { class: "notice warn" }, readable(note))),
    draft.unpaired.length > 0 &&
      h(
        "div",
        { class: "row" },
        h("b", null, "Not in the draft:"),
        draft.unpaired.map((who) => name(who)),
      ),
    Object.entries(draft.groups).map(([group, members]) =>
      h(
        "div",
        { class: "row" },
        h("b", null, `Group ${group}`),
        members.map((who) => name(who, "group")),
      ),
    ),
    parts.length > 0
      ? [
          h("div", { class: "draw" }, parts),
          h(
            "ol",
            { class: "reason muted small" },
            draft.matches.map((match) => h("li", null, match.reason)),
          ),
        ]
      : table("Draft", [[capital(family().table), "tight"], first, second, ["Why", "reason"]], rows),
  ];
}
