"""Result entry while the public floods the service with its costliest reads, beside the same service left alone.

The flood is 30 requests a second from ten addresses, sent whether or not the earlier ones have been answered, and no
two are alike. That is more than the service can answer, so its queues fill. Results come at random moments, and each
is timed from its first byte to its answer. Quiet and flooded spells take turns.
"""

import asyncio
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from benchmarks.feed.event import Event, event
from benchmarks.measure import Ratio

READS_A_SECOND, ADDRESSES = 30, 10
RESULTS_A_SECOND = 25
ROUNDS = 9


class Flood:
    def __init__(self, running: Event, entrants: int, position: int) -> None:
        self.running, self.entrants, self.position = running, entrants, position
        self.chance = random.Random(2)
        self.statuses = Counter[int]()

    def path(self) -> str:
        at, entrant = self.chance.randint(self.position // 2, self.position), f"p{self.chance.randrange(self.entrants)}"
        reads = [
            f"crosstable?at={at}",
            f"crosstable?at={at}",
            f"standings?at={at}&tiebreaks=SB,BH,DE",
            f"why?a={entrant}&at={at}",
            f"difference?since={at}",
            f"exports/trf?round={self.chance.randint(1, ROUNDS)}",
            "crosstable",
        ]
        return self.chance.choice(
            [*(f"{self.running.t.path}/{each}" for each in reads), "/api/v1/series/all/standings"]
        )

    async def read(self) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.running.child.port)
        try:
            writer.write(
                f"GET {self.path()} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\nConnection: close\r\n"
                f"X-Forwarded-For: 192.0.2.{self.chance.randint(1, ADDRESSES)}\r\n\r\n".encode()
            )
            self.statuses[int((await reader.read()).split(maxsplit=2)[1])] += 1
        finally:
            writer.close()

    async def pour(self, seconds: float) -> None:
        async with asyncio.TaskGroup() as reads:
            for _ in range(int(seconds * READS_A_SECOND)):
                reads.create_task(self.read())
                await asyncio.sleep(1 / READS_A_SECOND)


async def entry_times(running: Event, count: int) -> list[float]:
    times = []
    for _ in range(count):
        await asyncio.sleep(running.chance.expovariate(RESULTS_A_SECOND))
        sent = await running.send(running.result())
        times.append((time.monotonic() - sent) * 1000)
    return times


async def measure(entrants: int, results: int, runs: int) -> list[Ratio]:
    idle, flooded = [], []
    async with event(entrants, ROUNDS) as running:
        running.child.options += ["--trusted-proxies", "127.0.0.1"]
        await running.child.post("series", {"id": "all", "name": "All", "tournaments": [running.t.id]})
        await running.restart()
        flood = Flood(running, entrants, (await running.t.get())["position"])
        await running.t.public.request("GET", "exports/trf")  # This starts a worker.
        await entry_times(running, 5)
        for run in range(runs):
            if run:
                await running.restart()  # It is quicker than letting the queues run dry.
                await running.t.public.request("GET", "exports/trf")
                await entry_times(running, 5)
            idle.append(await entry_times(running, results))
            pouring = asyncio.create_task(flood.pour(1 + 5 * results / RESULTS_A_SECOND))
            await asyncio.sleep(1)
            flooded.append(await entry_times(running, results))
            pouring.cancel()
            with suppress(asyncio.CancelledError):
                await pouring
    assert flood.statuses[200], flood.statuses
    assert set(flood.statuses) <= {200, 429}, flood.statuses
    work = f"Result entry under {READS_A_SECOND} costly reads a second ({flood.statuses[200]} answered)"
    figures = (("p99", p99, 3), ("median", statistics.median, None))
    return [
        Ratio(f"{work}, {entrants} entrants, {name}", "idle", "ms", [*map(of, flooded)], [*map(of, idle)], at_most=most)
        for name, of, most in figures
    ]


def p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[98]


def run(quick: bool) -> Iterator[Ratio]:
    yield from asyncio.run(measure(60, 20, 1) if quick else measure(500, 100, 3))
