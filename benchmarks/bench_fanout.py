"""What it costs a server to send ten 300-byte messages a second to 10,000 sockets, and to hold them.

roundbook runs whole: each message is a command to a 500-player event, committed to SQLite, projected and pushed, and
its heartbeats are charged to it too. A peer is handed the same bytes by POST. The next message goes out after a tenth
of a second, or when every socket has had the last one, so a server that falls behind cannot merge two into one write.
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

SIZE, PACE = 300, 0.1
TARGETS = {peers.WRITE_LOOP: 1.3, peers.WS: 1, peers.NCHAN: 1, peers.SOCKET_IO: 0.5}
MOST_KILOBYTES = 12


async def cost(server: Measured, crowd: Screens, publish: Callable[[], Awaitable[object]], messages: int) -> float:
    """Microseconds of the server's CPU for each delivery, after three messages to warm up."""
    for number in range(-3, messages):
        if number == 0:
            before = server.cpu_seconds()
        due = time.monotonic() + PACE
        crowd.expect()
        await publish()
        await crowd.served()
        await asyncio.sleep(due - time.monotonic())
    return (server.cpu_seconds() - before) * 1e6 / (messages * crowd.count)


class Announcer:
    """Replaces the announcement, with a text that makes the feed's message 300 bytes long."""

    def __init__(self, running: Event) -> None:
        self.running, self.length, self.position = running, 1, 0

    async def announce(self) -> None:
        retract = [{"type": "retract_announcement", "position": self.position}] if self.position else []
        await self.running.send([*retract, {"type": "announce", "text": "x" * self.length}])
        self.position += 2

    async def calibrate(self) -> bytes:
        self.position = (await self.running.t.do("announce", text="x"))["position"]
        async with self.running.follow("announcements") as socket:
            for _ in range(3):
                while b'"heartbeat"' in (message := await socket.recv(decode=False)):
                    pass
                self.length += SIZE - len(message)
                await self.announce()
        assert len(message) == SIZE, message
        return message


async def ours(announcer: Announcer, count: int, messages: int) -> float:
    running = announcer.running
    async with screens(running.server, count, [running.path("announcements")]) as crowd:
        return await cost(running.server, crowd, announcer.announce, messages)


async def theirs(peer: peers.Peer, count: int, messages: int, message: bytes) -> float:
    async with (
        peer.running() as server,
        screens(server, count, [peer.path], peer.greetings, deflate=False) as crowd,
    ):
        return await cost(server, crowd, lambda: server.post("/publish", message), messages)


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
        announcer = Announcer(running)
        message = await announcer.calibrate()
        for _ in range(runs):
            few.append(await ours(announcer, count // 10, messages))
            own.append(await ours(announcer, count, messages))
            for peer, costs in others.items():
                costs.append(await theirs(peer, count, messages, message))
        held = [(await kilobytes(running, count), await kilobytes(running, count // 10)) for _ in range(runs)]
    many_held, few_held = map(list, zip(*held, strict=True))
    work, tenth = f"Fan-out to {count:,} sockets, CPU a delivery", f"{count // 10:,} screens"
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
