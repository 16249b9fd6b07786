"""Keep the last few answers worked out from a state. States never change, so this saves time and alters nothing."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from roundbook.domain.model.section import Section

T = TypeVar("T")


def same_play(one: Section, other: Section) -> bool:
    """Whether two states are sure to be scored alike."""
    same = one.matches is other.matches and one.rules is other.rules and one.entrants is other.entrants
    return same and one.finished == other.finished and one.rounds == other.rounds


class Recent(Generic[T]):
    """For work on a whole field that is asked for match by match, or event by event."""

    def __init__(self, alike: Callable[[Section, Section], bool]) -> None:
        self._alike = alike
        self._answers: deque[tuple[Section, T]] = deque(maxlen=8)

    def get(self, state: Section, work: Callable[[], T]) -> T:
        for known, answer in tuple(self._answers):
            if self._alike(known, state):
                return answer
        answer = work()
        self._answers.appendleft((state, answer))
        return answer
