/** What this browser keeps across reloads. */

/** @type {Map<string, string>} Stands in where the browser keeps nothing. */
const fallback = new Map();

/**
 * What this browser has kept under a name.
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(fallback.get(name) ?? localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/** The names under which this browser has kept something. */
export function keptNames() {
  try {
    return [...new Set([...fallback.keys(), ...Object.keys(localStorage)])];
  } catch {
    return [...fallback.keys()];
  }
}

/**
 * Keeps a value across reloads, or with null forgets it.
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, JSON.stringify(value));
  }
}
