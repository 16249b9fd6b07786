/** Racket sports: a score for each game or set. */

import { h } from "../dom.js";
import { form, labelled, refusal, select } from "../kit/forms.js";
import { say, sayAs } from "../language.js";

/** @import { Match } from "../kit/types.js" */
/** @typedef {{target: number, cap: number | null, win_by: number, name: string, match_tiebreak: boolean}} Format */

/** @type {(sport: string, teams?: boolean) => Partial<import("./index.js").Family>} */
export const racket = (sport, teams) => ({
  table: sport === "table-tennis" ? "table" : "court",
  settings: ["best_of", "game_to", "set_to", "tie"],
  resultWidth: 22,
  queued: true,
  hint: ({ sport }) => [
    "Type every score, first side first, as in ",
    h("kbd", null, sport.example),
    ", then Enter. For a retirement, end with ",
    h("kbd", null, "first retired"),
    " or ",
    h("kbd", null, "second retired"),
    ".",
  ],
  winner,
  pad,
  boxes: (match) => formats(match).map((_, at) => title(match, at)),
  live: { title: say("Score rally by rally"), gains: [1] },
  ...(teams && TIES),
});

/** @type {Partial<import("./index.js").Family>} */
const TIES = {
  entrant: "team",
  parts: "Rubbers",
  hint: ({ sport }) => ["Press Enter for a tie’s rubbers, and type each as in ", h("kbd", null, sport.example), "."],
};

/** @param {string} result */
function winner(result) {
  if (result.includes("retired")) return result.includes("first") ? 1 : 0;
  // Whoever takes the last game takes the match.
  const last = [...result.replace(/\(.*?\)/g, "").matchAll(/(\d+)-(\d+)/g)].at(-1);
  return last ? Number(Number(last[2]) > Number(last[1])) : null;
}

/** @type {(match: Match) => Format[]} */
function formats({ facts = {} }) {
  return Array.from({ length: facts.best_of }, (_, at) => (at === facts.best_of - 1 ? facts.decider : facts.game));
}

/** @type {(match: Match, at: number) => string} */
function title(match, at) {
  return formats(match)[at].match_tiebreak
    ? sayAs("of a racket match", "Tie-break")
    : match.facts?.game.name === "set"
      ? say("Set {number}", { number: at + 1 })
      : sayAs("of a racket match", "Game {number}", { number: at + 1 });
}

/** @type {(match: Match, offer: (result: string) => void) => HTMLElement} */
function pad(match, offer) {
  const games = formats(match).map((_, at) => {
    const box = (/** @type {string} */ name, /** @type {number} */ side) =>
      h("input", {
        name: `${at}-${side}`,
        inputmode: "numeric",
        maxlength: 3,
        "aria-label": `${title(match, at)}, ${name}`,
      });
    return h(
      "div",
      { class: "game", "data-field": `game-${at}` },
      h("span", null, title(match, at)),
      match.names.map(box),
    );
  });
  const endings = [
    ["", say("It was played out")],
    ...match.names.map((name, at) => [at ? "second" : "first", say("{name} retired", { name })]),
  ];
  return form(
    null,
    (values) => offer(resultOf(match, values)),
    h(
      "div",
      { class: "game" },
      h("span"),
      match.names.map((name) => h("b", null, name)),
    ),
    games,
    labelled(say("How it ended"), select({ name: "retired" }, endings)),
    h("div", { class: "stack actions" }, h("button", { class: "primary big" }, sayAs("button", "Next"))),
  );
}

/**
 * The result in the sport's notation. The service has the last word, but a phone with no signal must catch a slip
 * while the players are still there.
 * @param {Match} match
 * @param {Record<string, string>} values
 */
function resultOf(match, values) {
  const all = formats(match);
  const typed = all.map((_, at) => [values[`${at}-0`], values[`${at}-1`]]);
  while (typed.at(-1)?.every((each) => !each)) typed.pop();
  const [won, needed] = [[0, 0], (all.length + 1) / 2];
  for (const [at, pair] of typed.entries()) {
    const field = `game-${at}`;
    if (!pair.every((each) => /^\d+$/.test(each))) throw refusal(say("Write both sides’ scores."), field);
    if (won.includes(needed))
      throw refusal(say("The match was over at {score}. Clear this line.", { score: won.join("–") }), field);
    if (values.retired && at === typed.length - 1) break;
    const [first, second] = pair.map(Number);
    checkFinal(all[at], first, second, field);
    won[first > second ? 0 : 1]++;
  }
  if (!values.retired && !won.includes(needed))
    throw refusal(
      say("The match is the best of {number}, and stands at {score}.", { number: all.length, score: won.join("–") }),
      `game-${typed.length}`,
    );
  const games = typed.map((pair) => pair.map(Number).join("-"));
  return [...games, ...(values.retired ? [`${values.retired} retired`] : [])].join(" ");
}

/** @type {(format: Format, first: number, second: number, field: string) => void} */
function checkFinal({ target, cap, win_by, name }, first, second, field) {
  const winning = Math.min(Math.max(target, Math.min(first, second) + win_by), cap ?? Number.POSITIVE_INFINITY);
  if (first !== second && Math.max(first, second) === winning) return;
  const rule = {
    target,
    lead: cap ? say("{lead} or to {cap}", { lead: win_by, cap }) : win_by,
    score: `${first}–${second}`,
  };
  if (name === "game")
    throw refusal(say("A game is played to {target}, with a lead of {lead}, so it cannot end {score}.", rule), field);
  if (name === "set")
    throw refusal(say("A set is played to {target}, with a lead of {lead}, so it cannot end {score}.", rule), field);
  throw refusal(
    say("A match tie-break is played to {target}, with a lead of {lead}, so it cannot end {score}.", rule),
    field,
  );
}
