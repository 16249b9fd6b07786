"""The rule for calling: a free court takes the first ready match. Real calls and forecasts both run on it."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from roundbook.domain.model.courts import Courts
from roundbook.domain.scheduling.tasks import Task

NEVER = 2**62
"""In place of a time: not until something else happens."""


class Days:
    """The hall's calendar. It keeps the bounds of the day that it was last asked about."""

    def __init__(self, time_zone: str, hours: tuple[str, str] | None) -> None:
        self._zone, self._hours = ZoneInfo(time_zone), hours
        self._start = self._end = self._first = self._last = 0

    def _at(self, day: date, clock: str) -> int:
        return int(datetime.combine(day, time.fromisoformat(clock), self._zone).timestamp() * 1000)

    def start_of(self, now: int) -> int:
        if not self._start <= now < self._end:
            day = datetime.fromtimestamp(now / 1000, self._zone).date()
            self._start, self._end = self._at(day, "00:00"), self._at(day + timedelta(days=1), "00:00")
            self._first, self._last = (self._at(day, each) for each in self._hours) if self._hours else (0, NEVER)
        return self._start

    def open_from(self, now: int) -> int:
        """The first time from now on at which a match may be called."""
        self.start_of(now)
        return self.tomorrow(now) if now > self._last else max(now, self._first)

    def tomorrow(self, now: int) -> int:
        self.start_of(now)
        return self.open_from(self._end)


class Hall:
    """Until when each court and each person is taken. It changes as matches are seated."""

    def __init__(self, courts: Courts, time_zone: str) -> None:
        self.courts, self.days = courts, Days(time_zone, courts.hours)
        self.court_free = {n: 0 for n, court in enumerate(courts.courts, 1) if not court.closed}
        """Only the open courts are in it."""
        self.rested: dict[int, int] = {}
        """From when each person may be called."""
        self.ends: dict[str, tuple[int, int | None]] = {}
        """When and on which court each task ends. One that waits ends `NEVER`."""
        self._had: dict[tuple[int, int], list[int]] = {}
        """How many singles and doubles a person has had, by person and day."""
        self._fixed: dict[int, list[Task]] = {}
        self._wanted: set[int | None] = set()

    def expect(self, tasks: Iterable[Task]) -> None:
        """Take note of tasks that have not been called."""
        for task in tasks:
            self.ends[task.id] = self.ends[task.whole] = NEVER, None
            self._wanted.add(task.court)
            if task.booking.kind == "fixed" and task.match and not task.away:
                for person in task.people:
                    self._fixed.setdefault(person, []).append(task)

    def seat(self, task: Task, court: int | None, called: int, ends: int) -> None:
        """Record a task that was played, is being played, or is now called."""
        self.ends[task.id] = ends, court
        if task.part and ends == NEVER:
            self.ends[task.whole] = NEVER, None
        if court in self.court_free and ends > self.court_free[court]:
            self.court_free[court] = ends
        rested, until = self.rested, min(ends + task.rest, NEVER)
        for person in task.people:
            if until > rested.get(person, 0):
                rested[person] = until
        if task.limit:
            day = self.days.start_of(called)
            for person in task.people:
                self._had.setdefault((person, day), [0, 0])[task.doubles] += 1

    def at_limit(self, task: Task, now: int) -> int | None:
        """Someone who has had all the matches that a day allows."""
        if task.limit:
            day = self.days.start_of(now)
            for person in task.people:
                singles, doubles = self._had.get((person, day), (0, 0))
                if not task.limit.allows(singles, doubles, task.doubles):
                    return person
        return None

    def saved_for(self, task: Task, now: int) -> tuple[int, Task] | None:
        """Someone whom this task would make late for a fixed time, and the task that has that time."""
        if self._fixed and task.booking.kind != "fixed":
            for person in task.people:
                for fixed in self._fixed.get(person, ()):
                    if now < fixed.booking.at < now + task.length + task.rest and self.ends[fixed.id][0] == NEVER:
                        return person, fixed
        return None

    def ready_from(self, task: Task, now: int) -> int:
        """`now` if the task is ready, or else a later time before which it cannot be."""
        booking, rested = task.booking, self.rested
        if task.away or booking.held or task.awaits:
            return NEVER
        ready = max(now, booking.at, booking.back_at)
        for person in task.people:
            if (own := rested.get(person, 0)) > ready:
                ready = own
        if booking.follows in self.ends:
            ready = max(ready, self.ends[booking.follows][0])
        if ready > now:
            return ready
        if task.limit and self.at_limit(task, now):
            return self.days.tomorrow(now)
        if self._fixed and (saved := self.saved_for(task, now)):
            return saved[1].booking.at
        return now

    def needs(self, task: Task) -> int | None:
        """The one court that a task waits for. If that is closed or kept for another draw, any will do."""
        court = task.court
        if court is None and task.booking.follows in self.ends:
            court = self.ends[task.booking.follows][1]
        usable = court in self.court_free and self.courts.courts[court - 1].kept_for in (None, task.section)
        return court if usable else None

    def free_courts(self, now: int) -> list[int]:
        return [court for court, free in self.court_free.items() if free <= now]

    def court_for(self, task: Task, free: list[int]) -> int | None:
        """Its draw's own court comes first, and one that another match needs comes last."""
        if needed := self.needs(task):
            return needed if needed in free else None
        courts = self.courts.courts
        usable = [court for court in free if courts[court - 1].kept_for in (None, task.section)]
        if len(usable) < 2:
            return usable[0] if usable else None
        return min(usable, key=lambda court: (court in self._wanted, courts[court - 1].kept_for is None))

    def calls(self, queue: Iterable[Task], now: int) -> Iterator[tuple[Task, int]]:
        """The calls that are due, in order. Seat each before asking for the next.

        Afterwards, `look_again` is the first time at which another may be due without a match ending.
        """
        self.look_again = NEVER
        if not (free := self.free_courts(now)):
            return
        if (opens := self.days.open_from(now)) > now:
            self.look_again = opens
            return
        for task in queue:
            if (ready := self.ready_from(task, now)) > now:
                self.look_again = min(self.look_again, ready)
            elif court := self.court_for(task, free):
                yield task, court
                free.remove(court)
                if not free:
                    self.look_again = NEVER
                    return
