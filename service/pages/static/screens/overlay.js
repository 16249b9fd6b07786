/** An overlay for a video mixer. It never shows an error on air: whatever goes wrong, the last picture stays. */

import { fill, h } from "../dom.js";
import { Feed } from "../feed.js";
import { language } from "../language.js";
import { refit } from "./fit.js";
import { GRAPHICS } from "./graphics.js";
import { showLogo, wear } from "./look.js";
import { TICK_MS } from "./timer.js";

const [WIDTH, HEIGHT] = [1920, 1080];

/** What the server made of the address, with the first picture's data. */
const given = JSON.parse(document.getElementById("given")?.textContent ?? "");
const token = new URLSearchParams(location.search).get("token");

const logo = h("img", { class: "logo", alt: "", hidden: true });
const graphic = GRAPHICS[given.view](logo);
const { element } = graphic;
const anchor = h("div", { class: `anchor ${given.position.replace("-", " ")}` }, element);
const stage = h("div", { class: "canvas" }, anchor);
const complaints = h("div", { class: "complaints", role: "alert" });
element.className = `graphic ${given.view === "draw" ? "drawn" : given.view} ${given.layout ?? ""} off`;
fill(document.body, stage, given.preview && complaints);

const feed = new Feed({
  lang: language,
  tournament: given.tournament,
  topics: [given.topic],
  token,
  initial: given.air ? { [given.topic]: given.air } : {},
  serverTime: given.server_time,
});

/** @type {import("./graphics.js").Air | null} */
let air = null;
let stopped = false;

function draw() {
  if (!air) return;
  const filled = graphic.draw(air, feed.now());
  element.classList.toggle("off", !filled || stopped || !(air.shown || given.preview));
}

/** The canvas is always 1920 by 1080, scaled to the source's size, and stretched where that has another shape. */
function scale() {
  const factor = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT) * given.scale || 1;
  stage.style.cssText = `width:${innerWidth / factor}px;height:${innerHeight / factor}px;transform:scale(${factor})`;
  refitAll();
}

function refitAll() {
  for (const box of element.querySelectorAll("div.fit")) refit(/** @type {HTMLElement} */ (box));
}

scale();
addEventListener("resize", scale);
logo.addEventListener("load", refitAll);
feed.on(given.topic, (latest) => {
  if (!latest) return;
  air = latest;
  wear(latest.look, given.theme);
  showLogo(logo, latest.look, token);
  draw();
  refitAll();
});
feed.onStatus(({ reason }) =>
  fill(
    complaints,
    [...given.complaints, ...(reason && given.air ? [reason] : [])].map((text) => h("p", null, text)),
  ),
);
if (graphic.ticks) setInterval(draw, TICK_MS);

// Only later changes fade. A source that reloads as its scene goes live must be whole in its first frame.
requestAnimationFrame(() => requestAnimationFrame(() => stage.classList.add("settled")));

/** The calls that CasparCG makes of a template. */
const cue = (/** @type {boolean} */ stop) => () => {
  stopped = stop;
  draw();
};
Object.assign(window, { play: cue(false), stop: cue(true), next() {}, update() {} });
