/** Moving an entrant to another section. */

import { Problem } from "../../api.js";
import { fill, h } from "../../dom.js";
import { ask, choice } from "../../kit/dialogs.js";
import { input, labelled, select } from "../../kit/forms.js";
import { runs } from "../../kit/words.js";
import { pageOf, section, sectionName } from "../../section.js";
import { withoutGame } from "../../sports/byes.js";
import { act, desk, read } from "../desk.js";
import { ownSections } from "../sections.js";

/** @import { Card, Entrant } from "../../kit/types.js" */
/** @import { Listed } from "../../section.js" */

const targets = () => ownSections().filter((each) => each.section !== section && each.phase !== "finished");

/** @param {Entrant} who */
export function moveChoice(who) {
  const meaning = "They start there with no points. Games played stay here.";
  return targets().length > 0 && choice("Move to another section", meaning, () => moveDialog(who));
}

/**
 * In place of the choices, for someone who has left.
 * @param {string} to
 */
export function movedNotice(to) {
  const there = h("a", { href: `${pageOf("console", {}, to)}#entrants` }, sectionName(desk, to) || to);
  return h("p", { class: "notice" }, "Moved to ", there, ". To bring them back, move them from there.");
}

/**
 * The rounds of a section in which an entrant has neither a game nor a bye. They may have been there before.
 * @type {(entrant: string, target: Listed) => Promise<number[]>}
 */
async function roundsMissed(entrant, target) {
  /** @type {Card | null} */
  const card = await read(`entrants/${encodeURIComponent(entrant)}`, { section: target.section }).catch((error) => {
    if (error instanceof Problem && error.status === 404) return null;
    throw error;
  });
  const filled = (/** @type {number} */ round) =>
    card?.lines.some((line) => line.round === round && (line.opponent || line.points)) ||
    card?.entrant.byes.some((bye) => bye.round === round);
  return Array.from({ length: target.round }, (_, at) => at + 1).filter((round) => !filled(round));
}

/** @param {Entrant} who */
async function moveDialog({ entrant, name }) {
  const all = targets();
  const missed = await Promise.all(all.map((each) => roundsMissed(entrant, each)));
  const byes = h("div");
  const offerByes = () => {
    const [{ sport }, rounds] = [all[to.selectedIndex], missed[to.selectedIndex]];
    const worths = ["half", "full"].map((worth) => [worth, withoutGame(sport, `${worth}_bye`)]);
    const label = `For ${rounds.length > 1 ? "each of rounds" : "round"} ${runs(rounds)} there`;
    const hint = "To let them play in a round under way, give no points and add a match.";
    fill(byes, rounds.length > 0 && labelled(label, select({ name: "worth" }, [["", "No points"], ...worths]), hint));
  };
  const to = select(
    { name: "to", onchange: offerByes },
    all.map((each) => [each.section, each.name]),
  );
  offerByes();
  ask(`Move ${name}`, [labelled("To", to), byes, input("Reason", "reason")], "Move", ({ worth, reason }) => {
    const given = worth ? missed[to.selectedIndex] : [];
    return act([
      { type: "move_entrant", entrant, to: to.value, reason: reason || null },
      ...given.map((round) => ({ type: "request_bye", section: to.value, entrant, round, worth })),
    ]);
  });
}
