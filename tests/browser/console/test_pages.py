"""What holds for every page: it is accessible, fits its screen, asks no other host, and shows names as text."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.support.browser import accessibility_faults
from tests.support.console import LAPTOP, PHONE, Console, ctx, press, shows, table_phone

NAMES = ["<img src=x onerror=alert(1)>", "Müller, Zoë", "李娜", "O'Neil", "W" * 60, "Flo", "Gus", "Hal"]
TABS = {
    "Run": "Waiting for",
    "Players": "8 players",
    "Standings": "Buchholz",
    "Finish": "Archive",
    "Officials": "New link",
    "Screens": "The stream",
    "Print": "Monrad cards",
    "Rules": "Tie-breaks, in order",
    "Log": "Nothing is ever removed",
}


@pytest.fixture(scope="module")
async def evening(one_server):
    rules = {"rounds": 3, "segment_seconds": 600, "prizes": [{"title": "First", "amount": 20}]}
    tournament = await one_server.tournament(entrants=NAMES, rules=rules)
    await tournament.play_round()
    await tournament.start_round()
    return tournament


async def faults(page):
    """What is wrong with the page as it stands."""
    found = await accessibility_faults(page)
    if await page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("it is wider than the screen")
    if await page.locator("img[src=x]").count():
        found.append("a name became markup")
    fetched = await page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    return found + [f"it asked for {url}" for url in fetched if urlsplit(url).netloc != urlsplit(page.url).netloc]


@pytest.mark.parametrize(
    ("size", "scheme", "tabs"), [(LAPTOP, "light", TABS), (PHONE, "dark", ["Run", "Players"])], ids=["laptop", "phone"]
)
async def test_the_views_of_the_console_are_sound(evening, open_page, size, scheme, tabs):
    console = Console(await ctx(open_page, evening, f"/t/{evening.id}/console", size))
    await console.page.emulate_media(color_scheme=scheme)
    await console.press(NAMES[0])
    await shows(console.dialog, "Withdraw")
    found = {"dialog": await faults(console.page)}
    await console.page.keyboard.press("Escape")
    for tab in tabs:
        await console.tab(tab)
        await shows(console.page.locator("main"), TABS[tab])
        found[tab] = await faults(console.page)
    await console.page.goto(console.page.url.partition("/t/")[0] + "/new")
    await shows(console.page, "Tie-breaks, in order")
    found["New"] = await faults(console.page)
    assert {view: each for view, each in found.items() if each} == {}


async def test_every_page_for_players_is_sound(evening, open_page):
    phone = await table_phone(open_page, evening, 1)
    await shows(phone, "Draw")
    found = {"table": await faults(phone)}
    first = (await evening.get("entrants"))["entrants"][0]["entrant"]
    for path in (f"/player/{first}", "#pairings", "#standings", "#crosstable"):
        await phone.goto(f"{phone.url.partition('/t/')[0]}/t/{evening.id}{path}")
        await expect(phone.get_by_role("table", name=path[1:] if "#" in path else "Card")).to_be_visible()
        await shows(phone, NAMES[0])
        found[path] = await faults(phone)
    assert {view: each for view, each in found.items() if each} == {}


async def test_every_sheet_is_sound_and_prints_without_its_controls(evening, open_page):
    page = await ctx(open_page, evening, f"/t/{evening.id}/print/prizes")
    await page.emulate_media(media="print")
    found = {}
    for sheet in ("pairings", "names", "slips", "standings", "crosstable", "cards"):
        await page.goto(f"{evening.url}/t/{evening.id}/print/{sheet}")
        for name in NAMES:
            await expect(page.locator(".paper")).to_contain_text(name)
        await expect(page.get_by_role("button")).to_have_count(0)
        found[sheet] = await faults(page)
    assert {sheet: each for sheet, each in found.items() if each} == {}


async def test_printed_standings_carry_the_receipt_of_what_was_posted(one_server, open_page):
    tournament = await one_server.tournament(entrants=4)
    await tournament.play_round()
    posted = await tournament.do("publish_standings")
    await tournament.do("announce", text="Tea")
    page = await ctx(open_page, tournament.public, f"/t/{tournament.id}/print/standings")
    await shows(page, f"Posted as official. Receipt {posted['receipt']}")


async def test_table_cards_and_slips_carry_one_link_a_table_that_opens_its_match(one_server, open_page):
    tournament = await one_server.tournament(entrants=4)
    await tournament.start_round([["ana", "bo"], ["cy", "di"]])
    page = await ctx(open_page, tournament, f"/t/{tournament.id}/print/tables")
    await press(page, "Make the QR codes")

    async def codes():
        await expect(page.locator(".qr")).to_have_count(2)
        return await page.locator(".qr").evaluate_all("(all) => all.map((each) => each.dataset.text)")

    on_cards = await codes()
    await page.goto(page.url.replace("tables", "slips"))
    assert await codes() == [f"{on_cards[0]}&match=1.1", f"{on_cards[1]}&match=1.2"]
    assert [link["table"] for link in (await tournament.get("links"))["links"]] == [1, 2]

    await page.goto(on_cards[1])
    await shows(page, "Cy won")
    await page.goto(f"{tournament.url}/t/{tournament.id}/console")
    await shows(page, "Waiting for 2 results")  # Scanning a card has not signed the director out.


async def test_movement_cards_show_every_round_of_a_howell_before_it_starts(one_server, open_page):
    tournament = await one_server.tournament("bridge-howell", entrants=6)
    page = await ctx(open_page, tournament, f"/t/{tournament.id}/print/movement")
    await expect(page.get_by_role("article")).to_have_count(3 + 6)
    opponents = await page.get_by_role("table", name="Ana").locator("tbody td:nth-child(3)").all_inner_texts()
    assert sorted(opponents) == ["Bo", "Cy", "Di", "Ed", "Flo"]


async def test_a_page_for_something_that_does_not_exist_says_so(evening, open_page):
    page = await ctx(open_page, evening.public, "/t/no-such-event", PHONE)
    await expect(page.get_by_role("alert")).to_contain_text("no-such-event")
    await page.goto(page.url.replace("no-such-event", f"{evening.id}/player/nobody"))
    await expect(page.get_by_role("alert")).to_contain_text("There is no such entry")
