import gc
import weakref

import pytest

from roundbook.projections.visibility import OFFICIALS, PUBLIC
from roundbook.service.views.core import ShowLive, ShowStandings
from roundbook.service.views.table import TOPICS
from roundbook.service.views.tournament_views import Views
from roundbook.service.views.view import View
from tests.support.feed import eventually, follow


class Motto(View, frozen=True):
    """A view that reads a side table, and a state that is further delayed."""

    def show(self, cache):
        motto = cache.side_table("motto", str).get("text")
        return {"position": cache.position, "motto": motto, "entrants": len(cache.behind(1).state.ids)}


async def test_a_view_is_computed_once_for_a_position_and_an_audience(one_server):
    t = await one_server.tournament(entrants=4)
    views, tournament = one_server.service.views, await one_server.service.tournaments.get(t.id)

    def page(audience=PUBLIC):
        return views.cache(tournament, audience).page(ShowStandings())

    first = page()
    assert page() is first
    assert page(OFFICIALS) is not first
    await t.do("announce", text="Lunch")
    assert (page().tag, page().position) == (first.tag, first.position + 1)


async def test_a_topic_follows_the_side_tables_and_the_delays_that_it_reads(one_server, monkeypatch):
    monkeypatch.setitem(TOPICS, "motto", Motto)
    t = await one_server.tournament()
    tournament = await one_server.service.tournaments.get(t.id)

    async with follow(t.public, "motto") as feed:
        await feed.next()
        await t.do("enter", name="Ana")
        await feed.until("motto", lambda seen: seen["entrants"])
        await tournament.side_table("motto", str).put("text", "Play on")
        await feed.next()

    assert feed["motto"] == {"position": 2, "motto": "Play on", "entrants": 1}


@pytest.mark.parametrize("query", [{}, {"at": 2}])
async def test_a_field_that_is_made_private_leaves_views_that_were_cached(one_server, query):
    t = await one_server.tournament(entrants=[{"name": "Ana", "club": "Rooks"}, "Bo"])
    assert "Rooks" in str(await t.public.get("standings", **query))

    await t.do("change_rules", rules={"public_fields": []}, reason="Asked for")

    assert "Rooks" not in str(await t.public.get("standings", **query))


async def test_cached_views_do_not_keep_a_tournament_in_memory(one_server):
    t, views, tournaments = (
        await one_server.tournament(entrants=2),
        Views(one_server.service.views.languages),
        one_server.service.tournaments,
    )
    views.cache(await tournaments.get(t.id), PUBLIC).page(ShowLive())
    held = weakref.ref(views.of(await tournaments.get(t.id)))

    await tournaments.delete(t.id)
    await one_server.get("tournaments")

    await eventually(lambda: gc.collect() >= 0 and held() is None)
