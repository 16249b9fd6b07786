"""What a section asks of the courts: its matches in play, those that wait, and those that are over."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.courts import NO_BOOKING, Booking, Courts, DailyLimit, Times
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.memory import remembered
from roundbook.domain.model.parts import Part, PartsPlan, in_order_of_play
from roundbook.domain.model.persons import people_in
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.scheduling.chains import Chains

STRETCH_PERCENT = 30
"""What each other draw of each of a match's people adds to its chain.

It goes by entries and not by who is still in, since an order that shifts with every result spoils the estimates.
"""


class Task(Struct, kw_only=True, gc=False):
    """One turn on one court: a match, or one rubber of a tie."""

    id: str
    """`section:match`, or for a rubber `section:match/part`."""
    section: str
    match: Match | None = None
    """`None` for one that is foreseen but has not been drawn or opened. A rubber's is `Match.turn`."""
    part: int | None = None
    awaits: Literal["line_ups", "score"] | None = None
    """What a rubber cannot be called without: its players' names, or a score that shows it to be needed."""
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
    def whole(self) -> str:
        """The id of its match."""
        return self.id.partition("/")[0]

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
        sections = list(sections)
        people, later = people_in(sections).values(), {state.id for state in sections if state.led_from}
        self.names = {person.number: person.name for person in people}
        draws = {person.number: sum(part.section not in later for part in person.entries) for person in people}
        self.other_draws = Counter({number: max(count - 1, 0) for number, count in draws.items()})
        """How many draws each person has entered beyond one. A stage that they qualify for is no further draw."""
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

    def named(self, state: Section, side: int, indexes: Iterable[int]) -> tuple[int, ...]:
        return tuple(person for index in indexes if (person := self._numbers.get((state.id, side, index))))


def cast_of(tournament: Tournament) -> Cast:
    sections = tournament.sections
    reads = tuple(state.entrants for state in sections.values())
    return remembered(("cast", *sections), reads, lambda: Cast(sections.values()))


def rubbers_plan(state: Section, match: Match) -> PartsPlan | None:
    """The plan of a match whose parts are called to the shared courts one by one."""
    plan = state.sport_of(match).parts if state.courts and len(match.sides) == 2 else None
    return plan if plan and plan.own_courts else None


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
                if plan := rubbers_plan(state, match):
                    for task in self._rubbers(match, plan):
                        if task.match and (tasks := self._list_for(task.match)) is not None:
                            tasks.append(task)
                elif (tasks := self._list_for(match)) is not None:
                    tasks.append(self._task_of(match))

    def _list_for(self, match: Match) -> list[Task] | None:
        if match.status != "pending":
            return self.over if match.times and match.times.ended and match.result not in FORFEITS else None
        return None if self.state.finished else self.playing if match.table else self.waiting

    def _rubbers(self, match: Match, plan: PartsPlan) -> Iterator[Task]:
        whole, parts = self._task_of(match), in_order_of_play(match, plan.parts_of(match))
        open_before: list[str] = []
        for turn, part in enumerate(parts, 1):
            task = replace(whole, id=f"{whole.id}/{part.number}", match=match.turn(part.number), part=part.number)
            task.order = (*whole.order, turn)
            self._cast_rubber(task, match, part)
            if match.id in self.state.line_ups:
                task.awaits = "line_ups"
            elif part.result is None and not plan.is_needed(parts, part):
                task.awaits, task.after = "score", tuple(open_before)
            if part.result is None:
                open_before.append(task.id)
            yield task

    def _cast_rubber(self, task: Task, match: Match, part: Part) -> None:
        """Anyone of a team that has named nobody may be playing, so its rubbers follow each other without a rest."""
        state, named = self.state, part.players or ((), ())
        task.people = tuple(
            person
            for side, own in zip(match.sides, named, strict=True)
            for person in (self.cast.named(state, side, own) if own else self.cast.of(state, (side,), match.round))
        )
        task.doubles = max(map(len, named)) > 1
        task.rest = self.courts.rest_after(self._use, task.doubles) if all(named) or not match.open else 0
        task.limit = task.limit if all(named) else None

    def task(self, match_id: str, round_number: int, people: tuple[int, ...], chain: int) -> Task:
        """A chain is played more slowly by people who are also in other draws, so it counts as longer."""
        booking, doubles = self.state.bookings.get(match_id, NO_BOOKING), len(people) > 2
        chain += chain * STRETCH_PERCENT * sum(map(self.cast.other_draws.__getitem__, people)) // 100
        number = int(match_id.rpartition(".")[2])
        return Task(
            id=f"{self.state.id}:{match_id}",
            section=self.state.id,
            people=people,
            doubles=doubles,
            length=self.length,
            rest=self.courts.rest_after(self._use, doubles),
            limit=self._limit,
            order=booking.order or (-chain, self.chains.index, round_number, number),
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


def play_of(state: Section) -> tuple[object, ...]:
    """All of a section that the order of play reads."""
    shape = state.rules, state.led_from, state.bracket, state.rounds
    return *shape, state.matches, state.entrants, state.bookings, state.courts, state.line_ups
