/** QR codes, drawn by the service, and the address by which the hall reaches it. */

import { api, token, tournament } from "../api.js";
import { h } from "../dom.js";
import { say, sayAround } from "../language.js";

const AT_ONCE = 100;

/** @returns {Promise<{site: string, open: boolean}>} `open` is false while only this machine can connect. */
export async function hall() {
  const { addresses, open } = await api("GET", "/addresses", { token: token() });
  return { site: addresses[0], open };
}

/** What to say while phones cannot connect. */
export function closedNotice() {
  const mend = sayAround(
    "Phones cannot reach this computer yet. Stop roundbook and start it again with {option}. Nothing is lost.",
    { option: h("code", null, "--lan") },
  );
  return h("p", { class: "notice warn" }, mend);
}

/**
 * An image for each address.
 * @param {string[]} texts
 */
export async function qrImages(texts) {
  /** @type {string[]} */
  const sources = [];
  for (let at = 0; at < texts.length; at += AT_ONCE) {
    const { images } = await tournament().call("POST", "qr-codes", { body: { texts: texts.slice(at, at + AT_ONCE) } });
    sources.push(...images);
  }
  return sources.map((src, at) => h("img", { class: "qr", src, alt: say("QR code"), "data-text": texts[at] }));
}
