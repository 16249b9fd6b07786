"""What a ranking criterion must say."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import Words
from roundbook.domain.model.refusal import Refused

if TYPE_CHECKING:
    from roundbook.domain.model.cards import Field
    from roundbook.domain.model.rules import Rules
    from roundbook.domain.model.sport import Sport
    from roundbook.domain.model.working import Working

Values = Mapping[int, Exact | None]


class Criterion(Struct, frozen=True):
    """Higher is better, and `None` (undefined) sorts last."""

    key: str
    title: Words
    description: Words
    scale: int = POINT
    """What a value is divided by to be shown: 1 for a count."""

    separates: bool = True
    """False for a score that is only shown, as in a knockout."""
    relative: ClassVar[bool] = False
    """Whether a value depends on who else is tied, as a mutual result does."""
    local: ClassVar[bool] = False
    """Whether a value reads no play but the entrant's card, their opponents' cards and the number of rounds.

    After a result, such values are worked out again only for its players and for those who have met them.
    """
    lower_first: ClassVar[bool] = False
    """True for the rare value of which less is better, as a board count."""
    column: ClassVar[bool] = True
    """Whether a table shows the values."""

    def values(self, field: Field, group: Sequence[int]) -> Values:
        """A value for each of `group`: one tie for a relative criterion, and any entrants for the others."""
        raise NotImplementedError

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        """How `values` arrives at one entrant's value."""
        raise NotImplementedError

    def deciding_title(self, field: Field, pair: tuple[int, int], group: Sequence[int]) -> Words:
        """What set two of a tie apart. A criterion that has steps of its own names the step."""
        return self.title

    def in_words(self, field: Field, entrant: int) -> Words:
        """What an entrant's value stands for, where a figure would say little."""
        return ""

    def variant(self, code: str) -> Criterion | None:
        """The criterion that `code` names, if it is this one or this one with parameters."""
        return self if code.lower() == self.key.lower() else None

    def under(self, sport: Sport) -> Criterion:
        """This criterion in the sport's own words."""
        return self

    def suits(self, sport: Sport) -> bool:
        """Whether it is worth suggesting for a sport of its own folder."""
        return True

    def check(self, rules: Rules) -> None:
        """Refuse a rule set in which this criterion has no meaning."""

    def misfit(self, why: str) -> Refused:
        """The refusal for `check` to raise."""
        return Refused("rules_do_not_fit", f"{self.title} {why}. Take it out of the tie-breaks.", "rules.tiebreaks")
