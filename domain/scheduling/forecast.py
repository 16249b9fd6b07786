"""Plays out the rest of the day by the rule for calling, to say when each match is likely to start."""

import heapq
from bisect import insort
from collections.abc import Callable
from itertools import chain
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.courts import MINUTE
from roundbook.domain.scheduling.ahead import foreseen
from roundbook.domain.scheduling.hall import NEVER, Days
from roundbook.domain.scheduling.queue import Queue, by_order, called_at, has_own_time
from roundbook.domain.scheduling.tasks import Task

PRIOR_MATCHES = 3
"""How many finished matches count for as much as the planned length does."""
LEAST_LEFT = 0.15
"""A match that has run over is given this share of a usual length to finish."""
HELD_FOR = 15 * MINUTE
"""How long a match that is on hold is taken to stay so."""
MOST_TASKS = 5000
"""Beyond so many, what is not yet drawn is left out."""


class Forecast(Struct, frozen=True):
    starts: dict[str, int]
    ends: dict[str, int]
    """Both are by task. One that could never be called, as when every court is closed, is in neither."""
    whole: bool
    """Whether every task has its times."""


def usual_lengths(queue: Queue, now: int) -> dict[str, int]:
    """Each section's length of a match, from call to result: its own today, drawn towards the pace of the whole hall.

    A result that was typed at once, or forgotten for hours, says nothing about play and is left out.
    """
    today = Days(queue.time_zone, None).start_of(now)
    taken: dict[str, list[float]] = {}
    for key, work in queue.work.items():
        times = (task.match.times for task in work.over if task.match and task.match.status == "finished")
        ratios = (
            (each.ended - each.called) / work.length
            for each in times
            if each and each.called and each.ended and each.called >= today
        )
        taken[key] = [ratio for ratio in ratios if 0.15 <= ratio <= 5]
    pace = (PRIOR_MATCHES + sum(map(sum, taken.values()))) / (PRIOR_MATCHES + sum(map(len, taken.values())))
    return {
        key: round(queue.work[key].length * (PRIOR_MATCHES * pace + sum(own)) / (PRIOR_MATCHES + len(own)))
        for key, own in taken.items()
    }


def forecast(queue: Queue, now: int, length_of: Callable[[Task], int], chance: Random | None = None) -> Forecast:
    """Results are taken to come in, and rounds to be drawn, without delay."""
    hall = queue.empty_hall()
    coming = [task for work in queue.work.values() for task in foreseen(work, chance)]
    whole = len(coming) <= MOST_TASKS
    coming = [*(coming if whole else ()), *_ties(queue)]
    hall.expect(coming)
    starts: dict[str, int] = {}
    ends: dict[str, int] = {}
    running: list[tuple[int, str]] = []
    timed: list[Task] = []
    others: list[Task] = []

    def run(task: Task, court: int | None, start: int, end: int) -> None:
        hall.seat(task, court, start, end)
        starts[task.id], ends[task.id] = start, end
        heapq.heappush(running, (end, task.id))

    def release(task: Task, time: int) -> None:
        if not task.length or task.away:
            run(replace(task, people=()), None, time, time + (0 if task.away else task.rest))
            return
        if task.booking.held:
            task = replace(task, booking=replace(task.booking, held=False, back_at=time + HELD_FOR))
        task = replace(task, awaits=None) if task.awaits else task
        insort(timed if has_own_time(task) else others, task, key=by_order)

    for task in queue.playing:
        assert task.match
        length, called = length_of(task), called_at(task)
        run(task, task.match.table, called, max(called + length, now + round(length * LEAST_LEFT)))
    unfinished = {task.id for task in chain(queue.playing, queue.waiting, coming)}
    missing: dict[str, int] = {}
    opens: dict[str, list[Task]] = {}
    for task in chain(queue.waiting, coming):
        needed = unfinished.intersection(task.after) if task.after else ()
        missing[task.id] = len(needed)
        for key in needed:
            opens.setdefault(key, []).append(task)
        if not needed:
            release(task, now)

    while now < NEVER:
        while running and running[0][0] <= now:
            for task in opens.get(heapq.heappop(running)[1], ()):
                missing[task.id] -= 1
                if not missing[task.id]:
                    release(task, now)
        called_now = []
        for task, court in hall.calls(chain(timed, others), now):
            run(task, court, now, now + length_of(task))
            called_now.append(task)
        for task in called_now:
            pool = timed if has_own_time(task) else others
            del pool[next(index for index, each in enumerate(pool) if each is task)]
        now = min(running[0][0] if running else NEVER, hall.look_again if timed or others else NEVER)
    return Forecast(starts, ends, whole and len(starts) == len(unfinished))


def _ties(queue: Queue) -> list[Task]:
    """For each open tie, a task of no length that ends when its rubbers have."""
    ties: dict[str, Task] = {}
    for task in chain(queue.playing, queue.waiting):
        if task.part:
            ties.setdefault(task.whole, Task(id=task.whole, section=task.section)).after += (task.id,)
    return list(ties.values())
