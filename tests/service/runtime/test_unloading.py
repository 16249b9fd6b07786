"""A log is mostly objects that the garbage collector does not count, so freeing one must not depend on it."""

import gc
import weakref

import pytest

from roundbook.projections.visibility import PUBLIC
from tests.support.feed import eventually, follow


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collections")
async def test_a_tournament_that_was_followed_and_read_leaves_memory_with_all_its_views(start_server):
    server = await start_server()
    t = await server.tournament(entrants=6)
    await t.do("add_section", section="b", name="B")
    first, *_ = await t.start_round()
    async with follow(t.public, "standings,sections,standings:section=b,live,entrant:ana") as feed:
        await feed.settled((await t.do("record_result", match=first["match"], result="1-0"))["position"])
    for route in ("sections", "crosstable", "standings?at=5", "why?a=ana"):
        await t.public.ok("GET", route)
    tournament = await server.service.tournaments.get(t.id)
    cache = server.service.views.cache(tournament, PUBLIC)
    held = [weakref.ref(each) for each in (tournament, tournament.history, cache, cache.in_section("b"), cache.state)]
    del tournament, cache

    server.service.tournaments._idle_seconds = 0
    await eventually(lambda: not any(each() for each in held))
    assert (await t.get())["entrants"] == 6
