"""The clock as a value. It holds deadlines, not a running count, so every replica and every replay shows the same time.

Times are milliseconds since the epoch, and lengths are milliseconds.
"""

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.clock_steps import Step


class Countdown(Struct, frozen=True):
    """The time to the end of a break, or to the next round."""

    ends_at: int
    label: str = ""
    set_at: int = 0


class Clock(Struct, frozen=True, kw_only=True):
    starts_at: int | None = None
    """When it was started, or will start. `None` until it is set."""
    ends_at: int = 0
    """The deadline. A pause pushes it back once play resumes."""
    seconds: int | None = None
    """What it was started with."""
    length: int = 0
    """The time allowed, with all that was added or taken."""
    paused_at: int | None = None
    extra: tuple[tuple[int, int], ...] = ()
    """Tables that have more time, and how much."""
    countdown: Countdown | None = None
    set_at: int = 0
    """When it was last given a deadline, by a start or by a resumption."""
    round: int = 0
    """The round that it was started for."""

    def left(self, now: int) -> int:
        """The time left on a clock that is set. Negative in overtime."""
        return min(self.length, self.ends_at - (now if self.paused_at is None else self.paused_at))

    def waiting(self, now: int) -> bool:
        """Whether it is set to start later."""
        return self.starts_at is not None and now < self.starts_at

    def started(self, now: int, at: int, seconds: int, number: int) -> "Clock":
        """Play begins, which also ends a countdown that would run into it."""
        countdown = self.countdown if self.countdown and self.countdown.ends_at <= at else None
        length = seconds * 1000
        clock = replace(self, starts_at=at, ends_at=at + length, seconds=seconds, length=length, paused_at=None)
        return replace(clock, countdown=countdown, set_at=now, round=number)

    def resumed(self, now: int) -> "Clock":
        return replace(self, ends_at=now + self.left(now), paused_at=None, set_at=now)

    def after_step(self, step: Step) -> "Clock":
        """Move whatever was set by the machine's wrong clock. A start that is still to come stays as it was typed."""
        clock, countdown = self, self.countdown
        if countdown and countdown.set_at >= step.since:
            moved = replace(countdown, ends_at=countdown.ends_at - step.by, set_at=step.moved(countdown.set_at))
            clock = replace(clock, countdown=moved)
        if self.starts_at is None or self.waiting(step.at + step.by):
            return clock
        paused_at = self.paused_at and step.moved(self.paused_at)
        if self.set_at < step.since and (paused_at is None or paused_at >= self.set_at):
            return replace(clock, paused_at=paused_at)
        starts_at, ends_at, set_at = (each - step.by for each in (self.starts_at, self.ends_at, self.set_at))
        return replace(clock, starts_at=min(starts_at, step.at), ends_at=ends_at, set_at=set_at, paused_at=paused_at)

    def for_new_round(self, now: int, number: int) -> "Clock":
        """Another round has become the current one. A start that is still to come stands, and so does a countdown."""
        return replace(self, extra=(), round=number) if self.waiting(now) else Clock(countdown=self.countdown)

    def at_break(self, now: int) -> "Clock":
        """A half has ended. Its deadline is kept, in case that was a mistake."""
        return Clock(countdown=self.countdown) if self.waiting(now) else self

    def for_next_half(self, now: int, seconds: int | None, number: int) -> "Clock":
        """The director has started the next half, with a full clock: the rules' time, or else the last half's."""
        seconds = seconds or self.seconds
        return Clock() if seconds is None else Clock().started(now, now, seconds, number)

    def break_undone(self) -> "Clock":
        """The half was ended by mistake, and play goes on to the same deadline."""
        return replace(self, countdown=None)
