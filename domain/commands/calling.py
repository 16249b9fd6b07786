"""Calling matches to the shared courts, and taking them off again.

A call never stands in the way of an undo. Its event does nothing if the match is no longer the one that was called,
and `courts_cleared` sends back whatever an undo or a correction has left in the wrong place.
"""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from roundbook.domain.commands.courts import HallCommand, shared_courts
from roundbook.domain.commands.results import Sides, check_open, guarded_match
from roundbook.domain.model.changes import Change
from roundbook.domain.model.courts import MINUTE, NO_BOOKING, Times
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.messages import Command, Context, Event, Placed, Role, Stamp
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import MatchId
from roundbook.domain.model.words import counted
from roundbook.domain.scheduling.queue import Queue, called_at, queue_of
from roundbook.domain.scheduling.tasks import Task

GRACE = 5 * MINUTE
"""How long a call is fresh enough to take back, and how long automatic calls pass over a match that was sent back."""

Why = Literal["referee", "reopened", "withdrawn", "clash"]
_WHY: dict[Why, str] = {
    "referee": "",
    "reopened": ", since it is open again",
    "withdrawn": ", since a side has withdrawn",
    "clash": ", since its court or one of its players is taken",
}


def queue_for(tournament: Tournament) -> Queue:
    """The queue, for a command that needs it."""
    shared_courts(tournament)
    queue = queue_of(tournament)
    assert queue
    return queue


class CallMatches(HallCommand, frozen=True, tag="call_matches"):
    """Give each free court the first match in the order of play that is ready."""

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        return [(task.section, _called(task, court)) for task, court in queue_for(tournament).calls(context.now)[0]]


def _called(task: Task, court: int) -> "MatchCalled":
    assert task.match
    return MatchCalled(task.match.id, court, task.match.sides)


def moved_by_hand(tournament: Tournament, state: Section, match: Match, court: int | None, now: int) -> list[Event]:
    """The referee may call a match out of turn, early or despite rest, but never put anyone in two places."""
    queue = queue_for(tournament)
    if match.status != "pending":
        detail = f"Match {match.id} is {match.status}. Only one that is playing or waiting can be moved."
        raise Conflict("cannot_move", detail, "match")
    if court is None:
        return [_sent_back(state, match, "referee", now)]
    name = queue.courts.called(queue.courts.number_of(court, "table"))
    if queue.courts.courts[court - 1].closed:
        raise Conflict("court_closed", f"That court is closed. Open {name} first, or choose another.", "table")
    own = next(task for task in (*queue.playing, *queue.waiting) if task.id == f"{state.id}:{match.id}")
    for other in (task for task in queue.playing if task is not own):
        assert other.match
        there = queue.work[other.section].state
        title = f"{there.title_of(other.match)}{f' of {there.title}' if there.title else ''}"
        if other.match.table == court:
            raise Conflict("table_in_use", f"That is in use by {title}. Move it first.", "table")
        if both := set(own.people).intersection(other.people):
            detail = f"{queue.cast.names[min(both)]} is playing in {title}. Wait for that, or send it back."
            raise Conflict("still_playing", detail, "match")
    if match.table:
        return [replace(_called(own, court), moved=True)]
    hall = queue.hall()
    rest_left = max(0, *(hall.rested.get(person, 0) - now for person in own.people), 0)
    return [
        replace(
            _called(own, court),
            rest_left=-(-rest_left // MINUTE),
            early=own.booking.at > now,
            over_limit=bool(hall.at_limit(own, now)),
        )
    ]


class CourtEvent(Event, frozen=True):
    match: str

    def depends_on(self, change: Change) -> bool:
        """It needs only its section to exist."""
        return "id" in change.fields

    def _pending(self, state: Section) -> Match | None:
        match = state.matches.get(self.match)
        return match if match and match.status == "pending" and state.courts else None


class MatchCalled(CourtEvent, frozen=True, tag="match_called"):
    table: int
    sides: tuple[int, ...]
    moved: bool = False
    """Whether it came from another court, and so keeps its times."""
    rest_left: int = 0
    early: bool = False
    over_limit: bool = False
    """These three say what the referee overrode: minutes of rest, a published time, a daily limit."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = self._pending(state)
        if match is None or set(match.sides) != set(self.sides):
            return state
        if (booking := state.bookings.get(self.match)) and booking.held:
            state = replace(state, bookings=state.bookings.insert(self.match, replace(booking, held=False)))
        times = match.times if self.moved and match.table else Times(stamp.time)
        return state.with_match(replace(match, table=self.table, times=times))

    def sentence(self, state: Section) -> str:
        sides, verb = " v ".join(map(state.name_of, self.sides)), "moved" if self.moved else "was called"
        which = f"Match {self.match} of {state.title}" if state.title else f"Match {self.match}"
        return " ".join([f"{which} ({sides}) {verb} to {state.table_name(self.table)}.", *self.warnings()])

    def warnings(self) -> list[str]:
        overridden = {
            f"with {self.rest_left} min of a player's rest still to run": self.rest_left,
            "before its published time": self.early,
            "beyond a player's limit for the day": self.over_limit,
        }
        return [f"Match {self.match} was called {what}." for what, so in overridden.items() if so]


class MatchSentBack(CourtEvent, frozen=True, tag="match_sent_back"):
    why: Why = "referee"
    until: int = 0
    """It is passed over until then."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        if (match := self._pending(state)) is None:
            return state
        booking = replace(state.bookings.get(self.match, NO_BOOKING), back_at=self.until)
        state = replace(state, bookings=state.bookings.insert(self.match, booking))
        return state.with_match(replace(match, table=None, times=None))

    def sentence(self, state: Section) -> str:
        return f"Match {self.match} went back to the queue{_WHY[self.why]}."


def _sent_back(state: Section, match: Match, why: Why, now: int) -> MatchSentBack:
    """Automatic calls would at once put it on the court that it has left, so they are made to wait."""
    return MatchSentBack(match.id, why, now + GRACE if state.courts and state.courts.auto else 0)


class StartMatch(Command, frozen=True, tag="start_match"):
    """Record that play has begun in a match that was called. Its first live score does this too."""

    role: ClassVar[Role] = Role.SCORER
    match: MatchId
    sides: Sides | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        check_open(state, match, context.role)
        if not (state.courts and match.table and match.times and match.status == "pending"):
            raise Conflict("not_called", f"Match {match.id} is not on a shared court. Call it first.", "match")
        return [] if match.times.began else [MatchBegan(match.id)]


class MatchBegan(CourtEvent, frozen=True, tag="match_began"):
    def apply(self, state: Section, stamp: Stamp) -> Section:
        if (match := self._pending(state)) is None or match.times is None:
            return state
        return state.with_match(replace(match, times=replace(match.times, began=stamp.time)))

    def sentence(self, state: Section) -> str:
        return f"Play began in {state.title_of(state.matches[self.match])}."

    def depends_on(self, change: Change) -> bool:
        """Once play has begun, the result that brought its sides here is no longer taken back unseen."""
        return super().depends_on(change) or self.match in change.matches


class MatchEnded(CourtEvent, frozen=True, tag="match_ended"):
    """Its players' rest runs from here."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        if (match := state.matches.get(self.match)) is None or not state.courts:
            return state
        return state.with_match(replace(match, times=replace(match.times or Times(), ended=stamp.time)))

    def sentence(self, state: Section) -> str:
        match = state.matches[self.match]
        if match.times and match.times.called and match.times.ended and match.table:
            minutes = counted((match.times.ended - match.times.called) // MINUTE, "minute")
            return f"Match {self.match} left {state.table_name(match.table)} after {minutes}."
        return f"Match {self.match} ended without having been called."


def matches_ended(before: Tournament, after: Tournament, events: Sequence[Placed]) -> list[Placed]:
    """Notes the end of each match that a command has settled or broken off, in whatever way the sport does that."""
    ended: list[Placed] = []
    for key, match_id in dict.fromkeys((key, event.about_match()) for key, event in events):
        old, new = before.sections.get(key), after.sections.get(key)
        if match_id and old and new and new.courts and (was := old.matches.get(match_id)) and was.status == "pending":
            match = new.matches[match_id]
            played = match.table or (match.result and match.result not in FORFEITS)
            if match.status in ("finished", "adjourned") and played:
                ended.append((key, MatchEnded(match_id)))
    return ended


def courts_cleared(before: Tournament, after: Tournament, events: Sequence[Placed], now: int) -> list[Placed]:
    """The events that take off the courts what a command has left there wrongly."""
    if (queue := queue_of(after)) is None:
        return []
    named = {f"{section}:{event.about_match()}" for section, event in events}
    leaving: list[tuple[Task, Why]] = []
    courts: set[int] = set()
    people: set[int] = set()
    for task in sorted(queue.playing, key=lambda task: _claim(task, now), reverse=True):
        assert task.match
        state, old = queue.work[task.section].state, before.sections.get(task.section)
        was = old.matches.get(task.match.id) if old else None
        if task.id in named and was and was.status != "pending":
            leaving.append((task, "reopened"))
        elif not _has_begun(task) and old and _just_withdrawn(old, state, task.match):
            leaving.append((task, "withdrawn"))
        elif task.table in courts or task.table > len(queue.courts.courts) or people & set(task.people):
            leaving.append((task, "clash"))
        else:
            courts.add(task.table)
            people.update(task.people)
    return [
        (task.section, _sent_back(queue.work[task.section].state, task.match, why, now))
        for task, why in leaving
        if task.match
    ]


def _has_begun(task: Task) -> bool:
    return bool(task.match and (task.match.begun or (task.match.times and task.match.times.began)))


def _just_withdrawn(before: Section, after: Section, match: Match) -> bool:
    gone = (side for side in match.sides if after.entrants[side].withdrawn)
    return any(side in before.entrants and not before.entrants[side].withdrawn for side in gone)


def _claim(task: Task, now: int) -> tuple[bool, int]:
    """Of two matches that clash, the later one is really on court, unless it was called only a moment ago."""
    settled = _has_begun(task) or now - called_at(task) >= GRACE
    return settled, called_at(task) if settled else -called_at(task)
