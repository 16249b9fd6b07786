/** The home page: every tournament, the way to each of its pages, and signing in. */

import { api, holdsTokens, linkedTournaments, Problem, signIn, signOut, takeLink, tournament } from "./api.js";
import { bar, fill, h } from "./dom.js";
import { days, score } from "./figures.js";
import { phaseName, placeName } from "./kit/words.js";
import { say, sayAs, sayCounted } from "./language.js";
import { repeatDialog } from "./series/repeat.js";
import { axisLetters } from "./sports/compass.js";

const REFRESH_MS = 4000;
const MOST_SUMMARIES = 12;
const [NOW, COMING, OVER] = [say("Now"), say("Coming up"), sayAs("tournaments", "Finished")];
const SHELVES = [NOW, COMING, OVER];
/** @type {Record<string, string>} */
const TONES = { playing: "good", break: "warn", between_rounds: "warn" };

const notice = h("p", { class: "notice bad", role: "alert" });
/** @type {(() => Promise<void>)[]} */
let refreshers = [];

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof Problem)) throw error;
  notice.textContent = error.detail;
}

/**
 * One tournament's card. Its summary is asked for only if it is among the first.
 * @param {{id: string, name: string, preset: string, private: boolean, first_day?: string, last_day?: string}} listed
 * @param {any} me
 * @param {boolean} summarised
 */
function card(listed, me, summarised) {
  const root = `/t/${listed.id}`;
  const [badge, about, leaders] = [h("span"), h("p", { class: "muted small" }), h("ol")];
  const link = (/** @type {string} */ path, /** @type {string} */ text, more = "") =>
    h("a", { class: `button small ${more}`, href: `${root}/${path}` }, text);
  const directs = me.role === "organiser" || me.role === "director";
  if (summarised) refreshers.push(() => summarise(listed, badge, about, leaders));
  return h(
    "article",
    { class: "card stack tournament" },
    h(
      "div",
      null,
      h("div", { class: "row spread" }, h("h2", { class: "grow" }, h("a", { href: root }, listed.name)), badge),
      listed.first_day && h("p", { class: "small" }, days(listed.first_day, listed.last_day)),
      about,
    ),
    summarised && leaders,
    h(
      "nav",
      { class: "row", "aria-label": listed.name },
      directs && link("console", say("Console"), "primary"),
      me.role === "scorer" &&
        (me.table
          ? link(`table/${me.table}`, placeName("table", me.table), "primary")
          : link("console", say("Results"), "primary")),
      me.team && h("a", { class: "button small primary", href: `${root}/captain` }, say("Line-ups")),
      h("a", { class: "button small", href: root }, say("Standings")),
      link("wall", sayAs("screen in the hall", "Wall")),
      link("producer", say("Overlays")),
      link("audit", say("Audit")),
      me.role === "organiser" &&
        !me.tournament &&
        h(
          "button",
          { class: "small", onclick: () => repeatDialog(listed.id).catch(complain) },
          say("Same as last week"),
        ),
    ),
  );
}

/** @type {(listed: any, badge: HTMLElement, about: HTMLElement, leaders: HTMLElement) => Promise<void>} */
async function summarise(listed, badge, about, leaders) {
  const calls = tournament(listed.id);
  const [overview, table] = await Promise.all([calls.get(), calls.get("standings", { top: 3 })]);
  badge.className = `badge ${TONES[overview.phase] ?? ""}`;
  badge.textContent = phaseName(overview.phase);
  const at = { round: overview.current_round, rounds: overview.rounds };
  const round =
    overview.current_round && (overview.rounds ? say("round {round} of {rounds}", at) : say("round {round}", at));
  const field = sayCounted("{count} entrant", "{count} entrants", { count: overview.entrants });
  about.textContent = [overview.sport.title, field, round, listed.private && say("private"), overview.about.note]
    .filter(Boolean)
    .join(" · ");
  fill(
    leaders,
    table.rows.map((/** @type {any} */ row) =>
      h(
        "li",
        null,
        h("span", { class: "muted" }, table.after_round > 0 && `${axisLetters(row.division ?? "")} ${row.rank ?? ""}`),
        h("bdi", null, row.name),
        h("b", null, score(row.score, table.score_decimals)),
      ),
    ),
  );
}

/** @type {(listed: any) => string} */
function shelfOf({ finished, first_day }) {
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  return finished ? OVER : first_day > today ? COMING : NOW;
}

/**
 * What is on now comes first and what has finished last, both with the latest first. What is coming has the next first.
 * @type {(one: any, other: any) => number}
 */
function inOrder(one, other) {
  const byDay = (one.first_day ?? "").localeCompare(other.first_day ?? "");
  return (
    SHELVES.indexOf(shelfOf(one)) - SHELVES.indexOf(shelfOf(other)) ||
    (shelfOf(one) === COMING ? byDay : -byDay) ||
    one.name.localeCompare(other.name, undefined, { numeric: true })
  );
}

function signInForm() {
  const input = h("input", { id: "token", type: "password", autocomplete: "off", required: true });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const pasted = input.value.trim();
    const given = new URLSearchParams(pasted.split("#")[1]).get("token") ?? pasted;
    signIn(given).then(show, complain);
  };
  return h(
    "form",
    { class: "card stack sign-in", onsubmit: submit },
    h("h2", null, say("Running an event?")),
    h(
      "label",
      { for: "token", class: "muted" },
      say(
        "Open the sign-in link that roundbook printed when it started, or the one your director gave you. Or paste it here.",
      ),
    ),
    h("div", { class: "row" }, input, h("button", null, say("Sign in"))),
  );
}

/** All that this browser may read, each with what it may do there. A private one is listed only to its own link. */
async function readable() {
  const asked = async (/** @type {string} */ path) => api("GET", path).catch(() => api("GET", path));
  const me = await asked("/me");
  const found = new Map(
    (await asked("/tournaments")).tournaments.map((/** @type {any} */ each) => [each.id, [each, me]]),
  );
  let named = me;
  for (const id of linkedTournaments()) {
    const own = await Promise.all([tournament(id).get(), tournament(id).get("me")]).catch(() => null);
    if (!own?.[1].role) continue;
    const { about, phase } = own[0];
    const listed = { id, finished: phase === "finished", first_day: about.start_date, last_day: about.end_date };
    found.set(id, [{ ...listed, ...own[0], ...found.get(id)?.[0] }, own[1]]);
    if (!me.role) named = own[1];
  }
  return { me, named, found: /** @type {[any, any][]} */ ([...found.values()]) };
}

async function show() {
  const { me, named, found } = await readable();
  const hasSeries = me.role === "organiser" || (await api("GET", "/series")).series.length > 0;
  const leave = () => {
    signOut();
    show().catch(complain);
  };
  notice.textContent = "";
  document.title = `${say("Tournaments")} · roundbook`;
  refreshers = [];
  found.sort(([one], [other]) => inOrder(one, other));
  const cards = found.map(([listed, who], index) => card(listed, who, index < MOST_SUMMARIES));
  const shelves = SHELVES.flatMap((title) => {
    const own = cards.filter((_, at) => shelfOf(found[at][0]) === title);
    const heading = (own.length < cards.length || title !== NOW) && h("p", { class: "shelf" }, title);
    return own.length ? [heading, h("div", { class: "grid" }, own)] : [];
  });
  const empty =
    me.role === "organiser" ? say("Start one: it takes a name and a sport.") : say("None has been started yet.");
  fill(
    document.body,
    bar(
      h("span", { class: "grow" }),
      h("a", { href: "/api/v1/docs" }, "API"),
      named.role &&
        h("span", { class: "badge" }, named.role === "organiser" ? named.name : `${named.name}, ${named.role}`),
      (named.role || holdsTokens()) && h("button", { class: "small", onclick: leave }, say("Sign out")),
    ),
    h(
      "main",
      { class: "page stack home" },
      notice,
      h(
        "div",
        { class: "row" },
        h("h1", { class: "grow" }, say("Tournaments")),
        hasSeries && h("a", { class: "button", href: "/series" }, sayAs("several", "Series")),
        cards.length > 1 && h("a", { class: "button", href: "/wall" }, say("All on one wall")),
        me.role === "organiser" && h("a", { class: "button", href: "/mirrors" }, say("Mirrors")),
        (me.role === "organiser" || me.role === "director") &&
          h("a", { class: "button", href: "/register" }, sayAs("of players", "Register")),
        me.role === "organiser" && h("a", { class: "button", href: "/bin" }, say("Bin")),
        me.role === "organiser" && h("a", { class: "button primary", href: "/new" }, say("New tournament")),
      ),
      cards.length ? shelves : h("p", { class: "card muted" }, empty),
      !named.role && signInForm(),
    ),
  );
  await refresh();
}

async function refresh() {
  await Promise.allSettled(refreshers.map((each) => each()));
}

async function start() {
  const refusal = await takeLink().then(
    () => null,
    (error) => error,
  );
  document.body.append(notice);
  await show().catch(complain);
  if (refusal) complain(refusal);
}

addEventListener("hashchange", start);
setInterval(() => document.hidden || refresh(), REFRESH_MS);
start();
