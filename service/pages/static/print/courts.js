/** The shared courts on paper: the order of play, and score sheets for the matches that come next. */

import { h } from "../dom.js";
import { countIn, form, input } from "../kit/forms.js";
import { byStart, clockOf, courtName, drawOf, promised, startOf, turnOf } from "../kit/schedule.js";
import { cell, table } from "../kit/tables.js";
import { placeName, versus } from "../kit/words.js";
import { say, sayAs } from "../language.js";
import { familyOf } from "../sports/index.js";

/** @import { Later, Listed, Playing, Schedule } from "../kit/schedule.js" */
/** @import { Job, Sheet } from "./main.js" */

const MOST_SHEETS = 200;

/** @type {(title: string) => Sheet} */
const notShared = (title) => ({
  title,
  body: h("p", null, say("No courts are shared. Set them up under Courts, in the console.")),
});

/** @type {(job: Job) => Promise<Sheet>} */
export async function orderOfPlay({ read }) {
  /** @type {Schedule} */
  const now = await read("schedule", { at: null });
  if (!now.settings) return notShared(say("Order of play"));
  const on = now.playing.map((match) =>
    h(
      "tr",
      null,
      cell(courtName(match.court), "strong where"),
      cell(match.called.clock),
      cell(drawOf(match), "where"),
      cell(versus(match)),
    ),
  );
  const line = (/** @type {Later & {names?: string[]}} */ match, /** @type {number} */ at) =>
    h(
      "tr",
      null,
      cell(at + 1),
      cell(startOf(match), "strong where"),
      cell(drawOf(match), "where"),
      cell([
        match.names ? versus({ names: match.names }) : say("To be decided"),
        h("div", { class: "strong" }, promised(match, now)),
      ]),
    );
  const ends = now.ends ? ` ${say("Play is expected to end at about {time}.", { time: clockOf(now.ends) })}` : "";
  return {
    title: say("Order of play"),
    body: [
      h(
        "p",
        { class: "receipt" },
        say("A time with ~ is an estimate: the match may be called earlier or later.") + ends,
      ),
      on.length > 0 && [
        h("h3", null, say("On court")),
        table(
          say("On court"),
          [
            say("Court"),
            sayAs("when a match was called to court", "Called"),
            sayAs("event and stage of a match", "Draw"),
            say("Match"),
          ],
          on,
        ),
      ],
      h("h3", null, say("To come")),
      table(
        say("To come"),
        [
          [say("No."), "tight"],
          sayAs("time of day", "Start"),
          sayAs("event and stage of a match", "Draw"),
          say("Match"),
        ],
        byStart([...now.waiting, ...now.later]).map(line),
      ),
    ],
  };
}

/** @type {(job: Job) => Promise<Sheet>} */
export async function scoreSheets({ read, overview, sections, tools, change }) {
  /** @type {Schedule} */
  const now = await read("schedule", { at: null });
  if (!now.settings) return notShared(say("Score sheets"));
  const query = new URLSearchParams(location.search);
  const [only, all] = [query.get("match"), [...now.playing, ...byStart(now.waiting)]];
  const count = Math.min(Number(query.get("count")) || now.playing.length + now.courts.length, MOST_SHEETS);
  const wanted = only ? all.filter((each) => each.id === only) : all.slice(0, count);
  if (!only)
    tools.append(
      form(
        { class: "card inline" },
        (values) => change({ count: countIn(values.count, "count") ?? count }),
        input(say("How many matches, in order of play"), "count", {
          value: count,
          required: true,
          inputmode: "numeric",
        }),
        h("button", null, say("Show")),
      ),
    );

  const sheet = async (/** @type {Listed & Partial<Playing>} */ listed) => {
    const match = await read(`matches/${listed.match}`, { section: listed.section });
    const family = familyOf(sections.find((each) => each.section === listed.section)?.sport ?? overview.sport);
    const boxes = family.boxes(turnOf(match, listed));
    const row = (/** @type {string} */ name) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, name),
        boxes.map(() => cell("", "box")),
        cell("", "box signature"),
      );
    return h(
      "article",
      { class: "slip" },
      h(
        "div",
        { class: "stack grow" },
        h(
          "h2",
          null,
          `${listed.court ? courtName(listed.court, family.table) : placeName("court", "____")} · ${drawOf(listed)}`,
        ),
        h(
          "p",
          null,
          `${overview.name} · `,
          say("match {match} · called {time} · began ______ · ended ______", {
            match: listed.match,
            time: listed.called?.clock ?? "______",
          }),
        ),
        table(say("Result"), [say("Name"), ...boxes, say("Signature")], listed.names.map(row)),
      ),
    );
  };
  return {
    body: wanted.length
      ? await Promise.all(wanted.map(sheet))
      : h("p", null, say("No such match is waiting or on court.")),
  };
}
