/** Forms and buttons that do their work once, and show a refusal beside the field that caused it. */

import { Problem } from "../api.js";
import { h } from "../dom.js";
import { say } from "../language.js";
import { forgetTyping, keepTyping } from "./kept-forms.js";
import { refusal } from "./typed.js";

export { amountIn, countIn, numberIn, ratingIn, refusal, wholeIn } from "./typed.js";

/** @typedef {import("../dom.js").Child} Child */

let problems = 0;

// The second click of a double click would land on whatever has replaced the first one's button.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof Element)) return;
    if (!event.target.closest("button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

/**
 * Runs work with an element marked busy, and not at all while it is.
 * @param {Element} element
 * @param {() => unknown} work
 * @param {(problem: Problem) => void} complain
 */
export async function once(element, work, complain) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (error instanceof Problem) return complain(error);
    complain(refusal(say("This page has hit a fault. Reload it, and check whether this was done.")));
    throw error;
  } finally {
    element.removeAttribute("aria-busy");
  }
}

/**
 * A form. If `submit` throws a `Problem`, it is shown and what was typed stays.
 * @param {Record<string, any> | null} attributes
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} submit
 * @param {Child[]} children
 */
export function form(attributes, submit, ...children) {
  const element = h("form", { class: "stack", novalidate: true, autocomplete: "off", ...attributes }, ...children);
  const work = async () => {
    clearProblems(element);
    checkFilled(element);
    await submit(valuesOf(element), element);
    // A dialog that is still open has only shown a preview.
    if (!element.closest("dialog[open]")) forgetTyping(element);
  };
  keepTyping(element);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    once(element, work, (problem) => showProblem(element, problem));
  });
  return element;
}

/** @param {HTMLFormElement} element */
export function valuesOf(element) {
  return Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value).trim()]));
}

/** @param {HTMLFormElement} element */
function checkFilled(element) {
  for (const control of element.querySelectorAll("[required]")) {
    const { value, name } = /** @type {HTMLInputElement} */ (control);
    if (!value.trim()) throw refusal(say("Fill this in."), name);
  }
}

/** @param {Element} element */
export function clearProblems(element) {
  for (const note of element.querySelectorAll(".problem")) note.remove();
  for (const control of element.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/**
 * Puts a refusal beside the control named by its `field`, or else above the buttons.
 * @param {Element} element
 * @param {Problem} problem
 */
export function showProblem(element, problem) {
  clearProblems(element);
  const name = CSS.escape((problem.field ?? "").replace(/^(\$|\[\d+\]|\.)*(rules\.)?/, "").replace(/[.[].*/, ""));
  const control = name && element.querySelector(`[name="${name}"], [data-field="${name}"]`);
  const note = h("p", { class: "problem", role: "alert", id: `problem-${++problems}` }, readable(problem.detail));
  if (control instanceof HTMLElement) {
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", note.id);
    (control.closest("label") ?? control).after(note);
    const folded = control.closest("details");
    if (folded) folded.open = true;
    control.focus();
  } else {
    note.classList.add("notice", "bad");
    const actions = element.querySelector(".actions");
    if (actions) actions.before(note);
    else element.append(note);
  }
  note.scrollIntoView({ block: "nearest" });
}

/**
 * A refusal with the API's names in words: a setting's label where its field is on the page.
 * @param {string} detail
 */
export function readable(detail) {
  return detail.replace(/`(\w+)`/g, (_, name) => {
    const control = /** @type {HTMLInputElement | null} */ (document.querySelector(`[name="${name}"]`));
    return `“${control?.labels?.[0]?.textContent ?? name.replaceAll("_", " ")}”`;
  });
}

/**
 * A control with its label, a hint below, and room for a refusal.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function labelled(label, control, hint) {
  const tick = control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type);
  control.id ||= `control-${++problems}`;
  const caption = h("label", { for: control.id, class: tick ? "tick" : null }, tick && control, label);
  return h("div", { class: "field" }, caption, !tick && control, hint && h("small", null, hint));
}

/**
 * A labelled input.
 * @param {string} label
 * @param {string} name
 * @param {Record<string, any>} [attributes] And a `hint`.
 */
export function input(label, name, { hint, ...attributes } = {}) {
  return labelled(label, h("input", { name, ...attributes }), hint);
}

/**
 * A drop-down list of `[value, text]`.
 * @param {Record<string, any>} attributes
 * @param {(string | number)[][]} options
 * @param {string | number | null} [chosen]
 */
export function select(attributes, options, chosen) {
  const option = (/** @type {(string | number)[]} */ [value, text]) =>
    h("option", { value, selected: String(value) === String(chosen) }, text);
  return h("select", attributes, options.map(option));
}

/**
 * The items of a list typed with commas between.
 * @param {string | undefined} text
 */
export function listIn(text, separator = /[,;\n]/) {
  return (text ?? "")
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}
