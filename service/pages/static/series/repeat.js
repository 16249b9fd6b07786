/** The dialog for "Same as last week". */

import { api, newKey } from "../api.js";
import { h } from "../dom.js";
import { ask, button } from "../kit/dialogs.js";
import { input } from "../kit/forms.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** @param {string} [last] The old tournament's day. If that is not past yet, next week is meant. */
function likelyDay(last) {
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  return last && last >= today ? new Date(Date.parse(last) + WEEK_MS).toISOString().slice(0, 10) : today;
}

/**
 * A button that shows itself only to the organiser of the whole service, who alone may start a tournament.
 * @param {string} id
 */
export function repeatButton(id) {
  const element = button("Same as last week", () => repeatDialog(id), { hidden: true });
  api("GET", "/me").then(
    (me) => element.toggleAttribute("hidden", me.role !== "organiser" || !!me.tournament),
    () => {},
  );
  return element;
}

/** @param {string} id */
export async function repeatDialog(id) {
  const [{ tournaments }, { series }] = await Promise.all([
    api("GET", "/tournaments"),
    api("GET", "/series", { query: { tournament: id } }),
  ]);
  const old = tournaments.find((/** @type {any} */ each) => each.id === id);
  const key = newKey();
  const tick = (/** @type {string} */ label, /** @type {string} */ name, checked = true) =>
    input(label, name, { type: "checkbox", checked });
  const fields = [
    h("p", { class: "muted" }, "A new tournament with the same rules, sections, prizes, courts and look."),
    input("Name", "name", { value: old.name, required: true }),
    input("Day", "day", { type: "date", value: likelyDay(old.first_day), required: true }),
    tick("With the same entrants", "entrants", false),
    series.length > 0 && tick(`Count it in ${series.map((/** @type {any} */ each) => each.name).join(", ")}`, "series"),
    tick("On its day, it takes over the screens and the weekly poster and cards", "weekly"),
  ];
  ask("Same as last week", fields, "Create the tournament", async (values) => {
    const ticks = Object.fromEntries(["entrants", "series", "weekly"].map((name) => [name, name in values]));
    const body = { tournament: id, name: values.name, day: values.day, ...ticks };
    location.assign(`/t/${(await api("POST", "/repeats", { body, key })).id}/console`);
  });
}
