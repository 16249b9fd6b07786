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
