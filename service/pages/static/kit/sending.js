/** Writes that count once, however often a lost answer makes someone press again. */

import { newKey, Problem } from "../api.js";
import { recall, store } from "../storage.js";

const UNANSWERED = "roundbook.unanswered";
const RETRY_WITHIN_MS = 10 * 60 * 1000;

/**
 * Whether a call may have been lost on the way there or back, so that it should be made again with the same key.
 * @param {unknown} error
 */
export function unanswered(error) {
  return error instanceof Problem && (error.status === 0 || error.status === 429 || error.status >= 500);
}

/**
 * Makes a write with an idempotency key. Repeating the last write uses its key again, also after a reload,
 * unless that write was answered.
 * @template T
 * @param {unknown} what The write, as JSON.
 * @param {(key: string) => Promise<T>} write
 */
export async function writeOnce(what, write) {
  const [signature, last] = [digest(JSON.stringify(what)), recall(UNANSWERED)];
  const key = last?.signature === signature && Date.now() - last.time < RETRY_WITHIN_MS ? last.key : newKey();
  const answered = () => recall(UNANSWERED)?.key === key && store(UNANSWERED, null);
  store(UNANSWERED, { signature, key, time: Date.now() });
  try {
    const answer = await write(key);
    answered();
    return answer;
  } catch (error) {
    if (!unanswered(error)) answered();
    throw error;
  }
}

/**
 * Short, and free of the names that the write may hold. Two writes that collide are refused, never confused.
 * @param {string} text
 */
export function digest(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return `${text.length}:${sum}`;
}
