/** The elements that embed.js offers to other websites. */

import { fill, h, write } from "./dom.js";
import { drawPart, NOT_DRAWN, partsOf } from "./draw/draw.js";
import { Feed, topic } from "./feed.js";
import { timeOfDay } from "./figures.js";
import { behind, whyRefused } from "./kit/live.js";
import { paintRows } from "./kit/paint.js";
import { language, say } from "./language.js";
import * as lists from "./screens/lists.js";
import { reading, TICK_MS } from "./screens/timer.js";
import { seriesList } from "./series/list.js";
import { addressOf, keepReading } from "./series/reading.js";

const STYLE = `
  :host { display: block; font-variant-numeric: tabular-nums }
  :host(roundbook-clock) { display: inline-block }
  :host([hidden]), p:empty { display: none }
  table { width: 100%; border-collapse: collapse; font: inherit; color: inherit }
  th, td { padding: 0.3em 0.5em; border-bottom: 1px solid #8885; text-align: left }
  th, p { font-size: 0.85em }
  p { margin: 0.4em 0 0 }
  .lead, .score, .figure { text-align: right }
  .middle { text-align: center }
  td.score, td.middle, .strong { font-weight: bold }
`;

/** Follows a tournament for as long as it is in the page. */
class Live extends HTMLElement {
  static observedAttributes = ["tournament", "section", "token", "top", "category"];

  /** @type {Feed | null} */
  feed = null;
  content = h("div");
  #status = h("p", { part: "status", role: "status" });

  constructor() {
    super();
    fill(this.attachShadow({ mode: "open" }), h("style", null, STYLE), this.content, this.#status);
  }

  /** @returns {string[]} */
  topics() {
    return [];
  }

  /** @param {any[]} _documents One for each topic. */
  draw(..._documents) {}

  connectedCallback() {
    this.feed?.close();
    const tournament = this.getAttribute("tournament");
    if (!tournament) return write(this.#status, 'Name the event, as in tournament="club-night".');
    const topics = this.topics();
    const feed = new Feed({
      lang: language,
      tournament,
      section: this.getAttribute("section"),
      topics,
      token: this.getAttribute("token"),
    });
    this.feed = feed;
    const changed = () => {
      const documents = topics.map((name) => feed.get(name));
      if (documents.includes(null)) fill(this.content, say("There is nothing to show under these attributes."));
      else if (documents.every(Boolean)) this.draw(...documents);
    };
    for (const name of topics) feed.on(name, changed);
    const report = () => {
      const { status } = feed;
      const offline = status.since
        ? say("Offline since {time}.", { time: timeOfDay(status.since) })
        : behind(feed.delay);
      write(this.#status, status.state === "refused" ? whyRefused(status) : offline);
    };
    feed.onStatus(report);
    // Another site may not make a request that carries a token, so only the public delay can be asked for.
    if (!this.getAttribute("token")) feed.onDelay(report);
  }

  disconnectedCallback() {
    this.feed?.close();
    this.feed = null;
  }

  attributeChangedCallback() {
    if (this.feed) this.connectedCallback();
  }

  /** @param {import("./screens/lists.js").List} list */
  drawList({ title, columns, items, remark, empty }) {
    const headings = columns.map(({ kind, title }) => h("th", { class: kind, part: "heading", scope: "col" }, title));
    const cells = (/** @type {any} */ item) =>
      columns.map(({ kind, text, strong }) =>
        h("td", { class: strong?.(item) ? "strong" : kind, part: "cell" }, h("bdi", null, text(item))),
      );
    const rows = items.map((item) => h("tr", { part: "row" }, cells(item)));
    const head = h("thead", null, h("tr", null, headings));
    const table = h("table", { part: "table", "aria-label": title }, head, h("tbody", null, rows));
    fill(this.content, items.length ? table : empty, h("p", null, remark));
  }
}

class Standings extends Live {
  topics() {
    return [topic("standings", { top: this.getAttribute("top"), category: this.getAttribute("category") })];
  }

  /** @param {any} table */
  draw(table) {
    this.drawList(lists.standings(table));
  }
}

/** A series has no feed, so it is read again every few seconds. */
class Series extends Live {
  static observedAttributes = ["series", "top", "category"];

  /** @type {(() => void) | null} */
  #stop = null;

  connectedCallback() {
    this.#stop?.();
    const [series, top, category] = Series.observedAttributes.map((name) => this.getAttribute(name));
    const address = addressOf(`/series/${encodeURIComponent(series ?? "")}/standings`, { top, category });
    this.#stop = series
      ? keepReading(address, (table, trouble) => this.drawList(seriesList(table, trouble)))
      : () => {};
    if (!series) fill(this.content, 'Name the series, as in series="winter".');
  }

  disconnectedCallback() {
    this.#stop?.();
    this.#stop = null;
  }

  attributeChangedCallback() {
    if (this.#stop) this.connectedCallback();
  }
}

class Pairings extends Live {
  topics() {
    return ["pairings", "live", "overview"];
  }

  /** @type {(round: any, live: any, overview: any) => void} */
  draw(round, live, overview) {
    this.drawList(lists.pairings(round, live, overview));
  }
}

class Draw extends Live {
  #drawing = h("div", { class: "draw", part: "draw" });
  #empty = h("p");

  constructor() {
    super();
    this.shadowRoot?.prepend(h("link", { rel: "stylesheet", href: new URL("draw/draw.css", import.meta.url) }));
  }

  topics() {
    return ["draw", "live"];
  }

  /** @type {(draw: any, live: any) => void} */
  draw(draw, live) {
    const parts = partsOf(draw, live);
    if (!this.#drawing.isConnected) fill(this.content, this.#drawing, this.#empty);
    paintRows(this.#drawing, parts, (part) => part.id, drawPart);
    write(this.#empty, parts.length ? "" : NOT_DRAWN);
  }
}

class Clock extends Live {
  #label = h("span", { part: "label" });
  #face = h("b", { part: "face" });
  #ticker = 0;

  topics() {
    return ["clock"];
  }

  connectedCallback() {
    super.connectedCallback();
    fill(this.content, h("span", { role: "timer" }, this.#label, " ", this.#face));
    this.#ticker ||= setInterval(() => this.draw(), TICK_MS);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    clearInterval(this.#ticker);
    this.#ticker = 0;
  }

  draw() {
    const { label, caption, face, tone } = reading(this.feed?.get("clock"), this.feed?.now() ?? 0);
    if (this.dataset.state !== tone) this.dataset.state = tone;
    write(this.#label, [label, caption].filter(Boolean).join(" · "));
    write(this.#face, face);
  }
}

for (const [name, element] of Object.entries({
  standings: Standings,
  series: Series,
  pairings: Pairings,
  clock: Clock,
  draw: Draw,
}))
  if (!customElements.get(`roundbook-${name}`)) customElements.define(`roundbook-${name}`, element);
