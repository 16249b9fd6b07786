/** Everything that has happened, newest first, each with the way to take it back. */

import { h } from "../../dom.js";
import { timeOfDay } from "../../figures.js";
import { button } from "../../kit/dialogs.js";
import { panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { pageOf } from "../../section.js";
import { desk, read } from "../desk.js";
import { confirmMoves } from "../preview.js";

/** @import { LogEntry } from "../../kit/types.js" */

const PAGE = 50;

/** @param {LogEntry[]} entries */
export function logLines(entries) {
  const line = (/** @type {LogEntry} */ { position, time, by, text, undo, undone, together }) => {
    const whole = together > 1;
    const title = whole ? `Undo all ${together} events that came with event ${position}` : `Undo event ${position}`;
    const takeBack = () => confirmMoves({ title, commands: () => undo, confirm: whole ? "Undo them all" : "Undo it" });
    const stamp = h(
      "small",
      { class: "muted" },
      [timeOfDay(time, desk.overview.time_zone), by, `event ${position}`, undone && "undone"]
        .filter(Boolean)
        .join(" · "),
    );
    const action =
      undo.length > 0 &&
      button(whole ? `Undo all ${together}` : "Undo", takeBack, { class: "quiet small", "aria-label": title });
    return h(
      "li",
      { class: "row" },
      h("div", { class: "grow" }, h("p", null, undone ? h("s", null, text) : text), stamp),
      action,
    );
  };
  return h("ol", { class: "lines log" }, entries.map(line));
}

/** @returns {import("../desk.js").Tab} */
export function logTab() {
  const shown = h("div", { class: "stack" });
  /** @type {number | null} */
  let before = null;
  const turn = (/** @type {number | null} */ position) => () => {
    before = position;
    return desk.refresh();
  };
  const refresh = async () => {
    /** @type {{entries: LogEntry[], more: boolean}} */
    const { entries, more } = await read("log", { before, limit: PAGE });
    const pages = [
      before && button("Newest", turn(null)),
      more && button("Older", turn(entries.at(-1)?.position ?? null)),
    ];
    paint(shown, [entries, before], () => [logLines(entries), h("div", { class: "row" }, pages)]);
  };
  const audit = h("a", { class: "button small", href: pageOf("audit"), target: "_blank" }, "Open the audit");
  const help = h(
    "p",
    { class: "muted" },
    "Nothing is ever removed. An undo is a further event, which takes back all that one request did.",
  );
  return { element: panel("Log", audit, help, shown), refresh };
}
