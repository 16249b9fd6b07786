"""The groups of a round robin: their names, and how a field is dealt into them."""

from collections.abc import Sequence
from random import Random
from string import ascii_uppercase

Groups = tuple[tuple[int, ...], ...]
"""Each group's entrants, in the order in which they take the places of its schedule."""


def group_name(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rest, letter = divmod(index, 26)
    return (group_name(rest - 1) if rest else "") + ascii_uppercase[letter]


def dealt(field: Sequence[int], count: int, chance: Random | None = None) -> Groups:
    """Deal the seeds to A, B and so on, and then back. With `chance`, each row after the first is drawn by lot."""
    groups: list[list[int]] = [[] for _ in range(count)]
    for row, start in enumerate(range(0, len(field), count)):
        order = groups[::-1] if row % 2 else groups
        if chance and row:
            order = chance.sample(groups, count)
        for group, entrant in zip(order, field[start : start + count], strict=False):
            group.append(entrant)
    return tuple(map(tuple, groups))


def with_latecomers(groups: Groups, field: Sequence[int]) -> Groups:
    """The groups as they hold this field. Whoever has none yet joins the smallest."""
    present, placed = set(field), group_of(groups)
    kept = [[number for number in group if number in present] for group in groups]
    for number in field:
        if number not in placed:
            min(kept, key=len).append(number)
    return tuple(map(tuple, kept))


def group_of(groups: Groups) -> dict[int, int]:
    """The index of each entrant's group."""
    return {number: index for index, group in enumerate(groups) for number in group}
