/** Keeping a series up to date. It spans tournaments, so it has no feed: pages ask again, and mostly hear "unchanged". */

import { timeOfDay } from "../figures.js";
import { fetchInTurn } from "../in-turn.js";
import { language, say } from "../language.js";

export const ASK_EVERY_MS = 2000;
const PATIENCE_MS = 60000;

/** @typedef {Record<string, string | number | null | undefined>} Query */

/**
 * The address of a route, with its options.
 * @param {string} path
 * @param {Query} [query]
 */
export function addressOf(path, query = {}) {
  const url = new URL(`/api/v1${path}`, import.meta.url);
  for (const [name, value] of Object.entries({ lang: language, ...query }))
    if (value) url.searchParams.set(name, String(value));
  return url.href;
}

/** One document, as the public sees it. No token is sent, so an official's own browser can drive a wall. */
export class Reader {
  /** @type {any} Null until it has come, and when it has been refused. */
  document = null;
  /** Why the document is missing or may be out of date. */
  trouble = "";
  #text = "";
  #heard = 0;

  /**
   * @param {string} address
   * @returns {Promise<boolean>} Whether there is anything new to show.
   */
  async read(address) {
    const before = this.#text + this.trouble;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      const response = await fetchInTurn(address, { cache: "no-cache", signal: patience.signal });
      const text = await response.text();
      const answer = text === this.#text ? this.document : JSON.parse(text);
      if (response.ok) [this.document, this.#text, this.trouble, this.#heard] = [answer, text, "", Date.now()];
      else if (response.status < 500 && response.status !== 429)
        [this.document, this.#text, this.trouble] = [null, "", answer.detail];
      else this.trouble = answer.detail;
    } catch {
      this.trouble = this.#heard
        ? say("Offline since {time}.", { time: timeOfDay(this.#heard) })
        : say("The server does not answer.");
    } finally {
      clearTimeout(timer);
    }
    return before !== this.#text + this.trouble;
  }
}

/**
 * Reads a document for as long as the page is looked at, and draws it whenever it changes.
 * @param {string} address
 * @param {(document: any, trouble: string) => void} draw
 * @returns {() => void} Stops it.
 */
export function keepReading(address, draw, every = ASK_EVERY_MS) {
  const reader = new Reader();
  let stopped = false;
  (async () => {
    while (!stopped) {
      const wanted = !document.hidden || !reader.document;
      if (wanted && (await reader.read(address)) && !stopped) draw(reader.document, reader.trouble);
      await new Promise((resolve) => setTimeout(resolve, every));
    }
  })();
  return () => {
    stopped = true;
  };
}
