"""FIDE tie-breaks beside gacrux, and Monrad pairing. No time includes reading the event."""

from collections.abc import Iterator
from itertools import accumulate

from gacrux.tiebreak import tiebreak
from msgspec.structs import replace

from benchmarks import chess_events as events
from benchmarks.measure import Ratio, interleaved
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.model.match_map import MatchMap
from roundbook.domain.model.memory import Keeping
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.ranker import Ranking

CODES = ["PTS", "BH/C1", "BH", "SB", "DE", "WIN"]


def run(quick: bool) -> Iterator[Ratio]:
    yield from _ranking(3 if quick else 9)
    yield _pairing(200 if quick else 1000, 1 if quick else 3)
    yield _long_monrad(3 if quick else 9)


def _ranking(runs: int) -> Iterator[Ratio]:
    state = events.monrad_open(1000, 9)
    report = events.report_of(state)
    fresh = [events.read_by_gacrux(report) for _ in range(runs + 1)]

    def theirs() -> dict[int, int]:
        event, params = fresh.pop(), {"tiebreak": list(CODES), "check": False, "swiss": True, "pre_determined": False}
        rows = tiebreak(event, 9, params).compute_tiebreaks(event, params)["competitors"]
        return {row["cid"]: row["rank"] for row in rows}

    assert {place.entrant: place.rank for place in Ranking(state).places} == theirs()
    # Each run gets maps of its own, so that nothing is remembered from the run before.
    unseen = [
        replace(state, matches=MatchMap.of(state.matches.values()), entrants=state.entrants.update({}))
        for _ in range(runs)
    ]
    # A running service has the table from before the result, which gacrux has no way to use.
    last, kept = state.matches_of(state.rounds[-1])[:runs], replace(state, memory=Keeping())
    kept = replace(kept, matches=kept.matches.update(replace(each, status="pending", result=None) for each in last))
    before, *after = accumulate(last, Section.with_match, initial=kept)
    Ranking(before)
    afresh, again, gacrux = interleaved(runs, lambda: Ranking(unseen.pop()), lambda: Ranking(after.pop(0)), theirs)
    work = f"Rank 1,000 players × 9 rounds by {' '.join(CODES)}"
    yield Ratio(work, "gacrux", "s", afresh, gacrux, at_most=1 / 20)
    yield Ratio("The same again, after one more result", "gacrux", "s", again, gacrux)


def _pairing(players: int, runs: int) -> Ratio:
    """No peer that pairs Monrad can be scripted, so the baseline is our own at a tenth of the size."""
    large, small = (events.monrad_open(size, 8, rounds=9) for size in (players, players // 10))
    times = interleaved(runs, lambda: events.run(large, PairRound()), lambda: events.run(small, PairRound()))
    return Ratio(f"Monrad: pair round 9 of {players:,} players", f"ours of {players // 10}", "s", *times, at_most=12)


def _long_monrad(runs: int) -> Ratio:
    """Late rounds of a small field are where undoing pairs by hand blows up."""
    times = interleaved(runs, lambda: events.monrad_open(40, 20), lambda: events.monrad_open(40, 5))
    return Ratio("Monrad: play 40 players through 20 rounds", "their first 5 rounds", "s", *times, at_most=16)
