"""The slow half of following a file, which a worker process does: read it, and work out the difference."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.commands.attendance import Withdrew
from roundbook.domain.commands.reporting import ResultReported
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.commands.standing import StandingSet
from roundbook.domain.model.messages import Command, Context, Recorded
from roundbook.domain.model.refusal import Malformed, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted, listed
from roundbook.domain.sports.bridge.commands.as_it_goes import HoldBoards
from roundbook.projections.live_boards import BoardState
from roundbook.service.formats import pgn_games
from roundbook.service.formats.base import Hints
from roundbook.service.formats.following import boards, section
from roundbook.service.formats.following.plan import Plan, Referral
from roundbook.service.formats.registry import recognise
from roundbook.service.runtime.opening import open_file

FILE_ACTOR = "file:"
"""In the log, this stands before the actor of whoever follows the file."""
FEW = 3
SHARE_THAT_IS_MUCH = 0.1
MOST_UNASKED = 20


class Memory(Struct, frozen=True):
    """What is kept of a section's last reading, so that the next can tell the file's changes from the director's."""

    since: int
    """The position at which the following began."""
    rules: dict[str, Any] | None = None
    """The settings that the file implied."""
    chosen: dict[str, Any] = {}
    """The settings that the user gave, which win over the file's."""
    entrants: dict[str, int] = {}


@dataclass
class Earlier:
    """What the log says has happened since the following began."""

    by_hand: set[int] = field(default_factory=set)
    ruled_on: set[int] = field(default_factory=set)
    reported: set[tuple[str, str]] = field(default_factory=set)

    @staticmethod
    def of(log: Sequence[Recorded], state: Section, since: int) -> "Earlier":
        earlier = Earlier()
        for each in log[since:]:
            event, position = each.event, each.stamp.position
            if each.section != state.id:
                continue
            if not each.stamp.actor.startswith(FILE_ACTOR):
                earlier.by_hand.add(position)
                if isinstance(event, StandingSet | Withdrew):
                    earlier.ruled_on.add(event.entrant)
            elif isinstance(event, ResultReported):
                match = state.matches.get(event.match)
                if match and match.status != "cancelled" and position > state.round(match.round).position:
                    earlier.reported.add((event.match, event.result))
        return earlier


@dataclass
class Difference:
    format: str
    commands: list[Command]
    memory: Memory
    referrals: list[Referral]
    repairs: list[str] = field(default_factory=list)
    removes: int = 0
    removal: str = ""
    """What would be removed or replaced, in words."""
    is_much: bool = False
    boards: dict[str, BoardState] = field(default_factory=dict)


def new_tournament(data: bytes, hints: Hints) -> NewTournament:
    """The tournament to create for a file, with nobody in it."""
    if _is_pgn(data, hints):
        games = _games(data, hints)
        name = games[0].tags.get("event", "").strip("?")[:200] or hints.name
        return NewTournament(
            name=name, preset="chess-dutch", rules={"rounds": None} | hints.rules, private=hints.private
        )
    imported = open_file(data, hints).imported
    assert imported
    return imported.new


def _is_pgn(data: bytes, hints: Hints) -> bool:
    if recognise(data, hints.encoding) is not None and not pgn_games.recognises(data):
        return False
    if not pgn_games.recognises(data):
        detail = "This is no file that can be followed: roundbook follows TRF, USEBIO, PBN, .bws and PGN."
        raise Malformed("unknown_format", f"{detail} Check that it is the right one.")
    return True


def _games(data: bytes, hints: Hints) -> list[pgn_games.Game]:
    if games := pgn_games.read_games(data, hints.encoding):
        return games
    raise Malformed("no_results", "The PGN has no whole game yet. Each needs its players, and ends in a result or *.")


def difference(
    data: bytes, hints: Hints, state: Section, context: Context, memory: Memory, earlier: Earlier, pairs: bool
) -> Difference:
    """With `pairs`, a PGN also gives the entrants and the pairings."""
    if _is_pgn(data, hints):
        plan, games = Plan(state, state, context, earlier.by_hand, earlier.ruled_on), _games(data, hints)
        if pairs and memory.rules is None:
            boards.pair_from(plan, games)
        playing = boards.follow_games(plan, games, earlier.reported)
        return Difference("pgn", plan.commands, memory, plan.referrals, boards=playing)

    chosen = memory.chosen | hints.rules
    opened = open_file(data, Hints(hints.name, hints.encoding, chosen))
    assert opened.imported
    wanted = opened.history.state
    rules = wanted.rules.document
    before = memory.rules or rules
    changed = {key: value for key, value in rules.items() if before.get(key, ...) != value}
    changed |= {key: value for key, value in chosen.items() if memory.chosen.get(key, ...) != value}
    plan = Plan(state, wanted, context, earlier.by_hand, earlier.ruled_on)
    try:
        if opened.format in ("usebio", "pbn") and memory.rules is None and state.rules.sport.family == "bridge":
            plan.do(HoldBoards())  # These files do not say who has yet to play a board.
        section.follow(plan, memory.entrants, changed, opened.imported.referred)
    except Refused as refusal:
        refusal.command = None
        raise
    known = {wanted.id_of(theirs): ours for theirs, ours in plan.numbers.items()}
    removes = plan.lost.total()
    # What a first reading removes was not put there by the file, so any of it is much.
    little = min(MOST_UNASKED, max(FEW, SHARE_THAT_IS_MUCH * section.size_of(state))) if memory.rules else 0
    return Difference(
        opened.format,
        plan.commands,
        replace(memory, rules=rules, chosen=chosen, entrants=known),
        plan.referrals,
        opened.repairs,
        removes,
        listed(counted(count, noun) for noun, count in sorted(plan.lost.items()) if count),
        removes > little,
    )
