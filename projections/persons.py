"""The people of a tournament, each with their entries in all sections."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.persons import Part, Person, grouped, namesakes, parts_in
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament

MOST_SUGGESTED = 20


class Span(Struct):
    first: int
    last: Annotated[int | None, Meta(description="Null while it has no end.")]


class PersonEntry(Struct, kw_only=True, omit_defaults=True):
    section: str
    section_name: str
    entrant: str
    name: Annotated[str, Meta(description="The entrant's name.")]
    member: Annotated[str, Meta(description="The person's name in this entry.")]
    rounds: Annotated[list[Span], Meta(description="When they are among its members. Empty if only in a line-up.")]
    withdrawn: bool = False
    moved_to: str | None = None
    players: Annotated[int, Meta(description="How many members the entry has.")]
    here: Annotated[bool, Meta(description="Whether this person has checked in for it.")] = False
    present: Annotated[bool, Meta(description="Whether the whole entry has.")] = False
    paid: Annotated[bool, Meta(description="For officials only.")] = False


class PersonView(Struct, kw_only=True, omit_defaults=True):
    person: int
    name: str
    entries: list[PersonEntry]
    member_id: Annotated[str, Meta(description="For officials, or where it is a public field.")] = ""
    player: Annotated[str, Meta(description="For officials: their id in the register.")] = ""
    maybe: Annotated[list[int], Meta(description="For officials only: others of a like name, who may be them.")] = []


class People(Struct):
    position: int
    people: list[PersonView]


PersonNumbers = dict[tuple[int, int], int]
"""Each person's number, by an entry's `entered_at` and their index in its squad."""


def person_numbers(tournament: Tournament) -> PersonNumbers:
    """Member ids decide who is one person even where they are private, so this reads the unfiltered tournament."""
    everyone = tournament.people.values()
    return {(part.entrant.entered_at, part.index): person.number for person in everyone for part in person.parts}


def people(position: int, states: Sequence[Section], numbers: PersonNumbers, suggest: bool) -> People:
    """The people of these sections, which have been through the visibility filter."""
    sections = {state.id: state for state in states}
    everyone = grouped(parts_in(states), lambda part: numbers.get((part.entrant.entered_at, part.index)))
    groups = namesakes(everyone) if suggest else []
    alike = {person.number: group for group in groups for person in group}

    def view(person: Person) -> PersonView:
        return PersonView(
            person=person.number,
            name=person.name,
            entries=[_entry(sections[part.section], part) for part in person.entries],
            member_id=person.member_id,
            player=person.player_id,
            maybe=[each.number for each in alike.get(person.number, ())[:MOST_SUGGESTED] if each is not person],
        )

    return People(position, [view(person) for person in everyone.values() if person.entries])


def of_entrant(everyone: People, section: str, entrant: str) -> People:
    """Only those who play in one entry, and those who may be them."""
    own = [each for each in everyone.people if any((e.section, e.entrant) == (section, entrant) for e in each.entries)]
    wanted = {number for each in own for number in (each.person, *each.maybe)}
    return People(everyone.position, [each for each in everyone.people if each.person in wanted])


def _entry(state: Section, part: Part) -> PersonEntry:
    entrant = part.entrant
    return PersonEntry(
        section=state.id,
        section_name=state.title or state.name,
        entrant=entrant.person.id,
        name=entrant.person.name,
        member=part.player.name,
        rounds=_spans(part),
        withdrawn=entrant.withdrawn,
        moved_to=entrant.moved_to,
        players=len(entrant.squad.playing),
        here=part.here,
        present=bool(entrant.present),
        paid=part.paid,
    )


def _spans(part: Part) -> list[Span]:
    squad, first = part.entrant.squad, 1
    spans: list[Span] = []
    for last, playing in [*((spell.until, spell.playing) for spell in squad.former), (None, squad.playing)]:
        if part.index in playing:
            start = spans.pop().first if spans and spans[-1].last == first - 1 else first
            spans.append(Span(start, last))
        first = (last or 0) + 1
    return spans
