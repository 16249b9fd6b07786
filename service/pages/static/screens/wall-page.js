/** Starts a wall from its address: one tournament's, all tournaments', or a named screen that the console runs. */

import { api, Problem, rewriteAddress, token, tournament } from "../api.js";
import { say } from "../language.js";
import { askedSection } from "../section.js";
import { THEMES } from "./look.js";
import { VIEWS } from "./panes.js";
import { Wall } from "./wall.js";

const ASK_EVERY_MS = 2000;

rewriteAddress(true);
const query = new URLSearchParams(location.search);
const wall = new Wall(token);

/** @type {(name: string, fallback: number) => number} */
function seconds(name, fallback) {
  const given = Number(query.get(name));
  return given >= 1 && given <= 3600 ? given : fallback;
}

/** @type {(tournaments: string[]) => import("./wall.js").Programme} A wrong option falls back to its default. */
function fromAddress(tournaments) {
  const known = (/** @type {string} */ view) => Object.keys(VIEWS).includes(view);
  const views = (query.get("view") ?? "").split(",").filter((view) => view === "auto" || known(view));
  const [beside, category, theme] = ["beside", "category", "theme"].map((name) => query.get(name) ?? "");
  return {
    slots: tournaments.flatMap((id) =>
      (views.length ? views : ["auto"]).map((view) => ({
        tournament: id,
        section: document.body.dataset.t ? askedSection : null,
        view,
        beside: known(beside) ? beside : null,
        category: category.slice(0, 200),
      })),
    ),
    seconds: seconds("seconds", 20),
    page_seconds: seconds("page_seconds", 10),
    theme: THEMES.includes(theme) ? theme : null,
  };
}

/**
 * Repeats a question for as long as the page lives. While the server is away, what is playing plays on.
 * @param {() => Promise<void>} ask
 */
async function keepAsking(ask) {
  let answered = false;
  for (;;) {
    try {
      await ask();
      answered = true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!answered || error.status === 401 || error.status === 404) wall.play(fromAddress([]), error.detail);
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

async function followScreen() {
  const name = encodeURIComponent(document.body.dataset.screen ?? "");
  const programme = await api("GET", `/screens/${name}/pulse`);
  wall.play(
    programme,
    say("This screen is set to a private tournament, or one that is gone. Open it with a viewer's link."),
  );
}

async function followAll() {
  // A private tournament is not put up unasked just because the organiser is signed in on this machine.
  const { tournaments } = await api("GET", "/tournaments", { token: query.get("token") });
  const chosen = query.get("tournaments")?.split(",");
  const ids = tournaments.map((/** @type {{id: string}} */ each) => each.id);
  wall.play(fromAddress(chosen?.filter((id) => ids.includes(id)) ?? ids), say("No tournament has been started yet."));
}

/** Asks the device not to sleep. Browsers allow that only over HTTPS or on localhost. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
addEventListener("dblclick", () =>
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())?.catch(
    () => {},
  ),
);

async function start() {
  const { t, screen } = document.body.dataset;
  // A kept token that the server no longer knows is dropped by asking, and the wall then goes on as the public.
  if (token()) await (t ? tournament(t).get("me") : api("GET", "/me")).catch(() => {});
  if (t) wall.play(fromAddress([t]));
  else keepAsking(screen ? followScreen : followAll);
}

start();
