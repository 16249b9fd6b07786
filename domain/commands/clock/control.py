"""The commands that run the clock. One that does not fit what the clock is doing is refused."""

from datetime import datetime, time
from typing import Annotated, ClassVar
from zoneinfo import ZoneInfo

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.clock import events
from roundbook.domain.commands.clock.events import duration, time_of_day
from roundbook.domain.commands.clock.phase import Phase, in_break, phase, play_is_over
from roundbook.domain.commands.clock.sharing import SharedClockCommand, sharing_with
from roundbook.domain.commands.rounds import round_in_play
from roundbook.domain.model.in_play import current_clock, current_number, matches_by_table
from roundbook.domain.model.messages import Command, Context, Event, Note, Placed
from roundbook.domain.model.refusal import Conflict, Malformed, Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import Label, TableNumber

HOUR, WEEK = 3600, 604_800
Seconds = Annotated[int, Meta(ge=1, le=WEEK)]
Moment = Annotated[
    str,
    Meta(
        max_length=40,
        description="A time today, or a date and time. Without an offset, it is in the tournament's time zone.",
        examples=["14:30", "2026-05-09T14:30:00+02:00"],
    ),
]


class StartClock(SharedClockCommand, frozen=True, tag="start_clock"):
    """Start the clock, now or `at` a set time. It runs for `seconds`, the rules' `segment_seconds`, or an hour."""

    needs_a_round: ClassVar[bool] = True
    seconds: Seconds | None = None
    at: Moment | None = None

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        """A section that is late for a shared clock's round joins it. Otherwise all start with the same time."""
        state = tournament.section(self.section)
        own = self.decide(state, context)
        ahead = [each for each in sharing_with(tournament, state) if _is_timing(each, current_number(state), context)]
        if ahead and self.seconds is None and self.at is None:
            clock = current_clock(ahead[0])
            if clock.paused_at is not None:
                raise Conflict("wrong_clock_state", f"The shared clock is paused. Resume it in {ahead[0].title} first.")
            own = [events.ClockStarted(max(1, clock.length // 1000), clock.ends_at - clock.length)]
            return [(state.id, event) for event in own]
        seconds = self.seconds or state.rules.general.segment_seconds or HOUR
        return SharedClockCommand.plan(replace(self, seconds=seconds), tournament, context)

    def decide(self, state: Section, context: Context) -> list[Event]:
        _expect(state, context, "idle")
        if play_is_over(state):
            raise _wrong_state(state, context)
        seconds = self.seconds or state.rules.general.segment_seconds or HOUR
        return [events.ClockStarted(seconds, None if self.at is None else coming_time(self.at, "at", state, context))]


class PauseClock(SharedClockCommand, frozen=True, tag="pause_clock"):
    """Stop the clock for everyone, keeping the time left."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        _expect(state, context, "running", "overtime")
        return [events.ClockPaused()]


class ResumeClock(SharedClockCommand, frozen=True, tag="resume_clock"):
    """Go on from a pause."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        _expect(state, context, "paused")
        return [events.ClockResumed()]


class AdjustClock(SharedClockCommand, frozen=True, tag="adjust_clock"):
    """Add time, or take it away with a negative number of `seconds`."""

    seconds: Annotated[int, Meta(ge=-WEEK, le=WEEK)]

    def decide(self, state: Section, context: Context) -> list[Event]:
        _expect_set(state, context)
        left = max(0, state.clock.left(context.now) // 1000)
        if -self.seconds > left:
            detail = f"The clock has {duration(left)} left, so {duration(-self.seconds)} cannot be taken. Take less."
            raise Refused("not_enough_time", detail, "seconds")
        return [events.ClockAdjusted(self.seconds)] if self.seconds else []


class ResetClock(SharedClockCommand, frozen=True, tag="reset_clock"):
    """Put the clock back to before its start. This also calls off a start at a set time."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        _expect_set(state, context)
        return [events.ClockReset()]


class SetExtraTime(Command, frozen=True, tag="set_extra_time"):
    """Let one table play this many `seconds` longer than the rest, in this round or half. 0 takes it back."""

    table: TableNumber
    seconds: Annotated[int, Meta(ge=0, le=WEEK)]

    def decide(self, state: Section, context: Context) -> list[Event]:
        _expect_set(state, context)
        if dict(state.clock.extra).get(self.table, 0) == self.seconds * 1000:
            return []
        if self.seconds and self.table not in matches_by_table(state):
            detail = f"Nobody plays at table {self.table} in this round. Look up the table in the pairings."
            raise Unknown("unknown_table", detail, "table")
        return [events.ExtraTimeSet(self.table, self.seconds)]


class StartCountdown(SharedClockCommand, frozen=True, tag="start_countdown"):
    """Count down a break, or the time to the next round: for `seconds`, or `until` a time. It replaces any other."""

    seconds: Seconds | None = None
    until: Moment | None = None
    label: Label = ""

    def decide(self, state: Section, context: Context) -> list[Event]:
        if self.seconds is not None and self.until is None:
            ends_at = context.now + self.seconds * 1000
        elif self.until is not None and self.seconds is None:
            ends_at = coming_time(self.until, "until", state, context)
        else:
            raise Malformed("bad_countdown", "Give a countdown either `seconds` or `until`.", "seconds")
        return [events.CountdownStarted(ends_at, Note.of(self.label))]


class CancelCountdown(SharedClockCommand, frozen=True, tag="cancel_countdown"):
    """Take the countdown off the screens."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        if state.clock.countdown is None or state.clock.countdown.ends_at <= context.now:
            raise Conflict("no_countdown", "No countdown is running, so there is none to cancel.")
        return [events.CountdownCancelled()]


def _is_timing(state: Section, number: int, context: Context) -> bool:
    """Whether a section's clock is set for a round, and has time left."""
    going = phase(state, context.now) in ("running", "paused") or current_clock(state).waiting(context.now)
    return going and current_number(state) == number


def _expect(state: Section, context: Context, *phases: Phase) -> None:
    if phase(state, context.now) not in phases:
        raise _wrong_state(state, context)


def _expect_set(state: Section, context: Context) -> None:
    if not current_clock(state).waiting(context.now):
        _expect(state, context, "running", "paused", "overtime")


def _wrong_state(state: Section, context: Context) -> Conflict:
    """A refusal that says what the clock is doing, and what can be done from there."""
    clock = current_clock(state)
    if in_break(state):
        detail = f"{round_in_play(state).label} has ended. Continue the round to start the next half with a full clock."
    elif play_is_over(state):
        detail = "No table is playing. Publish the next round first, or start a countdown to it."
    elif clock.starts_at is None:
        detail = "The clock has not been started. Start it first."
    elif clock.waiting(context.now):
        detail = f"The clock will start at {time_of_day(state, clock.starts_at)}. Start it now, or reset it."
    elif clock.paused_at is not None:
        detail = "The clock is paused. Resume it, or reset it to start again."
    else:
        detail = "The clock is running. Pause it, adjust it, or reset it to start again."
    return Conflict("wrong_clock_state", detail)


def read_time(text: str, field: str, state: Section, now: int) -> int:
    """A time that a director typed. Without a date it is today's."""
    zone = ZoneInfo(state.time_zone)
    today = state.local(now).date()
    typed = text.strip()
    try:
        if typed[1:2] == ":" or typed[2:3] == ":":
            moment = datetime.combine(today, time.fromisoformat(typed if typed[2:3] == ":" else f"0{typed}"))
        else:
            moment = datetime.fromisoformat(typed)
        at = round((moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp() * 1000)
        state.local(at + 400 * WEEK * 1000)  # The calendar must reach well beyond it.
    except (ValueError, OverflowError):
        detail = f'"{text}" is not a time. Write it as 14:30, or with its date as {today}T14:30.'
        raise Malformed("bad_time", detail, field) from None
    return at


def coming_time(text: str, field: str, state: Section, context: Context) -> int:
    """A time that a director typed, which must lie in the next week."""
    at, today = read_time(text, field, state, context.now), state.local(context.now).date()
    if not context.now < at <= context.now + WEEK * 1000:
        now = f"{time_of_day(state, context.now)} on {today} in {state.time_zone}"
        raise Refused("time_out_of_range", f"It is now {now}. Give a time in the next seven days.", field)
    return at


COMMANDS: tuple[type[Command], ...] = (
    StartClock,
    PauseClock,
    ResumeClock,
    AdjustClock,
    ResetClock,
    SetExtraTime,
    StartCountdown,
    CancelCountdown,
)
EVENTS: tuple[type[Event], ...] = (
    events.ClockStarted,
    events.ClockPaused,
    events.ClockResumed,
    events.ClockAdjusted,
    events.ClockReset,
    events.ExtraTimeSet,
    events.CountdownStarted,
    events.CountdownCancelled,
)
