/** What every live page shows of its feed: the clock, and whether the page can be trusted. */

import { h, write } from "../dom.js";
import { clockFace, timeLeft } from "../feed.js";
import { timeOfDay } from "../figures.js";
import { say, sayAs } from "../language.js";

/** @import { Feed } from "../feed.js" */

const TICK_MS = 250;
const MALFORMED = 4400;

/** @type {Record<string, string>} */
const STATES = {
  idle: say("not started"),
  running: "",
  paused: say("paused"),
  overtime: say("overtime"),
  break: sayAs("pause in play", "break"),
};

/**
 * Why the feed was refused, for someone who only reads the page. What it says of a malformed request is for programmers.
 * @param {import("../feed.js").Status} status
 */
export function whyRefused({ code, reason }) {
  if (code !== MALFORMED && reason) return reason;
  return say("This cannot be shown as it was asked for. Check its address and its options.");
}

/**
 * `Delayed 30 s` or `Delayed 15 min`, and nothing without a delay.
 * @param {number | null} [seconds]
 */
export function behind(seconds) {
  if (!seconds) return "";
  return seconds % 60
    ? say("Delayed {seconds} s", { seconds })
    : say("Delayed {minutes} min", { minutes: seconds / 60 });
}

/**
 * A badge that says whether the page is live, how far it is held back, or since when it has been offline.
 * @param {Feed} feed
 */
export function connection(feed) {
  const badge = h("span", { class: "badge", "aria-live": "polite" });
  const draw = () => {
    const { state, stale, since } = feed.status;
    const unsure = state === "connecting" || feed.delay === null;
    const lost =
      state === "refused" ? say("No access") : say("Offline since {time}", { time: timeOfDay(since ?? feed.now()) });
    badge.className = `badge connection ${stale ? "bad" : unsure ? "" : feed.delay ? "warn" : "good"}`;
    write(badge, stale ? lost : unsure ? say("Connecting") : behind(feed.delay) || say("Live"));
  };
  feed.onStatus(draw);
  feed.onDelay(draw);
  return badge;
}

/**
 * The round's clock, counting by the server's time. It hides while there is nothing to count.
 * @param {Feed} feed It follows `clock`.
 * @param {() => number[]} [tables] The reader's own, which may have extra time.
 */
export function clock(feed, tables = () => []) {
  const [face, caption] = [h("b"), h("span", { class: "muted" })];
  const element = h("div", { class: "clock", role: "timer", hidden: true }, face, " ", caption);
  const tick = () => {
    const now = feed.get("clock");
    if (!now) return;
    const own = now.tables.find((/** @type {{table: number}} */ each) => tables().includes(each.table)) ?? now;
    const pause = now.countdown && (now.state === "idle" || now.state === "break") ? now.countdown : null;
    const left = timeLeft(pause ?? own, feed.now());
    const state = now.starts_at ? say("starts at {time}", { time: timeOfDay(now.starts_at) }) : STATES[own.state];
    element.hidden = left === null && now.state !== "break";
    element.dataset.state = own.state;
    write(face, left === null ? sayAs("pause in play", "Break") : clockFace(left));
    write(
      caption,
      pause
        ? pause.label || sayAs("time left", "to go")
        : [now.label, left !== null && state].filter(Boolean).join(" · "),
    );
  };
  feed.on("clock", tick);
  setInterval(tick, TICK_MS);
  return element;
}

/**
 * The announcements in force.
 * @param {Feed} feed It follows `announcements`.
 */
export function announcements(feed) {
  const element = h("div", { class: "stack announcements", "aria-live": "polite" });
  feed.on("announcements", (/** @type {{announcements: {text: string}[]}} */ all) =>
    element.replaceChildren(...all.announcements.map(({ text }) => h("p", { class: "notice warn" }, text))),
  );
  return element;
}
