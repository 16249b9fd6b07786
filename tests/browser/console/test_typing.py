"""Nothing typed is lost or looks saved when it is not, and two directors never overwrite each other unseen."""

from playwright.async_api import expect

from tests.support.console import Console, ctx, press, shows

FIELD = [{"name": name} for name in ("Ana", "Bo", "Cy", "Di")]


async def in_play(server, preset="chess-monrad", entrants=FIELD):
    tournament = await server.tournament(preset, entrants=entrants)
    await tournament.do([{"type": "pair_round"}, {"type": "publish_round"}])
    return tournament


async def test_a_result_that_was_never_sent_is_marked_and_outlasts_a_reload(one_server, open_page):
    tournament = await in_play(one_server)
    console = await Console.of(open_page, tournament)
    page, tray = console.page, console.page.get_by_label("Not recorded yet")
    first, second = (page.locator(".results td.entry input").nth(at) for at in (0, 1))
    await first.fill("1-0")
    await second.focus()
    await shows(page, "Not saved: press Enter")
    await expect(tray).to_contain_text("1-0")
    await console.tab("Standings")
    await page.reload()
    await press(tray, "Show")
    await expect(first).to_be_focused()
    await expect(first).to_have_value("1-0")

    await page.route("**/commands*", lambda route: route.abort(), times=1)
    await first.press("Enter")
    await shows(page, "The server does not answer")
    await expect(tray).to_contain_text("1-0")
    await first.press("Enter")
    await expect(console.toast).to_contain_text("Undo")
    await expect(tray).to_be_hidden()
    await expect(page.locator(".unsaved")).to_have_count(0)
    assert (await tournament.get("rounds/1"))["matches"][0]["result"] == "1-0"


async def test_a_line_left_in_a_bridge_grid_comes_back(one_server, open_page):
    console = await Console.of(open_page, await in_play(one_server, "bridge-swiss-teams"))
    page, tray = console.page, console.page.get_by_label("Not recorded yet")
    await page.locator(".results td.entry input").first.press("Enter")
    line = console.dialog.get_by_label("Board 1 at table 1")
    await line.fill("3NT S 10")
    await page.keyboard.press("Escape")
    await press(tray, "Show")
    await expect(line).to_have_value("3NT S 10")
    await line.press("Enter")
    await expect(console.dialog).to_contain_text("430")
    await expect(page.locator(".unsaved")).to_have_count(0)


async def test_an_entrant_changed_meanwhile_is_shown_and_the_typing_stays(one_server, open_page):
    tournament = await one_server.tournament(entrants=[{"entrant": "ana", "name": "Ana"}])
    console = await Console.of(open_page, tournament, "Players")
    await console.press("Ana")
    await console.choose("Edit details")
    await console.dialog.get_by_label("Club").fill("Mine")
    await console.page.reload()
    await console.press("Ana")
    await console.choose("Edit details")
    await expect(console.dialog.get_by_label("Club")).to_have_value("Mine")

    await tournament.do([{"type": "edit_entrant", "entrant": "ana", "club": "Theirs", "sex": "w"}])
    await console.choose("Save")
    await shows(console.dialog, "club is now “Theirs”")
    await console.choose("Save")
    await expect(console.dialog).to_be_hidden()
    ana = (await tournament.get("entrants"))["entrants"][0]
    assert (ana["club"], ana["sex"]) == ("Mine", "w")


async def test_two_directors_at_the_rules_see_each_others_change(one_server, open_page):
    tournament = await one_server.tournament(entrants=FIELD)
    one, other = [await Console.of(open_page, tournament, "Rules") for _ in range(2)]
    await one.page.get_by_label("Rounds", exact=True).fill("3")
    await one.page.get_by_label("Place", exact=True).fill("Oslo")
    await other.page.get_by_label("Rounds", exact=True).fill("2")
    await other.press("Save the rules")
    await other.page.get_by_label("Chief arbiter").fill("Eve")
    await other.press("Save the details")
    await expect(other.toast).to_contain_text("The tournament is")

    await one.page.reload()
    await expect(one.page.get_by_label("Rounds", exact=True)).to_have_value("3")
    await one.press("Save the rules")
    await shows(one.page, "Rounds is now “2”")
    await one.press("Save the rules")
    await one.press("Save the details")
    await expect(other.page.get_by_label("Place", exact=True)).to_have_value("Oslo")
    now = await tournament.get()
    assert (now["rules"]["rounds"], now["about"]) == (3, {"place": "Oslo", "arbiter": "Eve"})


async def test_a_menu_says_why_a_choice_is_closed(one_server, open_page):
    tournament = await in_play(one_server)
    console = await Console.of(open_page, tournament)
    await console.page.locator(".results").get_by_role("button", name="More for").first.click()
    postpone = console.dialog.get_by_role("button", name="Postpone")
    await expect(postpone).to_be_enabled()
    await tournament.do([{"type": "record_result", "match": "1.1", "result": "1-0"}])
    await expect(postpone).to_be_disabled()
    await expect(postpone).to_contain_text("1-0")


async def test_the_new_page_keeps_the_rounds_through_another_event_and_a_reload(one_server, open_page):
    page = await ctx(open_page, one_server, "/new")
    await page.get_by_label("Name", exact=True).fill("Spring cup")
    await page.get_by_label("Rounds", exact=True).fill("7")
    await shows(page, "added up without the lowest")
    await page.get_by_role("radio", name="Bridge", exact=True).check()
    await expect(page.get_by_label("Boards a round")).to_be_visible()
    await page.reload()
    await expect(page.get_by_label("Rounds", exact=True)).to_have_value("7")
    await press(page, "Create the tournament")
    await page.wait_for_url("**/console#entrants")
    made = await one_server.open(Console(page).id).get()
    assert (made["name"], made["preset"], made["rules"]["rounds"]) == ("Spring cup", "bridge-swiss-teams", 7)


async def test_a_search_finds_members_whatever_their_accents(one_server, open_page):
    members = [{"name": "Søren Weiß"}, {"name": "Łukasz Ré"}]
    tournament = await in_play(one_server, "badminton-swiss", [{"name": "Aces", "members": members}, *FIELD[:3]])
    console = await Console.of(open_page, tournament)
    public = await ctx(open_page, tournament, f"/t/{tournament.id}")
    for page, rows in ((console.page, ".results tbody tr"), (public, "tbody tr:visible")):
        for search in ("soren weiss", "lukasz re", "Soeren"):
            await page.get_by_role("searchbox").fill(search)
            await expect(page.locator(rows)).to_have_count(1)
            await expect(page.locator(rows)).to_contain_text("Aces")
    await console.tab("Players")
    await console.page.get_by_label("Find a name").fill("weiss")
    await expect(console.page.locator("tbody tr")).to_have_count(1)


async def test_the_home_page_has_what_is_on_now_before_what_is_coming(one_server, open_page):
    for name, day in (("Order c", "2999-05-02"), ("Order b", "2999-05-01"), ("Order a", "2020-01-01")):
        tournament = await one_server.tournament()
        await tournament.do([{"type": "edit_tournament", "name": name, "about": {"start_date": day}}])
    page = await ctx(open_page, one_server, "/")
    cards = page.locator("article", has_text="Order ")
    await expect(cards.locator("h2")).to_have_text(["Order a", "Order b", "Order c"])
    await expect(cards.first).to_contain_text("2020")


async def test_an_entrants_menu_has_the_rules_own_reasons(one_server, open_page):
    console = await Console.of(open_page, await in_play(one_server, "chess-round-robin", FIELD[:2]))
    await console.press("Ana")
    await expect(console.dialog.get_by_role("button", name="Remove")).to_be_disabled()
    await shows(console.dialog, "There is no round 2")
    await console.choose("Withdraw")
    await console.press("Ana")
    await console.choose("Reinstate")
    await shows(console.page, "Ana is back, but no round is left")


async def test_an_erasure_at_another_desk_takes_the_name_out_of_the_drafts_and_keeps_the_result(one_server, open_page):
    tournament = await in_play(one_server, entrants=[{"entrant": "xanthippe", "name": "Xanthippe"}, {"name": "Bo"}])
    console = await Console.of(open_page, tournament)
    page, kept = console.page, "JSON.stringify(localStorage).toLowerCase()"
    await page.locator(".results td.entry input").fill("1-0")
    await console.tab("Players")
    await console.press("Xanthippe")
    await console.choose("Edit details")
    await console.dialog.get_by_label("Club").fill("Her club")
    assert "her club" in await page.evaluate(kept)

    await tournament.do("erase", entrant="xanthippe")
    await page.reload()

    await expect(page.get_by_label("Not recorded yet")).to_contain_text("Match 1.1: 1-0")
    assert [word for word in ("xanthippe", "her club") if word in await page.evaluate(kept)] == []
