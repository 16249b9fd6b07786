/**
 * The pad for a show court: one tap a rally, or a game. The service keeps the score. The phone sends the whole list
 * of taps, which is safe to repeat, and keeps it while there is no signal.
 */

import { Problem, tournament } from "../api.js";
import { fill, h, write } from "../dom.js";
import { select } from "../kit/forms.js";
import { unanswered } from "../kit/sending.js";
import { say, sayAs, sayCounted } from "../language.js";
import { keptAs } from "../section.js";
import { recall, store } from "../storage.js";
import { inTime, warnOnLeaving } from "./outbox.js";

/** @import { Match } from "../kit/types.js" */
/** @typedef {{games: number[][], won: number[] | null, points: string[] | null, decided: string | null}} Score */
/** @typedef {{score: Score, gains: number[][]}} Live */

const RETRY_MS = 2000;

const calls = tournament();

/**
 * @param {import("./table.js").Seat} seat
 * @param {Match} match
 * @param {(result: string) => void} offer
 * @param {HTMLElement} instead The form that the pad replaces while it is open.
 */
export function livePad({ feed, family, token, follow }, match, offer, instead) {
  // Taps that wait for a signal belong to these two sides, whoever has the match's id when it comes back.
  const [kept, topic] = [keptAs("rallies", `${match.match}.${match.sides}`), `live:${match.match}`];
  const { title, gains: worths } = family.live ?? { title: "", gains: [1] };
  /** @type {Live | null} As the service last told it. */
  let known = null;
  /** @type {number[][] | null} Every tap, while the service has not got them all. */
  let unsent = recall(kept);
  let [sending, stalled] = [false, false];

  const taps = () => unsent ?? known?.gains ?? [];
  const keep = (/** @type {number[][] | null} */ gains) => {
    unsent = gains;
    store(kept, gains);
    draw();
  };
  const change = (/** @type {number[][]} */ gains) => {
    write(refusal, "");
    keep(gains);
    push();
  };

  async function push() {
    const gains = unsent;
    if (sending || !gains || !element.isConnected) return;
    sending = true;
    try {
      const body = { type: "set", gains, sides: match.sides };
      known = await inTime(calls.call("POST", `live/${match.match}`, { body, token }));
      stalled = false;
      keep(unsent === gains ? null : unsent);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      stalled = unanswered(problem);
      // Taps made without a signal may have run past the end of the match. The last one goes until the rest fit.
      const rest = problem.code === "match_over" ? gains.slice(0, -1) : null;
      if (!stalled) write(refusal, problem.detail);
      keep(stalled ? unsent : rest);
    }
    sending = false;
    if (unsent) setTimeout(push, stalled ? RETRY_MS : 0);
  }

  const worth = select(
    { "aria-label": say("What the game was worth") },
    worths.map((each) => [each, sayCounted("Worth {count} point", "Worth {count} points", { count: each })]),
  );
  const figures = match.names.map(() => h("b"));
  const tap = (/** @type {number} */ side) => {
    change([...taps(), [side, Number(worth.value)]]);
    worth.selectedIndex = 0;
  };
  const buttons = match.names.map((name, side) =>
    h(
      "button",
      { onclick: () => tap(side) },
      figures[side],
      h("span", { class: "unseen" }, ` ${sayAs("before a name", "Point to")} `),
      name,
    ),
  );
  const undo = h("button", { onclick: () => change(taps().slice(0, -1)) }, say("Undo the last"));
  const court = h("div", { class: "rally" }, buttons);
  const ends = h("button", { onclick: () => court.append(court.children[0]) }, say("Change ends"));
  const finish = h(
    "button",
    { class: "primary big", onclick: () => known?.score.decided && offer(known.score.decided) },
    say("Send the result"),
  );
  const [games, behind] = [
    h("p", { class: "centred", "aria-live": "polite" }),
    h("p", { class: "notice warn", role: "status" }),
  ];
  const refusal = h("p", { class: "notice bad", role: "alert" });
  const pad = h(
    "div",
    { class: "stack", hidden: true },
    worths.length > 1 && worth,
    court,
    games,
    behind,
    refusal,
    finish,
    h("div", { class: "row spread" }, undo, ends),
  );

  function draw() {
    const score = known?.score;
    const now = score?.points ?? score?.games.at(-1) ?? [0, 0];
    const ahead = taps().slice(known?.gains.length ?? 0);
    for (const [side, figure] of figures.entries()) {
      const more = ahead.reduce((sum, [scorer, points]) => sum + (scorer === side ? points : 0), 0);
      fill(figure, now[side], stalled && more > 0 && h("small", null, ` +${more}`));
      buttons[side].disabled = !unsent && (!score || !!score.decided);
    }
    write(games, score?.won ? score.games.map((game) => game.join("–")).join("  ·  ") : "");
    write(behind, stalled && unsent ? say("No signal. Go on scoring: it is all sent when the signal is back.") : "");
    finish.hidden = !score?.decided || !!unsent;
    undo.disabled = !taps().length;
  }

  const toggle = h("button", { class: "quiet", onclick: () => open(!!pad.hidden) }, title);
  const open = (/** @type {boolean} */ wanted) => {
    [pad.hidden, instead.hidden] = [!wanted, wanted];
    write(toggle, wanted ? say("Enter the final score instead") : title);
  };
  const element = h("div", { class: "stack" }, pad, toggle);
  const stop = feed.on(topic, (/** @type {Live | null} */ live) => {
    if (!known && live?.gains.length) open(true);
    known = live;
    if (live) draw();
    else if (!element.isConnected) stop();
  });
  warnOnLeaving(() => element.isConnected && !!unsent);
  follow(topic);
  open(!!unsent);
  draw();
  setTimeout(push);
  return element;
}
