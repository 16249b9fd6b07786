/** The form that makes or changes a series. */

import { api, tournament } from "../api.js";
import { fill, h } from "../dom.js";
import { days } from "../figures.js";
import { button } from "../kit/dialogs.js";
import { countIn, form, input, labelled, listIn, numberIn, refusal, select } from "../kit/forms.js";
import { panel } from "../kit/page.js";
import { found } from "../kit/search.js";

/** @typedef {{tournament: string, section: string | null, weight: number | string}} Counted */

const MOST_OFFERED = 12;
const MEASURES = [
  ["score", "Its score"],
  ["percentage", "Its percentage: matchpoints, or games won"],
  ["places", "Points for the place"],
  ["field", "From 1 for first place to 0 for last"],
];
const TABLES = [
  ["official", "Each event’s official table"],
  ["scratch", "The scratch table"],
  ["handicap", "The handicap table"],
];
const TOTALS = [
  ["", "As usual: percentages averaged, the rest added"],
  ["sum", "Added up"],
  ["average", "Averaged"],
];
export const USUAL = {
  name: "",
  by: "score",
  points: [10, 9, 8, 7, 6, 5, 4, 3, 2, 1],
  total: null,
  best: null,
  least: 1,
  match_names: true,
  table: "official",
  tournaments: [],
};

/**
 * The tournaments that count, and a search for more.
 * @param {Counted[]} chosen It is changed in place.
 * @param {any[]} all
 */
function chooser(chosen, all) {
  const byId = new Map(all.map((each) => [each.id, each]));
  const latest = [...all].sort((one, other) => other.first_day.localeCompare(one.first_day));
  const [rows, offers] = [h("ul", { class: "lines" }), h("div", { class: "stack" })];
  const label = "Find tournaments by name or day";
  const finder = h("input", { type: "search", placeholder: label, "aria-label": label, oninput: () => offer() });
  finder.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

  const titleOf = (/** @type {any} */ each) => `${each.name}, ${days(each.first_day)}`;
  const named = (/** @type {any} */ each) =>
    h("span", { class: "grow" }, titleOf(each), " ", each.private && h("span", { class: "badge" }, "Private"));
  const add = (/** @type {any[]} */ some) => {
    chosen.push(...some.map((each) => ({ tournament: each.id, section: null, weight: 1 })).reverse());
    draw();
  };

  /** Sections are asked for only on request, since that loads the tournament. */
  const sectionOf = (/** @type {Counted} */ counted, /** @type {string} */ title) => {
    const holder = h("span", { class: "row" });
    const choose = async () => {
      const { sections } = await tournament(counted.tournament).get("sections");
      const own = sections.length > 1 ? sections.map((/** @type {any} */ each) => [each.section, each.name]) : [];
      const picker = select({ "aria-label": `Section of ${title}` }, [["", "All sections"], ...own], counted.section);
      picker.addEventListener("change", () => Object.assign(counted, { section: picker.value || null }));
      const another = () => {
        chosen.splice(chosen.indexOf(counted) + 1, 0, { ...counted, section: null });
        draw();
      };
      fill(holder, picker, own.length > 0 && button("Another section", another, { class: "small quiet" }));
    };
    fill(holder, button(counted.section ?? "All sections", choose, { class: "small quiet" }));
    return holder;
  };

  const row = (/** @type {Counted} */ counted) => {
    const listed = byId.get(counted.tournament);
    const title = titleOf(listed);
    const weight = h("input", { class: "weight", inputmode: "decimal", value: counted.weight });
    weight.addEventListener("input", () => Object.assign(counted, { weight: weight.value }));
    const remove = () => {
      chosen.splice(chosen.indexOf(counted), 1);
      draw();
    };
    return h(
      "li",
      { class: "row" },
      named(listed),
      sectionOf(counted, title),
      h("label", { class: "row small" }, "Weight", weight),
      button("✕", remove, { class: "small quiet", "aria-label": `Leave out ${title}` }),
    );
  };

  function offer() {
    const taken = new Set(chosen.map((each) => each.tournament));
    const fits = (/** @type {any} */ each) => found(`${titleOf(each)} ${each.first_day} ${each.id}`, finder.value);
    const free = latest.filter((each) => !taken.has(each.id) && (!finder.value || fits(each)));
    const line = (/** @type {any} */ each) =>
      h(
        "li",
        { class: "row" },
        named(each),
        button("Add", () => add([each]), { class: "small", "aria-label": `Add ${titleOf(each)}` }),
      );
    fill(
      offers,
      h("ul", { class: "lines" }, free.slice(0, MOST_OFFERED).map(line)),
      free.length > 1 &&
        h(
          "div",
          null,
          button(`Add all ${free.length}`, () => add(free), { class: "small" }),
        ),
    );
  }

  function draw() {
    fill(rows, chosen.length ? chosen.map(row) : h("li", { class: "muted" }, "None yet. Add them from below."));
    offer();
  }

  draw();
  return h("div", { class: "stack", "data-field": "tournaments" }, rows, h("h3", null, "Add"), finder, offers);
}

/**
 * @param {any} terms As they are now.
 * @param {string} label
 * @param {(changes: any) => Promise<void>} save Gets only what differs from `terms`.
 */
export async function seriesForm(terms, label, save) {
  const { tournaments } = await api("GET", "/tournaments");
  const chosen = terms.tournaments.map((/** @type {Counted} */ each) => ({ ...each }));
  const by = select({ name: "by", onchange: () => showPoints() }, MEASURES, terms.by);
  const hint = "From first place down, with spaces between.";
  const points = input("Points for the places", "points", { value: terms.points.join(" "), hint });
  const showPoints = () => points.toggleAttribute("hidden", by.value !== "places");
  showPoints();

  const weightOf = (/** @type {Counted} */ each) => {
    const weight = numberIn(String(each.weight).trim(), "tournaments") ?? 1;
    if (weight <= 0) throw refusal("A weight is more than 0. To leave a tournament out, press its ✕.", "tournaments");
    return weight;
  };
  const submit = (/** @type {Record<string, string>} */ values) => {
    const wanted = {
      name: values.name,
      by: values.by,
      points:
        values.by === "places"
          ? listIn(values.points, values.points.includes(" ") ? /[,;]?\s+/ : /[,;]/).map((each) =>
              numberIn(each, "points"),
            )
          : terms.points,
      total: values.total || null,
      table: values.table,
      best: countIn(values.best, "best") ?? null,
      least: countIn(values.least, "least") ?? 1,
      match_names: "match_names" in values,
      tournaments: chosen.map((/** @type {Counted} */ each) => ({ ...each, weight: weightOf(each) })),
    };
    const changed = Object.entries(wanted).filter(([key, now]) => JSON.stringify(now) !== JSON.stringify(terms[key]));
    return save(Object.fromEntries(changed));
  };
  return form(
    null,
    submit,
    panel(
      "How it counts",
      null,
      input("Name", "name", { required: true, value: terms.name, placeholder: "Winter league" }),
      labelled("Each event gives", by),
      points,
      labelled("Where bridge has handicaps, count", select({ name: "table" }, TABLES, terms.table)),
      labelled("Results are", select({ name: "total" }, TOTALS, terms.total ?? "")),
      h(
        "div",
        { class: "fields" },
        input("Count only the best", "best", { value: terms.best, inputmode: "numeric", placeholder: "All" }),
        input("Results needed for a place", "least", { value: terms.least, inputmode: "numeric" }),
      ),
      input("The same name is the same person", "match_names", {
        type: "checkbox",
        checked: terms.match_names,
        hint: "For those who have no member number and are not in the register.",
      }),
    ),
    panel("Tournaments", null, chooser(chosen, tournaments)),
    h("div", { class: "row actions" }, h("button", { class: "primary" }, label)),
  );
}
