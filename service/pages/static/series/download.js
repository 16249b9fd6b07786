/** Saving a file that takes a token, which a plain link cannot send. */

import { api } from "../api.js";
import { h } from "../dom.js";

const KEPT_MS = 60000;

/**
 * @param {string} path
 * @param {import("../api.js").Call["query"]} [query]
 */
export async function download(path, query) {
  /** @type {Response} */
  const response = await api("GET", path, { query, raw: true });
  const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
