"""Memory over 20 minutes of 1,000 screens following a result a second, while another 1,000 keep coming and going.

The log is held in memory and grows by each result, at about 2 KB, so the end may be 3 % above the start.
"""

import asyncio
import statistics
import time
from collections.abc import Iterator

from benchmarks.feed.event import event
from benchmarks.feed.load import screens
from benchmarks.measure import Ratio

SCREENS = 1000


async def measure(seconds: int) -> Ratio:
    sizes = []
    async with event() as running:
        wall = [running.path("standings,pairings,clock")]
        phones = [running.path(f"entrant:p{n},clock") for n in range(500)]
        async with screens(running.server, SCREENS, wall, greetings=3) as crowd:
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                async with screens(running.server, SCREENS, phones, greetings=2) as visitors:
                    await visitors.ping()
                    for _ in range(3):
                        crowd.expect()
                        await running.send(running.result())
                        await crowd.served()
                        await asyncio.sleep(1)
                    sizes.append(running.server.kilobytes() / 1000)
    fifth = max(1, len(sizes) // 5)
    early, late = statistics.median(sizes[fifth : 2 * fifth]), statistics.median(sizes[-fifth:])
    return Ratio(
        f"Memory in the last fifth of a {seconds} s soak", "the second fifth", "MB", [late], [early], at_most=1.03
    )


def run(quick: bool) -> Iterator[Ratio]:
    yield asyncio.run(measure(20 if quick else 1200))
