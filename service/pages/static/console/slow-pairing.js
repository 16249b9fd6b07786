/** Says that a pairing is being worked out, and offers to cancel it. */

import { Problem } from "../api.js";
import { h, write } from "../dom.js";
import { button } from "../kit/dialogs.js";
import { calls } from "./desk.js";

const POLL_MS = 700;

const [words, time] = [h("span", { role: "status" }), h("span", { class: "grow" })];
const cancel = button("Cancel the pairing", () => calls.call("DELETE", "pairing"), { class: "small" });

/** Stands above every tab. */
export const pairingNotice = h("div", { class: "notice row", hidden: true }, words, time, cancel);

/**
 * Shows the notice for as long as the service lists a pairing.
 * @param {Promise<unknown>} [sent] This console's own request, which is listed only once it has taken a while.
 */
export function watchPairing(sent) {
  let waiting = Boolean(sent);
  const answered = () => {
    waiting = false;
    pairingNotice.hidden = true;
  };
  sent?.then(answered, answered);

  async function look() {
    try {
      const { under_way: pairing } = await calls.get("pairing");
      pairingNotice.hidden = !pairing;
      if (pairing) {
        write(words, `Pairing round ${pairing.round} for ${pairing.entrants}. Results can be entered meanwhile.`);
        write(time, `${pairing.seconds} s of at most ${pairing.limit_seconds}`);
      }
    } catch (error) {
      // The console says elsewhere that the service does not answer.
      if (!(error instanceof Problem)) throw error;
      pairingNotice.hidden = true;
    }
    if (waiting || !pairingNotice.hidden) setTimeout(look, POLL_MS);
  }

  setTimeout(() => (waiting || !sent) && look(), sent ? POLL_MS : 0);
}
