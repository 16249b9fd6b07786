/** The bin: restoring a deleted tournament, or purging it. */

import { api, takeLink } from "../api.js";
import { bar, fill, h } from "../dom.js";
import { ask, button } from "../kit/dialogs.js";
import { input, refusal } from "../kit/forms.js";
import { begin, panel } from "../kit/page.js";

/** @typedef {{entry: string, id: string, name: string, deleted_at: string, kept_until: string}} Deleted */

/** @param {string} time */
function when(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Deleted} deleted */
function restoreDialog(deleted) {
  const hint = "Part of its address. Change it only if another tournament has taken it.";
  const field = input("Id", "id", { value: deleted.id, required: true, hint });
  ask(`Restore ${deleted.name}`, field, "Restore it", async ({ id }) => {
    await api("POST", `/bin/${deleted.entry}/restore`, { body: { id } });
    location.assign(`/t/${id}/console`);
  });
}

/** @param {Deleted} deleted */
function purgeDialog(deleted) {
  const warning = h("p", { class: "notice bad" }, "Its log, links and automatic backups go. This cannot be undone.");
  const fields = [warning, input(`Type “${deleted.id}” to confirm`, "id")];
  ask(`Purge ${deleted.name}`, fields, "Purge for good", async ({ id }) => {
    if (id !== deleted.id) throw refusal(`That is not “${deleted.id}”.`, "id");
    await api("DELETE", `/bin/${deleted.entry}`);
    await show();
  });
}

/** @param {Deleted} deleted */
function card(deleted) {
  return panel(
    deleted.name,
    null,
    h(
      "p",
      { class: "muted" },
      `${deleted.id} · deleted ${when(deleted.deleted_at)} · kept until ${when(deleted.kept_until)}`,
    ),
    h(
      "div",
      { class: "row spread" },
      button("Restore", () => restoreDialog(deleted), { class: "primary" }),
      button("Purge", () => purgeDialog(deleted), { class: "quiet danger" }),
    ),
  );
}

async function show() {
  const { tournaments } = await api("GET", "/bin");
  const empty = h("p", { class: "card muted" }, "The bin is empty. A deleted tournament stays here for 30 days.");
  const listed = tournaments.length ? tournaments.map(card) : empty;
  fill(document.body, bar(), h("main", { class: "page narrow stack" }, h("h1", null, "Bin"), listed));
}

begin(async () => {
  await takeLink();
  await show();
});
