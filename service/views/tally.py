"""What is stored of a match in play, and the changes that a scorer can make to it."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.matches import Match
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section

STREAM = "live"
MOST_GAINS = 2000
KEPT_KEYS = 4

Gain = tuple[int, int]
Side = Literal[0, 1]
Points = Annotated[int, Meta(ge=0, le=10_000)]


class LiveTally(Struct, frozen=True, omit_defaults=True):
    """The stream keeps every version, so gains are packed: `aab3` is two points to side 0, then 3 to side 1."""

    first: int
    """The entrant who was side 0, in case the sides are later turned round."""
    packed: str = ""
    keys: tuple[str, ...] = ()
    """Digests of the last few idempotency keys."""
    since: int = 0
    """The position of the match's latest event when scoring began. It is 0 in stored format 1."""

    @staticmethod
    def of(match: Match, gains: Sequence[Gain], keys: tuple[str, ...], since: int = 0) -> "LiveTally":
        packed = "".join(f"{'ab'[side]}{'' if points == 1 else points}" for side, points in gains)
        return LiveTally(match.sides[0], packed, keys[-KEPT_KEYS:], since or match.position)

    def is_for(self, match: Match, state: Section, undone: frozenset[int]) -> bool:
        """A match's id is used again once its publication is undone, and the new match must not inherit the score."""
        if not self.since:
            return self.first in match.sides
        return self.since not in undone and self.since >= state.round(match.round).position

    def gains(self, match: Match) -> list[Gain]:
        letters = "ab" if match.sides[0] == self.first else "ba"
        return [(letters.index(side), int(points or 1)) for side, points in re.findall(r"([ab])(\d*)", self.packed)]


class ScoreChange(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True):
    played: Annotated[int, Meta(ge=0, description="A guard: how many gains the sender thinks are stored.")] | None = (
        None
    )
    sides: Annotated[tuple[str, ...], Meta(max_length=2, description="A guard: who is playing.")] | None = None

    def applied(self, gains: list[Gain]) -> list[Gain]:
        raise NotImplementedError


class AddGain(ScoreChange, frozen=True, tag="score"):
    """A side won a rally, a game or a board. A flat board is 0 points to either side."""

    side: Side
    points: Points = 1

    def applied(self, gains: list[Gain]) -> list[Gain]:
        if len(gains) >= MOST_GAINS:
            raise Refused("too_many_gains", f"A live score holds {MOST_GAINS} rallies at most. Record the result.")
        return [*gains, (self.side, self.points)]


class UndoGain(ScoreChange, frozen=True, tag="undo"):
    """Take back the last gain."""

    def applied(self, gains: list[Gain]) -> list[Gain]:
        if not gains:
            raise Conflict("nothing_to_undo", "Nothing has been scored in this match, so there is nothing to undo.")
        return gains[:-1]


class SetGains(ScoreChange, frozen=True, tag="set"):
    """Replace all the gains. Sending it twice does no harm, which suits a pad that has been offline."""

    gains: Annotated[list[tuple[Side, Points]], Meta(max_length=MOST_GAINS)]

    def applied(self, gains: list[Gain]) -> list[Gain]:
        return list(self.gains)


AnyChange = AddGain | UndoGain | SetGains
