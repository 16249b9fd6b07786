"""A large field is ranked beside the event loop."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from roundbook.service.views import cache
from tests.support.feed import eventually, follow


class HeldThreads(ThreadPoolExecutor):
    """Threads on which work waits while `free` is cleared, as if it were slow."""

    def __init__(self):
        super().__init__()
        self.free, self.waiting = threading.Event(), 0
        self.free.set()

    def submit(self, work, *arguments):
        self.waiting += not self.free.is_set()
        return super().submit(lambda: self.free.wait() and work(*arguments))


@pytest.fixture
async def threads():
    loop, held = asyncio.get_running_loop(), HeldThreads()
    loop.set_default_executor(held)
    yield held
    held.free.set()
    loop.set_default_executor(ThreadPoolExecutor())


@pytest.mark.parametrize("topic", ["standings", "crosstable"])
async def test_a_result_is_taken_while_a_slow_table_is_being_made(one_server, threads, monkeypatch, topic):
    monkeypatch.setattr(cache, "SECONDS_WORTH_A_THREAD", 0)
    t = await one_server.tournament(entrants=500)
    first, second, *_ = await t.start_round()

    async with follow(t, topic) as wall:
        await wall.next()
        threads.free.clear()
        await t.do("record_result", match=first["match"], result="1-0")
        await eventually(lambda: threads.waiting)
        async with asyncio.timeout(30):
            ack = await t.do("record_result", match=second["match"], result="0-1")
        threads.free.set()
        table = await wall.until(topic, lambda seen: seen["position"] == ack["position"])

    assert {row["entrant"] for row in table["rows"] if row["score"]} == {first["sides"][0], second["sides"][1]}
