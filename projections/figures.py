"""How a figure is written for reading. Outlets lay this text out, and never round a number themselves.

Each function takes a number as the API gives it. The pages' `figures.js` has the same functions, and a test holds the
two together.
"""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

Number = int | float


def plain(value: Number | None, decimals: int = 0) -> str:
    """Every decimal that the value has, or exactly as many as given, with halves rounded away from zero.

    A missing value is empty, never 0. The text is ASCII, so that a program can read it.
    """
    if value is None:
        return ""
    exact = Decimal(str(value))
    exact = exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP) if decimals else exact.normalize()
    return format(exact or abs(exact), "f")


def column(values: Sequence[Number | None], decimals: int = 0) -> list[str]:
    """Plain figures that line up: all with the given decimals, or else with as many as the longest needs."""
    decimals = decimals or max((len(plain(each).partition(".")[2]) for each in values), default=0)
    return [plain(each, decimals) for each in values]


def in_full(value: Number | None) -> str:
    """A tie-break or a rating, with every decimal, since the last one may be what decides."""
    return plain(value).replace("-", "−")


def number(value: Number | None, decimals: int = 0) -> str:
    """Points, with at most two decimals, or exactly as many as given."""
    text = plain(value, decimals or 2).replace("-", "−")
    return text if decimals else text.rstrip("0").rstrip(".")


def score(value: Number | None, decimals: int = 0) -> str:
    """As players write it: `2½`, or `14.20` in a sport whose `score_decimals` is 2."""
    text = number(value, decimals)
    return text if decimals else re.sub(r"(?:(^|−)0)?\.5$", r"\1½", text)
