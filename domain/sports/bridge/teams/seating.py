"""Where teams sit. Each four has a home table, where its first pair stays North-South; its second pair travels."""

from collections.abc import Sequence
from typing import NamedTuple

from roundbook.domain.model.draw import Fixture, Seat, Sitting
from roundbook.domain.model.phrases import Words


class Four(NamedTuple):
    """A team of four, or one of a big team's. `index` counts a big team's fours from 0."""

    entrant: int
    table: int
    index_in_team: int = 0

    def pair(self, number: int) -> Seat:
        """Its pair 1 or 2. A big team's pairs are numbered straight through."""
        return Seat(self.entrant, 2 * self.index_in_team + number)


def halves(first: int, boards: int, segments: int) -> list[tuple[int, ...]]:
    """A round's boards for each segment. An odd board goes to the first half."""
    numbers = tuple(range(first, first + boards))
    middle = (boards + 1) // 2
    return [numbers] if segments == 1 else [numbers[:middle], numbers[middle:]]


def two_tables(home: Four, away: Four, boards: tuple[int, ...], segment: int, switched: bool) -> tuple[Sitting, ...]:
    """The home four's table, then the away four's. When `switched`, the away pairs have changed direction."""
    staying, travelling = (2, 1) if switched else (1, 2)
    return (
        Sitting(home.table, (home.pair(1), away.pair(travelling)), boards, segment),
        Sitting(away.table, (away.pair(staying), home.pair(2)), boards, segment),
    )


def triple(teams: Sequence[int], first: int, boards: int, group: int, reason: Words) -> list[Fixture]:
    """Three half-matches. North-South stay and East-West move: A-C, B-A and C-B first, then A-B, B-C and C-A.

    Each half-match is played at one table in each half, so each needs boards of its own. The third set lies beyond
    the boards that the rest of the field plays.
    """
    half = boards // 2
    fixtures = []
    for index, start in enumerate((first, first + half, first + boards)):
        home, away = (Four(team, team) for team in (teams[index], teams[(index + 1) % 3]))
        second_half, first_half = two_tables(home, away, tuple(range(start, start + half)), 1, switched=False)
        sides = (home.entrant, away.entrant)
        fixtures.append(Fixture(sides, home.table, (first_half, second_half), group=group, reason=reason))
    return fixtures
