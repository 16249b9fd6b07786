/** Building elements. Text only ever becomes a text node, so a name can never become markup. */

import "./polyfills.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/**
 * An element: `h("button", { class: "primary", onclick: save, disabled: busy }, "Save")`.
 * An attribute that is false or missing is left out, except that `aria-` ones say "false".
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [attributes]
 * @param {Child[]} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return /** @type {any} */ (element);
}

/**
 * Replaces an element's children.
 * @param {Element | ShadowRoot} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Sets an element's text, and leaves the element alone if it says that already.
 * @param {Node} element
 * @param {string | number | null | undefined} value
 */
export function write(element, value) {
  const text = String(value ?? "");
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A labelled input, with a hint below it.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, label, control, hint && h("small", null, hint));
}

/**
 * The bar at the top of a page: the way home, then whatever is given.
 * @param {Child[]} children
 */
export function bar(...children) {
  const icon = h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 });
  return h("header", { class: "bar" }, h("a", { class: "brand", href: "/" }, icon, "roundbook"), ...children);
}

/**
 * Copies text, also over plain HTTP, where the clipboard API does not exist.
 * @param {string} text
 * @returns {Promise<boolean>} Whether it worked.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const area = h("textarea", { class: "unseen" }, text);
    (focused?.closest("dialog") ?? document.body).append(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
