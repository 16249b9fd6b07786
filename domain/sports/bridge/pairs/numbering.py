"""Which pair has which number in a movement.

Each round records the numbers that it was drawn with, so that nothing done to a match afterwards can move them. Until
round 2 is published, the seats of round 1 come first: a swap or a late table there simply changes the numbers.
"""

from collections.abc import Callable, Iterator

from roundbook.domain.model.people import Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.movements.plan import Movement

Movements = Callable[[int], Movement]
"""Gives the movement for so many tables, which has no rounds if there is none."""


def numbering(state: Section, movements: Movements) -> tuple[int, ...]:
    """The start numbers of pair 1, pair 2 and so on, two for each table. An empty seat is 0."""
    held = held_numbers(state, movements)
    paired, numbered = _paired(state), set(held.values())
    waiting = [each for each in state.roster() if each.number not in numbered and _counts(state, each, paired)]
    waiting.sort(key=lambda each: (each.number not in paired, each.seed))
    tables = _tables_for(max(len(held) + len(waiting), max(held, default=0)))
    if paired and not can_resize(movements, so_far := _tables_so_far(state), tables, len(state.rounds)):
        tables = so_far
    queue = (each.number for each in waiting)
    return tuple(held.get(number) or next(queue, 0) for number in range(1, 2 * tables + 1))


def held_numbers(state: Section, movements: Movements) -> dict[int, int]:
    """The entrant that holds each pair number, where a published round has settled it."""
    latest = next((played for played in reversed(state.rounds) if played.numbers), None)
    paired = _paired(state)
    recorded = [
        (number, entrant)
        for number, entrant in enumerate(latest.numbers if latest else (), 1)
        if entrant and _counts(state, state.entrants[entrant], paired)
    ]
    seats = list(_seats(state, movements(_tables_so_far(state))))
    first = [] if latest and latest.number > 1 else [claim for played, claim in seats if played == 1]
    held: dict[int, int] = {}
    numbered: set[int] = set()
    for number, entrant in (*first, *recorded, *(claim for _, claim in seats)):
        if number not in held and entrant not in numbered:
            held[number] = entrant
            numbered.add(entrant)
    return held


def in_order_of_matches(state: Section, pairs: tuple[int, ...]) -> list[int]:
    """The pairs as a log that records no numbers has them: by round 1's matches, then by first round and seed."""
    first: dict[int, tuple[int, int]] = {}
    for played in state.rounds:
        for pair in (side for match in state.matches_of(played) for side in match.sides):
            first.setdefault(pair, (played.number, len(first) if played.number == 1 else state.entrants[pair].seed))
    return [*sorted(first, key=first.__getitem__), *(pair for pair in pairs if pair and pair not in first)]


def can_resize(movements: Movements, tables: int, to: int, done: int) -> bool:
    """Whether the rounds so far are also the start of the movement for another number of tables."""
    old, new, shared = movements(tables)[:done], movements(to)[:done], min(tables, to)
    same = all(before[:shared] == after[:shared] for before, after in zip(old, new, strict=False))
    return tables == to or (bool(new) and len(new) >= len(old) and same)


def _tables_for(pairs: int) -> int:
    return (pairs + 1) // 2


def _paired(state: Section) -> set[int]:
    return {side for played in state.rounds for match in state.matches_of(played) for side in match.sides}


def _counts(state: Section, entrant: Entrant, paired: set[int]) -> bool:
    """A number, once played from, is kept after withdrawing. That of a pair who never came is free again."""
    here = bool(entrant.present) if state.rules.general.check_in else entrant.present is not False
    return entrant.number in paired or (here and not entrant.withdrawn and not entrant.removed)


def _tables_so_far(state: Section) -> int:
    """The size of the movement that was last drawn, with the tables that have been added since."""
    for index in reversed(range(len(state.rounds))):
        if numbers := state.rounds[index].numbers:
            since = (match for played in state.rounds[index:] for match in state.matches_of(played))
            return max(
                [len(numbers) // 2, *((match.table or 0) - state.rules.general.tables_before for match in since)]
            )
    return _tables_for(len(_paired(state)))


def _seats(state: Section, movement: Movement) -> Iterator[tuple[int, tuple[int, int]]]:
    """For every seat that was taken: the round, then the number that the movement has there and who sat in it."""
    for played, row in zip(state.rounds, movement, strict=False):
        for match in state.matches_of(played):
            if match.table and 0 <= (index := match.table - state.rules.general.first_table) < len(row):
                for claim in zip(row[index][:2], match.sides, strict=False):
                    yield played.number, claim
