"""Why a match waits."""

from typing import Literal

from msgspec import Struct

from roundbook.domain.model.courts import MINUTE
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.model.section import Section
from roundbook.domain.scheduling.hall import NEVER, Hall
from roundbook.domain.scheduling.queue import Queue
from roundbook.domain.scheduling.tasks import Task

Cause = Literal["away", "held", "time", "follows", "playing", "resting", "limit", "saved", "hours", "court", "call"]

_WITHDRAWN = phrase("courts.why.withdrawn", "{0:name} has withdrawn, so a walkover is due.")
_ABSENT = phrase("courts.why.absent", "{0:name} is marked absent.")
_HELD = phrase("courts.why.held", "The referee has put it on hold.")
_SENT_BACK = phrase("courts.why.sent_back", "It was taken off a court, and waits until {0}.")
_FIXED = phrase("courts.why.fixed", "It starts at {0}.")
_NOT_BEFORE = phrase("courts.why.not_before", "It is not before {0}.")
_FOLLOWS = phrase("courts.why.follows", "It follows match {0} of {1}.")
_LINE_UPS = phrase("courts.why.line_ups", "It waits for the line-ups to be published.")
_IF_NEEDED = phrase("courts.why.if_needed", "It is played only if the tie is still open.")
_PLAYING = phrase("courts.why.playing", "{0} is playing ({1}).")
_RESTING = phrase("courts.why.resting", "{0} rests until {1}.")
_LIMIT = phrase("courts.why.limit", "{0} has had the most matches that a day allows.")
_SAVED = phrase("courts.why.saved", "{0} must be ready for another match at {1}.")
_HOURS = phrase("courts.why.hours", "Play starts at {0}.")
_OWN_COURT = phrase("courts.why.own_court", "It waits for its own court ({0}).")
_ANY_COURT = phrase("courts.why.any_court", "It waits for a free court.")
_NO_COURT = phrase("courts.why.no_court", "No court is open for this draw.")
_CALL = phrase("courts.why.call", "It is ready to be called.")
_COURT = phrase("courts.court", "court {0}")
_ON_DAY = phrase("courts.time_on_day", "{0} on {1:date}")


class Reason(Struct, frozen=True, gc=False):
    cause: Cause
    words: Phrase
    until: int | None = None
    """When it lapses by itself."""


class Reasons:
    """The reasons of one queue at one moment."""

    def __init__(self, queue: Queue, hall: Hall, now: int) -> None:
        self._queue, self._hall, self._now = queue, hall, now
        self._on_court = {person: task.match.table for task in queue.playing if task.match for person in task.people}
        self._due = {task.id for task, _ in queue.calls(now)[0]}
        self._opens = hall.days.open_from(now)
        self._clocks: dict[int, str | Phrase] = {}

    def of(self, task: Task) -> Reason:
        """The most lasting reason comes first."""
        state = self._queue.work[task.section].state
        return self._by_referee(state, task) or self._by_people(state, task) or self._by_courts(state, task)

    def _by_referee(self, state: Section, task: Task) -> Reason | None:
        booking, now = task.booking, self._now
        if task.away:
            return Reason("away", (_WITHDRAWN if state.entrants[task.away].withdrawn else _ABSENT)(task.away))
        if booking.held:
            return Reason("held", _HELD)
        if task.awaits:
            return Reason("held", _LINE_UPS) if task.awaits == "line_ups" else Reason("follows", _IF_NEEDED)
        if booking.at > now:
            words = _FIXED if booking.kind == "fixed" else _NOT_BEFORE
            return Reason("time", words(self._clock(state, booking.at)), booking.at)
        if booking.follows and self._hall.ends.get(booking.follows, (0,))[0] == NEVER:
            section, _, match = booking.follows.partition(":")
            return Reason("follows", _FOLLOWS(match, self._queue.work[section].state.title or state.name))
        if booking.back_at > now:
            return Reason("held", _SENT_BACK(self._clock(state, booking.back_at)), booking.back_at)
        return None

    def _by_people(self, state: Section, task: Task) -> Reason | None:
        hall, now, names = self._hall, self._now, self._queue.cast.names
        for person in task.people:
            if court := self._on_court.get(person):
                return Reason("playing", _PLAYING(names[person], self._court(court)))
        if spent := hall.at_limit(task, now):
            return Reason("limit", _LIMIT(names[spent]), hall.days.tomorrow(now))
        until, person = max(((hall.rested.get(each, 0), each) for each in task.people), default=(0, 0))
        if until > now:
            return Reason("resting", _RESTING(names[person], self._clock(state, until)), until)
        if saved := hall.saved_for(task, now):
            at = saved[1].booking.at
            return Reason("saved", _SAVED(names[saved[0]], self._clock(state, at)), at)
        return None

    def _by_courts(self, state: Section, task: Task) -> Reason:
        if self._opens > self._now:
            return Reason("hours", _HOURS(self._clock(state, self._opens)), self._opens)
        if task.id in self._due:
            return Reason("call", _CALL)
        if court := self._hall.needs(task):
            return Reason("court", _OWN_COURT(self._court(court)))
        has_court = any(not each.closed and each.kept_for in (None, task.section) for each in self._queue.courts.courts)
        return Reason("court", _ANY_COURT if has_court else _NO_COURT)

    def _court(self, number: int) -> str | Phrase:
        name = self._queue.courts.courts[number - 1].name
        return name if self._queue.courts.called(number) == name else _COURT(name)

    def _clock(self, state: Section, time: int) -> str | Phrase:
        """A time is rounded up to the minute, so that it is never too early."""
        if time not in self._clocks:
            local = state.local(-(-time // MINUTE) * MINUTE)
            today = local.date() == state.local(self._now).date()
            self._clocks[time] = f"{local:%H:%M}" if today else _ON_DAY(f"{local:%H:%M}", local.date().isoformat())
        return self._clocks[time]
