/** The ways from a tournament's public pages to its series and to its players' own pages. */

import { api, tournament } from "../api.js";
import { fill, h } from "../dom.js";
import { say } from "../language.js";

const calls = tournament();

/** @type {(links: () => Promise<HTMLElement[]>) => HTMLElement} The page does without them if they do not come. */
function whenKnown(links) {
  const row = h("p", { class: "row small", hidden: true });
  links().then(
    (found) => {
      fill(row, found);
      row.hidden = !found.length;
    },
    () => {},
  );
  return row;
}

export function seriesLinks() {
  return whenKnown(async () => {
    const { series } = await api("GET", "/series", { token: null, query: { tournament: calls.id } });
    return series.map((/** @type {any} */ each) => h("a", { href: `/series/${each.id}` }, each.name));
  });
}

/** @param {string} entrant */
export function memberLinks(entrant) {
  const own = (/** @type {any} */ entry) => entry.section === calls.section && entry.entrant === entrant;
  return whenKnown(async () => {
    const { people } = await calls.call("GET", "people", { token: null, query: { entrant } });
    return people
      .filter((/** @type {any} */ each) => each.entries.some(own))
      .map((/** @type {any} */ each) =>
        h("a", { href: `/members/${calls.id}.${each.person}` }, say("All results of {name}", { name: each.name })),
      );
  });
}
