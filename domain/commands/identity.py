"""The director's rulings on which entries are one person."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.entries import EntrantEdited
from roundbook.domain.model.messages import Command, Context, Event, Placed, Stamp
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.persons import Part, Person
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import person_number
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import EntrantId, PlayerId, SectionId, one_line

PersonNumber = Annotated[int, Meta(ge=1, le=2**53, description="A number from the list of people.")]
PlayerPlace = Annotated[int, Meta(ge=1, le=64)]
"""A place among an entrant's members, from 1."""


def player_at(entrant: Entrant, place: int) -> int:
    """The index in its squad of the member whose place a user gave."""
    if place > len(playing := entrant.squad.playing):
        detail = f"{entrant.person.name} has no player {place}. Count its members from 1 to {len(playing)}."
        raise Refused("unknown_member", detail, "player")
    return playing[place - 1]


class JoinPeople(Command, frozen=True, tag="join_people"):
    """Say that these are one person, who keeps the lowest of the numbers. With `same` false, that they are not."""

    after_finish: ClassVar[bool] = True
    people: Annotated[tuple[PersonNumber, ...], Meta(min_length=2, max_length=100)]
    same: bool = True

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        people = tournament.persons(self.people, "people")
        if not self.same:
            return [event for person in people for event in pinning(person.parts, person.number)]
        return _joining(people)


class InEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """One player of one entry."""

    section: SectionId
    entrant: EntrantId
    player: PlayerPlace = 1


class JoinEntries(Command, frozen=True, tag="join_entries"):
    """Say that each group of players is one person. It needs no numbers, so it can follow `enter` in one request."""

    after_finish: ClassVar[bool] = True
    groups: Annotated[tuple[tuple[InEntry, ...], ...], Meta(max_length=20_000)]

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        everyone = tournament.people.values()
        whose = {
            (part.section, part.entrant.number, part.index): person for person in everyone for part in person.parts
        }
        seen: set[int] = set()
        planned: list[Placed] = []
        for group in self.groups:
            people: dict[int, Person] = {}
            for each in group:
                context.check_section(each.section)
                entrant = tournament.section(each.section, "groups").entrant(each.entrant, "groups")
                person = whose[each.section, entrant.number, player_at(entrant, each.player)]
                people[person.number] = person
                if person.number in seen:
                    raise Refused("named_twice", f"{person.name} is in two groups. Make them one.", "groups")
            seen.update(people)
            planned += _joining(list(people.values())) if len(people) > 1 else []
        return planned


def _joining(people: list[Person]) -> list[Placed]:
    parts = [part for person in people for part in person.parts]
    holders: dict[tuple[str, int], int] = {}
    for person in people:
        for part in person.parts:
            if holders.setdefault((part.section, part.entrant.number), person.number) != person.number:
                detail = f"Two of them play together in {part.entrant.person.name}, so they cannot be one person."
                raise Refused("play_together", f"{detail} Edit its members if that is a slip.", "people")
    return pinning(parts, min(person.number for person in people))


class PartPerson(Command, frozen=True, tag="part_person"):
    """Say that in one entry, a person is somebody else, who gets a number of their own."""

    after_finish: ClassVar[bool] = True
    person: PersonNumber
    entrant: EntrantId

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        state, (person,) = tournament.section(self.section), tournament.persons([self.person], "person")
        entrant = state.entrant(self.entrant)
        here = [part for part in person.parts if part.section == state.id and part.entrant.number == entrant.number]
        if not here:
            detail = f"{person.name} does not play in {entrant.person.name}. Name one of their entries and its section."
            raise Refused("not_their_entry", detail, "entrant")
        rest = [part for part in person.parts if part is not here[-1]]
        if not rest:
            return []
        return [*pinning(here[-1:], person_number(tournament.position + 1)), *pinning(rest, person.number)]


class LinkPeople(Command, frozen=True, tag="link_people"):
    """Say who each person is in the register. `players` gives an id from it for each person's number."""

    after_finish: ClassVar[bool] = True
    players: Annotated[dict[PersonNumber, PlayerId], Meta(max_length=50_000)]

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        ids: dict[tuple[str, int], dict[int, str]] = {}
        for person in tournament.persons(self.players, "players"):
            for part in person.entries:
                own = ids.setdefault((part.section, part.entrant.number), {})
                own[part.index] = "" if part.player.erased else one_line(self.players[person.number])
        planned: list[Placed] = []
        for (section, number), given in ids.items():
            entrant = tournament.sections[section].entrants[number]
            old, squad = entrant.person, entrant.squad
            linked = [given.get(index, squad.players[index].player_id) for index in squad.playing]
            members = tuple(replace(each, player=player) for each, player in zip(old.members, linked, strict=False))
            new = replace(old, members=members, player="" if members else linked[0])
            if new != old:
                fields = entrant.rating, entrant.club, entrant.categories, entrant.qualifies, entrant.table
                planned.append((section, EntrantEdited(number, *fields, new)))
        return planned


def pinning(parts: tuple[Part, ...] | list[Part], person: int) -> list[Placed]:
    """The events that make these parts one person's, whatever their member ids say."""
    return [
        (part.section, PersonIdentified(part.entrant.number, part.index, person))
        for part in parts
        if not (part.player.pinned and part.player.person == person)
    ]


class PersonIdentified(Event, frozen=True, tag="person_identified"):
    entrant: int
    player: int
    person: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        entrant = state.entrants[self.entrant]
        if self.player >= len(entrant.squad.players):
            return state  # the list of members has been erased, and the erasure says again who they are
        player = replace(entrant.squad.players[self.player], person=self.person, pinned=True)
        return state.with_entrant(replace(entrant, squad=entrant.squad.with_player(self.player, player)))

    def sentence(self, state: Section) -> str:
        entrant = state.entrants[self.entrant]
        players = entrant.squad.players
        who = f"{players[self.player].name} in " if 1 < len(players) > self.player else ""
        where = f" ({state.title})" if state.title else ""
        return f"{who}{entrant.person.name}{where} is person {self.person}."
