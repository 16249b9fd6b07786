/** Saving an answer as a file. */

import { h } from "../dom.js";

const KEEP_MS = 60000;

/**
 * @param {Response} response
 * @param {string} file Its name.
 */
export async function saveAs(response, file) {
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
