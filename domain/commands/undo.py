"""Undo. It is exact by construction: the tournament is replayed without the events that are taken back."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from roundbook.domain.commands.setup import check_who_decides
from roundbook.domain.model.changes import Change, change_between
from roundbook.domain.model.messages import Command, Context, Note, Placed, Recorded, Retraction, Role
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused, Unknown
from roundbook.domain.model.replay import advance, replay, request_at, undone_in
from roundbook.domain.model.rulebook import Rulebook
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import Position, Text, one_line
from roundbook.domain.model.words import counted, listed

MOST_NAMED = 5
"""How many events a refusal or a sentence spells out."""

LONGEST_SENTENCE = 400

_ORGANISERS = frozenset({"name", "time_zone", "hall_language", "private", "about"})

TournamentAt = Callable[[int], Tournament]


class Undo(Command, frozen=True, tag="undo"):
    """Take back the whole request that was answered with `position`. It is refused if later events depend on it."""

    after_finish: ClassVar[bool] = True
    position: Position
    reason: Text | None = None

    def check(self, tournament: Tournament, context: Context) -> None:
        """The position says which section is meant, so a link's own section is checked once the events are known."""
        super().check(tournament, replace(context, section=None))

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        log = [*context.log, *context.batch]
        if self.position > len(context.log):
            raise Unknown(
                "unknown_position", f"The log ends at {len(context.log)}, before {self.position}.", "position"
            )
        if self.position in tournament.undone:
            if self.position not in undone_in(log[: len(context.log)]):
                return []  # an earlier command of this batch named another event of the same request
            raise Conflict("already_undone", f"Event {self.position} has already been undone.", "position")
        request, at = request_at(log, self.position), _tournaments_of(log, tournament.first.rules.book)
        events = log[request.start - 1 : request.stop - 1]
        for each in events:
            context.check_section(None if each.event.wide else each.section)
        if why := _for_good(events):
            raise Refused("cannot_undo", why, "position")
        before, after = at(request.start - 1), at(request[-1])
        changes = _changes(before, after, events)
        _check_allowed(before, after, changes, context)
        if later := _dependants(log, changes, request, tournament.undone):
            raise Conflict("undo_blocked", _blocked(self.position, later, at), "position")
        told = _told(events, at) + (f" Reason: {reason}" if (reason := one_line(self.reason or "")) else "")
        section = events[0].section if events[0].section in before.sections else before.first.id
        return [(section, Undone(request.start, request[-1], Note(told)))]


def can_undo(log: Sequence[Recorded], request: range, at: TournamentAt) -> bool:
    """Whether the organiser's undo of a request would be accepted."""
    events, undone = log[request.start - 1 : request.stop - 1], at(len(log)).undone
    if request.start in undone or _for_good(events):
        return False
    changes = _changes(at(request.start - 1), at(request[-1]), events)
    return not _dependants(log, changes, request, undone, most=1)


def _tournaments_of(log: list[Recorded], book: Rulebook) -> TournamentAt:
    """Positions are asked for nearly in order, so each is reached from the one before."""
    last: Tournament | None = None

    def at(position: int) -> Tournament:
        nonlocal last
        last = advance(last, log, position) if last and last.position <= position else replay(log[:position], book)
        return last

    return at


def _for_good(events: Sequence[Recorded]) -> str | None:
    if events[0].stamp.position == 1:
        return "The creation of a tournament cannot be undone. Delete the tournament instead."
    if any(each.event.erased_positions() for each in events):
        return "An erasure cannot be undone: the details are gone. Edit the entrant to give them again."
    return None


def _changes(before: Tournament, after: Tournament, events: Sequence[Recorded]) -> dict[str, Change]:
    """By section, for those that the events touched."""
    request = range(events[0].stamp.position, events[-1].stamp.position + 1)
    restores = any(isinstance(each.event, Retraction) for each in events)
    changes = {}
    for key in {*before.sections, *after.sections}:
        old, new = before.sections.get(key), after.sections.get(key)
        own = [each.event for each in events if each.section == key]
        if old is None or new is None:
            changes[key] = Change(positions=request, restores=restores)
        elif own or restores or any(each.event.wide for each in events):
            entrants = [number for each in own if (number := getattr(each, "entrant", None))]
            matches = [match for each in own if (match := each.about_match())]
            changes[key] = change_between(old, new, request, restores, entrants, matches)
    return changes


def _check_allowed(before: Tournament, after: Tournament, changes: dict[str, Change], context: Context) -> None:
    """Nobody may undo what they could not have done."""
    for key, change in changes.items():
        if change.fields:
            context.check_section(key)
        if key in before.sections and key in after.sections:
            check_who_decides(after.sections[key].rules, before.sections[key].rules, context)
            if change.fields & _ORGANISERS and not context.role.covers(Role.ORGANISER):
                raise Forbidden("forbidden", "Only the organiser can undo a change to the tournament's own details.")


def _dependants(
    log: Sequence[Recorded], changes: dict[str, Change], request: range, undone: frozenset[int], most: int | None = None
) -> list[Recorded]:
    found = []
    for index in range(request[-1], len(log)):
        later = log[index]
        if later.stamp.position not in undone and later.event.depends_on_any(changes, later.section):
            found.append(later)
            if len(found) == most:
                break
    return found


def _blocked(position: int, later: list[Recorded], at: TournamentAt) -> str:
    named = [f"{each.stamp.position} ({_words(each, at).removesuffix('.')})" for each in later[:MOST_NAMED]]
    rest = [f"{len(later) - MOST_NAMED} more"] if len(later) > MOST_NAMED else []
    verb = "a later event depends" if len(later) == 1 else "later events depend"
    return (
        f"Event {position} cannot be undone, because {verb} on it: {listed([*named, *rest], MOST_NAMED + 1)}. "
        "Undo from the newest back, or make a correction instead."
    )


def _told(events: Sequence[Recorded], at: TournamentAt) -> str:
    rest = len(events) - MOST_NAMED
    said = [_words(each, at) for each in events[:MOST_NAMED]]
    return " ".join(said) + (f" And {counted(rest, 'more event')}." if rest > 0 else "")


def _words(recorded: Recorded, at: TournamentAt) -> str:
    return recorded.sentence(at(recorded.stamp.position))[:LONGEST_SENTENCE]


class Undone(Retraction, frozen=True, tag="undone"):
    """Its details say in words what was taken back, since the state after it holds no trace of that."""

    details: Note | None = None

    def sentence(self, state: Section) -> str:
        which = f"Event {self.first} was" if self.first == self.last else f"Events {self.first} to {self.last} were"
        return f"{which} undone: {self.details.text}" if self.details else f"{which} undone."
