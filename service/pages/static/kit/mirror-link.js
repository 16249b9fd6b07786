/** Showing a new link for mirroring. */

import { copy, h } from "../dom.js";
import { button, dialog } from "./dialogs.js";

/** @param {string} address */
export function showMirrorLink(address) {
  const copying = button("Copy", async () => {
    copying.textContent = (await copy(address)) ? "Copied" : "Select it and copy";
  });
  const field = h("input", { class: "grow", readonly: true, value: address, "aria-label": "Link" });
  const plain =
    "This service does not know an https:// address of its own, so a laptop elsewhere will refuse this link.";
  dialog(
    "A link for mirroring",
    h("p", null, "In the hall’s console, paste it under Screens."),
    h("div", { class: "row" }, field, copying),
    !address.startsWith("https:") && h("p", { class: "notice warn" }, `${plain} Start it with --public-url.`),
    h("p", { class: "muted small" }, "It can send one tournament here, and nothing else. It is shown only this once."),
  );
}
