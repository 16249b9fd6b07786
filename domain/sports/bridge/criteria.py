"""Tie-breaks that read the figures on bridge cards."""

from collections.abc import Sequence

from roundbook.domain.model.cards import Card, Field
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.working import Working, entry_term
from roundbook.domain.sports.bridge.scoring.exact import ratio, written

_OVER = phrase("bridge.over", "over {0:figure}")


class Figure(Criterion, frozen=True, kw_only=True):
    """One figure, added up over the matches played."""

    figure: str

    def check(self, rules: Rules) -> None:
        if self.figure not in rules.sport.figures:
            raise self.misfit(f"has no meaning in {rules.sport.title.lower()}")

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: _sum(field, field.cards[number], self.figure) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        card, at = field.cards[entrant], field.rules.sport.figures.index(self.figure)
        terms = tuple(entry_term(entry, entry.figures[at]) for entry in card.entries if entry.figures)
        return Working(_sum(field, card, self.figure), terms, self.description)


class Quotient(Figure, frozen=True, kw_only=True):
    """One figure's sum over another's. A divisor of 0 counts as `least`, and with no `least` there is no value."""

    per: str
    times: int = 1
    least: int = 0

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: self._value(field, field.cards[number]) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        card = field.cards[entrant]
        above, below = map(field.rules.sport.figures.index, (self.figure, self.per))
        terms = tuple(
            entry_term(entry, entry.figures[above], _OVER(written(entry.figures[below])))
            for entry in card.entries
            if entry.figures
        )
        return Working(self._value(field, card), terms, self.description, "other")

    def _value(self, field: Field, card: Card) -> Exact | None:
        divisor = _sum(field, card, self.per) or self.least
        return ratio(self.times * _sum(field, card, self.figure), divisor) if divisor else None


def _sum(field: Field, card: Card, figure: str) -> Exact:
    at = field.rules.sport.figures.index(figure)
    return sum([entry.figures[at] for entry in card.entries if entry.figures])


CRITERIA = (
    Figure(
        "imp_difference",
        phrase("imp_difference.title", "IMP difference"),
        phrase("imp_difference.rule", "IMPs won less IMPs lost, in all matches."),
        1,
        figure="imp_margin",
    ),
    Figure(
        "imps_won",
        phrase("imps_won.title", "IMPs won"),
        phrase("imps_won.rule", "The IMPs won in all matches."),
        1,
        figure="imps_for",
    ),
    Quotient(
        "imp_quotient",
        phrase("imp_quotient.title", "IMP quotient"),
        phrase("imp_quotient.rule", "IMPs won divided by IMPs lost, or by 1 if none were lost."),
        1,
        figure="imps_for",
        per="imps_against",
        least=1,
    ),
    Figure(
        "boards_won",
        phrase("boards_won.title", "Boards won"),
        phrase("boards_won.rule", "Boards on which the team did better than its opponents."),
        1,
        figure="boards_won",
    ),
    Figure(
        "board_total",
        phrase("board_total.title", "Board total"),
        phrase("board_total.rule", "The matchpoints or IMPs of all the pair's boards."),
        1,
        figure="board_total",
    ),
    Quotient(
        "percentage",
        phrase("percentage.title", "Percentage"),
        phrase("percentage.rule", "The pair's matchpoints as a percentage of the tops on its boards."),
        1,
        figure="board_total",
        per="tops",
        times=100,
    ),
)
