/**
 * A phone at a shared court. The court's matches come from every draw, and a table's page is about one section,
 * so the page turns to the section of each match that is this phone's to enter.
 */

import { topic } from "../feed.js";
import { pageOf, section } from "../section.js";

/** @import { Seat } from "./table.js" */

/** Long enough to read that the last result has been sent. */
const RECEIPT_MS = 2500;

/** @param {number} table */
export const courtTopic = (table) => topic("court", table);

/**
 * Tells the listener of the match on the court while it is of this section, and of none otherwise.
 * @param {Pick<Seat, "feed" | "table" | "turn">} seat
 * @param {string | null} code The court's own token, which goes along to the other section's page.
 * @param {(match: import("../kit/types.js").Match | null) => void} listener
 */
export function followCourt({ feed, table, turn }, code, listener) {
  let [turning, wait] = [0, 0];
  feed.on(courtTopic(table), (court) => {
    const other = court?.playing && court.playing.section !== section ? court.playing : null;
    clearTimeout(turning);
    listener(other ? null : (court?.match ?? null));
    const players = other && { match: other.id, players: String(other.sides) };
    if (players && turn.fits(players)) {
      const carried = code ? `#${new URLSearchParams({ token: code, stays: String(turn.stays) })}` : "";
      const given = { token: new URLSearchParams(location.search).get("token") };
      turning = setTimeout(() => location.replace(pageOf(`table/${table}`, given, other.section) + carried), wait);
    } else if (players) turn.owns(players);
    wait = court?.playing || wait ? RECEIPT_MS : 0;
  });
}
