"""What a page that stays open must let go of, and what it must not lose, as the event moves on."""

import re

from playwright.async_api import expect

from tests.support.console import PHONE, Console, ctx, press, shows


async def send_four_spades_two_down(page):
    for key in ("level 4", "spades", "North", "2 down"):
        await page.get_by_role("radio", name=key, exact=True).check()
    await press(page, "Next")
    await press(page, "Yes, send it")


async def test_a_tablet_that_stays_does_not_show_the_next_pair_a_contract(one_server, open_page):
    rules = {"boards": 2, "travelling_boards": True}
    tournament = await one_server.tournament("bridge-mitchell", entrants=6, rules=rules)
    await tournament.start_round()
    link = await tournament.link("scorer", "Table 1", table=1)
    tablet = await open_page(f"{tournament.url}/t/{tournament.id}/table/1#token={link.token}&stays=true", **PHONE)
    await send_four_spades_two_down(tablet)
    await shows(tablet, "EW 100")
    await shows(tablet, "Sent. Board 1: 4♠ by North")

    await tournament.do("record_board", table=1, board=2, result="pass")
    await shows(tablet, "has entered all its boards")
    await expect(tablet.locator("main")).not_to_contain_text("4♠")
    await shows(tablet, "Sent. Board 1")


async def test_a_players_page_follows_the_finish_and_lets_go_of_an_erased_name(one_server, open_page):
    tournament = await one_server.tournament("chess-monrad", entrants=["Xanthippe", "Bo"], rules={"rounds": 1})
    await tournament.play_round("1-0")
    phone = await ctx(open_page, tournament.public, f"/t/{tournament.id}/player/xanthippe", PHONE)
    await expect(phone.get_by_role("heading", name="Xanthippe")).to_be_visible()
    await tournament.do("finish")
    await shows(phone, "All results of Xanthippe")

    await tournament.do("erase", entrant="xanthippe")
    await shows(phone, "This entry has been removed")
    assert "Xanthippe" not in await phone.inner_text("body") + await phone.title()
    await phone.wait_for_function("() => !JSON.stringify(localStorage).includes('Xanthippe')")


async def test_a_press_is_not_lost_when_a_result_comes_in_during_it(one_server, open_page):
    tournament = await one_server.tournament("chess-monrad", entrants=6)
    await tournament.start_round()
    console = await Console.of(open_page, tournament)
    await console.next.get_by_role("button", name="Late entry").hover()
    await console.page.mouse.down()
    await tournament.do("record_result", match="1.1", result="1-0")
    await shows(console.page, "Match 1.1:")
    await console.page.mouse.up()

    await expect(console.dialog).to_contain_text("Each round missed")
    await expect(console.next).to_contain_text("Waiting for 2 results")


async def test_a_phone_shows_its_own_line_only_while_that_stands(one_server, open_page):
    tournament = await one_server.tournament("bridge-mitchell", entrants=6, rules={"travelling_boards": True})
    await tournament.start_round()
    link = await tournament.link("scorer", "Table 1", table=1)
    phone = await open_page(f"{tournament.url}/t/{tournament.id}/table/1#token={link.token}", **PHONE)
    await send_four_spades_two_down(phone)
    await shows(phone, "EW 100")

    await tournament.do("correct_board", table=1, board=1, result="3NT S =", reason="A ruling")

    await shows(phone.get_by_role("listitem"), "entered")
    await expect(phone.locator("main")).not_to_contain_text(re.compile("4♠|EW 100|3NT"))
