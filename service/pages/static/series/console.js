/** The organiser's page for one series: its terms, its table with private events too, and where to show it. */

import { api, Problem, takeLink } from "../api.js";
import { bar, copy, fill, h } from "../dom.js";
import { ask, button, dialog, toast } from "../kit/dialogs.js";
import { begin, halt, panel } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { hall } from "../kit/qr.js";
import { download } from "./download.js";
import { seriesForm } from "./form.js";
import { ASK_EVERY_MS } from "./reading.js";
import { eventsTable, seriesTable, working } from "./tables.js";

const id = document.body.dataset.series ?? "";
const root = `/series/${encodeURIComponent(id)}`;
const [title, editing, results] = [h("h1", { class: "grow" }), h("div"), h("div", { class: "stack" })];

/** @param {any} row */
async function explain({ member, name }) {
  dialog(name, working(await api("GET", `${root}/why`, { query: { member } })));
}

async function showResults() {
  const [series, { warnings }, open] = await Promise.all([
    api("GET", `${root}/standings`),
    api("GET", `${root}/warnings`),
    api("GET", `${root}/standings`, { token: null, query: { top: 1 } }),
  ]);
  const notes = [...warnings];
  if (JSON.stringify(open.events) !== JSON.stringify(series.events))
    notes.push("The public page, the wall and the website show less than this: some events are private or delayed.");
  paint(results, [series, notes], () => [
    ...notes.map((text) => h("p", { class: "notice warn" }, text)),
    panel("Table", null, h("p", { class: "muted small" }, series.basis), seriesTable(series, explain)),
    panel("Events", null, eventsTable(series.events)),
  ]);
}

/** @param {any} terms */
async function showTerms(terms) {
  const save = async (/** @type {any} */ body) => {
    await showTerms(await api("PATCH", root, { body }));
    await showResults();
    toast("The series is saved.");
  };
  title.textContent = document.title = terms.name;
  fill(editing, await seriesForm(terms, "Save", save));
}

async function showEmbedding() {
  const { site } = await hall();
  const lines = [
    `<script type="module" src="${site}/static/embed.js"></script>`,
    `<roundbook-series series="${id}" top="10"></roundbook-series>`,
  ].join("\n");
  dialog(
    "On your own website",
    h("p", null, "Paste this into a page. Its readers must be able to reach this address."),
    h("textarea", { readonly: true, rows: 4, "aria-label": "The lines to paste" }, lines),
    h(
      "div",
      null,
      button("Copy", async () => (await copy(lines)) && toast("Copied.")),
    ),
  );
}

function confirmDeletion() {
  ask(
    `Delete ${title.textContent}`,
    h("p", null, "Its tournaments stay as they are."),
    "Delete the series",
    async () => {
      await api("DELETE", root);
      location.assign("/series");
    },
  );
}

/** While the server is away the last table stays. */
async function keepShowing() {
  await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  try {
    if (!document.hidden) await showResults();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.status === 401 || error.status === 404) return halt("This series cannot be shown", error.detail);
  }
  keepShowing();
}

begin(async () => {
  await takeLink();
  const me = await api("GET", "/me");
  if (me.role !== "organiser" || me.tournament)
    return halt(
      "Only the organiser can change a series",
      "Open the sign-in link that roundbook printed when it started.",
    );
  await showTerms(await api("GET", root));
  // A damaged tournament stops the table, and the form must still be there to leave it out.
  await showResults().catch((error) => fill(results, h("p", { class: "notice bad" }, error.detail)));
  const small = { class: "small" };
  const outlets = [
    h("a", { class: "button small", href: root }, "Public page and print"),
    h("a", { class: "button small", href: `${root}/wall` }, "Wall"),
    button("CSV", () => download(`${root}/exports/standings`), small),
    button("Website", () => download("/exports/site", { series: id }), small),
    button("Embed", showEmbedding, small),
    button("Delete", confirmDeletion, { class: "small quiet danger" }),
  ];
  fill(
    document.body,
    bar(h("a", { href: "/series" }, "Series")),
    h(
      "main",
      { class: "page stack series" },
      h("div", { class: "row" }, title, outlets),
      h("div", { class: "side-by-side" }, results, editing),
    ),
  );
  keepShowing();
});
