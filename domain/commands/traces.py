"""Finding all that a log holds on some people, for an erasure."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from roundbook.domain.commands.setup import Heading
from roundbook.domain.commands.substitution import NewSquad
from roundbook.domain.commands.undo import LONGEST_SENTENCE
from roundbook.domain.model.messages import Note, Recorded, Retraction
from roundbook.domain.model.people import Details, Entrant
from roundbook.domain.model.persons import Part, identity
from roundbook.domain.model.replay import advance, replay
from roundbook.domain.model.rulebook import Rulebook
from roundbook.domain.model.squad import Player, Squad, name_words, respelled
from roundbook.domain.model.tournament import Tournament


class Traces(Struct, frozen=True):
    """The full names and the entrants' ids by which someone can be recognised in other text."""

    names: frozenset[str]
    ids: frozenset[str] = frozenset()

    def named_in(self, text: str) -> bool:
        plain = _plain(text)
        return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", plain) for name in self.names)


def traces_of(erased: Iterable[Recorded], after: Tournament) -> Traces:
    """Of the people in the events that lose their details, less the partners who stay in the state `after`."""
    names: set[str] = set()
    staying: set[str] = set()
    ids = set()
    for each in erased:
        details: Any = getattr(each.event, "details", None)
        if isinstance(details, Details):
            ids.add(details.id)
            names.update((details.name, *(member.name for member in details.members)))
        elif isinstance(details, NewSquad):
            names.update((details.name, *(player.name for player in details.squad.players)))
        else:
            names.update(player.name for player in getattr(details, "players", ()))
        state = after.sections.get(each.section)
        if state and (entrant := state.entrants.get(getattr(each.event, "entrant", 0))):
            staying.update((entrant.person.name, *(player.name for player in entrant.squad.players)))
    return Traces(_spellings(names) - _spellings(staying), frozenset(ids))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _spellings(names: Iterable[str]) -> frozenset[str]:
    plain = set(map(_plain, names))
    # A list's "Lind, Ana" is called as "Ana Lind".
    return frozenset(plain | {" ".join(reversed(name.split(", ", 1))) for name in plain}) - {""}


class Noted(Struct, frozen=True):
    """An event that has details, with the entrants whom it concerns as they stood just after it."""

    recorded: Recorded
    details: object
    entrants: tuple[Entrant, ...]


def noted_in(log: Sequence[Recorded], book: Rulebook) -> list[Noted]:
    """Start numbers and match ids are used again after an undo, so each event is read in the state of its own time."""
    found = []
    then = replay(log[:1], book) if log else None
    for each in log:
        if then and (details := getattr(each.event, "details", None)):
            then = advance(then, log, each.stamp.position)
            state = then.sections.get(each.section)
            about = [state.entrants.get(number) for number in each.event.about_entrants(state)] if state else []
            found.append(Noted(each, details, tuple(entrant for entrant in about if entrant)))
    return found


class Search:
    """The entries and events that hold something on the people who have these parts. Entries go by `entered_at`."""

    def __init__(self, tournament: Tournament, noted: Sequence[Noted], parts: Sequence[Part]) -> None:
        self._noted = noted
        self._present = {
            each.entered_at: (state.id, each)
            for state in tournament.sections.values()
            for each in state.entrants.values()
        }
        self._going: dict[int, set[int]] = {}
        """For each entry that is touched, the indexes in its squad of those who are erased."""
        for part in parts:
            self._going.setdefault(part.entrant.entered_at, set()).update({part.index, *_misspelt(part)})
        versions = [entrant for each in noted for entrant in each.entrants]
        players = [player for entrant in versions for player in self._theirs(entrant)]
        self._names = {player.name for player in players}
        self._names |= {each.person.name for each in versions if self._named_after_them(each)}
        self._numbers = {player.person for player in players}
        self._ids = {identity(player) for player in players} - {None}
        self._words = {name_words(player.name) for player in players}
        for entrant in versions:
            self._follow(entrant)

    def _theirs(self, entrant: Entrant) -> list[Player]:
        going = self._going.get(entrant.entered_at, ())
        return [each for at, each in enumerate(entrant.squad.players) if at in going and each.name and not each.erased]

    def _named_after_them(self, entrant: Entrant) -> bool:
        theirs = self._theirs(entrant)
        words = {word for player in theirs for word in name_words(player.name)}
        known = [each for each in entrant.squad.players if each.name and not each.erased]
        return 0 < len(theirs) == len(known) or not words.isdisjoint(name_words(entrant.person.name))

    def _alike(self, player: Player) -> bool:
        if self._ids and (own := identity(player)):
            return own in self._ids
        return name_words(player.name) in self._words

    def _follow(self, entrant: Entrant) -> None:
        """Take in an entry that is gone, or that once listed them. A namesake who is still entered is left alone."""
        _, now = self._present.get(entrant.entered_at, ("", None))
        players = entrant.squad.players
        if now is None or now.removed:
            alike = {at for at, each in enumerate(players) if self._alike(each) or each.person in self._numbers}
            if alike := {at for at in alike if players[at].name and not players[at].erased}:
                self._going.setdefault(entrant.entered_at, set()).update(alike)
                self._names.update(players[at].name for at in alike)
                self._names.update([entrant.person.name] if self._named_after_them(entrant) else [])
        elif any(map(self._alike, players)) and not any(map(self._alike, now.squad.players)):
            self._going.setdefault(entrant.entered_at, set())

    def standing(self) -> Iterator[tuple[str, Entrant, list[int]]]:
        """Each touched entry that is still in the state, with its section and the indexes of those who go."""
        for entered_at, going in self._going.items():
            if entered_at in self._present:
                section, entrant = self._present[entered_at]
                yield (
                    section,
                    entrant,
                    [at for at, each in enumerate(entrant.squad.players) if at in going and each.name],
                )

    def positions(self, log: Sequence[Recorded], further: Iterable[int]) -> set[int]:
        """The events whose details must go."""
        named_in = cache(Traces(_spellings(self._names)).named_in)
        found = set(further)
        for each in self._noted:
            theirs = any(entrant.entered_at in self._going for entrant in each.entrants)
            # A namesake's entry, and a tournament named after someone, are not about this person.
            apart = isinstance(each.details, Details | NewSquad | Squad | Heading)
            if theirs or (not apart and any(map(named_in, _texts(msgspec.to_builtins(each.details))))):
                found.add(each.recorded.stamp.position)
        for recorded in log:
            event, details = recorded.event, getattr(recorded.event, "details", None)
            # An official's name can only go with the event's other details, so it stays beside others' entries.
            sent = (details is None or isinstance(details, Note)) and named_in(recorded.stamp.by)
            if sent or (isinstance(details, Note) and isinstance(event, Retraction) and _quotes(event, details, found)):
                found.add(recorded.stamp.position)
        return found


def _misspelt(part: Part) -> Iterator[int]:
    """Those whom only a line-up of the same entry names, and who are this person in another spelling."""
    squad = part.entrant.squad
    listed = {*squad.playing, *(index for spell in squad.former for index in spell.playing)}
    for index, player in enumerate(squad.players):
        if player.name and index not in listed and respelled(player.member, part.player.member):
            yield index


def _quotes(undo: Retraction, told: Note, erased: set[int]) -> bool:
    """An undo quotes what it took back, and may have cut a long sentence in the middle of a name."""
    return len(told.text) >= LONGEST_SENTENCE or not erased.isdisjoint(range(undo.first, undo.last + 1))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
