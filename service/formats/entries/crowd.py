"""Who is one person in a list of several sections, and who plays with whom."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.people import Member
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.squad import name_words, respelled, significant
from roundbook.service.formats.entries.columns import plain
from roundbook.service.formats.entries.listing import Listed
from roundbook.service.formats.entries.signups import Signup, Signups, in_order_sent

EMAIL = re.compile(r"[^\s,;]+@[^\s,;]+")
MOST_NAMESAKES = 50


class Query(Struct):
    """Something in a list of several sections for the director to look at."""

    kind: Annotated[
        Literal["one_person", "two_people", "partners", "no_partner", "no_section"],
        Meta(description="`partners` are those who do not name each other."),
    ]
    rows: list[int]
    text: str


@dataclass(eq=False)
class Someone:
    """A person of the list. One who is only named as a partner has no rows."""

    who: Listed
    rows: list[Signup] = field(default_factory=list)
    events: dict[str, tuple[Signup, Member | None]] = field(default_factory=dict)
    """For each section, the row that enters them and the partner whom it names."""

    @property
    def member(self) -> Member:
        return Member(self.who.name, self.who.member_id or "")


@dataclass
class Entry:
    section: str
    row: Listed
    players: list[Someone]
    paid: list[bool]
    whole: bool = False
    """Whether the row describes the entry as a whole, and not its first player."""


def likeness(one: Listed, other: Listed) -> int:
    """For two of the same name: below 0 if they are two people, and the higher the surer that they are one."""
    if one.member_id and other.member_id:
        return 4 if significant(one.member_id) == significant(other.member_id) else -1
    if one.born and other.born:
        if not (one.born.startswith(other.born) or other.born.startswith(one.born)):
            return -1
        if len(one.born) == len(other.born) > 4:
            return 3
    addresses = [set(EMAIL.findall((each.contact or "").casefold())) for each in (one, other)]
    if all(addresses):
        return 2 if addresses[0] & addresses[1] else -1
    if one.club and other.club:
        return 1 if plain(one.club) == plain(other.club) else -1
    return 0


def member_number(who: Listed) -> str:
    """A member id that stands for one person. One without a digit may be "guest"."""
    return significant(who.member_id) if who.member_id and any(map(str.isdigit, who.member_id)) else ""


class Crowd:
    """The people of a list, their `entries`, and the `queries` that were met on the way."""

    def __init__(self, signups: Signups, titles: dict[str, str]) -> None:
        self.signups, self.titles = signups, titles
        self.people: list[Someone] = []
        self.entries: list[Entry] = []
        self.queries: list[Query] = []
        self._by_name: dict[tuple[str, ...], list[Someone]] = defaultdict(list)
        self._by_number: dict[str, Someone] = {}
        together = [row for row in signups.rows if self._members(row)]
        for row in signups.rows:
            if not self._members(row):
                self._someone(row.who).rows.append(row)
        for person in self.people:
            self._settle(person)
        for row in together:
            self._enter_whole(row)
        for section in titles:
            entering = [each for each in self.people if section in each.events]
            if section in signups.in_pairs:
                self._pair(section, entering)
            else:
                for each in entering:
                    self._enter(section, [each])
        self.entries.sort(key=lambda entry: entry.row.row)

    def _ask(self, kind: str, rows: list[int], text: str) -> None:
        self.queries.append(Query(kind, sorted(set(rows)), text))  # type: ignore[arg-type]

    def _members(self, row: Signup) -> tuple[Member, ...]:
        """The players of a row that names a whole pair or team."""
        names = re.split(r" *[/&+] *| and ", row.who.name)
        if len(row.who.members) > 1:
            return row.who.members
        is_pair = len(names) == 2 and all(names) and row.events and self.signups.in_pairs.issuperset(row.events)
        return tuple(map(Member, names)) if is_pair else ()

    def _namesakes(self, who: Listed) -> list[Someone]:
        """Those whom a name, with its details, fits best."""
        if known := self._by_number.get(member_number(who)):
            return [known]
        fits = [(likeness(who, each.who), each) for each in self._by_name[name_words(who.name)][:MOST_NAMESAKES]]
        best = max((fit for fit, _ in fits), default=0)
        return [each for fit, each in fits if fit == best >= 0]

    def _someone(self, who: Listed) -> Someone:
        who = replace(who, member_id=who.member_id or (who.members[0].member_id or None if who.members else None))
        found, namesakes = self._namesakes(who), self._by_name[name_words(who.name)]
        if len(found) == 1:
            person = found[0]
            if member_number(who) and not any(map(set(name_words(who.name)).__contains__, name_words(person.who.name))):
                raise _shared_number(person.who, who)
            person.who = _filled(person.who, who)
        else:
            if namesakes:
                text = f"There is more than one {who.name}: the member id, birth, e-mail or club tells them apart."
                self._ask("two_people", [namesakes[0].who.row, who.row], text)
            person = Someone(replace(who, members=()))
            self.people.append(person)
        if person not in namesakes:
            namesakes.append(person)
        if number := member_number(who):
            self._by_number[number] = person
        return person

    def _settle(self, person: Someone) -> None:
        """Of a form that was sent twice the later counts. Rows that are one entry each all count."""
        rows = in_order_sent(person.rows)
        for row in rows:
            person.who = replace(_filled(row.who, person.who), members=())
        for row in rows[-1:] if self.signups.by_person else rows:
            person.events |= {section: (row, partner) for section, partner in row.events.items()}
        if len(rows) > 1:
            names = " and ".join(dict.fromkeys(row.who.name for row in rows))
            dropped = [
                self.titles[each] for each in self.titles.keys() - person.events if any(each in r.events for r in rows)
            ]
            text = f"{names}: one person."
            if self.signups.by_person:
                text += f" The form was sent again, and row {rows[-1].who.row} counts."
                text += f" It leaves out {', '.join(sorted(dropped))}." if dropped else ""
            self._ask("one_person", [row.who.row for row in rows], text)

    def _enter_whole(self, row: Signup) -> None:
        players = [
            self._someone(Listed(row.who.row, m.name, member_id=m.member_id or None)) for m in self._members(row)
        ]
        for section in row.events:
            self.entries.append(Entry(section, row.who, players, [bool(row.who.paid)] * len(players), whole=True))

    def _enter(self, section: str, players: list[Someone]) -> None:
        rows = [each.events[section][0].who if section in each.events else None for each in players]
        first = min((row for row in rows if row), key=lambda row: row.row)
        if self.signups.by_person:
            paid = [bool(each.who.paid) for each in players]
        else:
            paid = [bool((row or first).paid) for row in rows]
        self.entries.append(Entry(section, first, players, paid))

    def _pair(self, section: str, entering: list[Someone]) -> None:
        """Two who name each other are a pair. So are two of whom one names the other, if nobody says otherwise."""
        title = self.titles[section]
        wish = {each: self._partner(section, each, entering) for each in entering}
        suitors = Counter(wish.values())
        paired = {each for entry in self.entries if entry.section == section for each in entry.players}
        for each, other in wish.items():
            if other is None or each in paired or other in paired:
                continue
            if wish.get(other) is each or (wish.get(other) is None and suitors[other] == 1):
                paired |= {each, other}
                self._enter(section, [each, other])
                if wish.get(other) is None and (self.signups.by_person or other in wish):
                    did = "names nobody" if other in wish else "did not enter it" if other.rows else "has no row"
                    text = f"{title}: {each.who.name} names {other.who.name}, who {did}. They are taken as a pair."
                    self._ask("partners", [each.who.row, other.who.row], text)
        for each, other in wish.items():
            if each in paired:
                continue
            row = each.events[section][0].who.row
            if other:
                third = wish.get(other)
                did = f"names {third.who.name}" if third else "is named by someone else too"
                self._ask(
                    "partners", [row, other.who.row], f"{title}: {each.who.name} names {other.who.name}, who {did}."
                )
            self.entries.append(Entry(section, each.events[section][0].who, [each], [False]))

    def _partner(self, section: str, person: Someone, entering: list[Someone]) -> Someone | None:
        row, named = person.events[section]
        if named is None:
            return None
        who = Listed(row.who.row, named.name, member_id=named.member_id or None)
        found = [each for each in self._namesakes(who) if each is not person]
        if not found and name_words(named.name) == name_words(person.who.name):
            return None
        if len(found) == 1:
            found[0].who = _filled(found[0].who, who)
            return found[0]
        # A name that is misspelt, shortened or shared means the one in this event who names them back, or nobody.
        free = [(each, each.events[section][1]) for each in found or entering if section in each.events]
        like = [(each, back) for each, back in free if each is not person and respelled(each.member, named)]
        sure = [each for each, back in like if back and respelled(back, person.member)]
        if len(sure := sure or [each for each, back in like if not back]) == 1:
            text = f"{self.titles[section]}: “{named.name}”, the partner of {person.who.name}, is taken to be"
            self._ask("one_person", [who.row, sure[0].who.row], f"{text} {sure[0].who.name}.")
            return sure[0]
        if found or sure:
            text = f"{self.titles[section]}: {person.who.name} names “{named.name}”, which fits more than one person."
            self._ask("partners", [who.row], text)
            return None
        return self._someone(who)


def _filled(first: Listed, second: Listed) -> Listed:
    """The first, with its blanks filled from the second."""
    blanks = {each.name: getattr(second, each.name) for each in fields(first) if not getattr(first, each.name)}
    return replace(first, **blanks)


def _shared_number(one: Listed, other: Listed) -> Malformed:
    detail = f"Rows {one.row} and {other.row} give {one.name} and {other.name} the same membership number."
    return Malformed("ambiguous_file", f"{detail} Correct one.")
