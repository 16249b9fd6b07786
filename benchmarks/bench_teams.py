"""The tie-breaks of chess teams, beside gacrux, in CPU time. Neither side's time includes reading the event."""

import random
import time
from collections.abc import Iterator

from gacrux.tiebreak import tiebreak

from benchmarks import chess_events as events
from benchmarks.measure import Ratio, interleaved
from roundbook.domain import engine
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.parts import RecordPart
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.people import Member
from roundbook.domain.model.section import Section
from roundbook.projections.standings import ranking_of

TEAMS, ROUNDS, BOARDS = 200, 11, 4
ORDERS = (["MPvGP", "EDE", "EMGSB", "BH"], ["EMGSB/C1", "MPvGP", "BH:GP", "SSSC", "BC", "TBR"])


def run(quick: bool) -> Iterator[Ratio]:
    state = olympiad()
    report = events.report_of(state)
    for codes in ORDERS:
        yield _ranking(state, report, codes, 2 if quick else 5)


def olympiad() -> Section:
    """Monrad pairs it, since FIDE's team Swiss takes minutes for a field of this size."""
    chance = random.Random(TEAMS)
    new = NewTournament(name="Olympiad", preset="chess-team-swiss", rules={"pairing": "monrad", "rounds": ROUNDS})
    rosters = ([Member(f"Player {team} {n}") for n in range(BOARDS + 1)] for team in range(TEAMS))
    entries = (Enter(name=f"Team {team}", members=tuple(roster)) for team, roster in enumerate(rosters))
    state = events.run(engine.found(new, events.CONTEXT).state, *entries)
    for _ in range(ROUNDS):
        state = events.run(state, PairRound(), PublishRound())
        due = [(match.id, board) for match in state.open_matches() for board in range(1, BOARDS + 1)]
        state = events.run(state, *(RecordPart(match=m, part=n, result=chance.choice(events.RESULTS)) for m, n in due))
    return state


def _ranking(state: Section, report: bytes, codes: list[str], runs: int) -> Ratio:
    fresh = [events.read_by_gacrux(report) for _ in range(runs + 1)]

    def theirs() -> dict[int, int]:
        event, params = (
            fresh.pop(),
            {"tiebreak": ["MPTS", *codes], "check": False, "swiss": True, "pre_determined": False},
        )
        rows = tiebreak(event, ROUNDS, params).compute_tiebreaks(event, params)["competitors"]
        return {row["cid"]: row["rank"] for row in rows}

    assert {place.entrant: place.rank for place in ranking_of(state, None, codes).places} == theirs()
    times = interleaved(runs, lambda: ranking_of(state, None, codes), theirs, clock=time.process_time)
    return Ratio(f"Rank 200 teams × 11 rounds by MP {' '.join(codes)}", "gacrux", "CPU s", *times, at_most=0.1)
