"""In a made-up language without Latin letters, no English is left on what players and spectators read."""

import asyncio
import random
import re

import pytest
from playwright.async_api import expect

from tests.support.catalogues import PSEUDO, disguised, teach
from tests.support.chance import results_due
from tests.support.console import PHONE, Console
from tests.support.screens import PATIENCE
from tests.support.seasons import evening, series_of

NAMES = ["Άννα", "Βίκυ", "Γιώργος", "Δήμος", "Ελένη", "Ζωή"]
PHONES = ["#pairings", "#standings", "#crosstable", "#draw", "/player/0", "/table/1"]
SCREENS = [
    *(f"/wall?view={view}" for view in ("standings", "pairings", "names", "open", "results", "crosstable", "draw")),
    *(f"/overlay/{view}" for view in ("leaderboard", "scorebug?table=1", "ticker", "boards", "draw")),
    *(f"/print/{sheet}" for sheet in ("pairings", "names", "slips", "standings", "crosstable", "draw")),
]
FOR_THE_DESK = ["/print/tables", "/print/slips", "/print/poster", "/print/sheets", "/print/none"]
"""Sheets that have controls on the screen when the organiser opens them."""
PRESETS = {
    "chess-dutch": {},
    "badminton-knockout": {},
    "backgammon-truncated": {},
    "bridge-mitchell": {"boards": 2},
    "bridge-round-robin-halves": {"boards": 2},
}
LONG = {"chess-team-swiss": {"boards": 2}, "tennis-groups": {}, "bridge-knockout": {"boards": 4}}

READ = """() => {
  for (const each of document.querySelectorAll("details")) each.open = true;
  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node instanceof Element)
      texts.push(...["aria-label", "placeholder", "title", "alt"].map((name) => node.getAttribute(name)));
    else if (!node.parentElement.closest("script, style, noscript")) texts.push(node.data);
  }
  return texts.filter(Boolean);
}"""
THE_SAME_EVERYWHERE = re.compile(r"roundbook|API|--lan|XX|BH/C1|\S*127\.0\.0\.1\S*|\d+[-:][0-9a-f]{6,}\S*")
"""Our name, a redouble, a tie-break's code, addresses and receipts. A single letter is notation, as in `3w1`."""


async def english_on(page):
    """The page draws from its feed, which can come at any time after the page's files have."""
    await page.wait_for_load_state("networkidle")
    async with asyncio.timeout(PATIENCE):
        while True:
            texts = await page.evaluate(READ)
            drawn = "/overlay/" in page.url or any(re.search("[а-я]", text) for text in texts)
            # What is folded is filled only once it has been unfolded, which the reading does.
            filled = not await page.locator("details > summary + div:empty").count()
            if drawn and filled and texts == await page.evaluate(READ):
                break
            await asyncio.sleep(0.05)
    return {text.strip() for text in texts if re.search("[A-Za-z]{2}", THE_SAME_EVERYWHERE.sub("", text))}


async def in_second_round(server, preset, rules):
    field = [{"entrant": str(at), "name": name, "rating": 2000 - at} for at, name in enumerate(NAMES)]
    t = await server.tournament(preset, entrants=field, name="Κύπελλο", rules=rules, language=PSEUDO)
    loaded, chance = await server.service.tournaments.get(t.id), random.Random(1)
    await t.start_round()
    await t.do(results_due(loaded.state, chance))
    for attempt in (["continue_round"], ["pair_round", "publish_round"], ["start_clock"]):
        await t.request("POST", "commands", json=[{"type": kind} for kind in attempt])
    return t


@pytest.mark.parametrize("preset", PRESETS | LONG)
async def test_no_english_is_left_on_any_page_for_players(one_server, open_page, request, preset):
    long = request.config.getoption("--long")
    if preset in LONG and not long:
        pytest.skip("needs --long")
    teach(one_server)
    t = await in_second_round(one_server, preset, (PRESETS | LONG)[preset])
    # A short run shares the pages out, except for the two that differ most from sport to sport.
    shared = [*PHONES[:4], *SCREENS]
    paths = PHONES + SCREENS if long else [*PHONES[4:], *shared[list(PRESETS).index(preset) :: len(PRESETS)]]
    page, left = await open_page(locale=PSEUDO, **PHONE), {}

    for path in paths:
        code = f"#token={(await t.link('scorer', 'Τραπέζι', table=1)).token}" if path == "/table/1" else ""
        await page.goto("about:blank")
        await page.goto(f"{t.url}/t/{t.id}{path}{code}")
        left |= dict.fromkeys(await english_on(page), path)
    assert not left, "\n".join(f"{path}: {text}" for text, path in left.items())


async def test_no_english_is_left_in_the_controls_of_a_sheet_or_for_an_erased_name(one_server, open_page):
    teach(one_server)
    t = await in_second_round(one_server, "chess-monrad", {})
    await t.do("erase", entrant="3")
    page, left = await open_page(), {}

    assert disguised("Entrant") + " 4" in {row["name"] for row in (await t.get("standings", lang=PSEUDO))["rows"]}
    for path in FOR_THE_DESK:
        await page.goto(f"{t.url}/t/{t.id}{path}#token={t.token}")
        left |= dict.fromkeys(await english_on(page), path)
    assert not left, "\n".join(f"{path}: {text}" for text, path in left.items())


async def test_a_wall_that_is_up_turns_to_the_language_that_the_director_chooses(one_server, open_page):
    teach(one_server)
    t = await one_server.tournament(entrants=4, private=True)
    wall = await open_page(f"{t.url}/t/{t.id}/wall#token={(await t.link('viewer')).token}")
    await expect(wall.locator("section h2").first).to_have_text("Entrants")
    console = await Console.of(open_page, t, "Rules")

    await console.page.get_by_label("Language").select_option(PSEUDO)
    await console.press("Save the details")

    await expect(wall.locator("section h2").first).to_have_text(disguised("Entrants"))
    await expect(wall.locator("html")).to_have_attribute("lang", PSEUDO)


async def test_an_element_on_another_site_is_in_that_sites_language(one_server, start_server, open_page):
    teach(one_server)
    t = await one_server.tournament(entrants=2)
    page = await open_page(f"{(await start_server()).url}/api/v1/docs", bypass_csp=True)
    await page.set_content(
        f"""<html lang="{PSEUDO}"><script type="module" src="{t.url}/static/embed.js"></script>
        <roundbook-standings tournament="{t.id}"></roundbook-standings></html>"""
    )

    await expect(page.get_by_role("table", name=disguised("Entrants"))).to_be_visible()
    written = await page.evaluate(
        """async (url) => { const { number, score } = await import(`${url}/static/figures.js`);
        return [number(-1.25), score(2.5), score(14.2, 2)] }""",
        t.url,
    )
    assert written == ["−1,25", "2½", "14,20"]


async def test_no_english_is_left_in_why_or_on_the_pages_of_a_series(one_server, open_page):
    teach(one_server)
    t = await evening(one_server, *NAMES[:4])
    await t.do("edit_tournament", name="Κύπελλο")
    series = await series_of(one_server, t, name="Χειμώνας")
    member = (await one_server.get(f"{series}/standings"))["rows"][0]["member"]
    page, left = await open_page(locale=PSEUDO, **PHONE), set()

    await page.goto(f"{t.url}/t/{t.id}/audit?why=e0&tab=disputes")
    await page.locator("dialog svg").wait_for()
    await page.locator(".moment .event").evaluate("(event) => event.remove()")  # The log may be in English.
    left |= await english_on(page)
    for path in (series, f"members/{member}"):
        await page.goto(f"{t.url}/{path}")
        await page.locator("button.name").first.click()
        await page.locator("dialog table").wait_for()
        left |= await english_on(page)
    assert left <= {"CSV"}
