"""Entering a match part by part, at the desk and on a table's phone."""

from playwright.async_api import expect

from tests.support.console import Console, ctx, logged, press, shows, table_phone


async def final(server, preset, **rules):
    tournament = await server.tournament(preset, entrants=2, rules=rules)
    await tournament.start_round([["ana", "bo"]])
    return tournament


async def test_a_mini_match_is_played_from_the_phone_and_the_desk_to_its_armageddon(one_server, open_page):
    stages = [{"time_control": "15+10"}, {"kind": "armageddon_with_bids", "time_control": "4+2"}]
    tournament = await final(one_server, "chess-knockout", mini_match="own_stages", stages=stages)
    phone = await table_phone(open_page, tournament, 1)
    for game, winner in enumerate(("Ana", "Bo"), 1):
        await expect(phone.get_by_role("heading", name=f"Game {game} (15+10)")).to_be_visible()
        await press(phone, f"{winner} won")
        await shows(phone, f"Game {game}: {winner} beat")
        await press(phone, "Yes, send it")
    await shows(phone, "The sealed bids decide the colours")
    await shows(await ctx(open_page, tournament, f"/t/{tournament.id}/player/bo"), "Armageddon (4+2)")

    console = await Console.of(open_page, tournament)
    await shows(console.page.get_by_role("columnheader"), "Opponent")  # Neither has White throughout.
    await console.result("1.1").press("Enter")
    await press(console.dialog, "Enter the bids")
    await console.dialog.get_by_label("Ana").fill("3:10")
    await console.dialog.get_by_label("Bo").fill("3:40")
    await press(console.dialog, "Record the bids")
    await shows(phone, "Ana has Black, with 3:10")
    await shows(console.page, "Armageddon (4+2): Bo v Ana")
    await console.press("Games of Ana – Bo")
    await press(console.dialog, "½")
    await shows(phone, "Ana beat Bo, 2–1")
    assert len(await logged(tournament, "part_recorded")) == 3


async def test_a_bridge_segment_is_typed_as_totals_and_a_team_concedes(one_server, open_page):
    tournament = await final(one_server, "bridge-knockout")
    console = await Console.of(open_page, tournament)
    await console.press("Segments of Ana – Bo")
    await console.dialog.get_by_label("Result, Ana first").fill("12-71")
    await press(console.dialog, "Record")
    await shows(console.page, "Segment 2 (boards 13-24)")
    await console.press("More for Ana – Bo")
    await console.choose("Ana concedes")
    await shows(console.page, "Ana conceded")
    match = await tournament.get("matches/1.1")
    assert (match["result"], match["winner"]) == ("12-71", "bo")
