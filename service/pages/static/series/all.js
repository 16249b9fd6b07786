/** Every series, and for the organiser the way to make one. */

import { api, takeLink } from "../api.js";
import { bar, fill, h } from "../dom.js";
import { days } from "../figures.js";
import { button } from "../kit/dialogs.js";
import { begin } from "../kit/page.js";
import { say, sayAs, sayCounted } from "../language.js";
import { download } from "./download.js";
import { seriesForm, USUAL } from "./form.js";

/** @type {(series: any, organises: boolean) => HTMLElement} */
function card({ id, name, tournaments, last_day }, organises) {
  const about = [
    sayCounted("{count} tournament", "{count} tournaments", { count: tournaments }),
    last_day && say("latest {day}", { day: days(last_day) }),
  ].filter(Boolean);
  return h(
    "article",
    { class: "card row" },
    h(
      "div",
      { class: "grow" },
      h("h2", null, h("a", { href: `/series/${id}` }, name)),
      h("p", { class: "muted small" }, about.join(" · ")),
    ),
    organises && h("a", { class: "button small", href: `/series/${id}/console` }, "Console"),
  );
}

begin(async () => {
  await takeLink();
  const [me, { series }] = await Promise.all([api("GET", "/me"), api("GET", "/series")]);
  const organises = me.role === "organiser" && !me.tournament;
  const main = h("main", { class: "page narrow stack series" });
  const create = async (/** @type {any} */ body) =>
    location.assign(`/series/${(await api("POST", "/series", { body })).id}/console`);
  const begun = async () =>
    fill(main, h("h1", null, "New series"), await seriesForm(USUAL, "Create the series", create));
  fill(
    main,
    h(
      "div",
      { class: "row" },
      h("h1", { class: "grow" }, sayAs("several evenings with one table", "Series")),
      organises && series.length > 0 && button("Download the results site", () => download("/exports/site")),
      organises && button("New series", begun, { class: "primary" }),
    ),
    series.map((/** @type {any} */ each) => card(each, organises)),
    !series.length &&
      h("p", { class: "card muted" }, say("A series is one table over many evenings. There is none yet.")),
  );
  fill(document.body, bar(), main);
});
