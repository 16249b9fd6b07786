"""A day of 12 draws, 300 people and 12 courts: when it ends, how good its estimates are, and what a result costs.

Three singles of 32 play in groups of four and then finals, beside six knockouts of 28 to 44 pairs. Matches are planned
at 20 minutes with 20 of rest. Their real lengths are lognormal, and each day's pace is up to a fifth off the plan.
A match takes as long whichever order is used. The lower bound is the greater of the court time and the longest chain
of matches and rests. The same day on 36 courts has little slack on either, which is the hard case for an order.

The cost is the server's CPU time for one result, with the next call and the update of 56 screens: a court board, a
wall, 12 tables of standings, 12 courts' phones and 30 players' phones. The single draw is a Swiss with like screens.
"""

import asyncio
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import AsyncExitStack
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks.feed.load import Measured
from benchmarks.measure import Ratio
from roundbook.domain.model.courts import MINUTE
from tests.support.days import WIN, Day, Referee, saturday
from tests.support.feed import follow
from tests.support.server import Child, TournamentClient, new_http

AHEAD = 30 * MINUTE


def big_day(seed: int, courts: int = 12) -> Day:
    day: Day = saturday(seed, 300, courts, singles=[32, 32, 32], doubles=[44, 40, 36, 32, 30, 28])
    return day


def referee_of(seed: int, courts: int) -> Referee:
    return Referee(big_day(seed, courts), seed, pace=0.8 + seed % 5 / 10)


def lower_bound(referee: Referee) -> float:
    """For a day that has been played. Rest is owed between two matches, and not after the last."""
    total, ends = 0, dict[str, int]()
    for key, state in referee.day.history.tournament.sections.items():
        start = ends[state.led_from.source.section] if state.led_from else 0
        free = dict.fromkeys(state.entrants, start)
        for match in (each for played in state.rounds for each in state.matches_of(played) if len(each.sides) == 2):
            length = referee.length(key, match.id)
            total += length
            both = max(free[side] for side in match.sides)
            for side in match.sides:  # A group's matches may be played in any order.
                free[side] = (both if state.bracket else free[side]) + length + referee.rest
        ends[key] = max(free.values())
    return float(max(total / len(referee.courts.courts), max(ends.values()) - referee.rest))


def played_with_estimates(referee: Referee) -> tuple[int, list[float]]:
    """The day's length, and the error in minutes of each match's first estimate that is at most half an hour ahead."""
    day, said, looked = referee.day, dict[str, float](), [0]

    def call() -> None:
        referee.call()
        if day.now - looked[0] >= 4 * MINUTE:
            looked[0] = day.now
            for row in (row for row in day.schedule().waiting if row.estimate):
                estimate = datetime.fromisoformat(row.estimate.at).timestamp() * 1000
                if abs(estimate - day.now - AHEAD) <= 2.5 * MINUTE:
                    said.setdefault(row.id, estimate)

    took, sections = referee.play(call), day.history.tournament.sections
    called = {key: sections[key.partition(":")[0]].matches[key.partition(":")[2]].times.called for key in said}
    return took, [abs(called[key] - said[key]) / MINUTE for key in said]


async def cpu_for_results(server: Measured, t: TournamentClient, topics: list[str], matches: list[Any]) -> float:
    """Milliseconds a result. Each is sent once the screens have had the one before, so none shares an update."""
    async with AsyncExitStack() as stack:
        for topic in topics:
            await (await stack.enter_async_context(follow(t.public, topic, options={"max_queue": None}))).next()
        before = server.cpu_seconds()
        for match in matches:
            await t.do("record_result", **match, result=WIN)
            await asyncio.sleep(0.2)
        return (server.cpu_seconds() - before) / len(matches) * 1000


async def costs(runs: int, fields: tuple[int, ...]) -> tuple[list[float], list[list[float]]]:
    with tempfile.TemporaryDirectory() as folder:
        async with new_http() as http:
            child = Child(http, Path(folder))
            try:
                await child.start()
                server, day = Measured(child.process.pid, child.port), big_day(0)
                t = await child.tournament("badminton-groups", rules={"groups": 8})
                for batch in day.sent:
                    await t.do(batch)
                await t.do("set_courts", auto=True)
                people = [f"person:{each['person']}" for each in (await t.get("people"))["people"][::10]]
                topics = ["schedule", "schedule:top=12", *(f"court:{n + 1}" for n in range(12)), *people]
                topics += [f"standings:section={key}" for key in day.history.tournament.sections]
                ours: list[float] = []
                theirs: list[list[float]] = [[] for _ in fields]
                for _ in range(runs):
                    playing = [
                        {key: row[key] for key in ("section", "match")} for row in (await t.get("schedule"))["playing"]
                    ]
                    ours.append(await cpu_for_results(server, t, topics, playing))
                    for field, own in zip(fields, theirs, strict=True):
                        single = await child.tournament("badminton-swiss", field)
                        await single.play_round(WIN)
                        matches = [{"match": each["match"]} for each in (await single.start_round())[:12]]
                        ids = [each["entrant"] for each in (await single.get("entrants"))["entrants"][:30]]
                        like = ["in-play", "pairings", *["standings"] * 12, *(f"table:{n + 1}" for n in range(12))]
                        own.append(await cpu_for_results(server, single, like + [f"entrant:{n}" for n in ids], matches))
                return ours, theirs
            finally:
                child.kill()


def order(seeds: range, courts: int) -> Iterator[Ratio]:
    ours, bounds, by_round, errors = [], [], [], []
    for seed in seeds:
        referee, other = referee_of(seed, courts), referee_of(seed, courts)
        took, own = played_with_estimates(referee)
        ours.append(took / MINUTE)
        errors.append(own)
        bounds.append(lower_bound(referee) / MINUTE)
        by_round.append(other.play(other.call_by_round) / MINUTE)
    work = f"A day of 12 draws and 300 people on {courts} courts"
    yield Ratio(work, "the lower bound", "min", ours, bounds, at_most=1.1 if courts == 12 else None)
    yield Ratio(work, "calling by round", "min", ours, by_round, at_most=1 if courts == 12 else None)
    ahead = [AHEAD / MINUTE] * len(errors)
    for name, figure in (
        ("mean", statistics.mean),
        ("90th percentile", lambda own: statistics.quantiles(own, n=10)[8]),
    ):
        yield Ratio(f"Its estimates' error, {name}", "half an hour ahead", "min", list(map(figure, errors)), ahead)


def cost(runs: int) -> Iterator[Ratio]:
    fields = (300, 32)
    ours, theirs = asyncio.run(costs(runs, fields))
    for field, own in zip(fields, theirs, strict=True):
        yield Ratio("A result, its call and 56 screens, CPU", f"one draw of {field}", "ms", ours, own, at_most=3)


def run(quick: bool) -> Iterator[Ratio]:
    for courts in (12,) if quick else (12, 36):
        yield from order(range(1 if quick else 5), courts)
    yield from cost(1 if quick else 3)
