"""Tables' and players' phones, which reach the service over plain HTTP by a name other than localhost."""

import re

from playwright.async_api import expect

from tests.support.console import (
    PHONE,
    Console,
    ctx,
    logged,
    lose_next_answer,
    press,
    scores,
    shows,
    table_phone,
)

PAIRS = [["ana", "bo"], ["cy", "di"]]
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


async def playing(server, preset="chess-monrad", **rules):
    tournament = await server.tournament(preset, entrants=4, rules=rules)
    await tournament.start_round(PAIRS)
    return tournament


async def scan(phone, code):
    address = phone.url
    await phone.goto("about:blank")
    await phone.goto(f"{address}#{code}")


async def test_an_entry_survives_a_lost_answer_and_a_closed_page_and_counts_once(one_server, open_page):
    tournament = await playing(one_server)
    phone = await table_phone(open_page, tournament, 1)
    keys = []
    phone.context.on("request", lambda sent: sent.method == "POST" and keys.append(sent.headers["idempotency-key"]))
    await phone.route("**/commands", lambda route: route.abort())
    await lose_next_answer(phone)
    await press(phone, "Bo won")
    await phone.get_by_role("button", name="Yes, send it").click()
    await shows(phone, "Not sent yet")
    assert await phone.evaluate(ASKS_BEFORE_LEAVING)

    again = await phone.context.new_page()
    address = phone.url
    await phone.close()
    await again.goto(address)
    await shows(again, "Sent.")
    await expect(again.get_by_text("Not sent yet")).to_have_count(0)
    assert not await again.evaluate(ASKS_BEFORE_LEAVING)
    assert len(keys) > 1
    assert len(set(keys)) == 1
    assert len(await logged(tournament, "result_recorded")) == 1


async def test_a_second_report_changes_nothing_until_the_director_decides(one_server, open_page):
    tournament = await playing(one_server)
    first, second = await table_phone(open_page, tournament, 1), await table_phone(open_page, tournament, 1)
    console = await Console.of(open_page, tournament)
    await shows(second, "Live")
    await second.context.set_offline(True)
    await press(second, "Bo won")
    await press(second, "Yes, send it")
    await press(first, "Ana won")
    await press(first, "Yes, send it")
    await shows(first, "Recorded")
    await second.context.set_offline(False)

    await shows(second, "the director decides")
    await shows(console.page, "Reports differ")
    ana = (await tournament.get("entrants/ana"))["row"]
    assert (ana["played"], ana["score"], (await scores(tournament))["Bo"]) == (1, 1, 0)
    await console.key_in("1.2", "1")
    await console.press("Pair round 2")
    await shows(console.next, "Publish round 2")
    assert sorted((await tournament.get("draft"))["matches"][0]["sides"]) == ["ana", "cy"]

    await console.press("Accept")
    await console.choose("Show what changes")
    await console.choose("Confirm the correction")
    await shows(first, "Bo beat Ana")


async def test_a_result_counts_once_the_opponent_confirms_it(one_server, open_page):
    tournament = await playing(one_server, confirmation="opponent")
    phone = await table_phone(open_page, tournament, 1)
    await press(phone, "Ana won")
    await press(phone, "Send as Ana")
    await shows(phone, "Waiting for Bo to confirm")
    assert (await scores(tournament))["Ana"] == 0

    await press(phone, "I am Bo, and I confirm")
    await shows(phone, "Recorded")
    assert (await scores(tournament))["Ana"] == 1


async def test_a_tables_link_also_opens_the_public_page_of_a_private_event_and_a_sit_out_is_called_so(
    one_server, open_page
):
    tournament = await one_server.tournament("bridge-swiss-teams", entrants=3, private=True)
    played, _sit_out = await tournament.start_round()
    phone = await table_phone(open_page, tournament, played["sittings"][0]["table"])
    await phone.locator("a.brand[href*=token]").click()

    await phone.get_by_role("row").filter(has_text="Sit-out").get_by_role("link").click()
    await expect(phone.locator(".now")).to_contain_text("Sit-out")


async def test_a_result_counts_once_the_director_confirms_it(one_server, open_page):
    tournament = await playing(one_server, "backgammon-truncated", confirmation="director")
    phone, console = await table_phone(open_page, tournament, 2), await Console.of(open_page, tournament)
    await phone.get_by_label("Di", exact=True).check()
    await phone.get_by_label("The loser’s points").fill("7")
    await press(phone, "Next")
    await shows(phone, "the loser has 0 to 6")
    await phone.get_by_label("The loser’s points").fill("4")
    await press(phone, "Next")
    await press(phone, "Yes, send it")
    await shows(phone, "Waiting for the director")

    await shows(console.page, "Di beat Cy, 4–7")
    await console.press("Accept")
    await shows(phone, "Recorded")


async def test_a_tables_link_enters_nothing_at_another_table_or_in_the_next_round_until_it_is_scanned_again(
    one_server, open_page
):
    tournament = await playing(one_server)
    link = await tournament.link("scorer", table=1)
    astray = await ctx(open_page, link, f"/t/{tournament.id}/table/2", PHONE)
    await shows(astray, "Cy")
    await expect(astray.get_by_role("button")).to_have_count(0)
    assert (await link.refused("report_result", match="1.2", result="1-0"))["code"] == "wrong_table"

    phone = await ctx(open_page, link, f"/t/{tournament.id}/table/1", PHONE)
    await press(phone, "Ana won")
    await tournament.do([{"type": "record_result", "match": each, "result": "0-1"} for each in ("1.1", "1.2")])
    await tournament.start_round([["di", "bo"], ["ana", "cy"]])
    for _ in ("left open", "reloaded"):
        await shows(phone, "Play at this table has moved on")
        await expect(phone.get_by_role("button")).to_have_count(0)
        await phone.reload()

    await scan(phone, f"token={link.token}&match=1.1")  # This is the code on round 1's slip.
    await shows(phone, "Play at this table has moved on")
    await scan(phone, f"token={link.token}&stays=true")
    await shows(phone, "Di won")
    await tournament.do([{"type": "record_result", "match": each, "result": "0-1"} for each in ("2.1", "2.2")])
    await tournament.start_round([["cy", "bo"], ["ana", "di"]])
    await shows(phone, "Cy won")


async def test_a_bridge_page_left_open_shows_nothing_of_the_next_rounds_boards(one_server, open_page):
    tournament = await one_server.tournament("bridge-mitchell", 10, rules={"boards": 2, "travelling_boards": True})
    await tournament.start_round()
    link = await tournament.link("scorer", table=1)
    phone = await ctx(open_page, link, f"/t/{tournament.id}/table/1", PHONE)
    await shows(phone, "Board 1")
    await tournament.do("mark_not_played")
    await tournament.start_round()
    board = (await link.get("bridge/tables/1"))["lines"][0]["board"]
    await link.do("record_board", board=board, result="7NT N -13")

    for _ in ("left open", "reloaded"):
        await shows(phone, "Play at this table has moved on")
        await expect(phone.get_by_role("button")).to_have_count(0)
        assert "7NT" not in await phone.content()
        await phone.reload()
    await scan(phone, f"token={link.token}")
    await shows(phone, "entered")
    assert "7NT" not in await phone.content()


async def test_signing_out_leaves_no_token_in_the_browser_and_loses_no_unsent_result(one_server, open_page):
    tournament = await playing(one_server)
    director = await tournament.link("director")
    page = await ctx(open_page, director, f"/t/{tournament.id}/producer")
    await page.goto(f"{tournament.url}/t/{tournament.id}/print/tables")
    await press(page, "Make the QR codes")
    code = await page.locator(".qr").first.get_attribute("data-text")
    table = await page.context.new_page()
    await table.route("**/commands", lambda route: route.abort())
    await table.goto(code)
    await press(table, "Ana won")
    await press(table, "Yes, send it")
    await shows(table, "Not sent yet")
    stored = "JSON.stringify([localStorage, sessionStorage, document.cookie])"
    assert (await page.evaluate(stored)).count("rb_") >= 5

    await page.goto(tournament.url)
    await press(page, "Sign out")

    await shows(table, "To enter a result, scan")
    await shows(table, re.compile("Ana beat Bo.*signed out before it was sent"))
    assert "rb_" not in await page.evaluate(stored)
    await expect(page.get_by_role("button", name="Sign out")).to_have_count(0)


async def test_an_impossible_game_is_caught_beside_its_line_with_no_signal(one_server, open_page):
    phone = await table_phone(open_page, await playing(one_server, "badminton-swiss"), 1)
    await shows(phone, "Live")
    await phone.context.set_offline(True)
    for label, points in {"Game 1, Ana": "21", "Game 1, Bo": "20"}.items():
        await phone.get_by_label(label).fill(points)
    await press(phone, "Next")
    await shows(phone, "cannot end 21–20")
    await expect(phone.get_by_label("Game 1, Bo")).to_have_value("20")

    await phone.get_by_label("How it ended").select_option(label="Ana retired")
    await press(phone, "Next")
    await shows(phone, "Bo beat Ana")
    await press(phone, "Yes, send it")
    await phone.context.set_offline(False)
    await shows(phone, "Recorded")


async def test_a_show_court_is_scored_rally_by_rally_through_a_loss_of_signal(one_server, open_page):
    tournament = await playing(one_server, "pickleball-swiss", best_of=1, game_to=3, one_sided_threshold=2)
    phone = await table_phone(open_page, tournament, 1)
    await press(phone, "Score rally by rally")
    for name in ("Ana", "Bo", "Bo"):
        await press(phone, re.compile(f"Point to {name}"))
    await press(phone, "Undo the last")
    await expect(phone.locator(".rally b")).to_have_text(["1", "1"])

    await phone.context.set_offline(True)
    for _ in range(3):
        await press(phone, re.compile("Point to Ana"))
    await shows(phone, "No signal")
    assert await phone.evaluate(ASKS_BEFORE_LEAVING)
    await phone.context.set_offline(False)
    # 3-1 ends it, so the tap after that is dropped.
    await press(phone, "Send the result")
    await shows(phone, "Ana beat Bo, 3–1")
    await press(phone, "Yes, send it")
    await shows(phone, "Recorded")
    assert (await tournament.get("matches/1.1"))["result"] == "3-1"


async def test_a_contract_is_entered_by_taps_and_read_back_with_who_scores(one_server, open_page):
    tournament = await one_server.tournament("bridge-round-robin", entrants=["Aces", "Kings"], rules={"boards": 2})
    await tournament.start_round()
    phone = await table_phone(open_page, tournament, 1)
    await shows(phone, "Dealer N · nobody vulnerable")
    for key in ("level 4", "spades", "doubled", "North"):
        await phone.get_by_role("radio", name=key, exact=True).check()
    await press(phone, "Next")
    await shows(phone, "Pick the tricks")
    await phone.get_by_role("radio", name="2 down").check()
    await press(phone, "Next")
    await shows(phone, "4♠X by North, 2 down. The score goes to Kings")
    await press(phone, "Yes, send it")

    await shows(phone, "EW 300")
    await shows(phone, "Dealer E · NS vulnerable")
    await press(phone, "Passed out")
    await press(phone, "Yes, send it")
    await shows(phone, "Sent. Board 2")
    lines = (await tournament.get("bridge/tables/1"))["lines"]
    assert [line["score"] for line in lines] == [-300, 0]


async def test_a_pairing_published_without_courts_shows_on_the_list_and_on_the_players_own_page(one_server, open_page):
    tournament = await one_server.tournament("squash-swiss", entrants=4, rules={"assign_tables": False})
    await tournament.play_round("11-1 11-1 11-1", PAIRS)
    listing = await ctx(open_page, tournament.public, f"/t/{tournament.id}#pairings", PHONE)
    own = await ctx(open_page, tournament.public, f"/t/{tournament.id}/player/ana", PHONE)
    await tournament.start_round([["ana", "cy"], ["bo", "di"]])

    await expect(listing.locator("tbody tr").first.locator("td")).to_have_text(["", "Ana", "", "Cy"])
    await expect(own.locator(".now")).to_contain_text(re.compile("Round 2.*Court to come.*against Cy"))
    await tournament.do("move_match", match="2.1", table=3)
    await shows(own, "Court 3")


async def test_a_player_finds_their_page_with_colour_clock_card_and_the_reason_for_their_place(one_server, open_page):
    tournament = await one_server.tournament(
        entrants=["Ana", "Bo", "Cy", "Müller, Zoë"], rules={"segment_seconds": 3600}
    )
    zoe = (await tournament.get("entrants"))["entrants"][3]["entrant"]
    await tournament.play_round(["1-0", "1/2-1/2"], [["ana", "bo"], ["cy", zoe]])
    await tournament.start_round([["bo", "cy"], ["ana", zoe]])
    await tournament.do([{"type": "start_clock"}, {"type": "announce", "text": "<b>Lunch</b> at one"}])
    phone = await ctx(open_page, tournament.public, f"/t/{tournament.id}", PHONE)
    await phone.get_by_label("Find your name").fill("zoe mul")
    await expect(phone.get_by_role("link", name="Cy")).to_have_count(0)
    await phone.get_by_role("link", name="Müller, Zoë").click()

    await expect(phone.locator(".now")).to_contain_text(re.compile("Table 2.*Black against Ana"))
    await expect(phone.get_by_role("timer")).to_contain_text(re.compile(r"5\d:\d\d"))
    await expect(phone.get_by_role("table", name="Card").locator("tbody tr").first).to_contain_text("Black v Cy½–½")
    await shows(phone, "<b>Lunch</b> at one")
    await phone.get_by_text("Why this place?").click()
    await shows(phone, (await tournament.get("why", a=zoe))["summary"])


async def test_pages_for_the_hall_hide_running_bridge_scores_even_in_a_directors_browser(one_server, open_page):
    tournament = await one_server.tournament("bridge-round-robin", entrants=["Aces", "Kings"], rules={"boards": 2})
    await tournament.start_round()
    lines = {1: "4S N =", 2: "4S N -1"}
    await tournament.do([{"type": "record_board", "table": at, "board": 1, "result": lines[at]} for at in lines])
    assert (await scores(tournament))["Aces"] > 10

    page = await ctx(open_page, tournament, f"/t/{tournament.id}/player/aces")
    await expect(page.get_by_role("table", name="Card").locator("td.strong")).to_have_text("0")
    for path in ("#standings", "/print/standings"):
        await page.goto(f"{tournament.url}/t/{tournament.id}{path}")
        await expect(page.locator("td.strong")).to_have_text(["0", "0"])
