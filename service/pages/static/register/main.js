/** The register: everyone whom the desk can enter by a few letters. */

import { api, Problem, takeLink } from "../api.js";
import { bar, fill, h, write } from "../dom.js";
import { button, toast } from "../kit/dialogs.js";
import { begin, panel } from "../kit/page.js";
import { coalesced, paintRows } from "../kit/paint.js";
import { onlyOnFideList } from "../kit/players.js";
import { cell, table } from "../kit/tables.js";
import { counted } from "../kit/words.js";
import { fidePanel } from "./fide.js";
import { listDialog, tournamentsDialog } from "./intake.js";
import { addDialog, playerDialog } from "./player.js";

/** @import { Registered } from "../kit/players.js" */

const SHOWN = 200;

async function start() {
  await takeLink();
  const [me] = await Promise.all([api("GET", "/me"), api("GET", "/players/fide")]);
  const [rows, count, note] = [h("tbody"), h("span", { class: "badge" }), h("p", { class: "muted" })];
  const list = table(
    "Players",
    ["Name", ["Rating", "number"], ["Club", "wide"], "Number", ["Usual partner", "wide"]],
    rows,
  );

  const show = coalesced(async () => {
    const q = finder.value.trim();
    /** @type {{players: Registered[], total: number}} */
    const { players, total } = await api("GET", "/players", { query: { q, limit: q ? SHOWN / 4 : SHOWN } });
    paintRows(rows, players, (each) => each.player, row);
    write(count, counted(total, "player"));
    const none = q
      ? "Nobody has that name or number."
      : "Nobody yet. Import your members, or take them from past tournaments.";
    write(note, !players.length ? none : total > players.length ? "Type a few letters to find the others." : "");
    [list.hidden, note.hidden] = [!players.length, !note.textContent];
  });
  const oninput = () =>
    show().catch((error) => (error instanceof Problem ? toast(error.detail, "bad") : Promise.reject(error)));
  const finder = h("input", {
    type: "search",
    placeholder: "Name or number",
    "aria-label": "Find a player",
    maxlength: 200,
    oninput,
  });

  /** @param {Registered} player */
  const row = (player) => {
    const listed = onlyOnFideList(player);
    const open = () => (listed ? addDialog(show, player) : playerDialog(player, me.role === "organiser", show));
    const badge = listed ? "FIDE's list" : player.merged && `${player.merged.length + 1} records`;
    return h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        player.title && h("small", { class: "muted" }, `${player.title} `),
        button(player.name, open, { class: "name" }),
        badge && [" ", h("span", { class: "badge" }, badge)],
      ),
      cell(player.rating, "number"),
      cell(player.club ?? player.federation, "muted wide"),
      cell(player.member_id, "muted"),
      cell(player.partner?.name, "muted wide"),
    );
  };

  const heading = h(
    "div",
    { class: "row" },
    h("h1", { class: "grow" }, "Register"),
    button("From past tournaments", () => tournamentsDialog(show)),
    button("Import a spreadsheet", () => listDialog(show)),
    button("Add a player", () => addDialog(show), { class: "primary" }),
  );
  fill(
    document.body,
    bar(),
    h("main", { class: "page stack" }, heading, fidePanel(show), panel("Players", [count, finder], list, note)),
  );
  await show();
  finder.focus();
}

begin(start);
