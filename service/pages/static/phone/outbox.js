/**
 * Entries that wait on the phone until the service has answered. Each keeps one idempotency key and its own token,
 * so it counts once however often it is sent, also after a reload or at another table.
 */

import { newKey, Problem, tournament } from "../api.js";
import { h } from "../dom.js";
import { unanswered } from "../kit/sending.js";
import { say } from "../language.js";
import { FIRST } from "../section.js";
import { recall, store } from "../storage.js";

/** @import { Ack, Command } from "../kit/types.js" */
/** @typedef {{key: string, token: string | null, section?: string, command: Command, text: string, refused?: string}} Entry */
/** @typedef {{entry: Entry, ack?: Ack, problem?: Problem}} Answer */

const RETRY_MS = 2000;
const PATIENCE_MS = 10000;

const calls = tournament();
const KEPT = `roundbook.outbox.${calls.id}`;

/** @type {Set<(answer: Answer | null) => void>} */
const listeners = new Set();
let flushing = false;
let stalled = false;

/** @returns {Entry[]} */
function entries() {
  return recall(KEPT) ?? [];
}

/** @type {(change: (entries: Entry[]) => Entry[], answer?: Answer) => void} */
function update(change, answer) {
  const changed = change(entries());
  store(KEPT, changed.length ? changed : null);
  tell(answer ?? null);
}

/** @param {Answer | null} answer */
function tell(answer) {
  for (const listener of listeners) listener(answer);
}

/**
 * With no signal the page could not be loaded again, and nothing would be left to send what waits.
 * @param {() => boolean} waits
 */
export function warnOnLeaving(waits) {
  addEventListener("beforeunload", (event) => waits() && event.preventDefault());
}

/** Those not yet answered, oldest first. Any page of the tournament sends them, each to its own section. */
function unsent() {
  return entries().filter((entry) => !entry.refused);
}

/** Those of them that are for this page's section, where alone its matches' ids hold. */
export function waiting() {
  return unsent().filter((entry) => (entry.section ?? FIRST) === calls.section);
}

/**
 * Hears of every change, and of each answer.
 * @param {(answer: Answer | null) => void} listener
 */
export function onOutbox(listener) {
  listeners.add(listener);
  flush();
}

/**
 * Keeps an entry, then tries to send it.
 * @param {Command} command
 * @param {string} text What it says, for the person who waits.
 * @param {string | null} token
 */
export function post(command, text, token) {
  update((all) => [...all, { key: newKey(), token, section: calls.section, command, text }]);
  flush();
}

/** @param {string} key */
export function dismiss(key) {
  update((all) => all.filter((entry) => entry.key !== key));
}

async function flush() {
  if (flushing) return;
  flushing = true;
  try {
    while (unsent().length && (await send(unsent()[0])));
  } finally {
    flushing = false;
  }
}

/**
 * @param {Entry} entry
 * @returns {Promise<boolean>} Whether an answer came.
 */
async function send(entry) {
  const { key, token, command } = entry;
  try {
    const ack = await inTime(
      tournament(calls.id, entry.section ?? FIRST).call("POST", "commands", { body: command, key, token }),
    );
    stalled = false;
    update((all) => all.filter((each) => each.key !== key), { entry, ack });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    stalled = unanswered(problem);
    if (stalled) update((all) => all);
    else
      update((all) => all.map((each) => (each.key === key ? { ...each, refused: problem.detail } : each)), {
        entry,
        problem,
      });
  }
  return !stalled;
}

/**
 * A weak signal can leave a request hanging for minutes. Asking again is safe, so it is not waited for.
 * @template T
 * @param {Promise<T>} call
 * @returns {Promise<T>}
 */
export function inTime(call) {
  const silence = new Problem({ status: 0, code: "unreachable", detail: say("The server does not answer.") });
  return Promise.race([call, new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, silence))]);
}

/** What waits and what was refused, for the top of the page. */
export function outboxNotices() {
  return entries().map(({ key, text, refused }) => {
    if (!refused) {
      const patience =
        stalled && h("p", { class: "small" }, say("Keep this page open: it is sent as soon as there is a signal."));
      return h(
        "div",
        { class: "notice warn" },
        h("b", null, stalled ? say("Not sent yet.") : say("Sending…")),
        " ",
        text,
        patience,
      );
    }
    const understood = h("button", { class: "small", onclick: () => dismiss(key) }, say("OK"));
    return h(
      "div",
      { class: "notice bad stack" },
      h("p", null, h("b", null, say("Not recorded:")), " ", `${text}. ${refused}`),
      h("div", null, understood),
    );
  });
}

setInterval(flush, RETRY_MS);
addEventListener("online", flush);
// Scanning a code again opens another tab, which may send what this one shows as waiting.
addEventListener("storage", ({ key }) => key === KEPT && tell(null));
warnOnLeaving(() => unsent().length > 0);
