/** The register at the desk: entering someone by a few letters, and refreshing ratings. */

import { fill, h } from "../../dom.js";
import { actions, dialog } from "../../kit/dialogs.js";
import { form, labelled, select } from "../../kit/forms.js";
import { offering, onlyOnFideList, submit } from "../../kit/players.js";
import { found } from "../../kit/search.js";
import { cell, table } from "../../kit/tables.js";
import { counted } from "../../kit/words.js";
import { act, calls, desk, family, read } from "../desk.js";
import { repairsList } from "../setup/from-file.js";

/** @import { Offer, Registered } from "../../kit/players.js" */

/** What stands between the names of a pair. */
const BETWEEN = / *[&/+] */;

/**
 * Lets the Name field of a form find people in the register. A pair is typed as `lin & ber`.
 * @param {HTMLFormElement} entry
 * @param {boolean} atOnce Whether choosing someone also submits the form.
 * @returns {(details: Record<string, any>) => Record<string, any>} Adds whoever was chosen to what the form says.
 */
export function fromRegister(entry, atOnce = true) {
  const field = /** @type {HTMLInputElement} */ (entry.querySelector('[name="name"]'));
  /** @type {Registered[]} Those who have been chosen. They count for as long as the field holds their names. */
  let chosen = [];
  const still = (/** @type {string} */ name) => chosen.find((each) => each.name === name);

  /** @type {(typed: string) => Promise<Offer[]>} */
  const find = async (typed) => {
    if (family().entrant === "team") return [];
    const [first, second] = typed.split(BETWEEN);
    const search = async (/** @type {string} */ q) =>
      /** @type {Registered[]} */ ((await calls.get("players", { q })).players);
    const settled = second !== undefined && chosen[0]?.name === first;
    const [own, others, entered] = await Promise.all([
      settled ? chosen.slice(0, 1) : search(first),
      second ? search(second) : [],
      enteredPlayers(),
    ]);
    const all = [...own, ...others];
    for (const list of [own, others])
      list.sort((one, other) => Number(entered.has(one.player)) - Number(entered.has(other.player)));
    /** @type {(players: Registered[], note?: string) => Offer} */
    const offer = (players, note) => {
      const again = players.some((each) => entered.has(each.player));
      const twin = (/** @type {Registered} */ one) =>
        all.some(
          (other) =>
            other.player !== one.player &&
            other.name === one.name &&
            !entered.has(other.player) &&
            !onlyOnFideList(other),
        );
      // FIDE's list has somebody for almost any name.
      const doubtful =
        again || players.some((each) => twin(each) || (onlyOnFideList(each) && typed !== each.member_id));
      return {
        players,
        note: again ? "already entered" : note,
        doubtful,
        unlikely: !players.every((each) => meant(each, typed)),
      };
    };
    if (second === undefined) {
      return own.flatMap((each) => {
        const usual = each.partner ? [offer([each, each.partner], "usual partner")] : [];
        if (inPairs()) return [...usual, offer([each])];
        return [offer([each]), ...(desk.overview.sport.family === "racket" ? usual : [])];
      });
    }
    return own.slice(0, 2).flatMap((one) => {
      const partners = second ? others.slice(0, 4) : one.partner ? [one.partner] : [];
      return partners.filter((each) => each.player !== one.player).map((each) => offer([one, each]));
    });
  };

  const take = (/** @type {Offer} */ { players }) => {
    chosen = players;
    field.value = players.map((each) => each.name).join(" & ");
    if (players.length === 1 && inPairs()) field.value += " & ";
    else if (atOnce) submit(entry);
  };

  offering(field, find, take, "Someone new:");
  entry.addEventListener("reset", () => {
    chosen = [];
  });
  return (details) => {
    if (still(details.name) && !details.members.length) return { ...details, player: still(details.name)?.player };
    /** @type {string[]} */
    const names = details.name.split(BETWEEN).filter(Boolean);
    if (details.members.length || !names.some(still)) return details;
    const members = names.map((name, at) => ({ name, player: chosen[at]?.name === name ? chosen[at].player : "" }));
    return { ...details, name: names.join(" & "), members };
  };
}

/**
 * Lets a field for one player of a pair or team find them in the register. Choosing someone submits nothing.
 * @param {Element} within The field, or what holds it. It needs a parent, for the offers to hang from.
 * @param {(player: Registered) => unknown} [taken]
 * @returns {() => {name: string, player?: string}} Who it names, with their id while it holds the name that was chosen.
 */
export function onePlayer(within, taken) {
  const field = /** @type {HTMLInputElement} */ (within.querySelector("input") ?? within);
  /** @type {Registered | undefined} */
  let chosen;
  /** @type {(typed: string) => Promise<Offer[]>} */
  const find = async (typed) => {
    /** @type {{players: Registered[]}} */
    const { players } = await calls.get("players", { q: typed });
    return players.map((each) => ({
      players: [each],
      doubtful:
        onlyOnFideList(each) ||
        players.some((other) => other !== each && other.name === each.name && !onlyOnFideList(other)),
      unlikely: !meant(each, typed),
    }));
  };
  within.classList.add("whole"); // The offers need the width of the dialog.
  offering(field, find, ({ players: [player] }) => {
    [chosen, field.value] = [player, player.name];
    taken?.(player);
  });
  return () => {
    const name = field.value.trim();
    return chosen?.name === name ? { name, player: chosen.player } : { name };
  };
}

/**
 * A whole name that was typed must be the player's: "Ana Lind" is not Ana Lindgren.
 * @param {Registered} player
 * @param {string} typed
 */
function meant(player, typed) {
  const whole = typed.split(BETWEEN).filter((part) => /\S{2} +\S{4}/.test(part) && found(player.name, part));
  return whole.every((part) => player.name.split(/[\s,]+/).filter((word) => found(part, word)).length >= 2);
}

/** @type {{position: number, players: Set<string>, pairs: boolean}} */
let latest = { position: -1, players: new Set(), pairs: false };

/** Whether this section is for pairs. In a racket sport, only its entries so far can tell. */
function inPairs() {
  return family().entrant === "pair" || latest.pairs;
}

/** The ids in the register of those who are in this section. They are read again only after a change. */
async function enteredPlayers() {
  const position = Math.max(desk.position, desk.overview.position);
  if (latest.position !== position) {
    /** @type {{people: import("../../kit/people.js").Person[]}} */
    const { people } = await read("people");
    const here = people.flatMap(({ player, entries }) =>
      entries.filter((each) => each.section === calls.section).map(({ players }) => ({ player, players })),
    );
    const pairs = here.length > 0 && here.every((each) => each.players === 2);
    latest = { position, players: new Set(here.flatMap((each) => each.player ?? [])), pairs };
  }
  return latest.players;
}

/**
 * @typedef {{entrant: string, name: string, before: Record<string, any>, after: Record<string, any>}} Change
 * @typedef {{changes: Change[], unchanged: number, left_alone: {name: string, why: string}[]}} Refresh
 */

/** Shows what new ratings would change, and then changes exactly that. */
export function ratingsDialog() {
  const fide = ["standard", "rapid", "blitz"].map((kind) => [kind, `FIDE's list: ${kind}`]);
  const sources = [...(desk.overview.sport.family === "chess" ? fide : []), ["register", "The register"]];
  const [shown, buttons] = [h("div", { class: "stack preview", "aria-live": "polite" }), actions("Preview")];
  /** @type {Change[]} */
  let changes = [];
  const offer = (/** @type {Change[]} */ planned) => {
    changes = planned;
    fill(buttons.children[0], changes.length ? `Change ${counted(changes.length, "rating")}` : "Preview");
    fill(shown);
  };
  const send = async (/** @type {Record<string, string>} */ { source }) => {
    const edits = changes.map(({ entrant, before, after }) => ({
      type: "edit_entrant",
      entrant,
      ...after,
      replaces: before,
    }));
    if (edits.length) return act(edits, () => element.close());
    /** @type {Refresh} */
    const plan = await calls.call("POST", "rating-refresh", { query: { source, preview: true } });
    offer(plan.changes);
    fill(shown, preview(plan));
  };
  const source = labelled(
    "Take ratings from",
    select({ name: "source" }, sources),
    "Seeds stay as they are until you seed again.",
  );
  const element = dialog("Refresh ratings", form({ oninput: () => offer([]) }, send, source, shown, buttons));
}

/** @param {Refresh} plan */
function preview({ changes, unchanged, left_alone }) {
  const words = (/** @type {Record<string, any>} */ { title, rating, k, members }) => {
    const each = members?.map((/** @type {Registered} */ member) => member.rating ?? "–").join(" / ");
    return [title, rating, k && `K ${k}`, each].filter(Boolean).join(", ") || "–";
  };
  const rows = changes.map(({ name, before, after }) =>
    h("tr", null, h("th", { scope: "row" }, name), cell(words(before), "muted"), cell(words(after))),
  );
  return [
    h("p", { class: "notice" }, `${changes.length} to change, ${unchanged} the same, ${left_alone.length} left alone.`),
    rows.length > 0 && h("div", { class: "moves" }, table("Preview", ["Name", "Now", "New"], rows)),
    repairsList(left_alone.map(({ name, why }) => (why.startsWith(name) ? why : `${name}: ${why}`))),
  ];
}
