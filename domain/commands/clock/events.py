"""What can happen to the clock."""

from msgspec.structs import replace

from roundbook.domain.model.changes import Change
from roundbook.domain.model.clock import Clock, Countdown
from roundbook.domain.model.in_play import current_clock, current_number
from roundbook.domain.model.messages import Event, Note, Stamp, text_of
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted, listed


def duration(seconds: int) -> str:
    """Give `55 minutes` or `1 hour and 30 seconds`."""
    parts = {"hour": seconds // 3600, "minute": seconds // 60 % 60, "second": seconds % 60}
    return listed(counted(count, unit) for unit, count in parts.items() if count) or "no time"


def time_of_day(state: Section, time: int) -> str:
    """A time as the hall's clock shows it."""
    return state.local(time).strftime("%H:%M:%S").removesuffix(":00")


class ClockEvent(Event, frozen=True):
    def depends_on(self, change: Change) -> bool:
        return change.stage or "clock" in change.fields


class ClockStarted(ClockEvent, frozen=True, tag="clock_started"):
    seconds: int
    at: int | None = None
    """A set time, if it is not to start at once."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        clock = current_clock(state).started(stamp.time, self.at or stamp.time, self.seconds, current_number(state))
        return replace(state, clock=clock)

    def sentence(self, state: Section) -> str:
        how = f"set to start at {time_of_day(state, self.at)}" if self.at else "started"
        return f"The clock was {how}, with {duration(self.seconds)} to play."


class ClockPaused(ClockEvent, frozen=True, tag="clock_paused"):
    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, clock=replace(state.clock, paused_at=stamp.time))

    def sentence(self, state: Section) -> str:
        left = round(state.clock.left(state.time) / 1000)
        return f"The clock was paused with {duration(abs(left))} {'left' if left >= 0 else 'of overtime played'}."


class ClockResumed(ClockEvent, frozen=True, tag="clock_resumed"):
    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, clock=state.clock.resumed(stamp.time))

    def sentence(self, state: Section) -> str:
        return f"The clock was resumed, with time up at {time_of_day(state, state.clock.ends_at)}."


class ClockAdjusted(ClockEvent, frozen=True, tag="clock_adjusted"):
    seconds: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        clock, change = state.clock, self.seconds * 1000
        return replace(state, clock=replace(clock, ends_at=clock.ends_at + change, length=clock.length + change))

    def sentence(self, state: Section) -> str:
        return f"The clock {'gained' if self.seconds > 0 else 'lost'} {duration(abs(self.seconds))}."


class ClockReset(ClockEvent, frozen=True, tag="clock_reset"):
    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, clock=Clock(countdown=state.clock.countdown))

    def sentence(self, state: Section) -> str:
        return "The clock was stopped and reset."


class ExtraTimeSet(ClockEvent, frozen=True, tag="extra_time_set"):
    table: int
    seconds: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        extra = dict(state.clock.extra) | {self.table: self.seconds * 1000}
        kept = tuple(sorted((table, time) for table, time in extra.items() if time))
        return replace(state, clock=replace(state.clock, extra=kept))

    def sentence(self, state: Section) -> str:
        table = state.table_name(self.table)
        if not self.seconds:
            return f"The extra time at {table} was taken back."
        return f"Extra time at {table} was set to {duration(self.seconds)}."


class CountdownStarted(ClockEvent, frozen=True, tag="countdown_started"):
    ends_at: int
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        countdown = Countdown(self.ends_at, text_of(self.details), stamp.time)
        return replace(state, clock=replace(state.clock, countdown=countdown))

    def sentence(self, state: Section) -> str:
        label = f": {self.details.text}" if self.details else "."
        return f"A countdown to {time_of_day(state, self.ends_at)} was started{label}"


class CountdownCancelled(ClockEvent, frozen=True, tag="countdown_cancelled"):
    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, clock=replace(state.clock, countdown=None))

    def sentence(self, state: Section) -> str:
        return "The countdown was cancelled."
