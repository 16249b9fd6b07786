/** All that can be done for one entrant. It opens from their name, wherever that is. */

import { h } from "../../dom.js";
import { isKnockout } from "../../draw/draw.js";
import { ask, button, choice, dialog } from "../../kit/dialogs.js";
import { countIn, input, labelled, numberIn, select } from "../../kit/forms.js";
import { directs } from "../../kit/page.js";
import { cardTable, marks, plainName } from "../../kit/tables.js";
import { namesInLine } from "../../kit/words.js";
import { pageOf } from "../../section.js";
import { act, byeTitle, choose, desk, family, read } from "../desk.js";
import { offer, SOME_REASON } from "../offers.js";
import { confirmMoves } from "../preview.js";
import { extrasOf } from "../sports/index.js";
import { editDialog } from "./form.js";
import { knockoutChoices } from "./knockout.js";
import { moveChoice, movedNotice } from "./move.js";
import { eraseDialog, peopleLines, readPeople, substituteDialog } from "./people.js";
import { rosterDialog } from "./roster.js";
import { withdrawal } from "./withdraw.js";

/** @import { Card, Entrant, Who } from "../../kit/types.js" */

/** @type {(worth: string) => string} */
const worthTitle = (worth) => byeTitle(`${worth}_bye`);
const byeWord = () => byeTitle().toLowerCase();

/** @param {Who} who */
export function nameButton(who) {
  return directs(desk.me) ? button(who.name, () => entrantSheet(who.entrant), { class: "name" }) : plainName(who);
}

/** @param {string} id */
async function entrantSheet(id) {
  /** @type {Card} */
  const card = await read(`entrants/${encodeURIComponent(id)}`);
  const { entrant } = card;
  const people = await readPeople(id);
  const about = [
    `No. ${entrant.number}`,
    entrant.rating,
    entrant.club,
    namesInLine(entrant.members?.map((each) => each.name)),
  ];
  const open = desk.overview.phase !== "finished";
  dialog(
    entrant.name,
    h("p", { class: "muted" }, about.filter(Boolean).join(" · "), marks(card.row)),
    entrant.moved_to && movedNotice(entrant.moved_to),
    peopleLines(entrant, people),
    open &&
      h(
        "div",
        { class: "choices" },
        !entrant.moved_to && attendance(card, people),
        !entrant.moved_to && moveChoice(entrant),
        standing(card),
        records(card),
      ),
    card.lines.length > 0 && cardTable(card, desk.overview.sport, plainName),
    h(
      "div",
      { class: "row spread" },
      h("a", { href: pageOf(`player/${encodeURIComponent(id)}`), target: "_blank" }, "Their own page"),
      desk.me.role === "organiser" &&
        button("Erase personal details", () => eraseDialog(entrant, people), { class: "quiet small danger" }),
    ),
  );
}

/**
 * @param {Card} card
 * @param {import("../../kit/people.js").Person[]} people
 */
function attendance(card, people) {
  const who = card.entrant;
  const withdraw = withdrawal(who, people);
  const { entrant, withdrawn, byes } = who;
  const [next, command] = [
    desk.overview.round + 1,
    (/** @type {string} */ type, more = {}) => ({ type, entrant, ...more }),
  ];
  const ofTheDraw = isKnockout(desk.overview) ? knockoutChoices(card) : null;
  if (withdrawn)
    return [offer("Reinstate", "Back in, with seed and results.", command("reinstate")), ...(ofTheDraw ?? [])];
  if (ofTheDraw)
    return [
      offer("Withdraw", "Once the draw is published, it gives a walkover.", command("withdraw"), withdraw),
      ...ofTheDraw,
    ];
  const asked = byes.some((bye) => bye.round === next);
  const playing = card.matches.find((match) => match.status === "pending" && match.round < next);
  const owed = playing ? ` Their match in round ${playing.round} still needs a result, or a forfeit.` : "";
  return [
    ...(asked ? [] : ["half", "zero"]).map((worth) =>
      offer(worthTitle(worth), `Not paired in round ${next}.`, command("request_bye", { round: next, worth })),
    ),
    offer(
      "Withdraw",
      `Not paired again. ${extrasOf(desk.overview.sport).leaving ?? "Results stand."}${owed}`,
      command("withdraw"),
      withdraw,
    ),
    choice(`Another ${byeWord()}`, "For any round, also one that was missed.", () => byeDialog(who)),
    ...byes.map(({ round, worth }) =>
      offer(`Cancel the ${byeWord()} in round ${round}`, `${worthTitle(worth)}.`, command("cancel_bye", { round })),
    ),
  ];
}

/** @param {Card} card */
function standing({ entrant, row }) {
  const rule = (/** @type {string} */ title, /** @type {string} */ hint, /** @type {string} */ standing) =>
    offer(title, hint, { type: "set_standing", entrant: entrant.entrant, standing, reason: SOME_REASON }, () =>
      confirmMoves({
        title: `${title}: ${entrant.name}`,
        fields: input("Reason", "reason", { required: standing === "kept_in" }),
        commands: ({ reason }) => ({
          type: "set_standing",
          entrant: entrant.entrant,
          standing,
          reason: reason || null,
        }),
        confirm: "Confirm",
      }),
    );
  if (entrant.standing === "stand_by") return [rule("No longer a stand-by", "Ranked like anyone else.", "by_rules")];
  if (entrant.standing === "kept_in") return [rule("No longer keep in", "Treated like any other leaver.", "by_rules")];
  return [
    row.no_place === "left" && rule("Keep in the ranking", "For a good reason. Average-minus on the rest.", "kept_in"),
    rule("Stand-by", "Plays without a place. Results count for the opponents.", "stand_by"),
  ];
}

/** @param {Card} card */
function records({ entrant, adjustments }) {
  const revoke = (/** @type {number} */ position) => () =>
    confirmMoves({
      title: "Take it back",
      commands: () => ({ type: "revoke_adjustment", position }),
      confirm: "Take it back",
    });
  const remove = { type: "remove_entrant", entrant: entrant.entrant };
  return [
    choice("Edit details", "Name, rating, club, categories.", () => editDialog(entrant)),
    (desk.overview.sport.line_ups || family().entrant === "team") &&
      choice("Roster", "Its players, in order.", () => rosterDialog(entrant)),
    entrant.members && choice("Substitute", "Another player, from a given round.", () => substituteDialog(entrant)),
    choice("Penalty or bonus", "Points off, points on, or a carry-over.", () => adjustDialog(entrant)),
    ...adjustments.map((each) =>
      offer(
        `Take back ${each.points}`,
        each.reason,
        { type: "revoke_adjustment", position: each.position },
        revoke(each.position),
      ),
    ),
    choice("Keep apart", "Never pair them with someone.", () => apartDialog(entrant)),
    ...(extrasOf(desk.overview.sport).entrantChoices?.(entrant) ?? []),
    offer("Remove", "For an entry made by mistake.", remove),
  ];
}

/** @param {Entrant} who */
function byeDialog({ entrant, name }) {
  const worths = ["half", "zero", "full"].map((worth) => [worth, worthTitle(worth)]);
  const fields = [
    input("Round", "round", { value: desk.overview.round + 1, required: true, inputmode: "numeric" }),
    labelled("Worth", select({ name: "worth" }, worths)),
  ];
  ask(`A ${byeWord()} for ${name}`, fields, `Give the ${byeWord()}`, ({ round, worth }) =>
    act({ type: "request_bye", entrant, round: countIn(round, "round"), worth }),
  );
}

/** @param {Entrant} who */
function adjustDialog({ entrant, name }) {
  confirmMoves({
    title: `Penalty or bonus for ${name}`,
    fields: [
      input("Points", "points", { required: true, hint: "A penalty has a minus, as in -0.5." }),
      input("Reason", "reason", { required: true }),
      input("It is a carry-over from before round 1", "carried", { type: "checkbox" }),
    ],
    commands: (values) => ({
      type: "adjust_score",
      entrant,
      points: numberIn(values.points, "points"),
      reason: values.reason,
      round: "carried" in values ? 0 : null,
    }),
    confirm: "Confirm",
  });
}

/** @param {Entrant} who */
async function apartDialog({ entrant, name }) {
  /** @type {{entrants: Entrant[], apart: string[][]}} */
  const { entrants, apart } = await read("entrants");
  const others = entrants.filter((each) => each.entrant !== entrant);
  const kept = others.filter((each) => apart.some((pair) => pair.includes(entrant) && pair.includes(each.entrant)));
  const allow = (/** @type {Entrant} */ other) =>
    choice(`Allow ${other.name} again`, "They are kept apart now.", () =>
      choose({ type: "keep_apart", entrants: [entrant, other.entrant], apart: false }),
    );
  const picker = select(
    { name: "entrants" },
    others.map((each) => [each.entrant, each.name]),
  );
  ask(`Keep ${name} apart`, [labelled("From", picker), kept.map(allow)].flat(), "Keep apart", (values) =>
    act({ type: "keep_apart", entrants: [entrant, values.entrants] }),
  );
}
