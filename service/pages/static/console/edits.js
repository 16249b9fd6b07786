/** Edits that say what they replace, so that two directors never overwrite each other unseen. */

import { Problem } from "../api.js";

/** @typedef {Record<string, any>} Values */

const MEND = "What you typed is still here. Save again to put it in place of theirs.";

/**
 * Gives the way to save a form. After a conflict has been shown, saving again replaces what it showed.
 * @param {Values} drawnFrom What the form shows.
 * @param {() => Promise<Values>} current Reads the same afresh.
 */
export function guardedEdit(drawnFrom, current) {
  const seen = { ...drawnFrom };
  /** @type {<T>(fields: string[], send: (replaces: Values) => Promise<T>) => Promise<T>} */
  const save = async (fields, send) => {
    // This is read before sending, so it is never newer than what a refusal shows.
    const now = await current();

    try {
      return await send(Object.fromEntries(fields.map((field) => [field, seen[field] ?? null])));
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "changed_meanwhile") throw error;
      for (const field of fields) seen[field] = now[field];
      error.detail = `${error.detail} ${MEND}`;
      throw error;
    }
  };
  return { save, seen };
}
