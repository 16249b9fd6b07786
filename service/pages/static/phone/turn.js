/**
 * Whose turn at a table a phone belongs to.
 *
 * One code serves a table all day, but players move on with its page still open. So a phone keeps to the match that
 * was at the table when the code was scanned, also after a reload, and neither shows nor enters any other.
 */

import { h, write } from "../dom.js";
import { say } from "../language.js";
import { recall, store } from "../storage.js";

/** @typedef {{match?: string | null, players?: string, stays?: boolean}} Kept */
/**
 * `players` tells the halves of a bridge match apart, and two pairings that an undo has given the same id.
 * @typedef {{match: string, players: string}} Players
 */

export class Turn {
  #key = "";
  #noun = "";
  /** @type {Kept} */
  #kept;
  /** Stands in for a match when this phone has none to show. It is empty until the table's state is known. */
  vacancy = h("p", { class: "muted" });

  /**
   * @param {string} key Under which the browser keeps it.
   * @param {string} noun What the sport calls a table.
   */
  constructor(key, noun) {
    [this.#key, this.#noun, this.#kept] = [key, noun, recall(key) ?? {}];
  }

  /**
   * Starts afresh. A result slip's code names its `match`, and a device that remains at the table says `stays`.
   * @param {string} key
   * @param {URLSearchParams} code
   */
  static scanned(key, code) {
    store(key, { match: code.get("match"), stays: code.get("stays") === "true" });
  }

  /** Whether this device remains at the table. */
  get stays() {
    return !!this.#kept.stays;
  }

  /** Follows the table from match to match, for a page whose link is not the table's own. */
  follow() {
    this.#kept = { stays: true };
  }

  /**
   * Whether a match is this phone's, or could become so.
   * @param {Players} some
   */
  fits(some) {
    const { match, players, stays } = this.#kept;
    return !!stays || ((match ?? some.match) === some.match && (players ?? some.players) === some.players);
  }

  /**
   * Whether what is now at the table is this phone's. The first match that it meets becomes so.
   * @param {Players | null} now
   */
  owns(now) {
    const { players, stays } = this.#kept;
    const own = !!now && this.fits(now);
    if (own && !stays && players === undefined) {
      this.#kept = now;
      store(this.#key, now);
    }
    this.#announce(!!now && !own);
    return own;
  }

  /** @param {boolean} moved */
  #announce(moved) {
    const [next, nobody] =
      this.#noun === "court"
        ? [
            say("Play at this court has moved on. Scan the code on the court where you are playing now."),
            say("Nobody is playing at this court now."),
          ]
        : [
            say("Play at this table has moved on. Scan the code on the table where you are playing now."),
            say("Nobody is playing at this table now."),
          ];
    this.vacancy.className = moved ? "notice" : "muted";
    write(this.vacancy, moved ? next : nobody);
  }
}
