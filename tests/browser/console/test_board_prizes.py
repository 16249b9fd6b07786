"""What a chess team's players get, in the console and on paper."""

from tests.support.browser import accessibility_faults
from tests.support.console import Console, ctx, shows


async def test_board_prizes_and_ratings_show_in_the_console_and_on_paper(one_server, open_page):
    teams = [
        {"name": team, "members": [{"name": name, "rating": 2000} for name in names]}
        for team, names in (("Oaks", ("Ana", "Bo")), ("Elms", ("Cy", "Di")))
    ]
    rules = {"boards": 2, "board_prizes": [25]}
    t = await one_server.tournament(preset="chess-team-round-robin", entrants=teams, rules=rules)
    await t.start_round()
    for board in (1, 2):
        await t.do("record_part", match="1.1", part=board, result="1-0")
    console = await Console.of(open_page, t, "Standings")

    await console.page.get_by_label("View").select_option("board-prizes")
    await shows(console.page.get_by_role("table", name="Board 2"), "Di prize")
    assert await accessibility_faults(console.page) == []
    await console.page.get_by_label("View").select_option("ratings")
    await console.press("Ana")
    await shows(console.dialog, "+10.0")
    await console.page.keyboard.press("Escape")
    await console.tab("Finish")
    await shows(console.page, "Di (Elms)")
    await shows(await ctx(open_page, t, f"/t/{t.id}/print/board-prizes"), "Ana prize")


async def test_a_roster_takes_what_the_rating_report_needs_and_no_player_withdraws_their_team(one_server, open_page):
    teams = [{"entrant": team, "name": team, "members": [{"name": team + n} for n in "123"]} for team in ("Oak", "Elm")]
    t = await one_server.tournament(preset="chess-team-round-robin", entrants=teams, rules={"boards": 2})
    console = await Console.of(open_page, t, "People")
    await shows(console.page, "Oak3")
    assert await console.page.get_by_role("button", name="Withdraw").count() == 0

    await console.tab("Teams")
    await console.press("Oak")
    await console.dialog.get_by_role("button", name="Roster").click()
    for label, text in {"Federation": "NOR", "Born": "1990-04-23", "Sex": "w"}.items():
        await console.dialog.get_by_label(label).first.fill(text)
    await console.choose("Save")
    await console.dialog.wait_for(state="hidden")
    first = (await t.get("entrants/Oak"))["entrant"]["members"][0]
    assert (first["federation"], first["born"], first["sex"]) == ("NOR", "1990-04-23", "w")
