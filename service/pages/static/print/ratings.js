/** Chess players on paper: rating changes, the tests of each norm that is in reach, and board prizes. */

import { h } from "../dom.js";
import { boardTables } from "../kit/board-prizes.js";
import { normTable, ratingsTable } from "../kit/ratings.js";
import { say } from "../language.js";

/** @import { Job, Sheet } from "./main.js" */

/** @type {(job: Job) => Promise<Sheet[]>} */
export async function ratings({ read }) {
  /** @type {{rows: import("../kit/ratings.js").RatingRow[]}} */
  const { rows } = await read("ratings");
  const norms = rows.flatMap(({ name, norms }) =>
    norms.map((norm) => h("section", { class: "norm" }, h("h3", null, `${name}: ${norm.title}`), normTable(norm))),
  );
  const changes = { title: say("Expected rating changes"), body: ratingsTable(rows, (row) => row.name) };
  return norms.length ? [changes, { title: say("Title norms"), body: norms }] : [changes];
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function boardPrizes({ read }) {
  return { title: say("Board prizes"), body: boardTables(await read("board-prizes")) };
}
