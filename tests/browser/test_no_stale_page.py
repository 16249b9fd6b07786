"""After any run of desk commands, a page that was left open shows what the same page shows when freshly loaded."""

import asyncio
import difflib
import random
import re

import pytest

from tests.support.chance import any_correction, any_mishap, results_due
from tests.support.console import LAPTOP, PHONE
from tests.support.screens import PATIENCE

PRESETS = {
    "chess-monrad": {},
    "chess-round-robin": {},
    "bridge-mitchell": {"boards": 2},
    "bridge-round-robin-halves": {"boards": 2},
    "badminton-swiss": {},
}
TABS = ["entrants", "standings", "finish", "print", "rules", "log"]
PAGES = [
    "#pairings",
    "#standings",
    "#crosstable",
    "/player/ana",
    "/player/di",
    "/table/1",
    "/table/3",
    "/console#run",
    *(f"/console#{tab}" for tab in TABS),
    "/wall?view=pairings",
    "/wall?view=standings",
    "/wall?view=open",
    "/overlay/leaderboard",
    "/overlay/scorebug?table=1",
    "/audit",
]
"""A short run shares these out among the presets. With `--long`, every preset has them all."""

SEEN = """() => {
  if (!/\\/(wall|overlay)/.test(location.pathname)) {
    const fields = [...document.querySelectorAll("input, select")].filter((each) => each.offsetParent);
    return [document.body.innerText, ...fields.map((each) => `[${each.value} ${each.checked}]`)].join("\\n");
  }
  // A screen moves its rows without reordering them in the document, so they are read as they stand.
  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: holder, data } = walker.currentNode;
    if (holder.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
      texts.push([(holder.closest(".line") ?? holder).getBoundingClientRect(), data]);
  }
  return texts.sort(([a], [b]) => Math.round(a.top - b.top) || a.left - b.left).map(([, text]) => text).join("\\n");
}"""
UNFOLD = "() => document.querySelectorAll('main details').forEach((each) => { each.open = true; })"


def desk_commands(state, chance):
    """One request of the kind that a director sends. The rules may refuse it."""
    someone = chance.choice(state.roster()).person.id
    if not state.rounds:
        return [{"type": "pair_round"}, {"type": "publish_round"}]
    due = results_due(state, chance)
    match = chance.choice(state.rounds[-1].matches or ["1.1"])
    often = [
        due,
        due[:-1],
        due[:1],
        [{"type": "pair_round", "force": True}, {"type": "publish_round"}],
        [any_mishap(state, chance)],
        [any_correction(state, chance)],
        [{"type": "undo", "position": state.position}],
    ]
    seldom = [
        {"type": "edit_entrant", "entrant": someone, "name": f"{someone.title()} {chance.randrange(100)}"},
        {"type": "void_result", "match": match, "reason": "The wrong slip"},
        {"type": "move_match", "match": match, "table": chance.randint(1, 4)},
        # A wall takes several announcements in turn, so there is one at most.
        {"type": "retract_announcement", "position": state.announcements[0].position}
        if state.announcements
        else {"type": "announce", "text": f"Tea in {chance.randrange(100)} minutes"},
        *({"type": kind} for kind in ("cancel_round", "pair_round", "start_clock", "pause_clock", "continue_round")),
    ]
    return chance.choice([each for each in often if each and all(each)] + [[chance.choice(seldom)] for _ in range(4)])


async def seen(page):
    """The page's words and fields. Times of day and running clocks differ from one reading to the next."""
    if "/player/" in page.url:
        await page.evaluate(UNFOLD)
    return re.sub(r"\d+(:\d\d)+", "0:00", await page.evaluate(SEEN)).splitlines()


async def differences(page):
    """How an open page still differs from a fresh one, once both have had time to settle."""
    fresh = await page.context.new_page()
    await fresh.goto(page.url, wait_until="networkidle")
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while True:
        left_open, loaded = await seen(page), await seen(fresh)
        if left_open == loaded or asyncio.get_running_loop().time() > deadline:
            break
        await asyncio.sleep(0.1)
    await fresh.close()
    assert loaded or "/overlay/" in page.url
    return (
        [f"{page.url}", *difflib.unified_diff(left_open, loaded, "open", "fresh", n=1)] if left_open != loaded else []
    )


async def opened(open_page, tournament, path):
    address = f"{tournament.url}/t/{tournament.id}{path}"
    page = await open_page(**(PHONE if path.startswith(("/player", "/table")) else LAPTOP))
    if path.startswith("/table"):
        link = await tournament.link("scorer", path, table=int(path[-1]))
        await page.goto(f"{address}#token={link.token}&stays=true")
    elif path.startswith(("/console", "/audit")):
        base, _, tab = address.partition("#")
        await page.goto(f"{base}#token={tournament.token}")
        await page.wait_for_selector("main h2")
        await page.evaluate("(tab) => { if (tab) location.hash = tab; }", tab)
    else:
        await page.goto(address)
    return page


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_page_left_open_equals_the_same_page_freshly_loaded(one_server, open_page, request, preset):
    long = request.config.getoption("--long")
    chance = random.Random(preset)
    tournament = await one_server.tournament(preset, entrants=6, rules=PRESETS[preset])
    paths = PAGES if long else PAGES[list(PRESETS).index(preset) :: len(PRESETS)]
    pages = await asyncio.gather(*(opened(open_page, tournament, path) for path in paths))
    loaded, done = await one_server.service.tournaments.get(tournament.id), []

    for _ in range(6 if long else 2):
        taken = 0
        while taken < 8:
            commands = desk_commands(loaded.state, chance)
            answer = await tournament.request("POST", "commands", json=commands)
            assert answer.status_code not in (400, 500), answer.text
            if answer.is_success:
                taken += 1
                done.append(commands[0]["type"])
                await asyncio.sleep(0.05)
        stale = [line for lines in await asyncio.gather(*map(differences, pages)) for line in lines]
        assert not stale, "\n".join([f"After {', '.join(done)}:", *stale])
