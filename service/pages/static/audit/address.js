/** The page's address, which says what is being asked, so that any answer can be shared. It never holds a token. */

import { copy, h, write } from "../dom.js";
import { say } from "../language.js";
import { known } from "./context.js";

/** @typedef {Record<string, string | number | null>} Question A null or empty value is left out of the address. */

/** @param {string} name */
export function asked(name) {
  return new URLSearchParams(location.search).get(name);
}

/** @param {Question} changes */
function addressWith(changes) {
  const address = new URL(location.pathname + location.search, location.origin);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") address.searchParams.delete(name);
    else address.searchParams.set(name, String(value));
  }
  return address.href;
}

/** @type {Question} What is asked but not yet in the address bar. */
let pending = {};

/**
 * Puts a change into the address bar.
 * @param {Question} changes
 */
export function remember(changes) {
  Object.assign(pending, changes);
  try {
    if (addressWith(pending) !== location.href) history.replaceState(null, "", addressWith(pending));
    pending = {};
  } catch {
    // Safari refuses more than a hundred changes in a few seconds, which dragging the slider can make.
    setTimeout(() => remember({}), 1000);
  }
}

/**
 * A button that copies the address of what is on show. The address names the position, so that later results do not
 * change the answer.
 * @param {() => Question} [more] What to ask beyond that.
 */
export function copyButton(more = () => ({})) {
  async function share() {
    const at = asked("at") ?? (asked("known") ? null : known.timeline.position);
    const address = addressWith({ at, ...more() });
    if (!(await copy(address))) return void prompt(say("Copy this address"), address);
    write(button, say("Copied"));
    setTimeout(() => write(button, say("Copy link")), 2000);
  }
  const button = h("button", { type: "button", class: "small", onclick: share }, say("Copy link"));
  return button;
}
