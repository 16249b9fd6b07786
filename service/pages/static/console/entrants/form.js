/** Entering someone, on time or late, and changing their details. */

import { h } from "../../dom.js";
import { isKnockout } from "../../draw/draw.js";
import { ask } from "../../kit/dialogs.js";
import { countIn, input, labelled, listIn, ratingIn, refusal, select } from "../../kit/forms.js";
import { touchedIn } from "../../kit/kept-forms.js";
import { found } from "../../kit/search.js";
import { act, byeTitle, desk, family, read } from "../desk.js";
import { guardedEdit } from "../edits.js";
import { fromRegister } from "./register.js";

/** @import { Entrant } from "../../kit/types.js" */

const TEXTS = { title: "Title", federation: "Federation", member_id: "Member number", contact: "Contact" };

/** @param {Record<string, any>} known */
export function mainFields(known = {}) {
  return [
    input("Name", "name", { required: true, value: known.name }),
    input("Rating", "rating", { inputmode: "decimal", value: known.rating }),
    input("Club", "club", { value: known.club }),
  ];
}

/** @param {Record<string, any>} known */
export function moreFields(known = {}) {
  const members = known.members?.map((/** @type {{name: string}} */ each) => each.name).join("; ");
  const sexes = [
    ["", "–"],
    ["w", "Female"],
    ["m", "Male"],
  ];
  const fields = [
    input("Members", "members", { value: members, hint: "For a pair or a team, with semicolons between." }),
    input("Born", "born", { value: known.born, hint: "2011, or 2011-04-23. Never shown in public." }),
    labelled("Sex", select({ name: "sex" }, sexes, known.sex)),
    input("Categories", "categories", { value: known.categories?.join(", "), hint: "With commas between." }),
    ...Object.entries(TEXTS).map(([name, label]) => input(label, name, { value: known[name] })),
    desk.overview.sport.name === "chess" &&
      input("K factor", "k", { value: known.k, inputmode: "numeric", hint: "From the rating list: 40, 20 or 10." }),
    input(`Fixed ${family().table}`, "table", {
      value: known.table,
      inputmode: "numeric",
      hint: "For someone who cannot move.",
    }),
  ];
  return h("details", { class: "whole" }, h("summary", null, "More details"), h("div", { class: "fields" }, fields));
}

/**
 * What the fields say, as `enter` and `edit_entrant` take it.
 * @param {Record<string, string>} values
 * @param {Entrant["members"]} members Those known already, whose numbers are kept.
 * @returns {Record<string, any>}
 */
export function detailsIn(values, members = []) {
  return {
    ...Object.fromEntries(["name", "club", "born", "sex", ...Object.keys(TEXTS)].map((name) => [name, values[name]])),
    rating: ratingIn(values.rating, "rating"),
    table: countIn(values.table, "table"),
    k: countIn(values.k ?? "", "k"),
    categories: listIn(values.categories),
    members: listIn(values.members, /;/).map((name) => members.find((each) => each.name === name) ?? { name }),
  };
}

/** A late entry, with what the rounds missed are worth. */
export function enterDialog() {
  const worths = [
    ["", "Nothing"],
    ["half", byeTitle("half_bye")],
    ["full", byeTitle("full_bye")],
  ];
  const knockout = isKnockout(desk.overview);
  const missed = !knockout && labelled("Each round missed counts as", select({ name: "missed" }, worths));
  const help = h(
    "p",
    { class: "muted small" },
    knockout
      ? "Then press their name in the list of entrants, and “Give them a line”."
      : "They are paired from the next round. To play now, use “Change the round”.",
  );
  const opened = ask(
    "Late entry",
    [h("div", { class: "fields" }, mainFields(), missed, moreFields()), help],
    "Enter",
    async (values) => {
      const { position } = await act({ type: "enter", ...withChosen(detailsIn(values)) });
      /** @type {{entrants: Entrant[]}} */
      const { entrants } = await read("entrants", { at: position });
      const { entrant, first_round, present } = entrants.reduce((last, each) =>
        each.number > last.number ? each : last,
      );
      const rounds = values.missed ? Array.from({ length: first_round - 1 }, (_, at) => at + 1) : [];
      const further = [
        ...rounds.map((round) => ({ type: "request_bye", entrant, round, worth: values.missed })),
        ...(desk.overview.rules.check_in && !present ? [{ type: "check_in", entrant }] : []),
      ];
      if (further.length) await act(further);
    },
  );
  const withChosen = fromRegister(/** @type {HTMLFormElement} */ (opened.querySelector("form")), false);
}

/**
 * A new partner who is only typed into the pair's name would leave the results with the old one.
 * @param {Entrant} known
 * @param {string} name
 */
function checkSamePlayers({ name: before, members = [] }, name) {
  const [players, parts] = [members.map((each) => each.name), name.split(/ *& */)];
  if (before !== players.join(" & ") || players.length !== 2 || parts.length !== 2) return;
  const [gone, come] = [
    players.filter((each) => !parts.includes(each)),
    parts.filter((each) => !players.includes(each)),
  ];
  if (gone.length === 1 && come.length === 1 && !come[0].split(/\s+/).some((word) => found(gone[0], word)))
    throw refusal(`The results would still be ${gone[0]}’s. For another partner, cancel and press Substitute.`, "name");
}

/** @param {Entrant} known */
export function editDialog(known) {
  const fields = h("div", { class: "fields" }, mainFields(known), moreFields(known));
  const edit = guardedEdit(known, async () => (await read(`entrants/${encodeURIComponent(known.entrant)}`)).entrant);
  const slip = input("The members were entered wrongly", "correction", {
    type: "checkbox",
    hint: "Then they also get the rounds already played. Otherwise another person counts as a substitute.",
  });
  const asked = known.members && desk.overview.round > 0 ? [fields, slip] : fields;
  ask(`Details of ${known.name}`, asked, "Save", (values) => {
    // Only what was changed is sent, so that another director's changes to other fields stay.
    const touched = touchedIn(fields);
    if (!touched.includes("members")) checkSamePlayers(known, values.name);
    const details = detailsIn(touched.includes("rating") ? values : { ...values, rating: "" }, known.members);
    const changes = Object.fromEntries(touched.map((name) => [name, details[name]]));
    return edit.save(touched, (replaces) =>
      act({ type: "edit_entrant", entrant: known.entrant, ...changes, replaces, correction: "correction" in values }),
    );
  });
}
