"""What the console does about a director's slips, a late entry and a level knockout match."""

from playwright.async_api import expect

from tests.support.console import Console, shows


async def test_a_warning_outlasts_the_next_action_and_a_late_entry_is_seeded(one_server, open_page):
    field = [{"name": "Ana", "rating": 1900}, {"name": "Bo", "rating": 1500}]
    tournament = await one_server.tournament(preset="chess-dutch", entrants=field)
    await tournament.do("pair_round", matches=[["ana", "bo"]])
    await tournament.do("publish_round")
    await tournament.do("enter", name="Cy", rating=1700)
    console = await Console.of(open_page, tournament, "Players")
    await console.page.get_by_label("Name", exact=True).fill("bo")
    await console.page.keyboard.press("Enter")
    warnings = console.page.locator(".warnings")
    await shows(warnings, "share the name")
    await console.press("Seed by rating")
    await shows(console.page, "The field was seeded")
    assert [each["name"] for each in (await tournament.get("entrants"))["entrants"]] == ["Ana", "Cy", "Bo", "bo"]
    await warnings.get_by_role("button", name="Dismiss").click()
    await expect(warnings).to_be_hidden()


async def test_a_level_knockout_match_is_given_its_winner(one_server, open_page):
    tournament = await one_server.tournament(entrants=["Ana", "Bo"], rules={"losses": 1})
    await tournament.do("pair_round")
    await tournament.do("publish_round")
    await tournament.do("record_result", match="1.1", result="draw")
    console = await Console.of(open_page, tournament)
    await shows(console.page, "Name the winner of 1 level match")
    await console.page.locator(".next .chip").click()
    await console.choose("Ana won the play-off")
    await shows(console.page.locator(".badge"), "Ana won the play-off")
    await shows(console.page, "All results are in")


async def test_a_round_just_published_takes_the_new_format_only_if_asked(one_server, open_page):
    tournament = await one_server.tournament(preset="squash-swiss", entrants=["Ana", "Bo"])
    await tournament.do("pair_round")
    await tournament.do("publish_round")
    console = await Console.of(open_page, tournament, "Rules")
    await console.page.get_by_label("Best of").fill("3")
    await console.press("Save the rules")
    await shows(console.page.locator(".warnings"), "keep the format")
    await console.page.get_by_label("Use the format in the round just published too").check()
    await console.press("Save the rules")
    await shows(console.page, "The format holds from round 1")
