"""Calling matches to the shared courts, and taking them off again.

A call never stands in the way of an undo. Its event does nothing if the match is no longer the one that was called,
and `courts_cleared` sends back whatever an undo or a correction has left in the wrong place.
"""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from roundbook.domain.commands.courts import HallCommand, shared_courts
from roundbook.domain.commands.parts import PartNumber, part_in
from roundbook.domain.commands.results import Sides, check_open, guarded_match
from roundbook.domain.model.changes import Change
from roundbook.domain.model.courts import MINUTE, NO_BOOKING, Times
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.messages import Command, Context, Event, Placed, Role, Stamp
from roundbook.domain.model.parts import in_order_of_play
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import MatchId
from roundbook.domain.model.words import counted
from roundbook.domain.scheduling.queue import Queue, called_at, queue_of
from roundbook.domain.scheduling.tasks import Task, rubbers_plan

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
    return MatchCalled(task.match.id, court, task.match.sides, part=task.part)


def rubber_meant(
    state: Section, match: Match, part: int | None, on_court: bool, table: int | None = None
) -> int | None:
    """The rubber that a command names. By default it is the first that waits, or the one that is on a court."""
    if (plan := rubbers_plan(state, match)) is None:
        if part:
            raise Refused(
                "no_parts", f"Match {match.id} has no rubbers with courts of their own. Leave it out.", "part"
            )
        return None
    if part:
        return part_in(state, match, part).number
    still_open = [each for each in in_order_of_play(match, plan.parts_of(match)) if each.result is None]
    fitting = [each.number for each in still_open if bool(each.table) == on_court and table in (None, each.table)]
    if on_court and len(fitting) > 1:
        raise Refused("which_part", f"Several rubbers of match {match.id} are on court. Give the `part`.", "part")
    return next(iter(fitting), still_open[0].number if still_open else 1)


def moved_by_hand(
    tournament: Tournament, state: Section, match: Match, part: int | None, court: int | None, now: int
) -> list[Event]:
    """The referee may call a match out of turn, early or despite rest, but never put anyone in two places."""
    queue, match = queue_for(tournament), match.turn(part)
    if match.status != "pending":
        detail = f"{_which(match.id, part)} is {match.status}. Only one that is playing or waiting can be moved."
        raise Conflict("cannot_move", detail, "match")
    if court is None:
        return [_sent_back(state, match, part, "referee", now)]
    name = queue.courts.called(queue.courts.number_of(court, "table"))
    if queue.courts.courts[court - 1].closed:
        raise Conflict("court_closed", f"That court is closed. Open {name} first, or choose another.", "table")
    own = next(t for t in (*queue.playing, *queue.waiting) if (t.whole, t.part) == (f"{state.id}:{match.id}", part))
    if own.awaits == "line_ups":
        raise Conflict("line_ups_hidden", f"Publish the line-ups of match {match.id} first.", "match")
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


def _which(match: str, part: int | None) -> str:
    return f"Rubber {part} of match {match}" if part else f"Match {match}"


class CourtEvent(Event, frozen=True):
    match: str

    def depends_on(self, change: Change) -> bool:
        """It needs only its section to exist."""
        return "id" in change.fields


class TurnEvent(CourtEvent, frozen=True, kw_only=True):
    part: int | None = None
    """The rubber, if the match is a tie."""

    def _pending(self, state: Section) -> Match | None:
        match = state.matches.get(self.match)
        turn = match and match.turn(self.part)
        return turn if turn and turn.status == "pending" and state.courts else None

    def _with(self, state: Section, table: int | None, times: Times | None) -> Section:
        return state.with_match(state.matches[self.match].with_turn(self.part, table, times))

    @property
    def _which(self) -> str:
        return _which(self.match, self.part)


class MatchCalled(TurnEvent, frozen=True, tag="match_called"):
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
        return self._with(state, self.table, times)

    def sentence(self, state: Section) -> str:
        sides, verb = " v ".join(map(state.name_of, self.sides)), "moved" if self.moved else "was called"
        which = f"{self._which} of {state.title}" if state.title else self._which
        return " ".join([f"{which} ({sides}) {verb} to {state.table_name(self.table)}.", *self.warnings()])

    def warnings(self) -> list[str]:
        overridden = {
            f"with {self.rest_left} min of a player's rest still to run": self.rest_left,
            "before its published time": self.early,
            "beyond a player's limit for the day": self.over_limit,
        }
        return [f"{self._which} was called {what}." for what, so in overridden.items() if so]


class MatchSentBack(TurnEvent, frozen=True, tag="match_sent_back"):
    why: Why = "referee"
    until: int = 0
    """It is passed over until then."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        if self._pending(state) is None:
            return state
        booking = replace(state.bookings.get(self.match, NO_BOOKING), back_at=self.until)
        state = replace(state, bookings=state.bookings.insert(self.match, booking))
        return self._with(state, None, None)

    def sentence(self, state: Section) -> str:
        return f"{self._which} went back to the queue{_WHY[self.why]}."


def _sent_back(state: Section, match: Match, part: int | None, why: Why, now: int) -> MatchSentBack:
    """Automatic calls would at once put it on the court that it has left, so it is made to wait.

    After a clash or a withdrawal it need not be, since it is not ready until that is over.
    """
    waits = state.courts and state.courts.auto and why in ("referee", "reopened")
    return MatchSentBack(match.id, why, now + GRACE if waits else 0, part=part)


class StartMatch(Command, frozen=True, tag="start_match"):
    """Record that play has begun in a match that was called. Its first live score does this too."""

    role: ClassVar[Role] = Role.SCORER
    match: MatchId
    sides: Sides | None = None
    part: PartNumber | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        check_open(state, match, context.role)
        part = rubber_meant(state, match, self.part, True, context.table)
        match = match.turn(part)
        if context.table not in (None, match.table):
            raise Forbidden("wrong_table", f"{_which(match.id, part)} is not on this link's court.", "part")
        if not (state.courts and match.table and match.times and match.status == "pending"):
            raise Conflict("not_called", f"{_which(match.id, part)} is not on a shared court. Call it first.", "match")
        return [] if match.times.began else [MatchBegan(match.id, part=part)]


class MatchBegan(TurnEvent, frozen=True, tag="match_began"):
    def apply(self, state: Section, stamp: Stamp) -> Section:
        if (match := self._pending(state)) is None or match.times is None:
            return state
        return self._with(state, match.table, replace(match.times, began=stamp.time))

    def sentence(self, state: Section) -> str:
        return (
            f"Play began in {f'rubber {self.part} of ' * bool(self.part)}{state.title_of(state.matches[self.match])}."
        )

    def depends_on(self, change: Change) -> bool:
        """Once play has begun, the result that brought its sides here is no longer taken back unseen."""
        return super().depends_on(change) or self.match in change.matches


class MatchEnded(TurnEvent, frozen=True, tag="match_ended"):
    """Its players' rest runs from here."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        if (match := state.matches.get(self.match)) is None or not state.courts:
            return state
        match = match.turn(self.part)
        return self._with(state, match.table, replace(match.times or Times(), ended=stamp.time))

    def sentence(self, state: Section) -> str:
        match = state.matches[self.match].turn(self.part)
        if match.times and match.times.called and match.times.ended and match.table:
            minutes = counted((match.times.ended - match.times.called) // MINUTE, "minute")
            return f"{self._which} left {state.table_name(match.table)} after {minutes}."
        return f"{self._which} ended without having been called."


def matches_ended(before: Tournament, after: Tournament, events: Sequence[Placed]) -> list[Placed]:
    """Notes the end of each match that a command has settled or broken off, in whatever way the sport does that."""
    ended: list[Placed] = []
    for key, match_id in dict.fromkeys((key, event.about_match()) for key, event in events):
        old, new = before.sections.get(key), after.sections.get(key)
        if match_id and old and new and new.courts and (was := old.matches.get(match_id)) and was.status == "pending":
            whole = new.matches[match_id]
            rubbers = [each.number for each in whole.parts if not was.part(each.number).result]
            for part in rubbers if rubbers_plan(new, whole) else [None]:
                match = whole.turn(part)
                played = match.table or (match.result and match.result not in FORFEITS)
                if match.status in ("finished", "adjourned") and played:
                    ended.append((key, MatchEnded(match_id, part=part)))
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
        if task.whole in named and was and was.turn(task.part).status != "pending":
            leaving.append((task, "reopened"))
        elif not _has_begun(task) and old and _just_withdrawn(old, state, task.match):
            leaving.append((task, "withdrawn"))
        elif task.table in courts or task.table > len(queue.courts.courts) or people & set(task.people):
            leaving.append((task, "clash"))
        else:
            courts.add(task.table)
            people.update(task.people)
    return [
        (task.section, _sent_back(queue.work[task.section].state, task.match, task.part, why, now))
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
