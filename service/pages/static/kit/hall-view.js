/**
 * Reading as the hall does. A page for players or for the notice board may be open in a director's browser, and must
 * not show what only officials may know. The link is still sent, since it admits to a private tournament.
 */

import { token, tournament } from "../api.js";
import { Feed } from "../feed.js";
import { language } from "../language.js";

const calls = tournament();

/** @type {(path?: string, query?: Record<string, any>) => Promise<any>} */
export const readAsHall = (path, query) => calls.get(path, { ...query, as: "hall" });

/** @type {(topics: string[], initial: Record<string, any>) => Feed} */
export const hallFeed = (topics, initial) =>
  new Feed({
    lang: language,
    tournament: calls.id,
    section: calls.section,
    topics,
    initial,
    token: token(),
    as: "hall",
  });
