"""Groups are served at different rates, and each still comes to hold what a GET would answer."""

import asyncio
import random
from contextlib import AsyncExitStack

import pytest

from roundbook.service.feed.lane import Lane
from tests.support.feed import follow

COMMON = "standings,pairings,results"


@pytest.fixture
def resting(monkeypatch):
    """While it holds a share, the lanes that may take no more than that share of the time go on resting."""
    held, rest_left = [], Lane.rest_left.fget
    monkeypatch.setattr(
        Lane, "rest_left", property(lambda lane: 0.01 if held and lane._share <= held[0] else rest_left(lane))
    )
    return held


async def position_told(feed):
    await feed.socket.send('{"kind": "ping", "echo": 1}')
    while (message := await feed.next(heartbeats=True)).get("echo") != 1:
        pass
    return message["position"]


async def test_a_results_own_player_is_told_while_the_others_wait_and_no_heartbeat_says_that_they_were(
    one_server, resting
):
    t = await one_server.tournament(entrants=6)
    first, second, third = await t.start_round()
    own, other = (f"entrant:{match['sides'][0]}" for match in (first, third))

    async with follow(t.public, f"{COMMON},{own}") as player, follow(t.public, f"{COMMON},{other}") as onlooker:
        before = (await onlooker.until(other))["position"]
        await player.until(own)
        resting.append(1 / 10)
        await t.do("record_result", match=second["match"], result="0-1")
        ack = await t.do("record_result", match=first["match"], result="1-0")

        await player.until(own, lambda card: card["row"]["score"] == 1)
        assert await position_told(onlooker) == before
        assert onlooker["results"]["matches"] == []
        resting.clear()
        await onlooker.settled(ack["position"])

    assert [each["result"] for each in onlooker["results"]["matches"]] == ["1-0", "0-1"]
    assert onlooker["standings"] == player["standings"]


@pytest.mark.parametrize("seed", range(3))
async def test_phones_and_walls_that_come_and_go_among_results_all_end_at_the_get_answer(one_server, resting, seed):
    chance, t = random.Random(seed), await one_server.tournament(entrants=24)
    matches = await t.start_round()
    topics = [f"{COMMON},entrant:{match['sides'][0]}" for match in matches] + [
        COMMON,
        "names,standings,names",
        "table:1",
    ]

    async with AsyncExitStack() as stack:
        feeds = []
        for match in matches:
            resting[:] = chance.choice([[], [1 / 25], [1 / 10]])
            for wanted in chance.sample(topics, 2):
                feeds.append(await stack.enter_async_context(follow(t.public, wanted)))
            await t.do("record_result", match=match["match"], result=chance.choice(["1-0", "0-1", "1/2-1/2"]))
            if chance.random() < 0.3:
                await feeds.pop(chance.randrange(len(feeds))).socket.close()
        resting.clear()
        position = (await t.get())["position"]
        await asyncio.gather(*(feed.settled(position) for feed in feeds))

    for feed in feeds:
        assert feed.documents
        for topic, document in feed.documents.items():
            answer = await t.public.ok("GET", "topic", params={"name": topic})
            assert document | {"position": position} == answer | {"position": position}, topic
