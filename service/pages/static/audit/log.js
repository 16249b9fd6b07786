/** The log in plain sentences, filtered by entrant, table or official. */

import { field, fill, h } from "../dom.js";
import { countIn } from "../kit/typed.js";
import { say, sayAs } from "../language.js";
import { asked, remember } from "./address.js";
import { entrantOptions, eventLine, known, liveChoice, oneAtATime, showingProblems, t } from "./context.js";

/** @param {() => number} shownPosition The log is read back from the position that the page shows. */
export function logPanel(shownPosition) {
  const list = h("ol", { class: "log" });
  const complaint = h("p", { class: "notice bad", role: "alert" });
  const older = h("button", { onclick: () => read(oldest, true) }, say("Older events"));
  const refresh = oneAtATime(() => read(shownPosition() + 1, false));
  const officials = () => known.timeline.officials.map((/** @type {any} */ each) => [each.actor, each.name]);
  const entrant = liveChoice(() => [["", say("Anyone")], ...entrantOptions()], { onchange: refresh }, asked("entrant"));
  const table = h("input", { inputmode: "numeric", value: asked("table"), oninput: refresh });
  const actor = liveChoice(() => [["", say("Anyone")], ...officials()], { onchange: refresh }, asked("actor"));
  let oldest = 0;

  /** @type {(before: number, adding: boolean) => Promise<void>} */
  const read = (before, adding) =>
    showingProblems(complaint, async () => {
      const filters = {
        entrant: entrant.value || null,
        table: countIn(table.value, "table"),
        actor: actor.value || null,
      };
      remember(filters);
      const page = await t.get("log", { before, limit: 30, ...filters });
      const items = page.entries.map((/** @type {any} */ entry) => h("li", null, eventLine(entry)));
      fill(
        list,
        adding && [...list.children],
        items.length ? items : h("li", { class: "muted" }, say("No such events.")),
      );
      oldest = page.entries.at(-1)?.position ?? 0;
      older.hidden = !page.more;
    });

  const filters = [
    field(say("Entrant"), entrant),
    field(sayAs("to play at", "Table"), table),
    known.official && field("Official", actor),
  ];
  return {
    element: h("div", { class: "stack" }, h("div", { class: "fields" }, filters), complaint, list, older),
    refresh,
  };
}
