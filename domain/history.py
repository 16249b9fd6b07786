"""A tournament's events, with its state at any position or time."""

import bisect
from collections.abc import Iterable, Iterator

from roundbook.domain.clock.steps import Step
from roundbook.domain.engine import MOST_SAID, evolve, replay
from roundbook.domain.messages import Recorded
from roundbook.domain.refusal import Unknown
from roundbook.domain.state import State
from roundbook.domain.tournament.warnings import warnings_about

_STRIDE = 256
"""How far apart the remembered states are. States share most of their memory, so these cost little."""


class History:
    """Grows only. `recorded[p - 1]` is the event at position p."""

    def __init__(self, recorded: Iterable[Recorded], state: State | None = None) -> None:
        self.recorded = list(recorded)
        self.state = state or replay(self.recorded)
        self._stepped = [each.stamp for each in self.recorded if each.stamp.step]
        self._marks: list[State] = []
        self._last = self.state

    def extend(self, recorded: Iterable[Recorded], state: State | None = None) -> None:
        """Add events. Give the state after them if it is already known."""
        new = list(recorded)
        self.state = state or replay(new, self.state)
        self.recorded += new
        self._stepped += [each.stamp for each in new if each.stamp.step]

    def until(self, position: int) -> "History":
        """A copy that ends at a position and never grows, which another thread may therefore read."""
        copy = History(self.recorded[:position], self.state_at(position))
        copy._marks = self._marks[: (position - 1) // _STRIDE + 1]
        return copy

    def state_at(self, position: int) -> State:
        """The state just after a position, under the rules in force then."""
        if position == self.state.position:
            return self.state
        if not 1 <= position < self.state.position:
            detail = f"There is no position {position}: the log runs from 1 to {self.state.position}."
            raise Unknown("unknown_position", detail, "at")
        start = self._last if 0 <= position - self._last.position < _STRIDE else self._mark((position - 1) // _STRIDE)
        self._last = replay(self.recorded[start.position : position], start)
        return self._last

    def steps_after(self, position: int, unrecorded: Step | None = None) -> list[Step]:
        """The steps of the machine's clock since a position, ending with one that no event has recorded yet."""
        steps = [*(stamp.step for stamp in self._stepped if stamp.position > position), unrecorded]
        return [step for step in steps if step]

    def time_of(self, position: int, unrecorded: Step | None = None) -> int:
        """The time by which an event had been written, allowing for later steps. It never falls as positions rise."""
        time = self.recorded[position - 1].stamp.time
        for step in self.steps_after(position, unrecorded):
            time = step.latest(time)
        return time

    def position_at(self, time: int, unrecorded: Step | None = None) -> int:
        """The last position at or before a time, or 0 if the tournament did not exist yet."""
        positions = range(1, len(self.recorded) + 1)
        return bisect.bisect_right(positions, time, key=lambda position: self.time_of(position, unrecorded))

    def walk(self, after: int = 0, until: int | None = None) -> Iterator[tuple[Recorded, State]]:
        """Each event past `after` and up to `until`, with the state just after it."""
        state = None
        for index in range(after, min(len(self.recorded), self.state.position if until is None else until)):
            each = self.recorded[index]
            state = self.state_at(index + 1) if state is None else evolve(state, each)
            yield each, state

    def sentences(self, first: int, last: int) -> tuple[str, ...]:
        """What `execute` said of the events from `first` to `last`."""
        events = self.walk(first - 1, min(last, first - 1 + MOST_SAID))
        return tuple(each.event.sentence(state) for each, state in events)

    def warnings(self, first: int, last: int) -> tuple[str, ...]:
        """What `execute` warned of after the events from `first` to `last`."""
        return warnings_about(self.state_at(last), [each.event for each in self.recorded[first - 1 : last]])

    def _mark(self, index: int) -> State:
        """The state at position `index * _STRIDE + 1`."""
        marks = self._marks
        if not marks:
            marks.append(replay(self.recorded[:1]))
        while len(marks) <= index:
            marks.append(replay(self.recorded[marks[-1].position : marks[-1].position + _STRIDE], marks[-1]))
        return marks[index]
