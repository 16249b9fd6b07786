"""What it costs a server to send ten results a second to 10,000 sockets that follow the table, and to hold them.

roundbook runs whole: each result is a command to a 500-player event in round 9, committed to SQLite, ranked, turned
into a patch and pushed, and its heartbeats are charged to it too. A peer is handed, by POST, messages of the sizes that
ours had on the wire. The next message goes out after a tenth of a second, or when every socket has had the last one,
so a server that falls behind cannot merge two into one write.
"""

import asyncio
import json
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator

from benchmarks.feed import peers
from benchmarks.feed.event import Event, event
from benchmarks.feed.load import Measured, Screens, screens
from benchmarks.measure import Ratio

PACE, WARM_UP = 0.1, 3
TARGETS = {peers.WRITE_LOOP: 1.3, peers.WS: 1, peers.NCHAN: 1, peers.SOCKET_IO: 0.5}
MOST_KILOBYTES = 12


async def cost(
    server: Measured, crowd: Screens, publish: Callable[[], Awaitable[object]], messages: int
) -> tuple[float, list[int]]:
    """Microseconds of the server's CPU for each delivery after a warm-up, and the bytes of every message."""
    sizes = []
    for number in range(-WARM_UP, messages):
        if number == 0:
            before = server.cpu_seconds()
        due = time.monotonic() + PACE
        crowd.expect()
        await publish()
        sizes.append(round((await crowd.served()).size))
        await asyncio.sleep(due - time.monotonic())
    return (server.cpu_seconds() - before) * 1e6 / (messages * crowd.count), sizes


async def ours(running: Event, count: int, messages: int) -> tuple[float, list[int]]:
    async with screens(running.server, count, [running.path("standings")]) as crowd:
        return await cost(running.server, crowd, lambda: running.send(running.result()), messages)


async def theirs(peer: peers.Peer, count: int, sizes: list[int]) -> float:
    bodies = (b'"%s"' % (b"x" * (size - 2)) for size in sizes)  # socket.io takes only JSON.
    async with (
        peer.running() as server,
        screens(server, count, [peer.path], peer.greetings, deflate=False) as crowd,
    ):
        return (await cost(server, crowd, lambda: server.post("/publish", next(bodies)), len(sizes) - WARM_UP))[0]


async def kilobytes(running: Event, count: int) -> float:
    """What a fresh server grows by for screens that follow three topics, have pinged, and have had some results.

    A thousand others are connected beforehand, to use up the free memory that the process holds after loading.
    """
    await running.restart()
    path = running.path("standings,pairings,clock")
    async with screens(running.server, 1000, [path], greetings=3) as first:
        await first.ping()
        for _ in range(5):
            await running.send(running.result())
        before = running.server.kilobytes()
        async with screens(running.server, count, [path], greetings=3) as crowd:
            await crowd.ping()
            for _ in range(3):
                crowd.expect()
                await running.send(running.result())
                await crowd.served()
            return running.server.kilobytes() - before


async def patch_size(running: Event, results: int) -> Ratio:
    patches = []
    async with running.follow("standings") as socket:
        snapshot = len(await socket.recv(decode=False))
        for _ in range(results):
            await running.send(running.result())
            while json.loads(message := await socket.recv(decode=False))["kind"] == "heartbeat":
                pass
            patches.append(len(message))
    work = "Patch for one result, 500 players in round 9, median"
    return Ratio(work, "the snapshot", "bytes", [statistics.median(patches)], [snapshot], at_most=0.1)


async def measure(count: int, messages: int, runs: int) -> list[Ratio]:
    own: list[float] = []
    few: list[float] = []
    others: dict[peers.Peer, list[float]] = {peer: [] for peer in TARGETS}
    async with event() as running:
        patch = await patch_size(running, 5 * messages)
        for _ in range(runs):
            few.append((await ours(running, count // 10, messages))[0])
            each, sizes = await ours(running, count, messages)
            own.append(each)
            for peer, costs in others.items():
                costs.append(await theirs(peer, count, sizes))
        held = [(await kilobytes(running, count), await kilobytes(running, count // 10)) for _ in range(runs)]
    many_held, few_held = map(list, zip(*held, strict=True))
    work, tenth = f"Fan-out of results to {count:,} sockets, CPU a delivery", f"{count // 10:,} screens"
    return [
        *(Ratio(work, peer.name, "µs", own, costs, at_most=TARGETS[peer]) for peer, costs in others.items()),
        Ratio(
            "Memory a screen", "the limit", "KB", [kb / count for kb in many_held], [MOST_KILOBYTES] * runs, at_most=1
        ),
        patch,
        Ratio(
            f"{count:,} screens, CPU a message",
            tenth,
            "ms",
            [us * count / 1e3 for us in own],
            [us * count / 1e4 for us in few],
            at_most=12,
        ),
        Ratio(f"{count:,} screens, memory", tenth, "KB", many_held, few_held, at_most=12),
    ]


def run(quick: bool) -> Iterator[Ratio]:
    yield from asyncio.run(measure(1000, 5, 1) if quick else measure(10_000, 30, 5))
