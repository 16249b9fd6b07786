/** What a sport adds to the console beyond its notation. */

import { bridge } from "./bridge.js";

/** @import { Child } from "../../dom.js" */
/** @import { Entrant, Match } from "../../kit/types.js" */
/**
 * @typedef {object} Extras
 * @property {(match: Match) => Promise<void>} [open] What Enter does in a result that was left as it is.
 * @property {(match: Match) => Child} [controls] Beside a match's result.
 * @property {(match: Match) => (HTMLElement | false)[]} [matchChoices]
 * @property {(round: number) => (HTMLElement | false)[]} [roundChoices]
 * @property {(entrant: Entrant) => (HTMLElement | false)[]} [entrantChoices]
 * @property {Record<string, string>} [about] Further details of the tournament, each with its field's label.
 * @property {string} [leaving] What withdrawing does to an entrant's results.
 * @property {() => (HTMLElement | false)[]} [entryButtons] Further ways to enter the field.
 * @property {() => (HTMLElement | false)[]} [eventButtons] What else there is to set up, at the foot of the Run tab.
 */

/** @type {Record<string, Extras>} */
const EXTRAS = { bridge };

/** @type {(sport: {family: string}) => Extras} */
export const extrasOf = (sport) => EXTRAS[sport.family] ?? {};
