"""Deciding who, of the people in a list or a tournament, is in the register already."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.squad import name_words
from roundbook.service.register.book import Book
from roundbook.service.register.records import Particulars, Record, new_record
from roundbook.service.register.spelling import number_in, share_a_word

_TELLING = ("member_id", "fide_id", "born", "contact", "club")
"""What tells two people of one name apart. The first of these that both have decides."""


class Decision(Struct, frozen=True, omit_defaults=True):
    """What happens to one person of a list."""

    name: str
    what: Literal["added", "changed", "known", "skipped"]
    note: str = ""
    row: int | None = None
    player: Annotated[str, Meta(description="Left out for someone who is skipped.")] = ""


class Matcher:
    """Works on a copy of the register, and gathers in `changes` the records that are to be written."""

    def __init__(self, book: Book) -> None:
        self.book = Book(book.records.values())
        self.changes: dict[str, Record] = {}
        self._named: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for record in book.records.values():
            self._named[name_words(record.name)].add(book.survivor(record.player) or record.player)

    def keep(self, record: Record) -> None:
        self.changes[record.player] = record
        self.book.put(record.player, record)
        self._named[name_words(record.name)].add(record.player)

    def take(self, people: Sequence[Particulars], known: Sequence[str] = (), *, update: bool) -> list[Decision]:
        """Take in one list, in which only a number makes two lines one person.

        `known` has the id, if any, that each already points to. Without `update`, only blanks are filled in.
        """
        namesakes = Counter(name_words(each.name) for each in people)
        taken = {self.book.survivor(each) or "" for each in known}
        decisions = []
        for person, pointed in zip(people, known or [""] * len(people), strict=True):
            found = self.book.get(pointed) or self._by_number(person)
            if found is None:
                found = self._by_name(person, taken, alone=namesakes[name_words(person.name)] == 1)
            decisions.append(self._decide(person, found, update))
            taken.add(decisions[-1].player)
        return decisions

    def _by_number(self, person: Particulars) -> Record | str | None:
        """The player who has this number, or why the line cannot be used."""
        holders = sorted({holder for number in person.numbers for holder in self.book.holders(number)})
        if not holders:
            return None
        if len(holders) == 1 and any(share_a_word(person.name, each.name) for each in self.book.family(holders[0])):
            return self.book.require(holders[0])
        whose = " and ".join(self.book.require(each).name for each in holders[:3])
        return f"The number belongs to {whose}. Mend it here or in the register."

    def _by_name(self, person: Particulars, taken: set[str], alone: bool) -> Record | str | None:
        free = [self.book.require(each) for each in sorted(self._named.get(name_words(person.name), set()) - taken)]
        verdicts = [(record, _same(record, person)) for record in free]
        fitting = [record for record, same in verdicts if same] or [each for each, same in verdicts if same is None]
        if len(fitting) > 1 or not alone:
            if unchanged := [record for record in fitting if not _differences(record, person, update=True)]:
                return unchanged[0] if len(unchanged) == 1 or not alone else _in_doubt(fitting)
            if len(fitting) > 1 or (fitting and not _same(fitting[0], person)):
                return None if person.numbers else _in_doubt(fitting)
        return fitting[0] if fitting else None

    def _decide(self, person: Particulars, found: Record | str | None, update: bool) -> Decision:
        if isinstance(found, str):
            return Decision(person.name, "skipped", found)
        if found is None:
            note = "Kept apart from another of this name." if self._named.get(name_words(person.name)) else ""
            self.keep(record := new_record(person))
            return Decision(person.name, "added", note, player=record.player)
        if not (changes := _differences(found, person, update)):
            return Decision(person.name, "known", player=found.player)
        self.keep(self.book.records[found.player].changed(changes))
        told = (
            f"{field.replace('_', ' ')} {f'{old} → ' if (old := getattr(found, field)) else ''}{new}"
            for field, new in changes.items()
        )
        return Decision(person.name, "changed", "; ".join(told), player=found.player)


def _in_doubt(records: Sequence[Record]) -> str:
    return f"It is not clear which {records[0].name} this is. Give a member number, a date of birth or a club."


def _same(record: Record, person: Particulars) -> bool | None:
    """Whether two of one name are one person, or None if nothing tells."""
    for field in _TELLING:
        read = number_in if field.endswith("_id") else str.casefold
        own, other = read(getattr(record, field)), read(getattr(person, field))
        if own and other:
            return own == other or (field == "born" and (own.startswith(other) or other.startswith(own)))
    return None


def _differences(record: Record, person: Particulars, update: bool) -> dict[str, Any]:
    """A blank takes nothing away, and neither a year nor another order of the words replaces a date or a name."""
    known = record.given()

    def says_no_more(field: str, value: Any) -> bool:
        if field == "name":
            return "," in value + record.name and name_words(value) == name_words(record.name)
        return record.born.startswith(value) if field == "born" else False

    return {
        field: value
        for field, value in person.given().items()
        if field not in known or (update and value != known[field] and not says_no_more(field, value))
    }
