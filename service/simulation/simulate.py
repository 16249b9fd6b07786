"""Shares the runs out in batches, over processes if that pays, and sums them up.

Each batch has its own stream of chance, made from the seed and its number. So the answer depends on the seed alone,
not on the number of cores, and memory holds a few batches however many runs there are.
"""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from math import sqrt

import numpy as np
from msgspec import Struct

from roundbook.domain.simulation.batch import Tally, play
from roundbook.domain.simulation.brackets import play_bracket
from roundbook.domain.simulation.model import Field, Format, PairingName

_PLAYERS_A_BATCH = 1 << 16  # small enough to stay in the processor's cache
_MEETINGS_A_BATCH = 1 << 25
_BATCHES_A_TASK = 8
_WORTH_PROCESSES = 150_000_000  # about a second's work; starting processes takes a good part of one


class Forecast(Struct, frozen=True):
    """How a format did. Lists are by rank, best player first; `rounds_percent` is keyed by the number of rounds."""

    label: str
    pairing: PairingName
    rounds: int | None
    losses: int | None
    group_size: int | None
    avoid_rematches: bool
    rotate_byes: bool
    players: int
    runs: int
    seed: int
    skill: str
    win_percent: list[float]
    win_percent_error: list[float]
    mean_rounds: float
    mean_rounds_error: float
    rounds_deviation: float
    rounds_percent: dict[int, float]
    rounds_95: int
    mean_matches: float


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def effort(field: Field, form: Format) -> int:
    """A rough cost of one run, in players drawn. Remembering opponents and byes makes each of them dearer."""
    if form.pairing == "knockout":
        return max(field.players, 16) * 10 * (form.group_size or form.losses or 1)
    rounds = form.rounds or field.players.bit_length() + 2 * (form.losses or 0)
    return max(field.players, 16) * rounds * (30 if form.avoid_rematches else 4 if form.rotate_byes else 1)


def simulate(
    field: Field,
    formats: Sequence[Format],
    runs: int,
    seed: int,
    processes: int | None = None,
    progress: Callable[[int], None] = lambda runs: None,
) -> list[Forecast]:
    """Play each format `runs` times. `progress` hears of runs as they finish."""
    if processes is None:
        processes = cores() if runs * sum(effort(field, form) for form in formats) > _WORTH_PROCESSES else 1
    forecasts = []
    with ExitStack() as stack:
        pool = None
        if processes > 1:
            spawn = multiprocessing.get_context("spawn")
            pool = ProcessPoolExecutor(min(processes, 61), spawn, _leave_interrupts_to_parent)  # 61: Windows' limit
            stack.callback(pool.shutdown, cancel_futures=True)
        for form in formats:
            total = _no_runs(field)
            for tally in _tallies(field, form, runs, seed, pool, processes):
                total.add(tally)
                progress(int(tally.wins.sum()))
            forecasts.append(_forecast(field, form, seed, total))
    return forecasts


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _no_runs(field: Field) -> Tally:
    return Tally(np.zeros(field.players, dtype=np.int64), {}, 0)


def _tallies(
    field: Field, form: Format, runs: int, seed: int, pool: ProcessPoolExecutor | None, processes: int
) -> Iterator[Tally]:
    size = _PLAYERS_A_BATCH // field.players
    if form.avoid_rematches:
        size = min(size, 2048, _MEETINGS_A_BATCH // field.players**2)
    stride = size if form.avoid_rematches else size * _BATCHES_A_TASK
    waiting: deque[Future[Tally]] = deque()
    for first in range(0, runs, stride):
        starts = range(first, min(first + stride, runs), size)
        if pool is None:
            yield _play_batches(field, form, starts, seed)
            continue
        waiting.append(pool.submit(_play_batches, field, form, starts, seed))
        if len(waiting) > 2 * processes:
            yield waiting.popleft().result()
    for future in waiting:
        yield future.result()


def _play_batches(field: Field, form: Format, starts: range, seed: int) -> Tally:
    total, run = _no_runs(field), play_bracket if form.pairing == "knockout" else play
    for start in starts:
        total.add(run(field, form, min(starts.step, starts.stop - start), (start, seed)))
    return total


def _forecast(field: Field, form: Format, seed: int, tally: Tally) -> Forecast:
    runs = int(tally.wins.sum())
    shares = [wins / runs for wins in tally.wins.tolist()]
    lengths = dict(sorted(tally.lengths.items()))
    mean = sum(rounds * count for rounds, count in lengths.items()) / runs
    deviation = sqrt(sum((rounds - mean) ** 2 * count for rounds, count in lengths.items()) / runs)
    over_by = zip(lengths, np.cumsum(list(lengths.values())), strict=True)
    return Forecast(
        label=form.label,
        pairing=form.pairing,
        rounds=form.rounds,
        losses=form.losses,
        group_size=form.group_size,
        avoid_rematches=form.avoid_rematches,
        rotate_byes=form.rotate_byes,
        players=field.players,
        runs=runs,
        seed=seed,
        skill=field.description,
        win_percent=[round(100 * share, 6) for share in shares],
        win_percent_error=[round(100 * sqrt(share * (1 - share) / runs), 6) for share in shares],
        mean_rounds=round(mean, 6),
        mean_rounds_error=round(deviation / sqrt(runs), 6),
        rounds_deviation=round(deviation, 6),
        rounds_percent={rounds: round(100 * count / runs, 6) for rounds, count in lengths.items()},
        rounds_95=next(rounds for rounds, over in over_by if over >= 0.95 * runs),
        mean_matches=round(tally.matches / runs, 6),
    )
