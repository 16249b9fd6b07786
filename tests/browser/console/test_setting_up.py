"""Before the first round and after the last: rules, lists, links, ties and prizes."""

import re

from playwright.async_api import expect

from tests.support.console import PHONE, Console, ctx, in_the_hall, press, shows


async def test_rules_are_set_in_plain_words_and_a_bad_one_is_refused_beside_its_field(one_server, open_page):
    page = await ctx(open_page, one_server, "/new")
    await page.get_by_label("Name", exact=True).fill("Ladder")
    await page.get_by_role("radio", name="Squash", exact=True).check()
    await page.get_by_label("Best of", exact=True).fill("4")
    await page.get_by_label("Time for a round").fill("12,5")
    await press(page, "Move Game difference up")
    await press(page, "Remove Point difference")
    await press(page, "Create the tournament")

    await expect(page.get_by_label("Best of", exact=True)).to_have_accessible_description(
        re.compile("Choose an odd number")
    )
    await expect(page.get_by_label("Name", exact=True)).to_have_value("Ladder")
    await page.get_by_label("Best of", exact=True).fill("3")
    await press(page, "Create the tournament")
    await page.wait_for_url("**/console#entrants")
    rules = (await one_server.open(Console(page).id).get())["rules"]
    assert (rules["best_of"], rules["segment_seconds"]) == (3, 750)
    assert rules["tiebreaks"] == ["game_difference", "buchholz", "direct_encounter", "seed"]


async def test_the_form_of_every_preset_gives_back_the_rules_it_was_made_from(one_server, open_page):
    page = await ctx(open_page, one_server, "/new")
    changes = await page.evaluate("""async () => {
        const { rulesEditor } = await import("/static/console/setup/rules.js");
        const read = async (path) => (await fetch(`/api/v1/presets${path}`)).json();
        const found = {};
        for (const { name } of (await read("")).presets)
            found[name] = rulesEditor(name, await read(`/${name}`), []).changes();
        return found;
    }""")
    assert "bridge-big-teams" in changes
    assert {name: changed for name, changed in changes.items() if changed} == {}


async def test_another_pairing_brings_its_own_settings_and_keeps_what_was_typed(one_server, open_page):
    tournament = await one_server.tournament("badminton-swiss", entrants=4)
    console = await Console.of(open_page, tournament, "Rules")
    await console.page.get_by_label("Best of", exact=True).fill("5")
    await console.page.get_by_role("combobox", name="Pairing", exact=True).select_option("round_robin")
    await expect(console.page.locator("[name=cycles]")).to_be_attached()
    await console.press("Save the rules")

    await expect(console.toast).to_be_visible()
    rules = (await tournament.get())["rules"]
    assert (rules["pairing"], rules["best_of"]) == ("round_robin", 5)


async def test_the_advice_charts_how_often_each_format_finds_the_best(one_server, open_page):
    page = await ctx(open_page, one_server, "/new")
    await page.get_by_label("Size of the field").fill("2")
    async with page.expect_response("**/simulation*") as answer:
        await press(page, "Compare formats")
    formats = (await (await answer.value).json())["formats"]
    rows = page.get_by_role("table", name="Formats compared").locator("tbody tr")
    await expect(rows).to_have_count(len(formats))
    await expect(rows.first).to_contain_text(formats[0]["label"])


async def test_an_uploaded_list_is_previewed_before_anything_is_written(one_server, open_page):
    tournament = await one_server.tournament(entrants=[{"name": "Ana", "rating": 1500}])
    console = await Console.of(open_page, tournament, "Players")
    listing = "Name;Rating\r\nAna;1620\r\nMüller, Zoë;1700\r\n<b>A&B</b>;1400\r\n".encode("cp1252")
    await console.press("Paste or upload a list")
    file = {"name": "entries.csv", "mimeType": "text/csv", "buffer": listing}
    await console.dialog.get_by_label("Or choose a file").set_input_files(file)
    await console.choose("Preview")

    await shows(console.dialog, "2 new players, 1 changed")
    await shows(console.dialog, "1500 → 1620")
    assert (await tournament.get())["entrants"] == 1
    await console.choose("Bring them in")
    await expect(console.page.locator("main button.name")).to_have_text(["Ana", "Müller, Zoë", "<b>A&B</b>"])

    await press(console.toast, "Undo")
    await expect(console.page.locator("main button.name")).to_have_text(["Ana"])
    assert (await tournament.get("entrants"))["entrants"][0]["rating"] == 1500


async def test_a_tournament_is_started_from_a_file_after_a_preview(one_server, open_page):
    source = await one_server.tournament(entrants=4, name="Spring Open")
    await source.play_round()
    report = (await source.request("GET", "exports/trf")).content
    page = await ctx(open_page, one_server, "/new")
    await page.get_by_label("File", exact=True).set_input_files({"name": "a.trf", "mimeType": "", "buffer": report})
    await press(page, "Preview")
    await shows(page, "Spring Open: 4 entrants, 1 round, 2 results")
    await shows(page, "; ".join(each["name"] for each in (await source.get("entrants"))["entrants"]))
    await press(page, "Import it")

    await page.wait_for_url("**/console")
    await expect(Console(page).result("1.1")).to_have_value("1-0")


async def test_a_link_leaves_the_address_at_once_and_revoking_it_closes_its_page(one_server, open_page):
    tournament = await one_server.tournament(entrants=4)
    await tournament.start_round()
    console = await Console.of(open_page, tournament, "Officials")
    await console.page.get_by_label("Whose is it?").fill("Eva Berg")
    await console.press("Make the link")
    address = await console.dialog.get_by_label("Link").input_value()
    await expect(console.dialog.get_by_role("img", name="QR code")).to_have_attribute("data-text", address)
    await console.page.keyboard.press("Escape")

    token, requests = address.partition("#token=")[2], []
    eva = await open_page(**PHONE)

    def note(request):
        requests.append(request)

    eva.on("request", note)
    await eva.goto(in_the_hall(address))
    await shows(eva, "Live")
    eva.remove_listener("request", note)
    assert token not in eva.url
    assert [each.url for each in requests if token in each.url + each.headers.get("referer", "")] == []

    await console.press("Revoke the link of Eva Berg")
    await press(console.dialog, "Revoke")
    await shows(eva, "This link no longer works")


async def test_a_tie_shares_its_prizes_until_a_play_off_settles_it(one_server, open_page):
    tournament = await one_server.tournament(entrants=2, rules={"rounds": 1, "tiebreaks": []})
    await tournament.play_round("1/2-1/2")
    console = await Console.of(open_page, tournament, "Finish")
    page = console.page
    await page.get_by_text("Edit prizes and categories").click()
    for title, amount in (("First", "100"), ("Second", "50")):
        await console.press("Add to prizes")
        await page.keyboard.type(title)
        await page.get_by_label("Amount").last.fill(amount)
    await console.press("Save the prizes")
    awards = page.get_by_role("table", name="Prizes").locator("tbody tr")
    await expect(awards).to_have_text([re.compile("Ana.*75"), re.compile("Bo.*75")])

    await console.press("Record a play-off")
    await console.dialog.get_by_label("Place 1").select_option("bo")
    await console.dialog.get_by_label("Place 2").select_option("ana")
    await console.choose("Show what changes")
    await console.choose("Record it")
    await expect(awards).to_have_text([re.compile("First.*Bo.*100"), re.compile("Second.*Ana.*50")])

    await press(console.toast, "Undo")
    await console.press("Draw lots for all shared places")
    await expect(awards).to_have_text([re.compile("First.*100"), re.compile("Second.*50")])
    await console.press("Finish the tournament")
    await shows(page, "Its receipt is")
    await page.get_by_label("Amount").first.fill("120")
    await shows(page, "Not saved yet")
    await console.press("Save the prizes")
    await console.choose("Save and publish again")
    await expect(awards.first).to_contain_text("120")
    assert (await tournament.get("standings"))["status"] == "final"


async def test_a_deleted_tournament_is_restored_from_the_bin_or_purged(start_server, open_page):
    server = await start_server()
    t = await server.tournament(entrants=2)
    page = (await Console.of(open_page, t)).page

    async def delete(t, purge=False):
        await page.goto(f"{server.url}/t/{t.id}/console#rules")
        await press(page, "Delete")
        await page.get_by_label("Purge it now").set_checked(purge)
        await page.get_by_label("to confirm").fill(t.id)
        await press(page, "Delete it")
        await page.get_by_role("link", name="Bin").click()

    await delete(t)
    await press(page, "Restore")
    await press(page, "Restore it")
    await page.wait_for_url("**/console*")
    assert (await t.get())["entrants"] == 2

    await page.goto(f"{server.url}/bin")
    await delete(t)
    await press(page, "Purge")
    await page.get_by_label("to confirm").fill(t.id)
    await press(page, "Purge for good")
    await shows(page, "The bin is empty")

    await delete(await server.tournament(), purge=True)
    await shows(page, "The bin is empty")
    assert (await server.get("tournaments"))["tournaments"] == []


async def test_a_bridge_clubs_name_and_number_can_be_given_and_cleared(one_server, open_page):
    tournament = await one_server.tournament("bridge-howell", entrants=4)
    console = await Console.of(open_page, tournament, "Rules")
    await console.page.get_by_label("Club's name").fill("Ash & Elm")
    await console.page.get_by_label("Club's number").fill("202")
    async with console.page.expect_response("**/commands*"):
        await console.press("Save the details")

    assert (await tournament.get())["about"] == {"club_name": "Ash & Elm", "club_number": "202"}
    await expect(console.page.get_by_label("Club's number")).to_have_attribute("value", "202")
    await console.page.get_by_label("Club's name").fill("")
    async with console.page.expect_response("**/commands*"):
        await console.press("Save the details")
    assert (await tournament.get())["about"] == {"club_number": "202"}


async def test_a_knockouts_last_rounds_are_made_longer_in_the_rules_form(one_server, open_page):
    tournament = await one_server.tournament("badminton-knockout", entrants=4)
    console = await Console.of(open_page, tournament, "Rules")
    await console.press("Add to stages with a format of their own")
    stages = console.page.get_by_role("group", name="Stages with a format of their own")
    await stages.get_by_label("Last rounds").fill("2")
    await stages.get_by_label("Best of").fill("5")
    await console.press("Save the rules")

    await expect(console.toast).to_be_visible()
    assert (await tournament.get())["rules"]["stage_formats"] == [
        {"flight": "main", "last": 2, "format": {"best_of": 5}}
    ]
