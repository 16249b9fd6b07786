/** What can be done for an entrant in a published knockout. */

import { h } from "../../dom.js";
import { boxesOf } from "../../draw/draw.js";
import { ask, choice, dialog } from "../../kit/dialogs.js";
import { labelled, select } from "../../kit/forms.js";
import { act, desk, read } from "../desk.js";
import { offer } from "../offers.js";

/** @import { Card, Entrant } from "../../kit/types.js" */
/** @import { Side } from "../../draw/draw.js" */

/** @param {Card} card */
export function knockoutChoices({ entrant: who, row }) {
  const { round, rules } = desk.overview;
  if (!round) return [];
  if (!row.reached)
    return who.withdrawn
      ? []
      : [choice("Give them a line", "A bye’s, or that of someone who has not played.", () => giveLine(who))];
  const flights = [
    rules.consolation !== "none" && ["consolation", "consolation"],
    rules.last_chance && ["last_chance", "last chance"],
  ].filter(Boolean);
  const decline = (/** @type {string[]} */ [flight, name]) => {
    const command = { type: "decline_flight", entrant: who.entrant, flight };
    return [
      offer(`Will not play in the ${name}`, "Their opponent there has a bye.", command),
      offer(`Will play in the ${name} after all`, "For one who had declined it.", { ...command, declined: false }),
    ];
  };
  return [
    choice("An alternate takes their line", "Before they have played. They are withdrawn.", () => takeLine(who)),
    ...(who.withdrawn ? [] : flights.flatMap(decline)),
  ];
}

/** @param {Entrant} going */
async function takeLine(going) {
  /** @type {[{entrants: Entrant[]}, Side[]]} */
  const [{ entrants }, lines] = await Promise.all([read("entrants"), readLines()]);
  const drawn = new Set(lines.map((side) => side.entrant));
  const free = entrants.filter((each) => !each.withdrawn && !drawn.has(each.entrant));
  const title = `An alternate for ${going.name}`;
  if (!free.length)
    return dialog(title, h("p", null, "Everyone who is entered is in the draw. Use Enter an alternate, under Run."));
  const picker = select(
    { name: "entrant" },
    free.map((each) => [each.entrant, each.name]),
  );
  return ask(title, labelled("Alternate", picker), "Give them the line", ({ entrant }) =>
    act({ type: "take_line", entrant, instead_of: going.entrant }),
  );
}

/** @param {Entrant} coming */
async function giveLine({ entrant, name }) {
  const lines = await readLines();
  const options = lines.map((side, at) => [at + 1, `${at + 1}. ${side.name}, against ${lines[at ^ 1].name}`]);
  const picker = select({ name: "line" }, options, lines.findIndex((side) => side.kind === "bye") + 1);
  ask(
    `A line for ${name}`,
    labelled(
      "Line",
      picker,
      "Whoever holds it is withdrawn. On a bye’s line, the opponent’s next match is called off.",
    ),
    "Give them the line",
    ({ line }) => act({ type: "take_line", entrant, line: Number(line) }),
  );
}

/** The lines of the draw, from the top. */
async function readLines() {
  /** @type {import("../../draw/draw.js").Draw} */
  const { panels } = await read("draw", { blank: "true" });
  const sides = panels.flatMap(boxesOf).flatMap((box) => box.sides);
  return [...new Map(sides.filter((side) => side.line).map((side) => [side.line, side])).values()];
}
