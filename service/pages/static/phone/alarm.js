/** Sound and vibration for a call to court. A browser allows neither until the page has been touched. */

import { h, write } from "../dom.js";
import { say } from "../language.js";

const CHIME = [660, 880, 1100, 660, 880, 1100];
const NOTE_SECONDS = 0.3;
const BUZZ = [400, 150, 400, 150, 800];

export function alarm() {
  /** @type {AudioContext | undefined} */
  let audio;

  /** @type {(notes: number[], buzz: number[]) => void} */
  const play = (notes, buzz) => {
    if (!audio) return;
    navigator.vibrate?.(buzz);
    audio.resume();
    for (const [at, pitch] of notes.entries()) {
      const [tone, volume, start] = [
        audio.createOscillator(),
        audio.createGain(),
        audio.currentTime + at * NOTE_SECONDS,
      ];
      tone.frequency.value = pitch;
      volume.gain.setValueAtTime(0.8, start);
      volume.gain.exponentialRampToValueAtTime(0.01, start + NOTE_SECONDS);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + NOTE_SECONDS);
    }
  };
  const stayAwake = () => audio && !document.hidden && navigator.wakeLock?.request("screen").catch(() => {});
  const toggle = () => {
    audio?.close();
    audio = audio ? undefined : new AudioContext();
    control.setAttribute("aria-pressed", String(!!audio));
    write(hint, audio ? say("Keep this page open and the screen on. A locked phone stays silent.") : "");
    play(CHIME.slice(0, 1), BUZZ.slice(0, 1));
    stayAwake();
  };
  const hint = h("small", { class: "muted" });
  const control = h(
    "button",
    { type: "button", class: "big", "aria-pressed": false, onclick: toggle },
    say("Ring when I am called"),
  );
  document.addEventListener("visibilitychange", stayAwake);
  return { element: h("div", { class: "stack" }, control, hint), ring: () => play(CHIME, BUZZ) };
}
