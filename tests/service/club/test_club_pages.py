"""A club's week in a real browser: a series on every page, and cards that were printed once."""

import pytest
from playwright.async_api import expect

from tests.support.browser import accessibility_faults
from tests.support.seasons import evening

CORRECTION = [{"type": "reopen"}, {"type": "correct_result", "match": "1.1", "result": "1/2-1/2", "reason": "Slip"}]


async def test_a_series_is_made_in_the_console_and_open_pages_follow_a_correction(start_server, open_page):
    server = await start_server()
    weeks = [await evening(server, "Ana", name) for name in ("Bo", "Cy")]
    desk = await open_page(f"{server.url}/series#token={server.token}")
    await desk.get_by_role("button", name="New series").click()
    await desk.get_by_label("Name", exact=True).fill("Winter")
    await desk.get_by_label("Each event gives").select_option("places")
    await desk.get_by_label("Points for the places").fill("20, 13")
    await desk.get_by_role("button", name="Add all 2").click()
    await desk.get_by_role("button", name="Create the series").click()
    await expect(desk.get_by_role("row", name="Ana")).to_contain_text("40")
    page = await open_page(f"{server.url}/series/winter")
    wall = await open_page(f"{server.url}/t/{weeks[0].id}/wall?view=series")
    await page.evaluate("import('/static/embed.js')")
    await expect(page.get_by_role("row", name="Ana")).to_contain_text("40")
    assert await accessibility_faults(page) == []
    await page.evaluate("""document.body.insertAdjacentHTML("beforeend", "<roundbook-series series='winter'>")""")
    await expect(wall.get_by_role("row", name="Ana")).to_contain_text("40")

    await weeks[0].do(CORRECTION)

    for place in (desk, wall, page.locator("main"), page.locator("roundbook-series")):
        await expect(place.get_by_role("row", name="Ana")).to_contain_text("36½")
    await page.get_by_role("button", name="Ana").click()
    await page.get_by_role("link", name="All their results").click()
    await page.get_by_role("button", name="Bo").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Draw")


@pytest.mark.long
async def test_the_poster_and_a_card_of_the_first_week_lead_to_the_second(start_server, open_page):
    server = await start_server()
    old = await evening(server, "Ana", "Bo")
    desk, codes = await open_page(f"{server.url}/#token={server.token}"), []
    await desk.get_by_role("button", name="Same as last week").wait_for()
    for sheet in ("poster", "tables"):
        await desk.goto(f"{server.url}/t/{old.id}/print/{sheet}?weekly=true")
        codes.append(await desk.locator(".qr").first.get_attribute("data-text"))
    poster, card = (server.url + code[code.index("/weekly/") :] for code in codes)
    await desk.goto(server.url)
    await desk.get_by_role("button", name="Same as last week").click()
    await desk.get_by_label("Day", exact=True).fill("2020-01-13")
    await desk.get_by_label("With the same entrants").check()
    await desk.get_by_role("button", name="Create the tournament").click()
    await desk.wait_for_url("**/console*")
    new = server.open(desk.url.split("/")[-2])
    await new.start_round()

    phone = await open_page(poster)
    await phone.wait_for_url(f"**/t/{new.id}")
    await phone.goto(card)

    await phone.wait_for_url(f"**/t/{new.id}/table/1")
    await expect(phone.locator("main")).to_contain_text("Ana")
    await expect(phone.locator("main")).not_to_contain_text("scan the QR code")
    assert card.partition("=")[2] not in await phone.evaluate("JSON.stringify(localStorage)")
