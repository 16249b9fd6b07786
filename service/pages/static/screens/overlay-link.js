/** The read-only link that overlay addresses carry. It is never the link with which the producer signed in. */

import { Problem, tournament } from "../api.js";
import { recall, store } from "../storage.js";

/** @typedef {{id: string, token: string, by: string, live: boolean, broadcast: boolean}} OverlayLink */

const calls = tournament();
const KEPT = `roundbook.overlays.${calls.id}`;

/**
 * The link that this browser made for this producer, if it still works, or else a new one.
 * @param {string} actor
 * @returns {Promise<OverlayLink>}
 */
export async function overlayLink(actor) {
  const kept = recall(KEPT);
  if (kept?.by === actor && (await works(kept.token))) return kept;
  const { id, token } = await calls.call("POST", "overlay-links", { body: {} });
  const link = { id, token, by: actor, live: false, broadcast: false };
  store(KEPT, link);
  return link;
}

/**
 * Changes what the link sees. Addresses that are already in a mixer follow at once.
 * @param {OverlayLink} link
 * @param {{live?: boolean, broadcast?: boolean}} changes
 */
export async function changeOverlayLink(link, changes) {
  const body = { live: link.live, broadcast: link.broadcast, ...changes };
  await calls.call("PUT", `overlay-links/${link.id}`, { body });
  store(KEPT, Object.assign(link, body));
}

/** @param {string} token */
async function works(token) {
  try {
    return (await calls.call("GET", "me", { token })).role !== null;
  } catch (error) {
    if (error instanceof Problem && (error.status === 401 || error.status === 403)) return false;
    throw error;
  }
}
