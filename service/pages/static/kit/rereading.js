/** Keeping up to date what a page reads by GET, because no topic carries it. */

import { coalesced } from "./paint.js";

const PAUSE_MS = 500;

/**
 * Runs `read` after every event of the tournament. A burst of events causes few reads, and the last one follows it.
 * @param {import("../feed.js").Feed} feed It follows the topic.
 * @param {() => unknown} read
 * @param {string} topic `position`, perhaps with an option that narrows it.
 */
export function afterEveryEvent(feed, read, topic = "position") {
  const paced = coalesced(async () => {
    await read();
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  });
  feed.on(topic, paced);
}
