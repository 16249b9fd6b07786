"""FIDE's list of 1.5 million invented players, loaded once into a running service on SQLite, while a desk works.

The list is a zip of fixed-width text in the order of its names, as FIDE's is. Its peer unzips the same file into one
SQLite table with an index on the names, which can find a surname but no other word. Memory is the greatest sum of the
resident sizes of the service and its workers. The desk corrects a result every 20 ms, before and during the load.
A search is each of the first three to ten letters of a name, over HTTP.
"""

import asyncio
import random
import sqlite3
import statistics
import tempfile
import time
import zipfile
from collections.abc import Awaitable, Iterator
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import psutil

from benchmarks.measure import Ratio, seconds
from tests.support.fide_list import as_text
from tests.support.server import Child, new_http

SYLLABLES = [
    start + vowel for start in ("", *"bcdfghjklmnprstvz", "ch", "st") for vowel in ("a", "e", "i", "o", "an", "in")
]
MEGABYTE = 2**20


def write_list(path: Path, count: int) -> list[str]:
    """Returns a few of the names. A third of the players are rated, and some surnames are very common."""
    chance = random.Random(1)

    def some_words(how_many: int) -> list[str]:
        return ["".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))).title() for _ in range(how_many)]

    family, given = some_words(count // 4), some_words(count // 30)
    names = sorted(f"{family[int(len(family) * chance.random() ** 3)]}, {chance.choice(given)}" for _ in range(count))
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("list.txt", "w") as file,
    ):
        file.write(as_text([]))
        for fide_id, name in zip(chance.sample(range(100_000, 600_000_000), count), names, strict=True):
            rating = f"{1400 + fide_id % 1300:<6}0   20 " if fide_id % 3 == 0 else " " * 13
            file.write(f"{fide_id:<15}{name:<61}SWE M{'':32}{rating * 3}{1940 + fide_id % 80}      \r\n".encode())
    return chance.sample(names, 40)


def plain_load(path: Path) -> None:
    with zipfile.ZipFile(path) as archive, closing(sqlite3.connect(path.with_suffix(".peer"))) as db:
        db.execute("CREATE TABLE players (id, name, rest)")
        lines = (line.decode() for line in archive.open("list.txt"))
        db.executemany("INSERT INTO players VALUES (?, ?, ?)", ((each[:15], each[15:76], each[76:]) for each in lines))
        db.execute("CREATE INDEX by_name ON players (name)")
        db.commit()


async def timed(request: Awaitable[Any]) -> float:
    start = time.perf_counter()
    await request
    return 1000 * (time.perf_counter() - start)


def resident(service: psutil.Process) -> float:
    total = 0
    for process in (service, *service.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / MEGABYTE


async def measured(folder: Path, count: int) -> list[Ratio]:
    names = write_list(path := folder / "list.zip", count)
    async with new_http() as http:
        server = await Child(http, folder).start()
        try:
            t, results = await server.tournament(entrants=40), cycle(["0-1", "1-0"])
            await t.play_round()

            async def correct() -> float:
                await asyncio.sleep(0.02)
                return await timed(t.do("correct_result", match="1.1", result=next(results), reason="A slip"))

            async def load() -> float:
                start = time.perf_counter()
                status = await server.ok("POST", "players/fide", content=path.read_bytes())
                while status["state"] == "loading":
                    await asyncio.sleep(0.25)
                    status = await server.get("players/fide")
                assert status["edition"]["players"] == count, status
                return time.perf_counter() - start

            idle = [await correct() for _ in range(100)]
            service = psutil.Process(server.process.pid)
            before, loading, busy, sizes = resident(service), asyncio.create_task(load()), [], []
            while not loading.done():
                busy.append(await correct())
                sizes.append(resident(service))
            took = await loading
            searches = [await timed(t.get("players", q=name[:end])) for name in names for end in range(3, 11)]
        finally:
            server.kill()
    ratios = [
        Ratio(f"Load {count:,} players", "A bare table", "s", [took], [seconds(lambda: plain_load(path))]),
        Ratio("Peak memory of service and workers", "The service before", "MB", [max(sizes)], [before]),
    ]
    for work, times in (("A result during the load", busy), ("A search", searches)):
        for name, index in (("median", 49), ("99th percentile", 98)):
            ours, theirs = (statistics.quantiles(each, n=100, method="inclusive")[index] for each in (times, idle))
            ratios.append(Ratio(f"{work}, {name}", "A result when idle", "ms", [ours], [theirs]))
    return ratios


def run(quick: bool) -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        yield from asyncio.run(measured(Path(folder), 10_000 if quick else 1_500_000))
