/**
 * Officials' links. The service keeps only a token's hash, so the browser that made a scorer's or a viewer's link
 * remembers the token: result slips then carry the same code round after round. A director's token is never kept.
 */

import { tournament } from "../api.js";
import { FIRST, pageOf } from "../section.js";
import { recall, store } from "../storage.js";

/**
 * @typedef {{id: string, name: string, role: string, table: number | null, delay: number, broadcast: boolean,
 *   producer: boolean, audit: boolean, tournament: string | null, screen: string | null, behind_public: boolean,
 *   section?: string | null, mirror?: boolean, team?: string | null, made_at: string, revoked_at: string | null}} Link
 */

const calls = tournament();
const KEPT = `roundbook.links.${calls.id}`;

/**
 * @param {{name: string, role: string} & Record<string, any>} terms
 * @returns {Promise<Link & {token: string}>}
 */
export async function makeLink(terms) {
  const link = await calls.call("POST", "links", { body: terms });
  if (link.role === "scorer" || (link.role === "viewer" && !link.audit))
    store(KEPT, { ...recall(KEPT), [link.id]: link.token });
  return link;
}

/** @type {(link: Link) => string | undefined} */
export function tokenOf(link) {
  return link.revoked_at ? undefined : recall(KEPT)?.[link.id];
}

/**
 * The page that a link opens. The token is in the fragment, which is never sent to a server or in a referrer.
 * @type {(site: string, link: {role: string, table: number | null, producer?: boolean, audit?: boolean, section?: string | null, team?: string | null}, token: string) => string}
 */
export function linkAddress(site, { role, table, producer, audit, section, team }, token) {
  const reading = team ? "captain" : audit ? "audit" : producer ? "producer" : "";
  const page = table ? `table/${table}` : role === "viewer" ? reading : "console";
  return `${site}${pageOf(page, {}, section ?? FIRST)}#token=${token}`;
}

/**
 * The tokens that this browser holds for single tables of the page's section.
 * @param {boolean} shared Whether they are shared courts, whose links are for every section.
 * @returns {Promise<Map<number, string>>}
 */
export async function tableTokens(shared) {
  /** @type {{links: Link[]}} */
  const { links } = await calls.get("links");
  const kept = recall(KEPT) ?? {};
  const usable = links.filter(
    (link) =>
      link.table &&
      (shared ? !link.section : (link.section ?? FIRST) === calls.section) &&
      !link.revoked_at &&
      kept[link.id],
  );
  return new Map(usable.reverse().map((link) => [link.table ?? 0, kept[link.id]]));
}
