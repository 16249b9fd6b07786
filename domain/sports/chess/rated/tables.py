"""FIDE's two tables: from a score to a rating difference, and from a difference to an expected score."""

from bisect import bisect_left
from collections.abc import Sequence

# fmt: off
DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184, 193,
    202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589,
    677, 800,
)
"""The rating difference for a score of 50 %, 51 %, ... 100 %."""
STEPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179, 188, 197,
    206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619,
    735,
)
"""The stronger player expects 0.50, and 0.01 more for each of these that the difference exceeds."""
# fmt: on


def expected(lead: int) -> int:
    """The expected score, in hundredths, of a player who is rated so much above the opponent."""
    gain = bisect_left(STEPS, abs(lead))
    return 50 + gain if lead > 0 else 50 - gain


def mean(values: Sequence[int]) -> int:
    """Rounded half up."""
    return (2 * sum(values) + len(values)) // (2 * len(values))


def difference(percent: int) -> int:
    return DIFFERENCES[percent - 50] if percent >= 50 else -DIFFERENCES[50 - percent]


def performance(opponents: Sequence[int], scores: Sequence[int]) -> int:
    """From the opponents' ratings, and the hundredths scored against each."""
    return mean(opponents) + difference(mean(scores))


def perfect_performance(opponents: Sequence[int], score: int) -> int:
    """The lowest rating that expects at least this many hundredths. For none, 800 below the weakest opponent."""
    lowest = min(opponents) - 800
    tried = range(lowest, max(opponents) + 801)
    return lowest + bisect_left(tried, score, key=lambda rating: sum(expected(rating - each) for each in opponents))
