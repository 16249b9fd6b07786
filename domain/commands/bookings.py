"""The referee's hand in the order of play: a match's place in the queue, its published time, and holding it."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.calling import CourtEvent, queue_for
from roundbook.domain.commands.clock.control import coming_time
from roundbook.domain.commands.courts import CourtName, shared_courts
from roundbook.domain.model.courts import NO_BOOKING, Booking, TimeKind
from roundbook.domain.model.messages import Command, Context, Placed, Stamp
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import MatchId, Name
from roundbook.domain.pairing.bracket.progress import drawn_in

AnyMatch = Annotated[Name, Meta(description="A match of this section, or of any as `section:match`.")]
TypedTime = Annotated[Name, Meta(description="`14:30` today, or `2027-03-14T14:30`, in the tournament's time zone.")]

_FRONT = -(10**12)


def _to_come(state: Section, match_id: str, field: str = "match") -> None:
    """Refuse all but a match that waits, or one that a bracket will open."""
    if not state.courts:
        raise Conflict("no_courts", f"{state.title or state.name} does not share courts. Send `set_courts` first.")
    match = state.matches.get(match_id)
    if state.bracket and (match is None or match.status == "cancelled"):
        drawn, graph = drawn_in(state)
        if any(drawn.match_id(node) == match_id for node in graph.nodes):
            return
    match = state.match(match_id)
    if not match.open or (match.table and match.status == "pending"):
        where = "on court. Send it back first" if match.open else "over"
        raise Conflict("not_waiting", f"Match {match.id} is {where}.", field)


def _in_full(state: Section, match: str) -> str:
    return match if ":" in match else f"{state.id}:{match}"


class BookingEvent(CourtEvent, frozen=True):
    def _with(self, state: Section, **changes: Any) -> Section:
        booking = replace(state.bookings.get(self.match, NO_BOOKING), **changes)
        return replace(state, bookings=state.bookings.insert(self.match, booking))


class QueueMatch(Command, frozen=True, tag="queue_match"):
    """Move a waiting match in the order of play: `before` another, or to a `place`. With neither, to its own."""

    match: MatchId
    before: AnyMatch | None = None
    place: Annotated[int, Meta(ge=1, le=1_000_000, description="1 is the front.")] | None = None

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        state = tournament.section(self.section)
        _to_come(state, self.match)
        context.check_section(None)
        if self.before and self.place:
            raise Refused("bad_place", "Give either `before` or `place`.", "place")
        if not (self.before or self.place):
            pinned = state.bookings.get(self.match, NO_BOOKING).order
            return [(state.id, MatchQueued(self.match))] if pinned else []
        queue, own = queue_for(tournament), _in_full(state, self.match)
        others = [task for task in queue.waiting if task.whole != own]
        ahead = min((self.place or 1) - 1, len(others))
        if self.before:
            wanted = _in_full(state, self.before)
            ids = [task.id if "/" in wanted else task.whole for task in others]
            if wanted not in ids:
                raise Conflict("not_waiting", f"Match {self.before} is not in the queue. Look again.", "before")
            ahead = ids.index(wanted)
        # A key that extends another sorts straight after it, and before those that extended it earlier.
        order = (*(others[ahead - 1].order if ahead else (_FRONT,)), -tournament.position)
        return [(state.id, MatchQueued(self.match, order, ahead + 1))]


class MatchQueued(BookingEvent, frozen=True, tag="match_queued"):
    order: tuple[int, ...] = ()
    place: int | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return self._with(state, order=self.order)

    def sentence(self, state: Section) -> str:
        return f"Match {self.match} moved to {f'place {self.place}' if self.place else 'its usual place'} in the queue."


class HoldMatch(Command, frozen=True, tag="hold_match"):
    """Keep a waiting match from being called, as when a player is missing. `held: false` lifts that."""

    match: MatchId
    held: bool = True

    def decide(self, state: Section, context: Context) -> list[Any]:
        _to_come(state, self.match)
        booking = state.bookings.get(self.match, NO_BOOKING)
        same = booking.held if self.held else not booking.held and booking.back_at <= context.now
        return [] if same else [MatchHeld(self.match, self.held)]


class MatchHeld(BookingEvent, frozen=True, tag="match_held"):
    held: bool

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return self._with(state, held=self.held, back_at=0)

    def sentence(self, state: Section) -> str:
        return f"Match {self.match} {'was put on hold' if self.held else 'may be called again'}."


class SetMatchTime(Command, frozen=True, tag="set_match_time"):
    """Publish when a match is played: `at` a fixed time, `not_before` one, or as it `follows` another on its court.

    A published time never moves earlier. A bracket's match can be given one before its sides are known.
    """

    match: MatchId
    at: TypedTime | None = None
    not_before: TypedTime | None = None
    follows: AnyMatch | None = None
    court: CourtName | None = None

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        state = tournament.section(self.section)
        _to_come(state, self.match)
        if self.at and (self.not_before or self.follows):
            raise Refused("bad_time", "A match with a fixed time has neither `not_before` nor `follows`.", "at")
        old, field = state.bookings.get(self.match, NO_BOOKING), "at" if self.at else "not_before"
        typed = self.at or self.not_before
        time = coming_time(typed, field, state, context) if typed else old.at
        if time < old.at:
            detail = f"Match {self.match} was published for {state.local(old.at):%H:%M on %Y-%m-%d}, and players may "
            raise Conflict("time_published", f"{detail}have left. Undo that, or call it by hand if all agree.", field)
        follows = self._followed(tournament, state)
        kind: TimeKind | None = "fixed" if self.at else "followed_by" if follows else "not_before" if time else None
        court = None if self.court is None else shared_courts(tournament).number_of(self.court)
        if (kind, time, follows, court) == (old.kind, old.at, old.follows, old.court):
            return []
        return [(state.id, MatchTimeSet(self.match, kind, time, follows, court))]

    def _followed(self, tournament: Tournament, state: Section) -> str | None:
        if self.follows is None:
            return None
        follows = _in_full(state, self.follows)
        section, _, match = follows.partition(":")
        other = tournament.section(section, "follows")
        if not other.courts or other.match(match).status == "bye":
            raise Refused("bad_time", f"Match {self.follows} is not played on the shared courts.", "follows")
        if _in_full(state, self.match) in _line_from(tournament, follows):
            raise Refused("bad_time", f"Match {self.match} would then wait for itself. Name another.", "follows")
        return follows


def _line_from(tournament: Tournament, key: str | None) -> Iterator[str]:
    """A match, the one that it follows, and so on."""
    seen = set()
    while key and key not in seen:
        seen.add(key)
        yield key
        section, _, match = key.partition(":")
        state = tournament.sections.get(section)
        key = state.bookings.get(match, Booking()).follows if state else None


class MatchTimeSet(BookingEvent, frozen=True, tag="match_time_set"):
    kind: TimeKind | None = None
    at: int = 0
    follows: str | None = None
    table: int | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return self._with(state, kind=self.kind, at=self.at, follows=self.follows, court=self.table)

    def sentence(self, state: Section) -> str:
        terms = [f"after match {self.follows}"] if self.follows else []
        if self.at:
            terms.append(f"{'at' if self.kind == 'fixed' else 'not before'} {state.local(self.at):%H:%M on %Y-%m-%d}")
        if self.table:
            terms.append(f"on {state.table_name(self.table)}")
        return f"Match {self.match} is played {', '.join(terms) or 'in its turn'}."
