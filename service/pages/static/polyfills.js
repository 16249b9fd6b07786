/** The few newer built-ins that the pages use and that Chromium 85 or Safari 15 lacks. eslint.config.js lists them. */

/** @type {(owner: object, name: string, value: (this: any, ...given: any[]) => unknown) => void} */
function supply(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

for (const { prototype } of [Array, String])
  supply(prototype, "at", function (index) {
    return this[index < 0 ? this.length + index : index];
  });

supply(Array.prototype, "toReversed", function () {
  return [...this].reverse();
});

supply(Array.prototype, "findLast", function (test) {
  for (let at = this.length - 1; at >= 0; at--) if (test(this[at], at, this)) return this[at];
});

supply(Object, "hasOwn", (owner, name) => Object.getOwnPropertyDescriptor(owner, name) !== undefined);

for (const { prototype } of [Element, DocumentFragment])
  supply(prototype, "replaceChildren", function (...children) {
    this.textContent = "";
    this.append(...children);
  });

supply(HTMLFormElement.prototype, "requestSubmit", function () {
  const button = Object.assign(document.createElement("button"), { hidden: true });
  this.append(button);
  button.click();
  button.remove();
});

// Safari before 15.4 takes `<dialog>` for an unknown element. base.css lays one out by its `aria-modal`.
const dialogs = Object.getPrototypeOf(document.createElement("dialog"));

supply(dialogs, "showModal", function () {
  const opener = document.activeElement;
  const backdrop = Object.assign(document.createElement("div"), { className: "backdrop" });
  for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" }))
    this.setAttribute(name, value);
  this.after(backdrop);
  this.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape" && this.dispatchEvent(new Event("cancel", { cancelable: true }))) this.close();
  });
  this.addEventListener("close", () => {
    backdrop.remove();
    if (opener instanceof HTMLElement) opener.focus();
  });
  (this.querySelector("[autofocus]") ?? this.querySelector("input, select, textarea, button"))?.focus();
});

supply(dialogs, "close", function () {
  if (!this.hasAttribute("open")) return;
  this.removeAttribute("open");
  this.dispatchEvent(new Event("close"));
});
