/** Files to take away: reports, spreadsheets and the archive. */

import { fill, h } from "../../dom.js";
import { choice } from "../../kit/dialogs.js";
import { saveAs } from "../../kit/download.js";
import { panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { calls, desk, read } from "../desk.js";
import { ownSections } from "../sections.js";
import { repairsList } from "../setup/from-file.js";
import { checkedReport } from "./ratings.js";

/** @typedef {{format: string, title: string, file: string}} Export */

/**
 * Downloads a file. The token goes in a header, so never into the history.
 * @param {string} path
 * @param {string} file
 * @param {string} [section]
 */
export async function save(path, file, section) {
  /** @type {Response} */
  const response = await calls.call("GET", path, { raw: true, query: section ? { section } : {} });
  await saveAs(response, file);
  return response;
}

export function exportsPanel() {
  const [list, warnings] = [h("div", { class: "stack files" }), h("div", { class: "stack", "aria-live": "polite" })];

  /** @type {(path: string, file: string, section?: string) => Promise<void>} */
  const download = async (path, file, section) => {
    const response = await save(path, file, section);
    const lacking = Number(response.headers.get("roundbook-warnings"))
      ? (await calls.get(`${path}/warnings`, { section })).warnings
      : [];
    fill(warnings, lacking.length > 0 && h("h3", null, `What ${file} cannot carry`), repairsList(lacking));
  };

  const refresh = async () => {
    const all = await Promise.all(
      ownSections().map(async ({ section, name }) => {
        /** @type {{exports: Export[]}} */
        const { exports } = await read("exports", { section });
        return { section, name, exports };
      }),
    );
    /** @type {(of: (typeof all)[number]) => HTMLElement[]} */
    const files = ({ section, name, exports }) => {
      const choices = exports.map(({ format, title, file }) =>
        choice(title, file, () => {
          const get = () => download(`exports/${format}`, file, section);
          return format.startsWith("trf") ? checkedReport(section, get) : get();
        }),
      );
      return desk.sections.length > 1
        ? [h("div", { class: "stack files", role: "group", "aria-label": name }, h("h3", null, name), choices)]
        : choices;
    };
    paint(list, all, () => [
      !desk.me.section &&
        choice("Archive", "The whole log in one file, which anyone can verify and replay.", () =>
          download("archive", `${calls.id}.jsonl`),
        ),
      ...all.flatMap(files),
    ]);
  };
  return { element: panel("Files", null, warnings, list), refresh };
}
