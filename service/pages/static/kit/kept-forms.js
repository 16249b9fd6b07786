/** Forms that give back what was typed in them and not saved, after a reload, a redraw or a closed dialog. */

import { h } from "../dom.js";
import { say } from "../language.js";
import { draft, keepDraft } from "./drafts.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

let keeping = false;
/** @type {WeakMap<Element, () => void>} */
const forgetters = new WeakMap();

/** Turns keeping on for every form that this page makes. A control within `data-unkept` is left out. */
export function keepForms() {
  keeping = true;
}

/**
 * Drops a form's draft, once it has been saved or given up.
 * @param {Element | null} form
 */
export function forgetTyping(form) {
  if (form) forgetters.get(form)?.();
}

/**
 * Keeps a new form's typing. A form is known by its `data-kept`, or else by its dialog or heading and its button.
 * @param {HTMLFormElement} form
 */
export function keepTyping(form) {
  // The form has its place on the page by the time that this runs.
  if (keeping) queueMicrotask(() => form.isConnected && follow(form));
}

/** @param {HTMLFormElement} form */
function follow(form) {
  const title = form.closest("dialog, section, .card")?.querySelector("h2")?.textContent;
  const known = form.dataset.kept ?? `${title ?? ""} ${form.querySelector("button:not([type])")?.textContent}`;
  const key = `form ${known}`;
  /** @type {HTMLElement | null} */
  let notice = null;
  const forget = () => {
    keepDraft(key, null);
    notice?.remove();
    for (const control of controlsOf(form)) control.classList.remove("unsaved");
  };
  const note = () => {
    const changed = controlsOf(form).filter((control) => typedIn(control) !== drawnIn(control));
    for (const control of controlsOf(form))
      control.classList.toggle("unsaved", changed.includes(control) && !form.closest("dialog"));
    const typed = changed.map((control) => [control.name, [typedIn(control), drawnIn(control)]]);
    keepDraft(key, typed.length ? Object.fromEntries(typed) : null);
  };
  const overtaken = restore(form, draft(key) ?? {});
  if (overtaken) {
    const discard = h("button", { type: "button", class: "small", onclick: () => form.reset() }, say("Discard it"));
    const text = [say("What you typed earlier is back. It is not saved yet."), ...overtaken].join(" ");
    notice = h("p", { class: "notice warn row whole", role: "status" }, h("span", { class: "grow" }, text), discard);
    form.prepend(notice);
    note();
  }
  forgetters.set(form, forget);
  form.addEventListener("input", note);
  form.addEventListener("reset", forget);
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, (string | boolean)[]>} typed By name: what was typed, and what it was typed over.
 * @returns {string[] | null} A sentence for each field that has changed since, or null if nothing came back.
 */
function restore(form, typed) {
  const back = controlsOf(form).filter(
    (each) => Array.isArray(typed[each.name]) && typed[each.name][0] !== drawnIn(each),
  );
  const overtaken = back
    .filter((each) => typed[each.name][1] !== drawnIn(each))
    .map((each) =>
      say("Meanwhile {field} has become “{value}”.", {
        field: each.labels?.[0]?.textContent ?? each.name,
        value: shownIn(each),
      }),
    );
  for (const control of back) {
    const [value] = typed[control.name];
    Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
    control.closest("details")?.setAttribute("open", "");
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return back.length ? overtaken : null;
}

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  const all = /** @type {Control[]} */ ([...form.querySelectorAll("input[name], select[name], textarea[name]")]);
  return all.filter((each) => !["file", "password", "radio"].includes(each.type) && !each.closest("[data-unkept]"));
}

/** @param {Control} control */
function typedIn(control) {
  return control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value;
}

/** @param {Control} control */
function shownIn(control) {
  const value = control instanceof HTMLSelectElement ? control.selectedOptions[0]?.text : typedIn(control);
  return typeof value === "boolean" ? (value ? "yes" : "no") : value;
}

/** @param {Control} control What it held when it was drawn. */
function drawnIn(control) {
  if (control instanceof HTMLSelectElement)
    return ([...control.options].find((each) => each.defaultSelected) ?? control.options[0])?.value ?? "";
  return control instanceof HTMLInputElement && control.type === "checkbox"
    ? control.defaultChecked
    : control.defaultValue;
}

/**
 * The names of the controls that someone has changed.
 * @param {Element} within
 */
export function touchedIn(within) {
  const all = /** @type {Control[]} */ ([...within.querySelectorAll("input[name], select[name], textarea[name]")]);
  return all.filter((each) => typedIn(each) !== drawnIn(each)).map((each) => each.name);
}
