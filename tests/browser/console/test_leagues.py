"""A league evening, from the captain's phone to the desk, the public page, the wall and the stream."""

from playwright.async_api import expect

from tests.support.console import PHONE, Console, ctx, press, shows, table_phone
from tests.support.leagues import league


async def test_a_tie_is_dated_lined_up_from_a_phone_and_typed_in_rubber_by_rubber(one_server, open_page):
    tournament = await league(one_server, tie="corbillon")
    console = await Console.of(open_page, tournament, "Fixtures")
    await console.press("Date the rounds")
    await console.dialog.get_by_label("Day", exact=True).fill("2027-03-22")
    await console.dialog.get_by_label("Time").fill("19:30")
    await console.choose("Set the dates")
    await shows(console.page, "19:30")

    phone = await ctx(open_page, await tournament.link("viewer", team="oaks"), f"/t/{tournament.id}/captain", PHONE)
    card = phone.locator("details[open]")
    for place, name in {"A": "Di Oak", "B": "Bo Oak", "Doubles": "Ana Oak", "Doubles, partner": "Cy Oak"}.items():
        await card.get_by_label(place, exact=True).select_option(name)
    await phone.reload()
    await shows(card, "What you typed earlier is back")
    await expect(card.get_by_label("Doubles, partner")).to_have_value("Cy Oak")
    await expect(phone.locator("details[open]")).to_have_count(1)
    await press(card, "Send the line-up")
    await shows(phone, "Your line-up is in")

    await console.tab("Run")
    await shows(console.page, "No line-up from Elms")
    await console.result("1.1").press("Enter")
    await press(console.dialog, "Line-up of Elms")
    await console.dialog.get_by_label("X", exact=True).select_option("Ed Elm")
    await console.choose("Save")
    await console.choose("Publish the line-ups")
    await shows(card, "Ed Elm")
    await press(console.dialog, "Play earlier: Rubber 5")
    await expect(console.dialog.get_by_role("rowheader").last).to_have_text("Rubber 4 (A-Y)")
    await console.dialog.get_by_label("Result of Rubber 1").focus()
    for typed in ("11-5 11-5 11-5", "11-10", "11-9 11-9 11-9"):
        await console.type_line(typed)
    await shows(console.dialog, "2–0 so far")
    await expect(console.dialog.get_by_label("Result of Rubber 2")).to_have_value("11-10")
    await console.page.reload()
    await press(console.page.get_by_label("Not recorded yet"), "Show")
    await expect(console.dialog.get_by_label("Result of Rubber 2")).to_have_value("11-10")
    await phone.goto(phone.url.replace("/captain", "#pairings"))
    await shows(phone, "Ana Oak & Cy Oak")
    await console.dialog.get_by_label("Result of Rubber 2").fill("")
    await console.type_line("11-1 11-1 11-1")
    await expect(console.result("1.2")).to_be_focused()
    await expect(console.result("1.1")).to_have_value("3-0")

    await phone.goto(f"{tournament.url}/t/{tournament.id}/player/elms")
    await shows(phone.get_by_role("table", name="Card"), "0–3")

    await console.page.goto(f"{tournament.url}/t/{tournament.id}/wall")
    await shows(console.page, "Fixtures")
    await shows(console.page, "3–0")
    for path in ("wall?view=pairings", "overlay/boards", "print/pairings"):
        await console.page.goto(f"{tournament.url}/t/{tournament.id}/{path}")
        await shows(console.page, "Ed Elm")


async def test_a_chess_roster_is_changed_and_a_match_is_keyed_in(one_server, open_page):
    tournament = await league(one_server, "chess-team-round-robin")
    console = await Console.of(open_page, tournament)
    await console.press("Oaks")
    await console.choose("Roster")
    await console.dialog.get_by_role("button", name="Move up").nth(4).click()
    await console.dialog.get_by_label("Rating").first.fill("2010")
    await console.choose("Save")
    await expect(console.dialog).to_have_count(0)
    phone = await table_phone(open_page, tournament, 1)
    for label in ("Board 2: Elms v Oaks", "Oaks won", "Yes, send it"):
        await press(phone, label)
    await shows(phone, "Board 3: Cy Oak v Cy Elm")
    await console.result("1.1").press("Enter")
    await expect(console.dialog.get_by_role("textbox")).to_have_count(3)
    await console.type_line("1")
    await shows(console.dialog, "2–0 so far")
    for key in "5-":
        await console.type_line(key)
    await expect(console.result("1.1")).to_have_value("3½-½")
    assert (await tournament.get("matches/1.1"))["parts"][3]["names"] == ["Di Elm", "Ed Oak"]
