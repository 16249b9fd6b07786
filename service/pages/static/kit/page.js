/** Starting a page, and what it says when it cannot. */

import { Problem } from "../api.js";
import { bar, fill, h } from "../dom.js";
import { say } from "../language.js";
import { whyRefused } from "./live.js";
import { unanswered } from "./sending.js";

const RETRY_MS = 3000;

/**
 * Runs a page's start. A refusal becomes the whole page; silence is waited out.
 * @param {() => Promise<void>} start
 */
export async function begin(start) {
  try {
    await start();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    halt(unanswered(error) ? say("No connection") : say("This page cannot be shown"), error.detail);
    if (unanswered(error)) setTimeout(() => begin(start), RETRY_MS);
  }
}

/**
 * Replaces the page with the reason why it is of no use now.
 * @param {string} title
 * @param {import("../dom.js").Child} detail
 */
export function halt(title, detail) {
  const home = h("p", null, h("a", { href: "/" }, say("All tournaments, and signing in")));
  const card = h("div", { class: "card stack" }, h("h1", null, title), h("p", { role: "alert" }, detail), home);
  fill(document.body, bar(), h("main", { class: "page narrow" }, card));
}

/**
 * Halts the page when its link is revoked, or its tournament is deleted or made private.
 * @param {import("../feed.js").Feed} feed
 */
export function haltWhenRefused(feed) {
  feed.onStatus((status) => {
    if (status.state !== "refused") return;
    feed.close();
    halt(say("This link no longer works"), whyRefused(status));
  });
}

/**
 * Whether someone may run a tournament.
 * @param {{role: string | null}} me
 */
export function directs(me) {
  return me.role === "director" || me.role === "organiser";
}

/**
 * A card with a heading, and controls beside it.
 * @param {string} title
 * @param {import("../dom.js").Child} controls
 * @param {import("../dom.js").Child[]} children
 */
export function panel(title, controls, ...children) {
  const head = h("div", { class: "row panel-head" }, h("h2", null, title), controls);
  return h("section", { class: "card stack", "aria-label": title }, head, ...children);
}
