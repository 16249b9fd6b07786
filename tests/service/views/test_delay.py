"""A delayed reader learns nothing early, by any route."""

import asyncio
import re
import time
from datetime import datetime
from types import SimpleNamespace

import pytest

from roundbook.service import wall_clock
from roundbook.service.api.app import routed
from roundbook.service.views.table import TOPICS
from tests.support.feed import follow

HOUR = 3600


@pytest.fixture
def move_to(monkeypatch):
    """Sets the server's time, in milliseconds."""

    def move(now):
        clocks = SimpleNamespace(time_ns=lambda: now * 1_000_000, monotonic=lambda: now / 1000)
        monkeypatch.setattr(wall_clock, "_watch", wall_clock._Watch())
        monkeypatch.setattr(wall_clock, "time", clocks)

    return move


async def hold_back(t, who, seconds):
    if who == "link":
        return await t.link("viewer", delay=seconds, broadcast=True)
    await t.ok("PUT", "public-delay", json={"delay": seconds})
    return t.public


def every_read(service, t):
    """Each GET route of a tournament and each topic, with values that exist."""
    values = {"t": t.id, "n": "latest", "match": "1.1", "entrant": "ana", "table": "1"}
    for route in routed(service).routes:
        if "{t:" in route.path and "GET" in route.methods:
            yield re.sub(r"\{(\w+):\w+\}", lambda found: values.get(found[1], "1"), route.path)
    for name in TOPICS:
        yield f"{t.path}/topic?name={name}{':' + values[name] if name in values else ''}"


@pytest.mark.parametrize("who", ["link", "public"])
async def test_no_route_changes_until_the_delay_has_passed(one_server, move_to, who):
    t = await one_server.tournament("badminton-swiss", 4, rules={"segment_seconds": 600})
    await t.start_round()
    held = await hold_back(t, who, HOUR)
    published = (await t.get("events"))["events"][-1]["time"]
    move_to(published + HOUR * 1000)
    paths = list(every_read(one_server.service, t))

    async def answers():
        token = f"token={held.token}" if held.token else ""  # a page takes it from the address only
        return {
            path: (await held.request("GET", f"{path}{'&' if '?' in path else '?'}{token}")).content for path in paths
        }

    before = await answers()
    move_to(published + 1000)
    await t.do("start_clock")
    await t.post("live/1.2", {"type": "score", "side": 0})
    await t.do("announce", text="A shock on court 1")
    ack = await t.do("record_result", match="1.1", result="21-3 21-4")
    move_to(published + HOUR * 1000)
    after = await answers()

    assert len(paths) > 25
    assert [path for path in paths if before[path] != after[path]] == []
    assert (await held.problem("GET", "standings", params={"at": ack["position"]}))["status"] == 404
    move_to(published + 2 * HOUR * 1000)
    assert (await held.get("matches/1.1"))["result"] == "21-3 21-4"
    assert (await held.get("live"))["matches"][0]["games"] == [[1, 0]]


@pytest.mark.parametrize("who", ["link", "public"])
async def test_a_delayed_socket_trails_the_hall_by_its_delay(one_server, who):
    t = await one_server.tournament("badminton-swiss", 2)
    await t.start_round()
    held, tournaments = await hold_back(t, who, 1), await t.link("viewer", "Hall")

    async with follow(held, "clock,live,events") as late, follow(tournaments, "clock") as live:
        await t.do("start_clock", seconds=600)
        await asyncio.sleep(0.05)  # so that the score is not let through together with the event
        scored = time.time()
        await t.post("live/1.1", {"type": "score", "side": 0})
        await late.until("live", lambda scores: scores["matches"])
        assert time.time() - scored >= 0.999
        clocks = [await feed.until("clock", lambda clock: clock["ends_at"]) for feed in (live, late)]
        await late.until("events", lambda log: log["events"][-1].get("type") == "clock_started")

    first, second = (datetime.fromisoformat(clock["ends_at"]) for clock in clocks)
    assert (second - first).total_seconds() == 1
    assert clocks[1]["remaining_ms"] <= 600_000


async def test_a_new_delay_closes_the_sockets_that_it_would_hold_back(one_server):
    t = await one_server.tournament(entrants=2)
    async with follow(t.public) as feed:
        receipt = (await feed.next())["receipt"]
        await hold_back(t, "public", HOUR)
        assert (await feed.closing())[0] == 4409

    async with follow(t.public, "events", receipt=receipt) as feed:
        message = await feed.next()

    assert (message["kind"], message["position"]) == ("snapshot", 1)


async def test_a_tournament_younger_than_its_delay_shows_as_it_was_made_at_the_true_time(one_server):
    t = await one_server.tournament(entrants=2)
    held = await hold_back(t, "link", HOUR)

    assert (await held.get("standings"))["rows"] == []
    assert (await held.get("clock"))["server_time"] <= (await t.get("clock"))["server_time"]
