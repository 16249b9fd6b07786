"""A result changes one section, so what was worked out for the others is used again."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from roundbook.domain.model.section import Section

T = TypeVar("T")


class _Question:
    """Two are equal if they read the very same objects. It holds them, so that their ids are not used again."""

    def __init__(self, answer: Callable[[], Any], name: object, reads: tuple[object, ...]) -> None:
        self.answer, self._reads, self._key = answer, reads, (name, *map(id, reads))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Question) and self._key == other._key


@lru_cache(maxsize=512)
def _answer(question: _Question) -> Any:
    return question.answer()


def remembered(name: object, reads: tuple[object, ...], answer: Callable[[], T]) -> T:
    """`answer()`, unless it is known for an equal name and the same immutable objects. Do not change the result."""
    known: T = _answer(_Question(answer, name, reads))
    return known


def play_of(state: Section) -> tuple[object, ...]:
    """All of a section that the order of play reads."""
    shape = state.rules, state.led_from, state.bracket, state.rounds
    return *shape, state.matches, state.entrants, state.bookings, state.courts, state.line_ups
