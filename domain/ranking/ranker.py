"""Apply criteria in order, each within the groups that are still tied."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from roundbook.domain.model.cards import Field, NoPlace
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.section import Section


class Place(Struct, frozen=True, gc=False):
    entrant: int
    rank: int | None
    """Shared by those whom nothing separates, and `None` for the unranked."""


class Step(Struct, frozen=True):
    """A criterion, and the tie to which it was applied."""

    criterion: Criterion
    group: list[int]


class Ranking:
    """The table after `rounds` rounds (by default all so far), under the state's criteria or the given ones.

    With `everyone`, those who have no place are ranked all the same, as a pairing needs.
    """

    def __init__(
        self,
        state: Section,
        rounds: int | None = None,
        criteria: Sequence[Criterion] | None = None,
        *,
        everyone: bool = False,
    ) -> None:
        self.field: Field = state.rules.sport.score(state, len(state.rounds) if rounds is None else rounds)
        state.rules.pairing.amend(self.field)
        self.criteria = state.rules.criteria if criteria is None else criteria
        self.values: dict[str, Values] = {}
        """By criterion. A relative one has values only for those who were tied when its turn came."""
        self._ties: list[list[list[int]]] = []

        cards = self.field.cards
        by_seed = sorted(cards, key=lambda number: cards[number].seed)
        divisions: dict[str, list[int]] = {}
        for number in by_seed:
            if state.entrants[number].standing == "stand_by" and cards[number].ranked:
                cards[number].no_place = NoPlace.STAND_BY
            if everyone or cards[number].ranked:
                divisions.setdefault(cards[number].division, []).append(number)
        groups = list(divisions.values())
        for criterion in self.criteria:
            self._ties.append(groups)
            groups = self._apply(criterion, groups)
        unplaced = [] if everyone else [Place(number, None) for number in by_seed if not cards[number].ranked]
        self.places = [*self._places(groups), *unplaced]

    def value(self, criterion: Criterion, entrant: int) -> Exact | None:
        return self.values[criterion.key].get(entrant)

    def place_of(self, entrant: int) -> Place:
        return self.places[self.index[entrant]]

    @cached_property
    def index(self) -> dict[int, int]:
        """Where each entrant stands in `places`."""
        return {place.entrant: i for i, place in enumerate(self.places)}

    def ties_before(self, criterion: Criterion) -> list[list[int]]:
        """The groups of two or more that were still level when a criterion's turn came."""
        return [group for group in self._ties[self.criteria.index(criterion)] if len(group) > 1]

    def steps(self, first: int, second: int) -> list[Step]:
        """The criteria that two entrants went through together. Unless they share a place, the last one decided."""
        steps = []
        for criterion, groups in zip(self.criteria, self._ties, strict=True):
            group = next((group for group in groups if first in group), [])
            if second in group and criterion.separates:
                steps.append(Step(criterion, group))
        return steps

    def _apply(self, criterion: Criterion, groups: list[list[int]]) -> list[list[int]]:
        values: Values
        if criterion.relative:
            tied = (group for group in groups if len(group) > 1)
            values = {number: value for tie in tied for number, value in criterion.values(self.field, tie).items()}
        else:
            values = criterion.values(self.field, list(self.field.cards))
        self.values[criterion.key] = values
        if not criterion.separates:
            return groups
        split: list[list[int]] = []
        for group in groups:
            if len(group) == 1:
                split.append(group)
            else:
                split += _split(group, values, criterion.lower_first)
        return split

    def _places(self, groups: list[list[int]]) -> Iterator[Place]:
        ahead: dict[str, int] = {}
        for group in groups:
            division = self.field.cards[group[0]].division
            rank = ahead.get(division, 0) + 1
            ahead[division] = rank - 1 + len(group)
            for number in group:
                yield Place(number, rank)


def _split(group: list[int], values: Values, lower_first: bool) -> list[list[int]]:
    if len(group) == 2 and (first := values.get(group[0])) is not None and (second := values.get(group[1])) is not None:
        apart = [group[:1], group[1:]]
        return [group] if first == second else apart if (first < second) == lower_first else apart[::-1]
    level: dict[Exact, list[int]] = {}
    undefined = []
    for number in group:
        value = values.get(number)
        if value is None:
            undefined.append(number)
        else:
            level.setdefault(value, []).append(number)
    ordered = [level[value] for value in sorted(level, reverse=not lower_first)]
    return [*ordered, undefined] if undefined else ordered
