/** The form for one team's line-up, at the desk and on a captain's phone. */

import { h } from "../dom.js";
import { say } from "../language.js";
import { labelled, select } from "./forms.js";

/**
 * @typedef {{place: string, title: string, size: number, players: string[]}} Place
 * @typedef {{entrant: string, name: string, sent: boolean, roster: string[], places: Place[] | null}} LineUp
 * @typedef {{match: string, round: number, starts: string | null, home: string | null, published: boolean,
 *   teams: LineUp[]}} LineUps
 */

/**
 * @param {string} match
 * @param {LineUp} team
 */
export function lineUpFields(match, { entrant, roster, places }) {
  const options = [["", say("Nobody")], ...roster.map((name) => [name, name])];
  const fields = (places ?? []).flatMap(({ title, size, players }, at) =>
    Array.from({ length: size }, (_, nth) =>
      labelled(
        nth ? say("{place}, partner", { place: title }) : title,
        select({ name: `${match}-${entrant}-${at}-${nth}` }, options, players[nth]),
      ),
    ),
  );
  const help = h("p", { class: "notice warn" }, say("This team has no roster yet. The director adds its players."));
  return roster.length ? h("div", { class: "fields" }, fields) : help;
}

/**
 * The command that the fields make.
 * @param {string} match
 * @param {LineUp} team
 * @param {Record<string, string>} values
 */
export function lineUpCommand(match, { entrant, places }, values) {
  const players = (places ?? []).map(({ place, size }, at) => [
    place,
    Array.from({ length: size }, (_, nth) => values[`${match}-${entrant}-${at}-${nth}`]).filter(Boolean),
  ]);
  return { type: "name_players", match, entrant, players: Object.fromEntries(players) };
}
