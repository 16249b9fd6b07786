"""One board scored across a field of pairs: matchpoints, Butler or cross-IMPs, each mark with its working."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import isqrt
from typing import Literal, NamedTuple

from msgspec import Struct

from roundbook.domain.model.numbers import Exact
from roundbook.domain.sports.bridge.scoring import matchpoints as mp
from roundbook.domain.sports.bridge.scoring.exact import added, nearest, ratio
from roundbook.domain.sports.bridge.scoring.imps import Spread, cross_imp_sum, datum, imps
from roundbook.domain.sports.bridge.scoring.outcomes import (
    AVERAGE,
    Artificial,
    NotPlayed,
    Outcome,
    spreads,
    without_lone_fouls,
)

PairsScoring = Literal["matchpoints", "butler", "cross_imps"]
Rounding = Literal["exact", "0.0001", "0.01", "0.1"]


class Method(Struct, frozen=True, kw_only=True):
    """How a field is scored. `for_victory_points` puts cross-IMPs on the scale of a teams match."""

    scoring: PairsScoring = "matchpoints"
    neuberg: bool = True
    board_rounding: Rounding = "exact"
    butler_drop: int = 1
    average_plus_imps: int = 3
    for_victory_points: bool = False
    cancel_lone_fouls: bool = False


class Mark(NamedTuple):
    """What one side earns on one board, and how.

    `top` is 0 at IMPs. `earned` is the figure among the `actual` results it was compared with, before it was scaled
    to a board of `expected` results and rounded. `award` is an artificial score's percentage, and `varies` says
    that the pair's own average may yet replace it.
    """

    value: Exact
    top: int
    earned: Exact
    actual: int
    expected: int
    datum: int | None = None
    small_group: bool = False
    award: int | None = None
    varies: bool = False


Marks = tuple[Mark, Mark]
"""North-South's and East-West's."""


def results_on(outcomes: Iterable[Outcome]) -> int:
    """How many results a board has. An artificial score is one; a board not played is none."""
    return sum(not isinstance(outcome, NotPlayed) for outcome in outcomes)


def score_board(board: int, lines: Sequence[tuple[Outcome, int]], expected: int, method: Method) -> list[Marks | None]:
    """The marks for each line, or `None` where the board was not played.

    A line is an outcome and its group: on a fouled board, only lines of one group held the same cards.
    `expected` is the number of results on the most-played board.
    """
    if method.cancel_lone_fouls and any(group for _, group in lines):
        lines = without_lone_fouls(lines)
    # Even a big field has few distinct lines, so each is worked out once.
    counts = Counter(lines)
    marks: dict[tuple[Outcome, int], Marks] = {}
    groups: dict[int, dict[Outcome, tuple[Spread, Spread]]] = {}
    for outcome, group in counts:
        if not isinstance(outcome, Artificial | NotPlayed):
            groups.setdefault(group, {})[outcome] = spreads(outcome, board)
    compared = 0
    for group, members in groups.items():
        # The board is scored once for each direction, since a split score differs between them.
        directions = [[(both[side], counts[outcome, group]) for outcome, both in members.items()] for side in (0, 1)]
        actual = sum(count for _, count in directions[0])
        compared += actual
        size = expected if method.neuberg else actual
        north_south = _direction(directions[0], 1, size, len(groups) > 1, method)
        east_west = _direction(directions[1], -1, size, len(groups) > 1, method)
        for outcome, (ns, ew) in members.items():
            marks[outcome, group] = north_south[ns], east_west[ew]
    size = expected if method.neuberg or compared < 2 else compared
    for outcome, group in counts:
        if isinstance(outcome, Artificial):
            first, second = (artificial(share, outcome.variable, size, method) for share in (outcome.ns, outcome.ew))
            marks[outcome, group] = first, second
    return [marks.get(line) for line in lines]


def _direction(
    results: list[tuple[Spread, int]], sign: int, expected: int, fouled: bool, method: Method
) -> dict[Spread, Mark]:
    """The mark for each result, given how many tables had it."""
    actual = sum(count for _, count in results)
    field = {sign * score: count for score, count in mp.frequencies(results).items()}
    own = {result: tuple((sign * score, weight) for score, weight in result) for result, _ in results}
    marks = {}
    if method.scoring == "matchpoints":
        table, top = mp.matchpoints(field), mp.top(expected)
        small = fouled and mp.is_small_group(actual, expected)
        for result, spread in own.items():
            earned = sum(weight * table[score] for score, weight in spread)
            value = (mp.small_group if small else mp.neuberg)(earned, actual, expected)
            marks[result] = Mark(rounded(value, top, method), top, earned, actual, expected, small_group=small)
    elif method.scoring == "butler":
        scaled = {score: ratio(count * expected, actual) for score, count in field.items()}
        par = datum(scaled, method.butler_drop)
        for result, spread in own.items():
            earned = sum(weight * imps(score - par) for score, weight in spread)
            marks[result] = Mark(rounded(earned, 0, method), 0, earned, actual, expected, datum=sign * par)
    else:
        for result, spread in own.items():
            earned = cross_imp_sum(spread, field)
            value = ratio(earned * expected, actual * cross_imp_divisor(expected, method))
            marks[result] = Mark(rounded(value, 0, method), 0, earned, actual, expected)
    return marks


def cross_imp_divisor(results: int, method: Method) -> Exact:
    """The number of comparisons; or, for VPs, the root of r(r-1)/2 for r results, to twelve decimals."""
    if results < 2:
        return 1
    if not method.for_victory_points:
        return results - 1
    return ratio(isqrt(results * (results - 1) // 2 * 10**24), 10**12)


def artificial(share: int, variable: bool, expected: int, method: Method) -> Mark:
    """The mark for an award of so many per cent, on a board of `expected` results."""
    top = mp.top(expected) if method.scoring == "matchpoints" else 0
    value = ratio(share * top, 100) if method.scoring == "matchpoints" else award_imps(share, method.average_plus_imps)
    varies = variable and share != AVERAGE
    return Mark(rounded(value, top, method), top, value, 0, expected, award=share, varies=varies)


def award_imps(share: int, average_plus: int) -> Exact:
    """An artificial score in IMPs: `average_plus` for 60 per cent, and other shares in proportion."""
    return ratio((share - AVERAGE) * average_plus, 10)


def vary(mark: Mark, others: Sequence[Mark], method: Method) -> Mark:
    """Let a variable award follow the pair's average on the boards that it really played (Law 12C2(c))."""
    if not mark.varies or not others:
        return mark
    total, tops = added(other.value for other in others), sum(other.top for other in others)
    if method.scoring == "matchpoints" and not tops:
        return mark
    average = ratio(total * mark.top, tops) if method.scoring == "matchpoints" else ratio(total, len(others))
    follow = max if (mark.award or 0) > AVERAGE else min
    return mark._replace(value=rounded(follow(mark.earned, average), mark.top, method))


def rounded(value: Exact, top: int, method: Method) -> Exact:
    """A board's score as the convention keeps it. To four decimals, halves go away from average; else from zero."""
    if method.board_rounding == "exact":
        return ratio(value, 1)
    average = top // 2 if method.board_rounding == "0.0001" else 0
    return average + nearest(value - average, Fraction(method.board_rounding))
