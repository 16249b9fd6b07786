/** The hall's screens and the stream. */

import "../../screens/manager.js";
import { h } from "../../dom.js";
import { ask, button, toast } from "../../kit/dialogs.js";
import { input, numberIn } from "../../kit/forms.js";
import { panel } from "../../kit/page.js";
import { pageOf } from "../../section.js";
import { calls, desk } from "../desk.js";
import { mirrorPanel } from "../mirror.js";

/** @returns {import("../desk.js").Tab} */
export function screensTab() {
  const link = (/** @type {string} */ page, /** @type {string} */ text) =>
    h(
      "a",
      { class: "button", href: pageOf(page, page === "wall" ? { section: desk.me.section } : {}), target: "_blank" },
      text,
    );
  const hall = panel(
    "Screens in the hall",
    link("wall", "Open the wall"),
    desk.me.section
      ? h("p", { class: "muted" }, "Named screens need a link for the whole tournament.")
      : h("screen-manager", { tournament: calls.id }),
  );
  const about = h(
    "p",
    { class: "muted" },
    "Overlays for OBS, vMix and CasparCG. Give the producer a link of their own under Officials.",
  );
  const stream = panel(
    "The stream",
    [!desk.me.section && button("Delay the public", delayDialog), link("producer", "Open the producer’s page")],
    about,
  );
  return { element: h("div", { class: "stack" }, hall, stream, mirrorPanel()) };
}

async function delayDialog() {
  const { delay } = await calls.get("public-delay");
  const hint = "Everything that needs no link is held behind, players’ own pages too. 0 is live.";
  ask(
    "Delay the public",
    input("Seconds", "delay", { value: delay, required: true, inputmode: "numeric", hint }),
    "Save",
    async (values) => {
      const now = await calls.call("PUT", "public-delay", { body: { delay: numberIn(values.delay, "delay") } });
      toast(now.delay ? `The public is ${now.delay} seconds behind.` : "The public sees everything live.");
    },
  );
}
