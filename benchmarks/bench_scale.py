"""Ten times the entrants, events or tournaments, beside the usual size. Screens are measured with the feed."""

import asyncio
import gc
import random
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec

from benchmarks.measure import Ratio, interleaved
from roundbook.domain.history import History
from roundbook.projections.standings import standings
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.runtime.workers import Workers
from roundbook.service.store import codec
from roundbook.service.store.connect import open_store
from tests.support.chance import results_due
from tests.support.playing import Play

TIMES, AT_MOST = 10, 12
UUID = "00000000-0000-4000-8000-000000000000"


def played(entrants: int, rounds: int) -> Play:
    play, chance = Play("chess-monrad", entrants), random.Random(1)
    for _ in range(rounds):
        play.pair()
        play.send(results_due(play.state, chance))
    return play


def with_events(count: int) -> History:
    """A field of 500 whose log has grown to that many events by corrections."""
    play = played(500, 9)
    matches = [match for match in play.state.matches.values() if match.result]
    for n in range(count - play.state.position):
        match = play.state.matches[matches[n % len(matches)].id]
        play.do("correct_result", match=match.id, result="0-1" if match.result == "1-0" else "1-0", reason="Misread")
    return play.history


async def store_with(path: Path, count: int, history: History) -> None:
    tournaments = Tournaments(open_store(path), Workers())
    await tournaments.open()
    for n in range(count):
        uuid = f"{UUID[:-6]}{n:06}"
        await tournaments.adopt(f"t{n}", uuid, codec.seal(uuid, history.recorded))
    await tournaments.close()


async def opened(path: Path) -> object:
    """What a service does after a restart: load each tournament, check its chain, and rank it."""
    tournaments = Tournaments(open_store(path), Workers())
    await tournaments.open()
    loaded = [await tournaments.get(each.id) for each in await tournaments.list()]
    tables = [msgspec.json.encode(standings(each.history.state)) for each in loaded]
    await tournaments.close()
    return loaded, tables


def megabytes(work: Callable[[], object]) -> float:
    """The peak of what Python allocates. The nodes of the persistent maps, a small part, are outside it."""
    gc.collect()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run(quick: bool) -> Iterator[Ratio]:
    entrants, events, tournaments, runs = (50, 3000, 2, 2) if quick else (500, 5000, 20, 7)
    club = played(40, 7).history
    sizes: dict[str, tuple[int, Callable[[int], tuple[int, History]]]] = {
        "entrants": (entrants, lambda size: (1, played(size, 9).history)),
        "events": (events, lambda size: (1, with_events(size))),
        "tournaments": (tournaments, lambda size: (size, club)),
    }
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        for what, (usual, contents) in sizes.items():
            works = []
            for size in (TIMES * usual, usual):
                path = Path(folder) / f"{what}-{size}.sqlite3"
                runner.run(store_with(path, *contents(size)))
                works.append(partial(lambda path: runner.run(opened(path)), path))
            large, small = interleaved(runs, *works)
            work, beside = f"Load, check and rank {TIMES * usual:,} {what}", f"{usual:,}"
            yield Ratio(work, beside, "s", large, small, at_most=AT_MOST)
            yield Ratio(f"{work}, memory", beside, "MB", [megabytes(works[0])], [megabytes(works[1])], at_most=AT_MOST)
