"""What FIDE's tie-breaks share: codes with modifiers, and the worth of a win and a draw."""

import re
from fractions import Fraction
from functools import cache
from typing import ClassVar, Self

from msgspec.structs import replace

from roundbook.domain.model.cards import ByEntrant, Entry, Field, Kind
from roundbook.domain.model.criterion import Criterion
from roundbook.domain.model.numbers import POINT, Exact, shown
from roundbook.domain.model.phrases import phrase, sentences
from roundbook.domain.model.rules import Rules

_UNRATED = phrase("fide.unrated", "The unrated count as {0}.")
_MEDIAN = phrase("fide.median", "{0} median {1}")
_CUT = phrase("fide.cut", "{0} cut {1}")
_ENDS_OUT = phrase(
    "fide.ends_out", "The lowest and the highest are left out.", "The lowest and the highest {0} are left out."
)
_SWITCHES = {
    "P": ("forfeits_played", phrase("fide.forfeits_played", "A forfeit counts as a game against that opponent.")),
    "F": ("fore", phrase("fide.fore", "Every game of the last round counts as a draw.")),
    "R": ("reverse", phrase("fide.reverse", "The order is reversed.")),
}
_LIMIT_PERCENT = phrase("fide.limit_percent", "The limit is {0} % in place of half.")
_LIMIT_MOVED = phrase("fide.limit_moved", "The limit is moved by {0}.")
_LOWEST_OUT = phrase("fide.lowest_out", "The lowest is left out.", "The lowest {0} are left out.")


_MODIFIER = re.compile(r"[CM][1-9]|U[1-9][0-9]{2,3}|[PFR]|L[1-9][0-9]?|L[+-][0-9]{1,2}(?:\.[0-9])?")


class Fide(Criterion, frozen=True):
    low: int = 0
    """How many of the least significant values are cut."""
    high: int = 0
    stand_in: int | None = None
    """The rating that the unrated are given."""
    forfeits_played: bool = False
    fore: bool = False
    reverse: bool = False
    limit_percent: int = 50
    limit_moved: int = 0
    """Hundredths that are added to Koya's limit."""

    modifiers: ClassVar[str] = ""
    """The letters that the code takes: C cut, M median, U stand-in rating, L limit, and those of `_SWITCHES`."""

    def variant(self, code: str) -> Criterion | None:
        """FIDE writes `BH-C1` in its handbook and `BH/C1` in its files. Both are read."""
        name, *given = re.split("/|(?<![/-]L)-", code.upper())
        kinds = [modifier[:1].replace("M", "C") for modifier in given]
        known = all(_MODIFIER.fullmatch(modifier) and modifier[0] in self.modifiers for modifier in given)
        if name != self.key or not known or len(set(kinds)) < len(kinds):
            return None
        found = self
        for modifier in sorted(given):
            found = found.modified(modifier)
        return found

    def modified(self, modifier: str) -> Self:
        letter, key = modifier[0], f"{self.key}/{modifier}"
        if letter in _SWITCHES:
            switch, words = _SWITCHES[letter]
            return replace(self, key=key, description=sentences(self.description, words), **{switch: True})
        if modifier[1] in "+-":  # L+1 counts half-points, and L+1.0 points.
            moved = int(Fraction(modifier[1:]) * (POINT if "." in modifier else POINT // 2))
            description = sentences(self.description, _LIMIT_MOVED(shown(moved)))
            return replace(self, key=key, description=description, limit_moved=moved)
        count = int(modifier[1:])
        if letter == "L":
            description = sentences(self.description, _LIMIT_PERCENT(count))
            return replace(self, key=key, description=description, limit_percent=count)
        if letter == "U":
            description = sentences(self.description, _UNRATED(count))
            return replace(self, key=key, description=description, stand_in=count)
        high = count if letter == "M" else 0
        title = (_MEDIAN if high else _CUT)(self.title, count)
        cut = (_ENDS_OUT if high else _LOWEST_OUT)(count)
        return replace(self, key=key, title=title, description=sentences(self.description, cut), low=count, high=high)


def all_play_all(rules: Rules) -> bool:
    """Whether the pairings are fixed beforehand, which changes how unplayed rounds count."""
    return not rules.pairing.needs_results


def win_points(field: Field) -> Exact:
    return field.rules.sport.unplayed(Kind.FULL_BYE).points


def draw_points(field: Field) -> Exact:
    return field.rules.sport.unplayed(Kind.HALF_BYE).points


def counting(field: Field) -> ByEntrant[list[Entry]]:
    """The lines of each card that count: not a game in play, nor one against a player who has been struck out."""
    cards, in_play = field.cards, Kind.OPEN
    struck = {number for number, card in cards.items() if card.no_place and card.struck_out}

    @cache
    def lines(number: int) -> list[Entry]:
        own = [each for each in cards[number].entries if each.kind is not in_play]
        return [each for each in own if each.opponent not in struck] if struck else own

    return lines


def at_the_board(field: Field) -> dict[int, list[tuple[Entry, int]]]:
    """Each player's finished games, with the opponent. A forfeit is not one."""
    played, lines = Kind.PLAYED, field.shared(counting)
    return {
        number: [(each, each.opponent) for each in lines(number) if each.kind is played and each.opponent is not None]
        for number in field.cards
    }


def half_up(total: Exact, count: Exact) -> int:
    """A quotient to the nearest whole number, with halves upward."""
    return int((2 * total + count) // (2 * count))
