/** Rating changes and norms in the console, and the check before a report goes out. */

import { h } from "../../dom.js";
import { ask, button, dialog } from "../../kit/dialogs.js";
import { ratingDetails, ratingsTable } from "../../kit/ratings.js";
import { read } from "../desk.js";

/** @import { RatingRow } from "../../kit/ratings.js" */

/** @param {RatingRow[]} rows */
export function ratingsView(rows) {
  const open = async (/** @type {string} */ entrant) => {
    /** @type {RatingRow} */
    const row = (await read("ratings", { entrant })).rows[0];
    dialog(row.name, ratingDetails(row, row.norms));
  };
  return ratingsTable(rows, (row) => button(row.name, () => open(row.entrant), { class: "name" }));
}

/**
 * Downloads a report at once if nothing is amiss, and otherwise says first what is.
 * @param {string} section
 * @param {() => Promise<void>} download
 */
export async function checkedReport(section, download) {
  /** @type {{faults: {text: string}[]}} */
  const { faults } = await read("report-check", { section });
  if (!faults.length) return download();
  const list = h(
    "ul",
    { class: "lines" },
    faults.map(({ text }) => h("li", null, text)),
  );
  ask("A rating officer would send this back", list, "Download it all the same", download);
}
