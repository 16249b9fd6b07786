"""The people of a tournament, each with all their entries in all sections."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from roundbook.domain.model.people import Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Player, name_words, significant


class Part(Struct, frozen=True):
    """One person's part in one entry. `index` is their place among its squad's players."""

    section: str
    entrant: Entrant
    index: int

    @property
    def player(self) -> Player:
        return self.entrant.squad.players[self.index]

    @property
    def playing(self) -> bool:
        """Whether they are among the entry's members now."""
        return self.index in self.entrant.squad.playing

    @property
    def active(self) -> bool:
        return self.playing and not (self.entrant.withdrawn or self.entrant.removed)

    @property
    def here(self) -> bool:
        return self.playing and self.entrant.is_here(self.index)

    @property
    def paid(self) -> bool:
        return self.index in self.entrant.paid


class Person(Struct, frozen=True):
    number: int
    parts: tuple[Part, ...]
    """Entries that were taken back are among them, since the log still holds their details."""

    @property
    def entries(self) -> list[Part]:
        return [part for part in self.parts if not part.entrant.removed]

    @property
    def name(self) -> str:
        return (self.entries or self.parts)[0].player.name

    @property
    def member_id(self) -> str:
        return next((part.player.member_id for part in self.parts if part.player.member_id), "")

    @property
    def player_id(self) -> str:
        """Their id in the register, or nothing."""
        return next((part.player.player_id for part in (*self.entries, *self.parts) if part.player.player_id), "")


def identity(player: Player) -> object | None:
    """What makes two players one person. An id without a digit may be "guest" or "none", so the name must agree too."""
    member_id = significant(player.member_id)
    if any(map(str.isdigit, member_id)):
        return member_id
    if player.player_id:
        return ("register", player.player_id)
    return (member_id, name_words(player.name)) if member_id else None


def parts_in(sections: Iterable[Section]) -> list[Part]:
    return [
        Part(state.id, entrant, index)
        for state in sections
        for entrant in sorted(state.entrants.values(), key=lambda each: each.number)
        for index, player in enumerate(entrant.squad.players)
        if player.name
    ]


def grouped(parts: Iterable[Part], number_of: Callable[[Part], int | None]) -> dict[int, Person]:
    """People by number, in that order. A part that `number_of` gives no number keeps its own."""
    own: dict[int, list[Part]] = defaultdict(list)
    for part in parts:
        own[number_of(part) or part.player.person].append(part)
    return {number: Person(number, tuple(own[number])) for number in sorted(own)}


def people_in(sections: Iterable[Section]) -> dict[int, Person]:
    """Those who share a member id have the lowest of their numbers, but for those who are pinned to another."""
    parts = parts_in(sections)
    lowest: dict[object, int] = {}
    for player in (part.player for part in parts):
        if key := identity(player):
            lowest[key] = min(player.person, lowest.get(key, player.person))
    return grouped(parts, lambda part: None if part.player.pinned else lowest.get(identity(part.player)))


def numbers_in(people: Mapping[int, Person], section: str, entrant: int) -> dict[int, int]:
    """The number of each of an entrant's players, by their index in its squad."""
    return {
        part.index: person.number
        for person in people.values()
        for part in person.parts
        if part.section == section and part.entrant.number == entrant
    }


def namesakes(people: Mapping[int, Person]) -> list[list[Person]]:
    """Groups who may each be one person: they have a like name, and neither member ids nor a ruling tell them apart."""
    by_name: dict[tuple[str, ...], list[Person]] = defaultdict(list)
    for person in people.values():
        for words in {name_words(part.player.name) for part in person.entries if not part.player.erased}:
            by_name[words].append(person)

    def in_doubt(group: list[Person]) -> bool:
        ruled = all(part.player.pinned for person in group for part in person.entries)
        return len(group) > 1 and not ruled and not all(significant(each.member_id) or each.player_id for each in group)

    return [group for _, group in sorted(by_name.items()) if in_doubt(group)]
