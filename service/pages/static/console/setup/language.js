/** Choosing a tournament's language. */

import { api } from "../../api.js";
import { h } from "../../dom.js";
import { labelled, select } from "../../kit/forms.js";

/** @type {Promise<{languages: {code: string, name: string}[]}> | undefined} */
let offered;

/**
 * The field `language`. It starts with the present one alone, and gains the others when the service has listed them.
 * @param {string} chosen
 */
export function languageField(chosen) {
  const list = select({ name: "language" }, [[chosen, chosen === "en" ? "English" : chosen]], chosen);
  offered ??= api("GET", "/languages");
  offered.then(
    ({ languages }) => {
      for (const { code, name } of languages)
        if (code === chosen) list.options[0].text = name;
        else list.append(h("option", { value: code }, name));
    },
    () => {
      offered = undefined;
    },
  );
  return labelled("Language", list, "For walls, overlays and paper. Each phone follows its own browser.");
}
