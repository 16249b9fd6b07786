/** What a round with no opponent is called. It imports nothing, so that walls and other sites can use it too. */

/** @type {Record<string, string>} */
const USUAL = {
  bye: "Bye",
  rest: "Bye",
  free_bye: "Bye",
  full_bye: "Full-point bye",
  half_bye: "Half-point bye",
  zero_bye: "Zero-point bye",
  absent: "Not playing",
  forfeit_win: "Forfeit win",
  forfeit_loss: "Forfeit loss",
};

/** @type {Record<string, Record<string, string>>} By family of sports. */
const OWN = {
  bridge: {
    bye: "Sit-out",
    rest: "Sit-out",
    free_bye: "Sit-out",
    full_bye: "Full sit-out",
    half_bye: "Sit-out at average",
    zero_bye: "Sit-out for nothing",
  },
};

/**
 * @param {{family: string}} sport
 * @param {string} [kind] Why someone has no opponent. By default, because the pairing left them over.
 */
export function withoutGame({ family }, kind = "bye") {
  return OWN[family]?.[kind] ?? USUAL[kind] ?? "";
}
