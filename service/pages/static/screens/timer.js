/** What a round clock says at a moment, the same on walls, overlays and other sites. */

import { clockFace, timeLeft } from "../feed.js";
import { say, sayAs } from "../language.js";

/**
 * @typedef {object} Reading
 * @property {string} label `R1a`.
 * @property {string} face `54:59`, `Break`, or nothing.
 * @property {string} caption What the face means, where that is not simply time left.
 * @property {"idle" | "running" | "warning" | "overtime" | "paused" | "break"} tone
 */

/**
 * @param {any} clock The `clock` topic's document.
 * @param {number} now The server's time.
 * @returns {Reading}
 */
export function reading(clock, now) {
  const label = clock?.label ?? "";
  if (!clock) return { label, face: "", caption: "", tone: "idle" };
  const counted = clock.countdown ? (timeLeft(clock.countdown, now) ?? 0) : 0;
  const left = timeLeft(clock, now) ?? 0;
  if (clock.state === "running" || clock.state === "overtime") {
    if (left <= 0) return { label, face: clockFace(left), caption: say("Overtime"), tone: "overtime" };
    return { label, face: clockFace(left), caption: "", tone: clock.warning ? "warning" : "running" };
  }
  if (counted > 0) {
    const caption =
      clock.countdown.label ||
      (clock.state === "break" ? sayAs("pause in play", "Break") : sayAs("before a countdown", "Next in"));
    return { label, face: clockFace(counted), caption, tone: "break" };
  }
  if (clock.state === "break") return { label, face: sayAs("pause in play", "Break"), caption: "", tone: "break" };
  if (clock.state === "paused") return { label, face: clockFace(left), caption: say("Paused"), tone: "paused" };
  if (!clock.starts_at) return { label, face: "", caption: "", tone: "idle" };
  const wait = Math.max(0, Date.parse(clock.starts_at) - now);
  return { label, face: clockFace(wait), caption: sayAs("before a countdown", "Starts in"), tone: "break" };
}

/** Often enough that a second never turns visibly late. */
export const TICK_MS = 100;
