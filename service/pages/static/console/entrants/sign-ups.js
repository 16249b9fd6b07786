/** Self-registration at the desk: opening it, and accepting what players have asked from their phones. */

import { Problem } from "../../api.js";
import { h } from "../../dom.js";
import { button, toast } from "../../kit/dialogs.js";
import { once, select } from "../../kit/forms.js";
import { panel } from "../../kit/page.js";
import { paintRows } from "../../kit/paint.js";
import { particulars } from "../../kit/players.js";
import { sectionName } from "../../section.js";
import { calls, desk, done, warn } from "../desk.js";

/**
 * @typedef {{name?: string, partner?: string, club?: string, member_id?: string, entrant?: string}} Asks
 * @typedef {{request: string, section: string, asks: Asks, checks_in: string | null,
 *   known: import("../../kit/players.js").Registered[]}} Waiting
 */

const POLL_MS = 2000;
const MODES = [
  ["off", "Off"],
  ["check_in", "Players may check in"],
  ["enter", "Players may enter and check in"],
];

/** Requests are not in the log, so no event announces one. They are read every few seconds while this is on show. */
export function signUpsPanel() {
  const rows = h("ul", { class: "requests", "aria-label": "Requests", "aria-live": "polite" });
  const help = h("p", { class: "muted small" }, "Players scan the poster's code. Their requests appear here.");
  const change = async () => {
    await calls.call("PUT", "sign-up", { body: { mode: mode.value } });
    await refresh();
  };
  const onchange = () => once(mode, change, (problem) => toast(problem.detail, "bad"));
  const mode = select({ "aria-label": "Self-registration", onchange, disabled: !!desk.me.section }, MODES);
  const element = panel("From players' phones", mode, help, rows);

  const refresh = async () => {
    /** @type {{mode: string, requests: Waiting[]}} */
    const now = await calls.get("sign-ups");
    if (document.activeElement !== mode || !mode.hasAttribute("aria-busy")) mode.value = now.mode;
    [help.hidden, rows.hidden] = [now.mode === "off" || now.requests.length > 0, !now.requests.length];
    element.hidden = desk.overview.phase === "finished";
    paintRows(
      rows,
      now.requests,
      (each) => each.request,
      (each) => row(each, refresh),
    );
  };
  const poll = () => {
    if (!element.isConnected || document.hidden || mode.value === "off" || mode.hasAttribute("aria-busy")) return;
    refresh().catch((error) => (error instanceof Problem ? null : Promise.reject(error)));
  };
  setInterval(poll, POLL_MS);
  return { element, refresh };
}

/**
 * @param {Waiting} waiting
 * @param {() => Promise<void>} refresh
 */
function row({ request, section, asks, checks_in, known }, refresh) {
  const who = checks_in ?? [asks.name, asks.partner].filter(Boolean).join(" & ");
  const accept = async (/** @type {boolean} */ as_typed) => {
    /** @type {import("../../kit/types.js").Ack} */
    const ack = await calls.call("POST", `sign-ups/${request}/accept`, { query: { as_typed } });
    warn(ack.warnings);
    await done(ack.said.join(" ") || `${who} was checked in already.`, ack.position, ack.said.length > 0);
  };
  const decline = async () => {
    await calls.call("DELETE", `sign-ups/${request}`);
    await refresh();
  };
  const recognised = known.map((each) => `${each.name} (${particulars(each) || "in the register"})`).join(" and ");
  const notes = [
    checks_in ? "Is entered, and checks in" : recognised ? `Enters as ${recognised}` : "Someone new",
    asks.club,
    asks.member_id && !recognised && `no. ${asks.member_id}`,
    desk.sections.length > 1 && sectionName(desk, section),
  ];
  return h(
    "li",
    { class: "row" },
    h(
      "span",
      { class: "grow" },
      h("b", null, who),
      " ",
      h("small", { class: "muted" }, notes.filter(Boolean).join(" · ")),
    ),
    button("Accept", () => accept(false), { class: "primary small", "aria-label": `Accept ${who}` }),
    asks.name && (checks_in || recognised) && button("Enter as someone new", () => accept(true), { class: "small" }),
    button("Decline", decline, { class: "quiet small", "aria-label": `Decline ${who}` }),
  );
}
