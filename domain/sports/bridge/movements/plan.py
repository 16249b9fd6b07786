"""A pairs movement, and the checks that every movement must pass."""

from collections.abc import Sequence
from typing import NamedTuple

from roundbook.domain.model.refusal import Refused


class Place(NamedTuple):
    """One table in one round. Pairs and board sets count from 1."""

    ns: int
    ew: int
    board_set: int


Movement = tuple[tuple[Place, ...], ...]
"""A row for each round, holding a place for each table."""


def pairs_in(movement: Movement) -> int:
    """How many pairs the movement seats."""
    return 2 * len(movement[0])


def check(movement: Movement) -> None:
    """Refuse a movement unless it seats every pair once a round and repeats no opponent and no board."""
    pairs = pairs_in(movement)
    met: dict[frozenset[int], int] = {}
    played: dict[tuple[int, int], int] = {}
    for number, row in enumerate(movement, 1):
        if 2 * len(row) != pairs:
            raise _fault(f"Round {number} has {len(row)} tables, but round 1 has {pairs // 2}")
        seated: dict[int, int] = {}
        for table, place in enumerate(row, 1):
            where = f"Round {number}, table {table}"
            if place.board_set < 1:
                raise _fault(f"{where}: board sets are numbered from 1")
            for pair in (place.ns, place.ew):
                if not 1 <= pair <= pairs:
                    raise _fault(f"{where}: there is no pair {pair}; number the pairs from 1 to {pairs}")
                if pair in seated:
                    raise _fault(f"{where}: pair {pair} already sits at table {seated[pair]}")
                seated[pair] = table
                if (before := played.setdefault((pair, place.board_set), number)) != number:
                    raise _fault(f"{where}: pair {pair} played board set {place.board_set} in round {before}")
            if (before := met.setdefault(frozenset((place.ns, place.ew)), number)) != number:
                raise _fault(f"{where}: pairs {place.ns} and {place.ew} met in round {before}")


def from_rows(rows: Sequence[Sequence[Sequence[int]]]) -> Movement:
    """A checked movement from rounds of `[ns, ew, board set]`. Without a set, round n plays set n."""
    if not rows or not rows[0]:
        raise _fault("It has no tables")
    for number, row in enumerate(rows, 1):
        for table, cell in enumerate(row, 1):
            if len(cell) not in (2, 3):
                raise _fault(f"Round {number}, table {table}: give North-South, East-West and perhaps a board set")
    movement = tuple(
        tuple(Place(cell[0], cell[1], cell[2] if len(cell) == 3 else number) for cell in row)
        for number, row in enumerate(rows, 1)
    )
    check(movement)
    return movement


def from_text(text: str) -> Movement:
    """A checked movement from lines of round, table, North-South, East-West and, if boards travel, the board set.

    The lines may come straight from a spreadsheet: any usual separator, titles above them, and sets as letters.
    """
    cells: dict[int, dict[int, list[int]]] = {}
    for line_number, line in enumerate(text.splitlines(), 1):
        words = line.translate(_SEPARATORS).split()
        if not words or (not cells and not all(word.isdecimal() for word in words[:2])):
            continue
        if len(words) == 5 and len(words[4]) == 1 and "A" <= words[4].upper() <= "Z":
            words[4] = str(ord(words[4].upper()[0]) - ord("A") + 1)
        if len(words) not in (4, 5) or not all(word.isdecimal() and len(word) < 5 for word in words):
            raise _fault(f"Line {line_number} should hold a round, a table, two pair numbers and perhaps a board set")
        number, table, *cell = map(int, words)
        if cells.setdefault(number, {}).setdefault(table, cell) is not cell:
            raise _fault(f"Line {line_number} gives round {number}, table {table} a second time")
    for number in range(1, len(cells) + 1):
        if number not in cells:
            raise _fault(f"Round {number} is missing")
        for table in range(1, len(cells[number]) + 1):
            if table not in cells[number]:
                raise _fault(f"Round {number} lacks table {table}")
    return from_rows([[cell for _, cell in sorted(tables.items())] for _, tables in sorted(cells.items())])


_SEPARATORS = str.maketrans(dict.fromkeys(',;|"\ufeff\u200b', " "))


def _fault(cause: str) -> Refused:
    return Refused("bad_movement", f"The movement table cannot be played. {cause}.", "movement")
