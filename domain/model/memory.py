"""Keeps what was worked out from one state for the next, so that the work after an event follows what it changed.

A section's fields are its *play*, which changes all day, and its *setting*, which is all the rest. A function that is
kept may read the setting freely, and must be given as arguments whatever it depends on in the play. Its last answer is
used again while the setting and those arguments are equal. States share what an event left alone, so nearly every
such comparison is settled by identity. Nothing is ever told what an event did, so an undo is no special case.

An answer is stored together with its arguments, in one step. So a memory may be shared by threads, and by any states.
`remembered` is for work that has no reader, such as a command's. It goes by identity alone.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import compress, count
from operator import attrgetter, is_not
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from roundbook.domain.model.section import Section

P = ParamSpec("P")
T = TypeVar("T")

PLAY = frozenset(
    {"position", "time", "matches", "rounds", "ahead", "issued", "draft", "reported", "bookings", "clock"}
    | {"announcements", "earlier", "alongside", "memory"}
)
Columns = Sequence[Sequence[Any]]

KEPT_SETTINGS = 3
"""A section may also be ranked as it was after an earlier round, or with handicaps."""

Answers = dict[Hashable, Any]
"""One function's last answers, by key, each with the arguments that it was for."""


class Memory:
    """This one keeps nothing. Any two are equal, since a memory is no part of what a state says."""

    def answers(self, state: Section, work: object) -> Answers:
        """Where a function's answers are kept, for the setting of this state."""
        return {}

    def keeping(self, state: Section, work: Callable[Concatenate[Section, P], T]) -> Callable[Concatenate[Any, P], T]:
        def afresh(_key: Hashable, /, *arguments: P.args, **named: P.kwargs) -> T:
            return work(state, *arguments, **named)

        return afresh

    def for_each(
        self, state: Section, key: Hashable, work: Callable[..., T], columns: Columns, common: tuple[object, ...]
    ) -> list[T]:
        answers, one = self.answers(state, work.__code__), partial(work, state, *common)
        known = answers.get(key)
        if known and known[0] == common and list(map(len, known[1])) == list(map(len, columns)):
            found: list[T] = known[2].copy()
            for at in set[int]().union(*map(_differing, known[1], columns)):
                found[at] = one(*[column[at] for column in columns])
        else:
            found = list(map(one, *columns))
        answers[key] = common, columns, found
        return found

    @property
    def unfiltered(self) -> Memory:
        """The memory for states that have yet to pass the visibility filter, whose matches differ from those after."""
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Memory)

    def __hash__(self) -> int:
        return 0

    def __reduce__(self) -> tuple[type[Memory], tuple[()]]:
        """What is kept does not travel to a worker."""
        return Memory, ()


NO_MEMORY = Memory()


class Keeping(Memory):
    """One reader's memory of a tournament."""

    def __init__(self) -> None:
        self._settings: dict[str, list[tuple[object, dict[object, Answers]]]] = {}
        """By section. The one that was used last comes first."""
        self._last: tuple[Callable[[], Section | None], dict[object, Answers]] = lambda: None, {}
        """The state is held weakly. It holds this memory, and the ring would wait for the garbage collector."""

    def answers(self, state: Section, work: object) -> Answers:
        last, by_function = self._last
        if last() is not state:
            by_function = self._under(state)
            self._last = weakref.ref(state), by_function
        return by_function.setdefault(work, {})

    def keeping(self, state: Section, work: Callable[Concatenate[Section, P], T]) -> Callable[Concatenate[Any, P], T]:
        answers = self.answers(state, work)

        def kept(key: Hashable, /, *arguments: Any) -> Any:
            known = answers.get(key)
            if known is not None and known[0] == arguments:
                answers[key] = arguments, known[1]  # They may only be equal, and the next are likelier to be these.
                return known[1]
            answer = work(state, *arguments)  # type: ignore[call-arg]
            answers[key] = arguments, answer
            return answer

        return kept  # type: ignore[return-value]

    @cached_property
    def unfiltered(self) -> Memory:
        return Keeping()

    def _under(self, state: Section) -> dict[object, Answers]:
        setting, settings = _setting_of(type(state))(state), self._settings.get(state.id, [])
        found = next((each for each in settings if each[0] == setting), None) or (setting, {})
        others = [each for each in settings if each is not found]
        self._settings[state.id] = [(setting, found[1]), *others[: KEPT_SETTINGS - 1]]
        return found[1]


def _differing(before: Sequence[object], now: Sequence[object]) -> list[int]:
    others = () if before is now else compress(count(), map(is_not, before, now))
    return [at for at in others if not before[at] == now[at]]  # noqa: SIM201 (a persistent map's `!=` is wrong)


@cache
def _setting_of(kind: Any) -> Callable[[Section], object]:
    """A new field belongs to the setting until it is listed as play, which is the safe side."""
    return attrgetter(*(name for name in kind.__struct_fields__ if name not in PLAY))


class _Question:
    """Two are equal if they read the very same objects. It holds them, so that their ids are not used again."""

    def __init__(self, answer: Callable[[], Any], name: object, reads: tuple[object, ...]) -> None:
        self.answer, self._reads, self._key = answer, reads, (name, *map(id, reads))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Question) and self._key == other._key


@lru_cache(maxsize=1024)
def _answer(question: _Question) -> Any:
    return question.answer()


def remembered(name: object, reads: tuple[object, ...], answer: Callable[[], T]) -> T:
    """`answer()`, unless it is known for an equal name and the same immutable objects. Do not change the result."""
    known: T = _answer(_Question(answer, name, reads))
    return known
