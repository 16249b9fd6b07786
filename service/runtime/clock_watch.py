"""Noticing that the machine's clock has been put back since a log, or a side stream, was last written."""

import time

from roundbook.domain.model.clock_steps import Step

TOLERANCE_MS = 10_000
"""A smaller step, or a difference between replicas, is waited out."""
EARLIEST_MS = 1_735_689_600_000
"""The start of 2025. A clock that says less has lost its setting, as on a machine with a flat battery."""


class ClockWatch:
    """Detects a step of the clock. Readers allow for it at once, and the next write records it."""

    def __init__(self, written_by: float | None = None) -> None:
        """`written_by` is a `time.monotonic()` at which the last write is known to have been made already."""
        self._written_by = time.monotonic() if written_by is None else written_by
        self._saw_write = False
        self._step: Step | None = None

    def written(self) -> None:
        self._written_by, self._saw_write, self._step = time.monotonic(), True, None

    def step(self, now: int, last_time: int, earlier: Step | None) -> Step | None:
        """Return the clock's step since the last write, dated `last_time`.

        `earlier` is the last step before that write.
        """
        at = now - int((time.monotonic() - self._written_by) * 1000)
        if self._step and abs(self._step.at - at) <= TOLERANCE_MS:
            return self._step
        back = last_time - at
        if back > TOLERANCE_MS and at >= EARLIEST_MS and (self._step or last_time - now > TOLERANCE_MS):
            self._step = Step(at, back, at + 1)
        elif self._saw_write and earlier and -back > TOLERANCE_MS and abs(earlier.by + back) <= TOLERANCE_MS:
            # Any other leap forward counts as time that has passed, except for delays: see `wall_clock`.
            self._step = Step(at, back, earlier.at - earlier.by)
        else:
            self._step = None
        return self._step
