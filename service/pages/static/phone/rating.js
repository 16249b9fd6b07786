/** A chess player's rating change and norms on their own page, and those of a team's players on the team's. */

import { Problem } from "../api.js";
import { h } from "../dom.js";
import { readAsHall } from "../kit/hall-view.js";
import { panel } from "../kit/page.js";
import { coalesced, paint } from "../kit/paint.js";
import { ratingDetails, signed } from "../kit/ratings.js";
import { say } from "../language.js";

/** @import { RatingRow } from "../kit/ratings.js" */

/** @param {RatingRow} row */
function details(row) {
  return ratingDetails(
    row,
    row.norms.filter((norm) => norm.in_reach || norm.met),
  );
}

/** @param {RatingRow} row */
function folded(row) {
  return h("details", null, h("summary", null, `${row.name} ${signed(row.change)}`), details(row));
}

/**
 * It is read again only when the player's own card changes, so a hall of phones does not ask after every result.
 * @param {string} entrant
 * @param {boolean} [team]
 */
export function ratingPanel(entrant, team = false) {
  const body = h("div", { class: "stack" });
  const element = panel(say("Rating"), null, body);
  element.hidden = true;
  let shownFor = "";
  const refresh = coalesced(async () => {
    try {
      /** @type {{rows: RatingRow[]}} */
      const { rows } = await readAsHall("ratings", { entrant });
      const played = rows.filter((row) => row.games);
      element.hidden = !played.length;
      paint(body, rows, () => played.map((row) => (team ? folded(row) : details(row))));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      shownFor = "";
    }
  });
  /** @param {import("../kit/types.js").Card} card */
  const follow = (card) => {
    const lines = card.lines.map((line) => [line.opponent, line.kind, line.points, line.result]);
    const boards = card.matches.map((match) => match.parts?.map((part) => [part.names, part.result]));
    const now = JSON.stringify([card.entrant, lines, boards]);
    if (now !== shownFor && card.lines.length) refresh();
    shownFor = now;
  };
  return { element, follow };
}
