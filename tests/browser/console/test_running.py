"""The director's desk during play."""

import re

from playwright.async_api import expect

from tests.support.console import Console, ctx, logged, lose_next_answer, press, scores, shows

PAIRS = [["ana", "bo"], ["cy", "di"]]


async def playing(server, open_page, preset="chess-monrad", **rules):
    tournament = await server.tournament(preset, entrants=4, rules=rules)
    await tournament.start_round(PAIRS)
    return tournament, await Console.of(open_page, tournament)


async def test_two_directors_see_each_other_and_neither_loses_what_they_typed(one_server, open_page):
    tournament, ours = await playing(one_server, open_page)
    theirs = await Console.of(open_page, await tournament.link("director", "Eva"))
    await ours.result("1.2").fill("0-")
    await theirs.key_in("1.1", "1")

    await expect(ours.result("1.1")).to_have_value("1-0")
    await shows(ours.page.get_by_role("region", name="Latest"), "Eva")
    await expect(ours.result("1.2")).to_be_focused()
    await ours.type_line("1")
    await expect(theirs.result("1.2")).to_have_value("0-1")


async def test_a_refused_result_stays_in_its_field_with_the_rule_beside_it(one_server, open_page):
    tournament, console = await playing(one_server, open_page, "badminton-swiss")
    await console.key_in("1.1", "21-20 21-5")

    await expect(console.result("1.1")).to_have_accessible_description(re.compile("21-20"))
    await expect(console.result("1.1")).to_have_value("21-20 21-5")
    await expect(console.result("1.2")).to_be_focused()  # Whoever types on is still at the table they mean.
    assert (await tournament.get("rounds/1"))["open"] == 2
    await console.page.keyboard.press("ArrowUp")
    await console.type_line("22-20 21-5")
    await shows(console.toast, "Ana beat Bo")


async def test_a_table_is_found_by_its_number_from_the_keyboard(one_server, open_page):
    tournament, console = await playing(one_server, open_page)
    await expect(console.result("1.1")).to_be_visible()
    await console.page.keyboard.press("/")
    for line in ("2", "0", "1", "5"):
        await console.type_line(line)

    await shows(console.next, "Pair round 2")
    assert await scores(tournament) == {"Ana": 0.5, "Bo": 0.5, "Cy": 0, "Di": 1}


async def test_a_correction_shows_the_places_it_moves_first_and_can_be_undone(one_server, open_page):
    tournament, console = await playing(one_server, open_page)
    await console.key_in("1.1", "1", "=")
    await shows(console.next, "Pair round 2")
    await console.key_in("1.1", "0")
    await console.type_line("The score sheet shows 0-1")

    await expect(console.dialog.get_by_role("row", name="Bo")).to_contain_text("4 → 1")
    await expect(console.dialog.get_by_role("row", name="Ana")).to_contain_text("1 → 4")
    assert (await scores(tournament))["Ana"] == 1
    await console.choose("Confirm the correction")
    await expect(console.result("1.1")).to_have_value("0-1")

    await press(console.toast, "Undo")
    await expect(console.result("1.1")).to_have_value("1-0")
    assert len(await logged(tournament, "undone")) == 1
    await expect(console.page.locator(".log s")).to_contain_text("0-1")


async def test_a_double_click_does_one_thing(one_server, open_page):
    tournament = await one_server.tournament(entrants=4)
    console = await Console.of(open_page, tournament)
    box = await console.page.get_by_role("button", name="Pair round 1").bounding_box()
    await console.page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 20)
    for count in (1, 2):
        await console.page.mouse.down(click_count=count)
        await console.page.mouse.up(click_count=count)
        await shows(console.next, "Publish round 1")

    await console.press("Discard")
    await shows(console.next, "Pair round 1")
    assert len(await logged(tournament, "round_paired")) == 1
    assert await logged(tournament, "round_published") == []


async def test_an_entry_whose_answer_was_lost_counts_once_when_sent_again_after_a_reload(one_server, open_page):
    tournament = await one_server.tournament()
    console = await Console.of(open_page, tournament, "Players")
    name = console.page.get_by_label("Name", exact=True)
    await lose_next_answer(console.page)
    await name.focus()
    await console.type_line("Ana Lind")
    await shows(console.page, "does not answer")
    await expect(name).to_have_value("Ana Lind")

    await console.page.reload()
    await expect(name).to_have_value("Ana Lind")
    await name.press("Enter")
    await shows(console.toast, "Ana Lind")
    assert (await tournament.get())["entrants"] == 1


async def test_a_field_out_of_rating_order_is_offered_seeding_before_round_1(one_server, open_page):
    field = ["Ana", {"name": "Bo", "rating": 1500}, {"name": "Cy", "rating": 1900}]
    tournament = await one_server.tournament("chess-dutch", entrants=field, rules={"rounds": 3})
    console = await Console.of(open_page, tournament)
    await console.press("Seed by rating")
    await shows(console.next, "Pair round 1, for 3")
    assert [each["name"] for each in (await tournament.get("entrants"))["entrants"]] == ["Cy", "Bo", "Ana"]


async def test_picking_two_names_swaps_them_in_the_draft(one_server, open_page):
    tournament = await one_server.tournament(entrants=4)
    console = await Console.of(open_page, tournament)
    await console.press("Pair by hand")
    for name in ("Ana", "Bo", "Cy", "Di", "Make the draft"):
        await press(console.dialog, name)
    draft = console.page.get_by_role("region", name="Draft")
    await press(draft, "Bo")
    await press(draft, "Cy")
    await shows(console.toast, "changed places")
    await console.press("Publish round 1")

    await expect(console.result("1.1")).to_be_visible()
    assert [match["sides"] for match in (await tournament.get("rounds/1"))["matches"]] == [["ana", "cy"], ["bo", "di"]]


async def test_a_bye_a_withdrawal_and_a_postponement_take_two_clicks_each(one_server, open_page):
    tournament, console = await playing(one_server, open_page)
    for first, second in (("Ana", "Half-point bye"), ("Bo", "Withdraw"), ("More for Cy – Di", "Postpone")):
        await console.press(first)
        await console.choose(second)
        await expect(console.dialog).to_have_count(0)

    ana, bo, *_ = (await tournament.get("entrants"))["entrants"]
    assert (ana["byes"], bo["withdrawn"]) == ([{"round": 2, "worth": "half"}], True)
    assert (await tournament.get("matches/1.2"))["status"] == "postponed"


async def test_when_neither_comes_both_lose_and_in_a_knockout_the_next_opponent_is_unopposed(one_server, open_page):
    tournament = await one_server.tournament("backgammon-elimination", entrants=4, rules={"losses": 1})
    await tournament.start_round(PAIRS)
    console = await Console.of(open_page, tournament)
    await console.press("More for Ana – Bo")
    await console.choose("Neither came")
    await expect(console.dialog).to_have_count(0)
    await console.key_in("1.2", "7-2")

    await shows(console.next, "Finish the tournament")
    rows = (await tournament.get("standings"))["rows"]
    assert [row["name"] for row in rows if not row.get("out")] == ["Cy"]
    assert await scores(tournament) == {"Cy": 1, "Ana": 0, "Bo": 0, "Di": 0}


async def test_checking_in_a_neighbour_names_them_and_undoing_it_keeps_them_out_of_round_1(one_server, open_page):
    tournament = await one_server.tournament(entrants=3, rules={"check_in": True})
    console = await Console.of(open_page, tournament, "Players")
    await console.press("Check in Ana")
    await shows(console.toast, "Ana")
    await press(console.toast, "Undo")
    await expect(console.page.get_by_role("button", name="Check in Ana")).to_have_attribute("aria-pressed", "false")
    await console.press("Check in Bo")
    await console.press("Check in Cy")
    await shows(console.toast, "Cy")
    await console.tab("Run")
    await console.start_round(1)

    assert [sorted(match["sides"]) for match in (await tournament.get("rounds/1"))["matches"]] == [["bo", "cy"]]
    assert ["Ana" in text for text in await logged(tournament, "checked_in")] == [True, False, False]


async def test_a_late_entry_can_be_given_byes_and_a_game_at_once(one_server, open_page):
    tournament = await one_server.tournament(entrants=3)
    await tournament.play_round()
    await tournament.start_round()
    console = await Console.of(open_page, tournament)
    await console.press("Late entry")
    await console.dialog.get_by_label("Each round missed").select_option("half")
    await console.dialog.get_by_label("Name", exact=True).fill("Zoë")
    await press(console.dialog, "Enter")
    await expect(console.dialog).to_have_count(0)
    assert (await scores(tournament))["Zoë"] == 1

    await console.press("Change the round")
    await console.choose("Add a game")
    await press(console.dialog, "Add")
    await shows(console.next, "Waiting for 2 results")
    assert (await scores(tournament))["Zoë"] == 0.5


async def test_a_scorer_for_the_hall_gets_results_and_nothing_else(one_server, open_page):
    tournament = await one_server.tournament(entrants=4)
    await tournament.start_round(PAIRS)
    console = await Console.of(open_page, await tournament.link("scorer"))
    await console.key_in("1.1", "1")
    await shows(console.toast, "Ana beat Bo")
    await expect(console.page.get_by_role("button", name=re.compile("More|Pair|Ana"))).to_have_count(0)

    await console.key_in("1.1", "0")
    await expect(console.result("1.1")).to_have_accessible_description(re.compile("already the result 1-0"))
    stranger = await ctx(open_page, tournament.public, f"/t/{tournament.id}/console")
    await shows(stranger, "The console is for officials")
