"""How much later a result is on a mirror's screen than on the hall's, with both services on loopback.

Each time runs from just before the request is written to when a screen has its new table. The hall is first timed
with no mirror at all, so that what mirroring costs the hall cannot flatter the ratio.
"""

import asyncio
import json
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.feed.event import Event, event
from benchmarks.measure import Ratio
from roundbook.service.feed.room import SCREENS_REST
from tests.support.server import Child

BETWEEN_RESULTS = SCREENS_REST + 0.05
"""A feed may rest after serving screens, and a result that came sooner would time that rest."""


async def shown(screen: ClientConnection) -> float:
    while json.loads(await screen.recv())["kind"] == "heartbeat":
        pass
    return time.monotonic()


async def times(running: Event, feeds: list[str], results: int) -> list[float]:
    """The median milliseconds to the desk's answer, and then to a screen on each feed."""
    screens = [await connect(feed, proxy=None, max_size=None) for feed in feeds]
    await asyncio.gather(*map(shown, screens))
    samples = []
    for _ in range(results):
        await asyncio.sleep(BETWEEN_RESULTS)
        showing = asyncio.gather(*map(shown, screens))
        sent = await running.send(running.result())
        samples.append([(each - sent) * 1000 for each in (time.monotonic(), *await showing)])
    await asyncio.gather(*(screen.close() for screen in screens))
    return [statistics.median(column) for column in zip(*samples, strict=True)]


async def measure(entrants: int, results: int, runs: int) -> list[Ratio]:
    figures = []
    with tempfile.TemporaryDirectory() as folder:
        async with event(entrants, rounds=5) as running:
            mirror, t = Child(running.child.http, Path(folder)), running.t
            try:
                await mirror.start()
                feeds = [t.public.feed_url(), t.on(mirror).public.feed_url()]
                for _ in range(runs):
                    alone = await times(running, feeds[:1], results)
                    await t.ok("PUT", "mirror", json={"url": mirror.url, "token": mirror.token})
                    while (await t.get("mirror"))["state"] != "current":  # noqa: ASYNC110
                        await asyncio.sleep(0.1)
                    figures.append((*alone, *await times(running, feeds, results)))
                    await t.ok("DELETE", "mirror")
            finally:
                mirror.kill()
    desk_alone, hall_alone, desk, hall, mirrored = map(list, zip(*figures, strict=True))
    work = f"Result posted to a mirror's screen, {entrants} entrants"
    return [
        Ratio(work, "the hall's screen", "ms", mirrored, hall, at_most=3),
        Ratio(work, "the hall's screen with no mirror", "ms", mirrored, hall_alone, at_most=3),
        Ratio(f"Result entry with a mirror, {entrants} entrants", "with none", "ms", desk, desk_alone),
    ]


def run(quick: bool) -> Iterator[Ratio]:
    for entrants in (40,) if quick else (40, 500):
        yield from asyncio.run(measure(entrants, 10, 1) if quick else measure(entrants, 9, 3))
