"""Exact scores. Floats added in another order can differ, which would split a true tie, so scoring has none."""

from fractions import Fraction
from functools import lru_cache

from roundbook.domain.model.refusal import Refused

Exact = int | Fraction

POINT = 100
"""Scores are counted in hundredths of a point."""


@lru_cache(maxsize=256)
def hundredths(points: float, field: str = "points") -> int:
    """Read a number that a user gave, such as 0.5."""
    exact = Fraction(str(points)) * POINT
    if exact.denominator != 1:
        raise Refused("too_precise", f"{points} has more than two decimals. Round it to hundredths.", field)
    return exact.numerator


def rounded(value: Exact) -> int:
    """The nearest whole number, with halves away from zero as in every sport's rules (and unlike `round`)."""
    whole = (2 * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    return whole if value >= 0 else -whole


def shown(value: Exact, scale: int = POINT, decimals: int = 4) -> int | float:
    """A value as a JSON number. `projections/figures.py` writes such a number for reading.

    A value just short of a half-hundredth stays short of it: 53.82496 is 53.8249, as 53.825 would be posted 53.83.
    """
    if value % scale == 0:
        return int(value // scale)
    step: int = 10**decimals
    if isinstance(value, int) and step % scale == 0:
        return value / scale
    exact = Fraction(value * step, scale)
    nearest = rounded(exact)
    if decimals == 4 and nearest % 100 == 50 and abs(nearest) > abs(exact):
        nearest = int(exact)
    return nearest / step
