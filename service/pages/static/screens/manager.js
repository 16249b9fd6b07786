/** `<screen-manager tournament="club-night">`: lists the named screens, says which are alive, and changes what they show. */

import { api, Problem, token, tournament } from "../api.js";
import { copy, field, fill, h, write } from "../dom.js";
import { timeOfDay } from "../figures.js";
import { paint } from "../kit/paint.js";
import { countIn } from "../kit/typed.js";

const REFRESH_MS = 3000;
const VIEWS = {
  auto: "Automatic",
  standings: "Standings",
  pairings: "Pairings by table",
  names: "Pairings by name",
  open: "Open tables",
  results: "Latest results",
  fixtures: "Fixtures",
  crosstable: "Crosstable",
  clock: "Clock",
  announcements: "Announcements",
  podium: "Podium",
  series: "Its series",
  courts: "On court and coming up",
  queue: "Coming up",
  next: "Next match by name",
  draw: "Bracket or groups",
};
const THEMES = { "": "The event's own", dark: "Dark", light: "Light", contrast: "High contrast" };

/** @type {(choices: Record<string, string>, chosen: string | null, change: (value: string) => void) => HTMLElement} */
function menu(choices, chosen, change) {
  const listed = chosen && !(chosen in choices) ? { ...choices, [chosen]: chosen } : choices;
  const options = Object.entries(listed).map(([value, text]) =>
    h("option", { value, selected: value === (chosen ?? "") }, text),
  );
  const select = h("select", { style: "max-width:16rem", onchange: () => change(select.value) }, options);
  return select;
}

/** @typedef {{card: HTMLElement, badge: HTMLElement, links: HTMLElement, gist: string}} Card */

class ScreenManager extends HTMLElement {
  #notice = h("p", { class: "notice bad", role: "alert" });
  #list = h("div", { class: "stack" });
  /** @type {Map<string, Card>} */
  #cards = new Map();
  /** @type {Record<string, string>} */
  #tournaments = {};
  /** @type {string[]} */
  #categories = [];
  /** @type {Record<string, string>} */
  #sections = {};
  /** @type {string[]} The routes under which this official keeps links, the widest first. */
  #linkLists = [];
  #site = location.origin;
  #timer = 0;
  /** Changes are sent in turn, and an answer from before the latest one is not drawn. */
  #sending = Promise.resolve();
  #changes = 0;

  get #calls() {
    return tournament(this.getAttribute("tournament") ?? undefined);
  }

  async connectedCallback() {
    const name = h("input", { required: true, maxlength: 40, placeholder: "foyer", autocapitalize: "none" });
    const add = (/** @type {Event} */ event) => {
      event.preventDefault();
      const chosen = name.value.trim().toLowerCase().replace(/\s+/g, "-");
      if (this.#cards.has(chosen)) return write(this.#notice, `There is already a screen called ${chosen}.`);
      name.value = "";
      this.#change("PUT", chosen, { slots: [{ tournament: this.#calls.id }] });
    };
    const form = h("form", { class: "row", style: "align-items:end", onsubmit: add }, field("Name a new screen", name));
    form.append(h("button", null, "Add screen"));
    const hint = "Open a screen's address once on its television. From then on, change what it shows from here.";
    fill(this, h("div", { class: "stack" }, h("p", { class: "muted" }, hint), this.#notice, this.#list, form));
    this.#timer = setInterval(() => this.#refresh().catch(() => {}), REFRESH_MS);
    await this.#load().catch((error) => this.#complain(error));
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  async #load() {
    const [listed, { addresses }, overview, me, { sections }] = await Promise.all([
      api("GET", "/tournaments"),
      api("GET", "/addresses"),
      this.#calls.get("", { as: "hall" }),
      this.#calls.get("me"),
      this.#calls.get("sections"),
    ]);
    this.#linkLists = [...(me.tournament ? [] : ["/links"]), `/tournaments/${this.#calls.id}/links`];
    const named = listed.tournaments.map((/** @type {any} */ each) => [each.id, each.name]);
    this.#tournaments = { ...Object.fromEntries(named), [this.#calls.id]: overview.name };
    [this.#site, this.#categories] = [addresses[0], overview.categories];
    this.#sections = Object.fromEntries(sections.map((/** @type {any} */ each) => [each.section, each.name]));
    await this.#refresh();
  }

  /** @param {unknown} error */
  #complain(error) {
    if (!(error instanceof Problem)) throw error;
    write(this.#notice, error.detail);
  }

  /** @type {(method: string, name: string, body?: object) => void} */
  #change(method, name, body) {
    this.#changes++;
    write(this.#notice, "");
    this.#sending = this.#sending
      .then(() => this.#calls.call(method, `screens/${encodeURIComponent(name)}`, { body }))
      .catch((error) => {
        this.#complain(error);
        const known = this.#cards.get(name);
        if (known) known.gist = "";
      });
    this.#refresh().catch(() => {});
  }

  /** A card is made again only when its screen was changed elsewhere, so that an open menu stays open. */
  async #refresh() {
    const changes = this.#changes;
    await this.#sending;
    const [{ screens }, links] = await Promise.all([this.#calls.get("screens"), this.#links()]);
    if (changes !== this.#changes) return;
    for (const [name, { card }] of this.#cards) {
      if (screens.some((/** @type {any} */ each) => each.name === name)) continue;
      card.remove();
      this.#cards.delete(name);
    }
    for (const { name, programme, alive, last_seen } of screens) {
      const known = this.#cards.get(name) ?? {
        card: h("div", { class: "card stack" }),
        badge: h("span"),
        links: h("div", { class: "stack" }),
        gist: "",
      };
      this.#cards.set(name, known);
      if (known.card.parentNode !== this.#list) this.#list.append(known.card);
      if (known.gist !== JSON.stringify(programme)) this.#drawCard(name, programme, known);
      const own = links.filter((link) => link.screen === name);
      paint(known.links, own, () => own.map((link) => this.#linkRow(link)));
      known.badge.className = `badge ${alive ? "good" : last_seen ? "bad" : ""}`;
      write(known.badge, alive ? "Alive" : last_seen ? `Silent since ${timeOfDay(last_seen)}` : "Not opened yet");
    }
  }

  /** @type {(name: string, programme: any, known: Card) => void} */
  #drawCard(name, programme, known) {
    known.gist = JSON.stringify(programme);
    known.card.dataset.screen = name;
    /** @type {(target: any, changes: object, redraw?: boolean) => void} */
    const save = (target, changes, redraw = false) => {
      Object.assign(target, changes);
      known.gist = JSON.stringify(programme);
      this.#change("PUT", name, programme);
      if (redraw) this.#drawCard(name, programme, known);
    };
    /** @type {(text: string, onclick: () => void, kind?: string) => HTMLElement} */
    const button = (text, onclick, kind = "") => h("button", { type: "button", class: `small ${kind}`, onclick }, text);
    const seconds = (/** @type {string} */ key) => {
      const input = h("input", { inputmode: "numeric", value: programme[key], style: "width:7rem" });
      input.onchange = () => {
        try {
          save(programme, { [key]: countIn(input.value, key) ?? programme[key] });
        } catch (error) {
          this.#complain(error);
        }
      };
      return input;
    };
    const { auto: _, ...fixed } = VIEWS;
    const categories = { "": "Everyone", ...Object.fromEntries(this.#categories.map((each) => [each, each])) };
    const slots = programme.slots.map((/** @type {any} */ slot) =>
      h(
        "div",
        { class: "row", style: "align-items:end" },
        field(
          "Tournament",
          menu(this.#tournaments, slot.tournament, (tournament) =>
            save(slot, { tournament, section: null, category: null }, true),
          ),
        ),
        slot.tournament === this.#calls.id &&
          (slot.section || Object.keys(this.#sections).length > 1) &&
          field(
            "Section",
            menu({ "": "Each in turn", ...this.#sections }, slot.section, (chosen) =>
              save(slot, { section: chosen || null }),
            ),
          ),
        field(
          "Shows",
          menu(VIEWS, slot.view, (view) => save(slot, { view }, true)),
        ),
        slot.view !== "auto" &&
          field(
            "Beside it",
            menu({ "": "Nothing", ...fixed }, slot.beside, (view) => save(slot, { beside: view || null })),
          ),
        slot.tournament === this.#calls.id &&
          this.#categories.length > 0 &&
          field(
            "Category",
            menu(categories, slot.category, (chosen) => save(slot, { category: chosen || null })),
          ),
        programme.slots.length > 1 &&
          button(
            "Take out",
            () => save(programme, { slots: programme.slots.filter((/** @type {any} */ each) => each !== slot) }, true),
            "quiet",
          ),
      ),
    );
    const address = h("a", { href: `${this.#site}/screen/${name}`, target: "_blank" }, `${this.#site}/screen/${name}`);
    const another = { tournament: this.#calls.id, view: "standings", beside: null, category: null };
    fill(
      known.card,
      h(
        "div",
        { class: "row" },
        h("h3", null, name),
        known.badge,
        h("span", { class: "grow" }),
        button("Remove", () => this.#change("DELETE", name), "danger"),
      ),
      h(
        "div",
        { class: "row", style: "overflow-wrap:anywhere" },
        address,
        button("Copy", () => copy(address.href)),
        button("Add a viewer's link", () => this.#link(name, address), "quiet"),
      ),
      known.links,
      slots,
      h(
        "div",
        { class: "row", style: "align-items:end" },
        field(
          "Theme",
          menu(THEMES, programme.theme, (theme) => save(programme, { theme: theme || null })),
        ),
        field("Seconds a page", seconds("page_seconds")),
        programme.slots.length > 1 && field("Seconds a view", seconds("seconds")),
        button(
          "Rotate with another view",
          () => save(programme, { slots: [...programme.slots, another] }, true),
          "quiet",
        ),
      ),
    );
  }

  /**
   * A screen needs a link of its own for a private tournament, or to stay live while the public is delayed. The link
   * reads only what the screen shows. An organiser's follows the screen from one tournament to another.
   * @type {(name: string, address: HTMLAnchorElement) => Promise<void>}
   */
  async #link(name, address) {
    const body = { name: `Screen ${name}`, role: "viewer", screen: name };
    try {
      const made = await api("POST", this.#linkLists[0], { body, token: token(this.#calls.id) });
      address.href = address.textContent = `${this.#site}/screen/${name}?token=${made.token}`;
      await this.#refresh();
    } catch (error) {
      this.#complain(error);
    }
  }

  /** @returns {Promise<{path: string, screen: string, made_at: string}[]>} The screens' links that are in force. */
  async #links() {
    const read = async (/** @type {string} */ list) => {
      const { links } = await api("GET", list, { token: token(this.#calls.id) });
      return links.map((/** @type {any} */ link) => ({ ...link, path: `${list}/${link.id}` }));
    };
    return (await Promise.all(this.#linkLists.map(read))).flat().filter((link) => link.screen && !link.revoked_at);
  }

  /** @type {(link: {path: string, screen: string, made_at: string}) => HTMLElement} */
  #linkRow({ path, screen, made_at }) {
    const revoke = () =>
      api("DELETE", path, { token: token(this.#calls.id) })
        .then(() => {
          const known = this.#cards.get(screen);
          if (known) known.gist = "";
          return this.#refresh();
        })
        .catch((error) => this.#complain(error));
    const label = `Revoke the link of screen ${screen}`;
    return h(
      "div",
      { class: "row" },
      h("span", { class: "muted small" }, `A link made at ${timeOfDay(made_at)} reads what this screen shows.`),
      h("button", { type: "button", class: "small danger", "aria-label": label, onclick: revoke }, "Revoke"),
    );
  }
}

customElements.define("screen-manager", ScreenManager);
