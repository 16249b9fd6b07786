"""Reading figures back from what an outlet shows."""

import math
import re
from fractions import Fraction

WRITTEN = [
    (2.5, 0, "2½"),
    (0.5, 0, "½"),
    (-0.5, 0, "−½"),
    (10, 0, "10"),
    (0, 0, "0"),
    (2.25, 0, "2.25"),
    (12345.67, 0, "12345.67"),
    (14.2, 2, "14.20"),
    (53.125, 2, "53.13"),
    (1.005, 2, "1.01"),
    (-1.005, 2, "−1.01"),
    (-0.001, 2, "0.00"),
    (None, 2, ""),
]
"""A value, a sport's `score_decimals`, and the score as it is written."""


def read(cell):
    """The number in a cell, or `None` if it holds anything else."""
    text = str(cell).strip().rstrip("*").replace("−", "-").replace("½", ".5")
    return Fraction(text) if re.fullmatch(r"-?\d*\.?\d+", text) else None


def posted(value, decimals):
    """The value itself, or in a sport that posts so many decimals, rounded with halves away from zero."""
    if not decimals:
        return value
    return Fraction(math.floor(abs(value) * 10**decimals + Fraction(1, 2)), 10**decimals) * (1 if value > 0 else -1)
