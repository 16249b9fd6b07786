/** What a round with no opponent is called. Walls and other sites use it too. */

import { say } from "../language.js";

/** @type {Record<string, string>} */
const USUAL = {
  bye: say("Bye"),
  rest: say("Bye"),
  free_bye: say("Bye"),
  full_bye: say("Full-point bye"),
  half_bye: say("Half-point bye"),
  zero_bye: say("Zero-point bye"),
  absent: say("Not playing"),
  forfeit_win: say("Forfeit win"),
  forfeit_loss: say("Forfeit loss"),
};

/** @type {Record<string, Record<string, string>>} By family of sports. */
const OWN = {
  bridge: {
    bye: say("Sit-out"),
    rest: say("Sit-out"),
    free_bye: say("Sit-out"),
    full_bye: say("Full sit-out"),
    half_bye: say("Sit-out at average"),
    zero_bye: say("Sit-out for nothing"),
  },
};

/**
 * @param {{family: string}} sport
 * @param {string} [kind] Why someone has no opponent. By default, because the pairing left them over.
 */
export function withoutGame({ family }, kind = "bye") {
  return OWN[family]?.[kind] ?? USUAL[kind] ?? "";
}
