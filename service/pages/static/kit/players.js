/** A name field that offers people from the register as one types. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";

/**
 * @typedef {{player: string, name: string, member_id?: string, fide_id?: string, rating?: number, k?: number,
 *   title?: string, club?: string, federation?: string, sex?: string, born?: string, contact?: string,
 *   partner?: Registered, merged?: Registered[]}} Registered
 * @typedef {{players: Registered[], note?: string, unlikely?: boolean, doubtful?: boolean}} Offer A player or a pair.
 *   Enter passes over an `unlikely` one. It marks a `doubtful` one, and takes it when pressed again.
 */

const LEAST_LETTERS = 2;
let lists = 0;

/** @param {Registered} player */
export function onlyOnFideList(player) {
  return player.player.startsWith("fide-");
}

/**
 * What tells a player from their namesakes.
 * @param {Registered} player
 */
export function particulars(player) {
  const { title, rating, club, federation, born, member_id } = player;
  const number = member_id && `${onlyOnFideList(player) ? "FIDE" : "no."} ${member_id}`;
  return [title, rating, club || federation, born && `born ${born.slice(0, 4)}`, number].filter(Boolean).join(" · ");
}

/**
 * Makes a field a combobox. Enter takes the marked offer; with none marked, it submits the form as usual.
 * @param {HTMLInputElement} field
 * @param {(typed: string) => Promise<Offer[]>} find
 * @param {(offer: Offer) => unknown} take
 * @param {string} [asTyped] The words of a last choice, for someone who is not among the offers.
 */
export function offering(field, find, take, asTyped) {
  const list = h("ul", { class: "offers", role: "listbox", id: `offers-${++lists}`, "aria-label": "Known players" });
  /** @type {Offer[]} */
  let offers = [];
  let [marked, asked] = [-1, 0];
  /** @type {Promise<void> | null} The search for what is typed now, while it runs. */
  let searching = null;

  const likeliest = () => offers.findIndex((each) => !each.unlikely);
  const choose = (/** @type {number} */ at) => {
    const offer = offers[at];
    close();
    if (offer) take(offer);
    else if (asTyped) submit(field.form);
  };
  /** @type {(at: number, ...children: import("../dom.js").Child[]) => HTMLElement} */
  const option = (at, ...children) => {
    const attributes = { role: "option", id: `${list.id}-${at}`, "aria-selected": at === marked };
    return h("li", { ...attributes, onclick: () => choose(at) }, ...children);
  };
  /** In a pair, only someone whose namesake is also offered gets their particulars. */
  const needsTelling = (/** @type {Registered[]} */ players) => (/** @type {Registered} */ one) =>
    players.length === 1 ||
    offers.some((offer) => offer.players.some((other) => other.name === one.name && other.player !== one.player));
  const draw = () => {
    const rows = offers.map(({ players, note }, at) =>
      option(
        at,
        h("b", null, players.map((each) => each.name).join(" & ")),
        h("small", null, [...players.filter(needsTelling(players)).map(particulars), note].filter(Boolean).join(" · ")),
      ),
    );
    fill(list, rows, asTyped && option(offers.length, `${asTyped} “${field.value.trim()}”`));
    list.hidden = !offers.length;
    field.setAttribute("aria-expanded", String(!list.hidden));
    if (marked < 0 || list.hidden) field.removeAttribute("aria-activedescendant");
    else field.setAttribute("aria-activedescendant", `${list.id}-${marked}`);
  };
  const close = () => {
    [offers, marked, searching] = [[], -1, null];
    asked++;
    draw();
  };
  const search = async () => {
    const [own, typed] = [++asked, field.value.trim()];
    // The desk must go on by typed names when the register cannot be read.
    const nothing = (/** @type {unknown} */ error) => (error instanceof Problem ? [] : Promise.reject(error));
    const found = await (typed.length < LEAST_LETTERS && !/\d/.test(typed)
      ? Promise.resolve([])
      : find(typed).catch(nothing));
    if (own !== asked) return;
    [offers, searching] = [found, null];
    marked = found[likeliest()]?.doubtful ? -1 : likeliest();
    draw();
  };

  field.addEventListener("input", () => {
    searching = search();
  });
  field.addEventListener("keydown", async (event) => {
    const count = offers.length + (asTyped ? 1 : 0);
    if (event.isComposing) return;
    if (event.key === "Enter" && (searching || marked >= 0 || likeliest() >= 0)) {
      // A quick typist presses Enter before the answer has come, and means what it will offer.
      event.preventDefault();
      await searching;
      if (searching) return;
      if (marked >= 0 || likeliest() < 0) return choose(marked);
      marked = likeliest();
      draw();
    } else if (offers.length && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
      event.preventDefault();
      marked = event.key === "ArrowDown" ? (marked + 1) % count : (Math.max(marked, 0) + count - 1) % count;
      draw();
    } else if (offers.length && event.key === "Escape") {
      event.preventDefault();
      close();
    }
  });
  field.addEventListener("blur", close);
  field.form?.addEventListener("submit", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.
  for (const [name, value] of Object.entries({
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
  }))
    field.setAttribute(name, value);
  field.parentElement?.classList.add("offering");
  field.after(list);
  draw();
}

/**
 * Submits a form as its button would. Safari 15 has no `requestSubmit`.
 * @param {HTMLFormElement | null} form
 */
export function submit(form) {
  form?.dispatchEvent(new Event("submit", { cancelable: true }));
}
