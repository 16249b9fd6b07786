/** A series' public page, which is also what is printed. */

import { api } from "../api.js";
import { bar, fill, h, write } from "../dom.js";
import { dialog } from "../kit/dialogs.js";
import { select } from "../kit/forms.js";
import { panel } from "../kit/page.js";
import { paint } from "../kit/paint.js";
import { found } from "../kit/search.js";
import { say, sayAs } from "../language.js";
import { addressOf, keepReading } from "./reading.js";
import { eventsTable, seriesTable, working } from "./tables.js";

const root = `/series/${encodeURIComponent(document.body.dataset.series ?? "")}`;
const category = new URLSearchParams(location.search).get("category");

const [title, basis, tools] = [h("h1"), h("p", { class: "muted small" }), h("div", { class: "row screen-only" })];
const notice = h("p", { class: "notice warn", role: "status", hidden: true });
const [standings, events, official] = [h("div"), h("div"), h("span")];
const finder = h("input", {
  type: "search",
  class: "screen-only",
  placeholder: say("Find your name"),
  "aria-label": say("Find your name"),
  oninput: () => filter(),
});
const content = h(
  "div",
  { class: "stack", hidden: true },
  h("section", { class: "card stack", "aria-label": say("Standings") }, finder, standings, basis),
  panel(sayAs("tournaments", "Events"), null, events),
);

function filter() {
  for (const row of standings.querySelectorAll("tbody tr"))
    row.toggleAttribute("hidden", !!finder.value && !found(row.children[1].textContent ?? "", finder.value));
}

/** @param {any} row */
function explain(row) {
  const body = h("div", { class: "stack" });
  const open = dialog(row.name, body);
  const stop = keepReading(addressOf(`${root}/why`, { member: row.member, category }), (why, trouble) =>
    fill(body, why ? working(why) : trouble),
  );
  open.addEventListener("close", stop);
}

/** @param {string[]} categories */
function toolsFor(categories) {
  const choose = () => location.assign(root + (picker.value && `?${new URLSearchParams({ category: picker.value })}`));
  const options = [["", say("Everyone")], ...categories.map((each) => [each, each])];
  const picker = select({ "aria-label": say("Category"), onchange: choose }, options, category);
  return [
    categories.length > 0 && picker,
    h("button", { class: "small", onclick: () => print() }, say("Print")),
    h("a", { class: "button small", href: addressOf(`${root}/exports/standings`, { category }) }, "CSV"),
    h("a", { class: "button small", href: `${root}/wall${location.search}` }, sayAs("a screen in the hall", "Wall")),
  ];
}

fill(
  document.body,
  bar(
    h("a", { href: "/series" }, sayAs("several evenings with one table", "Series")),
    h("span", { class: "grow" }),
    official,
  ),
  h("main", { class: "page stack series" }, h("div", { class: "row spread" }, title, tools), notice, content),
);

keepReading(addressOf(`${root}/standings`, { category }), (series, trouble) => {
  const waiting = series?.provisional ? say("Provisional: an event that counts has not been finished.") : "";
  write(notice, trouble || waiting);
  notice.hidden = !notice.textContent;
  content.hidden = !series;
  write(title, series ? [series.name, category].filter(Boolean).join(" · ") : say("This table cannot be shown"));
  write(basis, series && `${series.basis} ${say("A result in brackets does not count.")}`);
  if (!series) return;
  document.title = `${title.textContent} · roundbook`;
  paint(tools, series.categories, () => toolsFor(series.categories));
  paint(standings, series, () => seriesTable(series, explain));
  paint(events, series.events, () => eventsTable(series.events));
  filter();
});

api("GET", "/me").then(
  (me) =>
    me.role === "organiser" &&
    !me.tournament &&
    fill(official, h("a", { class: "button small", href: `${root}/console` }, "Console")),
  () => {},
);
