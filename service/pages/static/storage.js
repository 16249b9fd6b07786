/** What this browser keeps across reloads. Signing in and scoring need a browser that lets the site store data. */

/**
 * What this browser has kept under a name. A page framed by another site may be denied storage, and finds nothing.
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/** The names under which this browser has kept something. */
export function keptNames() {
  return Object.keys(localStorage);
}

/**
 * Keeps a value across reloads, or with null forgets it.
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  if (value === null) localStorage.removeItem(name);
  else localStorage.setItem(name, JSON.stringify(value));
}
