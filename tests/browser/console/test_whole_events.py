"""Four events from creation to export, by clicks and keys alone. The API is only read, to see what came of them."""

import re

from click.testing import CliRunner
from playwright.async_api import expect

from roundbook.service.cli.main import main
from tests.support.console import PHONE, Console, in_the_hall, logged, press, scores, shows


def verifies(archive):
    return CliRunner().invoke(main, ["verify", str(archive)]).exit_code == 0


async def test_a_monrad_evening_with_an_adjourned_game_and_a_late_entry(one_server, open_page):
    console = await Console.create(open_page, one_server, "Tuesday Monrad", "Chess", "Monrad", {"Rounds": "2"})
    tournament = one_server.open(console.id)
    await console.paste("Name\tRating\nAna\t1900\nBo\t1800\nCy\t1700\nDi\t1600\n", "4 new players")
    await console.start_round(1)
    first, second = (await tournament.get("rounds/1"))["matches"]

    await console.key_in("1.1", "1")
    await console.press(f"More for {' – '.join(second['names'])}")
    await console.choose("Adjourn")
    await shows(console.next, "Pair round 2")
    # An adjourned game stands as a win for both.
    assert await scores(tournament) == {first["names"][0]: 1, first["names"][1]: 0} | dict.fromkeys(second["names"], 1)

    await console.press("Late entry")
    await console.type_line("Ed")
    await shows(console.next, "for 5 players")
    await console.start_round(2)
    await console.key_in("2.1", "=", "=")
    await shows(console.next, "round 1, adjourned")
    await console.next.get_by_role("button", name="round 1, adjourned").click()
    await console.type_line("0")
    await console.finish()

    final = await scores(tournament)
    assert sum(final.values()) == 4 + 1, "four games and a free round"
    assert [final[name] for name in second["names"]] == [0.5, 1.5]
    assert (await tournament.get("standings"))["status"] == "final"
    report = (await console.download("TRF", "Download it all the same")).read_text(encoding="utf-8")
    assert len(re.findall(r"^001 ", report, re.MULTILINE)) == 5
    assert verifies(await console.download("Archive"))


async def test_badminton_with_results_from_a_phone_that_goes_offline(one_server, open_page):
    console = await Console.create(open_page, one_server, "Shuttles", "Badminton", "to 21, Swiss", {"Rounds": "1"})
    page, tournament = console.page, one_server.open(console.id)
    await page.get_by_label("Name", exact=True).focus()
    for count, name in enumerate(["Ana", "Bo", "Cy", "Di"], 1):
        await console.type_line(name)
        await shows(page, f"{count} player")
    await page.get_by_role("link", name="Go on to round 1").click()
    await console.start_round(1)
    winner, loser = (await tournament.get("rounds/1"))["matches"][0]["names"]

    await console.tab("Officials")
    await page.get_by_label("Whose is it?").fill("Court 1")
    await page.get_by_label("Only at court").fill("1")
    await console.press("Make the link")
    address = await console.dialog.get_by_label("Link").input_value()
    await page.keyboard.press("Escape")
    await console.tab("Run")

    phone = await open_page(in_the_hall(address), **PHONE)
    await shows(phone, "Live")
    assert (
        await phone.evaluate("[isSecureContext, 'randomUUID' in crypto, 'serviceWorker' in navigator]") == [False] * 3
    )
    await phone.context.set_offline(True)
    for game, points in enumerate([(21, 19), (5, 21), (21, 19)], 1):
        for name, each in zip((winner, loser), points, strict=True):
            await phone.get_by_label(f"Game {game}, {name}").fill(str(each))
    await press(phone, "Next")
    # Behind 47-59 on points, and the winner all the same.
    await shows(phone, f"{winner} beat {loser}, 21–19 5–21 21–19")
    await press(phone, "Yes, send it")
    await shows(phone, "Not sent yet")
    assert await logged(tournament, "result_recorded") == []

    await phone.context.set_offline(False)
    await shows(phone, "Sent.")
    await expect(console.result("1.1")).to_have_value("21-19 5-21 21-19")
    assert len(await logged(tournament, "result_recorded")) == 1
    match = await tournament.get("matches/1.1")
    assert (match["winner"], match["facts"]["won"], match["facts"]["points"]) == (match["sides"][0], [2, 1], [47, 59])

    await console.key_in("1.2", "21-3 21-4")
    await console.finish()
    table = (await console.download("CSV")).read_text(encoding="utf-8-sig")
    assert all(name in table for name in ("Ana", "Bo", "Cy", "Di"))
    assert verifies(await console.download("Archive"))


async def test_backgammon_to_the_last_survivor(one_server, open_page):
    settings = {"Out after this many losses": "1"}
    console = await Console.create(open_page, one_server, "Doubling cup", "Backgammon", "elimination", settings)
    tournament = one_server.open(console.id)
    await console.paste("\n".join(["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]), "8 new players")
    for number, results in enumerate([["7-4", "2", "1", "3-7"], ["7-0", "1"], ["5-7"]], 1):
        await console.start_round(number)
        await console.key_in(f"{number}.1", *results)
    await console.finish()

    survivors = [row for row in (await tournament.get("standings"))["rows"] if not row.get("out")]
    champion = (await tournament.get("matches/3.1"))["names"][1]
    assert [(row["name"], row["rank"], row["score"]) for row in survivors] == [(champion, 1, 3)]
    assert verifies(await console.download("Archive"))


async def test_a_round_robin_in_halves_through_its_break(one_server, open_page):
    settings = {"Boards a round": "2", "Time for a round or half-round, in minutes": "20"}
    console = await Console.create(open_page, one_server, "League night", "Bridge", "2x½", settings)
    page, tournament = console.page, one_server.open(console.id)
    await console.paste("Aces\nKings", "2 new teams")
    await console.start_round(1)
    await console.press("Start the clock")

    async def enter_board(board, at_first_table, at_second_table):
        await console.press(re.compile("Boards of"))
        for table, line in ((1, at_first_table), (2, at_second_table)):
            await console.dialog.get_by_label(f"Board {board} at table {table}").focus()
            await console.type_line(line)

    # Nobody is vulnerable on board 1: 420 and 50 to the Aces, who sit North-South at table 1, is 10 IMPs.
    await enter_board(1, "4S N =", "4S N -1")
    await expect(console.dialog.locator(".notice")).to_contain_text(re.compile("10 – 0|0 – 10"))
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("timer")).to_contain_text("Break")
    assert (await tournament.get("clock"))["state"] == "break"

    await console.press("Continue: start the next half")
    await expect(page.get_by_role("timer")).to_contain_text(re.compile(r"(20:00|19:\d\d) R1b"))
    # North-South are vulnerable on board 2: 600 against 630 is 1 IMP to the Kings.
    await enter_board(2, "3NT S 9", "3NT S +1")
    await expect(console.dialog.locator(".notice")).to_contain_text(re.compile("10 – 1 |^1 – 10"))
    await page.keyboard.press("Escape")
    await console.finish()

    match = await tournament.get("matches/1.1")
    assert dict(zip(match["names"], match["facts"]["running"], strict=True)) == {"Aces": 10, "Kings": 1}
    assert verifies(await console.download("Archive"))
