/** One player of the register: their details, merging and parting, and exporting or erasing all that is held. */

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { actions, ask, button, closeDialog, dialog, toast } from "../kit/dialogs.js";
import { saveAs } from "../kit/download.js";
import { forgetNames } from "../kit/drafts.js";
import { countIn, form, input, labelled, ratingIn, refusal, select } from "../kit/forms.js";
import { offering, onlyOnFideList, particulars } from "../kit/players.js";
import { writeOnce } from "../kit/sending.js";
import { counted } from "../kit/words.js";

/** @import { Registered } from "../kit/players.js" */
/** @typedef {() => Promise<void>} Changed */

const SEXES = [
  ["", "–"],
  ["w", "Female"],
  ["m", "Male"],
];

/** @param {Partial<Registered>} known */
function fields(known) {
  /** @type {(label: string, name: keyof Registered, more?: object) => HTMLElement} */
  const text = (label, name, more) => input(label, name, { value: known[name], ...more });
  return h(
    "div",
    { class: "fields" },
    text("Name", "name", { required: true }),
    text("Rating", "rating", { inputmode: "decimal" }),
    text("Club", "club"),
    text("Member number", "member_id", { value: known.member_id === known.fide_id ? "" : known.member_id }),
    text("Born", "born", { hint: "2011, or 2011-04-23." }),
    labelled("Sex", select({ name: "sex" }, SEXES, known.sex)),
    text("Contact", "contact"),
    text("FIDE id", "fide_id"),
    text("Title", "title"),
    text("Federation", "federation"),
    text("K factor", "k", { inputmode: "numeric" }),
  );
}

/** @type {(values: Record<string, string>) => Record<string, any>} */
const detailsIn = (values) => ({ ...values, rating: ratingIn(values.rating, "rating"), k: countIn(values.k, "k") });

/** @type {(changed: Changed, text: string) => Promise<void>} */
async function finished(changed, text) {
  closeDialog();
  toast(text);
  await changed();
}

/**
 * @param {Changed} changed
 * @param {Partial<Registered>} known From FIDE's list.
 */
export function addDialog(changed, known = {}) {
  ask("Add a player", fields(known), "Add", async (values) => {
    const body = detailsIn(values);
    await writeOnce(body, (key) => api("POST", "/players", { body, key }));
    await finished(changed, `${body.name} is in the register.`);
  });
}

/**
 * @param {Registered} known
 * @param {boolean} organises
 * @param {Changed} changed
 */
export function playerDialog(known, organises, changed) {
  const path = `/players/${known.player}`;
  const save = async (/** @type {Record<string, string>} */ values) => {
    // Only what was changed is sent, so that another official's changes to other fields stay.
    const edited = Object.entries(detailsIn(values)).filter(([name]) => values[name] !== before.get(name));
    await api("PATCH", path, { body: Object.fromEntries(edited) });
    await finished(changed, `The details of ${values.name} were saved.`);
  };
  const editing = form(null, save, fields(known), actions("Save"));
  const before = new FormData(editing);
  const merged = (known.merged ?? []).map((each) => {
    const part = async () => {
      await api("POST", `/players/${each.player}/part`);
      await finished(changed, `${each.name} is a player of their own again.`);
    };
    const about = h(
      "span",
      { class: "grow" },
      `Merged in: ${each.name} `,
      h("small", { class: "muted" }, particulars(each)),
    );
    return h(
      "div",
      { class: "row" },
      about,
      button("Part", part, { class: "small", "aria-label": `Part ${each.name}` }),
    );
  });
  const saveAll = async () => saveAs(await api("GET", `${path}/export`, { raw: true }), `player-${known.player}.json`);
  const more = h(
    "div",
    { class: "row" },
    button("Merge with another", () => mergeDialog(known, changed), { class: "small" }),
    organises && [
      button("Export all that is held", saveAll, { class: "small" }),
      button("Remove", () => removeDialog(known, changed), { class: "quiet small danger" }),
      button("Erase everywhere", () => eraseDialog(known, changed), { class: "quiet small danger" }),
    ],
  );
  dialog(known.name, editing, ...merged, more);
}

/** @type {(known: Registered, changed: Changed) => void} */
function mergeDialog(known, changed) {
  /** @type {Registered | null} */
  let other = null;
  const [finder, outcome] = [h("input", { name: "other", autofocus: true }), h("p", { "aria-live": "polite" })];
  const help = h("p", { class: "muted small" }, "Their results count together in a series. You can part them again.");
  const asked = h("div", { class: "stack with-offers" }, labelled("The other record", finder), outcome, help);
  ask(`Merge into ${known.name}`, asked, "Merge", async () => {
    if (other?.name !== finder.value) throw refusal("Type a few letters, and choose from the list.", "other");
    await api("POST", `/players/${known.player}/merge`, { body: { other: other.player } });
    await finished(changed, `${other.name} was merged into ${known.name}.`);
  });
  const find = async (/** @type {string} */ q) => {
    /** @type {{players: Registered[]}} */
    const { players } = await api("GET", "/players", { query: { q, limit: 6 } });
    return players
      .filter((each) => each.player !== known.player && !onlyOnFideList(each))
      .map((each) => ({ players: [each] }));
  };
  offering(finder, find, ({ players: [chosen] }) => {
    [other, finder.value] = [chosen, chosen.name];
    fill(
      outcome,
      `${chosen.name} (${particulars(chosen) || "no details"}) gives way, and fills in what is blank here.`,
    );
  });
}

/** @type {(known: Registered, changed: Changed) => void} */
function removeDialog(known, changed) {
  const warning = h(
    "p",
    { class: "notice warn" },
    "Their record goes for good. Tournaments keep their name and results.",
  );
  ask(`Remove ${known.name}`, warning, "Remove from the register", async () => {
    await api("DELETE", `/players/${known.player}`);
    await finished(changed, `${known.name} was removed from the register.`);
  });
}

/** @type {(known: Registered, changed: Changed) => Promise<void>} */
async function eraseDialog(known, changed) {
  /** @type {Record<"tournaments" | "maybe", {tournament: string, name: string}[]>} */
  const { tournaments, maybe } = await api("GET", `/players/${known.player}/export`);
  const reach = tournaments.length ? `the register and ${counted(tournaments.length, "tournament")}` : "the register";
  const asked = [
    h(
      "p",
      { class: "notice bad" },
      `Their name and details go from ${reach}. Results and places in tournaments stand, but a series leaves them out, and those below move up. This cannot be undone.`,
    ),
    maybe.length > 0 &&
      h("p", null, "Someone of this name played in these too. Tick those where it is the same person."),
    ...maybe.map(({ tournament, name }) =>
      input(`${name} (${tournament})`, `also:${tournament}`, { type: "checkbox" }),
    ),
    input("Type “erase” to confirm", "word", { "data-unkept": true }),
  ];
  ask(`Erase ${known.name}`, asked, "Erase for good", async (values) => {
    if (values.word.toLowerCase() !== "erase") throw refusal("That is not “erase”.", "word");
    const also = maybe.map((each) => each.tournament).filter((each) => `also:${each}` in values);
    /** @type {{left: string[], tournaments: string[]}} */
    const { left, tournaments: reached } = await api("POST", `/players/${known.player}/erase`, { body: { also } });
    reached.forEach(forgetNames);
    await finished(changed, "They have been erased.");
    if (left.length)
      dialog(
        "Erased, but not everywhere",
        h(
          "ul",
          null,
          left.map((text) => h("li", null, text)),
        ),
      );
  });
}
