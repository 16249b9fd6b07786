"""What is stored of a match in play, and the changes that a scorer can make to it."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.matches import Match
from roundbook.domain.model.refusal import Conflict, Refused

STREAM = "live"
MOST_GAINS = 2000
KEPT_KEYS = 4

Gain = tuple[int, int]
Side = Literal[0, 1]
Points = Annotated[int, Meta(ge=0, le=10_000)]


class Tally(Struct, frozen=True, omit_defaults=True):
    """The stream keeps every version, so gains are packed: `aab3` is two points to side 0, then 3 to side 1."""

    first: int
    """The entrant who was side 0, in case the sides are later turned round."""
    packed: str = ""
    keys: tuple[str, ...] = ()
    """Digests of the last few idempotency keys."""
    second: int | None = None
    """The other entrant, since an undo can give the match's id to another pairing. Older tallies lack it."""

    @staticmethod
    def of(match: Match, gains: Sequence[Gain], keys: tuple[str, ...]) -> "Tally":
        packed = "".join(f"{'ab'[side]}{'' if points == 1 else points}" for side, points in gains)
        return Tally(match.sides[0], packed, keys[-KEPT_KEYS:], match.sides[1])

    def gains(self, match: Match) -> list[Gain]:
        if not {self.first, self.second or self.first} <= set(match.sides):
            return []
        letters = "ab" if match.sides[0] == self.first else "ba"
        return [(letters.index(side), int(points or 1)) for side, points in re.findall(r"([ab])(\d*)", self.packed)]


class Change(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True):
    played: Annotated[int, Meta(ge=0, description="A guard: how many gains the sender thinks are stored.")] | None = (
        None
    )
    sides: Annotated[tuple[str, ...], Meta(max_length=2, description="A guard: who is playing.")] | None = None

    def applied(self, gains: list[Gain]) -> list[Gain]:
        raise NotImplementedError


class Score(Change, frozen=True, tag="score"):
    """A side won a rally, a game or a board. A flat board is 0 points to either side."""

    side: Side
    points: Points = 1

    def applied(self, gains: list[Gain]) -> list[Gain]:
        if len(gains) >= MOST_GAINS:
            raise Refused("too_many_gains", f"A live score holds {MOST_GAINS} rallies at most. Record the result.")
        return [*gains, (self.side, self.points)]


class Undo(Change, frozen=True, tag="undo"):
    """Take back the last gain."""

    def applied(self, gains: list[Gain]) -> list[Gain]:
        if not gains:
            raise Conflict("nothing_to_undo", "Nothing has been scored in this match, so there is nothing to undo.")
        return gains[:-1]


class Set(Change, frozen=True, tag="set"):
    """Replace all the gains. Sending it twice does no harm, which suits a pad that has been offline."""

    gains: Annotated[list[tuple[Side, Points]], Meta(max_length=MOST_GAINS)]

    def applied(self, gains: list[Gain]) -> list[Gain]:
        return list(self.gains)


AnyChange = Score | Undo | Set
