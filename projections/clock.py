"""The clock as a screen needs it: deadlines and the server's time. Screens count down by themselves."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.commands.clock.phase import Phase, phase
from roundbook.domain.model.in_play import current_clock, current_round
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.titles import round_label, short_round
from roundbook.projections.times import iso


class CountdownView(Struct, frozen=True):
    label: str
    ends_at: str
    remaining_ms: int


class TableClock(Struct, frozen=True):
    """A table with extra time."""

    table: int
    extra_ms: int
    state: Phase
    ends_at: str | None
    remaining_ms: int


class ClockView(Struct, frozen=True, kw_only=True):
    position: int
    label: Annotated[str | None, Meta(description="`R3` or `R3a`. A break keeps the label of the half that ended.")]
    state: Phase
    starts_at: Annotated[str | None, Meta(description="A set time at which an idle clock will start.")]
    ends_at: Annotated[str | None, Meta(description="The deadline, while the clock runs.")]
    remaining_ms: Annotated[int | None, Meta(description="At `server_time`. Negative in overtime.")]
    length_ms: int | None
    warning: Annotated[int | None, Meta(description="The last threshold passed, in seconds, until time is up.")]
    tables: list[TableClock]
    countdown: CountdownView | None
    server_time: str


def clock(state: Section, now: int, delay: int = 0) -> ClockView:
    """The clock at the server's time `now`.

    For a reader held `delay` milliseconds behind, `state` is the state as it was then, and every deadline is as much
    later. So a delayed screen counts down just as a live one does.
    """
    timer, then, general = current_clock(state), now - delay, state.rules.general
    doing = phase(state, then)
    counting = doing in ("running", "overtime")
    is_set = doing not in ("idle", "break") or timer.waiting(then)
    length = timer.length if is_set else general.segment_seconds and general.segment_seconds * 1000
    left = timer.left(then)
    passed = [mark for mark in general.warning_seconds if 0 < left <= mark * 1000 < timer.length]
    tables = [
        TableClock(
            table,
            extra,
            "running" if counting and left + extra > 0 else doing,
            iso(timer.ends_at + extra + delay) if counting else None,
            left + extra,
        )
        for table, extra in (timer.extra if is_set else ())
    ]
    countdown = None
    if timer.countdown and then < (zero := timer.countdown.ends_at):
        countdown = CountdownView(timer.countdown.label, iso(zero + delay), zero - then)
    return ClockView(
        position=state.position,
        label=short_round(state, round_label(state, played)) if (played := current_round(state)) else None,
        state=doing,
        starts_at=iso(timer.starts_at + delay) if timer.starts_at and timer.waiting(then) else None,
        ends_at=iso(timer.ends_at + delay) if counting else None,
        remaining_ms=left if is_set else None if doing == "break" else length,
        length_ms=length,
        warning=min(passed, default=None) if is_set else None,
        tables=tables,
        countdown=countdown,
        server_time=iso(now),
    )


def next_change(state: Section, now: int) -> int | None:
    """When the clock next changes by itself: a set start, a warning, a deadline or the end of a countdown."""
    timer = current_clock(state)
    moments = [timer.countdown.ends_at] if timer.countdown else []
    if timer.starts_at is not None and timer.waiting(now):
        moments.append(timer.starts_at)
    elif phase(state, now) in ("running", "overtime"):
        moments.append(timer.ends_at)
        moments += [timer.ends_at - mark * 1000 for mark in state.rules.general.warning_seconds]
        moments += [timer.ends_at + extra for _, extra in timer.extra]
    return min((moment for moment in moments if moment > now), default=None)
