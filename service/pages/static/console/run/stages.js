/** One section leading into another: setting that up, seeing who would go on, and sending them on. */

import { api } from "../../api.js";
import { h } from "../../dom.js";
import { score } from "../../figures.js";
import { ask, button } from "../../kit/dialogs.js";
import { countIn, input, labelled, refusal, select } from "../../kit/forms.js";
import { paint } from "../../kit/paint.js";
import { cell, table } from "../../kit/tables.js";
import { FIRST, pageOf, section } from "../../section.js";
import { act, desk, read } from "../desk.js";
import { freeId } from "../sections.js";

/** @import { Command } from "../../kit/types.js" */
/**
 * @typedef {{name: string, group: string, place: number, seed: number | null, carry_over: number, tied: boolean}} Qualifier
 * @typedef {{to: string, name: string, takes: string, status: "playing" | "tied" | "ready" | "qualified",
 *   problems: string[], qualifiers: Qualifier[]}} Link
 * @typedef {{source: {section: string} | null, leads_to: Link[]}} Qualification
 */

/** Shows the links that lead out of this section, and before its round 1 the one that leads into it. */
export function stagesPanel() {
  const element = h("div", { class: "stack", hidden: true });
  let [seeded, due] = [false, false];
  const refresh = async () => {
    /** @type {Qualification} */
    const own = await read("qualification");
    seeded = own.source !== null;
    due = own.leads_to.some((link) => link.status !== "qualified");
    const from = !desk.overview.round && !desk.me.section && own.source?.section;
    /** @type {Link[]} */
    const inward = from ? (await read("qualification", { section: from })).leads_to : [];
    const links = [...inward.filter((link) => link.to === section), ...own.leads_to];
    const offer = !links.length && !desk.me.section && desk.overview.rules.pairing === "round_robin";
    element.hidden = !links.length && !offer;
    paint(element, [links, offer], () =>
      offer
        ? h("div", { class: "row" }, button("Groups into a knockout…", stageDialog))
        : links.map((link) => linkCard(link, link.to === section && from ? from : section)),
    );
  };
  // Qualifiers are seeded by their places, so nobody should be urged to seed them by rating.
  return { element, refresh, seeded: () => seeded, due: () => due };
}

/** @type {(link: Link, from: string) => HTMLElement} */
function linkCard({ to, name, takes, status, problems, qualifiers }, from) {
  const qualify = async (force = false) => {
    await act({ type: "qualify", section: to, force });
    if (to !== section) location.assign(`${pageOf("console", {}, to)}#run`);
  };
  const early = () =>
    ask("Qualify before the end", h("p", null, problems.join(" ")), "Qualify as the table stands", () => qualify(true));
  const [grouped, carries] = [qualifiers.some((each) => each.group), qualifiers.some((each) => each.carry_over)];
  const rows = qualifiers.map((each) =>
    h(
      "tr",
      null,
      cell(`${each.group}${each.place}`, "strong"),
      h("th", { scope: "row" }, each.name, each.tied && [" ", h("span", { class: "badge warn" }, "level")]),
      status === "qualified" && cell(each.seed, "number"),
      carries && cell(score(each.carry_over), "number"),
    ),
  );
  const headings = [
    [grouped ? "Group and place" : "Place", "tight"],
    "Name",
    status === "qualified" && ["Seed", "number"],
    carries && ["Carry-over", "number"],
  ];
  const list = table(`Qualifiers for ${name}`, headings, rows);
  const action = {
    playing: null,
    tied: h("a", { class: "button primary", href: `${pageOf("console", {}, from)}#finish` }, "Settle the tie"),
    ready: button(`Qualify ${qualifiers.length} for ${name}`, () => qualify(), { class: "primary big" }),
    qualified: problems.length > 0 && button("Qualify again", () => qualify()),
  }[status];
  const folded = status === "playing" || status === "qualified";
  const summary = status === "playing" ? "As the table stands" : "Who qualified";
  return h(
    "section",
    { class: "card stack", "aria-label": `Qualifying for ${name}` },
    h("div", { class: "row panel-head" }, h("h2", null, `Qualifying for ${name}`), action),
    h("p", { class: "muted small" }, takes, status === "playing" && ` ${problems.join(" ")}`),
    status !== "playing" && problems.map((problem) => h("p", { class: "notice warn" }, problem)),
    folded
      ? h(
          "details",
          null,
          h("summary", null, summary),
          list,
          status === "playing" && button("Qualify before the end…", early, { class: "small" }),
        )
      : list,
  );
}

/** Sets up the groups, the stage that they lead to and a plate, in one request. */
export async function stageDialog() {
  /** @type {{presets: {name: string, title: string, family: string, rules: Record<string, any>}[]}} */
  const { presets } = await api("GET", "/presets");
  const { rules, round, entrants, sport } = desk.overview;
  // Chess and bridge knockouts are sports of their own. Nobody changes racket, or changes between teams and others.
  const fixed = (/** @type {string} */ name) =>
    sport.family === "racket" || ["bridge_pairs", "chess_teams"].includes(name);
  const formats = presets.filter(
    ({ family, rules: { sport: name } }) =>
      name === sport.name || (family === sport.family && !fixed(name) && !fixed(sport.name)),
  );
  const knockout = formats.find((each) => each.rules.pairing === "knockout");
  const dealing = rules.pairing === "round_robin" && !round;
  const grouped = dealing || rules.groups > 1;
  const usual = rules.groups > 1 ? rules.groups : Math.max(2, Math.round(entrants / 4));
  const fields = [
    dealing && input("Groups", "groups", { value: usual, inputmode: "numeric", required: true }),
    input(grouped ? "Go on from each group" : "How many go on", "top", {
      value: grouped ? 2 : 4,
      inputmode: "numeric",
      required: true,
    }),
    grouped && input("And the best of those in the next place", "best", { inputmode: "numeric", placeholder: "0" }),
    input("Name of the next stage", "name", { value: "Finals", required: true }),
    labelled(
      "Played as",
      select(
        { name: "preset" },
        formats.map((each) => [each.name, each.title]),
        knockout?.name,
      ),
    ),
    labelled(
      "Carry-over",
      select({ name: "carry_over" }, [
        ["none", "None"],
        ["points", "All points"],
        ["mutual", "Points won against the other qualifiers"],
      ]),
    ),
    labelled(
      "The others",
      select({ name: "others" }, [
        ["", "Have finished"],
        ["plate", "Play a plate"],
      ]),
    ),
  ];
  ask("Add the next stage", fields, "Add the stage", async (values) => {
    const [top, groups] = [countIn(values.top, "top"), dealing ? countIn(values.groups, "groups") : null];
    if (!top) throw refusal("Say how many go on.", "top");
    const best = /^0?$/.test(values.best ?? "") ? 0 : countIn(values.best, "best");
    const chosen = formats.find((each) => each.name === values.preset);
    /** @type {(name: string, from: object) => Command} */
    const adding = (name, from) => ({
      type: "add_section",
      section: freeId(name),
      name,
      preset: values.preset,
      from: { section, ...from },
      rules: chosen?.rules.sport === rules.sport ? matchFormat(rules) : {},
    });
    /** @type {(Command | false)[]} */
    const commands = [
      Boolean(groups) && { type: "change_rules", rules: { groups } },
      desk.sections.length === 1 && { type: "edit_section", section: FIRST, name: grouped ? "Groups" : "Qualifying" },
      adding(values.name, { top, best, carry_over: values.carry_over }),
      Boolean(values.others) && adding(`${values.name} plate`, { rest: true }),
    ];
    await act(commands.flatMap((each) => each || []));
  });
}

/**
 * The next stage plays matches of the same length, until its own rules are changed.
 * @param {Record<string, any>} rules
 */
function matchFormat(rules) {
  return Object.fromEntries(desk.overview.sport.format_settings.map((key) => [key, rules[key]]));
}
