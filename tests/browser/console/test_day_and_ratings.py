"""One list for a whole day, the desk's list of people, and a rated event's pages."""

from playwright.async_api import expect

from tests.support.browser import accessibility_faults
from tests.support.console import PHONE, Console, ctx, shows

FORM = """Name,Events,Partner,Paid
Ana Lind,"Singles, XD",Bo Berg,yes
Bo Berg,XD,Ana Lind,
Cy Dahl,"Singles, XD, Veterans",,
"""


async def test_a_list_enters_the_day_and_the_desk_works_by_person(one_server, open_page):
    t = await one_server.tournament(preset="badminton-swiss", entrants=[])
    await t.do("add_section", section="xd", name="Mixed doubles")
    await t.do("edit_section", name="Singles")
    console = await Console.of(open_page, t, "People")

    await console.press("Upload a list")
    await console.dialog.get_by_role("textbox").fill(FORM)
    await console.choose("Preview")
    for text in ("3 new entries in 2 sections", "Cy Dahl has no partner", "“Veterans” is no section"):
        await shows(console.dialog, text)
    await console.choose("Bring them in")
    await console.press("Check in: Ana Lind")
    await shows(console.page, "partner not here")
    await console.press("Mark paid: Bo Berg")
    await shows(console.page, "3 entered, 1 here, 2 paid")
    assert await accessibility_faults(console.page) == []
    await console.press("Withdraw Ana Lind")
    await console.dialog.get_by_label("Singles").uncheck()
    await console.choose("Withdraw")
    await expect(console.dialog).to_have_count(0)

    ana = (await t.get("people"))["people"][0]
    assert [(each.get("withdrawn"), each["paid"]) for each in ana["entries"]] == [(None, True), (True, True)]
    assert "paid" not in str(await t.public.get("people"))


async def test_ratings_show_in_the_console_on_a_phone_and_on_paper(one_server, open_page):
    players = [{"name": "Lind, Ana", "rating": 2500, "k": 10}, {"name": "Berg, Bo", "rating": 2500}]
    rules = {"rounds": 9, "round_times": ["2027-03-13 10:00", "2027-03-14 15:30"]}
    t = await one_server.tournament(preset="chess-dutch", entrants=players, rules=rules)
    await t.do("pair_round", matches=[["1", "2"]])
    await t.do("publish_round")
    await t.do("record_result", match="1.1", result="1-0")
    console = await Console.of(open_page, t, "Standings")

    await console.page.get_by_label("View").select_option("ratings")
    await shows(console.page, "+5.0")
    await console.press("Lind, Ana")
    await console.dialog.get_by_text("GM norm").click()
    await shows(console.dialog, "Titled opponents")
    await console.page.keyboard.press("Escape")
    await console.tab("Finish")
    await console.page.get_by_role("button", name="TRF-2026").click()
    await shows(console.dialog, "No FIDE id")
    async with console.page.expect_download():
        await console.choose("Download it all the same")

    phone = await ctx(open_page, t.public, f"/t/{t.id}/player/1", PHONE)
    await shows(phone, "Expected change +5.0, with K 10.")
    await shows(phone, "15:30")
    await shows(await ctx(open_page, t, f"/t/{t.id}/print/ratings"), "Lind, Ana: GM")
