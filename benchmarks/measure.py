"""What every benchmark shares: interleaved runs, and a ratio with its spread and its target."""

import gc
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Ratio:
    """Our figure divided by the peer's, once for each interleaved run. Give `at_most` or `at_least`."""

    work: str
    beside: str
    unit: str
    ours: list[float]
    theirs: list[float]
    at_most: float | None = None
    at_least: float | None = None

    @property
    def ratios(self) -> list[float]:
        return [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    @property
    def median(self) -> float:
        return statistics.median(self.ratios)

    @property
    def verdict(self) -> str:
        """A target that lies within the range of the runs is level, since another run could fall on either side."""
        if self.at_most is None and self.at_least is None:
            return ""
        met = [ratio <= self.at_most if self.at_most else ratio >= (self.at_least or 0) for ratio in self.ratios]
        return "met" if all(met) else "level" if any(met) else "MISSED"


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    """How long one call takes."""
    gc.collect()
    start = clock()
    work()
    return clock() - start


def interleaved(
    runs: int, *works: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> list[list[float]]:
    """Time the works in turn, `runs` times over, so that a slow spell of the machine hits all alike."""
    rounds = [[seconds(work, clock) for work in works] for _ in range(runs)]
    return [list(times) for times in zip(*rounds, strict=True)]
