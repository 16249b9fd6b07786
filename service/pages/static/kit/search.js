/** Finding someone by a few typed letters. */

/** @type {Record<string, string>} Letters that Unicode does not take apart into a plain letter and a mark. */
const LETTERS = { ø: "o", ł: "l", ß: "ss", æ: "ae", œ: "oe", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h", ŧ: "t", ŋ: "n" };
/** @type {Record<string, string>} How people write these where their keyboard lacks them. */
const SPELLED = { ø: "oe", ö: "oe", ä: "ae", ü: "ue", å: "aa", đ: "dj" };

/** @param {string} text */
function plain(text) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’ʼ]/gu, "");
  return [...bare].map((letter) => LETTERS[letter] ?? letter).join("");
}

/**
 * Whether a text holds every word that was searched for, whatever its case and accents.
 * @param {string} text
 * @param {string} search
 */
export function found(text, search) {
  if (!search) return true;
  const spelled = [...text.normalize("NFC").toLowerCase()].map((letter) => SPELLED[letter] ?? letter).join("");
  const haystack = plain(`${text} ${spelled}`);
  return plain(search)
    .split(/[\s,-]+/)
    .every((word) => haystack.includes(word));
}

/** @param {{members?: {name: string}[]}} entrant */
export function membersOf({ members = [] }) {
  return members.map((each) => each.name).join(" ");
}

/**
 * The members of each pair or team, for a list that shows only its name. They are read whenever a search begins.
 * @param {HTMLInputElement} finder
 * @param {() => Promise<{entrants: {name: string, members?: {name: string}[]}[]}>} read
 * @param {() => void} searchAgain
 * @returns {(names: string[]) => string} These names, with their members'.
 */
export function withMembers(finder, read, searchAgain) {
  /** @type {Map<string, string>} */
  let members = new Map();
  let asked = false;
  finder.addEventListener("blur", () => {
    asked = false;
  });
  finder.addEventListener("input", async () => {
    if (asked) return;
    asked = true;
    const answer = await read().catch(() => null);
    asked = !!answer;
    if (!answer) return;
    members = new Map();
    for (const each of answer.entrants) members.set(each.name, `${members.get(each.name) ?? ""} ${membersOf(each)}`);
    searchAgain();
  });
  return (names) => names.map((name) => `${name} ${members.get(name) ?? ""}`).join(" ");
}
