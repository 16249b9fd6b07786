/** What has been typed and not saved. The browser keeps it for a day, through reloads, or until it is signed out. */

import { keptNames, recall, store } from "../storage.js";

const PREFIX = "roundbook.draft.";
const ERASURES = "roundbook.erasures.";
const LIFE_MS = 24 * 60 * 60 * 1000;

for (const name of keptNames())
  if (name.startsWith(PREFIX) && !(Date.now() - recall(name)?.time < LIFE_MS)) store(name, null);

/** Each page has its own drafts, and so has each section. */
const scope = () => `${PREFIX}${location.pathname}?${new URLSearchParams(location.search).get("section") ?? ""} `;

/**
 * @param {string} key
 * @returns {any} Null if there is none.
 */
export function draft(key) {
  return recall(scope() + key)?.value ?? null;
}

/**
 * @param {string} key
 * @param {unknown} value Null drops the draft.
 */
export function keepDraft(key, value) {
  store(scope() + key, value === null ? null : { value, time: Date.now() });
}

/**
 * The keys of this page's drafts that begin in a certain way.
 * @param {string} start
 */
export function draftKeys(start) {
  const own = scope();
  return keptNames()
    .filter((name) => name.startsWith(own + start))
    .map((name) => name.slice(own.length))
    .sort();
}

/**
 * Takes the names out of a tournament's drafts. The page cannot know whose they were, so every form's draft goes,
 * while a result that is not recorded only loses its title.
 * @param {string} tournament
 */
export function forgetNames(tournament) {
  for (const name of keptNames().filter((each) => each.startsWith(`${PREFIX}/t/${tournament}/`))) {
    const kept = recall(name);
    const { title, ...rest } = kept?.value ?? {};
    if (name.includes(" form ")) store(name, null);
    else if (title) store(name, { ...kept, value: rest });
  }
}

/**
 * Does that if someone has been erased since this browser last looked.
 * @param {string} tournament
 * @param {{erasures?: number}} me
 */
export function followErasures(tournament, { erasures = 0 }) {
  const name = `${ERASURES}${tournament}`;
  if (erasures === (recall(name) ?? 0)) return;
  forgetNames(tournament);
  store(name, erasures);
}
