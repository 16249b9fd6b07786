"""The chess events that several benchmarks measure."""

import random
from typing import Any

from gacrux.trf2json import trf2json

from roundbook.domain import engine
from roundbook.domain.commands.attendance import RequestBye
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.messages import Command, Context
from roundbook.domain.model.section import Section
from roundbook.service.formats import registry

CONTEXT = Context(now=1_800_000_000_000)
RESULTS = ["1-0"] * 20 + ["0-1"] * 16 + ["1/2-1/2"] * 12 + ["+-", "-+"]


def run(state: Section, *commands: Command) -> Section:
    return engine.execute_in(state, commands, CONTEXT).state


def monrad_open(players: int, played: int, **rules: Any) -> Section:
    """A seeded open after some rounds, with a few forfeits and half-point byes."""
    chance = random.Random(players)
    new = NewTournament(name="Open", preset="chess-dutch", rules={"pairing": "monrad", **rules})
    state = engine.found(new, CONTEXT).state
    state = run(state, *(Enter(name=f"Player {n}", rating=2700 - 1400 * n // players) for n in range(players)))
    for _ in range(played):
        byes = [RequestBye(str(n + 1)) for n in chance.sample(range(players), players // 100 * 2)]
        state = run(state, *byes, PairRound(allow_rematch=True), PublishRound())
        state = run(state, *(RecordResult(match.id, chance.choice(RESULTS)) for match in state.open_matches()))
    return state


def report_of(state: Section) -> bytes:
    return registry.write(state, "trf").content


def read_by_gacrux(report: bytes) -> Any:
    """Needed afresh for each run, since gacrux changes what it is given."""
    reader = trf2json()
    reader.parse_file(report.decode(), 0)
    assert reader.get_status() == 0
    return reader.get_tournament(1)
