/** The organiser's page for mirrors: letting a hall send a tournament here, and taking one over from its mirror. */

import { api, takeLink } from "../api.js";
import { bar, fill, h } from "../dom.js";
import { ask, button } from "../kit/dialogs.js";
import { form, input } from "../kit/forms.js";
import { showMirrorLink } from "../kit/mirror-link.js";
import { begin, panel } from "../kit/page.js";

/** @import { Link } from "../kit/links.js" */

const unused = h("div", { class: "stack" });

/** A link that has brought a tournament is listed with that tournament's officials. */
async function listUnused() {
  /** @type {{links: Link[]}} */
  const { links } = await api("GET", "/links");
  const row = (/** @type {Link} */ link) => {
    const revoke = () => api("DELETE", `/links/${link.id}`).then(listUnused);
    const action = button("Revoke", revoke, { class: "small danger", "aria-label": `Revoke ${link.name}` });
    return h("div", { class: "row spread" }, h("span", null, `${link.name}: not used yet`), action);
  };
  fill(unused, links.filter((link) => link.mirror && !link.revoked_at).map(row));
}

function hosting() {
  /** @type {(values: Record<string, string>, sent: HTMLFormElement) => Promise<void>} */
  const make = async ({ name }, sent) => {
    showMirrorLink((await api("POST", "/mirror-links", { body: { name } })).url);
    sent.reset();
    await listUnused();
  };
  return panel(
    "Be a mirror",
    null,
    h("p", { class: "muted" }, "Show a tournament here, read-only, while a laptop in the hall runs it."),
    form(
      null,
      make,
      input("Whose laptop is it for?", "name", { required: true }),
      h("div", { class: "row" }, h("button", { class: "primary" }, "Make a link for mirroring")),
    ),
    unused,
  );
}

function takingOver() {
  const check = (/** @type {Record<string, string>} */ { url, tournament }) => {
    const warning = "The mirror stops listening to the old laptop. Whatever that had not sent must be entered again.";
    const after = "Links do not travel, so make new ones for officials, and print the table cards again.";
    ask(`Take over ${tournament}`, h("p", null, `${warning} ${after}`), "Take it over", async () => {
      const { id } = await api("POST", "/take-overs", { body: { url, tournament } });
      location.assign(`/t/${id}/console`);
    });
  };
  return panel(
    "Take over from a mirror",
    null,
    h("p", { class: "muted" }, "If the laptop that ran a tournament has died, carry on here."),
    form(
      null,
      check,
      input("An organiser’s sign-in link for the mirror", "url", { type: "password", required: true }),
      input("The tournament’s id", "tournament", { required: true, hint: "What follows /t/ in its address." }),
      h("div", { class: "row" }, h("button", null, "Take over")),
    ),
  );
}

begin(async () => {
  await takeLink();
  await listUnused();
  fill(
    document.body,
    bar(),
    h("main", { class: "page narrow stack" }, h("h1", null, "Mirrors"), hosting(), takingOver()),
  );
});
