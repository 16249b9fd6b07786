/** The standings on paper: everyone's, one category's, or a page for each category. */

import { Problem, tournament } from "../api.js";
import { h } from "../dom.js";
import { select } from "../kit/forms.js";
import { plainName, standingsTable, standingsTitle } from "../kit/tables.js";
import { tableName } from "../kit/words.js";
import { say, sayAround, sayAs } from "../language.js";

/** @import { Standings } from "../kit/types.js" */
/** @import { Job, Sheet } from "./main.js" */

const EACH = "*";
const STATUS = {
  final: sayAs("standings", "Final."),
  published: say("Posted as official."),
  provisional: say("Provisional."),
};

/** @type {(job: Job) => Promise<Sheet[]>} */
export async function standings(job) {
  const { read, round, overview, tools, change } = job;
  const asked = new URLSearchParams(location.search).get("category") ?? "";
  const options = [
    ["", say("Everyone")],
    ...overview.categories.map((name) => [name, name]),
    [EACH, say("A page for each")],
  ];
  const picker = select({ onchange: () => change({ category: picker.value }) }, options, asked);
  if (overview.categories.length) tools.append(h("label", { class: "card field" }, say("Category"), picker));

  /** @type {Standings} */
  const whole = await read("standings", { after_round: round });
  const { receipt } = await tournament().get("moment", { at: whole.publication ?? overview.position });
  /** @type {(table: Standings, category?: string) => Sheet} */
  const sheet = (table, category) => ({
    title: [standingsTitle(table), category && tableName(category)].filter(Boolean).join(" · "),
    body: [
      h(
        "p",
        { class: "receipt" },
        `${STATUS[whole.status]} `,
        sayAround("Receipt {receipt}. Keep it: it proves that the log was not altered afterwards.", {
          receipt: h("code", null, receipt),
        }),
      ),
      table.rows.length || !category
        ? standingsTable(table, plainName)
        : h("p", null, say("Nobody is in this category.")),
    ],
  });
  const names = asked === EACH ? overview.categories : asked ? [asked] : [];
  if (!names.length) return [sheet(whole)];
  return Promise.all(names.map(async (name) => sheet(await ofCategory(job, name, whole), name)));
}

/**
 * A director may print a category that is not public, but no score that the hall has yet to see.
 * @type {(job: Job, category: string, whole: Standings) => Promise<Standings>}
 */
async function ofCategory({ read, round, overview, tools }, category, whole) {
  const query = { after_round: round, category, at: overview.position };
  try {
    return await read("standings", query);
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== "unknown_category") throw error;
    /** @type {Standings} */
    const table = await tournament().get("standings", query);
    const seen = new Map(whole.rows.map((row) => [row.entrant, JSON.stringify([row.score, row.tiebreaks])]));
    if (table.rows.some((row) => seen.get(row.entrant) !== JSON.stringify([row.score, row.tiebreaks]))) throw error;
    tools.append(
      h(
        "p",
        { class: "notice warn" },
        say("{category} is not a public category. This sheet shows who is in it.", { category }),
      ),
    );
    return table;
  }
}
