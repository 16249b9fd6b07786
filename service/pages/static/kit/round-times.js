/** When the rounds begin. The times are the hall's own, so they are shown as written, wherever the reader is. */

import { locale, say } from "../language.js";

/** @import { Overview } from "./types.js" */

/**
 * Such as `Sun 14 Mar, 10:00`, or nothing for a round without a date.
 * @param {Pick<Overview, "rules">} overview
 * @param {number} round
 */
export function roundStart({ rules }, round) {
  return startWords(rules.round_times?.[round - 1]);
}

/** @param {string | null} [start] As the service writes it: `2027-03-14 10:00`. */
export function startWords(start) {
  const [day, time] = (start ?? "").split(/[ T]/);
  if (day.length < 10) return "";
  const named = new Date(day).toLocaleDateString(locale(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    timeZone: "UTC",
  });
  return time ? `${named}, ${time}` : named;
}

/** @type {(title: string, overview: Overview, round: number) => string} */
export function withStart(title, overview, round) {
  return [title, roundStart(overview, round)].filter(Boolean).join(" · ");
}

/**
 * When the round after this one begins, if that is known.
 * @param {Overview} overview
 */
export function nextStart(overview) {
  const next = overview.current_round + 1;
  const start = overview.phase !== "finished" && next <= (overview.rounds ?? next) && roundStart(overview, next);
  return start ? say("{label}: {text}", { label: say("Round {round}", { round: next }), text: start }) : "";
}
