/** On a player's page: who plays in which rounds, and links to the same people's other entries. */

import { fill, h } from "../dom.js";
import { readAsHall } from "../kit/hall-view.js";
import { entryWords, spanWords } from "../kit/people.js";
import { say, sayAround } from "../language.js";
import { pageOf, section } from "../section.js";
import { courtsAreShared, personPage } from "./find-person.js";

/** @import { Person, PersonEntry } from "../kit/people.js" */

/**
 * It is read when the page opens and when the entrant changes, so that a hall of phones does not ask after every result.
 * @param {string} entrant
 */
export function otherEntries(entrant) {
  const element = h("ul", { class: "lines muted", hidden: true });
  const isThis = (/** @type {PersonEntry} */ entry) => entry.entrant === entrant && entry.section === section;
  const link = (/** @type {PersonEntry} */ entry) => {
    const query = { earlier: entry.moved_to ? "1" : null };
    return h(
      "a",
      { href: pageOf(`player/${encodeURIComponent(entry.entrant)}`, query, entry.section) },
      entryWords(entry),
    );
  };
  /** @type {(name: string, entry: PersonEntry) => import("../dom.js").Child} */
  const line = (name, entry) =>
    entry.moved_to
      ? sayAround("Earlier games are in {section}.", { section: link(entry) })
      : sayAround("{name} is also in {section}", { name, section: link(entry) });
  // A page that has followed a move already links to the section that it came from.
  const from = new URLSearchParams(location.search).get("from");
  const refresh = async () => {
    /** @type {{people: Person[]} | null} The rest of the page does not need it. */
    const answer = await readAsHall("people", { entrant }).catch(() => null);
    const shared = await courtsAreShared();
    const items = (answer?.people ?? []).flatMap(({ person, name, entries }) => {
      const when = spanWords(entries.find(isThis)?.rounds ?? []);
      return [
        ...(shared
          ? [h("li", null, h("a", { href: personPage(person) }, say("When does {name} play next?", { name })))]
          : []),
        ...(when ? [h("li", null, say("{label}: {text}", { label: name, text: when }))] : []),
        ...entries
          .filter((entry) => !isThis(entry) && !(entry.moved_to && entry.section === from))
          .map((entry) => h("li", null, line(name, entry))),
      ];
    });
    fill(element, items);
    element.hidden = !items.length;
  };
  return { element, refresh };
}
