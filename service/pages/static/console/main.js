/** The director's console: its frame, its tabs, and keeping the open one up to date. */

import { Problem, takeLink, token } from "../api.js";
import { bar, fill, h, write } from "../dom.js";
import { Feed } from "../feed.js";
import { followErasures } from "../kit/drafts.js";
import { refusal } from "../kit/forms.js";
import { keepForms } from "../kit/kept-forms.js";
import { connection } from "../kit/live.js";
import { begin, directs, halt, haltWhenRefused } from "../kit/page.js";
import { coalesced } from "../kit/paint.js";
import { unanswered } from "../kit/sending.js";
import { capital, plural, progress } from "../kit/words.js";
import { pageOf, withSection } from "../section.js";
import { familyOf } from "../sports/index.js";
import { courtsTab } from "./courts/tab.js";
import { calls, checkErasures, desk, family, read, warned } from "./desk.js";
import { entrantsTab } from "./entrants/tab.js";
import { followedFiles } from "./following.js";
import { mirrorBadge, mirrorNotice, watchMirror } from "./mirror.js";
import { partsSheet } from "./run/parts.js";
import { runTab, scorerTab } from "./run/tab.js";
import { sectionSwitch } from "./sections.js";
import { pairingNotice, watchPairing } from "./slow-pairing.js";
import { extrasOf } from "./sports/index.js";
import { finishTab } from "./tabs/finish.js";
import { fixturesTab, hasFixtures } from "./tabs/fixtures.js";
import { logTab } from "./tabs/log.js";
import { officialsTab } from "./tabs/officials.js";
import { peopleTab } from "./tabs/people.js";
import { printTab } from "./tabs/print.js";
import { rulesTab } from "./tabs/rules.js";
import { screensTab } from "./tabs/screens.js";
import { standingsTab } from "./tabs/standings.js";
import { listUnsent } from "./unsent.js";

/** @import { Tab } from "./desk.js" */

const RETRY_MS = 2000;

const [heading, state] = [h("h1"), h("span", { class: "badge" })];
const [menu, main] = [h("nav", { "aria-label": "Console" }), h("main")];
const sections = sectionSwitch();
const followed = followedFiles();
const trouble = h("p", { class: "notice bad", role: "alert" });

/** @type {Map<string, Tab>} Kept once opened, so that a half-filled form survives a look elsewhere. */
const opened = new Map();

/** @returns {Record<string, [string, () => Tab]>} */
function tabs() {
  const queued = location.hash === "#courts" || desk.sections.some((each) => familyOf(each.sport).queued);
  /** @type {ReturnType<typeof tabs>} */
  const courts = queued ? { courts: ["Courts", courtsTab] } : {};
  if (!directs(desk.me)) return { run: ["Results", scorerTab], ...courts };
  return {
    run: ["Run", runTab],
    ...courts,
    ...(hasFixtures(desk.overview) && { fixtures: ["Fixtures", fixturesTab] }),
    entrants: [capital(plural(family().entrant)), entrantsTab],
    people: ["People", peopleTab],
    standings: ["Standings", standingsTab],
    finish: ["Finish", finishTab],
    officials: ["Officials", officialsTab],
    screens: ["Screens", screensTab],
    print: ["Print", printTab],
    rules: ["Rules", rulesTab],
    log: ["Log", logTab],
  };
}

function openTab() {
  const [all, asked] = [tabs(), location.hash.slice(1)];
  const name = Object.hasOwn(all, asked) ? asked : "run";
  const tab = opened.get(name) ?? all[name][1]();
  opened.set(name, tab);
  document.body.dataset.tab = name;
  for (const link of menu.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (!tab.element.isConnected) fill(main, trouble, mirrorNotice, followed.element, pairingNotice, warned, tab.element);
  return tab;
}

async function refresh() {
  try {
    [desk.overview, { sections: desk.sections }] = await Promise.all([read(""), read("sections")]);
    document.title = `${withSection(desk.overview.name, desk)} · Console`;
    write(heading, withSection(desk.overview.name, desk));
    write(state, progress(desk.overview));
    await Promise.all([openTab().refresh?.(), sections.refresh()]);
    write(trouble, "");
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.status === 401 || error.status === 403) return halt("This link no longer works", error.detail);
    if (error.code === "unknown_section") return location.replace(pageOf("console", {}, null));
    // A draft or a round can go between two reads. The event that took it brings another refresh.
    if (error.status === 404) return;
    write(trouble, `${error.detail} What you see may be out of date.`);
    // A database restored from a backup may never reach the position last seen.
    if (error.code === "position_not_reached") desk.position = 0;
    if (unanswered(error)) setTimeout(desk.refresh, RETRY_MS);
  }
}

/**
 * Turns to the field in which a result was typed.
 * @param {{match: string, round: number, line?: boolean, part?: number, court?: boolean}} entry
 */
async function showEntry(entry) {
  location.hash = entry.court ? "courts" : "run";
  await desk.refresh();
  if (entry.court) {
    const field = document.getElementById(`result-${entry.match}`);
    if (!field) throw refusal("That match is not on a court now. Enter its result in its draw, or discard this.");
    return field.focus();
  }
  /** @type {import("../kit/types.js").Round} */
  const { matches } = await read(`rounds/${entry.round}`);
  const match = matches.find((each) => each.match === entry.match);
  if (!match) throw refusal("That match has been unpaired since. Discard what was typed.");
  await /** @type {ReturnType<typeof runTab>} */ (openTab()).goTo(match);
  if (entry.line) await extrasOf(desk.overview.sport).open?.(match);
  if (entry.part) {
    partsSheet(match);
    document.getElementById(`board-${entry.part}`)?.focus();
  }
}

function follow() {
  desk.feed = new Feed({ tournament: calls.id, section: calls.section, topics: ["position", "clock"], token: token() });
  desk.feed.on("position", (_, { position }) => {
    if (position <= desk.overview.position) return;
    desk.position = Math.max(desk.position, position);
    desk.refresh();
  });
  haltWhenRefused(desk.feed);
}

async function start() {
  await takeLink();
  desk.me = await calls.get("me", { section: null });
  const own = desk.me.section ?? calls.section;
  if (own !== calls.section) return location.replace(pageOf("console", {}, own) + location.hash);
  [desk.overview, { sections: desk.sections }] = await Promise.all([calls.get(), calls.get("sections")]);
  if (desk.me.table) return location.replace(pageOf(`table/${desk.me.table}`));
  if (!directs(desk.me) && desk.me.role !== "scorer")
    return halt("The console is for officials", "Open the sign-in link that roundbook printed, or ask for a link.");
  desk.refresh = coalesced(refresh);
  follow();
  keepForms();
  followErasures(calls.id, desk.me);
  setInterval(checkErasures, 60_000);
  const outside = (/** @type {string} */ href, /** @type {string} */ text) =>
    h("a", { href, target: "_blank", class: "outside" }, text);
  fill(
    menu,
    Object.entries(tabs()).map(([name, [title]]) => h("a", { href: `#${name}` }, title)),
    outside(pageOf(), "Public page"),
    outside(pageOf("audit"), "Audit"),
  );
  const who = h("span", { class: "muted small wide" }, desk.me.name);
  const top = bar(heading, state, h("span", { class: "grow" }), who, mirrorBadge, connection(desk.feed));
  fill(document.body, top, sections.element, h("div", { class: "console" }, menu, main));
  addEventListener("hashchange", () => {
    if (location.hash.includes("token=")) return location.reload();
    openTab();
    scrollTo(0, 0);
    desk.refresh();
  });
  listUnsent(showEntry);
  watchMirror();
  desk.watchPairing = watchPairing;
  if (directs(desk.me)) {
    followed.start();
    watchPairing();
  }
  await desk.refresh();
}

begin(start);
