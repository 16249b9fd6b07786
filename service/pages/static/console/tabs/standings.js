/** The table, the crosstable, and why each entrant is where they are. */

import { h } from "../../dom.js";
import { boardTables } from "../../kit/board-prizes.js";
import { button, dialog } from "../../kit/dialogs.js";
import { select } from "../../kit/forms.js";
import { paint } from "../../kit/paint.js";
import { standingsTable, standingsTitle } from "../../kit/tables.js";
import { explanation } from "../../kit/why.js";
import { pageOf } from "../../section.js";
import { act, desk, read } from "../desk.js";
import { nameButton } from "../entrants/sheet.js";
import { ratingsView } from "./ratings.js";

/** @import { Row, Standings } from "../../kit/types.js" */

/** @type {Record<string, (view: any) => import("../../dom.js").Child>} Views that are not the table in another form. */
const OF_PLAYERS = { ratings: ({ rows }) => ratingsView(rows), "board-prizes": boardTables };

/** @returns {import("../desk.js").Tab} */
export function standingsTab() {
  const [head, body] = [h("div", { class: "row panel-head" }), h("div")];
  const view = { kind: "", after_round: "", category: "" };

  /** @type {(key: keyof typeof view, label: string, options: (string | number)[][]) => HTMLElement} */
  const picker = (key, label, options) => {
    const onchange = () => {
      view[key] = element.value;
      desk.refresh();
    };
    const element = select({ "aria-label": label, onchange }, options, view[key]);
    return element;
  };

  /** @type {(row: Row, above: Row | undefined) => HTMLElement | undefined} */
  const why = (row, above) => {
    const explain = async () => {
      const query = {
        a: row.entrant,
        b: above?.entrant,
        after_round: view.after_round || null,
        category: view.category || null,
      };
      dialog(`${above?.name} and ${row.name}`, explanation(await read("why", query)));
    };
    const comparable = above && above.division === row.division;
    return comparable
      ? button("Why?", explain, { class: "quiet small", "aria-label": `Why ${row.name} is here` })
      : undefined;
  };

  /** @param {Standings} table */
  const heading = (table) => {
    const { round, categories } = desk.overview;
    const rounds = Array.from({ length: round }, (_, at) => [at + 1, `After round ${at + 1}`]);
    const post = () => act({ type: "publish_standings", after_round: table.after_round });
    const sheet = pageOf(`print/${view.kind || "standings"}`, {
      round: table.after_round,
      category: view.category || null,
    });
    return [
      h("h2", null, standingsTitle(table)),
      h("span", { class: `badge ${table.status === "provisional" ? "" : "good"}` }, table.status),
      picker("kind", "View", [
        ["", "Table"],
        ["crosstable", "Crosstable"],
        ...(["chess", "chess_teams"].includes(desk.overview.sport.name) ? [["ratings", "Ratings and norms"]] : []),
        ...(desk.overview.sport.name === "chess_teams" ? [["board-prizes", "Board prizes"]] : []),
      ]),
      round > 1 && !OF_PLAYERS[view.kind] && picker("after_round", "Round", [["", "Now"], ...rounds]),
      categories.length > 0 &&
        !view.kind &&
        picker("category", "Category", [["", "Everyone"], ...categories.map((each) => [each, each])]),
      h("a", { class: "button", href: sheet, target: "_blank" }, "Print"),
      round > 0 &&
        table.status === "provisional" &&
        button("Post as official", post, { title: "Records this table, with a receipt" }),
    ];
  };

  const refresh = async () => {
    const { round, categories } = desk.overview;
    if (Number(view.after_round) > round) view.after_round = "";
    if (!categories.includes(view.category)) view.category = "";
    const after_round = view.after_round || null;
    /** @type {Standings} */
    const table = await read("standings", { after_round, category: view.category || null });
    const cross = view.kind ? await read(view.kind, OF_PLAYERS[view.kind] ? {} : { after_round }) : null;
    paint(head, [table.status, table.after_round, round, categories, view], () => heading(table));
    paint(body, [cross?.boards, cross?.games_needed, (cross ?? table).rows, table.tiebreaks, view], () =>
      OF_PLAYERS[view.kind] && cross
        ? OF_PLAYERS[view.kind](cross)
        : standingsTable(cross ?? table, nameButton, cross ? undefined : why),
    );
  };
  return { element: h("section", { class: "card stack", "aria-label": "Standings" }, head, body), refresh };
}
