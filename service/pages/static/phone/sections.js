/** Sections on the players' pages: the way to each, a search through all, and following someone who is moved. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { readAsHall } from "../kit/hall-view.js";
import { coalesced, paint } from "../kit/paint.js";
import { found, membersOf } from "../kit/search.js";
import { say, sayAround } from "../language.js";
import { pageOf, section } from "../section.js";

/** @import { Feed } from "../feed.js" */
/** @import { Card, Entrant } from "../kit/types.js" */
/** @import { Listed } from "../section.js" */

const MOST_FOUND = 20;

/** @type {(all: {sections: Listed[]} | undefined) => Listed[]} */
const others = (all) => (all?.sections ?? []).filter((each) => each.section !== section);

/** @type {(entrant: string, id: string, query?: Record<string, string>) => string} */
export const playerPage = (entrant, id, query) => pageOf(`player/${encodeURIComponent(entrant)}`, query, id);

/**
 * A link to each section's public page. It hides while there is only one.
 * @param {Feed} feed It follows `sections`.
 */
export function sectionLinks(feed) {
  const element = h("nav", { class: "tabs sections", "aria-label": say("Sections"), hidden: true });
  const link = (/** @type {Listed} */ { section: id, name }) =>
    h("a", { href: pageOf("", {}, id) + location.hash, "aria-current": id === section ? "page" : null }, name);
  const draw = () => {
    const all = feed.get("sections")?.sections ?? [];
    element.hidden = all.length < 2;
    paint(element, [all, location.hash], () => all.length > 1 && all.map(link));
  };
  feed.on("sections", draw);
  addEventListener("hashchange", draw);
  return element;
}

/**
 * Leads on from a session that another has followed, so that its leader is not taken for the winner.
 * @param {Feed} feed It follows `overview` and `sections`.
 */
export function overallLink(feed) {
  const element = h("p", { class: "notice", hidden: true });
  const draw = () => {
    const next = others(feed.get("sections")).find((each) => each.section === feed.get("overview")?.continued_in);
    element.hidden = !next;
    if (!next) return;
    const link = h("a", { href: `${pageOf("", {}, next.section)}#standings` }, next.name);
    fill(element, sayAround("The overall ranking is in {section}.", { section: link }));
  };
  feed.on("overview", draw);
  feed.on("sections", draw);
  return element;
}

/**
 * Those in other sections whom a search finds. Their lists are read only once somebody searches.
 * @param {Feed} feed It follows `sections`.
 * @param {HTMLInputElement} finder
 */
export function foundElsewhere(feed, finder) {
  const element = h("ul", { class: "lines", "aria-label": say("In other sections"), hidden: true });
  /** @type {{who: Entrant, at: Listed}[] | null} */
  let everyone = null;
  const readOne = async (/** @type {Listed} */ at) => {
    /** @type {{entrants: Entrant[]}} */
    const { entrants } = await readAsHall("entrants", { section: at.section });
    return entrants.filter((who) => !who.moved_to).map((who) => ({ who, at }));
  };
  const search = coalesced(async () => {
    try {
      if (finder.value.trim()) everyone ??= (await Promise.all(others(feed.get("sections")).map(readOne))).flat();
      else everyone = null;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
    const names = (/** @type {Entrant} */ who) => `${who.name} ${membersOf(who)}`;
    const hits = (everyone ?? []).filter(({ who }) => found(names(who), finder.value)).slice(0, MOST_FOUND);
    const line = (/** @type {(typeof hits)[number]} */ { who, at }) =>
      h(
        "li",
        null,
        sayAround("{name} in {section}", {
          name: h("a", { class: "name", href: playerPage(who.entrant, at.section) }, who.name),
          section: at.name,
        }),
      );
    element.hidden = !hits.length;
    fill(element, hits.map(line));
  });
  finder.addEventListener("input", search);
  feed.on("sections", () => {
    everyone = null;
    search();
  });
  return element;
}

/**
 * Goes to an entrant's page in another section, if they are there. Someone who is moved before their first game, or
 * whose move is undone, leaves no card behind that could say where.
 * @param {string} entrant
 * @param {string} [name] Where it is known, since somebody else may have the same id in another section.
 * @returns {Promise<boolean>} Whether they were found.
 */
export async function seekElsewhere(entrant, name) {
  for (const each of others(await readAsHall("sections"))) {
    /** @type {Card | null} */
    const card = await readAsHall(`entrants/${encodeURIComponent(entrant)}`, { section: each.section }).catch(
      () => null,
    );
    if (!card || (name && card.entrant.name !== name)) continue;
    location.replace(playerPage(entrant, each.section));
    return true;
  }
  return false;
}

/**
 * Takes a player's page along when they are moved, and leads back to the games that they left behind.
 * @param {Feed} feed It follows `sections` and the player's own topic.
 * @param {string} own That topic.
 * @param {Entrant} first The player, as the page first found them.
 * @param {() => void} onGone Hears that they are in no section any more.
 */
export function followMoves(feed, own, first, onGone) {
  const [element, query] = [h("p", { class: "notice", hidden: true }), new URLSearchParams(location.search)];
  let { entrant, name } = first;
  const follow = () => {
    /** @type {Card | null} */
    const card = feed.get(own);
    if (!card)
      return void seekElsewhere(entrant, name).then(
        (there) => there || feed.get(own) || onGone(),
        () => {},
      );
    name = card.entrant.name;
    const to = card.entrant.moved_to;
    if (to && !query.has("earlier")) return location.replace(playerPage(entrant, to, { from: section }));
    const other = others(feed.get("sections")).find((each) => each.section === (to ?? query.get("from")));
    element.hidden = !other;
    if (!other) return;
    const href = playerPage(entrant, other.section, to ? { from: section } : { earlier: "1" });
    const link = { section: h("a", { href }, other.name) };
    fill(
      element,
      to ? sayAround("Now playing in {section}.", link) : sayAround("Earlier games are in {section}.", link),
    );
  };
  feed.on(own, follow);
  feed.on("sections", follow);
  return element;
}
