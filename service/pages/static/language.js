/**
 * The page's language. What players read is written in English, inside one of the `say` functions, and is looked up in
 * the language's catalogue. The English must be a plain string there, so that `roundbook phrases` can find it.
 *
 * The service calls `speak` before a page's own scripts run. A page for which it does not is in English.
 */

/** @typedef {Record<string, string | number | null | undefined>} Values */
/** @typedef {Record<string, string | Record<string, string>>} Phrases A counted one has a form for each plural category. */

const PLACEHOLDER = /\{(\w+)\}/g;
/** What gettext puts between a context and its message. */
const IN_CONTEXT = "\u0004";
/** English pages write days and lists as the service does, unless the browser has an English of its own. */
const OUR_ENGLISH = "en-GB";

/** The code of the page's language, which is passed to views and feeds. It is null for English. */
export let language = /** @type {string | null} */ (null);
/** @type {Map<string, Phrases[string]>} */
let phrases = new Map();
let plurals = new Intl.PluralRules("en");
let point = ".";

/** @type {(code: string, given: Phrases) => void} */
export function speak(code, given) {
  language = code === "en" ? null : code;
  phrases = new Map(Object.entries(given));
  plurals = new Intl.PluralRules(code);
  point = (1.5).toLocaleString(code, { numberingSystem: "latn" }).charAt(1);
}

/** The locale for `Intl`: the page's language, in the reader's own variety if the browser has one. */
export function locale() {
  const own = navigator.languages.find((tag) => tag.split("-")[0] === (language ?? "en"));
  return own ?? language ?? OUR_ENGLISH;
}

/**
 * A figure that was written with a decimal point, with the language's own mark.
 * @param {string | number} figure
 */
export function marked(figure) {
  return String(figure).replace(".", point);
}

/** @type {(text: string, values: Values) => string} */
function filled(text, values) {
  return text.replace(PLACEHOLDER, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? marked(value) : (value ?? "");
  });
}

/** @type {(key: string, english: string) => string} */
function wording(key, english) {
  const found = phrases.get(key);
  return typeof found === "string" ? found : english;
}

/**
 * A whole sentence or label: `say("Round {round} of {rounds}", { round, rounds })`.
 * @param {string} english
 * @param {Values} [values]
 */
export function say(english, values = {}) {
  return filled(wording(english, english), values);
}

/**
 * The same for English that can mean two things: `sayAs("result", "Draw")`.
 * @param {string} context
 * @param {string} english
 * @param {Values} [values]
 */
export function sayAs(context, english, values = {}) {
  return filled(wording(context + IN_CONTEXT + english, english), values);
}

/**
 * A phrase whose form depends on its value `count`: `sayCounted("{count} board", "{count} boards", { count })`.
 * @param {string} one
 * @param {string} many
 * @param {Values & {count: number}} values
 */
export function sayCounted(one, many, values) {
  const forms = phrases.get(one);
  if (typeof forms !== "object") return filled(values.count === 1 ? one : many, values);
  return filled(forms[plurals.select(values.count)] ?? forms.other, values);
}

/**
 * A phrase with elements in it, as children for `h`: `sayAround("You play {name}.", { name: h("b", null, name) })`.
 * @param {string} english
 * @param {Record<string, import("./dom.js").Child>} values
 */
export function sayAround(english, values) {
  const parts = wording(english, english).split(PLACEHOLDER);
  return parts.flatMap((part, at) => (at % 2 ? [values[part]].flat(2) : part || []));
}

/**
 * Loads a wall or a sheet again if it was not served in its tournament's language. The service cannot tell that of a
 * private tournament or a named screen, and it may change while a wall is up. A page with `lang=` stays as it is.
 * @param {string} code The overview's `language`.
 */
export function followTournament(code) {
  const { follows } = document.documentElement.dataset;
  if (!follows || follows === code) return;
  document.documentElement.dataset.follows = code;
  const address = new URL(location.href);
  address.searchParams.set("follows", code);
  location.replace(address);
}
