"""The players of a pair that was entered by its name alone, such as "Ann Lee & Bob Ray"."""

import re

from msgspec.structs import replace

from roundbook.domain.model.people import Details, Member
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.sport import bridge_of

_BETWEEN_NAMES = (r"&", r"/", r";", r"\+", r"\s(?:and|et|und|og|och)\s", r"\s[-–—]\s")


def with_players(state: Section) -> Section:
    """The state with every pair's players listed, wherever its name or one member's name holds both."""
    pairs = bridge_of(state).pairs_each == 1
    for entrant in state.roster():
        person = entrant.person
        members = _of_pair(person) if pairs else _of_team(person)
        if members != person.members:
            state = state.with_entrant(replace(entrant, person=replace(person, members=members)))
    return state


def _of_pair(person: Details) -> tuple[Member, ...]:
    known = person.members
    if len(known) > 1:
        return known
    if known and (both := _two(known[0].name, known[0].member_id or person.member_id)):
        return both
    both = _two(person.name, person.member_id)
    if known and all(each.name != known[0].name for each in both):
        return known
    return tuple(known[0] if known and each.name == known[0].name else each for each in both)


def _of_team(person: Details) -> tuple[Member, ...]:
    """A team's members may have been typed a pair at a time. Its own name is never taken for players."""
    pairs = [_two(each.name, each.member_id) for each in person.members]
    return tuple(player for pair in pairs for player in pair) if all(pairs) else person.members


def _two(names: str, numbers: str) -> tuple[Member, ...]:
    """The two players that a text names, with their numbers if there are two, or else nobody."""
    splits = [re.split(between, names, flags=re.IGNORECASE) for between in _BETWEEN_NAMES]
    # A comma parts two full names, but "Lind, Ana" is one player.
    splits.append([part for part in names.split(",", 1) if len(part.split()) > 1 and "," not in part])
    ids = re.findall(r"[^\s&/;+,]+", numbers)
    for parts in splits:
        if len(parts) == 2 and all(any(map(str.isalpha, part)) for part in parts):
            return tuple(map(Member, map(str.strip, parts), ids if len(ids) == 2 else ("", "")))
    return ()
