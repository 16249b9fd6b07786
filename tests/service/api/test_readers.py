"""Costly reads wait in queues, and the desk does not."""

import asyncio
import gc
import weakref

import pytest

from roundbook.projections import cards
from roundbook.service.runtime.queues import Reader
from tests.support.server import problem_in
from tests.support.writing import eventually

SOMEONE = Reader("someone")


@pytest.fixture
async def t(one_server):
    t = await one_server.tournament(entrants=2, rules={"rounds": 1})
    await t.start_round()
    return t


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("views", ["crosstable", "sections?at=3", "topic?name=standings", "standings?tiebreaks=buchholz"]),
        ("audit", ["why?a=bo", "log", "difference?since=3"]),
        ("files", ["exports/trf"]),
        ("club", ["/api/v1/series/{t}/standings", "/api/v1/members/{member}"]),
    ],
)
async def test_a_full_queue_refuses_the_public_and_serves_officials(one_server, t, monkeypatch, name, paths):
    queue, member = getattr(one_server.service.queues, name), f"{t.id}.{(await t.get('people'))['people'][0]['person']}"
    paths = [each.format(t=t.id, member=member) for each in paths]
    monkeypatch.setattr(queue.lines[False], "most_waiting", 0)
    await one_server.post("series", {"id": t.id, "name": "Winter", "tournaments": [t.id]})

    async with queue.turn(SOMEONE):
        await t.do("record_result", match="1.1", result="1-0")
        await t.do("finish")
        assert (await t.public.get("matches/1.1"))["result"] == "1-0"
        for path in paths:
            refused = await t.public.request("GET", path)
            assert (refused.status_code, refused.headers["retry-after"]) == (429, "2"), path
            assert problem_in(refused)["code"] == "too_many_readers"
            assert (await t.request("GET", path)).status_code == 200, path

    assert {(await t.public.request("GET", path)).status_code for path in paths} == {200}
    await one_server.ok("DELETE", f"series/{t.id}")


async def test_a_crowd_that_asks_for_one_view_takes_one_place_and_one_computation(one_server, t, monkeypatch):
    queue, computed, crosstable = one_server.service.queues.views, [], cards.crosstable
    monkeypatch.setattr(queue.lines[False], "most_waiting", 1)
    monkeypatch.setattr(cards, "crosstable", lambda *given: computed.append(given) or crosstable(*given))

    async with queue.turn(SOMEONE):
        crowd = asyncio.gather(*(t.public.get("crosstable") for _ in range(5)))
        await eventually(one_server.service.queues.waiting)
        await t.public.get("clock")
    answers = await crowd
    async with queue.turn(SOMEONE):
        assert answers == [await t.public.get("crosstable")] * 5

    assert len(computed) == 1


async def test_readers_pause_for_a_write_but_not_for_a_trial_or_a_stranger(one_server, t, monkeypatch):
    desk, holds = one_server.service.queues.desk, []
    monkeypatch.setattr(desk, "held", lambda held=desk.held: holds.append(1) or held())
    result = {"type": "record_result", "match": "1.1", "result": "1-0"}

    await t.post("preview", result)
    await t.public.request("POST", "commands", json=result)
    assert not holds
    await t.do(result)
    assert holds


async def test_what_was_worked_out_aside_does_not_keep_a_tournament_in_memory(start_server):
    server = await start_server()  # An idle connection holds its last request, and this server has only one.
    t = await server.tournament(entrants=2)
    await t.start_round()
    for path in ("crosstable?at=4", "why?a=bo"):
        await t.public.get(path)
    held = weakref.ref(await server.service.tournaments.get(t.id))

    await server.service.tournaments.delete(t.id)
    await server.get("tournaments")

    await eventually(lambda: gc.collect() >= 0 and held() is None, 10)
