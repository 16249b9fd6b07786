/** A sheet for paper. It is drawn once, from one position in the log, and says which. */

import { takeLink, tournament } from "../api.js";
import { fill, h } from "../dom.js";
import { select } from "../kit/forms.js";
import { readAsHall } from "../kit/hall-view.js";
import { begin, halt } from "../kit/page.js";
import { sectionMenu } from "../kit/section-menu.js";
import { pageOf, withSection } from "../section.js";
import { familyOf } from "../sports/index.js";
import { monradCards } from "./cards.js";
import { SHEETS } from "./catalogue.js";
import { poster, slips, tableCards } from "./codes.js";
import { byName, byTable, crosstable, prizes, standings } from "./lists.js";
import { movementCards } from "./movement.js";

/**
 * @typedef {object} Job
 * @property {import("../kit/types.js").Overview} overview
 * @property {import("../sports/index.js").Family} family
 * @property {import("../section.js").Listed[]} sections
 * @property {number} round
 * @property {(path: string, query?: Record<string, any>) => Promise<any>} read
 * @property {HTMLElement} tools For what is asked and said on the screen, and not printed.
 * @property {() => Promise<void>} again Draws the sheet again.
 *
 * @typedef {{title?: string, body: import("../dom.js").Child, landscape?: boolean}} Sheet Cut-outs have no title.
 */

/** @type {Record<string, (job: Job) => Promise<Sheet>>} */
const DRAW = {
  pairings: byTable,
  names: byName,
  slips,
  tables: tableCards,
  standings,
  crosstable,
  prizes,
  poster,
  cards: monradCards,
  movement: movementCards,
};
const BY_ROUND = ["pairings", "names", "slips", "standings", "crosstable"];

const calls = tournament();
const name = document.body.dataset.sheet ?? "";

async function start() {
  await takeLink();
  const [whole, all] = await Promise.all([calls.get(), calls.get("sections")]);
  // Every sheet names its section, but for the poster, which is for them all.
  const overview = name === "poster" ? whole : { ...whole, name: withSection(whole.name, all) };
  const family = familyOf(overview.sport);
  const title = [...SHEETS, ...(family.sheets ?? [])].find(([sheet]) => sheet === name)?.[1];
  if (!title) return halt("There is no such sheet", "Pick one under Print, in the console.");
  const round = Number(new URLSearchParams(location.search).get("round") ?? overview.round);
  const tools = h("div", { class: "stack tools" });
  const read = (/** @type {string} */ path, query = {}) => readAsHall(path, { at: overview.position, ...query });
  const sheet = await DRAW[name]({
    overview,
    sections: all.sections,
    family,
    round,
    read,
    tools,
    again: () => begin(start),
  });

  const rounds = Array.from({ length: overview.round }, (_, at) => [at + 1, `Round ${at + 1}`]);
  const picker = select(
    { "aria-label": "Round", onchange: () => location.assign(pageOf(`print/${name}`, { round: picker.value })) },
    rounds,
    round,
  );
  const printed = new Date().toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone: overview.time_zone,
  });
  const head =
    sheet.title &&
    h(
      "header",
      null,
      h("div", null, h("p", null, overview.name), h("h2", null, sheet.title)),
      h("small", null, `${printed} · event ${overview.position}`),
    );
  document.title = `${overview.name} · ${sheet.title ?? title}`;
  document.documentElement.classList.add("on-paper");
  fill(
    document.body,
    h(
      "header",
      { class: "bar" },
      h("a", { href: `${pageOf("console")}#print` }, "Console"),
      h("h1", { class: "grow" }, title),
      name !== "poster" && sectionMenu(all.sections, `print/${name}`),
      BY_ROUND.includes(name) && rounds.length > 1 && picker,
      h("button", { class: "primary", onclick: () => print() }, "Print"),
    ),
    h("main", { class: sheet.landscape ? "landscape" : null }, tools, h("div", { class: "paper" }, head, sheet.body)),
  );
}

begin(start);
