"""What can happen to the clock."""

from msgspec.structs import replace

from roundbook.domain.clock.timer import Clock, Countdown
from roundbook.domain.messages import Event, Note, Stamp, text_of
from roundbook.domain.state import State
from roundbook.domain.words import counted, listed


def duration(seconds: int) -> str:
    """Give `55 minutes` or `1 hour and 30 seconds`."""
    parts = {"hour": seconds // 3600, "minute": seconds // 60 % 60, "second": seconds % 60}
    return listed(counted(count, unit) for unit, count in parts.items() if count) or "no time"


def time_of_day(state: State, time: int) -> str:
    """A time as the hall's clock shows it."""
    return state.local(time).strftime("%H:%M:%S").removesuffix(":00")


class ClockStarted(Event, frozen=True, tag="clock_started"):
    seconds: int
    at: int | None = None
    """A set time, if it is not to start at once."""

    def apply(self, state: State, stamp: Stamp) -> State:
        return replace(state, clock=state.clock.started(stamp.time, self.at or stamp.time, self.seconds))

    def sentence(self, state: State) -> str:
        how = f"set to start at {time_of_day(state, self.at)}" if self.at else "started"
        return f"The clock was {how}, with {duration(self.seconds)} to play."


class ClockPaused(Event, frozen=True, tag="clock_paused"):
    def apply(self, state: State, stamp: Stamp) -> State:
        return replace(state, clock=replace(state.clock, paused_at=stamp.time))

    def sentence(self, state: State) -> str:
        left = round(state.clock.left(state.time) / 1000)
        return f"The clock was paused with {duration(abs(left))} {'left' if left >= 0 else 'of overtime played'}."


class ClockResumed(Event, frozen=True, tag="clock_resumed"):
    def apply(self, state: State, stamp: Stamp) -> State:
        return replace(state, clock=state.clock.resumed(stamp.time))

    def sentence(self, state: State) -> str:
        return f"The clock was resumed, with time up at {time_of_day(state, state.clock.ends_at)}."


class ClockAdjusted(Event, frozen=True, tag="clock_adjusted"):
    seconds: int

    def apply(self, state: State, stamp: Stamp) -> State:
        clock, change = state.clock, self.seconds * 1000
        return replace(state, clock=replace(clock, ends_at=clock.ends_at + change, length=clock.length + change))

    def sentence(self, state: State) -> str:
        return f"The clock {'gained' if self.seconds > 0 else 'lost'} {duration(abs(self.seconds))}."


class ClockReset(Event, frozen=True, tag="clock_reset"):
    def apply(self, state: State, stamp: Stamp) -> State:
        return replace(state, clock=Clock(countdown=state.clock.countdown))

    def sentence(self, state: State) -> str:
        return "The clock was stopped and reset."


class ExtraTimeSet(Event, frozen=True, tag="extra_time_set"):
    table: int
    seconds: int

    def apply(self, state: State, stamp: Stamp) -> State:
        extra = dict(state.clock.extra) | {self.table: self.seconds * 1000}
        kept = tuple(sorted((table, time) for table, time in extra.items() if time))
        return replace(state, clock=replace(state.clock, extra=kept))

    def sentence(self, state: State) -> str:
        table = state.rules.general.table_name(self.table)
        if not self.seconds:
            return f"The extra time at {table} was taken back."
        return f"Extra time at {table} was set to {duration(self.seconds)}."


class CountdownStarted(Event, frozen=True, tag="countdown_started"):
    ends_at: int
    details: Note | None = None

    def apply(self, state: State, stamp: Stamp) -> State:
        countdown = Countdown(self.ends_at, text_of(self.details), stamp.time)
        return replace(state, clock=replace(state.clock, countdown=countdown))

    def sentence(self, state: State) -> str:
        label = f": {self.details.text}" if self.details else "."
        return f"A countdown to {time_of_day(state, self.ends_at)} was started{label}"


class CountdownCancelled(Event, frozen=True, tag="countdown_cancelled"):
    def apply(self, state: State, stamp: Stamp) -> State:
        return replace(state, clock=replace(state.clock, countdown=None))

    def sentence(self, state: State) -> str:
        return "The countdown was cancelled."
