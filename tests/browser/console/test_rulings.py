"""The rarer things that a director does, each through its own dialog."""

import json

import pytest
from playwright.async_api import expect

from tests.support.console import Console, ctx, press, scores, shows


async def rule(console, opener, choice, fields, *buttons):
    """Open a sheet, make a choice, fill in its fields by their labels, and press its buttons in turn."""
    await console.press(opener)
    if choice:
        await console.choose(choice)
    for label, value in fields.items():
        await console.dialog.get_by_label(label, exact=True).fill(value)
    for button in buttons:
        await press(console.dialog, button)
    await expect(console.dialog).to_have_count(0)


async def test_an_entrant_is_edited_penalised_kept_apart_and_erased(one_server, open_page):
    tournament = await one_server.tournament(entrants=[{"name": "Ana", "club": "North"}, "Bo", "Cy"])
    console = await Console.of(open_page, tournament, "Players")
    await rule(console, "Cy", "Edit details", {"Name": "Cy Ek", "Rating": "1900"}, "Save")
    await rule(console, "Seed", "By rating", {})
    await rule(console, "Ana", "Penalty or bonus", {"Points": "-½", "Reason": "Late"}, "Show what changes", "Confirm")
    await rule(console, "Ana", "Keep apart", {}, "Keep apart")
    await rule(console, "Bo", "Erase personal", {"Type “erase” to confirm": "erase"}, "Erase for good")

    field = await tournament.get("entrants")
    assert [(each["name"], each.get("rating")) for each in field["entrants"]] == [
        ("Cy Ek", 1900),
        ("Ana", None),
        ("Entrant 2", None),
    ]
    assert field["apart"] == [["ana", "cy"]]
    assert (await scores(tournament))["Ana"] == -0.5


async def test_the_clock_tables_and_round_are_changed_from_the_run_view(one_server, open_page):
    tournament = await one_server.tournament(entrants=4)
    await tournament.start_round([["ana", "bo"], ["cy", "di"]])
    console = await Console.of(open_page, tournament)
    await rule(console, "Start the clock", None, {"Minutes": "30"}, "Start")
    await console.press("Pause")
    await console.press("+1 min")
    await rule(console, "More for Ana – Bo", "Move to another", {"Table": "7"}, "Move")
    await rule(console, "More for Ana – Bo", "Extra time", {"Minutes": "5"}, "Give the time")
    await rule(console, "More for the clock", "Count down", {"Minutes": "10", "What it is for": "Tea"}, "Start")
    clock = await tournament.get("clock")
    assert (clock["state"], clock["countdown"]["label"]) == ("paused", "Tea")
    assert clock["remaining_ms"] > 30 * 60_000
    assert [(each["table"], each["extra_ms"]) for each in clock["tables"]] == [(7, 300_000)]

    await console.page.get_by_label("Announcement", exact=True).focus()
    await console.type_line("Quiet, please")
    await console.press("Take down")
    await rule(console, "Pair without waiting", None, {}, "Pair anyway")
    await shows(console.page, "Taken as postponed")
    await console.press("Discard")
    cancelling = ("Show what changes", "Cancel the round")
    await rule(console, "Change the round", "Cancel the round", {"Reason": "Wrong list"}, *cancelling)
    await shows(console.next, "Pair round 1")


async def test_a_bridge_line_is_refused_in_its_cell_corrected_and_ruled_on(one_server, open_page):
    tournament = await one_server.tournament("bridge-round-robin", entrants=["Aces", "Kings"], rules={"boards": 2})
    await tournament.start_round([["aces", "kings"]])
    await tournament.do("record_board", table=2, board=1, result="4S N =")
    console = await Console.of(open_page, tournament)
    cell, total = console.dialog.get_by_label("Board 1 at table 1"), console.dialog.locator(".notice").first
    await console.key_in("1.1", "")
    await expect(cell).to_be_focused()
    await console.type_line("4S N +4")
    await expect(cell).to_have_attribute("aria-invalid", "true")
    await expect(cell).to_have_value("4S N +4")
    await cell.fill("4S N +1")
    await cell.press("Enter")
    await expect(total).to_contain_text("1 – 0 IMPs")

    await cell.fill("6S N =")
    await cell.press("Enter")
    await console.type_line("It was the slam")
    await console.choose("Confirm the correction")
    await expect(total).to_contain_text("11 – 0 IMPs")  # 980 against 420
    await console.page.keyboard.press("Escape")

    confirm = ("Show what changes", "Confirm")
    await rule(console, "More for Aces – Kings", "Penalty in this", {"Amount": "-3", "Reason": "Slow"}, *confirm)
    await rule(console, "Change the round", "Mark missing boards", {}, "Mark them")
    await rule(console, "Aces", "Line-up", {"North or East": "Ida", "South or West": "Jo"}, "Save")
    await rule(
        console, "More for Aces – Kings", "Set the VPs", {"Aces": "15", "Kings": "5", "Reason": "Appeal"}, *confirm
    )
    match = await tournament.get("bridge/matches/1.1")
    assert (match["status"], match["adjustments"], match["vps"]) == ("finished", [-3, 0], [15, 5])
    assert match["boards"][0]["lines"][0]["ns"]["players"] == ["Ida", "Jo"]


async def test_a_pair_that_goes_home_has_no_place_until_the_director_keeps_it_in(one_server, open_page):
    rules = {"boards": 1, "travelling_boards": False}
    tournament = await one_server.tournament("bridge-howell", entrants=["Ana", "Bo", "Cy", "Di"], rules=rules)
    for board in (1, 2):
        await tournament.start_round()
        await tournament.do([{"type": "record_board", "table": at, "board": board, "result": "pass"} for at in (1, 2)])
    await tournament.do("withdraw", entrant="ana")
    await tournament.start_round()
    phone = await ctx(open_page, tournament, f"/t/{tournament.id}/player/ana")
    await shows(phone, "did not finish")
    console = await Console.of(open_page, tournament)
    await console.tab("Standings")
    await shows(console.page, "did not finish")

    await console.press("Ana")
    await console.choose("Keep in the ranking")
    await console.dialog.get_by_label("Reason").fill("Taken ill")
    for step in ("Show what changes", "Confirm"):
        await console.choose(step)
    await shows(phone, "average-minus on 1 board")
    assert (await scores(tournament))["Ana"] == pytest.approx(140 / 3, abs=0.005)


async def test_the_last_board_of_a_pairs_table_leads_on_to_the_next_table(one_server, open_page):
    tournament = await one_server.tournament("bridge-howell", entrants=4, rules={"boards": 1})
    await tournament.start_round()
    console = await Console.of(open_page, tournament)
    await console.key_in("1.1", "")
    for table, line in ((1, "420"), (2, "-50")):
        await expect(console.dialog.get_by_label(f"Board 1 at table {table}")).to_be_focused()
        await console.type_line(line)
    await expect(console.dialog).to_have_count(0)
    assert [line["score"] for line in (await tournament.get("bridge/boards/1"))["lines"]] == [420, -50]


async def test_a_big_team_config_file_gives_the_teams_and_their_size(one_server, open_page):
    tournament = await one_server.tournament("bridge-big-teams")
    console = await Console.of(open_page, tournament, "Teams")
    config = {"big_team_size": 12, "team_names": [f"{team} {four}" for four in "ABC" for team in ("North", "South")]}
    await console.press("Load a config file")
    file = {"name": "teams.json", "mimeType": "application/json", "buffer": json.dumps(config).encode()}
    await console.dialog.get_by_label("Choose the file").set_input_files(file)
    await expect(console.dialog.get_by_label("Or paste it")).not_to_be_empty()
    await console.choose("Show what changes")
    await console.choose("Load it")

    await expect(console.page.locator("main button.name")).to_have_text(["North", "South"])
    assert (await tournament.get())["rules"]["big_team_size"] == 12


async def test_only_the_organiser_is_offered_a_new_tournament(one_server, open_page):
    await shows(await ctx(open_page, one_server.public, "/new"), "Only the organiser")
