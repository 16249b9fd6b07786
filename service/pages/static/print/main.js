/** A sheet for paper. It is drawn once, from one position in the log, and says which. */

import { takeLink, tournament } from "../api.js";
import { fill, h } from "../dom.js";
import { select } from "../kit/forms.js";
import { readAsHall } from "../kit/hall-view.js";
import { begin, halt } from "../kit/page.js";
import { shares } from "../kit/schedule.js";
import { sectionMenu } from "../kit/section-menu.js";
import { followTournament, locale, say, sayAs } from "../language.js";
import { pageOf, withSection } from "../section.js";
import { familyOf } from "../sports/index.js";
import { monradCards } from "./cards.js";
import { COURT_SHEETS, SHEETS } from "./catalogue.js";
import { poster, slips, tableCards } from "./codes.js";
import { orderOfPlay, scoreSheets } from "./courts.js";
import { drawSheets, fitDrawings } from "./draw.js";
import { fitToPaper } from "./fit.js";
import { byName, byTable, crosstable, fixtures, prizes } from "./lists.js";
import { movementCards } from "./movement.js";
import { boardPrizes, ratings } from "./ratings.js";
import { standings } from "./standings.js";
import { travellers } from "./travellers.js";

/**
 * @typedef {object} Job
 * @property {import("../kit/types.js").Overview} overview
 * @property {import("../sports/index.js").Family} family
 * @property {import("../section.js").Listed[]} sections
 * @property {import("../kit/schedule.js").Court[] | null} courts Those that the section shares, if it does.
 * @property {boolean} ofAll Whether the sheet is of all sections.
 * @property {number} round
 * @property {(path: string, query?: Record<string, any>) => Promise<any>} read
 * @property {HTMLElement} tools For what is asked and said on the screen, and not printed.
 * @property {() => Promise<void>} again Draws the sheet again.
 * @property {typeof change} change
 *
 * @typedef {{title?: string, body: import("../dom.js").Child, landscape?: boolean}} Sheet Cut-outs have no title.
 */

/** @type {Record<string, (job: Job) => Promise<Sheet | Sheet[]>>} */
const DRAW = {
  pairings: byTable,
  names: byName,
  fixtures,
  slips,
  tables: tableCards,
  standings,
  crosstable,
  draw: drawSheets,
  prizes,
  ratings,
  "board-prizes": boardPrizes,
  poster,
  cards: monradCards,
  movement: movementCards,
  travellers,
  order: orderOfPlay,
  sheets: scoreSheets,
};
const OF_ALL_SECTIONS = ["poster", "order", "sheets"];
const RANKINGS = ["standings", "crosstable"];
const BY_ROUND = ["pairings", "names", "slips", ...RANKINGS];

const calls = tournament();
const name = document.body.dataset.sheet ?? "";

/** @param {Record<string, string | number>} options Loads the sheet with these, and with the rest as they are. */
function change(options) {
  const query = new URLSearchParams(location.search);
  for (const [option, value] of Object.entries(options)) query.set(option, String(value));
  location.assign(`?${query}`);
}

async function start() {
  await takeLink();
  const [whole, all] = await Promise.all([calls.get(), calls.get("sections")]);
  followTournament(whole.language);
  const schedule = await calls.get("schedule", { top: 0 });
  const courts = shares(schedule, calls.section) ? schedule.courts : null;
  const asked = name === "prizes" && new URLSearchParams(location.search).get("all") === "true";
  const ofAll = OF_ALL_SECTIONS.includes(name) || (name === "tables" && !!courts) || asked;
  const overview = ofAll ? whole : { ...whole, name: withSection(whole.name, all) };
  const family = familyOf(overview.sport);
  const title = [...SHEETS, ...COURT_SHEETS, ...(family.sheets ?? [])].find(([sheet]) => sheet === name)?.[1];
  if (!title) return halt(say("There is no such sheet"), say("Pick one under Print, in the console."));
  const round = Number(
    new URLSearchParams(location.search).get("round") ??
      (RANKINGS.includes(name) ? overview.round : overview.current_round),
  );
  const tools = h("div", { class: "stack tools" });
  const read = (/** @type {string} */ path, query = {}) => readAsHall(path, { at: overview.position, ...query });
  const drawn = await DRAW[name]({
    overview,
    sections: all.sections,
    ofAll,
    courts,
    family,
    round,
    read,
    tools,
    change,
    again: () => begin(start),
  });
  const sheets = [drawn].flat();

  const rounds = Array.from({ length: overview.round }, (_, at) => [at + 1, say("Round {round}", { round: at + 1 })]);
  const picker = select({ "aria-label": say("Round"), onchange: () => change({ round: picker.value }) }, rounds, round);
  const printed = new Date().toLocaleString(locale(), {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone: overview.time_zone,
  });
  const head = (/** @type {Sheet} */ sheet) =>
    sheet.title &&
    h(
      "header",
      null,
      h("div", null, h("p", null, overview.name), h("h2", null, sheet.title)),
      h(
        "small",
        null,
        `${printed} · ${sayAs("position in the log", "event {position}", { position: overview.position })}`,
      ),
    );
  document.title = `${overview.name} · ${(sheets.length === 1 && sheets[0].title) || title}`;
  document.documentElement.classList.add("on-paper");
  const paper = h("div", { class: "paper" }, ...sheets.flatMap((sheet) => [head(sheet), sheet.body]));
  const main = h("main", { class: sheets[0].landscape ? "landscape" : null }, tools, paper);
  fill(
    document.body,
    h(
      "header",
      { class: "bar" },
      h("a", { href: `${pageOf("console")}#print` }, say("Console")),
      h("h1", { class: "grow" }, title),
      !ofAll && sectionMenu(all.sections, `print/${name}`),
      BY_ROUND.includes(name) && rounds.length > 1 && picker,
      h("button", { class: "primary", onclick: () => print() }, sayAs("button", "Print")),
    ),
    main,
  );
  fitToPaper(main);
  fitDrawings(paper);
}

begin(start);
