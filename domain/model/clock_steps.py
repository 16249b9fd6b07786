"""A step of the machine's clock: it was fast and has been put back, or such a step has been undone."""

from msgspec import Struct


class Step(Struct, frozen=True):
    """It is stored with the next event, so that a replay allows for it too. All three fields are milliseconds."""

    at: int
    """The latest time, by the corrected clock, at which the event before the step can have been written."""
    by: int
    """How far the clock was put back. Negative if it was put forward again."""
    since: int
    """Times from this one on were read from the wrong clock."""

    def moved(self, time: int) -> int:
        """The best estimate of a time that was read before the step."""
        return time - self.by if time >= self.since else time

    def latest(self, time: int) -> int:
        """An estimate that is never too early, for a delay: the clock may not have been equally fast all along."""
        return min(self.at, time if self.by > 0 else self.moved(time))
