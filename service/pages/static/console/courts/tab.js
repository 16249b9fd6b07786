/** The court board: every court with its match, the queue behind them, and who is resting. */

import { fill, h, write } from "../../dom.js";
import { button, toast } from "../../kit/dialogs.js";
import { directs, panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { byStart, clockOf, drawOf, startOf } from "../../kit/schedule.js";
import { found } from "../../kit/search.js";
import { versus } from "../../kit/words.js";
import { pageOf } from "../../section.js";
import { act, desk } from "../desk.js";
import { freeCourts, schedule } from "./common.js";
import { courtCards } from "./courts.js";
import { plannerDialog } from "./planner.js";
import { queuePanel } from "./queue.js";
import { settingsDialog } from "./settings.js";

/** @import { Schedule } from "../../kit/schedule.js" */

const NEXT_SHOWN = 4;

/** @returns {import("../desk.js").Tab} */
export function courtsTab() {
  const runs = directs(desk.me) && !desk.me.section;
  const finder = h("input", {
    type: "search",
    class: "grow",
    placeholder: "Court or name  ( / )",
    "aria-label": "Find a court or a name",
    "aria-keyshortcuts": "/",
    oninput: () => draw(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && goToFound(),
  });
  // On a tablet the cursor stays out of the search, where it would raise the keyboard over the courts.
  const backToFinder = () => matchMedia("(pointer: fine)").matches && finder.focus({ preventScroll: true });
  const [cards, queue] = [courtCards(runs, backToFinder), queuePanel(runs)];
  const [next, resting, draws, ends] = [h("div"), h("div"), h("div"), h("span", { class: "muted small" })];
  const call = button("Call matches", callMatches, { "aria-keyshortcuts": "Alt+C" });
  const auto = button("Call automatically", () => act({ type: "set_courts", auto: !schedule().settings?.auto }));
  const outside = (/** @type {string} */ href, /** @type {string} */ text) =>
    h("a", { class: "button quiet", href, target: "_blank" }, text);
  const tools = h(
    "div",
    { class: "row" },
    runs && [call, auto],
    finder,
    runs && [button("Courts and rest", settingsDialog), button("Planner", plannerDialog)],
    outside(pageOf("print/order", {}, null), "Print"),
    outside(pageOf("wall", { view: "courts,next" }, null), "Wall"),
  );
  const beside = h(
    "div",
    { class: "stack" },
    panel("Next to be called", null, next),
    panel("Resting", null, resting),
    panel("Draws", ends, draws),
  );
  const board = h(
    "div",
    { class: "stack board" },
    tools,
    cards.element,
    h("div", { class: "run" }, queue.element, beside),
  );
  const about =
    "Let all draws share the hall’s courts. They then have one queue, nobody is called while playing or resting, and players see when they are likely to play.";
  const offer = panel(
    "Shared courts",
    null,
    h("p", null, about),
    runs &&
      h(
        "div",
        { class: "row" },
        button("Set up the courts", settingsDialog, { class: "primary" }),
        button("Planner", plannerDialog),
      ),
  );
  const element = h("div");

  /** A court's name leads to its result, and a player's name to their court or their place in the queue. */
  function goToFound() {
    const [text, { courts, playing }] = [finder.value.trim(), schedule()];
    if (!text) return;
    const court =
      courtNamed(text) ??
      courts.find((each) => playing.some((on) => on.id === each.playing && found(on.names.join(" "), text)));
    if (!court) return queue.focusFirst();
    finder.value = "";
    draw();
    cards.focus(court.table);
  }

  /** @param {string} text */
  function courtNamed(text) {
    const { courts } = schedule();
    const isCalled = (/** @type {string} */ name) => name.toLowerCase() === text.toLowerCase();
    return (
      courts.find(({ name }) => isCalled(name)) ?? courts.find(({ name }) => isCalled(name.split(" ").at(-1) ?? ""))
    );
  }

  function draw() {
    const now = schedule();
    if (!now) return;
    const shown = now.settings ? board : offer;
    if (!shown.parentElement) fill(element, shown);
    if (!now.settings) return;
    const search = courtNamed(finder.value.trim()) ? "" : finder.value.trim();
    call.classList.toggle("primary", now.waiting.some((each) => each.cause === "call") && freeCourts().length > 0);
    auto.setAttribute("aria-pressed", String(now.settings.auto));
    cards.draw(now, search);
    queue.draw(now, search);
    const soonest = byStart(now.waiting.filter((each) => each.estimate)).slice(0, NEXT_SHOWN);
    paint(next, soonest, () => nextList(soonest));
    paint(resting, [now.resting, search], () => restingList(now, search));
    paint(draws, now.sections, () => h("ul", { class: "lines two" }, now.sections.map(drawLine)));
    write(ends, now.ends ? `All over at about ${clockOf(now.ends)}` : "");
  }

  addEventListener("keydown", (event) => {
    if (!board.isConnected || document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey) return;
    if (event.altKey && event.code === "KeyC" && runs) call.click();
    else if (event.key === "/" && !(event.target instanceof HTMLInputElement)) finder.select();
    else return;
    event.preventDefault();
  });
  desk.feed.setTopics(["position", "clock", "schedule"]);
  desk.feed.on("schedule", draw);
  return { element };
}

async function callMatches() {
  const { said } = await act({ type: "call_matches" });
  if (!said.length) toast("No match is ready for a free court. The queue says why each one waits.");
}

/** @param {Schedule["waiting"]} matches */
function nextList(matches) {
  const lines = matches.map((match) =>
    h(
      "li",
      null,
      h("bdi", null, versus(match)),
      h("small", { class: "muted" }, `${startOf(match)} · ${drawOf(match)}`),
    ),
  );
  return lines.length ? h("ul", { class: "lines two" }, lines) : h("p", { class: "muted" }, "None.");
}

/** @type {(now: Schedule, search: string) => HTMLElement} */
function restingList({ resting }, search) {
  const lines = resting
    .filter(({ name }) => found(name, search))
    .map(({ name, until }) => h("li", { class: "row" }, h("bdi", { class: "grow" }, name), `until ${until.clock}`));
  return lines.length ? h("ul", { class: "lines" }, lines) : h("p", { class: "muted" }, "Nobody.");
}

/** @param {Schedule["sections"][number]} draw */
function drawLine({ section, name, minutes, ends }) {
  return h(
    "li",
    null,
    h("a", { href: `${pageOf("console", {}, section)}#run` }, name),
    h("small", { class: "muted" }, ends ? `${minutes} min a match, ends ~${clockOf(ends)}` : "Nothing to play"),
  );
}
