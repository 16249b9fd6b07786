"""The simulator on one core beside a plain Python loop, and its memory as the runs grow."""

import random
import tracemalloc
from collections import Counter
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Ratio, interleaved
from roundbook.domain.simulation.model import DEFAULT_SLOPE, Field, Format
from roundbook.service.simulation.simulate import simulate

PLAYERS = 64


def plain_loop(form: Format, runs: int) -> Counter[int]:
    """The same model, one tournament and one match at a time."""
    dice, winners = random.Random(1), Counter[int]()
    for _ in range(runs):
        losses, alive, rounds = [0] * PLAYERS, list(range(PLAYERS)), 0
        while len(alive) > 1 and rounds != form.rounds:
            rounds += 1
            dice.shuffle(alive)
            if form.pairing == "swiss":
                alive.sort(key=losses.__getitem__)
            for first, second in zip(alive[::2], alive[1::2], strict=False):
                losses[second if dice.random() < 0.5 + DEFAULT_SLOPE * (second - first) else first] += 1
            if form.losses:
                alive = [player for player in alive if losses[player] < form.losses]
        fewest = min(losses)
        winners[dice.choice([player for player in alive if losses[player] == fewest])] += 1
    return winners


def fast_path(form: Format, runs: int) -> None:
    simulate(Field(PLAYERS), [form], runs, seed=1, processes=1)


def peak_megabytes(form: Format, runs: int) -> float:
    tracemalloc.start()
    try:
        fast_path(form, runs)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def run(quick: bool) -> Iterator[Ratio]:
    runs, repeats = (2000, 1) if quick else (20_000, 3)
    for form in (Format("swiss", rounds=9), Format("random", losses=3)):
        ours, theirs = interleaved(repeats, partial(fast_path, form, runs), partial(plain_loop, form, runs))
        work = f"{runs:,} simulated tournaments of {PLAYERS} on one core: {form.label}"
        yield Ratio(work, "a plain Python loop", "s", ours, theirs, at_most=1 / 20)
    few, many = (peak_megabytes(Format("swiss", losses=3), count) for count in (runs, 50 * runs))
    yield Ratio(f"Peak memory for {50 * runs:,} simulated runs", f"ours for {runs:,}", "MB", [many], [few], at_most=1.1)
