"""Rebuild a tournament from its events. Nothing is decided again, and events that were undone are left out."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace
from rpds import HashTrieMap

from roundbook.domain.model.match_map import MatchMap
from roundbook.domain.model.matches import Match, Round
from roundbook.domain.model.messages import Beginning, Event, Recorded, Retraction, Stamp
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.rulebook import Rulebook
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament


def replay(log: Iterable[Recorded], book: Rulebook) -> Tournament:
    """The tournament after these events, which must be a log from its start."""
    recorded = log if isinstance(log, list) else list(log)
    if not recorded or not isinstance(beginning := recorded[0].event, Beginning):
        raise Malformed("no_beginning", "A log must begin with the creation of its tournament.")
    undone = undone_in(recorded)
    standing = recorded[1:]
    if undone:
        standing = [
            Recorded(each.stamp, _Nothing())
            if each.stamp.position in undone or isinstance(each.event, Retraction)
            else each
            for each in standing
        ]
    start = replace(beginning.start(book), entrants=_InPlace(), matches=_MatchesInPlace())
    tournament = _applied(Tournament({start.id: start}, undone), standing, recorded[-1].stamp)
    first = tournament.first
    return tournament.with_section(
        replace(first, entrants=HashTrieMap(first.entrants), matches=MatchMap.of(first.matches.values()))
    )


def advance(tournament: Tournament, log: Sequence[Recorded], until: int) -> Tournament:
    """The tournament at a later position of its log. An undo on the way means starting from the beginning."""
    following = log[tournament.position : until]
    if not following:
        return tournament
    if any(isinstance(each.event, Retraction) for each in following):
        return replay(log[:until], tournament.first.rules.book)
    return _applied(tournament, following, following[-1].stamp)


def evolve(tournament: Tournament, recorded: Recorded) -> Tournament:
    """The tournament after one more event, which must not be an undo."""
    stamp = recorded.stamp
    return _stamped(recorded.event.apply_to(tournament.after_step(stamp.step), recorded.section, stamp), stamp)


def undone_in(log: Sequence[Recorded]) -> frozenset[int]:
    """The positions that stand undone at the end of a log. An undo that was itself undone takes nothing back."""
    undone: set[int] = set()
    for each in [each for each in reversed(log) if isinstance(each.event, Retraction)]:
        if each.stamp.position not in undone and isinstance(event := each.event, Retraction):
            undone.update(range(max(event.first, 2), min(event.last + 1, each.stamp.position)))
    return frozenset(undone)


def request_at(log: Sequence[Recorded], position: int) -> range:
    """The positions of all the events that one request caused, given any one of them."""
    first = last = position
    while first > 2 and _same_request(log[first - 2], log[first - 1]):
        first -= 1
    while 1 < last < len(log) and _same_request(log[last - 1], log[last]):
        last += 1
    return range(first, last + 1)


def _same_request(earlier: Recorded, later: Recorded) -> bool:
    return not later.apart and (earlier.stamp.time, earlier.stamp.actor) == (later.stamp.time, later.stamp.actor)


class _Nothing(Event, frozen=True):
    """Takes the place of an event that was undone. Its stamp stays, since it may hold a step of the machine's clock."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state


class _InPlace(dict[Any, Any]):
    """Stands in for a persistent map during a replay from the start, which keeps no earlier state.

    It is four times as fast. The price: an event's `apply` must not read the old map after inserting into it.
    """

    def insert(self, key: object, value: object) -> "_InPlace":
        self[key] = value
        return self

    def update(self, other: dict[Any, Any]) -> "_InPlace":  # type: ignore[override]
        super().update(other)
        return self


class _MatchesInPlace(dict[str, Match]):
    """The same for a `MatchMap`."""

    def insert(self, match: Match) -> "_MatchesInPlace":
        self[match.id] = match
        return self

    def update(self, matches: Iterable[Match]) -> "_MatchesInPlace":  # type: ignore[override]
        super().update({match.id: match for match in matches})
        return self

    def listed(self, played: Round) -> tuple[Match, ...]:
        return tuple(map(self.__getitem__, played.matches))


def _applied(tournament: Tournament, recorded: Iterable[Recorded], last: Stamp) -> Tournament:
    """A run of events in one section is applied to that section alone, without building a tournament for each."""
    section = tournament.first
    for each in recorded:
        if each.event.wide or each.stamp.step:
            tournament = evolve(tournament.with_section(section), each)
            section = tournament.first
            continue
        if each.section != section.id:
            tournament = tournament.with_section(section)
            section = tournament.sections[each.section]
        section = each.event.apply(section, each.stamp)
    return _stamped(tournament.with_section(section), last)


def _stamped(tournament: Tournament, stamp: Stamp) -> Tournament:
    return tournament.with_each(lambda section: replace(section, position=stamp.position, time=stamp.time))
