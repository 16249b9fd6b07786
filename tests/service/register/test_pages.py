"""The register's page, the entry form and a player's phone, in a real browser."""

from playwright.async_api import expect

from tests.support.console import PHONE, Console, ctx, press, shows
from tests.support.fide_list import as_text, rated, zipped

MEMBERS = (
    "Name,Member no,Rating,Club\nAna Lind,17,1810,North\nBo Berg,18,1650,North\nCy Dahl,19,1500,\nCy Dahl,20,1400,"
)


async def names_in(tournament):
    return [(each["name"], each.get("rating")) for each in (await tournament.get("entrants"))["entrants"]]


async def test_from_the_list_of_members_to_the_desk(start_server, open_page):
    server = await start_server()
    page = await ctx(open_page, server, "/register")
    await press(page, "Import a spreadsheet")
    await page.get_by_label("Or paste from a spreadsheet").fill(MEMBERS)
    await press(page, "Preview")
    await shows(page, "Kept apart from another of this name.")
    await press(page, "Bring them in")
    await shows(page, "4 players")
    listed = zipped("players_list_foa.txt", as_text([rated(1700001, "Lindgren, Eva", 2105, 20)]))
    await page.locator("input[type=file]").set_input_files(
        {"name": "list.zip", "mimeType": "application/zip", "buffer": listed}
    )
    await shows(page, "players_list_foa.txt")

    await press(page, "Bo Berg")
    await press(page, "Merge with another")
    await page.get_by_role("combobox", name="The other record").fill("20")
    await page.get_by_role("option", name="Cy Dahl").click()
    await press(page, "Merge")
    await shows(page, "2 records")
    await press(page, "Bo Berg")
    await press(page, "Part Cy Dahl")
    await shows(page, "4 players")

    t = await server.tournament()
    console = await Console.of(open_page, t, "Players")
    name = console.page.get_by_role("combobox", name="Name")
    await name.focus()
    for typed in ("lin", "Bo Bergman"):
        await console.type_line(typed)
        await expect(name).to_have_value("")
    await console.type_line("dah")  # Enter does not choose between namesakes.
    await expect(console.page.get_by_role("option", name="no. 19", selected=True)).to_be_visible()
    await console.page.keyboard.press("ArrowDown")
    await console.page.keyboard.press("Enter")
    await expect(name).to_have_value("")
    assert await names_in(t) == [("Ana Lind", 1810), ("Bo Bergman", None), ("Cy Dahl", 1400)]

    await console.page.get_by_label("Self-registration").select_option("enter")
    await shows(console.page, "Their requests appear here")
    phone = await ctx(open_page, t.public, f"/t/{t.id}", PHONE)
    await press(phone, "Ask to enter")
    await phone.get_by_label("Your full name").fill("bo berg")
    await press(phone, "Send to the desk")
    await console.press("Accept bo berg")
    await shows(phone, "You are in.")
    assert (await names_in(t))[-1] == ("Bo Berg", 1650)

    await server.ok("POST", "players/imports", content="Name,Member no,Rating\nCy Dahl,20,1450")
    await console.press("Refresh ratings")
    await console.dialog.get_by_label("Take ratings from").select_option("register")
    await console.choose("Preview")
    await shows(console.dialog, "Bo Bergman is not in the register.")
    await console.choose("Change 1 rating")
    await shows(console.toast, "were changed")
    assert ("Cy Dahl", 1450) in await names_in(t)

    for typed in ("lin & ber", "ber"):  # The second week, the usual partner comes first.
        pairs = await server.tournament("bridge-howell")
        await console.page.goto(f"{server.url}/t/{pairs.id}/console#entrants")
        await name.focus()
        await console.type_line(typed)
        await shows(console.toast, "entered")
    assert await names_in(pairs) == [("Bo Berg & Ana Lind", 1730)]

    await press(page, "Ana Lind")
    await press(page, "Erase everywhere")
    await shows(page, "the register and 3 tournaments")
    await page.get_by_label("to confirm").fill("erase")
    await press(page, "Erase for good")
    await shows(page, "They have been erased.")
    assert "Lind" not in str([await names_in(t), await names_in(pairs)])


async def test_a_substitute_and_a_roster_come_from_the_register(start_server, open_page):
    server = await start_server()
    await server.ok("POST", "players/imports", content=MEMBERS.replace("Rating", "Master points"))
    pair = {"name": "Di Ek & Eva Moe", "members": [{"name": "Di Ek"}, {"name": "Eva Moe"}]}
    t = await server.tournament(preset="bridge-swiss-teams", entrants=[pair])
    console = await Console.of(open_page, t, "Teams")

    async def members():
        await expect(console.dialog).to_have_count(0)
        (entrant,) = (await t.get("entrants"))["entrants"]
        return [(each["name"], each.get("rating")) for each in entrant["members"] if each.get("player")]

    await console.press("Di Ek & Eva Moe")
    await console.choose("Edit details")
    await console.dialog.get_by_label("Name", exact=True).fill("Di Ek & Ana Lind")
    await console.choose("Save")
    await shows(console.dialog, "The results would still be Eva Moe’s.")
    await console.choose("Cancel")

    await console.press("Di Ek & Eva Moe")
    await console.choose("Substitute Another")
    await console.dialog.get_by_label("Who comes in").fill("lin")
    await console.dialog.get_by_role("option", name="Ana Lind").click()
    await console.choose("Substitute")
    assert await members() == [("Ana Lind", 1810)]

    await console.press("Ana Lind & Eva Moe")
    await console.choose("Roster")
    await console.choose("Add a player")
    await console.page.keyboard.type("dah")
    await console.dialog.get_by_role("option", name="no. 20").click()
    await console.choose("Save")
    assert await members() == [("Ana Lind", 1810), ("Cy Dahl", 1400)]
