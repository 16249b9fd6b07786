/** A bridge entrant's boards, as far as players may see them. */

import { Problem } from "../api.js";
import { h } from "../dom.js";
import { number } from "../figures.js";
import { button, dialog } from "../kit/dialogs.js";
import { readAsHall } from "../kit/hall-view.js";
import { paint } from "../kit/paint.js";
import { afterEveryEvent } from "../kit/rereading.js";
import { cell, table } from "../kit/tables.js";
import { travellerView } from "../kit/traveller.js";
import { roundName } from "../kit/words.js";
import { say, sayAs } from "../language.js";
import { boardName, withSuits } from "../sports/bridge.js";
import { axisLetters } from "../sports/compass.js";

/** @typedef {{direction: string, score: number | null, points: number | null, line: import("../sports/bridge.js").BoardLine}} OwnLine */

/**
 * @param {import("../feed.js").Feed} feed
 * @param {string} entrant
 */
export function scorecard(feed, entrant) {
  const body = h("div", { class: "stack" });
  const load = async () => {
    try {
      /** @type {{unit: string, rounds: {round: number, session: number, opponent_name: string | null, lines: OwnLine[]}[]}} */
      const { unit, rounds } = await readAsHall(`bridge/scorecards/${encodeURIComponent(entrant)}`);
      const headings = [
        sayAs("bridge", "Board"),
        say("Seat"),
        say("Result"),
        [say("Score"), "number"],
        [unit, "number"],
      ];
      const played = rounds
        .map((each) => ({ ...each, lines: each.lines.filter(({ line }) => line.status !== "missing") }))
        .filter((each) => each.lines.length);
      paint(body, played, () =>
        played.map(({ round, session, opponent_name, lines }) => [
          h("h3", null, say("{label}: {text}", { label: roundName(round), text: opponent_name })),
          table(
            roundName(round),
            headings,
            lines.map((own) => row(own, session, entrant)),
          ),
        ]),
      );
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      paint(body, error.detail, () => h("p", null, error.detail));
    }
  };
  const element = h(
    "details",
    { ontoggle: () => element.open && load() },
    h("summary", null, say("Board by board")),
    body,
  );
  afterEveryEvent(feed, () => element.open && load());
  return element;
}

/** @type {(own: OwnLine, session: number, entrant: string) => HTMLElement} */
function row({ direction, score, points, line }, session, entrant) {
  const title = boardName(line.board);
  const open = async () =>
    dialog(title, travellerView(await readAsHall(`bridge/boards/${line.board}`, { session }), entrant));
  const result = line.result ? withSuits(line.result) : say("Shown later");
  return h(
    "tr",
    null,
    cell(
      line.result
        ? button(line.board, open, {
            class: "small",
            "aria-label": say("Board {board}: hands and traveller", { board: line.board }),
          })
        : line.board,
    ),
    cell(axisLetters(direction)),
    cell(result),
    cell(number(score), "number"),
    cell(number(points), "number strong"),
  );
}
