"""Victory point scales. All VPs are in hundredths.

The WBF's formula is irrational, so its tables are worked out in decimals of 40 digits, the same on every machine.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

from msgspec import Struct

from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.phrases import Phrase, Words, phrase
from roundbook.domain.sports.bridge.scoring.exact import nearest, ratio
from roundbook.domain.sports.bridge.words import BOARDS

_CONTINUOUS = phrase("scale.continuous", "the WBF continuous {0}-VP scale for {1}")
_DISCRETE = phrase("scale.discrete", "the WBF discrete {0}-VP scale for {1}")
_HALVED = phrase("scale.halved", "{0}, halved")


_DIGITS = 40


class Scale(Struct, frozen=True):
    """From an IMP margin to VPs: `margins[i]` is the least winning margin that earns `victory_points[i]`."""

    name: Words
    pool: Exact
    margins: tuple[Exact, ...]
    victory_points: tuple[Exact, ...]
    losers: tuple[Exact, ...] = ()
    """The losing side's VPs, where they are not simply the rest of the pool."""

    def award(self, margin: Exact) -> Exact:
        """A side's VPs for its own margin, which is first rounded to a whole IMP, halves away from zero."""
        whole = nearest(margin)
        band = bisect_right(self.margins, max(whole, -whole)) - 1
        if whole >= 0:
            return self.victory_points[band]
        return self.losers[band] if self.losers else self.pool - self.victory_points[band]

    def halved(self) -> "Scale":
        """For a triple's half-match: half the VPs for half the margin, which is how the WBF's own scales halve."""
        margins, winners, losers = (
            tuple(ratio(value, 2) for value in column) for column in (self.margins, self.victory_points, self.losers)
        )
        return Scale(_HALVED(self.name), ratio(self.pool, 2), margins, winners, losers)


def _curve(boards: int, half_match: bool) -> tuple[Decimal, Decimal]:
    """The margin that earns the maximum, and the cube of the golden ratio's inverse."""
    length = Decimal(boards) / 2 if half_match else Decimal(boards)
    return 15 * length.sqrt(), ((Decimal(5).sqrt() - 1) / 2) ** 3


def _name(kind: str, boards: int, half_match: bool) -> Phrase:
    return (_CONTINUOUS if kind == "continuous" else _DISCRETE)(10 if half_match else 20, BOARDS(boards))


@lru_cache(maxsize=256)
def continuous(boards: int, half_match: bool = False) -> Scale:
    """The WBF's scale in hundredths of a VP. A triple's half-match has a pool of 10 and counts half its boards."""
    draw = 500 if half_match else 1000
    with localcontext(prec=_DIGITS):
        blitz, base = _curve(boards, half_match)
        shares = [min(Decimal(1), (1 - base ** (margin / blitz)) / (1 - base)) for margin in range(ceil(blitz) + 1)]
        table = [int((draw + draw * share).to_integral_value(ROUND_HALF_UP)) for share in shares]
    # No IMP may be worth more than the one before it, which rounding can bring about.
    cell = 1
    while cell < len(table) - 1:
        if table[cell + 1] - table[cell] > table[cell] - table[cell - 1]:
            table[cell] += 1
            cell = max(1, cell - 1)
        else:
            cell += 1
    return Scale(_name("continuous", boards, half_match), 2 * draw, tuple(range(len(table))), tuple(table))


@lru_cache(maxsize=256)
def discrete(boards: int, half_match: bool = False) -> Scale:
    """The WBF's scale in whole VPs, which is not the continuous one rounded."""
    draw = 5 if half_match else 10
    with localcontext(prec=_DIGITS):
        blitz, base = _curve(boards, half_match)
        limits = [
            floor(blitz * (1 - (1 - base) * (step + Decimal("0.5")) / draw).ln() / base.ln()) for step in range(draw)
        ]
    # No band may be wider than the next. The band for a draw spans both signs.
    while (band := _first_too_wide(limits)) is not None:
        limits[band] -= 1
    margins = (0, *(limit + 1 for limit in limits))
    victory_points = tuple(100 * (draw + step) for step in range(draw + 1))
    return Scale(_name("discrete", boards, half_match), 200 * draw, margins, victory_points)


def _first_too_wide(limits: Sequence[int]) -> int | None:
    widths = [2 * limits[0] + 1, *(after - before for before, after in pairwise(limits))]
    return next((band for band, (width, following) in enumerate(pairwise(widths)) if width > following), None)


# The English Bridge Union's 20-VP scale for Swiss pairs. For matches of up to so many boards: the highest percentage,
# in hundredths, that earns a draw, one VP more, two more and so on.
_SWISS_PAIRS = {
    4: (5092, 5280, 5471, 5670, 5880, 6108, 6363, 6661, 7036, 7595),
    6: (5078, 5239, 5402, 5572, 5751, 5945, 6162, 6417, 6737, 7213),
    9: (5065, 5198, 5333, 5474, 5623, 5783, 5964, 6175, 6440, 6835),
    13: (5054, 5165, 5278, 5395, 5519, 5653, 5804, 5980, 6201, 6530),
    19: (5045, 5138, 5232, 5330, 5434, 5545, 5671, 5818, 6003, 6278),
    27: (5038, 5116, 5194, 5277, 5363, 5457, 5562, 5685, 5840, 6071),
    39: (5032, 5097, 5163, 5232, 5304, 5383, 5471, 5574, 5704, 5897),
    55: (5027, 5081, 5137, 5195, 5256, 5321, 5395, 5482, 5591, 5753),
}


def percentage_award(percent: Exact, boards: int) -> int:
    """Swiss pairs: the VPs for a match's percentage. A value on a boundary takes the VP nearer the average.

    A match longer than any published row takes the last row.
    """
    limits = _SWISS_PAIRS[next((most for most in _SWISS_PAIRS if boards <= most), max(_SWISS_PAIRS))]
    above = int(nearest((percent - 50) * 100))
    steps = bisect_left(limits, 5000 + abs(above))
    return 1000 + 100 * (steps if above >= 0 else -steps)
