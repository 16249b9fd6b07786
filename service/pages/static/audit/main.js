/** The audit page: the table at any point of the log, with the reasons for it. */

import { api, takeLink, token } from "../api.js";
import { bar, fill, h } from "../dom.js";
import { Feed } from "../feed.js";
import { sectionMenu } from "../kit/section-menu.js";
import { language, say, sayAs, sayCounted } from "../language.js";
import { asked, copyButton, remember } from "./address.js";
import { goTo, known, load, oneAtATime, showingProblems, t } from "./context.js";
import { disputesPanel } from "./disputes.js";
import { logPanel } from "./log.js";
import { postedPanel } from "./posted.js";
import { report } from "./report.js";
import { glide, movesTable, standingsTable } from "./tables.js";
import { timelineCard } from "./timeline.js";
import { whatIfPanel } from "./whatif.js";
import { openWhy } from "./why.js";

/** @type {Record<string, string>} */
const STATUSES = {
  trial: say("trial tie-breaks"),
  provisional: say("provisional"),
  published: sayAs("standings", "published"),
  final: sayAs("standings", "final"),
};

const complaint = h("p", { class: "notice bad", role: "alert" });
const main = h("main", { class: "page stack" }, complaint);
const tools = h("div", { class: "row grow tools" });
fill(document.body, bar(tools), main);

showingProblems(complaint, async () => {
  await takeLink().catch(() => null);
  await load();
  const me = token() ? await api("GET", "/me", { token: token() }) : null;
  known.director = ["director", "organiser"].includes(me?.role);
  known.whole = !me?.section;
  known.decides = known.director || !!me?.audit;
  document.title = say("Audit: {name}", { name: known.overview.name });
  const wanted = asked("report");
  if (wanted) main.append(await report(Number(wanted)));
  else await audit();
});

async function audit() {
  let position = known.timeline.position;
  const [heading, table, changes] = [
    h("div", { class: "row" }),
    h("div", { id: "table" }),
    h("div", { class: "stack tight" }),
  ];
  const draw = oneAtATime(() => showingProblems(complaint, show));
  const timeline = timelineCard(draw);
  const catchUp = oneAtATime(async () => {
    await showingProblems(complaint, load);
    timeline.extend();
    await draw();
  });
  const panels = tabs({
    log: { title: say("Log"), ...logPanel(() => position) },
    disputes: { title: say("Disputes"), ...disputesPanel(catchUp) },
    posted: { title: sayAs("standings that were published", "Posted"), ...postedPanel() },
    ...(known.official && { "what-if": { title: "What if", ...whatIfPanel() } }),
  });
  let whyAsked = asked("why");

  async function show() {
    const { view, since, knowledge, show: label } = await timeline.resolve();
    position = view.at;
    const span = since && {
      since: Math.min(since, view.at),
      at: Math.max(since, view.at),
      after_round: view.after_round,
    };
    const [standings, log, difference] = await Promise.all([
      t.get("standings", view),
      t.get("log", { before: view.at + 1, limit: 1 }),
      span && t.get("difference", span),
      panels.refresh(),
    ]);
    label(log.entries[0]);
    const title = standings.after_round
      ? say("Standings, round {round}", { round: standings.after_round })
      : say("Starting order");
    const status = view.tiebreaks ? "trial" : standings.status;
    const past =
      knowledge !== "now" &&
      h("span", { class: "badge warn" }, say("as it stood at #{position}", { position: view.at }));
    fill(
      heading,
      h("h2", null, title),
      h("span", { class: `badge ${status === "final" ? "good" : ""}` }, STATUSES[status]),
      past,
    );
    const moves = since && since <= view.at && !view.tiebreaks ? difference.moves : [];
    const onWhy = (/** @type {any} */ row) => openWhy(row, view, standings.after_round);
    glide(table, standingsTable(standings, { moves, onWhy }));
    fill(changes, difference && changesOf(difference, !!view.tiebreaks));
    const explained = standings.rows.find((/** @type {any} */ row) => row.entrant === whyAsked);
    whyAsked = null;
    if (explained) onWhy(explained);
  }

  fill(
    tools,
    h("b", { class: "grow" }, known.overview.name),
    sectionMenu(known.sections, "audit"),
    copyButton(),
    known.official && known.whole && archiveButton(),
  );
  const standings = h(
    "section",
    { class: "card stack tight", "aria-label": say("Standings") },
    heading,
    changes,
    table,
  );
  const toEvidence = h("button", { class: "small narrow", onclick: panels.reveal }, say("To the evidence"));
  main.prepend(h("div", { class: "row spread" }, h("h1", null, say("Audit")), toEvidence), timeline.element);
  main.append(h("div", { class: "columns" }, standings, panels.element));
  await catchUp();
  if (asked("tab")) panels.reveal();
  const feed = new Feed({
    lang: language,
    tournament: t.id,
    section: t.section,
    topics: ["standings:top=1"],
    token: token(),
  });
  setInterval(() => feed.position > known.timeline.position && catchUp(), 1000);
}

/** @type {(difference: any, trying: boolean) => HTMLElement} */
function changesOf(difference, trying) {
  const texts = new Map(difference.sources.map((/** @type {any} */ each) => [each.position, each.text]));
  /** @param {number} at */
  const link = (at) => [h("button", { class: "link", title: texts.get(at), onclick: () => goTo(at) }, `#${at}`), " "];
  const summary = sayCounted(
    "From #{since} to #{until}: {count} changed",
    "From #{since} to #{until}: {count} changed",
    { since: difference.since, until: difference.position, count: difference.moves.length },
  );
  return h(
    "details",
    { class: "step", open: difference.moves.length <= 12 },
    h("summary", null, h("b", null, summary)),
    trying && h("p", { class: "muted small" }, say("These are moves under the real tie-breaks, not the trial ones.")),
    !difference.exact &&
      h("p", { class: "muted small" }, say("Over so many events, only each entrant's own are named.")),
    movesTable(difference.moves, (move) => move.causes.flatMap(link)),
  );
}

/** @param {Record<string, {title: string, element: HTMLElement, refresh: () => Promise<void>}>} panels */
function tabs(panels) {
  const holder = h("div");
  let open = Object.entries(panels).find(([name]) => name === asked("tab"))?.[1] ?? panels.log;
  const buttons = Object.entries(panels).map(([name, panel]) => {
    function choose() {
      for (const each of buttons) each.setAttribute("aria-pressed", String(each === button));
      open = panel;
      remember({ tab: name });
      fill(holder, panel.element);
      showingProblems(complaint, panel.refresh);
    }
    const button = h("button", { class: "small", "aria-pressed": panel === open, onclick: choose }, panel.title);
    return button;
  });
  fill(holder, open.element);
  const element = h(
    "section",
    { class: "card stack", "aria-label": say("Evidence") },
    h("div", { class: "row" }, buttons),
    holder,
  );
  /** On a phone, the panels are below the whole table. */
  const reveal = () => element.getBoundingClientRect().top > innerHeight / 2 && element.scrollIntoView();
  return { element, reveal, refresh: () => open.refresh() };
}

function archiveButton() {
  async function download() {
    const href = URL.createObjectURL(await (await t.call("GET", "archive", { raw: true })).blob());
    h("a", { href, download: `${t.id}.roundbook.jsonl` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
  return h("button", { class: "small", onclick: () => showingProblems(complaint, download) }, "Download the archive");
}
