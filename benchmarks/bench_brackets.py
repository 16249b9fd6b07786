"""Enter, draw and play out a double elimination in memory, beside brackets-manager with its in-memory store.

Both get the same results, one at a time. Node's start is left out of the peer's time, and each has a run to warm up.
"""

from collections.abc import Iterator
from functools import partial

from benchmarks.brackets_manager import ours, theirs
from benchmarks.measure import Ratio, interleaved, seconds


def run(quick: bool) -> Iterator[Ratio]:
    size, repeats = (32, 1) if quick else (256, 5)
    job, work = {"entrants": size, "double": True, "salt": 1}, "Draw and play out a double elimination of"
    ours(size, True, 1)
    times = [(seconds(partial(ours, size, True, 1)), theirs([job, job])[1]["seconds"]) for _ in range(repeats)]
    yield Ratio(f"{work} {size}", "brackets-manager", "s", [t[0] for t in times], [t[1] for t in times], at_most=1)
    large, small = interleaved(repeats, partial(ours, 4 * size, True, 1), partial(ours, size, True, 1))
    yield Ratio(f"{work} {4 * size:,}", f"ours of {size}", "s", large, small, at_most=6)
