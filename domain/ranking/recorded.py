"""Criteria that read an order someone recorded: a play-off, lots, or the seeding."""

from collections.abc import Sequence
from typing import ClassVar

from roundbook.domain.model.cards import Field
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.rulings import Order
from roundbook.domain.model.working import Term, Working

_NONE = phrase("order.none", "Not used: none is recorded for this tie.")
_AHEAD = phrase("order.ahead", "ahead of {0} of the other {1}")
_SEEDED = phrase("seed.seeded", "seed {0}")


class RecordedOrder(Criterion, frozen=True):
    """An entrant's value is the number of the tied whom they came ahead of."""

    relative: ClassVar[bool] = True
    column: ClassVar[bool] = False

    def values(self, field: Field, group: Sequence[int]) -> Values:
        found = self._order(field, group)
        if found is None:
            return {}
        places = found[1]
        ordered = sorted((number for number in group if number in places), key=places.__getitem__)
        return dict.fromkeys(group, 0) | {number: len(group) - 1 - i for i, number in enumerate(ordered)}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        found = self._order(field, group)
        if found is None:
            return Working(None, (), _NONE, "other")
        value = self.values(field, group)[entrant]
        term = Term(_AHEAD(int(value or 0), len(group) - 1), value, positions=(found[0].position,))
        return Working(value, (term,), self.description)

    def _order(self, field: Field, group: Sequence[int]) -> tuple[Order, dict[int, int]] | None:
        for order, places in field.shared(_newest_first):
            if order.kind == self.key and self.fits(order, places, field, group):
                return order, places
        return None

    def fits(self, order: Order, places: dict[int, int], field: Field, group: Sequence[int]) -> bool:
        raise NotImplementedError


def _newest_first(field: Field) -> list[tuple[Order, dict[int, int]]]:
    return [(order, {each: i for i, each in enumerate(order.entrants)}) for order in reversed(field.state.orders)]


class Lots(RecordedOrder, frozen=True):
    def fits(self, order: Order, places: dict[int, int], field: Field, group: Sequence[int]) -> bool:
        """Lots hold from the round in which they were drawn, for any tie wholly within the draw."""
        return order.round <= field.rounds and all(number in places for number in group)


class Playoff(RecordedOrder, frozen=True):
    def fits(self, order: Order, places: dict[int, int], field: Field, group: Sequence[int]) -> bool:
        """A play-off settles the one table that it was played for, and only while its players are level."""
        return order.round == field.rounds and places.keys() <= set(group)


class Seed(Criterion, frozen=True):
    column: ClassVar[bool] = False

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: -field.cards[number].seed for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        seed = field.cards[entrant].seed
        term = Term(_SEEDED(seed), -seed, positions=(field.state.entrants[entrant].seeded_at,))
        return Working(-seed, (term,), self.description)


PLAYOFF = Playoff(
    "playoff",
    phrase("playoff.title", "Play-off"),
    phrase("playoff.rule", "The recorded order of a play-off; any who took no part follow."),
    scale=1,
)
LOTS = Lots(
    "lots",
    phrase("lots.title", "Lots"),
    phrase("lots.rule", "The order in which lots were drawn. Until they are, a tie is shared."),
    scale=1,
)
SEED = Seed("seed", phrase("seed.title", "Seed"), phrase("seed.rule", "The better seed goes first."), scale=1)
