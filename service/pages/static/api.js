/**
 * Calls to the API, and the keeping of tokens.
 *
 * A sign-in link holds its token in the fragment (`#token=…`), which a browser never sends. The token is taken out
 * of the address and kept under the tournament that it is for, so that one browser can hold several links.
 */

import { fetchInTurn } from "./in-turn.js";
import { language, say } from "./language.js";
import { inAddress, section as ownSection } from "./section.js";
import { keptNames, recall, store } from "./storage.js";

const STORE = "roundbook.tokens";
const SIGNED_OUT = "roundbook.signed-out";
const OUTBOX = "roundbook.outbox.";
/** What outlasts signing out, since it holds no token. Anything else that a page keeps is removed. */
const LASTING = /^roundbook\.(signed-out|unanswered|erasures|me|turn|rallies)(\.|$)/;
const EVERYWHERE = "*";
const PATIENCE_MS = 90000;

/** Why a call failed. `status` is 0 if no answer came, and then the call may be repeated with the same key. */
export class Problem extends Error {
  /** @param {{status: number, code: string, detail: string, field?: string, command?: number}} problem */
  constructor({ status, code, detail, field, command }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.field = field;
    this.command = command;
  }
}

/** @type {() => Record<string, string>} */
const kept = () => recall(STORE) ?? {};

/** @type {(tokens: Record<string, string>) => void} */
const keep = (tokens) => store(STORE, tokens);

/**
 * The token for a tournament (by default the page's own), or else the one for the whole service.
 * @param {string | null} [tournament]
 * @returns {string | null}
 */
export function token(tournament = document.body.dataset.t) {
  const tokens = new Map(Object.entries(kept()));
  const own = new URLSearchParams(location.search).get("token");
  return own ?? tokens.get(tournament ?? EVERYWHERE) ?? tokens.get(EVERYWHERE) ?? null;
}

/** The tournaments for which this browser holds a link of their own. */
export function linkedTournaments() {
  return Object.keys(kept()).filter((each) => each !== EVERYWHERE);
}

/**
 * Checks a token and keeps it. The newest link wins: one for the whole service replaces all others.
 * @param {string} given
 * @returns {Promise<any>} Whose it is, as `GET /me` says.
 */
export async function signIn(given) {
  const me = await api("GET", "/me", { token: given });
  keep(me.tournament ? { ...kept(), [me.tournament]: given } : { [EVERYWHERE]: given });
  return me;
}

const secrets = () => keptNames().filter((name) => name.startsWith("roundbook.") && !LASTING.test(name));

/** Whether signing out would remove anything: a sign-in, a table's code, or the links that this browser has made. */
export function holdsTokens() {
  const holds = (/** @type {string} */ name) =>
    name.startsWith(OUTBOX)
      ? recall(name).some((/** @type {any} */ entry) => entry.token)
      : Object.keys(recall(name) ?? {}).length > 0;
  return secrets().some(holds);
}

/** Removes every token from this browser. A result that waited to be sent stays readable, to be entered again. */
export function signOut() {
  const unsent = say("This browser was signed out before it was sent. Enter it again.");
  const disarmed = (/** @type {any} */ entry) => ({ ...entry, token: null, refused: entry.refused ?? unsent });
  for (const name of secrets()) store(name, name.startsWith(OUTBOX) ? recall(name).map(disarmed) : null);
  store(SIGNED_OUT, Date.now());
  history.replaceState(null, "", location.pathname + (inAddress() ? `?section=${encodeURIComponent(ownSection)}` : ""));
}

// Other tabs, and pages that the Back button brings back, still hold tokens in memory and on show.
const lastSignOut = recall(SIGNED_OUT);
for (const kind of ["storage", "pageshow"])
  addEventListener(kind, () => recall(SIGNED_OUT) !== lastSignOut && location.reload());

/**
 * Takes the token out of the address, if there is one. Await it before a page's first call.
 * @returns {Promise<any>} Whose it is, or null without one. Throws a `Problem` for a bad one.
 */
export async function takeLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const given = fragment.get("token");
  if (!given) return null;
  const me = await signIn(given);
  // Without its token a delayed screen would run ahead, after a reload where nothing is kept or another link signs in.
  rewriteAddress(me.role === "viewer" && me.delay > 0);
  return me;
}

/**
 * Takes the token out of the fragment.
 * @param {boolean} pinned Whether it goes into the query, where it holds for this page alone and outlasts a reload.
 */
export function rewriteAddress(pinned) {
  const [fragment, query] = [location.hash.slice(1), location.search].map((part) => new URLSearchParams(part));
  const given = fragment.get("token");
  if (!given) return;
  fragment.delete("token");
  if (pinned) query.set("token", given);
  const rest = String(fragment).replace(/=$/, "");
  history.replaceState(null, "", location.pathname + (String(query) && `?${query}`) + (rest && `#${rest}`));
}

/** A fresh idempotency key. */
export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}

/**
 * @typedef {object} Call
 * @property {any} [body] Sent as JSON, unless it is a `Blob` or a `File`.
 * @property {Record<string, string | number | boolean | null | undefined>} [query]
 * @property {string} [key] An idempotency key.
 * @property {string | null} [token] Instead of the kept one.
 * @property {boolean} [raw] Gives the `Response`, for a download.
 * @property {number} [patience] How many milliseconds to wait, for a long upload.
 */

/**
 * Calls a route under /api/v1, and returns its JSON or throws a `Problem`.
 * @param {string} method
 * @param {string} path Such as `/tournaments`.
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function api(method, path, call = {}) {
  const url = new URL(`/api/v1${path}`, import.meta.url);
  for (const [name, value] of Object.entries({ lang: language, ...call.query }))
    if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
  const bearer = call.token === undefined ? token(path.match(/^\/tournaments\/([^/]+)/)?.[1]) : call.token;
  const json = call.body !== undefined && !(call.body instanceof Blob);
  const headers = {
    ...(bearer && { Authorization: `Bearer ${bearer.replace(/[^ -~]/g, "?")}` }),
    ...(call.key && { "Idempotency-Key": call.key }),
    ...(json && { "Content-Type": "application/json" }),
  };
  const body = json ? JSON.stringify(call.body) : call.body;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), call.patience ?? PATIENCE_MS);
  let response;
  let answer;
  try {
    response = await fetchInTurn(url, { method, headers, body, signal: patience.signal });
    if (response.ok && call.raw) return response;
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Problem({
      status: 0,
      code: "unreachable",
      detail: say("The server does not answer. Check the network."),
    });
  }
  if (response.ok) return answer;
  if (answer.code === "bad_token" || answer.code === "link_revoked")
    keep(Object.fromEntries(Object.entries(kept()).filter(([, each]) => each !== bearer)));
  throw new Problem(answer);
}

/**
 * The calls of one tournament, by default the page's own, and in the page's section. A call's query may name another.
 * @param {string} [id]
 * @param {string} [section]
 */
export function tournament(id = document.body.dataset.t ?? "", section = ownSection) {
  const root = `/tournaments/${encodeURIComponent(id)}`;
  /** @type {(method: string, path?: string, options?: Call) => Promise<any>} */
  const call = (method, path, options) =>
    api(method, path ? `${root}/${path}` : root, {
      ...options,
      query: { section: inAddress(section), ...options?.query },
    });
  return {
    id,
    section,
    call,
    /** @type {(path?: string, query?: Call["query"]) => Promise<any>} */
    get: (path, query) => call("GET", path, { query }),
    /** @type {(commands: object | object[], key?: string) => Promise<any>} One command, or several as one. */
    send: (commands, key = newKey()) => call("POST", "commands", { body: commands, key }),
  };
}
