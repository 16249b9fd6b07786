"""Whole events, one after another, on one server: do its memory, its sockets or its database grow beyond the work?

Each event has groups, finals, shared courts and a team match, and beside it a Swiss with latecomers and leavers. Walls
follow it throughout. Phones come and go, half of them without saying goodbye, scorers' links are made and revoked, and
the public reads past views. Finished events stay stored, and leave memory.
The figures are taken between events. For another length than 20 minutes:

    python -m benchmarks.bench_soak --seconds 60
"""

import asyncio
import itertools
import random
import sqlite3
import statistics
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.__main__ import row
from benchmarks.feed.load import allow_many_files
from benchmarks.measure import Ratio
from tests.support.server import Child, TournamentClient, new_http
from tests.support.whole_day import PRESET, RULES, Script

PLAYERS, PHONES, LEAST_EVENTS = 12, 60, 5
WALLS = ("standings,pairings,clock", "schedule", "bracket:section=finals", "standings:section=teams")


class Sample(NamedTuple):
    megabytes: float
    sockets: int
    stored_kilobytes: float
    journal_kilobytes: float


async def follow(t: TournamentClient, topics: str) -> ClientConnection:
    socket = await connect(t.public.feed_url(topics), proxy=None, max_size=None, max_queue=None)
    await socket.recv()
    return socket


async def play_event(child: Child, script: Script, chance: random.Random) -> None:
    t = await child.tournament(PRESET, rules=RULES)
    (opening, _), *requests = script.requests
    await t.do(opening)
    walls, phones = [await follow(t, topics) for topics in WALLS], deque[ClientConnection]()
    for commands, position in requests:
        assert (await t.do(commands))["position"] == position
        for _ in range(3):
            phones.append(await follow(t, f"entrant:p{chance.randrange(PLAYERS)},clock"))
        while len(phones) > PHONES:
            await phones.popleft().close()
            phones.popleft().transport.abort()
        await t.public.get(chance.choice(["crosstable", "standings", "moment"]), at=chance.randint(2, position))
    await t.public.get("why", a="p1")
    await asyncio.gather(*(socket.close() for socket in (*walls, *phones)))


async def play_swiss(child: Child) -> None:
    t = await child.tournament(entrants=[{"entrant": f"p{n}", "name": f"Player {n}"} for n in range(PLAYERS)])
    wall = await follow(t, WALLS[0])
    for n in range(3):
        await t.do([{"type": "enter", "name": f"Latecomer {n}"}, {"type": "withdraw", "entrant": f"p{n}"}])
        link = await t.post("links", {"name": f"Scorer {n}", "role": "scorer"})
        for match in await t.start_round():
            await t.using(link["token"]).do("record_result", match=match["match"], result="1-0")
        await t.ok("DELETE", f"links/{link['id']}")
    await t.do("finish")
    await wall.close()


def sample(child: Child) -> Sample:
    """The database's size counts the pages that still wait in its write-ahead log."""
    process = psutil.Process(child.process.pid)
    with closing(sqlite3.connect(f"{(child.data / 'roundbook.sqlite3').as_uri()}?mode=ro", uri=True)) as database:
        (size,) = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    journal = (child.data / "roundbook.sqlite3-wal").stat().st_size
    return Sample(process.memory_info().rss / 1e6, len(process.net_connections("tcp")), size / 1000, journal / 1000)


async def measure(seconds: int) -> list[Ratio]:
    allow_many_files()
    script, chance, samples = Script(PLAYERS), random.Random(1), list[Sample]()
    with tempfile.TemporaryDirectory() as folder:
        async with new_http() as http:
            child = Child(http, Path(folder), "--unload-seconds", 2)
            try:
                await child.start()
                end = time.monotonic() + seconds
                while time.monotonic() < end or len(samples) < LEAST_EVENTS:
                    await asyncio.gather(play_event(child, script, chance), play_swiss(child))
                    await asyncio.sleep(0.3)
                    samples.append(sample(child))
            finally:
                child.kill()
    memory, sockets, stored, journal = zip(*samples, strict=True)
    growth = [after - before for before, after in itertools.pairwise((0, *stored))]
    fifth, soak = len(samples) // 5, f"in the last fifth of a {seconds} s soak of {len(samples)} events"
    figures = (
        ("Memory", "MB", memory, statistics.median, 1.05),
        ("Sockets left open", "sockets", sockets, max, 1),
        ("The database's growth with an event", "KB", growth, statistics.mean, 1.2),
        ("Its write-ahead log", "KB", journal, max, 1.5),
    )
    return [
        Ratio(f"{name} {soak}", "the second fifth", unit, [of(all_[-fifth:])], [of(all_[fifth : 2 * fifth])], most)
        for name, unit, all_, of, most in figures
    ]


def run(quick: bool) -> Iterator[Ratio]:
    yield from asyncio.run(measure(20 if quick else 1200))


@click.command()
@click.option("--seconds", type=click.IntRange(1), default=1200, show_default=True, help="How long to keep playing.")
def main(seconds: int) -> None:
    """Run the soak alone."""
    for ratio in asyncio.run(measure(seconds)):
        click.echo(row(ratio))


if __name__ == "__main__":
    main()
