/** Bridge's seats in the page's language. The service names them in English, and any other text is left as it is. */

import { say, sayAs } from "../language.js";

/** @type {(words: Record<string, string>) => (key: string) => string} */
const lookUp = (words) => (key) => new Map(Object.entries(words)).get(key) ?? key;

export const seatLetter = lookUp({
  N: sayAs("seat", "N"),
  E: sayAs("seat", "E"),
  S: sayAs("seat", "S"),
  W: sayAs("seat", "W"),
});
export const seatWord = lookUp({ N: say("North"), E: say("East"), S: say("South"), W: say("West") });
export const axisLetters = lookUp({ NS: sayAs("seats", "NS"), EW: sayAs("seats", "EW") });
export const axisName = lookUp({ NS: say("North-South"), EW: say("East-West") });
