/** The sheets that carry QR codes: table cards, result slips and the poster. */

import { tournament } from "../api.js";
import { h, write } from "../dom.js";
import { button } from "../kit/dialogs.js";
import { countIn, form, input } from "../kit/forms.js";
import { linkAddress, makeLink, tableTokens } from "../kit/links.js";
import { directs } from "../kit/page.js";
import { asMatch, partTitle, segmentTitle } from "../kit/parts.js";
import { closedNotice, hall, qrImages } from "../kit/qr.js";
import { courtName } from "../kit/schedule.js";
import { cell, table } from "../kit/tables.js";
import { placeName, tablesOf } from "../kit/words.js";
import { say, sayAs } from "../language.js";
import { seatName } from "../sports/bridge.js";
import { axisLetters } from "../sports/compass.js";
import { weeklyChoice, weeklyCodes } from "./weekly.js";

/** @import { Match, Round } from "../kit/types.js" */
/** @import { Table } from "../sports/bridge.js" */
/** @import { Job, Sheet } from "./main.js" */

const MOST_CARDS = 5000;

const calls = tournament();

/** @type {(job: Job, table: number | null) => string} */
function nameOf({ overview, family, courts }, table) {
  if (table && courts?.[table - 1]) return courtName(courts[table - 1].name, family.table);
  return table === null
    ? placeName(family.table, "____")
    : (overview.rules.courts[table - 1] ?? placeName(family.table, table));
}

/** @param {Job} job */
function sectionOfCodes({ sections, courts }) {
  return sections.length > 1 && !courts ? calls.section : undefined;
}

/**
 * The codes of those tables that have a link, with an offer to make the rest.
 * @param {Job} job
 * @param {[number, string | null][]} places A table for each code, and the one match that the code is for, if any.
 * @returns {Promise<Map<string, Node>>} By table and match, with a comma between.
 */
async function codesFor(job, places) {
  const tables = [...new Set(places.map(([table]) => table))];
  if (!directs(await calls.get("me"))) return new Map();
  const [tokens, { site, open }] = await Promise.all([tableTokens(!!job.courts), hall()]);
  const [linked, lacking] = [places.filter(([table]) => tokens.has(table)), tables.filter((each) => !tokens.has(each))];
  const section = sectionOfCodes(job);
  const make = async () => {
    for (const [done, table] of lacking.entries()) {
      write(making, say("Making {number} of {count}…", { number: done + 1, count: lacking.length }));
      await makeLink({ name: nameOf(job, table), role: "scorer", table, section });
    }
    await job.again();
  };
  const making = button(say("Make the QR codes"), make, { class: "primary" });
  const offer = say("Codes still to make: {count}. Each is a link that can enter its own results and nothing else.", {
    count: lacking.length,
  });
  if (!open) job.tools.append(closedNotice());
  if (lacking.length) job.tools.append(h("div", { class: "card row" }, h("p", { class: "grow" }, offer), making));
  const images = await qrImages(
    linked.map(
      ([table, match]) =>
        linkAddress(site, { role: "scorer", table, section: calls.section }, tokens.get(table) ?? "") +
        (match ? `&match=${match}` : ""),
    ),
  );
  return new Map(linked.map((place, at) => [String(place), images[at]]));
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function tableCards(job) {
  const { overview, family, read } = job;
  /** @type {Round} */
  const { matches } = await read("rounds/latest");
  const needed = family.tablesFor?.(overview) ?? overview.entrants >> 1;
  const before = job.courts ? 0 : overview.rules.first_table - 1;
  const inUse = Math.max(1, ...matches.flatMap(tablesOf).map((table) => table - before), needed);
  const expected = family.byBoard
    ? Math.max(inUse, overview.rules.courts.length)
    : (job.courts ?? overview.rules.courts).length || inUse;
  const count = Math.min(Number(new URLSearchParams(location.search).get("tables")) || expected, MOST_CARDS);
  const tables = Array.from({ length: count }, (_, at) => before + at + 1);
  job.tools.append(
    form(
      { class: "card inline" },
      (values) => job.change({ tables: countIn(values.tables, "tables") ?? count }),
      input(say("How many cards"), "tables", { value: count, required: true, inputmode: "numeric" }),
      h("button", null, say("Show")),
    ),
  );
  const weekly = await weeklyChoice(job);
  const codes = await (weekly
    ? weeklyCodes(job, weekly, tables, sectionOfCodes(job))
    : codesFor(
        job,
        tables.map((table) => [table, null]),
      ));
  const card = (/** @type {number} */ table) =>
    h(
      "article",
      { class: "table-card" },
      h("p", null, overview.name),
      h("h2", null, nameOf(job, table)),
      codes.get(`${table},`),
      codes.has(`${table},`) && h("p", null, say("Scan to enter the result")),
    );
  return { body: h("div", { class: "cut-outs" }, tables.map(card)) };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function slips(job) {
  const { overview, family, read, round } = job;
  /** @type {Round} */
  const { matches, side_titles } = await read(`rounds/${round || "latest"}`);
  const games = matches.filter((match) => match.sides.length > 1);
  const codes = await codesFor(
    job,
    games.flatMap((game) => tablesOf(game).map((table) => /** @type {[number, string]} */ ([table, game.match]))),
  );

  /** @type {(table: number | null, match: string, body: import("../dom.js").Child) => HTMLElement} */
  const slip = (table, match, body) => {
    const heading = h(
      "div",
      null,
      h("h2", null, nameOf(job, table)),
      h(
        "p",
        null,
        `${overview.name} · ${family.match === "game" ? say("round {round} · game {match}", { round, match }) : say("round {round} · match {match}", { round, match })}`,
      ),
    );
    return h(
      "article",
      { class: "slip" },
      h("div", { class: "stack grow" }, heading, body),
      codes.get(`${table},${match}`)?.cloneNode(),
    );
  };
  const blank = () => cell("", "box");

  if (family.byBoard && round) {
    /** @type {{tables: Table[]}} */
    const { tables } = await read("bridge/seating", { round });
    const headings = [
      [sayAs("bridge", "Board"), "tight"],
      say("Contract"),
      sayAs("declarer, a narrow column", "By"),
      sayAs("opening lead", "Lead"),
      say("Tricks"),
      say("NS score"),
      say("EW score"),
    ];
    const sheet = (/** @type {Table} */ at) =>
      slip(at.table, at.match, [
        tables.some((each) => each.match === at.match && each.half > 1) &&
          h("h3", null, segmentTitle(overview.sport, at.half)),
        h(
          "p",
          null,
          h("b", null, `${axisLetters("NS")} `),
          seatName(at.ns),
          h("b", null, ` · ${axisLetters("EW")} `),
          seatName(at.ew),
        ),
        table(
          sayAs("bridge", "Boards"),
          headings,
          at.boards.map((board) => h("tr", null, cell(board), headings.slice(1).map(blank))),
        ),
      ]);
    return { body: tables.map(sheet) };
  }

  /** @type {(match: Match, title?: string) => HTMLElement} */
  const sheet = (match, title) => {
    const boxes = family.boxes(match);
    const row = (/** @type {string} */ name, /** @type {number} */ at) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, name, side_titles && h("small", null, ` ${side_titles[at]}`)),
        boxes.map(blank),
        cell("", "box signature"),
      );
    return slip(match.table, match.match, [
      title && h("h3", null, title),
      table(say("Result"), [say("Name"), ...boxes, say("Signature")], match.names.map(row)),
    ]);
  };
  // A match in parts gets a slip for each part that is still to be played and has its sides.
  const sheets = (/** @type {Match} */ match) =>
    match.parts
      ?.filter((part) => !part.result && part.sides.length)
      .map((part) => sheet(asMatch(match, part), partTitle(part))) ?? sheet(match);
  return { body: games.length ? games.flatMap(sheets) : h("p", null, say("No round has been published yet.")) };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function poster(job) {
  const { overview, sections, tools, read } = job;
  const weekly = await weeklyChoice(job);
  const { site, open } = await hall();
  const mirror = directs(await calls.get("me")) && (await calls.get("mirror"));
  const outside = !weekly && mirror && mirror.state !== "refused" && mirror.url;
  // The mirror's code comes first, so that the crowd keeps off the hall's network.
  const sites = outside ? [outside, ...(open ? [site] : [])] : [site];
  const addresses = sites.map((each) => (weekly ? `${each}/weekly/${weekly.name}` : `${each}/t/${calls.id}`));
  if (!open && !outside) tools.append(closedNotice());
  if (overview.private)
    tools.append(
      h(
        "p",
        { class: "notice warn" },
        say("This tournament is private, so players need a viewer’s link from Officials instead."),
      ),
    );
  const [code, hallCode] = await qrImages(addresses);
  const invitation = h(
    "p",
    null,
    (await read("schedule", { top: 0, at: null })).settings
      ? say(
          "When do I play? Scan, then type your name. Your phone shows your place in the queue, and can ring when you are called.",
        )
      : say("Scan, then tap your name: your pairing, the clock, your card and the standings."),
  );
  const named =
    sections.length > 1 &&
    h("h3", null, say("For every section: {sections}", { sections: sections.map((each) => each.name).join(" · ") }));
  return {
    body: h(
      "article",
      { class: hallCode ? "poster two-codes" : "poster" },
      h("h2", null, overview.name),
      named,
      invitation,
      code,
      h("code", null, addresses[0]),
      hallCode &&
        h(
          "div",
          { class: "second-code" },
          hallCode,
          h("p", null, say("No signal? On the hall’s Wi-Fi:"), h("br"), h("code", null, addresses[1])),
        ),
    ),
  };
}
