/** On the public page: asking the desk to be entered or checked in. It shows only while the director allows that. */

import { Problem, tournament } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "../kit/dialogs.js";
import { form, input, labelled, refusal, select } from "../kit/forms.js";
import { locale, say } from "../language.js";
import { familyOf } from "../sports/index.js";
import { recall, store } from "../storage.js";

const POLL_MS = 3000;
/** @type {Record<string, string[]>} A notice's tone and text for each status of a request. */
const NOTICES = {
  waiting: ["", say("Sent. Waiting for the desk…")],
  accepted: ["good", say("You are in. The desk has checked you in.")],
  declined: ["warn", say("The desk could not accept that. Please go and ask.")],
};

/** @param {import("../kit/types.js").Overview} overview */
export function signUpCard(overview) {
  const calls = tournament();
  const kept = `roundbook.sign-up.${calls.id}.${calls.section}`;
  const card = h("section", { class: "card stack", "aria-label": say("Sign up"), hidden: true });
  let mode = "off";

  const send = async (/** @type {Record<string, string>} */ body) => {
    store(kept, (await calls.call("POST", "sign-ups", { body })).request);
    await follow();
  };
  const menu = () => {
    store(kept, null);
    card.hidden = mode === "off";
    const enter = mode === "enter" && button(say("Ask to enter"), entering, { class: "primary" });
    fill(
      card,
      h(
        "div",
        { class: "row" },
        h("h2", { class: "grow" }, say("Playing?")),
        enter,
        button(say("Check in"), checkingIn),
      ),
    );
  };
  const buttons = () =>
    h(
      "div",
      { class: "row actions" },
      h("button", { class: "primary" }, say("Send to the desk")),
      button(say("Cancel"), menu),
    );
  const entering = () => {
    const pairs = familyOf(overview.sport).entrant === "pair";
    const fields = [
      input(say("Your full name"), "name", { required: true, maxlength: 80, autocomplete: "name" }),
      (pairs || overview.sport.family === "racket") &&
        input(pairs ? say("Your partner") : say("Your partner, for doubles"), "partner", { maxlength: 80 }),
      input(say("Club, if any"), "club", { maxlength: 80 }),
      input(say("Member number, if any"), "member_id", { maxlength: 80 }),
    ];
    fill(card, h("h2", null, say("Ask to enter")), form(null, send, fields, buttons()));
    card.querySelector("input")?.focus();
  };
  const checkingIn = async () => {
    /** @type {{entrants: import("../kit/types.js").Entrant[]}} */
    const { entrants } = await calls.get("entrants");
    const playing = entrants
      .filter((each) => !each.withdrawn)
      .sort((one, other) => one.name.localeCompare(other.name, locale()));
    const names = playing.map((each) => [each.entrant, each.club ? `${each.name} (${each.club})` : each.name]);
    const chosen = (/** @type {Record<string, string>} */ values) => {
      if (!values.entrant)
        throw refusal(say("Choose your name. If it is not there, you are not entered yet."), "entrant");
      return send(values);
    };
    const who = labelled(say("Who you are"), select({ name: "entrant" }, [["", say("Choose…")], ...names]));
    fill(card, h("h2", null, say("Check in")), form(null, chosen, who, buttons()));
  };
  const follow = async () => {
    let status = "waiting";
    try {
      status = (await calls.get(`sign-ups/${recall(kept)}`)).status;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.status === 404) return menu();
    }
    if (!recall(kept)) return;
    const [tone, text] = NOTICES[status];
    card.hidden = false;
    if (card.querySelector("[role=status]")?.textContent !== text)
      fill(
        card,
        h("p", { class: `notice ${tone}`, role: "status" }, text),
        h("p", null, button(say("Close"), menu, { class: "small" })),
      );
    if (status === "waiting") setTimeout(() => recall(kept) && follow(), POLL_MS);
  };

  calls.get("sign-up").then(
    (setting) => {
      mode = setting.mode;
      return recall(kept) && mode !== "off" ? follow() : menu();
    },
    (error) => (error instanceof Problem ? null : Promise.reject(error)),
  );
  return card;
}
