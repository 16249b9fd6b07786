/** The producer's page: what is on air, and the addresses to give a video mixer. Nothing here touches a result. */

import { api, Problem, takeLink, token, tournament } from "../api.js";
import { bar, field, fill, h, write } from "../dom.js";
import { Feed } from "../feed.js";
import { sectionMenu } from "../kit/section-menu.js";
import { wholeIn } from "../kit/typed.js";
import { pageOf } from "../section.js";
import { scoreOf } from "./lists.js";
import { overlayLink } from "./overlay-link.js";
import { lookPanel } from "./producer-look.js";
import { Outlets } from "./producer-outlets.js";

const calls = tournament();
const notice = h("p", { class: "notice bad", role: "alert" });
let sending = Promise.resolve();

/**
 * Runs changes in the order in which they were made, and shows why one was refused.
 * @param {() => Promise<unknown>} action
 */
function attempt(action) {
  sending = sending.then(action).then(
    () => write(notice, ""),
    (error) => write(notice, error instanceof Problem ? error.detail : String(error)),
  );
}

/** @param {object} changes */
function choose(changes) {
  attempt(() => calls.call("PATCH", "producer", { body: changes }));
}

/**
 * Follows a topic, but calls back only when the part that matters changes, so that nothing moves under the pointer.
 * @type {(feed: Feed, names: string[], part: (...documents: any[]) => any, draw: (part: any) => void) => void}
 */
function watch(feed, names, part, draw) {
  let drawn = "";
  const changed = () => {
    const documents = names.map((name) => feed.get(name));
    if (!documents.every(Boolean)) return;
    const latest = part(...documents);
    if (JSON.stringify(latest) !== drawn) draw(latest);
    drawn = JSON.stringify(latest);
  };
  for (const name of names) feed.on(name, changed);
}

/** @param {Feed} feed */
function featuredPanel(feed) {
  const list = h("div", { class: "matches" });
  const swap = h(
    "button",
    { type: "button", onclick: () => choose({ swapped: !feed.get("producer").swapped }) },
    "Swap sides",
  );
  const stay = h("input", { type: "checkbox" });
  /** @type {Map<string, HTMLElement>} */
  const scores = new Map();
  const games = () =>
    [...feed.get("pairings").earlier, ...feed.get("pairings").matches].filter((match) => match.sides.length === 2);
  const tableOf = (/** @type {any} */ match) => match.table ?? match.sittings?.[0]?.table ?? null;
  const onAir = () => {
    const { match, table } = feed.get("producer");
    const atTable = games().filter((/** @type {any} */ each) => tableOf(each) === table);
    if (match) return games().find((/** @type {any} */ each) => each.match === match);
    if (!table) return games()[0];
    return atTable.find((/** @type {any} */ each) => each.status === "pending") ?? atTable.at(-1);
  };
  const feature = (/** @type {any} */ match) =>
    stay.checked && tableOf(match) ? { table: tableOf(match), match: null } : { match: match.match };
  stay.onchange = () => choose(onAir() ? feature(onAir()) : { match: null });

  const mark = () => {
    const choices = feed.get("producer");
    if (!choices || !feed.get("pairings")) return;
    const featured = onAir()?.match;
    swap.setAttribute("aria-pressed", String(choices.swapped));
    for (const match of games()) {
      const score = scores.get(match.match);
      if (score) write(score, scoreOf(match));
      score?.parentElement?.setAttribute("aria-pressed", String(match.match === featured));
    }
  };
  const row = (/** @type {any} */ match) => {
    const score = h("span", { class: "muted" });
    scores.set(match.match, score);
    const names = h("span", { class: "names" }, h("bdi", null, match.names[0]), " – ", h("bdi", null, match.names[1]));
    const onclick = () => choose({ ...feature(match), swapped: false });
    return h("button", { type: "button", onclick }, h("b", null, tableOf(match) ?? "–"), names, score);
  };
  const identities = () => games().map((/** @type {any} */ match) => [match.match, match.names, tableOf(match)]);
  watch(feed, ["pairings"], identities, () => {
    scores.clear();
    fill(list, games().map(row), !games().length && h("p", { class: "muted" }, "No round has been published yet."));
  });
  watch(
    feed,
    ["producer"],
    ({ match }) => !match,
    (follows) => (stay.checked = follows),
  );
  feed.on("pairings", mark);
  feed.on("producer", mark);
  return panel(
    h("div", { class: "row spread" }, h("h2", null, "Featured match"), swap),
    list,
    h("label", { class: "row small" }, stay, "Stay with this table from round to round"),
  );
}

/** @param {Feed} feed */
function captionPanel(feed) {
  const [entrant, title, text] = [h("select"), h("input", { maxlength: 200 }), h("input", { maxlength: 200 })];
  const everyone = (/** @type {any} */ table) =>
    table.rows
      .map((/** @type {any} */ row) => [row.entrant, row.name])
      .sort((/** @type {string[]} */ a, /** @type {string[]} */ b) => a[1].localeCompare(b[1]));
  watch(
    feed,
    ["standings", "producer"],
    (table, { caption }) => [everyone(table), caption.entrant],
    ([named, chosen]) =>
      fill(
        entrant,
        [["", "Nobody"], ...named].map(([value, name]) => h("option", { value, selected: value === chosen }, name)),
      ),
  );
  watch(
    feed,
    ["producer"],
    ({ caption }) => caption,
    (caption) => ([title.value, text.value] = [caption.title, caption.text]),
  );
  const send = (/** @type {Event} */ event) => {
    event.preventDefault();
    choose({ caption: { entrant: entrant.value || null, title: title.value, text: text.value } });
  };
  return h(
    "form",
    { class: "card stack", onsubmit: send },
    h("h2", null, "Lower third"),
    field("Introduce", entrant, "With their place and score, kept up to date."),
    h("div", { class: "pair" }, field("Or a title", title), field("Second line", text)),
    h("div", null, h("button", null, "Set lower third")),
  );
}

/** @param {Feed} feed */
function delayPanel(feed) {
  const input = h("input", { inputmode: "numeric", required: true });
  watch(
    feed,
    ["producer"],
    ({ delay }) => delay,
    (delay) => (input.value = delay),
  );
  const send = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(() => calls.call("PATCH", "producer", { body: { delay: wholeIn(input.value, "delay") } }));
  };
  return h(
    "form",
    { class: "card stack", onsubmit: send },
    h("h2", null, "Delay"),
    h("div", { class: "row end" }, field("Seconds behind the hall", input), h("button", null, "Set delay")),
    h("p", { class: "muted small" }, "Holds every overlay and data address back to match your video. Walls stay live."),
  );
}

/** @param {import("../dom.js").Child[]} children */
function panel(...children) {
  return h("section", { class: "card stack" }, ...children);
}

async function start() {
  await takeLink();
  const [overview, me, { addresses }] = await Promise.all([calls.get(), calls.get("me"), api("GET", "/addresses")]);
  const { sections } = await calls.get("sections");
  const directs = me.role === "director" || me.role === "organiser";
  const allowed = directs || me.producer;
  const link = allowed ? await overlayLink(me.actor) : null;
  const feed = new Feed({
    tournament: calls.id,
    section: calls.section,
    topics: ["producer", "look", "pairings", "standings"],
    token: token(),
  });
  const outlets = new Outlets({
    calls,
    feed,
    site: addresses[0],
    directs,
    allowed,
    choose,
    attempt,
    overview,
    me,
    link,
  });
  const offline = h("span", { class: "badge bad", hidden: true }, "Offline");
  feed.onStatus(({ stale, state }) => (offline.hidden = !stale || state === "connecting"));
  document.title = `Producer · ${overview.name}`;
  const controls = [
    featuredPanel(feed),
    captionPanel(feed),
    delayPanel(feed),
    !me.section && lookPanel(calls, feed, attempt),
  ];
  fill(
    document.body,
    bar(
      h("h1", { class: "grow" }, overview.name),
      sectionMenu(sections, "producer"),
      offline,
      h("a", { href: pageOf("wall") }, "Wall"),
    ),
    h(
      "main",
      { class: "page stack producer" },
      notice,
      !allowed &&
        h(
          "p",
          { class: "notice" },
          "You can preview and copy addresses. To change what is on air, open a producer's or a director's link.",
        ),
      h(
        "div",
        { class: "desk" },
        h("div", { class: "stack" }, outlets.monitor, outlets.overlays, outlets.data, outlets.access),
        h("fieldset", { class: "stack", disabled: !allowed }, controls),
      ),
    ),
  );
}

start().catch((error) => {
  if (!(error instanceof Problem)) throw error;
  write(notice, error.detail);
  fill(document.body, bar(), h("main", { class: "page" }, notice));
});
