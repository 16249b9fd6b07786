/** A poster and table cards that are printed once, and lead to whichever evening is on. */

import { api, tournament } from "../api.js";
import { h } from "../dom.js";
import { ask, button } from "../kit/dialogs.js";
import { input } from "../kit/forms.js";
import { closedNotice, hall, qrImages } from "../kit/qr.js";
import { say, sayAs } from "../language.js";
import { recall, store } from "../storage.js";

/** @import { Job } from "./main.js" */
/** @typedef {{name: string, cards: string[]}} Weekly */

/**
 * Offers the choice to the organiser, since such a sheet reaches beyond this tournament.
 * @param {Job} job
 * @returns {Promise<Weekly | null>} The weekly address, if the sheet is to have it.
 */
export async function weeklyChoice(job) {
  const me = await api("GET", "/me").catch(() => null);
  if (me?.role !== "organiser" || me.tournament) return null;
  const checked = new URLSearchParams(location.search).get("weekly") === "true";
  const hint = say(
    "The codes then work in each tournament that is made from this one with “Same as last week”, as long as this computer keeps its address.",
  );
  const onchange = () => job.change({ weekly: String(!checked) });
  job.tools.append(
    h("div", { class: "card" }, input(say("For every week"), "weekly", { type: "checkbox", checked, hint, onchange })),
  );
  return checked ? api("POST", "/weekly", { body: { tournament: tournament().id } }) : null;
}

/**
 * The service keeps only the hash of a card's code, so the browser that made it remembers it for a reprint.
 * @param {Job} job
 * @param {Weekly} weekly
 * @param {number[]} tables
 * @param {string | undefined} section
 * @returns {Promise<Map<string, Node>>} By table, with a comma after it.
 */
export async function weeklyCodes(job, { name, cards }, tables, section) {
  const [root, shelf] = [`/weekly/${name}`, `roundbook.cards.${name}.${section ?? ""}`];
  /** @type {{id: string, table: number, code: string}[]} */
  const kept = (recall(shelf) ?? []).filter((/** @type {any} */ each) => cards.includes(each.id));
  const lacking = tables.filter((table) => !kept.some((each) => each.table === table));
  if (lacking.length) {
    kept.push(...(await api("POST", `${root}/cards`, { body: { tables: lacking, section } })).cards);
    store(shelf, kept);
  }
  const { site, open } = await hall();
  const withdraw = () =>
    ask(
      say("Withdraw all weekly cards"),
      h("p", null, say("They stop working at once. Print new ones.")),
      sayAs("cards that were handed out", "Withdraw"),
      async () => {
        await api("DELETE", `${root}/cards`);
        await job.again();
      },
    );
  const caution = say(
    "Whoever has a card, or a photo of it, can enter that table’s results every week. Collect them in.",
  );
  job.tools.append(
    open ? "" : closedNotice(),
    h(
      "div",
      { class: "card row" },
      h("p", { class: "grow" }, caution),
      button(say("Withdraw all weekly cards"), withdraw),
    ),
  );
  const shown = kept.filter((each) => tables.includes(each.table));
  const images = await qrImages(shown.map((each) => `${site}${root}#card=${each.code}`));
  return new Map(shown.map((each, at) => [`${each.table},`, images[at]]));
}
