/** The files that the section follows: how each is doing, what it asks, and what it leaves to the director. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { timeOfDay } from "../figures.js";
import { button } from "../kit/dialogs.js";
import { act, calls, desk } from "./desk.js";

/** A file's state is not in the log, so no event announces a change. */
const POLL_MS = { followed: 2000, otherwise: 10_000 };

/**
 * @typedef {object} Followed
 * @property {string} file
 * @property {string} format
 * @property {"following" | "waiting" | "asking" | "stopped"} state
 * @property {string} detail
 * @property {number} removes
 * @property {boolean} allowed
 * @property {number | null} read_at
 * @property {string[]} referrals
 */

/** Stands above every tab, and is empty unless a file is followed. */
export function followedFiles() {
  const element = h("div", { class: "stack following", "aria-live": "polite" });
  let [drawn, wait] = ["", POLL_MS.otherwise];

  async function draw() {
    /** @type {{files: Followed[], boards_held: boolean}} */
    const { files, boards_held } = await calls.get("following");
    wait = files.length ? POLL_MS.followed : POLL_MS.otherwise;
    const ledBy = files.find(({ format, state }) => format !== "pgn" && state !== "stopped")?.file ?? "";
    if (ledBy !== desk.ledBy) {
      desk.ledBy = ledBy;
      desk.refresh();
    }
    const now = JSON.stringify([files.map((each) => [headline(each), each.removes, each.referrals]), boards_held]);
    if (now === drawn) return;
    drawn = now;
    element.hidden = !files.length && !boards_held;
    fill(element, files.map(notice), boards_held && held());
  }

  /** @param {Followed} followed */
  function notice(followed) {
    const { state, referrals, removes } = followed;
    const query = { file: followed.file };
    const tone = state === "following" && !referrals.length ? "" : state === "asking" ? "bad" : "warn";
    const allow = () => calls.call("POST", "following/consent", { query, body: { removes } }).then(draw);
    const dismiss = () => calls.call("DELETE", "following", { query }).then(draw);
    return h(
      "div",
      { class: `notice ${tone}` },
      h("span", null, headline(followed), " "),
      state === "asking" && !followed.allowed && button("Allow it", allow),
      state === "stopped" && button("Dismiss", dismiss),
      referrals.length > 0 &&
        h(
          "ul",
          null,
          referrals.map((text) => h("li", null, text)),
        ),
    );
  }

  function held() {
    const release = () => act({ type: "hold_boards", held: false }).then(draw);
    const text = "Players see the scores, but no travellers or deals until you finish the event. ";
    return h("div", { class: "notice" }, text, button("Show them now", release));
  }

  async function poll() {
    try {
      await draw();
    } catch (error) {
      // The console says elsewhere that the service does not answer.
      if (!(error instanceof Problem)) throw error;
    } finally {
      setTimeout(poll, wait);
    }
  }

  element.hidden = true;
  return { element, start: poll };
}

/** @param {Followed} followed */
function headline({ file, format, state, detail, allowed, read_at }) {
  if (state === "stopped") return `${file} is no longer followed. Start roundbook follow again.`;
  if (state === "waiting") return `Waiting for ${file}. ${detail}`;
  if (state === "asking")
    return allowed ? `Bringing in ${file}…` : `${file} has changed. ${detail} Nothing is done yet.`;
  const advice = format === "pgn" ? "Its results wait for you to confirm them." : "Make changes in its own program.";
  return `Following ${file}${read_at ? `, last read at ${timeOfDay(read_at)}` : ""}. ${advice}`;
}
