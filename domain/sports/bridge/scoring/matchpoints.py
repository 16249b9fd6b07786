"""Matchpoints (Law 78A): 2 for each result beaten and 1 for each tied, and Neuberg's formula for short boards."""

from collections.abc import Iterable

from roundbook.domain.model.numbers import Exact
from roundbook.domain.sports.bridge.scoring.exact import ratio
from roundbook.domain.sports.bridge.scoring.imps import Frequencies, Spread


def frequencies(results: Iterable[tuple[Spread, int]]) -> dict[int, Exact]:
    """Count a board's scores, from each result and the tables that had it. Weights are fractional frequencies."""
    counted: dict[int, Exact] = {}
    for spread, tables in results:
        for score, weight in spread:
            counted[score] = counted.get(score, 0) + tables * weight
    return counted


def matchpoints(field: Frequencies) -> dict[int, Exact]:
    """What each score earns among these results."""
    earned: dict[int, Exact] = {}
    below: Exact = 0
    for score, count in sorted(field.items()):
        earned[score] = 2 * below + count - 1
        below += count
    return earned


def top(results: int) -> int:
    """The most that a result can earn on a board with so many results."""
    return 2 * (results - 1)


def neuberg(earned: Exact, actual: int, expected: int) -> Exact:
    """Scale matchpoints earned among `actual` results to a board that has `expected`."""
    return earned if actual == expected else ratio((earned + 1) * expected, actual) - 1


def is_small_group(actual: int, expected: int) -> bool:
    """Whether a fouled board's group is too small for Neuberg: 2 or 3 results, and at most a third of the field."""
    return actual in (2, 3) and 3 * actual <= expected


def small_group(earned: Exact, actual: int, expected: int) -> Exact:
    """Matchpoints in such a group: 65 and 55 per cent for two results; 70, 60 and 50 for three."""
    lowest = 55 if actual == 2 else 50
    return ratio((lowest + 5 * earned) * top(expected), 100)
