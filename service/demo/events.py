"""The four events, and what happens next at a table in each."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import round_in_play
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Command
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.commands.lines import RecordBoard
from roundbook.domain.sports.bridge.play import missing
from roundbook.service.demo import people
from roundbook.service.views.tally import Gain

Move = Callable[[Section, Match, random.Random], Command | Gain | None]
"""A command, a gain for the live score, or nothing while the match waits for others."""

_CONTRACTS = ("1NT", "2H", "2S", "3D", "3NT", "3NT", "4H", "4S", "4S", "5C", "6H")


@dataclass(frozen=True, kw_only=True)
class DemoEvent:
    id: str
    name: str
    preset: str
    rules: dict[str, Any] = field(default_factory=dict)
    entrants: Callable[[random.Random], Iterator[Enter]]
    move: Move
    seconds: float
    """The pause between two steps of the demo."""
    tables_a_step: int = 1
    accent: str | None = None
    corrected: bool = False
    """Whether a result of round 1 turns out to be wrong."""


def _first_side_wins(state: Section, match: Match, chance: random.Random, spread: int) -> bool:
    """By Elo's curve. A rally says less about strength than a game does, and so takes a wider spread."""
    first, second = (float(state.entrants[side].shown_rating or 1800) for side in match.sides)
    return bool(chance.random() < 1 / (1 + 10 ** ((second - first) / spread)))


def _chess(state: Section, match: Match, chance: random.Random) -> Command:
    decisive = "1-0" if _first_side_wins(state, match, chance, 500) else "0-1"
    return RecordResult(match=match.id, result="1/2-1/2" if chance.random() < 0.25 else decisive)


def rally(state: Section, match: Match, chance: random.Random) -> Gain:
    return 0 if _first_side_wins(state, match, chance, 4000) else 1, 1


def _backgammon(state: Section, match: Match, chance: random.Random) -> Gain:
    return 0 if _first_side_wins(state, match, chance, 2000) else 1, chance.choice((1, 1, 1, 2, 2, 4))


def _bridge(state: Section, match: Match, chance: random.Random) -> Command | None:
    """Both tables hold the same cards, so they mostly reach the same contract."""
    half = round_in_play(state).segment
    owed = [(board, at.table) for at in match.sittings if at.segment == half for board in missing(match, at)]
    if not owed:
        return None
    board, table = min(owed)
    deal = random.Random(round_in_play(state).position * 1000 + board)
    declarer, contract = deal.choice("NESW"), (deal if chance.random() < 0.75 else chance).choice(_CONTRACTS)
    tricks = min(13, int(contract[0]) + 6 + chance.choice((-2, -1, 0, 0, 0, 0, 1, 1)))
    return RecordBoard(match=match.id, table=table, board=board, contract=contract, declarer=declarer, tricks=tricks)


DEMO_EVENTS = (
    DemoEvent(
        id="demo-chess",
        name="Harbour Festival Chess Open",
        preset="chess-monrad",
        rules={"rounds": 11, "segment_seconds": 75},
        entrants=lambda chance: people.players(28, chance),
        move=_chess,
        seconds=4,
        corrected=True,
    ),
    DemoEvent(
        id="demo-badminton",
        name="Harbour Festival Badminton",
        preset="badminton-swiss",
        rules={"rounds": 7, "segment_seconds": 240, "courts": [f"Court {number}" for number in range(1, 7)]},
        entrants=lambda chance: people.players(12, chance),
        move=rally,
        seconds=1.5,
        tables_a_step=5,
        accent="#3ddc97",
    ),
    DemoEvent(
        id="demo-backgammon",
        name="Harbour Festival Backgammon",
        preset="backgammon-truncated",
        rules={"rounds": 8, "segment_seconds": 150},
        entrants=lambda chance: people.players(16, chance),
        move=_backgammon,
        seconds=2,
        accent="#ff8f6b",
    ),
    DemoEvent(
        id="demo-bridge",
        name="Harbour Festival Bridge Teams",
        preset="bridge-round-robin-halves",
        rules={"boards": 8, "segment_seconds": 75, "open_results": True},
        entrants=lambda chance: people.teams(8, chance),
        move=_bridge,
        seconds=2,
        accent="#7cb8ff",
    ),
)
