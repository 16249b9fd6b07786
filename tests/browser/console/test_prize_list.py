"""The prize list and the leaders, as the Finish tab shows them."""

from playwright.async_api import expect

from tests.support.console import Console, shows


async def test_a_shared_prize_names_its_category_for_each_winner_once_play_has_begun(one_server, open_page):
    rules = {
        "categories": [{"name": "U1900", "max_rating": 1899}],
        "prizes": [{"title": "Grading", "category": "U1900", "amount": 75}],
        "prize_ties": "shared",
        "currency": "£",
    }
    entrants = [{"name": name, "rating": 1500} for name in ("Ana", "Bo")]
    t = await one_server.tournament(preset="chess-monrad", entrants=entrants, rules=rules)
    console = await Console.of(open_page, t, "Finish")
    await shows(console.page, "The prizes are saved.")

    await t.start_round()
    await t.do("record_result", match="1.1", result="draw")
    prizes = console.page.get_by_role("table", name="Prizes")
    await expect(prizes.get_by_role("cell", name="Grading U1900")).to_have_count(2)
    await expect(prizes.get_by_role("cell", name="£37.50")).to_have_count(2)


async def test_both_directions_of_a_two_winner_mitchell_are_shown(one_server, open_page):
    entrants = [{"name": f"Pair {number}"} for number in range(1, 11)]
    t = await one_server.tournament(preset="bridge-mitchell", entrants=entrants, rules={"winners": 2})
    await t.start_round()
    console = await Console.of(open_page, t, "Finish")
    leaders = console.page.get_by_role("region", name="Final standings").get_by_role("table")
    for name in ("Pair 1", "Pair 2"):
        await expect(leaders.get_by_text(name, exact=True)).to_be_visible()
