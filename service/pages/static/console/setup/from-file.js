/** Starting from another program's file, or from an archive. */

import { api } from "../../api.js";
import { fill, h } from "../../dom.js";
import { form, labelled, refusal, select } from "../../kit/forms.js";
import { panel } from "../../kit/page.js";
import { writeOnce } from "../../kit/sending.js";
import { counted } from "../../kit/words.js";

const ENCODINGS = [
  ["", "Find out by itself"],
  ["utf-8", "Unicode (UTF-8)"],
  ["cp1252", "Western European"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1254", "Turkish"],
  ["cp1257", "Baltic"],
  ["cp1253", "Greek"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["cp932", "Japanese"],
  ["cp949", "Korean"],
  ["mac_roman", "Western European, from a Mac"],
  ["cp850", "Western European, from DOS"],
  ["utf-16-le", "Unicode (UTF-16) without a byte order mark"],
];

export function encodingField() {
  const picker = labelled("The file’s alphabet", select({ name: "encoding" }, ENCODINGS));
  return h("details", null, h("summary", null, "Names come out wrong?"), picker);
}

/** @param {string[]} repairs What a reader had to assume or mend. */
export function repairsList(repairs) {
  return (
    repairs.length > 0 &&
    h(
      "ul",
      { class: "notice warn small repairs", tabindex: 0 },
      repairs.map((each) => h("li", null, each)),
    )
  );
}

export function fromFilePanel() {
  const [file, shown] = [
    h("input", { type: "file", name: "file" }),
    h("div", { class: "stack", "aria-live": "polite" }),
  ];
  const submitter = h("button", null, "Preview");
  let previewed = false;
  const submit = async (/** @type {Record<string, string>} */ { encoding }) => {
    const body = file.files?.[0];
    if (!body) throw refusal("Choose a file.", "file");
    const query = { encoding: encoding || null, name: body.name.replace(/(.)\.[^.]*$/, "$1").slice(0, 200) };
    if (previewed) {
      const { id } = await writeOnce([body.name, body.lastModified, query], (key) =>
        api("POST", "/imports", { body, query, key }),
      );
      location.assign(`/t/${id}/console`);
      return new Promise((resume) => addEventListener("pageshow", resume));
    }
    const found = await api("POST", "/imports", { body, query: { ...query, preview: true } });
    const contents = [
      counted(found.entrants, "entrant"),
      counted(found.rounds, "round"),
      counted(found.results, "result"),
    ];
    fill(
      shown,
      h("p", { class: "notice" }, h("b", null, found.name), `: ${contents.join(", ")}.`),
      h("p", { class: "small names" }, found.names.join("; "), found.entrants > found.names.length && "; …"),
      repairsList(found.repairs),
    );
    previewed = true;
    submitter.textContent = "Import it";
  };
  const forget = () => {
    previewed = false;
    submitter.textContent = "Preview";
    fill(shown);
  };
  const field = labelled(
    "File",
    file,
    "TRF, USEBIO, PBN or an archive. A big-team config file goes in later, under Teams.",
  );
  return panel(
    "Or start from a file",
    null,
    form({ oninput: forget }, submit, field, encodingField(), shown, h("div", { class: "row actions" }, submitter)),
  );
}
