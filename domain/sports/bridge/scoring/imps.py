"""International matchpoints (Law 78B), for teams, big teams and IMP pairs."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Literal

from roundbook.domain.model.numbers import Exact
from roundbook.domain.sports.bridge.scoring.exact import nearest, ratio

Spread = tuple[tuple[int, Exact], ...]
"""One table's scores, each with its weight. The weights add up to 1; an ordinary result is `((score, 1),)`."""

Frequencies = Mapping[int, Exact]
"""How often each score was made on a board. A weighted score counts in fractions."""

BigTeamScoring = Literal["imps", "ximps", "agg"]

_THRESHOLDS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


def imps(difference: Exact) -> int:
    """The IMPs for a difference in points, with its sign."""
    count = bisect_right(_THRESHOLDS, max(difference, -difference))
    return count if difference >= 0 else -count


def board_points(difference: Exact) -> int:
    """Board-a-match: 2 for a board won, if only by 10 points, 1 for a tie and 0 for a loss."""
    return 2 if difference > 0 else 1 if difference == 0 else 0


def compare(ours: Sequence[Spread], theirs: Sequence[Spread], convert: Callable[[Exact], int] = imps) -> Exact:
    """Convert the difference between two sums of tables. Weighted scores are converted first and weighted after."""
    if len(ours) == len(theirs) == len(ours[0]) == len(theirs[0]) == 1:
        return convert(ours[0][0][0] - theirs[0][0][0])
    differences: dict[int, Exact] = {0: 1}
    for sign, spread in [*((1, table) for table in ours), *((-1, table) for table in theirs)]:
        before, differences = differences, {}
        for (so_far, chance), (score, weight) in product(before.items(), spread):
            total = so_far + sign * score
            differences[total] = differences.get(total, 0) + chance * weight
    return ratio(sum(convert(difference) * weight for difference, weight in differences.items()), 1)


def datum(frequencies: Frequencies, drop: int = 1) -> int:
    """Butler's datum: the mean without the `drop` highest and lowest results, to the nearest 10.

    Fewer are dropped where nothing would be left.
    """
    results = sum(frequencies.values())
    drop = min(drop, max(0, (results - 1) // 2))
    total: Exact = 0
    below: Exact = 0
    for score, count in sorted(frequencies.items()):
        total += score * max(0, min(below + count, results - drop) - max(below, drop))
        below += count
    return int(nearest(ratio(total, results - 2 * drop), 10))


def cross_imp_sum(own: Spread, field: Frequencies) -> Exact:
    """A table's IMPs against every other table, added up. `field` includes the table itself.

    A weighted score's comparisons with itself cancel out, so nothing needs leaving out.
    """
    return sum(weight * count * imps(score - other) for score, weight in own for other, count in field.items())
