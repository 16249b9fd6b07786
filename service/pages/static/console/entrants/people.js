/** The people behind an entrant: their other entries, substitutes, and erasing one of them. */

import { h } from "../../dom.js";
import { ask, button } from "../../kit/dialogs.js";
import { countIn, input, labelled, refusal, select } from "../../kit/forms.js";
import { entryWords, spanWords } from "../../kit/people.js";
import { section } from "../../section.js";
import { act, choose, desk, read } from "../desk.js";
import { onePlayer } from "./register.js";

/** @import { Entrant } from "../../kit/types.js" */
/** @import { Person, PersonEntry } from "../../kit/people.js" */

/** @type {(entry: PersonEntry, who: Entrant) => boolean} */
export const isThis = (entry, who) => entry.entrant === who.entrant && entry.section === section;

/** @type {(people: Person[], who: Entrant) => Person[]} */
export const playersOf = (people, who) => people.filter((person) => person.entries.some((entry) => isThis(entry, who)));

/**
 * An entrant's players, and those who may be the same people.
 * @param {string} entrant
 * @returns {Promise<Person[]>}
 */
export async function readPeople(entrant) {
  return (await read("people", { entrant })).people;
}

/**
 * Who plays when, where else they are entered, and who has a like name. It is empty if there is nothing to say.
 * @param {Entrant} who
 * @param {Person[]} people
 */
export function peopleLines(who, people) {
  const line = (/** @type {string} */ text, /** @type {HTMLElement[]} */ ...buttons) =>
    h("li", { class: "row" }, h("span", { class: "grow" }, text), buttons);
  const send = (/** @type {string} */ label, /** @type {import("../../kit/types.js").Command} */ command) =>
    button(label, () => choose(command), { class: "small" });
  const items = playersOf(people, who).flatMap(({ person, entries, maybe = [] }) => {
    const { member, rounds } = /** @type {PersonEntry} */ (entries.find((entry) => isThis(entry, who)));
    const elsewhere = entries.filter((entry) => !isThis(entry, who)).map(entryWords);
    const part = send("Not the same person", { type: "part_person", person, entrant: who.entrant });
    const doubts = people
      .filter((other) => maybe.includes(other.person))
      .map((other) => {
        const both = { type: "join_people", people: [person, other.person] };
        const question = `Is ${member} also in ${other.entries.map(entryWords).join(" and ")}?`;
        return line(question, send("Same person", both), send("Someone else", { ...both, same: false }));
      });
    return [
      ...(spanWords(rounds) ? [line(`${member}: ${spanWords(rounds)}.`)] : []),
      ...(elsewhere.length ? [line(`${member} is also in ${elsewhere.join(" and ")}.`, part)] : []),
      ...doubts,
    ];
  });
  return items.length > 0 && h("ul", { class: "lines", "aria-label": "People" }, items);
}

/** @param {Entrant} who */
export function substituteDialog({ entrant, name, members = [] }) {
  const leaving = members.map((each) => [each.name, each.name]);
  const round = { inputmode: "numeric" };
  const by = input("Who comes in", "by", { required: true });
  const fields = [
    h("div", { class: "whole" }, labelled("Who leaves", select({ name: "member" }, leaving))),
    by,
    input("Their member number", "member_id", { hint: "For someone who is not in the register." }),
    input("From round", "round", { ...round, hint: "If empty, the next that they have not begun." }),
    input("Until round", "until", { ...round, hint: "If empty, to the end." }),
    input("Called from then on", "name", { hint: "If empty, a name made of the players' names follows by itself." }),
  ];
  const help = h("p", { class: "muted small" }, "Other rounds stay with those who played them.");
  ask(`A substitute for ${name}`, [h("div", { class: "fields" }, fields), help], "Substitute", (values) =>
    act({
      type: "substitute",
      entrant,
      member: values.member,
      by: { ...coming(), member_id: values.member_id },
      round: countIn(values.round, "round"),
      until: countIn(values.until, "until"),
      name: values.name || null,
    }),
  );
  const coming = onePlayer(by);
}

/**
 * @param {Entrant} who
 * @param {Person[]} people
 */
export function eraseDialog(who, people) {
  const players = playersOf(people, who);
  const warning =
    "Their name, their details and the notes on their matches go for good, in every section. " +
    "Results and places stand, but a series leaves them out. This cannot be undone.";
  const reach = players.flatMap(({ name, entries, maybe, player }) => {
    const elsewhere = entries.filter((entry) => !isThis(entry, who)).map(entryWords);
    return [
      elsewhere.length > 0 && h("p", null, `${name} is also erased from ${elsewhere.join(" and ")}.`),
      !!player &&
        !desk.me.tournament &&
        h("p", null, `${name} is also erased from the register and from every other tournament.`),
      maybe && h("p", null, `Another ${name} is entered, and stays. If that is the same person, say so first.`),
    ];
  });
  const choices = [...players.map((each) => [String(each.person), each.name]), ["", "All of them"]];
  const fields = [
    h("p", { class: "notice bad" }, warning),
    players.length > 1 && labelled("Whom", select({ name: "person" }, choices)),
    ...reach,
    input("Type “erase” to confirm", "word", { "data-unkept": true }),
  ];
  ask(`Erase ${who.name}`, fields, "Erase for good", ({ word, person }) => {
    if (word.toLowerCase() !== "erase") throw refusal("That is not “erase”.", "word");
    return act({ type: "erase", ...(person ? { person: Number(person) } : { entrant: who.entrant }) });
  });
}
