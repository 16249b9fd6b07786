"""How long screens and scorers wait: for a result, for a published round, and to come back after a restart.

Times run from just before the request is written to when the load client has read the last socket's message.
"""

import asyncio
import statistics
import time
from collections.abc import Iterator

from benchmarks.feed import peers
from benchmarks.feed.event import Event, event
from benchmarks.feed.load import screens
from benchmarks.measure import Ratio

BETWEEN_RESULTS = 0.1


def p99(samples: list[float]) -> float:
    """In milliseconds."""
    return statistics.quantiles(samples, n=100, method="inclusive")[98] * 1000


async def to_last_screen(running: Event, count: int, results: int) -> tuple[float, float, float]:
    """Our p99, the C loop's for messages of the same sizes, and how long one of our broadcasts takes."""
    own, bare, deliveries = [], [], []
    async with screens(running.server, count, [running.path("standings")]) as crowd:
        for _ in range(results + 1):  # the first write to a socket costs more, on both sides
            crowd.expect()
            sent = await running.send(running.result())
            deliveries.append(await crowd.served())
            own.append(deliveries[-1].last - sent)
            await asyncio.sleep(BETWEEN_RESULTS)
    async with peers.WRITE_LOOP.running() as server, screens(server, count, ["/feed"], greetings=0) as crowd:
        for delivery in deliveries:
            crowd.expect()
            sent = await server.post("/publish", b"x" * round(delivery.size))
            bare.append((await crowd.served()).last - sent)
            await asyncio.sleep(BETWEEN_RESULTS)
    return p99(own[1:]), p99(bare[1:]), statistics.median(each.last - each.first for each in deliveries) * 1000


async def entry_under_load(running: Event, count: int, results: int) -> float:
    """A scorer's p99, while broadcasts follow each other and a FIDE Dutch round of 200 is paired over and over."""
    other = await running.child.tournament("chess-dutch", 200, rules={"rounds": 9})
    await other.play_round()

    async def pair() -> None:
        while True:
            await other.do([{"type": "pair_round"}, {"type": "discard_draft"}])

    waits = []
    async with screens(running.server, count, [running.path("standings")]):
        pairing = asyncio.create_task(pair())
        for _ in range(results):
            await asyncio.sleep(running.chance.uniform(0, 0.05))
            sent = await running.send(running.result())
            waits.append(time.monotonic() - sent)
        if pairing.done():
            await pairing
        pairing.cancel()
    return p99(waits)


async def reconnection(running: Event, count: int) -> tuple[float, float]:
    """Seconds until a server that has just started has confirmed every screen's table, and until ws accepts as many."""
    held = await running.snapshot("standings")
    await running.restart()
    async with screens(
        running.server, count, [running.path("standings", receipt=held["receipt"], have=held["tag"])]
    ) as crowd:
        own = crowd.opening.last - crowd.opening.first
    async with peers.WS.running() as server, screens(server, count, ["/feed"], greetings=0) as crowd:
        return own, crowd.opening.last - crowd.opening.first


async def publication(running: Event, count: int, topics: list[str]) -> float:
    """Milliseconds until every phone has been told of a new round."""
    latest = (await running.t.get())["round"]
    await running.t.do([{"type": "cancel_round", "round": latest, "reason": "Again"}, {"type": "pair_round"}])
    async with screens(running.server, count, [running.path(topic) for topic in topics]) as crowd:
        crowd.expect()
        sent = await running.send({"type": "publish_round"})
        return ((await crowd.served()).last - sent) * 1000


async def phones(entrants: int, count: int, runs: int) -> Ratio:
    async with event(entrants, rounds=5) as running:
        topics = [f"entrant:p{n}" for n in range(entrants)], ["pairings"]
        times = [[await publication(running, count, each) for each in topics] for _ in range(runs)]
    own, shared = map(list, zip(*times, strict=True))
    work = f"Round of {entrants:,} published, {count:,} phones each told of their own entrant"
    return Ratio(work, "the pairings to as many", "ms", own, shared, at_most=3)


async def measure(count: int, results: int, runs: int) -> list[Ratio]:
    figures = []
    async with event() as running:
        for _ in range(runs):
            latencies = await to_last_screen(running, count, results)
            entry = await entry_under_load(running, count, 3 * results)
            figures.append((*latencies, entry, *await reconnection(running, count)))
    own, bare, broadcast, entries, back, accepted = map(list, zip(*figures, strict=True))
    return [
        Ratio(
            f"Result posted to last of {count:,} screens, p99", "the C loop's broadcast", "ms", own, bare, at_most=1.5
        ),
        Ratio(
            "Result entry while they are fed and another event is paired, p99",
            "one broadcast",
            "ms",
            entries,
            broadcast,
            at_most=1 / 3,
        ),
        Ratio(
            f"{count:,} screens reconnect after a restart", "Node's ws accepting them", "s", back, accepted, at_most=2
        ),
        await phones(count // 20, count // 2, runs),
        await phones(count // 2, count // 2, runs),
    ]


def run(quick: bool) -> Iterator[Ratio]:
    yield from asyncio.run(measure(1000, 10, 1) if quick else measure(10_000, 100, 3))
