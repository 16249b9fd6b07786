/** What a bridge club sets up round a pairs event: further sessions, handicaps, strata and the hands. */

import { api } from "../../api.js";
import { fill, h } from "../../dom.js";
import { number } from "../../figures.js";
import { ask, button, toast } from "../../kit/dialogs.js";
import { countIn, input, labelled, listIn, numberIn, ratingIn, refusal, select } from "../../kit/forms.js";
import { writeOnce } from "../../kit/sending.js";
import { cell, table } from "../../kit/tables.js";
import { counted } from "../../kit/words.js";
import { FIRST, section } from "../../section.js";
import { act, calls, desk, done, read } from "../desk.js";
import { freeId } from "../sections.js";

/** @import { Standings } from "../../kit/types.js" */

const MOVEMENTS = ["bridge-mitchell", "bridge-howell", "bridge-swiss-pairs"];
const SAME_SCORING = ["scoring", "victory_points", "imps_per_board", "neuberg", "board_rounding", "categories"];

export function clubButtons() {
  const pairs = desk.overview.sport.name === "bridge_pairs";
  return [
    button("Load the hands…", loadHands),
    pairs && button("Handicaps…", handicaps),
    pairs && button("Strata…", strata),
    pairs && !desk.me.section && button("Add a session or a final…", addSession),
  ];
}

function loadHands() {
  const file = h("input", { type: "file", name: "file" });
  const hint =
    "Players see a board’s hands only when everyone has played it. Load them in each section that plays them.";
  ask("Load the hands", labelled("The dealing program’s PBN file", file, hint), "Load them", async () => {
    const body = file.files?.[0];
    if (!body) throw refusal("Choose a file.", "file");
    const plan = await calls.call("POST", "imports", { body, query: { preview: true } });
    if (plan.format !== "pbn") throw refusal("This is not a PBN file. Save the hands as PBN.", "file");
    const what = [calls.id, calls.section, body.name, body.lastModified];
    const added = await writeOnce(what, (key) => calls.call("POST", "imports", { body, key }));
    await done(added.repairs.join(" "), added.position, added.commands > 0);
  });
}

async function addSession() {
  /** @type {{presets: {name: string, title: string, rules: Record<string, any>}[]}} */
  const { presets } = await api("GET", "/presets");
  const { rules } = desk.overview;
  const offered = presets.filter(
    (each) => MOVEMENTS.includes(each.name) && (rules.victory_points || !each.rules.victory_points),
  );
  const usual = offered.find((each) => each.rules.pairing === rules.pairing);
  const next = `Session ${desk.sections.length + 1}`;
  const fields = [
    input("Only the first so many go on", "top", {
      inputmode: "numeric",
      placeholder: "Everyone plays",
      hint: rules.winners === 2 ? "For a final. It counts in each direction." : "For a final.",
    }),
    input("Name", "name", { placeholder: `${next}, or Final` }),
    labelled(
      "Movement",
      select(
        { name: "preset" },
        offered.map((each) => [each.name, each.title]),
        usual?.name,
      ),
    ),
    input("Boards a round", "boards", { value: rules.boards, inputmode: "numeric", required: true }),
    input("The boards so far count at (%)", "carry_percent", {
      inputmode: "numeric",
      placeholder: "100, or 50 in a final",
      hint: "With 0, everyone starts afresh.",
    }),
  ];
  ask("Add a session or a final", fields, "Add it", async (values) => {
    const [top, name] = [countIn(values.top, "top"), values.name || (values.top ? "Final" : next)];
    const percent = numberIn(values.carry_percent, "carry_percent") ?? (top ? 50 : 100);
    if (percent < 0 || percent > 100) throw refusal("Give 0 to 100.", "carry_percent");
    const own = offered.find((each) => each.name === values.preset)?.rules ?? {};
    const adding = {
      type: "add_section",
      section: freeId(name),
      name,
      preset: values.preset,
      from: {
        section,
        ...(top ? { top } : { rest: true }),
        ...(percent > 0 && { carry_over: "boards", carry_percent: percent }),
      },
      rules: {
        ...Object.fromEntries(SAME_SCORING.map((key) => [key, rules[key]])),
        boards: countIn(values.boards, "boards"),
        ...(own.pairing === "mitchell" && { winners: 1 }),
        ...(["mitchell", "howell"].includes(own.pairing) && { travelling_boards: rules.travelling_boards ?? true }),
      },
    };
    const naming = { type: "edit_section", section: FIRST, name: top ? "Qualifying" : "Session 1" };
    await act(desk.sections.length === 1 ? [naming, adding] : adding);
  });
}

async function handicaps() {
  /** @type {Standings} */
  const standings = await read("standings");
  const rows = [...standings.rows].sort((one, other) => one.name.localeCompare(other.name));
  const official = standings.tiebreaks.some((each) => each.key === "scratch");
  const lines = rows.map((row) => ({
    row,
    box: h("input", { value: row.tiebreaks.handicap ?? "", size: 6, "aria-label": `Handicap of ${row.name}` }),
    basis: h("small", { class: "muted" }),
    /** @type {{text: string, means: number[]} | null} What past evenings gave, which stands until it is typed over. */
    workedOut: null,
  }));
  const period = select({ "aria-label": "Period" }, [
    ["", "The last 12 whole months"],
    ["true", "Those, and this month so far"],
  ]);
  const workOut = async () => {
    /** @type {{sessions: number, first_day: string, last_day: string, rows: {entrant: string, handicap: number,
     *   players: {sessions: number, mean: number}[]}[]}} */
    const past = await read("bridge/past-averages", { this_month: period.value || null });
    const days = `from ${past.first_day} to ${past.last_day}`;
    if (!past.sessions) throw refusal(`There is no public evening of matchpoint pairs ${days}.`);
    for (const { entrant, handicap, players } of past.rows) {
      const line = lines.find((each) => each.row.entrant === entrant);
      if (!line || !players.length) continue;
      line.box.value = String(handicap);
      line.workedOut = { text: line.box.value, means: players.map((each) => each.mean) };
      const said = players.map(({ mean, sessions }) => (sessions ? `${number(mean, 2)}% in ${sessions}` : "new"));
      fill(line.basis, said.join(", "));
    }
    toast(`Worked out from ${counted(past.sessions, "session")} ${days}. Save them to keep them.`);
  };
  const tables = [
    ["", "Scratch scores"],
    ["handicap", "Scores with handicaps"],
  ];
  const list = lines.map(({ row, box, basis }) =>
    h("tr", null, h("th", { scope: "row" }, row.name), cell(box), cell(basis)),
  );
  const fields = [
    standings.score_title === "%" && h("div", { class: "row" }, period, button("Work out from past evenings", workOut)),
    table("Handicaps", ["Pair", `Handicap (${standings.score_title})`, "Past averages"], list),
    labelled(
      "Places and prizes go by",
      select({ name: "official" }, tables, official ? "handicap" : ""),
      "To pay both, give a prize the category Handicap or Scratch, under Finish.",
    ),
  ];
  ask("Handicaps", fields, "Save", (values) => {
    const changed = lines.flatMap(
      /** @returns {[string, unknown][]} */ ({ row, box, workedOut }) => {
        const text = box.value.trim();
        if (workedOut?.text === text) return [[row.entrant, workedOut.means]];
        return text === String(row.tiebreaks.handicap ?? "")
          ? []
          : [[row.entrant, numberIn(text, "handicaps") ?? null]];
      },
    );
    return act({ type: "set_handicaps", handicaps: Object.fromEntries(changed), official: Boolean(values.official) });
  }).classList.add("broad");
}

function strata() {
  /** @type {{name: string, max_player_rating?: number, unrated?: boolean}[]} */
  const categories = desk.overview.rules.categories;
  const own = categories.filter((each) => /^Stratum [B-Z]$/.test(each.name) && each.max_player_rating !== undefined);
  const fields = [
    input("Limits of strata B, C and so on", "limits", {
      value: own.map((each) => each.max_player_rating).join(" "),
      placeholder: "1000 300",
      hint: "The most rating or master points for a pair’s stronger player; where the players have none, the pair’s rating. Stratum A is the whole field.",
    }),
    input("A player with no rating is in the lowest", "unrated", { type: "checkbox", checked: own[0]?.unrated }),
  ];
  ask("Strata", fields, "Save", (values) => {
    const limits = [...new Set(listIn(values.limits, /[,;]?\s+/).map((each) => Number(ratingIn(each, "limits"))))];
    if (limits.length > 25) throw refusal("Give at most 25 limits.", "limits");
    const made = limits
      .sort((one, other) => other - one)
      .map((limit, at) => ({
        name: `Stratum ${String.fromCharCode(66 + at)}`,
        max_player_rating: limit,
        unrated: "unrated" in values,
      }));
    const others = categories.filter((each) => !own.includes(each) && !made.some(({ name }) => name === each.name));
    return act({ type: "change_rules", rules: { categories: [...others, ...made] } });
  });
}
