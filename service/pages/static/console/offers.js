/** Choices in menus. The service says which are possible, and the others stay in place, greyed, with the reason. */

import { h, write } from "../dom.js";
import { choice } from "../kit/dialogs.js";
import { readable } from "../kit/forms.js";
import { coalesced } from "../kit/paint.js";
import { calls, choose, desk } from "./desk.js";

/** @import { Command } from "../kit/types.js" */

/** Stands for a reason that has yet to be typed, in a command that is only asked about. */
export const SOME_REASON = "To be given";

/** @type {Map<HTMLButtonElement, {command: Command, meaning: string}>} */
const offered = new Map();
let following = false;

const check = coalesced(async () => {
  for (const element of offered.keys()) if (!element.isConnected) offered.delete(element);
  const asked = [...offered];
  if (!asked.length) return;
  const body = asked.map(([, { command }]) => command);
  // Without an answer every choice stays open, and a refusal comes when it is pressed.
  const answer = await calls.call("POST", "possible", { body }).catch(() => null);
  for (const [at, [element, { meaning }]] of asked.entries()) {
    const { possible, detail } = answer?.verdicts[at] ?? { possible: true };
    element.disabled = !possible;
    write(element.querySelector("small") ?? h("small"), possible ? meaning : readable(detail));
  }
});

/**
 * A choice that is open only while its command would do something.
 * @param {string} title
 * @param {string} meaning
 * @param {Command} command
 * @param {() => unknown} [work] In place of sending the command, for a choice that first asks for more.
 */
export function offer(title, meaning, command, work = () => choose(command)) {
  const element = choice(title, meaning, work);
  offered.set(element, { command, meaning });
  if (!following) desk.feed.on("position", check);
  following = true;
  check();
  return element;
}
