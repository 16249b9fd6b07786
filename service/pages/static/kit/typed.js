/** Numbers as people type them. Every numeric input is read here, so that none is misread in silence. */

import { Problem } from "../api.js";

/**
 * A refusal that the page makes by itself.
 * @param {string} detail
 * @param {string} [field]
 */
export function refusal(detail, field) {
  return new Problem({ status: 422, code: "incomplete", detail, field });
}

const FRACTIONS = /** @type {Record<string, string>} */ ({ "½": ".5", "¼": ".25", "¾": ".75", "1/2": ".5" });
const GROUPED = /^[1-9]\d{0,2}([.,' ’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

/**
 * A typed number: `2.5`, `2,5`, `2½`, `1 000` or `1,000.50`. Null if nothing was typed.
 *
 * In `1,250` or `1.250` the mark may stand for thousands or for decimals. Unless `marks` tells, the user is asked.
 * @param {string | undefined} text
 * @param {string} field
 * @param {(digits: string) => "thousands" | "decimals" | null} [marks] Is given the number without its mark.
 */
export function numberIn(text, field, marks = () => null) {
  if (!text?.trim()) return null;
  const typed = text
    .trim()
    .replace(/\s*([½¼¾]|\b1\/2)$/, (_, fraction) => FRACTIONS[fraction])
    .normalize("NFKC");
  const sign = /^[-−–]/.test(typed) ? -1 : 1;
  let size = typed.replace(/^[-−–+] ?/, "");
  const mark = GROUPED.exec(size)?.[1];
  if (mark) {
    const digits = size.split(mark).join("");
    const meaning = /^\d+[.,]\d{3}$/.test(size) ? marks(digits) : "thousands";
    if (!meaning) {
      const small = Number(size.replace(",", "."));
      const mend = `Write ${digits}, or ${size.endsWith("0") ? small : `${small}0`}.`;
      throw refusal(`"${text}" could be ${digits} or ${small}. ${mend}`, field);
    }
    if (meaning === "thousands") size = digits;
  }
  if (!/^(\d+|\d*[.,]\d+)$/.test(size)) throw refusal(`"${text}" is not a number. Write one like 1000 or 2.5.`, field);
  return sign * Number(size.replace(",", "."));
}

/**
 * A typed number that has no decimals, so that `1,000` can only be a thousand.
 * @param {string | undefined} text
 * @param {string} field
 */
export function wholeIn(text, field) {
  const value = numberIn(text, field, () => "thousands");
  if (value !== null && !Number.isInteger(value)) throw refusal("Write a whole number.", field);
  return value;
}

/**
 * A typed whole number above nought. Null if nothing was typed.
 * @param {string | undefined} text
 * @param {string} field
 */
export function countIn(text, field) {
  const value = numberIn(text, field, () => "thousands");
  if (value !== null && !(Number.isInteger(value) && value > 0)) throw refusal("Write a whole number, from 1.", field);
  return value;
}

/**
 * A typed sum of money. `1,000` and `12.500` are thousands, but `33.333` may be a third of 100. A currency's
 * sign before or after it is passed over.
 * @param {string | undefined} text
 * @param {string} field
 */
export function amountIn(text, field) {
  const sum = /^\s*\p{Sc}?\s*(\d.*?)\s*\p{Sc}?\s*$/u.exec(text ?? "")?.[1] ?? text;
  return numberIn(sum, field, (digits) => (digits.endsWith("0") ? "thousands" : null));
}

/**
 * A typed rating, read as in an entry list. No scale with three decimals goes below 2, and none in thousands reaches
 * 3000, so `1,850` is a chess rating and `3.125` a pickleball one. Between the two, the user is asked.
 * @param {string | undefined} text
 * @param {string} field
 */
export function ratingIn(text, field) {
  return numberIn(text, field, (digits) => {
    if (digits.length > 4 || digits[0] === "2") return null;
    return digits[0] === "1" ? "thousands" : "decimals";
  });
}
