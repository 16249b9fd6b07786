"""Dutch pairing beside gacrux's, over every round of several events. gacrux's time leaves out reading the field."""

import time
from collections.abc import Iterator

from benchmarks.measure import Ratio
from tests.support.chess import gacrux_reads
from tests.support.dutch import gacrux_pairs, ours, report, rounds_of

RESULTS = ["1-0"] * 20 + ["0-1"] * 16 + ["1/2-1/2"] * 12 + ["+-", "-+"]


def slowest_round(seed: int, players: int) -> tuple[float, float]:
    """Ours and gacrux's, in seconds of processor time. They need not be the same round."""
    mine, theirs = [], []
    for job in rounds_of(seed, players, RESULTS):
        event = gacrux_reads(report(job))
        start = time.process_time()
        boards = ours(job)
        between = time.process_time()
        assert boards == gacrux_pairs(event, job.round)
        mine.append(between - start)
        theirs.append(time.process_time() - between)
    return max(mine), max(theirs)


def run(quick: bool) -> Iterator[Ratio]:
    for players, events in [(100, 2)] if quick else [(500, 4), (1000, 2)]:
        mine, theirs = zip(*(slowest_round(seed, players) for seed in range(events)), strict=True)
        yield Ratio(f"Dutch: the slowest round of {players:,} players", "gacrux", "s", [*mine], [*theirs], at_most=0.1)
