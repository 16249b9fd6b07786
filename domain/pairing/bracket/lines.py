"""Who takes which line of a draw. Lines count from 1 here, as on a draw sheet; 1 and 2 meet, 3 and 4, and so on."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal

from roundbook.domain.model.bracket import BYE

Method = Literal["standard", "bwf", "itf", "ittf"]

_SEEDS_FROM = {97: 32, 48: 16, 24: 8, 12: 4, 2: 2}


def size_for(entrants: int) -> int:
    """The number of lines: the next power of two."""
    return 1 << max(entrants - 1, 1).bit_length()


def usual_seeds(entrants: int) -> int:
    """How many a federation's draw seeds, by the ITF's table."""
    return next(seeds for least, seeds in _SEEDS_FROM.items() if entrants >= least)


def standard_order(size: int) -> list[int]:
    """The seed on each line. The best two can meet only in the final, the best four in the semi-finals, and so on."""
    order = [1]
    while len(order) < size:
        order = [seed for each in order for seed in (each, 2 * len(order) + 1 - each)]
    return order


def seed_lines(size: int, method: Method) -> list[list[int]]:
    """The lines of seed 1, of seed 2, of seeds 3-4, of seeds 5-8 and so on, up to half the draw."""
    groups, part = [[1], [size]], size // 2
    while part > 2:
        group = []
        for line in sorted(line for each in groups for line in each):
            top = (line - 1) // part * part + 1
            free = range(top + part // 2, top + part) if line < top + part // 2 else range(top, top + part // 2)
            if method == "bwf" or (method == "itf" and len(groups) == 2):
                group.append(free[0] if top <= size // 2 else free[-1])
            else:
                group.append(free[-1] if line < free[0] else free[0])
        groups.append(group)
        part //= 2
    return groups


def bwf_byes(size: int) -> list[int]:
    """The lines that take byes, in order: beside each seed's line, from the top and the bottom in turn."""
    top = [line + 1 for group in seed_lines(size, "bwf") for line in group if line <= size // 2 and size > 2]
    return [line for each in top for line in (each, size + 1 - each)]


def draw_lines(
    field: Sequence[int],
    method: Method,
    chance: Random,
    seeds: int | None = None,
    clubs: Mapping[int, int] | None = None,
) -> list[int]:
    """The entrant or `BYE` on each line, given the field from the best seed down."""
    size = size_for(len(field))
    if method == "standard":
        return [field[seed - 1] if seed <= len(field) else BYE for seed in standard_order(size)]
    seeded = field[: min(seeds or usual_seeds(len(field)), max(2, size // 2))]
    places = [line for group in seed_lines(size, method) for line in chance.sample(group, len(group))]
    sheet = _Sheet(size, chance, clubs or {})
    for line, entrant in zip(places, seeded, strict=False):
        sheet.put(line, entrant)
    byes = size - len(field)
    fixed = bwf_byes(size) if method == "bwf" else [_beside(line) for line in places[: len(seeded)]]
    for line in fixed[:byes]:
        sheet.put(line, BYE)
    for _ in range(byes - len(fixed)):
        sheet.put(sheet.line_for_bye(), BYE)
    unseeded = chance.sample(field[len(seeded) :], len(field) - len(seeded))
    members = Counter((clubs or {}).values())
    for entrant in sorted(unseeded, key=lambda each: -members[(clubs or {}).get(each, 0)]):
        sheet.put(sheet.line_for(entrant), entrant)
    return [sheet.lines[line] for line in range(1, size + 1)]


def _beside(line: int) -> int:
    return line + 1 if line % 2 else line - 1


class _Sheet:
    """A draw that is being filled. Its parts are numbered as in a heap: 1 is the whole, 2 and 3 are the halves."""

    def __init__(self, size: int, chance: Random, clubs: Mapping[int, int]) -> None:
        self.lines: dict[int, int] = {}
        self._size, self._chance, self._clubs = size, chance, clubs
        self._taken: Counter[int] = Counter()
        self._byes: Counter[int] = Counter()
        self._mates: defaultdict[int | None, Counter[int]] = defaultdict(Counter)

    def put(self, line: int, entrant: int) -> None:
        self.lines[line] = entrant
        part = self._size + line - 1
        while part:
            self._taken[part] += 1
            self._byes[part] += entrant == BYE
            self._mates[self._clubs.get(entrant)][part] += entrant in self._clubs
            part //= 2

    def line_for_bye(self) -> int:
        """By lot, evenly over the halves, the quarters and so on. No two byes meet, since they fill under half."""
        return self._descend(self._byes)

    def line_for(self, entrant: int) -> int:
        """By lot, in the half, the quarter and so on that has the fewest of their club."""
        return self._descend(self._mates[self._clubs.get(entrant)])

    def _descend(self, crowding: Counter[int]) -> int:
        part, span = 1, self._size
        while span > 1:
            span //= 2
            free = {half: span - self._taken[half] for half in (2 * part, 2 * part + 1) if self._taken[half] < span}
            least = min(crowding[half] for half in free)
            halves = [half for half in free if crowding[half] == least]
            (part,) = self._chance.choices(halves, [free[half] for half in halves])
        return part - self._size + 1
