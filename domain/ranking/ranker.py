"""Apply criteria in order, each within the groups that are still tied."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress, count, groupby
from math import inf
from operator import attrgetter, eq, is_not, itemgetter
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from roundbook.domain.model.cards import Card, Field, NoPlace
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.section import Section

T = TypeVar("T")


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
        self._shared: dict[object, Any] = {}
        cards = self.field.cards
        for number in state.keeping(_stand_bys)(None):
            self.field.amend(number, no_place=cards[number].no_place or NoPlace.STAND_BY)
        self.values: dict[str, Values] = _absolute_values(state, self.field, self.criteria)
        """By criterion. A relative one has values only for those who were tied when its turn came."""

        by_seed = sorted(cards.values(), key=attrgetter("seed"))
        divisions: defaultdict[str, list[int]] = defaultdict(list)
        for card in by_seed:
            if everyone or card.no_place is None:
                divisions[card.division].append(card.entrant)
        self._divisions = list(divisions.values())
        self.places: list[Place] = []
        for division in self._divisions:
            self.places += self._placed(division)
        if len(self.places) < len(cards):
            self.places += [Place(card.entrant, None) for card in by_seed if card.no_place]

    def shared(self, compute: Callable[["Ranking"], T]) -> T:
        """`compute(self)`, worked out once however many views need it."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        found: T = self._shared[compute]
        return found

    def value(self, criterion: Criterion, entrant: int) -> Exact | None:
        return self.values[criterion.key].get(entrant)

    def place_of(self, entrant: int) -> Place:
        return self.places[self.index[entrant]]

    @cached_property
    def index(self) -> dict[int, int]:
        """Where each entrant stands in `places`."""
        return dict(zip(map(attrgetter("entrant"), self.places), count(), strict=False))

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

    @cached_property
    def _ties(self) -> list[list[list[int]]]:
        """The groups before each criterion's turn. Only an explanation needs them."""
        ties = [self._divisions]
        for criterion in self.criteria[:-1]:
            ties.append([part for group in ties[-1] for part in self._split(group, [criterion])])
        return ties[: len(self.criteria)]

    def _placed(self, division: list[int]) -> list[Place]:
        """Criteria that do not depend on who is tied are applied together, in one sort."""
        order, ranks = division.copy(), [1] * len(division)
        ties = [(0, len(order))] if len(order) > 1 else []
        for relative, alike in groupby(self.criteria, attrgetter("relative")):
            for run in ([each] for each in alike) if relative else [list(alike)]:
                tied, ties = ties, []
                for start, end in tied:
                    group = order[start:end]
                    if relative:
                        self.values[run[0].key] |= run[0].values(self.field, group)  # type: ignore[operator]
                    order[start:end], keys = self._sorted(group, run)
                    ranks[start:end] = range(start + 1, end + 1)
                    for first, last in _level(keys):
                        ranks[start + first : start + last] = [start + first + 1] * (last - first)
                        ties.append((start + first, start + last))
        return list(map(Place, order, ranks))

    def _split(self, group: list[int], criteria: Sequence[Criterion]) -> list[list[int]]:
        order, keys = self._sorted(group, criteria)
        return [[number for number, _ in part] for _, part in groupby(zip(order, keys, strict=True), itemgetter(1))]

    def _sorted(self, group: list[int], criteria: Sequence[Criterion]) -> tuple[list[int], list[tuple[object, ...]]]:
        """The group from the best down, and what each was sorted by. Those who are level stay in their order."""
        columns = [
            _comparable(list(map(self.values[each.key].get, group)), each.lower_first)
            for each in criteria
            if each.separates
        ]
        keys = list(zip(*columns, strict=True)) if columns else [()] * len(group)
        order = sorted(range(len(group)), key=keys.__getitem__, reverse=True)
        return list(map(group.__getitem__, order)), list(map(keys.__getitem__, order))


def _comparable(values: list[Any], lower_first: bool) -> list[Any]:
    """Values in a form of which the greater is the better, and in which none is undefined.

    Fractions compare slowly, so their nearest floats go first. Only where those are equal do the fractions decide.
    """
    if set(map(type, values)) <= {int}:
        return [-value for value in values] if lower_first else values
    signed = [None if value is None else -value for value in values] if lower_first else values
    return [(-inf, 0) if value is None else (value.numerator / value.denominator, value) for value in signed]


def _level(keys: list[Any]) -> list[list[int]]:
    """The start and end of each run of two or more equal keys."""
    runs: list[list[int]] = []
    for at in compress(count(), map(eq, keys, keys[1:])):
        if runs and runs[-1][1] == at + 1:
            runs[-1][1] += 1
        else:
            runs.append([at, at + 2])
    return runs


def _stand_bys(state: Section) -> list[int]:
    return [each.number for each in state.roster() if each.standing == "stand_by"]


class _Measured(NamedTuple):
    rounds: int
    criteria: Sequence[Criterion]
    cards: dict[int, Card]
    values: dict[str, Values]


def _absolute_values(state: Section, field: Field, criteria: Sequence[Criterion]) -> dict[str, Values]:
    """Everyone's values. Local ones are taken from the reader's last ranking, for all whom no changed card reaches."""
    kept, everyone = state.memory.answers(state, _absolute_values), list(field.cards)
    last: _Measured | None = kept.get(None)
    if last and (last.rounds, last.criteria) != (field.rounds, criteria):
        last = None
    reached = _reached(last.cards, field.cards) if last else everyone
    values: dict[str, Values] = {}
    for each in criteria:
        if each.relative:
            values[each.key] = {}
        elif last and each.local:
            values[each.key] = {**last.values[each.key], **each.values(field, reached)}
        else:
            values[each.key] = each.values(field, everyone)
    kept[None] = _Measured(field.rounds, criteria, field.cards, values)
    return values


def _reached(before: dict[int, Card], now: dict[int, Card]) -> list[int]:
    """Those whose cards differ, and all who have met them. The two hold the same entrants, in the same order."""
    others = compress(now, map(is_not, before.values(), now.values()))
    changed = [number for number in others if before[number] != now[number]]
    if 4 * len(changed) > len(now):
        return list(now)
    met = (card.opponents() for number in changed for card in (before[number], now[number]))
    return list(set(changed).union(*met))
