"""Who is the same person from one tournament to the next: by the register, else by member number, else by name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct

from roundbook.domain.model.persons import identity
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.squad import Player, name_words
from roundbook.projections.series.evenings import Evening, Identity, Result

InRegister = Callable[[str, str, str], str | None]
"""Gives the register's record for a player id, a member number and a name, if it has one."""

_Seen = tuple[str, Identity]
"""A tournament's id, and one of its people."""


class Appearance(Struct, frozen=True):
    evening: Evening
    result: Result


class ClubMember(Struct, eq=False):
    """One person, with their results in the order of play."""

    appearances: list[Appearance]

    @property
    def key(self) -> str:
        """Their first tournament and their number in it. This gives away no member number, and outlasts a new name."""
        first = self.appearances[0]
        return key_of(first.evening.tournament, first.result.who.number)

    @property
    def name(self) -> str:
        return self.appearances[-1].result.who.name


def key_of(tournament: str, person: int) -> str:
    return f"{tournament}.{person}"


class Members:
    """Everyone who has a result in some evenings."""

    def __init__(self, evenings: Sequence[Evening], in_register: InRegister, match_names: bool = True) -> None:
        appearances = [
            Appearance(evening, result)
            for evening in sorted(evenings, key=lambda each: each.order)
            for result in evening.results
        ]
        groups = _groups(appearances, in_register, match_names)
        members: defaultdict[Hashable, ClubMember] = defaultdict(lambda: ClubMember([]))
        self.by_key: dict[str, ClubMember] = {}
        """Under the key of each of their tournaments, so that an address works when earlier evenings are added."""
        for each in appearances:
            tournament, who = each.evening.tournament, each.result.who
            member = self.by_key[key_of(tournament, who.number)] = members[groups[tournament, who]]
            member.appearances.append(each)
        self.all = list(members.values())

    def get(self, key: str, field: str = "member") -> ClubMember:
        if (member := self.by_key.get(key)) is None:
            detail = "Nobody at this address has a result. Choose a member from a series' table."
            raise Unknown("unknown_member", detail, field)
        return member

    def namesakes(self) -> list[list[ClubMember]]:
        """Those who have one name and are kept apart, although one of them has no number to say so."""
        by_name: defaultdict[tuple[str, ...], list[ClubMember]] = defaultdict(list)
        for member in self.all:
            by_name[name_words(member.name)].append(member)

        def numbered(member: ClubMember) -> bool:
            return any(each.result.who.member_id or each.result.who.player_id for each in member.appearances)

        return [group for group in by_name.values() if len(group) > 1 and not all(map(numbered, group))]


def _groups(appearances: list[Appearance], in_register: InRegister, match_names: bool) -> dict[_Seen, Hashable]:
    """The same value for all who are one person."""
    sections: defaultdict[_Seen, set[tuple[str, str]]] = defaultdict(set)
    for each in appearances:
        sections[each.evening.tournament, each.result.who].add((each.evening.tournament, each.evening.section))
    groups: dict[_Seen, Hashable] = {}
    for seen in sections:
        who = seen[1]
        if record := in_register(who.player_id, who.member_id, who.name):
            groups[seen] = ("register", record)
        elif number := identity(Player(who.name, who.member_id, who.number)):
            groups[seen] = ("number", number)
        elif who.player_id:
            groups[seen] = ("register", who.player_id)

    words = {name: name_words(name) for name in {who.name for _, who in sections}}
    bearers: defaultdict[tuple[str, ...], set[Hashable]] = defaultdict(set)
    for (_, who), group in groups.items():
        bearers[words[who.name]].add(group)
    alike = Counter((section, words[seen[1].name]) for seen, own in sections.items() for section in own)
    for seen in sections.keys() - groups.keys():
        name = words[seen[1].name]
        # Two of one name in one field are two people, and nothing says which of them played in other weeks.
        if not match_names or any(alike[section, name] > 1 for section in sections[seen]):
            groups[seen] = seen
        else:
            groups[seen] = next(iter(bearers[name])) if len(bearers[name]) == 1 else ("name", name)
    return groups
