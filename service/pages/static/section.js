/**
 * Which section a page is about. The address says so with `section=`, and without it the first is meant.
 * Calls, links to other pages and the names of what a browser keeps all take it from here.
 */

/** @import { Overview } from "./kit/types.js" */
/**
 * @typedef {{section: string} & Pick<Overview, "name" | "sport" | "phase" | "round" | "entrants">} Listed
 * One of `GET …/sections`.
 */

export const FIRST = "main";

/** The section that the address names, if it names one. */
export const askedSection = new URLSearchParams(location.search).get("section") || null;

/** A language that the address names holds for the pages that it links to. */
const askedLanguage = new URLSearchParams(location.search).get("lang") || null;

/** The page's own section. */
export const section = askedSection ?? FIRST;

/**
 * A section as an address names it. The first needs no naming, so a tournament of one section never shows the word.
 * @param {string | null} [id]
 */
export function inAddress(id = section) {
  return id === FIRST ? null : id;
}

/**
 * The address of one of the tournament's pages: `pageOf("print/standings", { round: 2 })`.
 * @param {string} [path] Nothing for the public page.
 * @param {Record<string, string | number | null | undefined>} [query]
 * @param {string | null} [id] Another section than this page's.
 */
export function pageOf(path = "", query = {}, id = section) {
  const given = new URLSearchParams();
  for (const [name, value] of Object.entries({ section: inAddress(id), lang: askedLanguage, ...query }))
    if (value !== null && value !== undefined) given.set(name, String(value));
  return `/t/${document.body.dataset.t}${path && `/${path}`}${String(given) && `?${given}`}`;
}

/**
 * The name under which a browser keeps something for this section, since tables and matches count within one.
 * @param {string} kind
 * @param {string | number} which
 */
export function keptAs(kind, which) {
  return `roundbook.${kind}.${document.body.dataset.t}.${which}${inAddress() ? `@${section}` : ""}`;
}

/**
 * A section's name, or nothing while it is the only one.
 * @param {{sections: Listed[]} | null | undefined} all
 * @param {string | null} [id]
 */
export function sectionName(all, id = section) {
  const sections = all?.sections ?? [];
  return (sections.length > 1 && sections.find((each) => each.section === (id ?? FIRST))?.name) || "";
}

/**
 * A tournament's name, followed by the section's where there are several.
 * @type {(name: string, all: {sections: Listed[]} | null | undefined, id?: string | null) => string}
 */
export function withSection(name, all, id = section) {
  return [name, sectionName(all, id)].filter(Boolean).join(" · ");
}
