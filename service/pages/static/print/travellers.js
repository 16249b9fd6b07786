/** The travellers on paper, each with its hands, as far as the hall may see them. */

import { h } from "../dom.js";
import { travellerView } from "../kit/traveller.js";
import { say } from "../language.js";
import { boardName } from "../sports/bridge.js";

/** @import { Job, Sheet } from "./main.js" */

/** @type {(job: Job) => Promise<Sheet>} */
export async function travellers({ read }) {
  /** @type {{boards: {board: number, session: number, shown: number}[]}} */
  const { boards } = await read("bridge/boards");
  const several = boards.some((each) => each.session > 1);
  const body = [];
  for (const { board, session } of boards.filter((each) => each.shown)) {
    const title = h(
      "h3",
      null,
      several ? say("Session {session}, board {board}", { session, board }) : boardName(board),
    );
    const view = travellerView(await read(`bridge/boards/${board}`, { session }));
    view.firstElementChild?.prepend(title);
    body.push(view);
  }
  const none = h("p", null, say("A board is printed once everyone has played it."));
  return { title: say("Hands and travellers"), body: body.length ? h("div", { class: "stack" }, body) : none };
}
