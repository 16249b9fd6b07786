/** A bridge table's phone: who sits where, its boards, and a pad for each contract. */

import { Problem, tournament } from "../api.js";
import { h } from "../dom.js";
import { number } from "../figures.js";
import { coalesced, paint } from "../kit/paint.js";
import { afterEveryEvent } from "../kit/rereading.js";
import { unanswered } from "../kit/sending.js";
import { runs } from "../kit/words.js";
import { say, sayAs, sayCounted } from "../language.js";
import { boardName, conditions, seatName, withSuits } from "../sports/bridge.js";
import { axisLetters, axisName } from "../sports/compass.js";
import { contractPad } from "./contract-pad.js";
import { onOutbox, post, waiting } from "./outbox.js";

/** @import { BoardLine, Table } from "../sports/bridge.js" */
/**
 * @typedef {{pair: import("../sports/bridge.js").Seat, table: number, direction: string, boards: number[]}} NextSeat
 * @typedef {{playing: boolean, in_break: boolean, sitting: Table, lines: BoardLine[], next_seats: NextSeat[],
 *   half_time: number[] | null, owed: Owed[]}} TableNow
 * @typedef {{sitting: Table, lines: BoardLine[]}} Owed
 * @typedef {{text: string, score: number}} Typed
 */

const RETRY_MS = 3000;
const LEFT_BEHIND = { playing: true, in_break: false, next_seats: [], half_time: null, owed: [] };

const calls = tournament();

/** @param {import("./table.js").Seat} seat */
export function boardEntry({ feed, follow, table, token, turn }) {
  const [seats, boards, pad] = [
    h("div", { class: "sides" }),
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
  ];
  const [halves, late] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const receipt = h("p", { class: "notice good", role: "status" });
  /** @type {TableNow | null} What is played at the table, if it is this phone's. */
  let present = null;
  /** @type {Owed[]} Boards that were left behind. The phone goes back to them only when it is asked to. */
  let owed = [];
  /** @type {string | null} The one of those that it has gone back to. */
  let finishing = null;
  /** @type {string | null} The key of a board that is picked out of turn, or entered again. */
  let picked = null;
  /** @type {Set<string>} Answered, but not yet in what was last read. */
  const sent = new Set();
  /** @type {Map<number | undefined, Typed>} What this phone has entered, by its event. The service tells no table's link a hidden line. */
  const own = new Map();
  /** @type {{key: string, board: number, text: string, stands: boolean} | null} The last line that was answered. */
  let answered = null;
  let position = 0;

  const keyOf = (/** @type {Record<string, any>} */ line) => `${line.match} ${line.table} ${line.board}`;
  const held = (/** @type {BoardLine} */ line) =>
    sent.has(keyOf(line)) || waiting().some((entry) => keyOf(entry.command) === keyOf(line));

  /** @type {(round: number, line: BoardLine, result: string, text: string) => void} */
  const send = (round, { match, board, ns, ew }, result, text) => {
    picked = null;
    answered = null;
    const shown = { round, match, table, board, ns: ns.entrant, ew: ew.entrant, ns_pair: ns.pair, ew_pair: ew.pair };
    post({ type: "report_board", ...shown, result }, text, token);
  };

  const goBack = (/** @type {Owed | null} */ to) => {
    finishing = to && JSON.stringify(turnOf(to.sitting));
    show();
  };

  /**
   * The contract is repeated only while its players are here, since the next pair to sit here has yet to play it.
   * @param {BoardLine[]} lines Those that are being played.
   */
  function showReceipt(lines) {
    const last = answered;
    const visible =
      last &&
      (sent.has(last.key) || lines.some((line) => keyOf(line) === last.key && (last.stands || own.has(line.position))));
    paint(
      receipt,
      [last, visible],
      () =>
        last && [
          h("b", null, say("Sent.")),
          " ",
          visible ? last.text : `${boardName(last.board)}.`,
          last.stands && ` ${say("This board had a result already. If yours differs, the director decides.")}`,
        ],
    );
  }

  function show() {
    const earlier = owed.find((each) => JSON.stringify(turnOf(each.sitting)) === finishing);
    if (!earlier) finishing = null;
    const now = earlier ? { ...earlier, ...LEFT_BEHIND } : present;
    paint(late, [owed, finishing], () =>
      earlier
        ? h(
            "p",
            { class: "notice warn" },
            say("You are entering round {round}.", { round: earlier.sitting.round }),
            " ",
            h("button", { class: "small", onclick: () => goBack(null) }, sayAs("do not change it", "Leave it")),
          )
        : token && owed.map((each) => owedNotice(each, () => goBack(each))),
    );
    const lines = now?.lines ?? [];
    showReceipt(now?.playing ? lines : []);
    const open = now?.playing && token ? lines.filter((line) => line.status === "missing" && !held(line)) : [];
    const disputed = lines.find((each) => each.status !== "missing" && keyOf(each) === picked);
    const line = disputed ?? open.find((each) => keyOf(each) === picked) ?? open[0];
    const pick = (/** @type {BoardLine | null} */ each) => {
      picked = each && keyOf(each);
      show();
    };
    const chip = (/** @type {BoardLine} */ each) =>
      h(
        "button",
        { "aria-pressed": each === line, "aria-label": boardName(each.board), onclick: () => pick(each) },
        each.board,
      );
    paint(seats, [now?.sitting.ns, now?.sitting.ew], () =>
      now
        ? [side(axisName("NS"), seatName(now.sitting.ns)), side(axisName("EW"), seatName(now.sitting.ew))]
        : turn.vacancy,
    );
    paint(pad, [line, open.map((each) => each.board), now?.playing, now?.in_break], () => [
      open.length > 1 &&
        h("div", { class: "row", role: "group", "aria-label": say("Boards to enter") }, open.map(chip)),
      disputed &&
        h(
          "p",
          { class: "notice warn" },
          say("Enter the right result. The recorded one stands until the director decides."),
          " ",
          h("button", { class: "small", onclick: () => pick(null) }, sayAs("do not change it", "Leave it")),
        ),
      line && now
        ? padFor(now.sitting.round, line)
        : now &&
          !now.playing &&
          h(
            "p",
            { class: "notice" },
            now.in_break
              ? say("Break. Wait for the director to start the next half.")
              : now.sitting.status === "pending" && feed.get("overview").rules.segment_boards
                ? say("This table has entered its boards. Any further segment starts when the other table has too.")
                : say("This table has entered all its boards."),
          ),
    ]);
    paint(halves, [now?.next_seats, now?.half_time, now?.sitting.match], () => now && aboutHalves(now));
    const entered = lines.filter((each) => each.status !== "missing");
    const typed = entered.map((each) => (now?.playing ? own.get(each.position) : undefined));
    paint(
      boards,
      [entered, typed],
      () =>
        entered.length > 0 && [
          h(
            "ul",
            { class: "lines" },
            entered.map((each, at) => enteredLine(each, typed[at], token ? () => pick(each) : null)),
          ),
        ],
    );
  }

  /** @type {{key: string, element: HTMLElement} | undefined} A half-made entry survives other boards' news. */
  let current;
  const padFor = (/** @type {number} */ round, /** @type {BoardLine} */ line) => {
    const key = JSON.stringify([keyOf(line), line.ns, line.ew]);
    if (current?.key !== key) {
      const heading = h(
        "div",
        null,
        h("h2", null, boardName(line.board)),
        h("p", { class: "muted small" }, conditions(line)),
      );
      current = {
        key,
        element: h(
          "div",
          { class: "stack" },
          heading,
          contractPad(line, (result, text) => send(round, line, result, text)),
        ),
      };
    }
    return current.element;
  };

  const reload = coalesced(async () => {
    const covered = [...sent];
    /** @type {TableNow | null} */
    let now = null;
    try {
      now = await calls.call("GET", `bridge/tables/${table}`, {
        token: token ?? undefined,
        query: { min_position: position || null },
      });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (unanswered(error)) return void setTimeout(reload, RETRY_MS);
    }
    const idle = !now || (!now.playing && now.sitting.round < feed.get("overview").current_round);
    present = turn.owns(now && !idle ? turnOf(now.sitting) : null) ? now : null;
    owed = now?.owed.filter((each) => present || turn.fits(turnOf(each.sitting))) ?? [];
    for (const key of covered) sent.delete(key);
    show();
  });

  const changes = `position:table=${table}`;
  follow(changes);
  afterEveryEvent(feed, reload, changes);
  feed.on("overview", reload);
  onOutbox((answer) => {
    if (answer?.ack) {
      const { command, text } = answer.entry;
      sent.add(keyOf(command));
      const stands = answer.ack.said.some((said) => said.includes(" was reported as "));
      const score = Number(/\(([+-]\d+)\)/.exec(answer.ack.said[0] ?? "")?.[1] ?? 0); // As in `4S N = (+620)`.
      if (!stands) own.set(answer.ack.position, { text, score });
      position = answer.ack.position;
      answered = { key: keyOf(command), board: command.board, text, stands };
      reload();
    }
    show();
  });
  return h("div", { class: "stack" }, receipt, late, h("section", { class: "card stack" }, seats, pad, halves, boards));
}

/** @param {Table} sitting */
function turnOf({ match, ns, ew }) {
  return { match, players: JSON.stringify([ns, ew].map((seat) => [seat.entrant, seat.pair]).sort()) };
}

/** @type {(owed: Owed, enter: () => void) => HTMLElement} */
function owedNotice({ sitting: { round, ns, ew }, lines }, enter) {
  const owed = {
    count: lines.length,
    round,
    boards: runs(lines.map((each) => each.board)),
    ns: seatName(ns),
    ew: seatName(ew),
  };
  return h(
    "p",
    { class: "muted small" },
    sayCounted(
      "Round {round} has no result here for board {boards}, {ns} against {ew}.",
      "Round {round} has no result here for boards {boards}, {ns} against {ew}.",
      owed,
    ),
    " ",
    h("button", { class: "small", onclick: enter }, say("Finish round {round}", { round })),
  );
}

/** @type {(title: string, name: string) => HTMLElement} */
function side(title, name) {
  return h("div", null, h("span", { class: "eyebrow" }, title), h("b", null, name));
}

/** @param {TableNow} now */
function aboutHalves({ sitting, half_time, next_seats }) {
  const score = half_time && [sitting.ns, sitting.ew].map((seat, at) => `${seat.name} ${number(half_time[at])}`);
  const goes = (/** @type {NextSeat} */ { pair, table, direction, boards }) =>
    h(
      "li",
      null,
      h("b", null, say("{name}, pair {pair}", { name: seatName(pair), pair: pair.pair })),
      ": ",
      say("table {table} {seats}, boards {boards}", { table, seats: axisLetters(direction), boards: runs(boards) }),
    );
  return [
    score && h("p", { class: "notice" }, h("b", null, `${say("Half time")}: `), score.join(", ")),
    next_seats.length > 0 && [h("h3", null, say("Second half")), h("ul", { class: "lines" }, next_seats.map(goes))],
  ];
}

/** @type {(line: BoardLine, typed: Typed | undefined, dispute: (() => void) | null) => HTMLElement} */
function enteredLine({ board, result, score: recorded }, typed, dispute) {
  const score = result ? recorded : typed?.score;
  const points = score ? `${axisLetters(score > 0 ? "NS" : "EW")} ${number(Math.abs(score))}` : "";
  return h(
    "li",
    { class: "row" },
    (result || !typed) && h("b", null, boardName(board)),
    h("span", { class: "grow" }, result ? withSuits(result) : (typed?.text ?? sayAs("of a result", "entered"))),
    points,
    dispute &&
      h(
        "button",
        { class: "small quiet", "aria-label": say("Board {board} is wrong", { board }), onclick: dispute },
        say("Wrong?"),
      ),
  );
}
