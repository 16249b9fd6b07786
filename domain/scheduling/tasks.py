"""What a section asks of the courts: its matches in play, those that wait, and those that are over."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from roundbook.domain.model.courts import NO_BOOKING, Booking, Courts, DailyLimit, Times
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.persons import people_in
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.scheduling.chains import Chains
from roundbook.domain.scheduling.memory import play_of, remembered


class Task(Struct, kw_only=True, gc=False):
    """One turn on one court. The queue knows only its people, so a part of a match could be a task as well."""

    id: str
    """`section:match`."""
    section: str
    match: Match | None = None
    """`None` for one that is foreseen but has not been drawn or opened."""
    people: tuple[int, ...] = ()
    doubles: bool = False
    length: int = 0
    """As planned, from the call to the result. A task of no length needs no court, and only joins others."""
    rest: int = 0
    """What its people are owed after it."""
    limit: DailyLimit | None = None
    order: tuple[int, ...] = ()
    """The lowest is first in the order of play."""
    booking: Booking = NO_BOOKING
    court: int | None = None
    """The one court that it needs."""
    away: int | None = None
    """A side that has withdrawn, or is marked absent."""
    after: tuple[str, ...] = ()
    """The tasks that must end before this one exists."""

    @property
    def table(self) -> int:
        """The court that it is on or was on, or 0."""
        return (self.match and self.match.table) or 0

    @property
    def times(self) -> Times:
        return (self.match and self.match.times) or Times()


class Cast:
    """Which person each player of each entry is. Member ids decide that, so it is made from the unfiltered state."""

    def __init__(self, sections: Iterable[Section]) -> None:
        people = people_in(sections).values()
        self.names = {person.number: person.name for person in people}
        self.entries = Counter({person.number: len(person.entries) for person in people})
        self._numbers = {
            (part.section, part.entrant.number, part.index): person.number for person in people for part in person.parts
        }

    def of(self, state: Section, sides: Iterable[int], round_number: int) -> tuple[int, ...]:
        numbers, entrants = self._numbers, state.entrants
        return tuple(
            person
            for side in sides
            for index in entrants[side].squad.playing_in(round_number)
            if (person := numbers.get((state.id, side, index)))
        )


def cast_of(tournament: Tournament) -> Cast:
    sections = tournament.sections
    reads = tuple(state.entrants for state in sections.values())
    return remembered(("cast", *sections), reads, lambda: Cast(sections.values()))


class Work:
    """One section's tasks."""

    def __init__(self, state: Section, courts: Courts, cast: Cast, chains: Chains) -> None:
        self.state, self.courts, self.cast, self.chains = state, courts, cast, chains
        self.playing: list[Task] = []
        self.waiting: list[Task] = []
        self.over: list[Task] = []
        """Those that have a time at which they ended, and so gave their people a claim to rest."""
        self._use = use = state.rules.sport.court_use
        limit = courts.daily_limit or use.limit
        self._limit = None if limit == DailyLimit() else limit
        self.length = courts.planned_length(state.id, use)
        for played in state.rounds:
            for match in state.matches_of(played):
                if match.status != "pending":
                    if match.times and match.times.ended and match.result not in FORFEITS:
                        self.over.append(self._task_of(match))
                elif not state.finished:
                    (self.playing if match.table else self.waiting).append(self._task_of(match))

    def task(self, match_id: str, round_number: int, people: tuple[int, ...], chain: int) -> Task:
        """Between equal chains, the match whose people have the most other entries goes first."""
        booking, doubles = self.state.bookings.get(match_id, NO_BOOKING), len(people) > 2
        busiest = max(map(self.cast.entries.__getitem__, people), default=0)
        number = int(match_id.rpartition(".")[2])
        return Task(
            id=f"{self.state.id}:{match_id}",
            section=self.state.id,
            people=people,
            doubles=doubles,
            length=self.length,
            rest=self.courts.rest_after(self._use, doubles),
            limit=self._limit,
            order=booking.order or (-chain, -busiest, self.chains.index, round_number, number),
            booking=booking,
            court=booking.court,
        )

    def _task_of(self, match: Match) -> Task:
        state = self.state
        people = self.cast.of(state, match.sides, match.round)
        task = self.task(match.id, match.round, people, self.chains.of_match(match))
        task.match = match
        if match.status == "pending":
            for entrant in map(state.entrants.__getitem__, match.sides):
                task.court = task.court or entrant.table
                if entrant.withdrawn or entrant.present is False:
                    task.away = entrant.number
        return task


def work_of(state: Section, courts: Courts, cast: Cast, chains: Chains) -> Work:
    reads = (*play_of(state), courts, cast)
    return remembered(("work", state.id, state.finished, chains.key), reads, lambda: Work(state, courts, cast, chains))
