"""Erasing one person's details. Bodies name people by number only, so the chain and the ranking stand."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.entries import EntrantEdited, Profile
from roundbook.domain.commands.setup import Heading
from roundbook.domain.model.messages import Command, Context, Event, Note, Recorded, Role, Stamp
from roundbook.domain.model.people import Entrant, Member, Person
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import EntrantId, Name, Position
from roundbook.domain.model.words import listed


class Erase(Command, frozen=True, tag="erase"):
    """Remove for good an entrant's details, the notes on their matches, and any text that holds their full name.

    That covers the producer's caption and the names on links.

    With `member`, a pair or team keeps all its details but that player's.
    `positions` names further events whose text is to go, such as one that used a nickname.
    """

    role: ClassVar[Role] = Role.ORGANISER
    after_finish: ClassVar[bool] = True
    entrant: EntrantId
    member: Name | None = None
    positions: Annotated[tuple[Position, ...], Meta(max_length=1000)] = ()

    def decide(self, state: Section, context: Context) -> list[Event]:
        number = self._number(state)
        if beyond := [position for position in self.positions if position > state.position]:
            raise Unknown("unknown_position", f"The log ends at {state.position}, before {beyond[0]}.", "positions")
        log = [*context.log, *context.batch]
        gone = {position for each in log for position in each.event.erased_positions()}
        erases = sorted({*_about(state, log, number), *self.positions} - gone)
        kept = [] if self.member is None else [_without_member(state.entrants[number], self.member)]
        return [DetailsErased(number, tuple(erases)), *kept] if erases else []

    def _number(self, state: Section) -> int:
        """An entry that was taken back has no id any more, but its details are still in the log."""
        removed = (each for each in state.entrants.values() if each.removed and each.person.id == self.entrant)
        found = None if self.entrant in state.ids else next(removed, None)
        return (found or state.entrant(self.entrant)).number


def _without_member(entrant: Entrant, name: str) -> EntrantEdited:
    """The entrant's details again, less one player, whose name also leaves the entrant's own name and id."""
    own = entrant.person
    if entrant.removed or all(member.name != name for member in own.members):
        players = listed((member.name for member in own.members), 64) or "none listed"
        raise Unknown("unknown_member", f'"{name}" is not a player of {own.name}. They are: {players}.', "member")
    words = re.compile("|".join(rf"\b{word}\b" for word in re.findall(r"\w+", name)) or "(?!)", re.IGNORECASE)
    nobody = Person.erased(entrant.number)
    person = replace(
        own,
        id=nobody.id if words.search(own.id.replace("_", " ")) else own.id,
        name=nobody.name if words.search(own.name) else own.name,
        contact="",
        members=tuple(Member("Erased") if member.name == name else member for member in own.members),
    )
    fields = entrant.rating, entrant.club, entrant.categories, entrant.qualifies, entrant.table
    return EntrantEdited(entrant.number, *fields, person)


class Traces(Struct, frozen=True):
    """The full names and the entrants' ids by which someone can be recognised in other text."""

    names: frozenset[str]
    ids: frozenset[str] = frozenset()

    def named_in(self, text: str) -> bool:
        plain = _plain(text)
        return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", plain) for name in self.names)


def traces_of(erased: Iterable[Recorded], after: Tournament) -> Traces:
    """Of the people in the events that lose their details, less the partners who stay in the state `after`."""
    entries = [(after.sections.get(each.section), each.event) for each in erased if isinstance(each.event, Profile)]
    people = [entry.details for _, entry in entries if entry.details]
    staying = [
        state.entrants[entry.entrant].person for state, entry in entries if state and entry.entrant in state.entrants
    ]
    return Traces(_names(people) - _names(staying), frozenset(person.id for person in people))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _names(people: Iterable[Person]) -> frozenset[str]:
    names = {_plain(name) for person in people for name in (person.name, *(member.name for member in person.members))}
    # A list's "Lind, Ana" is called as "Ana Lind".
    return frozenset(names | {" ".join(reversed(name.split(", ", 1))) for name in names}) - {""}


def _about(state: Section, log: Sequence[Recorded], number: int) -> Iterator[int]:
    noted = [(each, getattr(each.event, "details", None)) for each in log]
    theirs = {
        each.stamp.position
        for each, details in noted
        if details and each.section == state.id and number in each.event.about_entrants(state)
    }
    people = [details for each, details in noted if each.stamp.position in theirs and isinstance(details, Person)]
    named_in = cache(Traces(_names(people)).named_in)
    for each, details in noted:
        # A namesake's entry, and a tournament named after someone, are not about this entrant.
        texts = () if isinstance(details, Person | Heading) else _texts(msgspec.to_builtins(details))
        # An official's name can only go with the event's other details, so it stays beside others' entries.
        sender = each.stamp.by if details is None or isinstance(details, Note) else ""
        if each.stamp.position in theirs or any(map(named_in, (sender, *texts))):
            yield each.stamp.position


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


class DetailsErased(Event, frozen=True, tag="details_erased"):
    """The store deletes the details at `erases` with this event, and the state is then rebuilt from what is left."""

    entrant: int
    erases: tuple[int, ...]

    def apply(self, state: Section, stamp: Stamp) -> Section:
        entrant, nobody = state.entrants[self.entrant], Person.erased(self.entrant)
        if not entrant.removed:
            state = replace(state, ids=state.ids.discard(entrant.person.id).insert(nobody.id, self.entrant))
        return state.with_entrant(replace(entrant, person=nobody))

    def sentence(self, state: Section) -> str:
        return f"The personal details of entrant {self.entrant} were erased."

    def erased_positions(self) -> tuple[int, ...]:
        return self.erases
