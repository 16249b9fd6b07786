/** Numbers, scores, results and times, as they are written for reading. */

import { locale, marked, say } from "./language.js";

// These are the functions of projections/figures.py, and a test holds the two together. No page rounds by itself.

/**
 * A tie-break or a rating, with every decimal, since the last one may be what decides.
 * @param {number | null | undefined} value
 */
export function inFull(value) {
  return marked(value ?? "").replace("-", "−");
}

/**
 * Points, with at most two decimals, or exactly as many as given. Nothing at all for a missing value, never 0.
 * @param {number | null | undefined} value
 * @param {number} [decimals]
 */
export function number(value, decimals) {
  if (value === null || value === undefined) return "";
  // The API gives four decimals. Counting in those rounds 1.005 up, where `toFixed` alone would round it down.
  const places = decimals || 2;
  const size = Math.round(Math.round(Math.abs(value) * 1e4) / 10 ** (4 - places)) / 10 ** places;
  return `${value < 0 && size ? "−" : ""}${marked(decimals ? size.toFixed(decimals) : size)}`;
}

/**
 * A score as players write it: `2½`, or `14.20` where the standings' `score_decimals` is 2.
 * @param {number | null | undefined} value
 * @param {number} [decimals]
 */
export function score(value, decimals = 0) {
  return decimals ? number(value, decimals) : number(value).replace(/(?:(^|−)0)?[.,]5$/, "$1½");
}

/**
 * A recorded result for reading: `½–½`, `21–15 18–21`.
 * @param {string | null | undefined} text
 */
export function result(text) {
  return (text ?? "")
    .replaceAll("1/2", "½")
    .replace(/([\d½])-(?=[\d½])/g, "$1–")
    .replace("first retired", say("first retired"))
    .replace("second retired", say("second retired"));
}

/**
 * A time of day, in the tournament's zone if one is given.
 * @param {string | number} time
 * @param {string} [timeZone]
 */
export function timeOfDay(time, timeZone) {
  return new Date(time).toLocaleTimeString(locale(), {
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    timeZone,
  });
}

/**
 * A day or a run of days, in the reader's own way of writing them. Text that is no day stays as it is.
 * @param {string} first Such as 2027-03-14.
 * @param {string} [last]
 */
export function days(first, last) {
  const written = (/** @type {string} */ day) => {
    const noon = new Date(`${day}T12:00`);
    return Number.isNaN(+noon)
      ? day
      : noon.toLocaleDateString(locale(), { day: "numeric", month: "short", year: "numeric" });
  };
  return last && last !== first ? `${written(first)} – ${written(last)}` : written(first);
}

/**
 * A row's figure in a column of the standings: in full, unless the column says how many decimals it has.
 * @param {Record<string, number | null>} figures
 * @param {{key: string, decimals?: number}} column
 */
export function inColumn(figures, { key, decimals }) {
  return decimals ? number(figures[key], decimals) : inFull(figures[key]);
}
