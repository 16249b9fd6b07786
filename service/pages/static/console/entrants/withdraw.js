/** Withdrawing someone who has several entries: each is offered. */

import { h } from "../../dom.js";
import { ask } from "../../kit/dialogs.js";
import { input, refusal } from "../../kit/forms.js";
import { entryWords } from "../../kit/people.js";
import { act, desk } from "../desk.js";
import { isThis, playersOf } from "./people.js";

/** @import { PersonEntry } from "../../kit/people.js" */

/**
 * The entries that can still be withdrawn from this console.
 * @param {PersonEntry[]} entries
 */
export function stillIn(entries) {
  return entries.filter(
    ({ section, withdrawn, rounds }) =>
      !withdrawn &&
      rounds.some(({ last }) => last === null) &&
      (desk.me.section ?? section) === section &&
      desk.sections.some((each) => each.section === section && each.phase !== "finished"),
  );
}

/**
 * @param {string} name
 * @param {PersonEntry[]} entries
 * @param {(entry: PersonEntry) => boolean} ticked
 */
export function withdrawDialog(name, entries, ticked) {
  const label = (/** @type {PersonEntry} */ entry) =>
    entry.players > 2 ? `The whole team: ${entryWords(entry)}` : entryWords(entry);
  const fields = [
    h("p", { class: "muted" }, "Tick each entry that is not to be paired again. Results stand."),
    ...entries.map((entry, at) =>
      input(label(entry), `entry-${at}`, { type: "checkbox", checked: ticked(entry), "data-unkept": true }),
    ),
    entries.some((entry) => entry.players > 2) &&
      h(
        "p",
        { class: "muted small" },
        "To take one player out of a team, press the team’s name and change its roster.",
      ),
    input("Reason", "reason"),
  ];
  ask(`Withdraw ${name}`, fields, "Withdraw", (values) => {
    const chosen = entries.filter((_, at) => `entry-${at}` in values);
    if (!chosen.length) throw refusal("Tick at least one entry.");
    return act(
      chosen.map(({ section, entrant }) => ({ type: "withdraw", section, entrant, reason: values.reason || null })),
    );
  });
}

/**
 * What withdrawing an entrant opens, if their players have other entries. A single player is likely to leave them all.
 * @param {import("../../kit/types.js").Entrant} who
 * @param {import("../../kit/people.js").Person[]} people
 */
export function withdrawal(who, people) {
  const theirs = stillIn(playersOf(people, who).flatMap((person) => person.entries));
  const entries = [...new Map(theirs.map((entry) => [`${entry.section} ${entry.entrant}`, entry])).values()];
  const ticked = (/** @type {PersonEntry} */ entry) => isThis(entry, who) || (!who.members && entry.players <= 2);
  return entries.length > 1 ? () => withdrawDialog(who.name, entries, ticked) : undefined;
}
