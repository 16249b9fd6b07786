"""A large field is ranked beside the event loop."""

import threading

from roundbook.domain.ranking.ranker import Ranking
from roundbook.service.views.cache import MATCHES_WORTH_A_THREAD
from tests.support.feed import eventually, follow


async def test_a_result_is_taken_while_the_table_is_being_ranked(one_server, monkeypatch):
    t = await one_server.tournament(entrants=2 * MATCHES_WORTH_A_THREAD)
    first, second, *_ = await t.start_round()
    begun, let_go, ended, rank = threading.Event(), threading.Event(), threading.Event(), Ranking.__init__

    def held_up(self, *arguments):
        begun.set()
        let_go.wait(30)
        rank(self, *arguments)
        ended.set()

    async with follow(t) as wall:
        await wall.next()
        monkeypatch.setattr(Ranking, "__init__", held_up)
        await t.do("record_result", match=first["match"], result="1-0")
        await eventually(begun.is_set)
        ack = await t.do("record_result", match=second["match"], result="0-1")
        taken_meanwhile = not ended.is_set()
        let_go.set()
        table = await wall.until("standings", lambda seen: seen["position"] == ack["position"])

    assert taken_meanwhile
    assert {row["entrant"] for row in table["rows"] if row["score"]} == {first["sides"][0], second["sides"][1]}
