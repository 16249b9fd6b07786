/** A wall: plays a programme of slots, each one or two views of a tournament, and keeps them live. */

import { fill, h, write } from "../dom.js";
import { Feed } from "../feed.js";
import { timeOfDay } from "../figures.js";
import { halfName, stageName } from "../kit/halves.js";
import { behind, whyRefused } from "../kit/live.js";
import { roundName } from "../kit/words.js";
import { followTournament, language, say } from "../language.js";
import { inAddress, withSection } from "../section.js";
import { line, refit, writeLine } from "./fit.js";
import { showLogo, wear } from "./look.js";
import { AUTOMATIC, followTheDay, VIEWS } from "./panes.js";
import { reading, TICK_MS } from "./timer.js";
import { OF_THE_HALL, sourceOf, turnsOf } from "./turns.js";

const ALWAYS = ["overview", "sections", "clock", "announcements", "look"];
/** A dropped socket is usually back before anyone could read a warning. */
const GRACE_MS = 1000;

/**
 * @typedef {object} Slot
 * @property {string} tournament
 * @property {string | null} [section] Without one, each in turn.
 * @property {string} view One of `VIEWS`, or `auto`.
 * @property {string | null} [beside] A second view.
 * @property {string | null} [category]
 *
 * @typedef {object} Programme
 * @property {Slot[]} slots
 * @property {number} seconds The least time for a slot. A long list is shown to its last page.
 * @property {number} page_seconds
 * @property {string | null} [theme]
 */

export class Wall {
  #tokenFor;
  /** @type {Programme} */
  #programme = { slots: [], seconds: 20, page_seconds: 10 };
  /** @type {Slot[]} The programme's slots, one for each section that they stand for. */
  #turns = [];
  #idleText = "";
  #arranged = "";
  /** @type {Map<string, {feed: Feed, heard: Set<string>}>} */
  #sources = new Map();
  /** @type {{view: string, pane: import("./panes.js").Pane, turned: number, seen: boolean}[]} */
  #showing = [];
  #scene = "";
  #slot = 0;
  #slotBegan = performance.now();
  #frame = 0;
  #announced = "";

  #logo = h("img", { class: "logo", alt: "", hidden: true });
  #name = line("event");
  #stage = h("p", { class: "stage" });
  #label = h("span", { class: "label" });
  #face = h("span", { class: "face" });
  #clock = h("div", { class: "clock", role: "timer", hidden: true }, this.#label, this.#face);
  #behind = h("p", { class: "behind", hidden: true });
  #panes = h("main");
  #notice = h("p", { class: "announcement", dir: "auto", hidden: true });
  #offline = h("p", { class: "offline", role: "alert", hidden: true });

  /** @param {(tournament: string) => string | null} tokenFor */
  constructor(tokenFor) {
    this.#tokenFor = tokenFor;
    const title = h("div", { class: "title", role: "heading", "aria-level": 1 }, this.#name, this.#stage);
    fill(
      document.body,
      this.#offline,
      h("header", null, this.#logo, title, this.#behind, this.#clock),
      this.#panes,
      this.#notice,
    );
    new ResizeObserver(this.#redraw).observe(this.#panes);
    new ResizeObserver(() => refit(this.#name)).observe(this.#name);
    setInterval(() => this.#tick(), TICK_MS);
  }

  /**
   * Starts a programme, unless it is the one that is playing.
   * @param {Programme} programme
   * @param {string} [idleText] Shown if it has no slots.
   */
  play(programme, idleText = "") {
    if (JSON.stringify([programme, idleText]) === JSON.stringify([this.#programme, this.#idleText])) return;
    [this.#programme, this.#idleText] = [programme, idleText];
    this.#arrange(true);
  }

  /** @param {boolean} anew Otherwise the wall plays on, unless a section has come, gone or been dated. */
  #arrange(anew) {
    const { slots } = this.#programme;
    const feedOf = (/** @type {string} */ tournament) =>
      this.#sources.get(sourceOf({ tournament, view: "auto" }))?.feed;
    const turns = turnsOf(
      slots,
      (id) => feedOf(id)?.get("sections")?.sections,
      (id) => feedOf(id)?.get("schedule"),
    );
    // A slot without a section keeps the first one's feed open, since that is where the list of sections comes from.
    const wanted = topicsOf([...slots, ...turns], (id) => this.#sources.get(id)?.feed.get("overview")?.dated);
    const arranged = JSON.stringify([turns, [...wanted]]);
    if (!anew && arranged === this.#arranged) return;
    [this.#turns, this.#arranged] = [turns, arranged];
    for (const [id, { feed }] of this.#sources) {
      if (wanted.has(id)) continue;
      feed.close();
      this.#sources.delete(id);
    }
    for (const [id, topics] of wanted) this.#follow(id, topics);
    this.#goTo(0);
  }

  /** @type {(id: string, topics: string[]) => void} */
  #follow(id, topics) {
    const [tournament, section] = id.split("/");
    const source = this.#sources.get(id) ?? {
      // Whoever's token it is, a wall shows only what the players may see.
      feed: new Feed({
        lang: language,
        tournament,
        section: inAddress(section),
        topics,
        token: this.#tokenFor(tournament),
        as: "hall",
      }),
      heard: new Set(),
    };
    if (!this.#sources.has(id))
      for (const name of ["sections", "schedule", "overview"]) source.feed.on(name, () => this.#arrange(false));
    this.#sources.set(id, source);
    source.feed.setTopics(topics);
    source.feed.onDelay(this.#redraw);
    for (const name of topics) {
      if (!source.heard.has(name)) source.feed.on(name, () => source.feed === this.#feed && this.#redraw());
      source.heard.add(name);
    }
  }

  get #feed() {
    const slot = this.#turns[this.#slot];
    return slot && this.#sources.get(sourceOf(slot))?.feed;
  }

  /** @param {number} slot */
  #goTo(slot) {
    this.#slot = slot;
    this.#slotBegan = performance.now();
    this.#scene = "";
    this.#redraw();
  }

  /** However many updates arrive, the wall is drawn once a frame. */
  #redraw = () => {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  };

  #draw() {
    const [slot, feed] = [this.#turns[this.#slot], this.#feed];
    const overview = feed?.get("overview");
    // A wall of several tournaments keeps to the language of the first.
    if (overview && slot.tournament === this.#turns[0].tournament) followTournament(overview.language);
    wear(feed?.get("look"), this.#programme.theme);
    showLogo(this.#logo, feed?.get("look"), slot ? this.#tokenFor(slot.tournament) : null);
    const ofAll = OF_THE_HALL.includes(slot?.view);
    writeLine(
      this.#name,
      overview ? withSection(overview.name, ofAll ? null : feed?.get("sections"), slot.section) : "roundbook",
    );
    write(this.#stage, overview && !ofAll ? stageOf(overview) : "");
    if (overview) document.title = `${overview.name} · roundbook`;

    const views = feed && overview ? viewsOf(slot, feed) : [];
    const scene = [views, views.length ? "" : this.#idleText, overview?.current_round].join("|");
    if (scene !== this.#scene) this.#setScene(scene, views);
    this.#drawFrame();
    for (const { view, pane } of this.#showing) {
      const documents = VIEWS[view].topics(slot.category).map((name) => feed?.get(name));
      // A category that does not exist has no table. The whole field is the better thing to show.
      if (documents[0] === null) documents[0] = feed?.get("standings");
      if (documents.every(Boolean)) pane.draw(...documents);
      pane.tick?.(feed?.now() ?? 0);
    }
  }

  /** @type {(scene: string, views: string[]) => void} A pane that stays keeps its page. */
  #setScene(scene, views) {
    const before = this.#scene ? this.#showing : [];
    this.#scene = scene;
    this.#showing = views.map(
      (view) =>
        before.find((each) => each.view === view) ?? {
          view,
          pane: VIEWS[view].make(this.#turns[this.#slot]),
          turned: performance.now(),
          seen: false,
        },
    );
    for (const { view, pane } of this.#showing) pane.element.dataset.view = view;
    const idle = !this.#programme.slots.length && h("p", { class: "empty" }, this.#idleText);
    fill(this.#panes, idle, ...this.#showing.map(({ pane }) => pane.element));
  }

  #tick() {
    const [now, slots, { seconds, page_seconds }] = [performance.now(), this.#turns, this.#programme];
    const stayed = now - this.#slotBegan >= seconds * 1000;
    for (const each of this.#showing) {
      const { pager } = each.pane;
      each.pane.tick?.(this.#feed?.now() ?? 0);
      if (!pager || pager.pages === 1) each.turned = now;
      if (!pager || now - each.turned < page_seconds * 1000) continue;
      each.turned = now;
      pager.page = (pager.page + 1) % pager.pages;
      each.seen ||= pager.page === 0;
      this.#redraw();
    }
    const read = this.#showing.every(({ pane, seen }) => seen || (pane.pager?.pages ?? 1) === 1);
    if (slots.length > 1 && stayed && read) this.#goTo((this.#slot + 1) % slots.length);
    else this.#drawFrame();
  }

  /** @param {string} text It takes the lines that it needs, and smaller type where that would crowd out the rest. */
  #announce(text) {
    const [notice, gist] = [this.#notice, [text, innerWidth, innerHeight].join()];
    if (gist === this.#announced) return;
    this.#announced = gist;
    write(notice, text);
    for (let size = 3.2; size > 1; size *= 0.9) {
      notice.style.fontSize = `${size}vmin`;
      if (notice.scrollHeight <= notice.clientHeight) break;
    }
  }

  /** What surrounds the panes and changes with time: the clock, the announcement in turn, and the lost connection. */
  #drawFrame() {
    const feed = this.#feed;
    const shows = (/** @type {string} */ name) => this.#showing.some(({ view }) => view === name);
    const { label, caption, face, tone } = reading(feed?.get("clock"), feed?.now() ?? 0);
    this.#clock.hidden = !face || shows("clock");
    this.#clock.dataset.tone = tone;
    write(this.#label, [label, caption].filter(Boolean).join(" · "));
    write(this.#face, face);

    const notices = shows("announcements") ? [] : (feed?.get("announcements")?.announcements ?? []);
    const turn = Math.floor(performance.now() / 1000 / this.#programme.page_seconds);
    this.#notice.hidden = !notices.length;
    this.#announce(notices[turn % notices.length]?.text ?? "");

    write(this.#behind, behind(feed?.delay));
    this.#behind.hidden = !feed?.delay;

    write(this.#offline, feed && trouble(feed));
    this.#offline.hidden = !this.#offline.textContent;
  }
}

/** @type {(slot: Slot, feed: Feed) => string[]} */
function viewsOf({ view, beside }, feed) {
  if (view === "courts" && !beside) return ["courts", "queue"];
  if (view !== "auto") return beside && beside !== view ? [view, beside] : [view];
  const [overview, round, clock] = ["overview", "pairings", "clock"].map((name) => feed.get(name));
  return round && clock ? followTheDay(overview, round, clock) : [];
}

/**
 * Each source's topics, for all of its slots, so that a slot is ready when its turn comes.
 * @param {Slot[]} slots
 * @param {(source: string) => boolean | undefined} dated Only a league is sent its fixtures, which hold every match.
 */
function topicsOf(slots, dated) {
  /** @type {Map<string, string[]>} */
  const wanted = new Map();
  for (const slot of slots) {
    const [source, { view, beside, category }] = [sourceOf(slot), slot];
    const views = view === "auto" ? AUTOMATIC : beside ? [view, beside] : [view];
    const topics = views.flatMap((each) => [...VIEWS[each].topics(category), ...VIEWS[each].topics()]);
    if (view === "auto" && !slot.section) topics.push("schedule");
    if (view === "auto" && dated(source)) topics.push("fixtures");
    wanted.set(source, [...new Set([...(wanted.get(source) ?? ALWAYS), ...topics])]);
  }
  return wanted;
}

/** @param {any} overview */
function stageOf({ sport, phase, current_round: round, rounds, label }) {
  const playing = rounds ? say("Round {round} of {rounds}", { round, rounds }) : roundName(round);
  const after = rounds
    ? say("After round {round} of {rounds}", { round, rounds })
    : say("After round {round}", { round });
  const stages = { entries: "", finished: say("Finished"), between_rounds: after };
  const stage =
    (phase !== "finished" && stageName({ label })) ||
    (stages[/** @type {keyof typeof stages} */ (phase)] ??
      [playing, halfName({ label, phase })].filter(Boolean).join(", "));
  return [sport.title, stage].filter(Boolean).join(" · ");
}

/**
 * Why the picture may be out of date, or nothing while it is live.
 * @param {Feed} feed
 */
function trouble(feed) {
  const { state, stale, since } = feed.status;
  if (!stale || since === null || feed.now() - since < GRACE_MS) return "";
  if (state !== "refused") return say("Offline since {time}. Trying to reach the server.", { time: timeOfDay(since) });
  const wasLive = feed.get("overview") ? `${say("Not live since {time}.", { time: timeOfDay(since) })} ` : "";
  return wasLive + whyRefused(feed.status);
}
