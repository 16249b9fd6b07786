/** Line-ups at the desk: which are in, entering one, and publishing them. */

import { h } from "../../dom.js";
import { ask, button } from "../../kit/dialogs.js";
import { lineUpCommand, lineUpFields } from "../../kit/line-ups.js";
import { directs } from "../../kit/page.js";
import { act, desk, read } from "../desk.js";

/** @import { Match } from "../../kit/types.js" */

/** @param {Match} match */
function awaited({ line_ups, status }) {
  return !!line_ups && !line_ups.published && status !== "finished";
}

/** @param {Match} match The teams that have sent no line-up. */
function missing({ sides, names, line_ups }) {
  return names.filter((_, at) => !line_ups?.sent.includes(sides[at]));
}

/** @param {Match} match */
export function lineUpsNote(match) {
  if (!awaited(match)) return null;
  const late = missing(match);
  const text = ["Both line-ups are in", `No line-up from ${late[0]}`, "No line-ups yet"][late.length];
  return h("div", { class: "muted small" }, text);
}

/** @param {Match[]} matches It asks first if a line-up is missing, since captains cannot send one afterwards. */
export function publishButton(matches) {
  const hidden = matches.filter(awaited);
  if (!hidden.length || !directs(desk.me)) return null;
  const late = hidden.flatMap(missing);
  const publish = () => act(hidden.map(({ match }) => ({ type: "publish_line_ups", match })));
  const warning = `No line-up has come from ${late.join(", ")}. After this, only the desk can change a line-up.`;
  const count = `${2 * hidden.length - late.length} of ${2 * hidden.length} in`;
  return button(
    `Publish the line-ups (${count})`,
    () => (late.length ? ask("Publish the line-ups?", h("p", null, warning), "Publish", publish) : publish()),
    { class: late.length ? "small" : "small primary" },
  );
}

/**
 * @param {Match} match
 * @param {number} side
 * @param {() => unknown} then Runs once it is saved.
 */
export function lineUpButton({ match, names }, side, then) {
  const title = `Line-up of ${names[side]}`;
  const open = async () => {
    /** @type {{matches: import("../../kit/line-ups.js").LineUps[]}} */
    const { matches } = await read("line-ups", { match });
    const team = matches[0].teams[side];
    ask(title, lineUpFields(match, team), "Save", async (values) => {
      await act(lineUpCommand(match, team, values));
      await then();
    });
  };
  return button(title, open, { class: "small" });
}
