/** Named links: making them, showing them as QR codes, and revoking them. */

import { api } from "../../api.js";
import { copy, h } from "../../dom.js";
import { timeOfDay } from "../../figures.js";
import { ask, button, dialog, toast } from "../../kit/dialogs.js";
import { countIn, form, input, labelled, numberIn, select } from "../../kit/forms.js";
import { linkAddress, makeLink, tokenOf } from "../../kit/links.js";
import { panel } from "../../kit/page.js";
import { paint } from "../../kit/paint.js";
import { closedNotice, hall, qrImages } from "../../kit/qr.js";
import { shares } from "../../kit/schedule.js";
import { cell, table } from "../../kit/tables.js";
import { capital } from "../../kit/words.js";
import { FIRST, pageOf, sectionName } from "../../section.js";
import { calls, desk, family } from "../desk.js";
import { ownSections } from "../sections.js";

/** @import { Link } from "../../kit/links.js" */

const ROLES = [
  ["scorer", "Scorer: enters results"],
  ["director", "Director: runs the tournament"],
  ["captain", "Captain: sends one team’s line-ups"],
  ["viewer", "Viewer: reads, also if it is private"],
  ["producer", "Producer: chooses what the stream shows"],
  ["audit", "Appeals committee: reads everything, decides disputes"],
  ["organiser", "Organiser: also appoints directors"],
];

/** @type {Map<string, string>} Of this section's teams, by id. */
let teamNames = new Map();

/** @returns {import("../desk.js").Tab} */
export function officialsTab() {
  const [making, list, warning] = [h("div"), h("div"), h("div", { hidden: true }, closedNotice())];
  const refresh = async () => {
    /** @type {import("../../kit/types.js").Who[]} */
    const field = desk.overview.sport.line_ups ? (await calls.get("entrants")).entrants : [];
    teamNames = new Map(field.map(({ entrant, name }) => [entrant, name]));
    const teams = [...teamNames];
    paint(making, [ownSections().map(({ section, name }) => [section, name]), teams], () => linkForm(teams));
    /** @type {[{links: Link[]}, {open: boolean}]} */
    const [{ links: own }, { open }] = await Promise.all([calls.get("links"), hall()]);
    /** @type {Link[]} Those for all tournaments hold here too, and are managed by whoever has such a link. */
    const links = desk.me.tournament ? own : [...own, ...(await api("GET", "/links")).links];
    warning.hidden = open;
    paint(list, links, () =>
      links.length
        ? table("Links", ["Name", "May", ["Made", "wide"], ["Actions", "unnamed"]], links.map(linkRow))
        : h("p", { class: "muted" }, "No links yet. Give each official their own, so that the log says who did what."),
    );
  };
  const cards = h(
    "a",
    { class: "button", href: pageOf("print/tables"), target: "_blank" },
    `Print a QR card for every ${family().table}`,
  );
  return {
    element: h("div", { class: "stack" }, warning, panel("New link", cards, making), panel("Links", null, list)),
    refresh,
  };
}

/** @param {string[][]} teams Those that may have a captain, as `[entrant, name]`. */
function linkForm(teams) {
  const roles = ROLES.filter(([role]) => desk.me.role === "organiser" || (role !== "director" && role !== "organiser"));
  const role = select(
    { name: "role", onchange: () => fit() },
    roles.filter(([role]) => role !== "captain" || teams.length),
  );
  const team = labelled("Team", select({ name: "team" }, teams));
  const only = input(`Only at ${family().table}`, "table", { inputmode: "numeric", hint: "Leave empty for all." });
  const delay = input("Delay in seconds", "delay", { inputmode: "numeric", hint: "To match delayed video." });
  const broadcast = input("Sees results hidden from players", "broadcast", { type: "checkbox" });
  const reach = [
    ...(desk.me.section ? [] : [["", "All sections"]]),
    ...ownSections().map((each) => [each.section, each.name]),
  ];
  const within = desk.sections.length > 1 && labelled("Section", select({ name: "section" }, reach));
  const fit = () => {
    if (within) within.hidden = role.value === "organiser" || role.value === "captain";
    team.hidden = role.value !== "captain";
    only.hidden = role.value !== "scorer";
    delay.hidden = role.value !== "viewer" && role.value !== "producer";
    broadcast.hidden = delay.hidden;
  };
  fit();
  /** @type {(values: Record<string, string>, sent: HTMLFormElement) => Promise<void>} */
  const make = async (values, sent) => {
    const viewing = { delay: numberIn(values.delay, "delay") ?? 0, broadcast: "broadcast" in values };
    const own = {
      scorer: { table: countIn(values.table, "table") },
      viewer: viewing,
      producer: { role: "viewer", producer: true, ...viewing },
      captain: { role: "viewer", team: values.team, section: calls.section },
      audit: { role: "viewer", audit: true },
    }[values.role];
    // Tables are numbered within a section, so a table's link is for one. A shared court's is for all.
    const atTable = within && values.role === "scorer" && values.table;
    const ownTable = atTable && !shares(await calls.get("schedule", { top: 0 }), calls.section);
    const usual = ownTable ? calls.section : desk.me.section;
    const section = (values.role !== "organiser" && values.section) || usual || undefined;
    const link = await makeLink({ name: values.name, role: values.role, section, ...own });
    sent.reset();
    fit();
    await Promise.all([showLink(link, link.token), desk.refresh()]);
  };
  const submit = h("div", { class: "row submit" }, h("button", { class: "primary" }, "Make the link"));
  return form(
    { class: "fields" },
    make,
    input("Whose is it?", "name", { required: true }),
    labelled("Role", role),
    within,
    teams.length > 0 && team,
    only,
    delay,
    broadcast,
    submit,
  );
}

/** @param {Link} link */
function holder({ role, section, team, audit, producer }) {
  if (team) return `captain of ${((section ?? FIRST) === calls.section && teamNames.get(team)) || team}`;
  return audit ? "appeals committee" : producer ? "producer" : role;
}

/** @param {Link} link */
function rights(link) {
  const { section, table, delay, broadcast, tournament, screen, behind_public, mirror } = link;
  if (mirror) return "Send a tournament to this mirror";
  const terms = [
    capital(holder(link)),
    section && desk.sections.length > 1 && `${sectionName(desk, section) || section} only`,
    table && `${family().table} ${table} only`,
    delay && `${delay} s behind`,
    behind_public && "as far behind as the public",
    broadcast && "broadcast",
    screen ? `only what screen ${screen} shows` : !tournament && "all tournaments",
  ];
  return terms.filter(Boolean).join(", ");
}

/** @param {Link} link */
function linkRow(link) {
  const token = tokenOf(link);
  const revoke = () => {
    const warning = h(
      "p",
      null,
      "It stops working at once, also on pages that are open. What it entered stays in the log.",
    );
    ask(`Revoke the link of ${link.name}`, warning, "Revoke", async () => {
      await (link.tournament ? calls.call("DELETE", `links/${link.id}`) : api("DELETE", `/links/${link.id}`));
      toast(`The link of ${link.name} was revoked.`);
      await desk.refresh();
    });
  };
  const actions = [
    token &&
      button("Show", () => showLink(link, token), { class: "small", "aria-label": `Show the link of ${link.name}` }),
    " ",
    button("Revoke", revoke, { class: "small danger", "aria-label": `Revoke the link of ${link.name}` }),
  ];
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, link.name),
    cell(rights(link)),
    cell(timeOfDay(link.made_at, desk.overview.time_zone), "muted wide"),
    cell(link.revoked_at ? h("span", { class: "badge" }, "revoked") : actions, "number"),
  );
}

/** @type {(link: Link, token: string, stays?: boolean) => Promise<void>} */
export async function showLink(link, token, stays = false) {
  const { site, open } = await hall();
  const address = linkAddress(site, link, token) + (stays ? "&stays=true" : "");
  const [code] = await qrImages([address]);
  const copying = button("Copy", async () => {
    copying.textContent = (await copy(address)) ? "Copied" : "Select it and copy";
  });
  const again = tokenOf(link) ? "Only this browser can show it again." : "It is shown only this once.";
  dialog(
    `${link.name}: ${rights(link).toLowerCase()}`,
    !open && closedNotice(),
    h("div", { class: "centred" }, code),
    h(
      "div",
      { class: "row" },
      h("input", { class: "grow", readonly: true, value: address, "aria-label": "Link" }),
      copying,
    ),
    !!link.table &&
      (stays
        ? h("p", { class: "notice warn" }, "This code follows every match here. Keep it off the players’ own phones.")
        : button(`For a device that stays at the ${family().table}`, () => showLink(link, token, true))),
    h("p", { class: "muted small" }, `Whoever has this link acts as ${link.name}. ${again}`),
  );
}
