"""A tournament of several sections, on every page."""

import re

from playwright.async_api import expect

from tests.support.console import PHONE, Console, ctx, logged, press, shows
from tests.support.screens import address, scores, settles

OPEN, MINOR = ["Ana", "Bo", "Cy", "Di"], ["Eva", "Finn", "Gus", "Hal"]


async def switch(console, name):
    link = console.page.get_by_role("navigation", name="Sections").get_by_role("link", name=re.compile(f"^{name} "))
    await link.click()
    await expect(link).to_have_attribute("aria-current", "page")


async def on_the_wall(wall, section, expected):
    async def read():
        before, table = await wall.get_by_role("heading", level=1).text_content(), dict(await scores(wall))
        return (
            table if section in before and before == await wall.get_by_role("heading", level=1).text_content() else None
        )

    await settles(read, expected)


def points_in(report):
    """A TRF has a player's name in columns 15 to 47, and their points in 81 to 84."""
    return {line[14:47].strip(): float(line[80:84]) for line in report.splitlines() if line.startswith("001")}


async def two_sections(server):
    t = await server.tournament(entrants=OPEN, name="Weekender")
    minor = [{"type": "enter", "section": "minor", "entrant": name.lower(), "name": name} for name in MINOR]
    naming = [{"type": "edit_section", "name": "Open"}, {"type": "add_section", "section": "minor", "name": "Minor"}]
    await t.do([*naming, *minor])
    return t


async def test_a_weekender_with_a_player_moved_is_run_from_the_console_and_follows_on_one_wall(one_server, open_page):
    t = await one_server.tournament(entrants=OPEN, name="Weekender", rules={"rounds": 2})
    console = await Console.of(open_page, t)
    await shows(console.next, "Pair round 1")
    await expect(console.page.locator("body")).not_to_contain_text("section", ignore_case=True, use_inner_text=True)
    wall = await open_page()
    await wall.goto(address(t, "wall?view=standings&seconds=1"))

    await console.tab("Rules")
    await console.press("Add a section")
    await console.dialog.get_by_label("Name of the present section").fill("Open")
    await console.dialog.get_by_label("Name of the new section").fill("Minor")
    await console.choose("Add the section")
    await console.page.wait_for_url("**/console?section=minor#entrants")
    await console.paste("\n".join(MINOR), "4 new")
    for name in ("Minor", "Open"):
        await switch(console, name)
        await console.start_round(1)
        await console.key_in("1.1", "=", "=")
        await shows(console.next, "Pair round 2")

    phone = await ctx(open_page, t, f"/t/{t.id}/player/di", PHONE)
    await press(console.page.locator("main"), "Di")
    await console.choose("Move to another section")
    await console.dialog.get_by_label("For round 1 there").select_option("full")
    await console.dialog.get_by_role("button", name="Move", exact=True).click()
    await shows(phone, "Weekender · Minor")
    await shows(phone, "Earlier games are in Open")
    await on_the_wall(wall, "Minor", {"Di": "1", **dict.fromkeys(MINOR, "½")})
    await on_the_wall(wall, "Open", dict.fromkeys(OPEN, "½"))

    # Three are left in the Open and five play in the Minor, so each has a bye, which is worth a point.
    expected = {}
    for name, section, games, before in (("Open", "main", 1, OPEN), ("Minor", "minor", 2, MINOR)):
        await switch(console, name)
        await console.start_round(2)
        points = dict.fromkeys(before, 0.5) | ({"Di": 1} if section == "minor" else {})
        matches = (await t.get("rounds/2", section=section))["matches"]
        assert sum(len(match["names"]) == 2 for match in matches) == games
        expected[name] = points | {match["names"][0]: points[match["names"][0]] + 1 for match in matches}
        await console.key_in("2.1", *["1"] * games)
        await console.finish()
        await console.tab("Run")

    await console.tab("Finish")
    for name, points in expected.items():
        async with console.page.expect_download() as started:
            await console.page.get_by_role("group", name=name).get_by_role("button", name="TRF").first.click()
            await console.choose("Download it all the same")
        download = await started.value
        assert points_in((await download.path()).read_text(encoding="utf-8")) == points


async def test_the_public_page_finds_a_player_in_any_section_and_their_page_follows_a_move_and_its_undo(
    one_server, open_page
):
    t = await two_sections(one_server)
    phone = await ctx(open_page, t, f"/t/{t.id}", PHONE)
    await phone.get_by_label("Find your name").fill("fin")
    await phone.get_by_role("list", name="In other sections").get_by_role("link", name="Finn").click()
    await shows(phone, "Weekender · Minor")

    moved = await t.do({"type": "move_entrant", "section": "minor", "entrant": "finn", "to": "main"})
    await shows(phone, "Weekender · Open")
    await t.do({"type": "undo", "position": moved["position"]})
    await shows(phone, "Weekender · Minor")


async def test_a_table_card_names_its_section_and_its_code_enters_a_result_there_alone(one_server, open_page):
    t = await two_sections(one_server)
    await t.start_round()
    pairs = [["eva", "finn"], ["gus", "hal"]]
    await t.do(
        [{"type": "pair_round", "section": "minor", "matches": pairs}, {"type": "publish_round", "section": "minor"}]
    )
    cards = await ctx(open_page, t, f"/t/{t.id}/print/tables?section=minor")
    await press(cards, "Make the QR codes")
    await shows(cards.locator(".table-card").first, "Weekender · Minor")
    code = await cards.locator(".qr").first.get_attribute("data-text")

    phone = await open_page(**PHONE)
    await phone.goto(t.url + code[code.index("/t/") :])
    await shows(phone, "Weekender · Minor")
    await phone.reload()
    await press(phone, "Eva won")
    await press(phone, "Yes, send it")
    await shows(phone, "Sent.")
    assert [(await t.get("rounds/1", section=each))["open"] for each in ("main", "minor")] == [2, 1]


async def test_a_request_of_many_events_is_undone_whole_and_a_refusal_names_what_depends_on_it(one_server, open_page):
    t = await one_server.tournament()
    console = await Console.of(open_page, t, "Players")
    await console.paste("\n".join(OPEN), "4 new")
    await shows(console.page.get_by_role("region", name="Latest"), "Undo all 4")
    paired = await t.do({"type": "pair_round"})
    await press(console.toast, "Undo")
    await shows(console.toast, re.compile(f"a later event depends on it: {paired['position']} "))

    await t.do({"type": "undo", "position": paired["position"]})
    await console.tab("Log")
    await console.press("Undo all 4 events that came with event 2")
    await console.choose("Undo them all")
    await expect(console.page.locator(".log s")).to_have_count(5)
    assert (await t.get("entrants"))["entrants"] == []
    assert len(await logged(t, "undone")) == 2
    audit = await ctx(open_page, t, f"/t/{t.id}/audit")
    await expect(audit.locator(".log s")).to_have_count(5)


async def test_an_overlay_shows_and_names_the_section_in_its_address(one_server, open_page):
    t = await two_sections(one_server)
    overlay = await open_page()
    await overlay.goto(address(t, "overlay/leaderboard?section=minor"))
    await shows(overlay, "Minor · Standings")
    await expect(overlay.locator(".line .name")).to_have_text(MINOR)


async def test_a_director_of_one_section_is_taken_to_it_and_offered_no_other(one_server, open_page):
    t = await two_sections(one_server)
    console = await Console.of(open_page, await t.link("director", "Ida", section="minor"), "Players")
    await console.press("Eva")
    await shows(console.dialog, "Withdraw")
    await expect(console.page.get_by_role("heading", level=1)).to_have_text("Weekender · Minor")
    await expect(console.page.locator("body")).not_to_contain_text("Move to another section")
