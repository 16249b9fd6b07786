/** FIDE's rating list: which one is loaded, and loading a new one. */

import { api, Problem } from "../api.js";
import { h, write } from "../dom.js";
import { button } from "../kit/dialogs.js";
import { once } from "../kit/forms.js";
import { panel } from "../kit/page.js";
import { unanswered } from "../kit/sending.js";

/**
 * @typedef {{file: string, loaded_at: number, players: number, kinds: string[], left_out: number}} Edition
 * @typedef {{state: string, progress: number, problem: string, edition: Edition | null}} Status
 */

const POLL_MS = 500;
const UPLOAD_MS = 30 * 60 * 1000;
const NONE =
  "For chess: download players_list.zip from FIDE's ratings site, and load it as it is. Text and XML work too.";

/** @param {Edition} edition */
function described({ file, loaded_at, players, kinds, left_out }) {
  const day = new Date(loaded_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const lost = left_out > 0 && `${left_out.toLocaleString()} lines could not be read`;
  return [`${players.toLocaleString()} players`, kinds.join(", "), file, `loaded ${day}`, lost]
    .filter(Boolean)
    .join(" · ");
}

/** @param {() => Promise<void>} changed */
export function fidePanel(changed) {
  const [about, trouble] = [
    h("p", { class: "muted", role: "status" }),
    h("p", { class: "notice bad", role: "alert", hidden: true }),
  ];
  const meter = h("progress", { max: 1, "aria-label": "Loading FIDE's list", hidden: true });

  const complain = (/** @type {string} */ text) => {
    write(trouble, text);
    trouble.hidden = !text;
  };
  const follow = async () => {
    /** @type {Status} */
    let status;
    try {
      status = await api("GET", "/players/fide");
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return unanswered(error) ? void setTimeout(follow, 4 * POLL_MS) : complain(error.detail);
    }
    const [loading, wasLoading] = [status.state === "loading", !meter.hidden];
    meter.value = loading ? Math.max(meter.value, status.progress) : 0;
    [meter.hidden, choose.disabled] = [!loading, loading];
    complain(status.problem);
    write(
      about,
      loading
        ? "Loading. Play goes on, and you can leave this page."
        : status.edition
          ? described(status.edition)
          : NONE,
    );
    if (loading) setTimeout(follow, POLL_MS);
    else if (wasLoading) await changed();
  };
  const send = async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    complain("");
    write(about, `Sending ${chosen.name}…`);
    meter.removeAttribute("value");
    [meter.hidden, choose.disabled] = [false, true];
    try {
      await api("POST", "/players/fide", {
        body: chosen,
        query: { name: chosen.name.slice(-200) },
        patience: UPLOAD_MS,
      });
    } finally {
      file.value = "";
      await follow();
    }
  };
  const onchange = () => once(file, send, (problem) => complain(problem.detail));
  const file = h("input", { type: "file", hidden: true, "aria-label": "FIDE's list", onchange });
  const choose = button("Load a list", () => file.click());
  follow();
  return panel("FIDE's rating list", [choose, file], about, meter, trouble);
}
