import asyncio

import pytest
from playwright.async_api import expect

from tests.support.console import Console

SHOWN = "Pairing round 1 for 300"


async def test_a_slow_pairing_shows_holds_up_nothing_and_can_be_cancelled(one_server, open_page):
    t = await one_server.tournament("chess-team-swiss", entrants=300, rules={"rounds": 9})
    console = await Console.of(open_page, t)
    await console.press("Pair round 1")
    await expect(console.page.get_by_text(SHOWN)).to_be_visible()
    await t.do("announce", text="Coffee is served")

    await console.press("Cancel the pairing")

    await expect(console.page.get_by_text("The pairing of round 1 was cancelled")).to_be_visible()
    await expect(console.page.get_by_text(SHOWN)).to_be_hidden()
    assert (await t.get("next-step"))["step"] == "pair"


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
async def test_another_replica_cancels_it_too(start_server, database):
    one, other = await start_server(database), await start_server(database)
    t = await one.tournament("chess-team-swiss", entrants=300, rules={"rounds": 9})
    assert (await t.problem("DELETE", "pairing"))["code"] == "not_pairing"
    pairing = asyncio.create_task(t.refused("pair_round"))
    while not (await t.on(other).get("pairing"))["under_way"]:  # noqa: ASYNC110
        await asyncio.sleep(0.1)

    await t.on(other).ok("DELETE", "pairing")

    assert (await pairing)["code"] == "pairing_cancelled"
    assert (await t.get("pairing"))["under_way"] is None
