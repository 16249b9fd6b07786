"""Substitutes, and who is one person, from an entrant's sheet."""

import re

from playwright.async_api import expect

from tests.support.console import PHONE, Console, ctx


async def test_a_substitute_comes_in_and_a_partner_is_joined_and_erased(one_server, open_page):
    pair = {"name": "Lind / Berg", "members": [{"name": "Ana Lind"}, {"name": "Bo Berg"}]}
    t = await one_server.tournament(entrants=[pair, "Aces"])
    await t.do("add_section", section="singles", name="Singles")
    await t.do("enter", section="singles", name="Bo Berg")
    await t.do("pair_round")
    await t.do("publish_round")
    await t.do("record_result", match="1.1", result="1-0")
    console = await Console.of(open_page, t, "Players")

    await console.press("Lind / Berg")
    await console.choose("Substitute")
    await console.dialog.get_by_label("Who leaves").select_option("Bo Berg")
    await console.dialog.get_by_label("Who comes in").fill("Cy Dahl")
    await console.dialog.get_by_role("button", name="Substitute").click()
    await expect(console.dialog).to_have_count(0)

    await console.press("Lind / Dahl")
    await expect(console.dialog).to_contain_text("Played by Ana Lind, Bo Berg")
    await expect(console.dialog).to_contain_text("Cy Dahl: from round 2.")
    await console.dialog.get_by_role("button", name="Same person", exact=True).click()
    await expect(console.dialog).to_have_count(0)

    await console.press("Lind / Dahl")
    await console.choose("Erase personal")
    await console.dialog.get_by_label("Whom").select_option(label="Bo Berg")
    await console.dialog.get_by_label("Type “erase” to confirm").fill("erase")
    await console.dialog.get_by_role("button", name="Erase for good").click()
    await expect(console.dialog).to_have_count(0)
    assert "Berg" not in str(await t.get("people"))
    assert [each["name"] for each in (await t.get("entrants"))["entrants"]] == ["Lind / Dahl", "Aces"]


async def test_a_players_page_says_who_plays_when_and_where_else(one_server, open_page):
    ana = {"name": "Ana Lind", "member_id": "17"}
    t = await one_server.tournament(entrants=[{"name": "Aces", "members": [ana, {"name": "Bo Berg"}]}])
    await t.do("add_section", section="singles", name="Singles")
    await t.do("enter", section="singles", **ana)
    page = await ctx(open_page, t, f"/t/{t.id}/player/aces", PHONE)
    await expect(page.get_by_role("link", name="Singles")).to_have_attribute("href", re.compile("section=singles"))

    await t.do("substitute", entrant="aces", member="Bo Berg", by={"name": "Cy Dahl"}, round=2)

    await expect(page.get_by_text("Cy Dahl: from round 2")).to_be_visible()
