"""Drawing those who come from groups, so that two of one group meet again as late as they can."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from random import Random

from roundbook.domain.model.bracket import BYE
from roundbook.domain.model.groups import Groups, group_of
from roundbook.domain.pairing.bracket.lines import Method, seed_lines, size_for, standard_order
from roundbook.domain.pairing.graphs import heaviest_matching


def seeded_apart(field: Sequence[int], groups: Groups, chance: Random | None = None) -> list[int]:
    """The field in the order of the standard draw's seeds. Each of `groups` is given from its winner down.

    The winners keep their seeds. Each later seed goes to the first free entrant of the next place who has no group mate
    in that half; from the third place on, in that quarter. With `chance`, lots give the order among equals.
    """
    size, group = size_for(len(field)), group_of(groups)
    depth = {number: at for own in groups for at, number in enumerate(own)}
    line_of = {seed: line for line, seed in enumerate(standard_order(size))}
    mates: defaultdict[int | None, list[int]] = defaultdict(list)
    order: list[int] = []
    for place, run in groupby(field, key=lambda number: depth.get(number, -1)):
        tier = list(run)
        lines = [line_of[seed] for seed in range(len(order) + 1, len(order) + len(tier) + 1)]
        if chance:
            # Winners are drawn as seeds are: 3-4 among themselves, then 5-8.
            band = {number: at.bit_length() if place < 1 else 0 for at, number in enumerate(tier, len(order))}
            tier = sorted(chance.sample(tier, len(tier)), key=band.__getitem__)
        if place > 0:
            costs = [[_nearness(line, mates[group[number]], size, place) for number in tier] for line in lines]
            tier = [tier[at] for at in _cheapest(costs)]
        for number, line in zip(tier, lines, strict=True):
            mates[group.get(number)].append(line)
        order += tier
    return order


def _nearness(line: int, others: list[int], size: int, place: int) -> int:
    """Nothing for a line whose half (or quarter, or eighth) has no group mate, and more the sooner two would meet."""
    late_enough = size.bit_length() - place.bit_length()
    early = (late_enough - (line ^ other).bit_length() for other in others)
    return sum(16**rounds for rounds in early if rounds > 0)


def _cheapest(costs: list[list[int]]) -> list[int]:
    """A column for each row. Taking the first that fits nearly always works, and a matching mends it if not."""
    free = list(range(len(costs)))
    taken = [free.pop(min(range(len(free)), key=lambda at: row[free[at]])) for row in costs]
    if not any(row[column] for row, column in zip(costs, taken, strict=True)):
        return taken
    count, dearest = len(costs), max(map(max, costs))
    edges = [(row, count + at, dearest + 1 - cost) for row, own in enumerate(costs) for at, cost in enumerate(own)]
    best = [column - count for _, column in heaviest_matching(2 * count, edges, most_pairs=True)]
    return min(taken, best, key=lambda columns: sum(row[at] for row, at in zip(costs, columns, strict=True)))


def lines_for(order: Sequence[int], method: Method) -> list[int]:
    """The standard draw of these seeds, with its parts turned over so that the seeds lie on a federation's lines."""
    size = size_for(len(order))
    seeds = standard_order(size)
    if method != "standard":
        bands = {line - 1: band for band, lines in enumerate(seed_lines(size, method)) for line in lines}
        seeds = _turned(seeds, [bands.get(line, size) for line in range(size)])
    return [order[seed - 1] if seed <= len(order) else BYE for seed in seeds]


def _turned(seeds: list[int], bands: list[int]) -> list[int]:
    if (half := len(seeds) // 2) == 0:
        return seeds
    top, bottom = sorted((seeds[:half], seeds[half:]), key=min, reverse=min(bands[:half]) > min(bands[half:]))
    return _turned(top, bands[:half]) + _turned(bottom, bands[half:])
