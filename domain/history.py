"""A tournament's events, with its state at any position or time."""

import bisect
import copy
from collections.abc import Iterable, Iterator

from roundbook.domain.commands.warnings import warnings_after
from roundbook.domain.engine import MOST_SAID, replay
from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.language import ENGLISH, Language
from roundbook.domain.model.messages import Recorded, Retraction
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.replay import advance
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament

_STRIDE = 256
"""How far apart the remembered states are. States share most of their memory, so these cost little."""
_RECENT = 256
"""How many of the latest requests' states are kept, so that a delayed reader need not replay them."""


class _Log:
    """The events, and some of the tournaments that they led to."""

    def __init__(self, recorded: list[Recorded], tournament: Tournament) -> None:
        self.recorded, self.tournament = recorded, tournament
        self.marks: list[Tournament] = []
        self.recent: dict[int, Tournament] = {}
        self.stepped = [each.stamp for each in recorded if each.stamp.step]
        self._last = tournament

    def until(self, position: int) -> "_Log":
        """It shares the marks, so that whoever replays a stretch does so for all."""
        then, other = self.at(position), copy.copy(self)
        other.recorded, other.tournament, other._last = self.recorded[:position], then, then
        other.stepped = [stamp for stamp in self.stepped if stamp.position <= position]
        return other

    def at(self, position: int) -> Tournament:
        if position == self.tournament.position:
            return self.tournament
        if not 1 <= position < self.tournament.position:
            detail = f"There is no position {position}: the log runs from 1 to {self.tournament.position}."
            raise Unknown("unknown_position", detail, "at")
        last = self.recent.get(position) or self._last
        start = last if 0 <= position - last.position < _STRIDE else self._mark((position - 1) // _STRIDE)
        self._last = last = advance(start, self.recorded, position)
        return last

    def _mark(self, index: int) -> Tournament:
        """The tournament at position `index * _STRIDE + 1`."""
        marks = self.marks
        while (known := len(marks)) <= index:
            mark = advance(marks[known - 1], self.recorded, known * _STRIDE + 1) if known else replay(self.recorded[:1])
            marks[known : known + 1] = [mark]  # Another thread may have added the same one meanwhile.
        return marks[index]


class History:
    """A whole log, read from the side of one section: the first, or the one chosen with `of`. It only grows."""

    def __init__(self, recorded: Iterable[Recorded], tournament: Tournament | None = None) -> None:
        events = list(recorded)
        self._log = _Log(events, tournament or replay(events))
        self.section = self.tournament.first.id

    def of(self, section: str | None) -> "History":
        """The same log, from the side of a section that a user named."""
        other = copy.copy(self)
        other.section = self.tournament.section(section).id
        return other

    @property
    def recorded(self) -> list[Recorded]:
        """The events of every section. `recorded[p - 1]` is the one at position p."""
        return self._log.recorded

    @property
    def tournament(self) -> Tournament:
        return self._log.tournament

    @property
    def state(self) -> Section:
        return self.tournament.section(self.section)

    def extend(self, recorded: Iterable[Recorded], tournament: Tournament | None = None) -> None:
        """Add events. Give the tournament after them if it is already known."""
        log, new = self._log, list(recorded)
        log.recent[log.tournament.position] = log.tournament
        if len(log.recent) > _RECENT:
            del log.recent[next(iter(log.recent))]
        log.tournament = tournament or advance(log.tournament, log.recorded + new, len(log.recorded) + len(new))
        log.recorded += new
        log.stepped += [each.stamp for each in new if each.stamp.step]

    def until(self, position: int) -> "History":
        """A copy that ends at a position and never grows, which another thread may therefore read."""
        other = copy.copy(self)
        other._log = self._log.until(position)
        return other

    def tournament_at(self, position: int) -> Tournament:
        """The tournament just after a position, under the rules in force then."""
        return self._log.at(position)

    def state_at(self, position: int) -> Section:
        """The section just after a position."""
        if (state := self.tournament_at(position).sections.get(self.section)) is None:
            detail = f'There was no section "{self.section}" at position {position}. Choose a later one.'
            raise Unknown("unknown_position", detail, "at")
        return state

    def steps_after(self, position: int, unrecorded: Step | None = None) -> list[Step]:
        """The steps of the machine's clock since a position, ending with one that no event has recorded yet."""
        steps = [*(stamp.step for stamp in self._log.stepped if stamp.position > position), unrecorded]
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

    def concerns(self, recorded: Recorded) -> bool:
        """Whether an event belongs to this section, or to all of them. An undo belongs wherever its events did."""
        event = recorded.event
        if recorded.section == self.section or event.wide:
            return True
        return isinstance(event, Retraction) and any(map(self.concerns, self.recorded[event.first - 1 : event.last]))

    def walk(self, after: int = 0, until: int | None = None) -> Iterator[tuple[Recorded, Section]]:
        """Each event of the section past `after` and up to `until`, with the section just after it."""
        for each, tournament in self._walk(after, until):
            if self.concerns(each) and (state := tournament.sections.get(self.section)):
                yield each, state

    def sentence(self, recorded: Recorded, language: Language = ENGLISH) -> str:
        """An event of any section in plain words."""
        return recorded.sentence(self.tournament_at(recorded.stamp.position), language)

    def sentences(self, first: int, last: int) -> tuple[str, ...]:
        """What `execute` said of the events from `first` to `last`."""
        events = self._walk(first - 1, min(last, first - 1 + MOST_SAID))
        return tuple(each.sentence(tournament) for each, tournament in events)

    def warnings(self, first: int, last: int) -> tuple[str, ...]:
        """What `execute` warned of after the events from `first` to `last`."""
        return warnings_after(self.tournament_at(last), self.recorded[first - 1 : last])

    def _walk(self, after: int, until: int | None) -> Iterator[tuple[Recorded, Tournament]]:
        log, then = self.recorded, None
        for position in range(after + 1, min(len(log), len(log) if until is None else until) + 1):
            then = self.tournament_at(position) if then is None else advance(then, log, position)
            yield log[position - 1], then
