/** The tournament's mirror: setting it up, and its state, which the console shows on every tab. */

import { Problem } from "../api.js";
import { h } from "../dom.js";
import { ask, button, toast } from "../kit/dialogs.js";
import { form, input } from "../kit/forms.js";
import { showMirrorLink } from "../kit/mirror-link.js";
import { directs, panel } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { calls, desk } from "./desk.js";

/**
 * @typedef {{state: "off" | "current" | "behind" | "refused", position: number | null, url: string | null,
 *   detail: string, read_only: boolean}} Mirror
 */

const [ASK_MS, ASK_WHEN_OFF_MS] = [2000, 30000];
const TONES = { off: "", current: "good", behind: "warn", refused: "bad" };

/** These two go in the console's frame. */
export const [mirrorBadge, mirrorNotice] = [h("span"), h("div", { hidden: true })];
const [standing, controls] = [h("div", { class: "stack" }), h("div", { class: "stack" })];

let asking = 0;

export const mirrorPanel = () => panel("Mirror on the internet", null, standing, controls);

/** The mirror can fall behind with no event, so it is asked for by the clock. */
export async function watchMirror() {
  if (!directs(desk.me)) return;
  try {
    show(await calls.get("mirror"));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (![401, 403, 404].includes(error.status)) askAgain(ASK_MS);
  }
}

/** @param {number} wait */
function askAgain(wait) {
  clearTimeout(asking);
  asking = setTimeout(watchMirror, wait);
}

/** @param {Mirror} mirror */
function show(mirror) {
  const { state, url, detail, read_only } = mirror;
  askAgain(state === "off" ? ASK_WHEN_OFF_MS : ASK_MS);
  paint(mirrorBadge, state, () => {
    return state !== "off" && h("a", { class: `badge ${TONES[state]}`, href: "#screens" }, `Mirror: ${state}`);
  });
  mirrorNotice.hidden = state !== "refused" && !read_only;
  paint(mirrorNotice, [state === "refused" && detail, read_only], () =>
    state === "refused"
      ? h("p", { class: "notice bad", role: "alert" }, detail)
      : read_only && h("p", { class: "notice" }, "This is a mirror. The tournament is run, and changed, in the hall."),
  );
  paint(standing, mirror, () => described(mirror));
  paint(controls, [url, read_only, state === "refused"], () => offered(mirror));
}

/** @param {Mirror} mirror */
function described({ state, position, url, detail, read_only }) {
  if (state === "off") {
    const about = "A second roundbook can show this tournament to people outside the hall, and keep a copy of it.";
    return h("p", { class: "muted" }, about);
  }
  const address = `${url}/t/${calls.id}`;
  const held = position ? `It holds ${position === 1 ? "1 event" : `${position} events`} of the log.` : "";
  const said = {
    current: "The mirror is current.",
    behind: "The mirror is behind.",
    refused: read_only
      ? "The mirror refused what a laptop sent."
      : "The mirror takes nothing from here. The reason is at the top of the page.",
  };
  const waiting = state === "behind" && !read_only && "Play on: it catches up by itself.";
  return [
    url && h("p", null, h("a", { href: address, target: "_blank", rel: "noreferrer" }, address)),
    h("p", null, [said[state], held, state === "behind" && detail, waiting].filter(Boolean).join(" ")),
  ];
}

/** @param {Mirror} mirror */
function offered({ state, url, read_only }) {
  if (read_only) {
    const make = async () => showMirrorLink((await calls.call("POST", "mirror-links", { body: {} })).url);
    return desk.me.role === "organiser" && h("div", { class: "row" }, button("Make a new link for the hall", make));
  }
  if (desk.me.role !== "organiser" || desk.me.tournament)
    return !url && h("p", { class: "muted" }, "The organiser of this whole service can set one up.");
  return [
    (!url || state === "refused") && linkForm(),
    url && h("div", { class: "row" }, button("Stop mirroring", stop)),
  ];
}

function linkForm() {
  const hint = "Its organiser makes one under Mirrors. The mirror gets the whole log, with personal details.";
  return form(
    null,
    async (values, sent) => {
      const mirror = await calls.call("PUT", "mirror", { body: { url: values.url } });
      sent.reset();
      show(mirror);
    },
    input("The mirror’s link", "url", { type: "password", required: true, hint }),
    h("div", { class: "row" }, h("button", { class: "primary" }, "Start mirroring")),
  );
}

function stop() {
  const warning = h("p", null, "The mirror goes on showing what it has. Later results and erasures do not reach it.");
  ask("Stop mirroring", warning, "Stop", async () => {
    await calls.call("DELETE", "mirror");
    show(await calls.get("mirror"));
    toast("Mirroring has stopped.");
  });
}
