"""Brackets, the order of play, teams, series and the mirror at ten times the size: CPU time, and peak memory."""

import asyncio
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path
from uuid import uuid4

from benchmarks.bench_scale import AT_MOST, TIMES, megabytes, played
from benchmarks.brackets_manager import ours
from benchmarks.measure import Ratio, interleaved
from roundbook.domain.history import History
from roundbook.projections.bracket import bracket_view
from roundbook.projections.series.evenings import evening_of, identities
from roundbook.projections.series.member_page import member_page
from roundbook.projections.series.table import Season
from roundbook.projections.series.terms import Scoring
from roundbook.projections.standings import standings
from roundbook.service.server import Running, running
from roundbook.service.settings import Settings
from roundbook.service.store import codec
from roundbook.service.telemetry.logs import configure_logging
from tests.support.chance import results_due
from tests.support.days import WIN, saturday
from tests.support.playing import Play
from tests.support.server import TOKEN, Server, new_http

Work = Callable[[], object]


def bracket(entrants: int) -> Work:
    return lambda: bracket_view(ours(entrants, True, 1))


def order_of_play(people: int) -> Work:
    """The courts grow with the field."""
    day = saturday(1, people, people // 20, singles=[people // 20 * 4], doubles=[people // 4, people // 5])
    day.do("call_matches")

    def work() -> object:
        state, match, _ = next(each for each in day.pending() if each[1].table)
        day.now += 60_000
        day.send([{"type": "record_result", "section": state.id, "match": match.id, "result": WIN}])
        day.do("call_matches")
        return day.schedule()

    return work


def teams(count: int) -> Work:
    """Monrad pairs them, since FIDE's team Swiss is gacrux's work."""

    def work() -> object:
        play, chance = Play("chess-team-swiss", pairing="monrad", rounds=3), random.Random(1)
        rosters = ([{"name": f"Player {team} {n}"} for n in range(5)] for team in range(count))
        play.send([{"type": "enter", "name": f"Team {n}", "members": own} for n, own in enumerate(rosters)])
        for _ in range(3):
            play.pair()
            for result in results_due(play.state, chance):
                play.send([result])
        return standings(play.state)

    return work


def series(evenings: int, players: int) -> Work:
    play = played(players, 4)
    play.do("finish")
    known = identities(play.history.tournament.people)

    def work() -> object:
        read = (
            evening_of(play.state, known, f"t{n}", "2027-01-15", play.history.recorded, str) for n in range(evenings)
        )
        season = Season("club", "Club", Scoring(), [(each, 1) for each in read], lambda *_: None)
        table = season.table()
        assert [row.played for row in table.rows] == [evenings] * players
        return table, member_page(season.members, table.rows[0].member, None, play.state.language)

    return work


@contextmanager
def mirroring() -> Iterator[Callable[[int], Work]]:
    """Both services run in this process, so the figures are those of the two together. Their start is not counted."""
    configure_logging(Settings(log_level="warning"))
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        stack = AsyncExitStack()

        async def start(name: str) -> Running:
            return await stack.enter_async_context(
                running(Settings(port=0, admin_token=TOKEN, data=Path(folder, name)))
            )

        async def caught_up(history: History) -> None:
            uuid = str(uuid4())
            await hall.service.tournaments.adopt(uuid, uuid, list(codec.seal(uuid, history.recorded)))
            async with new_http() as http, asyncio.timeout(120):
                t = Server(http, hall.url, "/api/v1", TOKEN).open(uuid)
                await t.ok("PUT", "mirror", json={"url": far.url, "token": TOKEN})
                while (await t.get("mirror"))["state"] != "current":  # noqa: ASYNC110
                    await asyncio.sleep(0.5)

        def job(entrants: int) -> Work:
            history = played(entrants, 5).history
            return lambda: runner.run(caught_up(history))

        try:
            hall, far = runner.run(start("hall")), runner.run(start("far"))
            yield job
        finally:
            runner.run(stack.aclose())


JOBS: dict[str, tuple[int, Callable[[int], Work]]] = {
    "Draw, play out and show a double elimination of {:,}": (100, bracket),
    "A result, its call and the order of play, {:,} people": (160, order_of_play),
    "Enter, play three rounds and rank {:,} teams": (40, teams),
    "A series' table over {:,} evenings": (40, partial(series, players=20)),
    "A series' table of {:,} members": (40, partial(series, 20)),
}


def compared(title: str, usual: int, job: Callable[[int], Work], runs: int) -> Iterator[Ratio]:
    large, small = job(TIMES * usual), job(usual)
    small()
    work, beside = title.format(TIMES * usual), f"{usual:,}"
    yield Ratio(work, beside, "CPU s", *interleaved(runs, large, small, clock=time.process_time), at_most=AT_MOST)
    yield Ratio(f"{work}, memory", beside, "MB", [megabytes(large)], [megabytes(small)], at_most=AT_MOST)


def run(quick: bool) -> Iterator[Ratio]:
    share, runs = (4, 1) if quick else (1, 3)
    for title, (usual, job) in JOBS.items():
        yield from compared(title, usual // share, job, runs)
    with mirroring() as job:
        yield from compared("Store an event of {:,} entrants and bring a mirror level", 100 // share, job, runs)
