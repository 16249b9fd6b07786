"""Who meets whom in a round, before it is published.

Reasons and notes are stored in event bodies, so they are phrases, which name an entrant by start number.
"""

from msgspec import Struct

from roundbook.domain.model.bracket import BYE
from roundbook.domain.model.groups import Groups
from roundbook.domain.model.phrases import Words


class Seat(Struct, frozen=True, omit_defaults=True):
    """Who sits in one direction at a table: an entrant, or one of a team's units (its pairs, counted from 1)."""

    entrant: int
    unit: int = 0


class Sitting(Struct, frozen=True, omit_defaults=True):
    """Part of a match that is played at several tables or in halves: one table in one segment."""

    table: int
    seats: tuple[Seat, ...]
    boards: tuple[int, ...] = ()
    segment: int = 1


class Fixture(Struct, frozen=True, omit_defaults=True, gc=False):
    """One match of a draw. The first side has White or is at home; a bye has one side."""

    sides: tuple[int, ...]
    table: int | None = None
    sittings: tuple[Sitting, ...] = ()
    rest: bool = False
    """A bye that the schedule gives everyone in turn, as in a round robin."""
    group: int | None = None
    """Shared by the matches of a triple."""
    result: str | None = None
    """A forfeit that is known beforehand, because a fixed schedule names someone who has withdrawn."""
    reason: Words = ""
    """Why this opponent, this colour or this free round."""
    bye_above: bool = False
    """In a knockout's draw: its one side is on the lower of the two lines."""

    @staticmethod
    def on_lines(pair: tuple[int, int], reason: Words) -> "Fixture":
        """What two neighbouring lines of a knockout's draw come to. One of them may be a bye."""
        return Fixture(tuple(filter(None, pair)), rest=BYE in pair, reason=reason, bye_above=pair[0] == BYE)


class Draw(Struct, frozen=True, omit_defaults=True):
    fixtures: tuple[Fixture, ...]
    notes: tuple[Words, ...] = ()
    """Where the pairing had to compromise."""
    segments: int = 1
    """2 for a round in halves, with a break between them."""
    seed: int | None = None
    """Set by a pairing that used chance."""
    numbers: tuple[int, ...] = ()
    """In a movement, the entrants that it calls 1, 2 and so on. An empty seat is 0."""
    last_round: int | None = None
    """Set by a pairing that has to know which round is the last, and chose one since the rules name none."""
    seeds: tuple[int, ...] = ()
    """In a knockout, those who were seeded, from seed 1 down."""
    groups: Groups = ()
    """A round robin's groups, in the draw that first makes them and in any that adds a late entry."""

    def entrants(self) -> set[int]:
        return {side for fixture in self.fixtures for side in fixture.sides}

    def lines(self) -> tuple[int, ...]:
        """A knockout's first matches and byes, in order, are the lines of its draw."""
        pairs = ((BYE, *each.sides) if each.bye_above else (*each.sides, BYE)[:2] for each in self.fixtures)
        return tuple(side for pair in pairs for side in pair)

    def expected(self) -> set[int]:
        """Those who have a game to play, or a free round that the pairing chose for them."""
        return {side for each in self.fixtures if each.result is None and not each.rest for side in each.sides}
