"""Tie-breaks on what a player brought to the event: the pairing number and the rating."""

from collections.abc import Sequence
from typing import ClassVar

from roundbook.domain.model.cards import Field
from roundbook.domain.model.phrases import phrase, sentences
from roundbook.domain.model.working import Term, Working
from roundbook.domain.sports.chess.columns import pairing_numbers
from roundbook.domain.sports.chess.tiebreaks.base import Fide

_NUMBER = phrase("tpn.number", "pairing number {0}")
_RATED = phrase("rtng.rated", "rated {0}")
_HIDDEN = phrase("rtng.hidden", "the rating is not public")
_AHEAD = phrase("given.ahead", "The value is how many of the field it puts behind them.")
_NOT_ALL = phrase("rtng.not_all", "Not used, since not everyone is rated. RTNG/U1400 would count the unrated as 1400.")


class _Given(Fide, frozen=True):
    """A value is how many of the field stand behind, so that it tells no rating which is kept private."""

    column: ClassVar[bool] = False

    def figures(self, field: Field) -> dict[int, int]:
        """The higher goes first, unless the code has `/R`."""
        raise NotImplementedError

    def term(self, field: Field, entrant: int, value: int) -> Term:
        raise NotImplementedError

    def values(self, field: Field, group: Sequence[int]) -> dict[int, int | None]:
        figures = self.figures(field)
        behind: dict[int, int] = {}
        for count, figure in enumerate(sorted(figures.values(), reverse=self.reverse)):
            behind.setdefault(figure, count)
        return {number: behind[figures[number]] if figures else None for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        if (value := self.values(field, [entrant])[entrant]) is None:
            return Working(None, (), _NOT_ALL, "other")
        return Working(value, (self.term(field, entrant, value),), sentences(self.description, _AHEAD))


class PairingNumber(_Given, frozen=True):
    modifiers: ClassVar[str] = "R"

    def figures(self, field: Field) -> dict[int, int]:
        return {number: -place for number, place in pairing_numbers(field.cards).items()}

    def term(self, field: Field, entrant: int, value: int) -> Term:
        return Term(_NUMBER(-self.figures(field)[entrant]), value, positions=(field.state.entrants[entrant].seeded_at,))


class OwnRating(_Given, frozen=True):
    modifiers: ClassVar[str] = "RU"

    def figures(self, field: Field) -> dict[int, int]:
        ratings = {number: round(field.state.entrants[number].rating or self.stand_in or 0) for number in field.cards}
        return ratings if all(ratings.values()) else {}

    def term(self, field: Field, entrant: int, value: int) -> Term:
        is_shown = field.state.entrants[entrant].rating_shown
        return Term(_RATED(str(self.figures(field)[entrant])) if is_shown else _HIDDEN, value)


TPN = PairingNumber(
    "TPN", phrase("tpn.title", "Pairing number"), phrase("tpn.rule", "The lower pairing number goes first."), 1
)
RTNG = OwnRating("RTNG", phrase("rtng.title", "Rating"), phrase("rtng.rule", "The higher rating goes first."), 1)
