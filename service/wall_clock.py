"""The one place where the service reads the time of day, and notices when that leaps forward.

A leap looks like a laptop that has slept, so round clocks count it as time that has passed. Delays must not, or a
clock that is set forward would let results out early. They reckon with `earlier` and `later`, which leave leaps out.
"""

import threading
import time
from collections.abc import Sequence

from msgspec import Struct

LEAST_STEP_MS = 2000
MOST_LEAPS = 32


class Leap(Struct, frozen=True):
    """The clock went forward `by` so many milliseconds, to the time `at`."""

    at: int
    by: int


class _Watch:
    """Compares the time of day with the machine's steady clock, which nobody can set."""

    def __init__(self) -> None:
        self.leaps: tuple[Leap, ...] = ()
        self._lead: int | None = None
        self._put_back = 0
        self._lock = threading.Lock()

    def read(self) -> int:
        with self._lock:
            now = time.time_ns() // 1_000_000
            before, self._lead = self._lead, now - int(time.monotonic() * 1000)
            if before is not None and abs(self._lead - before) > LEAST_STEP_MS:
                self._stepped(now, self._lead - before)
        return now

    def _stepped(self, now: int, by: int) -> None:
        if by < 0:
            if self.leaps and self.leaps[-1].at > now:  # The last leap is taken back, in whole or in part.
                *kept, last = self.leaps
                by += last.by
                self.leaps = (*kept, Leap(last.at - last.by + by, by)) if by > LEAST_STEP_MS else tuple(kept)
            self._put_back = max(0, -by)
        elif abs(by - self._put_back) <= LEAST_STEP_MS:  # A slow spell has ended, which each log allows for itself.
            self._put_back = 0
        else:
            self.leaps = (*self.leaps, Leap(now, by))[-MOST_LEAPS:]


_watch = _Watch()


def server_time() -> int:
    """Milliseconds since the epoch."""
    return _watch.read()


def leaps() -> Sequence[Leap]:
    """The latest leaps that `server_time` has met since the service started, oldest first."""
    return _watch.leaps


def earlier(now: int, span: int, leapt: Sequence[Leap]) -> int:
    """What the clock said so many milliseconds before it said `now`."""
    then = now - span
    for leap in reversed(leapt):
        if then < leap.at:
            then -= leap.by
    return then


def later(then: int, span: int, leapt: Sequence[Leap]) -> int:
    """What the clock says so many milliseconds after it said `then`, unless it leaps again."""
    now = then + span
    for leap in leapt:
        if then < leap.at < now + leap.by:
            now += leap.by
    return now
