/**
 * The browser client of roundbook's live feed. It has no dependencies, so any site can import it.
 *
 *     const feed = new Feed({ tournament: "club-night", topics: ["standings:top=10", "clock"] });
 *     feed.on("standings:top=10", (table) => draw(table.rows));
 *     feed.onStatus(({ stale, since }) => markOffline(stale, since));
 *
 * It reconnects, resumes, measures the server's clock, and polls where sockets cannot get through.
 * Documents are never changed in place: a row that did not change is the same object as before.
 */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const REFUSED_RETRY_MS = 30000;
const FAILURES_BEFORE_POLLING = 2;
const PING_EVERY_MS = 60000;
const OFFSET_SAMPLES = 5;
const SLOW_TRIP_MS = 100;
const BAD_CURSOR = 4412;
const REFUSALS = [4400, 4401, 4403, 4404];

/**
 * @typedef {object} Options
 * @property {string} tournament The tournament's id.
 * @property {string | null} [section] By default, the first.
 * @property {string[]} topics Such as `standings`, `clock` or `topic("entrant", id)`.
 * @property {string | null} [token] A link's token. Public views need none.
 * @property {"hall" | null} [as] See only what the hall may, even with an official's token.
 * @property {string | null} [lang] The language of the views' words. By default, English.
 * @property {string} [server] The service's address. By default, where this module came from.
 * @property {Record<string, any>} [initial] Documents to show until the first ones arrive, by topic.
 * @property {number} [serverTime] The server's time, in ms, when the page was made: used until it is measured.
 * @property {number} [staleAfterMs] How long a silence means that the connection is lost.
 * @property {number} [pollEveryMs] How often to ask when polling.
 *
 * @typedef {object} Status
 * @property {"connecting" | "live" | "polling" | "offline" | "refused" | "closed"} state
 * @property {boolean} stale Whether what is shown may be out of date.
 * @property {number | null} since While stale: the server's time, in ms, at the last contact.
 * @property {string | null} reason Why the server refused.
 * @property {number | null} code The close code of that refusal.
 *
 * @typedef {(data: any, about: {topic: string, position: number}) => void} Listener
 */

export class Feed {
  /** The newest position heard of. */
  position = 0;
  /** @type {number | null} How many seconds this reader is held back. It is known once `onDelay` has been told. */
  delay = null;
  /** @type {Status} */
  status = { state: "connecting", stale: false, since: null, reason: null, code: null };

  #options;
  /** @type {Map<string, {data: any, tag?: string, receipt?: string, etag?: string | null}>} */
  #held = new Map();
  /** @type {Map<string, Set<Listener>>} */
  #listeners = new Map();
  /** @type {Set<(status: Status) => void>} */
  #watchers = new Set();
  /** @type {Set<(seconds: number) => void>} */
  #delayWatchers = new Set();
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {string | undefined} */
  #receipt;
  /** @type {{trip: number, offset: number}[]} */
  #samples = [];
  /** The server's time less `performance.now()`, which a change to the device's clock cannot move. */
  #offset;
  #contact = performance.now();
  #heard = 0;
  #pinged = 0;
  #failures = 0;
  #refusals = 0;
  #retry = 0;
  #ticker;
  #polled = Number.NEGATIVE_INFINITY;
  #polling = false;

  /** @param {Options} options */
  constructor(options) {
    const server = new URL(import.meta.url).origin;
    this.#options = { server, staleAfterMs: 12000, pollEveryMs: 2000, ...options };
    this.#offset = (options.serverTime ?? Date.now()) - performance.now();
    for (const [name, data] of Object.entries(options.initial ?? {})) this.#held.set(name, { data });
    this.#ticker = setInterval(() => this.#tick(), 250);
    addEventListener("online", this.#wake);
    addEventListener("offline", this.#lost);
    document.addEventListener("visibilitychange", this.#wake);
    this.#connect();
  }

  /**
   * Calls the listener with the topic's document now, if there is one, and after each change.
   * The document is null while its subject, such as a match, does not exist.
   * @param {string} name
   * @param {Listener} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    if (this.#held.has(name)) listener(this.get(name), { topic: name, position: this.position });
    return () => listeners.delete(listener);
  }

  /**
   * Calls the watcher with the status now, and after each change.
   * @param {(status: Status) => void} watcher
   * @returns {() => void} Stops watching.
   */
  onStatus(watcher) {
    this.#watchers.add(watcher);
    watcher(this.status);
    return () => this.#watchers.delete(watcher);
  }

  /**
   * Calls the watcher with the seconds by which the reader is held back, once that is known and after each change.
   * @param {(seconds: number) => void} watcher
   */
  onDelay(watcher) {
    this.#delayWatchers.add(watcher);
    if (this.delay !== null) watcher(this.delay);
    else if (this.status.state === "live") this.#askDelay();
  }

  /** A change of delay closes the socket, so it is enough to ask with each connection, and with each poll. */
  async #askDelay() {
    if (!this.#delayWatchers.size) return;
    const [url, { token }] = [this.#address("me"), this.#options];
    url.searchParams.delete("token");
    const me = await fetch(url, { headers: token ? { Authorization: `Bearer ${token}` } : {} })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!me) return void setTimeout(() => this.status.state === "live" && this.#askDelay(), this.#options.pollEveryMs);
    if (me.delay === this.delay) return;
    this.delay = me.delay;
    tell(this.#delayWatchers, me.delay);
  }

  /**
   * The topic's newest document, or undefined before the first.
   * @param {string} name
   */
  get(name) {
    return this.#held.get(name)?.data;
  }

  /** The server's time in ms, whatever this device's clock says. */
  now() {
    return performance.now() + this.#offset;
  }

  /**
   * Follows these topics instead. Those that stay are not sent again.
   * @param {string[]} topics
   */
  setTopics(topics) {
    if (topics.join() === this.#options.topics.join() || this.status.state === "closed") return;
    this.#options.topics = topics;
    for (const name of this.#held.keys()) if (!topics.includes(name)) this.#held.delete(name);
    this.#connect();
  }

  close() {
    this.#drop();
    clearInterval(this.#ticker);
    removeEventListener("online", this.#wake);
    removeEventListener("offline", this.#lost);
    document.removeEventListener("visibilitychange", this.#wake);
    this.#report("closed");
  }

  /** @param {string} path */
  #address(path) {
    const { server, tournament, token } = this.#options;
    const url = new URL(`${server.replace(/\/$/, "")}/api/v1/tournaments/${encodeURIComponent(tournament)}/${path}`);
    if (token) url.searchParams.set("token", token);
    if (this.#options.section) url.searchParams.set("section", this.#options.section);
    if (this.#options.lang) url.searchParams.set("lang", this.#options.lang);
    if (this.#options.as) url.searchParams.set("as", this.#options.as);
    return url;
  }

  #connect() {
    this.#drop();
    const { topics } = this.#options;
    const url = this.#address("feed");
    url.protocol = url.protocol.replace("http", "ws");
    url.searchParams.set("topics", topics.join());
    const log = topics.find(isLog);
    const receipt = log ? this.#held.get(log)?.receipt : this.#receipt;
    if (receipt) url.searchParams.set("receipt", receipt);
    const tags = topics.map((name) => this.#held.get(name)?.tag ?? "");
    if (tags.some(Boolean)) url.searchParams.set("have", tags.join());
    this.#heard = performance.now();
    try {
      this.#socket = new WebSocket(url);
    } catch {
      this.#lost();
      return;
    }
    this.#socket.onopen = () => this.#ping();
    this.#socket.onmessage = (event) => this.#receive(event.data);
    this.#socket.onclose = (event) => this.#closed(event);
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {CloseEvent} event */
  #closed({ code, reason }) {
    if (code === BAD_CURSOR) this.#forget();
    if (!REFUSALS.includes(code)) return this.#lost();
    // An unattended screen must come back if the tournament is restored or made public again.
    this.#drop();
    this.#report("refused", reason, code);
    const usual = Math.min(REFUSED_RETRY_MS, 1000 * 2 ** this.#refusals++);
    this.#retry = setTimeout(() => this.#connect(), usual * (0.5 + Math.random()));
  }

  /** Tries again after a random wait, so that a whole hall does not come back in the same instant. */
  #lost = () => {
    this.#drop();
    const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** ++this.#failures);
    this.#retry = setTimeout(() => this.#connect(), longest * (0.25 + 0.75 * Math.random()));
    if (this.status.state !== "polling") this.#report("offline");
  };

  /** A phone that slept may have lost its socket, and its steady clock may have stood still. */
  #wake = () => {
    if (document.hidden) return;
    this.#samples = [];
    if (this.#socket?.readyState !== WebSocket.OPEN) return this.#connect();
    this.#heard = Math.min(this.#heard, performance.now() - this.#options.staleAfterMs * 0.75);
    this.#ping();
  };

  /** Keeps the picture, but asks for everything afresh. */
  #forget() {
    this.#receipt = undefined;
    for (const [name, { data }] of this.#held) this.#held.set(name, { data });
  }

  #tick() {
    const now = performance.now();
    if (this.#socket && now - this.#heard > this.#options.staleAfterMs) this.#lost();
    if (now - this.#pinged > PING_EVERY_MS) this.#ping();
    const blocked = this.#failures >= FAILURES_BEFORE_POLLING && this.status.state !== "refused";
    if (blocked && !this.#polling && now - this.#polled > this.#options.pollEveryMs) this.#poll();
  }

  #ping() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#pinged = performance.now();
    this.#socket.send(JSON.stringify({ kind: "ping", echo: this.#pinged }));
  }

  /**
   * Trusts the quickest of the last few round trips: its two legs can differ the least.
   * @param {string} serverTime
   * @param {number} sent
   */
  #measure(serverTime, sent) {
    const trip = performance.now() - sent;
    const sample = { trip, offset: Date.parse(serverTime) - (sent + trip / 2) };
    const agrees = (/** @type {typeof sample} */ old) => Math.abs(old.offset - sample.offset) <= (old.trip + trip) / 2;
    this.#samples = [...this.#samples.filter(agrees), sample].slice(-OFFSET_SAMPLES);
    this.#offset = this.#samples.reduce((best, other) => (other.trip < best.trip ? other : best)).offset;
    // The first answer may have waited behind a large snapshot.
    if (this.#samples.length === 1 && trip > SLOW_TRIP_MS) this.#ping();
  }

  /** @param {string} text */
  #receive(text) {
    let message;
    let data;
    try {
      message = JSON.parse(text);
      data = message.kind === "patch" ? patched(this.get(message.topic), message.ops) : message.data;
    } catch {
      this.#forget();
      return this.#lost();
    }
    this.#heard = this.#contact = performance.now();
    this.#failures = this.#refusals = 0;
    this.position = message.position;
    this.#receipt = message.receipt;
    if (message.kind === "heartbeat") {
      if (typeof message.echo === "number") this.#measure(message.server_time, message.echo);
      else if (Math.abs(Date.parse(message.server_time) - this.now()) > 1000) this.#ping();
    } else if (message.kind === "snapshot" || message.kind === "patch") {
      // Until the first ping returns, a clock's own stamp is far better than this device's idea of the time.
      if (!this.#samples.length && data?.server_time) this.#offset = Date.parse(data.server_time) - performance.now();
      this.#keep(message.topic, { data, tag: message.tag, receipt: message.receipt });
    }
    this.#report("live");
  }

  async #poll() {
    this.#polling = true;
    const abort = new AbortController();
    const limit = setTimeout(() => abort.abort(), this.#options.staleAfterMs);
    const { topics } = this.#options;
    const asked = this.#samples.length && !topics.includes("clock") ? topics : [...new Set([...topics, "clock"])];
    const answers = await Promise.allSettled(asked.map((name) => this.#fetch(name, abort.signal)));
    clearTimeout(limit);
    this.#polling = false;
    this.#polled = performance.now();
    if (!this.#needsPolling()) return;
    const reached = answers.every((answer) => answer.status === "fulfilled");
    if (reached) this.#contact = performance.now();
    this.#report(reached ? "polling" : "offline");
  }

  #needsPolling() {
    return this.status.state === "offline" || this.status.state === "polling";
  }

  /**
   * @param {string} name
   * @param {AbortSignal} signal
   */
  async #fetch(name, signal) {
    const held = this.#held.get(name);
    const url = this.#address(isLog(name) ? "events" : "topic");
    const earlier = (isLog(name) && held?.data?.events) || [];
    if (isLog(name))
      url.searchParams.set("after", earlier[earlier.length - 1]?.position ?? name.match(/\d+$/)?.[0] ?? 0);
    else url.searchParams.set("name", name);
    const sent = performance.now();
    const response = await fetch(url, { signal, cache: "no-cache" });
    const data = await response.json();
    const absent = response.status === 404 && data.code === "nothing_to_show";
    if (!response.ok && !absent) throw new Error(data.detail);
    if (data.server_time) this.#measure(data.server_time, sent);
    const etag = absent ? "absent" : response.headers.get("ETag");
    if (!this.#needsPolling() || !this.#options.topics.includes(name) || (etag && etag === held?.etag)) return;
    if (earlier.length) data.events = data.events.length ? [...earlier, ...data.events] : earlier;
    this.position = data.position ?? this.position;
    this.#keep(name, { data: absent ? null : data, etag });
  }

  /**
   * @param {string} name
   * @param {{data: any, tag?: string, receipt?: string, etag?: string | null}} held
   */
  #keep(name, held) {
    const changed = held.data !== this.get(name);
    this.#held.set(name, held);
    if (changed) tell(this.#listeners.get(name) ?? [], held.data, { topic: name, position: this.position });
  }

  /**
   * @param {Status["state"]} state
   * @param {string | null} reason
   * @param {number | null} code
   */
  #report(state, reason = null, code = null) {
    if (state === "polling" || (state === "live" && this.status.state !== "live")) this.#askDelay();
    if (state === this.status.state) return;
    if (state === "live") this.delay = null;
    const stale = state !== "live" && state !== "polling";
    this.status = { state, stale, since: stale ? this.#contact + this.#offset : null, reason, code };
    tell(this.#watchers, this.status);
  }
}

/**
 * A topic's name with its options escaped: `topic("entrant", "ana")`, `topic("standings", { top: 10 })`.
 * @param {string} name
 * @param {string | number | Record<string, string | number | boolean | null | undefined>} [options]
 */
export function topic(name, options = {}) {
  if (typeof options !== "object") return `${name}:${encodeURIComponent(options)}`;
  const given = Object.entries(options).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return [name, ...given.map(([key, value]) => `${key}=${encodeURIComponent(String(value))}`)].join(":");
}

/**
 * The time left on a clock, its `countdown` or one of its `tables`, in ms: negative in overtime, null if it has none.
 * @param {{ends_at?: string | null, remaining_ms?: number | null}} clock
 * @param {number} now From `feed.now()`.
 */
export function timeLeft(clock, now) {
  return clock.ends_at ? Date.parse(clock.ends_at) - now : (clock.remaining_ms ?? null);
}

/**
 * A time left as a clock shows it: `54:59`, `1:30:00`, and `+0:12` in overtime.
 * @param {number} ms
 */
export function clockFace(ms) {
  const signed = Math.ceil(ms / 1000);
  const seconds = Math.abs(signed);
  const two = (/** @type {number} */ value) => String(Math.floor(value) % 60).padStart(2, "0");
  const lead = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${signed < 0 ? "+" : ""}${lead}:${two(seconds)}`;
}

/**
 * The document after a patch's operations. The one given is left as it was.
 * @param {any} data
 * @param {any[][]} operations
 */
export function patched(data, operations) {
  return operations.reduce((value, [name, path, ...rest]) => edited(value, path, name, rest), data);
}

/** @type {(value: any, path: (string | number)[], name: string, rest: any[]) => any} */
function edited(value, path, name, rest) {
  if (path.length) {
    const inner = edited(value[path[0]], path.slice(1), name, rest);
    if (!Array.isArray(value)) return { ...value, [path[0]]: inner };
    const rows = [...value];
    rows[Number(path[0])] = inner;
    return rows;
  }
  const [first, runs] = rest;
  switch (name) {
    case "set":
      return first;
    case "remove":
      return Object.fromEntries(Object.entries(value).filter(([key]) => key !== first));
    case "append":
      return [...value, ...first];
    case "arrange":
      return first.flatMap((/** @type {any} */ piece) =>
        Array.isArray(piece) ? value.slice(piece[0], piece[0] + piece[1]) : [piece.new],
      );
    case "add": {
      const rows = [...value];
      for (const [start, count, amount] of runs)
        for (let at = start; at < start + count; at++) rows[at] = { ...rows[at], [first]: rows[at][first] + amount };
      return rows;
    }
  }
  throw new Error(`${name} is not a patch operation`);
}

/** @param {string} name */
function isLog(name) {
  return name.split(":")[0] === "events";
}

/**
 * Calls each listener. One that throws is reported, and stops neither the others nor the feed.
 * @param {Iterable<(...values: any[]) => void>} listeners
 * @param {any[]} values
 */
function tell(listeners, ...values) {
  for (const listener of [...listeners]) {
    try {
      listener(...values);
    } catch (error) {
      setTimeout(() => {
        throw error;
      });
    }
  }
}
