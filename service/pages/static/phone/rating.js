/** A chess player's rating change and norms, on their own page. */

import { Problem } from "../api.js";
import { h } from "../dom.js";
import { readAsHall } from "../kit/hall-view.js";
import { panel } from "../kit/page.js";
import { coalesced, paint } from "../kit/paint.js";
import { ratingDetails } from "../kit/ratings.js";
import { say } from "../language.js";

/**
 * It is read again only when the player's own card changes, so a hall of phones does not ask after every result.
 * @param {string} entrant
 */
export function ratingPanel(entrant) {
  const body = h("div", { class: "stack" });
  const element = panel(say("Rating"), null, body);
  element.hidden = true;
  let shownFor = "";
  const refresh = coalesced(async () => {
    try {
      /** @type {{rows: import("../kit/ratings.js").RatingRow[]}} */
      const { rows } = await readAsHall("ratings", { entrant });
      const norms = rows[0].norms.filter((norm) => norm.in_reach || norm.met);
      element.hidden = !rows[0].games;
      paint(body, rows, () => ratingDetails(rows[0], norms));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      shownFor = "";
    }
  });
  /** @param {import("../kit/types.js").Card} card */
  const follow = (card) => {
    const now = JSON.stringify([card.entrant, card.lines.map((line) => [line.opponent, line.kind, line.points])]);
    if (now !== shownFor && card.lines.length) refresh();
    shownFor = now;
  };
  return { element, follow };
}
