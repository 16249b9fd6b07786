/** Dialogs, and the line at the foot of the page that says what has just happened. */

import { fill, h } from "../dom.js";
import { say } from "../language.js";
import { form, once, readable, showProblem } from "./forms.js";
import { forgetTyping } from "./kept-forms.js";

/** @typedef {import("../dom.js").Child} Child */

const TOAST_MS = 12000;

const toaster = h("div", { class: "toaster", role: "status" });
let fading = 0;

/**
 * Says something until the next thing is said. Good news also goes by itself.
 * @param {string} text
 * @param {"good" | "bad"} tone
 */
export function toast(text, tone = "good") {
  const close = h("button", { class: "quiet small", "aria-label": say("Dismiss"), onclick: () => fill(toaster) }, "✕");
  const actions = h("span", { class: "row" }, close);
  fill(toaster, h("div", { class: `toast ${tone}` }, h("span", { class: "grow" }, text), actions));
  // An open dialog covers all else, so the message goes inside it until it closes.
  (document.querySelector("dialog[open]") ?? document.body).append(toaster);
  clearTimeout(fading);
  if (tone === "good") fading = setTimeout(() => fill(toaster), TOAST_MS);
  return actions;
}

/**
 * A button that does its work once, and shows a refusal in its dialog or at the foot of the page.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Record<string, any>} [attributes]
 */
export function button(label, work, attributes) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () =>
    once(element, work, (problem) => {
      const open = element.closest("dialog[open]");
      if (open) showProblem(open, problem);
      else toast(readable(problem.detail), "bad");
    }),
  );
  return element;
}

/**
 * Opens a dialog in place of any other.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  closeDialog();
  const close = h("button", { class: "quiet small close", "aria-label": say("Close"), onclick: closeDialog }, "✕");
  const element = h("dialog", { "aria-label": title }, h("div", { class: "stack" }, h("h2", null, title), ...children));
  element.append(close);
  element.addEventListener("close", () => removeDialog(element));
  document.body.append(element);
  element.showModal();
  return element;
}

export function closeDialog() {
  for (const open of document.querySelectorAll("dialog")) {
    open.close();
    removeDialog(open);
  }
}

/** @param {Element} element */
function removeDialog(element) {
  if (element.contains(toaster)) document.body.append(toaster);
  element.remove();
}

/**
 * A form's buttons.
 * @param {string} label
 * @param {string} [style]
 */
export function actions(label, style = "primary") {
  const giveUp = () => {
    forgetTyping(cancel.closest("form"));
    closeDialog();
  };
  const cancel = h("button", { type: "button", onclick: giveUp }, say("Cancel"));
  return h("div", { class: "row actions" }, h("button", { class: style }, label), cancel);
}

/**
 * Asks for some fields in a dialog, which closes once `submit` has succeeded.
 * @param {string} title
 * @param {Child} fields
 * @param {string} label
 * @param {(values: Record<string, string>) => unknown} submit
 */
export function ask(title, fields, label, submit) {
  const done = async (/** @type {Record<string, string>} */ values) => {
    await submit(values);
    element.close();
  };
  const element = dialog(title, form(null, done, fields, actions(label)));
  return element;
}

/**
 * A choice in a dialog: a title, and what it means.
 * @param {string} title
 * @param {string} meaning
 * @param {() => unknown} work
 */
export function choice(title, meaning, work) {
  return button([h("b", null, title), " ", h("small", null, meaning)], work, { class: "choice" });
}
