/** The producer's previews and addresses: each overlay, the data for other systems, and the link that they carry. */

import { copy, field, fill, h, write } from "../dom.js";
import { drawTitle } from "../draw/draw.js";
import { inAddress } from "../section.js";
import { changeOverlayLink } from "./overlay-link.js";

const OVERLAYS = {
  scorebug: ["Score bug", "table=2&layout=stacked"],
  leaderboard: ["Leaderboard", "top=8&position=left"],
  timer: ["Timer", "position=top&scale=1.5"],
  ticker: ["Results ticker", "position=top"],
  boards: ["Team match", "position=bottom-right"],
  "lower-third": ["Lower third", "theme=light"],
  draw: ["Bracket or group", "page=2"],
};
const DATA = {
  match: "Featured match",
  standings: "Standings",
  pairings: "Pairings",
  results: "Latest results",
  clock: "Clock",
  caption: "Lower third",
  event: "Event",
};

/**
 * @typedef {object} Desk
 * @property {ReturnType<typeof import("../api.js").tournament>} calls
 * @property {import("../feed.js").Feed} feed
 * @property {string} site The address by which other machines reach the service.
 * @property {boolean} directs
 * @property {boolean} allowed
 * @property {(changes: object) => void} choose
 * @property {(action: () => Promise<unknown>) => void} attempt
 * @property {any} overview
 * @property {any} me
 * @property {import("./overlay-link.js").OverlayLink | null} link Null for someone who may only look.
 */

/** @type {(text: string, address: () => string, label?: string) => HTMLElement} */
function copier(text, address, label) {
  const button = h("button", { class: "small", "aria-label": label }, text);
  button.onclick = async () => {
    write(button, (await copy(address())) ? "Copied" : "Not copied");
    setTimeout(() => write(button, text), 1500);
  };
  return button;
}

export class Outlets {
  #desk;
  /** @type {(() => void)[]} */
  #readdress = [];
  /** @type {string | null} The read-only link that the addresses carry. */
  #token;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#token = desk.link?.token ?? null;
    const screen = h("div", { class: "picture" });
    const delayed = h("span", { class: "badge warn" });
    desk.feed.on("producer", ({ delay }) => {
      delayed.hidden = !delay;
      write(delayed, `${delay} s behind`);
    });
    this.monitor = h(
      "section",
      { class: "stack monitor" },
      h("div", { class: "row" }, h("h2", null, "On air"), delayed),
      screen,
    );
    const offered = Object.entries(OVERLAYS).filter(([view]) => view !== "draw" || drawTitle(desk.overview));
    const cards = offered.map(([view, [title, example]]) => this.#overlay(view, title, example, screen));
    this.overlays = h("div", { class: "grid" }, cards);
    this.data = this.#data();
    this.access = this.#access();
  }

  /** @type {(path: string, options?: string) => string} */
  #address(path, options = "") {
    const query = new URLSearchParams(options.trim());
    if (inAddress() && !query.has("section")) query.set("section", this.#desk.calls.section);
    if (this.#token) query.set("token", this.#token);
    return String(query) ? `${path}?${query}` : path;
  }

  /** @type {(view: string, title: string, example: string, screen: HTMLElement) => HTMLElement} */
  #overlay(view, title, example, screen) {
    const { calls, feed, site, choose, allowed } = this.#desk;
    const path = `/t/${calls.id}/overlay/${view}`;
    const [layer, preview] = ["on air", "preview"].map((use) =>
      h("iframe", { title: `${title}, ${use}`, tabindex: -1 }),
    );
    const options = h("input", { placeholder: example, "aria-label": `Options for the ${title.toLowerCase()}` });
    const address = h("input", {
      readonly: true,
      class: "address",
      "aria-label": `Address of the ${title.toLowerCase()}`,
    });
    const toggle = h("button", { class: "small", disabled: !allowed });
    const readdress = () => {
      layer.src = this.#address(path, options.value);
      preview.src = this.#address(path, `${options.value}&preview=1`);
      address.value = site + this.#address(path, options.value);
    };
    options.onchange = readdress;
    address.onfocus = () => address.select();
    toggle.onclick = () => choose({ [feed.get("producer").hidden.includes(view) ? "show" : "hide"]: [view] });
    feed.on("producer", ({ hidden }) => {
      toggle.setAttribute("aria-pressed", String(!hidden.includes(view)));
      write(toggle, hidden.includes(view) ? "Hidden" : "Showing");
    });
    this.#readdress.push(readdress);
    readdress();
    // The draw fills the picture and has a scene of its own, so it would only hide the others here.
    if (view !== "draw") screen.append(layer);
    return h(
      "section",
      { class: "card stack overlay", "data-view": view },
      h("div", { class: "row spread" }, h("h3", null, title), toggle),
      h("div", { class: "picture" }, preview),
      options,
      h(
        "div",
        { class: "row" },
        address,
        copier("Copy", () => address.value, `Copy the address of the ${title.toLowerCase()}`),
      ),
    );
  }

  #data() {
    const { calls, site } = this.#desk;
    const body = h("tbody");
    const link = (/** @type {string} */ name, /** @type {string} */ format) => {
      const address = site + this.#address(`/api/v1/tournaments/${calls.id}/graphics/${name}.${format}`);
      return h("td", null, h("a", { href: address, target: "_blank" }, format.toUpperCase()));
    };
    const readdress = () =>
      fill(
        body,
        Object.entries(DATA).map(([name, title]) =>
          h(
            "tr",
            null,
            h("th", { scope: "row" }, title),
            ["json", "csv", "xml"].map((format) => link(name, format)),
          ),
        ),
      );
    this.#readdress.push(readdress);
    readdress();
    const lines = [
      `<script type="module" src="${site}/static/embed.js"></script>`,
      `<roundbook-standings tournament="${calls.id}" top="10"></roundbook-standings>`,
    ].join("\n");
    return h(
      "section",
      { class: "card stack" },
      h("h2", null, "Data for other graphics systems"),
      h(
        "p",
        { class: "muted small" },
        "For one value as plain text, name a column: ",
        h("code", null, "graphics/match.txt?column=left_name"),
        ".",
      ),
      h("table", null, body),
      h(
        "div",
        { class: "row spread" },
        h("h3", null, "For a website"),
        copier("Copy", () => lines, "Copy the lines for a website"),
      ),
      h("pre", null, h("code", null, lines)),
    );
  }

  #access() {
    const { link, overview, directs } = this.#desk;
    const without = overview.private
      ? "This tournament is private, so its overlays need a link. Open this page with a producer's or a director's."
      : "The addresses show what the public sees.";
    return h(
      "section",
      { class: "card stack" },
      h("h2", null, "Links"),
      link ? this.#terms(link) : h("p", { class: overview.private ? "notice warn" : "small" }, without),
      directs && this.#invitation(),
    );
  }

  /** @param {import("./overlay-link.js").OverlayLink} link */
  #terms(link) {
    const { attempt, overview, directs, me } = this.#desk;
    const choice = (/** @type {"live" | "broadcast"} */ term, /** @type {string} */ text) => {
      const box = h("input", { type: "checkbox", checked: link[term] });
      box.onchange = () => {
        const wanted = box.checked;
        attempt(() => changeOverlayLink(link, { [term]: wanted }).finally(() => (box.checked = link[term])));
      };
      return h("label", { class: "row" }, box, text);
    };
    const choices = h(
      "div",
      { class: "stack" },
      choice("live", "Run ahead of the public delay"),
      (directs || me.broadcast) && choice("broadcast", "Show scores that are hidden from the players"),
      h("p", { class: "muted small" }, "Addresses already in use follow at once. Keep them from the players."),
    );
    const plain = h("input", { type: "checkbox" });
    plain.onchange = () => {
      this.#token = plain.checked ? null : link.token;
      choices.hidden = plain.checked;
      for (const readdress of this.#readdress) readdress();
    };
    return [
      h("p", { class: "small" }, "The addresses carry a read-only link. It sees what the public sees, unless you say:"),
      choices,
      !overview.private && h("label", { class: "row" }, plain, "Leave the link out of the addresses"),
    ];
  }

  #invitation() {
    const { calls, attempt, site } = this.#desk;
    const invitation = h("input", { readonly: true });
    const invited = h(
      "div",
      { class: "row end", hidden: true },
      field("The producer's sign-in address", invitation),
      copier("Copy", () => invitation.value),
    );
    const invite = () =>
      attempt(async () => {
        const body = { name: "Producer", role: "viewer", producer: true, broadcast: true };
        invitation.value = `${site}/t/${calls.id}/producer#token=${(await calls.call("POST", "links", { body })).token}`;
        invited.hidden = false;
      });
    return [
      h("p", { class: "muted small" }, "A producer's link runs this page, and cannot change a result."),
      h("div", { class: "row" }, h("button", { onclick: invite }, "Make a producer's link")),
      invited,
    ];
  }
}
