"""Exact division, rounding to a step, and numbers as scorers print them."""

from collections.abc import Iterable
from fractions import Fraction

from roundbook.domain.model.numbers import Exact, rounded


def ratio(numerator: Exact, denominator: Exact) -> Exact:
    """Divide exactly. A whole answer is an `int`, which is far quicker to add up later."""
    if type(numerator) is int and type(denominator) is int and not numerator % denominator:
        return numerator // denominator
    quotient = numerator if denominator == 1 else Fraction(numerator, denominator)
    return quotient.numerator if quotient.denominator == 1 else quotient


def added(values: Iterable[Exact]) -> Exact:
    """Like `sum`, but reduces the fraction once and not at every step, which is several times quicker."""
    numerator, denominator = 0, 1
    for value in values:
        above, below = value.as_integer_ratio()
        numerator, denominator = numerator * below + above * denominator, denominator * below
    return ratio(numerator, denominator)


def nearest(value: Exact, step: Exact = 1) -> Exact:
    """Round to a multiple of `step`, halves away from zero: -445 to the nearest 10 is -450."""
    return ratio(rounded(Fraction(value, step)) * step, 1)


def written(value: Exact, places: int = 2, *, signed: bool = False) -> str:
    """A number as a scorer prints it: at most `places` decimals, and no trailing zeros."""
    scaled = rounded(value * 10**places)
    whole, part = divmod(abs(scaled), 10**places)
    sign = "-" if scaled < 0 else "+" if signed and scaled else ""
    return f"{sign}{whole}.{part:0{places}}".rstrip("0").rstrip(".")
