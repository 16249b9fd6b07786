/** The standings as they were posted, each with its receipt. */

import { fill, h } from "../dom.js";
import { say } from "../language.js";
import { asked, remember } from "./address.js";
import { goTo, oneAtATime, t, when } from "./context.js";
import { standingsTable } from "./tables.js";

export function postedPanel() {
  const element = h("div", { class: "stack tight" });
  let count = -1;
  const refresh = oneAtATime(async () => {
    const { publications } = await t.get("publications");
    if (publications.length === count) return;
    count = publications.length;
    const none = h("p", { class: "muted" }, say("No standings have been published yet."));
    fill(element, count ? publications.toReversed().map(publication) : none);
  });
  return { element, refresh };
}

/** @param {any} posted */
export function postedTitle(posted) {
  if (posted.final) return say("Final standings");
  return posted.after_round
    ? say("Posted after round {round}", { round: posted.after_round })
    : say("Starting order posted");
}

/** @param {any} posted */
function publication(posted) {
  const stamp = [when(posted.time), posted.by].filter(Boolean).join(" · ");
  const summary = h(
    "summary",
    null,
    h("b", null, postedTitle(posted)),
    " ",
    h("span", { class: "muted small" }, stamp),
  );
  const details = h("details", { class: "step", open: asked("posted") === String(posted.position) }, summary);
  details.addEventListener("toggle", () => {
    if (details.open || asked("posted") === String(posted.position))
      remember({ posted: details.open ? posted.position : null });
  });
  async function open() {
    const table = await t.get(`publications/${posted.position}`);
    const differs = say("Release {release} computed this. The present one ranks the same events differently.", {
      release: table.release,
    });
    details.append(
      h(
        "div",
        { class: "stack tight" },
        h("p", { class: "small" }, say("Receipt"), " ", h("code", null, table.receipt)),
        !table.recomputed_alike && h("p", { class: "notice warn" }, differs),
        standingsTable(table),
        h("button", { onclick: () => goTo(posted.position) }, say("Go to that moment")),
      ),
    );
  }
  details.addEventListener("toggle", open, { once: true });
  return details;
}
