"""The one queue over all the sections that share courts."""

from collections.abc import Iterable
from operator import attrgetter

from roundbook.domain.model.courts import Courts, courts_of
from roundbook.domain.model.memory import remembered
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.scheduling.chains import chains_of
from roundbook.domain.scheduling.hall import NEVER, Hall
from roundbook.domain.scheduling.tasks import Cast, Task, cast_of, play_of, work_of

by_order = attrgetter("order")


def has_own_time(task: Task) -> bool:
    """Whether it goes ahead of the whole queue once its time has come."""
    return task.booking.kind in ("fixed", "followed_by")


class Queue:
    def __init__(self, states: Iterable[Section], courts: Courts, cast: Cast) -> None:
        sections = {state.id: state for state in states}
        self.courts, self.cast = courts, cast
        self.time_zone = next(iter(sections.values())).time_zone
        chains = chains_of(sections, courts)
        self.work = {key: work_of(state, courts, cast, chains[key]) for key, state in sections.items()}
        self.playing = [task for work in self.work.values() for task in work.playing]
        self.waiting = sorted((task for work in self.work.values() for task in work.waiting), key=by_order)
        """In the referee's order, which `in_order` amends for the times that have come."""

    def empty_hall(self) -> Hall:
        """The hall with everyone's rest and the waiting matches, but nobody on court."""
        hall = Hall(self.courts, self.time_zone)
        hall.expect(self.waiting)
        for work in self.work.values():
            for task in work.over:
                ended = task.times.ended or 0
                hall.seat(task, task.table, task.times.called or ended, ended)
        hall.court_free = dict.fromkeys(hall.court_free, 0)
        return hall

    def hall(self) -> Hall:
        """The hall as it stands, with no guess at when a match will end."""
        hall = self.empty_hall()
        for task in self.playing:
            hall.seat(task, task.table, called_at(task), NEVER)
        return hall

    def in_order(self, hall: Hall, now: int) -> list[Task]:
        """The order of play now."""
        due = [
            task
            for task in self.waiting
            if has_own_time(task) and max(task.booking.at, hall.ends.get(task.booking.follows or "", (0,))[0]) <= now
        ]
        if not due:
            return self.waiting
        ahead = {task.id for task in due}
        return [*sorted(due, key=lambda task: task.booking.at or now), *(t for t in self.waiting if t.id not in ahead)]

    def calls(self, now: int) -> tuple[list[tuple[Task, int]], int]:
        """The calls that are due, and the first time after them at which another may be."""
        taken = {task.table for task in self.playing}
        if not self.waiting or all(each.closed or n in taken for n, each in enumerate(self.courts.courts, 1)):
            return [], NEVER
        hall, due = self.hall(), []
        for task, court in hall.calls(self.in_order(hall, now), now):
            hall.seat(task, court, now, NEVER)
            due.append((task, court))
        return due, hall.look_again


def called_at(task: Task) -> int:
    return task.times.called or 0


def queue_over(states: Iterable[Section], cast: Cast) -> Queue | None:
    """The queue of those of these sections that share courts, if any do."""
    sharing = [state for state in states if state.courts]
    if not sharing or (courts := sharing[0].courts) is None:
        return None
    name = ("queue", sharing[0].time_zone, *((state.id, state.finished) for state in sharing))
    reads = (cast, *(part for state in sharing for part in play_of(state)))
    return remembered(name, reads, lambda: Queue(sharing, courts, cast))


def queue_of(tournament: Tournament) -> Queue | None:
    return queue_over(tournament.sections.values(), cast_of(tournament)) if courts_of(tournament) else None
