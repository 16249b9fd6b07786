/** On the public page, where courts are shared: the way to each person's page over all their draws. */

import { Problem, tournament } from "../api.js";
import { fill, h } from "../dom.js";
import { readAsHall } from "../kit/hall-view.js";
import { panel } from "../kit/page.js";
import { coalesced } from "../kit/paint.js";
import { found } from "../kit/search.js";
import { say } from "../language.js";
import { pageOf } from "../section.js";
import { recall } from "../storage.js";

/** @import { Person } from "../kit/people.js" */

const MOST_FOUND = 12;

/** Under this name a browser keeps the person whose page it last opened. */
export const ME = `roundbook.me.${tournament().id}.person`;

/** @param {number} person */
export const personPage = (person) => pageOf(`person/${person}`, {}, null);

/** Whether any courts are shared. The pages that ask can do without the answer. */
export const courtsAreShared = () =>
  readAsHall("schedule", { top: 0 }).then(
    (now) => !!now.settings,
    () => false,
  );

/** @param {import("../feed.js").Feed} feed It follows `sections`. */
export function personFinder(feed) {
  /** @type {Person[] | null} Read when a search begins. */
  let people = null;
  const hits = h("ul", { class: "lines" });
  const line = (/** @type {Person} */ { person, name, entries }) =>
    h(
      "li",
      null,
      h("a", { class: "name", href: personPage(person) }, name),
      h("small", { class: "muted" }, ` ${entries.map((each) => each.section_name).join(", ")}`),
    );
  const search = coalesced(async () => {
    try {
      people = finder.value.trim() ? (people ?? (await readAsHall("people")).people) : null;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return fill(hits, h("li", { class: "muted" }, error.detail));
    }
    const some = people?.filter(({ name }) => found(name, finder.value)).slice(0, MOST_FOUND);
    fill(hits, some?.length === 0 ? h("li", { class: "muted" }, say("Nobody has that name.")) : some?.map(line));
  });
  const finder = h("input", {
    type: "search",
    placeholder: say("Your name"),
    "aria-label": say("Your name"),
    oninput: search,
  });
  const me = recall(ME);
  const back = me && h("a", { class: "button primary", href: personPage(me.person) }, me.name);
  const element = panel(say("When do I play?"), back, finder, hits);
  element.hidden = true;
  const check = coalesced(async () => {
    if (element.hidden) element.hidden = !(await courtsAreShared());
  });
  feed.on("sections", check);
  return element;
}
