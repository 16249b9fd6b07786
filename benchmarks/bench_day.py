"""A real day: every player follows their own phone while results pour in, late in the event, beside 21 walls.

Each hall is measured without and with a public delay. Under the delay the players' phones and one wall are held a
second behind, which is taken off their times, while the other walls and the bridge tables have links and are live.
CPU is the server's, in the process and the kernel, from the first result until the last has reached every screen.
A busy server sends a burst to walls and to other players as one change, so the wait of one of each is given too.
The release is taken from git, is set up by the same commands, and is followed as its own pages did.
"""

import asyncio
import io
import json
import subprocess
import tarfile
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.bench_screens import p99
from benchmarks.day.halls import Bridge, Chess, Hall, Phone, Racket, Result
from benchmarks.day.phones import Line, Watched, watched
from benchmarks.feed.load import Measured, allow_many_files, screens
from benchmarks.measure import Ratio
from tests.support.server import Child, new_http

RELEASE = "6ac5bef"
HALLS = (Chess, Bridge, Racket)
WALLS, DELAY, RUNS = 21, 1, 3
ALONE_UNDER_DELAY = 12
"""A phone that is alone must wait out the delay for each result, so it is sent fewer."""


class Figures(NamedTuple):
    """In milliseconds: the p99 to a result's own phone, the CPU a result, and the p99 to a wall and to an onlooker."""

    own: float
    cost: float
    wall: float
    onlooker: float


class Running:
    """A hall on a server of its own."""

    def __init__(self, hall: Hall, child: Child, wall_token: str, released: bool) -> None:
        self.hall, self.released, self.delay = hall, released, 0
        self.server, self.desk = Measured(child.process.pid, child.port), Line(child.port, child.token)
        self.count = 4 if hall.small else hall.measured
        self._wall_token = wall_token
        self._common = "overview,announcements,clock" + ("" if released else ",sections")

    async def set_delay(self, seconds: int) -> None:
        await self.hall.t.ok("PUT", "public-delay", json={"delay": seconds})
        self.delay = seconds
        await asyncio.sleep(seconds)

    async def full(self) -> Figures:
        """With every screen connected."""
        hall, results = self.hall, await self.hall.due(self.count)
        timed = {each.phone for each in results} | {each for each in hall.phones if each.table}
        paths = [self._wall(hall.walls[n % len(hall.walls)], live=n > 0) for n in range(WALLS)]
        paths += [self._path(each.topic, each.token) for each in hall.phones if each not in timed]
        beside = hall.walls[0], f"entrant:{hall.onlooker}"
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(screens(self.server, len(paths), paths))
            phones = {each: await stack.enter_async_context(self._watched(each)) for each in timed}
            others = [await stack.enter_async_context(self._watched(Phone("position"), each)) for each in beside]
            await asyncio.sleep(0.5)
            before = self.server.cpu_seconds()
            sent = await self._pour(results)
            waits = [await self._wait(phones[each.phone], *at) for each, at in zip(results, sent, strict=True)]
            wall, onlooker = [[await self._wait(each, *at) for at in sent] for each in others]
            await asyncio.sleep(1 / hall.a_second)
            cost = (self.server.cpu_seconds() - before) / len(results) * 1000
            return Figures(p99(waits), cost, p99(wall), p99(onlooker))

    async def phone_alone(self) -> float:
        waits = []
        delayed = self.delay and not self.hall.phones[0].token
        for result in await self.hall.due(min(self.count, ALONE_UNDER_DELAY) if delayed else self.count):
            async with self._watched(result.phone) as phone:
                await asyncio.sleep(0.1)
                waits.append(await self._wait(phone, *await self._send(result)))
        return p99(waits)

    async def wall_alone(self) -> float:
        results = await self.hall.due(self.count)
        async with screens(self.server, 1, [self._wall(self.hall.walls[0], live=True)]):
            await asyncio.sleep(0.2)
            before = self.server.cpu_seconds()
            await self._pour(results)
            return (self.server.cpu_seconds() - before) / len(results) * 1000

    async def _pour(self, results: list[Result]) -> list[tuple[float, int]]:
        sent, began = [], time.monotonic()
        for done, result in enumerate(results, 1):
            sent.append(await self._send(result))
            await asyncio.sleep(began + done / self.hall.a_second - time.monotonic())
        return sent

    async def _send(self, result: Result) -> tuple[float, int]:
        """When it was sent, and its position."""
        body, sent = json.dumps(result.command).encode(), time.monotonic()
        return sent, json.loads(await self.desk.call("POST", f"{self.hall.t.path}/commands", body))["position"]

    async def _wait(self, phone: Watched, sent: float, position: int) -> float:
        return await phone.told_of(position) - sent - (0 if phone.phone.token else self.delay)

    def _watched(self, phone: Phone, *more: str) -> AbstractAsyncContextManager[Watched]:
        return watched(self.hall.t, self.server.port, phone, ",".join((self._common, *more)), self.released)

    def _wall(self, topics: str, live: bool) -> str:
        return self._path(topics if self.released else f"{topics},look", self._wall_token if live else None)

    def _path(self, topics: str, token: str | None) -> str:
        query = {"topics": f"{self._common},{topics}", **({"token": token} if token else {})}
        return f"{self.hall.t.path}/feed?{urlencode(query)}"


def check_out_release(folder: Path) -> None:
    """As a package `roundbook` in the folder."""
    archive = ["git", "archive", "--prefix=roundbook/", RELEASE, "domain", "projections", "service", "migrations"]
    packed = subprocess.run(archive, cwd=Path(__file__).parent.parent, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(packed)) as files:
        files.extractall(folder, filter="data")
    (folder / "roundbook" / "__init__.py").touch()  # A regular package hides the folders that are installed.


@asynccontextmanager
async def running(hall: Hall, released: bool = False) -> AsyncIterator[Running]:
    allow_many_files()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if released:
            check_out_release(folder)
        async with new_http() as http:
            child = Child(http, folder, cwd=folder) if released else Child(http, folder)
            try:
                await child.start()
                await hall.set_up(child)
                has_sections = (await hall.t.request("GET", "sections")).is_success
                assert has_sections != released, "The server is not running the code that it was meant to."
                day = Running(hall, child, (await hall.t.link("viewer", "Walls")).token, released)
                yield day
                day.desk.close()
            finally:
                child.kill()


async def in_turn(kind: type[Hall], quick: bool, released: bool) -> dict[int, tuple[Figures, float, float]]:
    """By delay: the full hall's figures, the p99 to a phone alone, and the CPU for one wall alone."""
    found = {}
    async with running(kind(quick), released) as day:
        for delay in (0, DELAY):
            await day.set_delay(delay)
            full = await day.full()
            found[delay] = (full, 0.0, 0.0) if released else (full, await day.phone_alone(), await day.wall_alone())
    return found


async def measure(kind: type[Hall], quick: bool) -> list[Ratio]:
    ours, theirs, ratios = [], [], []
    for _ in range(1 if quick else RUNS):
        ours.append(await in_turn(kind, quick, released=False))
        if kind.in_release:
            theirs.append(await in_turn(kind, quick, released=True))
    for delay, title in {0: kind.title, DELAY: f"{kind.title}, with a delay"}.items():
        full, alone, one_wall = map(list, zip(*(run[delay] for run in ours), strict=True))
        own, cost, wall, onlooker = map(list, zip(*full, strict=True))
        ratios += [
            Ratio(f"{title}: result to its phone, p99", "that phone alone", "ms", own, alone, at_most=3),
            Ratio(f"{title}: CPU a result", "one wall alone", "ms", cost, one_wall, at_most=3),
        ]
        if theirs:
            _, old_cost, old_wall, old_onlooker = map(list, zip(*(run[delay][0] for run in theirs), strict=True))
            ratios += [
                Ratio(f"{title}: CPU a result", RELEASE, "ms", cost, old_cost, at_most=0.25),
                Ratio(f"{title}: result to a wall, p99", RELEASE, "ms", wall, old_wall),
                Ratio(f"{title}: result to another player's phone, p99", RELEASE, "ms", onlooker, old_onlooker),
            ]
    return ratios


def run(quick: bool) -> Iterator[Ratio]:
    for kind in HALLS:
        yield from asyncio.run(measure(kind, quick))
