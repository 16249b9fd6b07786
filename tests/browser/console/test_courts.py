"""Shared courts on every page: the board, walls, an overlay, phones and paper."""

import re

from playwright.async_api import expect

from tests.support.console import PHONE, Console, ctx, press, shows
from tests.support.screens import address

WIN = "21-10 21-12"


async def saturday(server, **courts):
    """Two draws of one match each, and Ana is in both."""
    t = await server.tournament(entrants=[], name="Saturday", preset="badminton-swiss")
    await t.do(
        [{"type": "edit_section", "name": "Open"}, {"type": "add_section", "section": "vets", "name": "Veterans"}]
    )
    fields = {"main": ["Ana", "Bo"], "vets": ["Ana", "Cy"]}
    await t.do([{"type": "enter", "section": key, "name": n, "member_id": n} for key in fields for n in fields[key]])
    if courts:
        await t.do([{"type": "set_courts", **courts}])
    await t.do([{"type": kind, "section": key} for key in fields for kind in ("pair_round", "publish_round")])
    return t


async def test_a_referee_sets_up_calls_and_scores_from_the_board(one_server, open_page):
    t = await saturday(one_server)
    console = await Console.of(open_page, t, "Courts")
    page, queue = console.page, console.page.get_by_role("region", name="Queue")
    await console.press("Set up the courts")
    await console.dialog.get_by_label("Courts", exact=True).fill("2")
    await console.choose("Save")
    await shows(queue, "2 waiting")
    await queue.get_by_role("row").filter(has_text="Veterans").get_by_role("button", name="Move up").click()
    await expect(queue.get_by_role("row").nth(1)).to_contain_text("Veterans")

    await page.keyboard.press("Alt+c")
    await shows(page.get_by_role("region", name="Court 1"), "Cy")
    await shows(queue, "Ana is playing")
    await page.keyboard.press("/")
    await console.type_line("1")
    await console.type_line(WIN)
    await shows(page.get_by_role("region", name="Resting"), "Cy")
    await shows(queue, "Ana rests until")

    await queue.get_by_role("button", name="More for").click()
    await console.choose("Call to Court 2 anyway")
    await shows(page.get_by_role("region", name="Court 2"), "Bo")
    await shows(page.locator(".warnings"), "rest still to run")
    assert (await t.get("matches/1.1", section="vets"))["result"] == WIN


async def test_phones_walls_and_an_overlay_follow_a_court_from_draw_to_draw(one_server, open_page):
    t = await saturday(one_server, courts=["1"], auto=True, rest_minutes=0)
    [on] = (await t.get("schedule"))["playing"]
    first, second = ("Bo", "Cy") if on["section"] == "main" else ("Cy", "Bo")
    link = await t.link("scorer", "Court 1", table=1)
    court = await open_page(**PHONE)
    await court.goto(f"{t.url}/t/{t.id}/table/1#token={link.token}&stays=true")
    wall = await open_page(address(t, "wall"))
    await shows(wall.locator("[data-view=courts]"), first)
    await shows(wall.locator("[data-view=queue]"), second)

    bug = await open_page(address(t, "overlay/scorebug?table=1"))
    own = await open_page(f"{t.url}/t/{t.id}", **PHONE)
    await own.get_by_label("Your name", exact=True).fill(second)
    await own.get_by_role("region", name="When do I play?").get_by_role("link", name=second).click()
    await shows(own, "1st in the queue, about")
    await own.evaluate("() => { window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern); }")
    await press(own, "Ring when I am called")

    for name in (first, second):
        await shows(court.locator(".sides"), name)
        await shows(bug, name)
        await shows(bug, f"{'Open' if name == 'Bo' else 'Veterans'} · R1 · Court 1")
        if name == second:
            await shows(own.locator(".called"), "Court 1")
            await shows(wall.locator("[data-view=courts]"), second)
            assert await own.evaluate("buzzes.length") == 2  # One as it was switched on, and one for the call.
        await court.get_by_text("Someone did not come").click()
        await press(court, f"{name} did not come")
        await press(court, "Yes, send it")
    await shows(own, "No match is waiting.")


async def test_the_order_of_play_and_score_sheets_are_of_all_draws(one_server, open_page):
    t = await saturday(one_server, courts=["Show court"])
    await t.do([{"type": "call_matches"}])
    for sheet in ("order", "sheets"):
        paper = (await ctx(open_page, t, f"/t/{t.id}/print/{sheet}")).locator(".paper")
        for text in ("Show court", "Open · Round 1", "Veterans · Round 1"):
            await expect(paper).to_contain_text(text)


async def test_the_board_scores_one_rubber_of_a_tie_by_keys_and_another_by_touch(one_server, open_page):
    t = await one_server.tournament("table-tennis-groups", [], rules={"tie": "swaythling", "best_of": 1})
    teams = {name: [{"name": f"{name} {n}"} for n in (1, 2, 3)] for name in ("Oak", "Elm")}
    await t.do(
        [
            {"type": "enter", "entrant": name.lower(), "name": name, "members": members}
            for name, members in teams.items()
        ]
    )
    await t.do("set_courts", courts=["1", "2"], auto=True)
    await t.start_round()
    for team, letters in zip((await t.get("matches/1.1"))["sides"], ("ABC", "XYZ"), strict=True):
        players = {letter: [f"{team.title()} {n}"] for n, letter in enumerate(letters, 1)}
        await t.do("name_players", match="1.1", entrant=team, players=players)
    await t.do("publish_line_ups")
    console = await Console.of(open_page, t, "Courts")
    await console.page.get_by_role("region", name="Table 2").get_by_role("textbox").focus()
    await console.type_line("11-4")
    await console.page.get_by_role("region", name="Table 1").get_by_role("button", name="Score").click()
    for side, points in enumerate(("5", "11")):
        await console.dialog.get_by_role("textbox").nth(side).fill(points)
    await console.choose("Next")
    await console.choose("Record it")
    await expect(console.dialog).to_have_count(0)
    assert [part["result"] for part in (await t.get("matches/1.1"))["parts"][:3]] == ["5-11", "11-4", None]


async def test_an_umpires_link_follows_its_court_through_every_draw(one_server, open_page):
    t = await saturday(one_server, courts=["1"])
    console = await Console.of(open_page, t, "Officials")
    await console.page.get_by_label("Whose is it?").fill("Uma")
    await console.page.get_by_label("Only at court").fill("1")
    await console.press("Make the link")
    await shows(console.dialog, "Uma: scorer, court 1 only")
    assert [link["section"] for link in (await t.get("links"))["links"] if link["name"] == "Uma"] == [None]


async def test_a_refused_score_is_typed_over_and_a_call_that_finds_nothing_says_so(one_server, open_page):
    t = await saturday(one_server, courts=["1"], auto=True)
    console = await Console.of(open_page, t, "Courts")
    court = console.page.get_by_role("region", name="Court 1")
    await shows(court, "Ana")
    for score, outcome in (("21-20 21-15", "Not recorded"), (WIN, "Ana rests until")):
        await console.page.get_by_label("Find a court or a name").focus()
        await console.type_line("1")
        await console.type_line(score)
        await shows(console.page, outcome)
    await console.press("Call matches")
    await shows(console.page, "No match is ready for a free court.")


async def test_one_prize_list_serves_the_whole_day(one_server, open_page):
    t = await saturday(one_server)
    await t.do("change_rules", section="vets", rules={"prizes": [{"title": "The old cup"}]})
    page = await ctx(open_page, t, f"/t/{t.id}/print/prizes")
    await shows(page, "No prizes have been listed here.")
    await press(page, "All sections")
    await expect(page.locator(".paper section")).to_have_text([re.compile("^Veterans.*The old cup")])


async def test_the_page_of_a_player_who_is_gone_leads_to_the_others(one_server, open_page):
    t = await saturday(one_server)
    await t.do("erase", entrant="2")
    page = await open_page(f"{t.url}/t/{t.id}/player/2", **PHONE)
    await shows(page, "There is no such entry, or it has been removed.")
    await page.get_by_role("link", name="All pairings and standings").click()
    await shows(page, "Entrant 2")
