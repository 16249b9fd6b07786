"""What an entry list would add to a tournament, change in it and skip. Importing a list twice changes nothing."""

import re
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from msgspec import Struct, structs

from roundbook.domain.commands.desk import SetPaid
from roundbook.domain.commands.entries import EditEntrant, Enter, free_id
from roundbook.domain.model import words
from roundbook.domain.model.messages import Command
from roundbook.domain.model.people import Entrant, Member
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import particulars
from roundbook.service.formats.entries.columns import plain
from roundbook.service.formats.entries.listing import Listed, Listing

TEXTS = ("name", "title", "club", "federation", "sex", "born", "member_id", "contact")
NAMESAKES_TRIED = 50


class Difference(Struct):
    field: str
    before: str
    after: str


class Line(Struct, omit_defaults=True):
    """What becomes of one row of the list."""

    row: int
    name: str = ""
    entrant: str = ""
    changes: list[Difference] = []
    reason: str = ""
    section: str = ""
    """Given for a list of several sections."""


@dataclass
class Plan:
    added: list[Line] = field(default_factory=list)
    changed: list[Line] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    """For each command, the number of the row that it came from, or 0."""


def plan_for(listing: Listing, state: Section) -> Plan:
    """A blank cell leaves what is recorded, and nobody is removed for being off the list."""
    plan = Plan(skipped=[Line(row, reason=reason) for row, reason in listing.skipped], repairs=list(listing.repairs))
    entrants = _without_repeats(listing.entrants, plan)
    matched = _match(entrants, state)
    enter_or_update(plan, [(each, matched.get(each.row)) for each in entrants], state)
    plan.skipped.sort(key=lambda line: line.row)
    return plan


def enter_or_update(plan: Plan, rows: list[tuple[Listed, Entrant | None]], state: Section) -> list[str]:
    """Add to the plan what each row calls for, given the entrant whom it is about, and return their ids."""
    taken, number, ids = {*state.ids, *(each.id for each, _ in rows if each.id)}, len(state.entrants), []
    for listed, known in rows:
        commands: list[Command]
        paying = [place for place in listed.paid if not (known and _has_paid(known, place))]
        paid = [Difference("paid", "", "yes" if len(paying) >= len(listed.members) else "in part")] if paying else []
        if known:
            chosen, old = known.person.id, _values(as_listed(known))
            new = {key: value for key, value in _with_known(_values(listed), old).items() if value != old.get(key)}
            changes = [Difference(key, _words(old.get(key)), _words(value)) for key, value in new.items()]
            if changes or paid:
                plan.changed.append(Line(listed.row, listed.name, chosen, changes + paid))
            else:
                plan.skipped.append(Line(listed.row, listed.name, chosen, reason="Already entered like this."))
            staying = {each.name for each in new.get("members", old.get("members", ()))}
            if gone := [each.name for each in old.get("members", ()) if each.name not in staying]:
                mend = "A list replaces all of an entrant's players, so list them too if they are to stay."
                plan.repairs.append(f"{known.person.name} loses {words.listed(gone)}. {mend}")
            commands = [EditEntrant(chosen, **new)] if new else []
        else:
            # The id is always given, so that the same list sent twice at once conflicts and is not entered twice.
            number += 1
            chosen = listed.id or free_id(state, number, taken)
            read = [Difference(key, "", _words(value)) for key, value in _values(listed).items() if key != "name"]
            plan.added.append(Line(listed.row, listed.name, chosen, read + paid))
            commands = [Enter(entrant=chosen, **_values(listed))]
        commands += [SetPaid(entrant=chosen, player=place) for place in paying]
        plan.commands += commands
        plan.rows += [listed.row] * len(commands)
        ids.append(chosen)
    return ids


def _has_paid(entrant: Entrant, place: int) -> bool:
    return not entrant.paid.isdisjoint(entrant.squad.playing[place - 1 : place])


def _without_repeats(entrants: list[Listed], plan: Plan) -> list[Listed]:
    """Skip each row that repeats another. Two rows that give only the same name are kept, as namesakes."""
    kept, rows, names = [], dict[str, int](), dict[Hashable, int]()
    owners: dict[tuple[str, str], int] = {}
    for listed in entrants:
        particular = listed.id or listed.member_id or listed.rating or listed.born or listed.members
        if (first := rows.setdefault(repr(replace(listed, row=0)), listed.row)) != listed.row and particular:
            plan.skipped.append(Line(listed.row, listed.name, reason=f"It repeats row {first}."))
            continue
        for what, value in (("id", listed.id), ("membership number", listed.member_id)):
            if value and (first := owners.setdefault((what, value), listed.row)) != listed.row:
                detail = f"Rows {first} and {listed.row} have the same {what}, {value}. Correct or remove one."
                raise Malformed("ambiguous_file", detail)
        if (first := names.setdefault(_name(listed), listed.row)) != listed.row:
            plan.repairs.append(f"Rows {first} and {listed.row} are both {listed.name}, and are taken as two entrants.")
        kept.append(listed)
    return kept


def _name(listed: Listed) -> tuple[str, ...]:
    """A key for comparing names, which is the same for `Lind, Ana` and `ana lind`."""
    return tuple(sorted(plain(word) or word for word in re.findall(r"[^\s,&]+", listed.name)))


KEYS: tuple[Callable[[Listed], Hashable], ...] = (
    lambda each: each.id,
    lambda each: each.member_id,
    lambda each: (each.name, each.born, each.club, each.rating),
    lambda each: each.born and (_name(each), each.born),
    lambda each: each.club and (_name(each), plain(each.club)),
    lambda each: each.rating and (_name(each), each.rating),
    _name,
)
"""What makes a row and an entrant the same, from the surest sign to the weakest."""


def _match(listed: list[Listed], state: Section) -> dict[int, Entrant]:
    """The entrant that each row is about, by row, where there is one. Equal namesakes are matched in order."""
    matched: dict[int, Entrant] = {}
    free = {each.number: as_listed(each) for each in state.roster()}
    for key in KEYS:
        sure = set(matched)
        waiting: dict[Hashable, deque[Listed]] = {}
        for known in free.values():
            waiting.setdefault(key(known), deque()).append(known)
        for row in listed:
            queue = waiting.get(key(row)) if row.row not in matched and key(row) else None
            if found := next((each for each in islice(queue or (), NAMESAKES_TRIED) if _may_be(row, each)), None):
                assert queue
                queue.remove(found)
                matched[row.row] = state.entrants[free.pop(found.row).row]
    _refuse_doubt(listed, matched, waiting, sure)
    return matched


def _refuse_doubt(
    listed: list[Listed], matched: dict[int, Entrant], left: dict[Hashable, deque[Listed]], sure: set[int]
) -> None:
    """A row matched by name alone must not change one of two namesakes by chance."""
    for row in listed:
        if row.row in matched and row.row not in sure:
            rival = any(_may_be(row, each) for each in islice(left.get(_name(row), ()), NAMESAKES_TRIED))
            if rival and not _values(row).items() <= _values(as_listed(matched[row.row])).items():
                raise Malformed(
                    "ambiguous_file",
                    f"Row {row.row}: more than one {row.name} is entered, and the row could be about either. "
                    "Add a column with their id, club or year of birth.",
                )


def _may_be(row: Listed, known: Listed) -> bool:
    """Whether nothing rules out that they are the same. `known.row` is the entrant's start number."""
    if row.id == known.id and set(_name(row)).isdisjoint(_name(known)):
        raise Malformed(
            "ambiguous_file",
            f"Row {row.row}: the id {row.id} of {row.name} already belongs to {known.name}. "
            "Change the id, or take that column out.",
        )
    if row.id == known.id or (row.member_id and row.member_id == known.member_id):
        return True
    other_id = row.id and known.id != str(known.row)
    other_year = row.born and known.born and row.born[:4] != known.born[:4]
    return not (other_id or other_year or (row.member_id and known.member_id))


def as_listed(entrant: Entrant) -> Listed:
    person = entrant.person
    texts: dict[str, Any] = {key: getattr(person, key) or None for key in TEXTS}
    return Listed(
        entrant.number,
        id=person.id,
        rating=entrant.rating,
        table=entrant.table,
        k=person.k,
        categories=entrant.categories,
        members=person.members,
        **texts,
    )


def _values(listed: Listed) -> dict[str, Any]:
    """What a row gives, by the names of a command's fields."""
    values: dict[str, Any] = {key: getattr(listed, key) for key in TEXTS}
    values |= {
        "rating": listed.rating,
        "table": listed.table,
        "k": listed.k,
        "categories": tuple(dict.fromkeys(listed.categories)),
        "members": listed.members,
    }
    return {key: value for key, value in values.items() if value}


def _with_known(new: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    """Keep what is recorded where a row is less exact, as when it gives only the year of a known birth date."""
    if "born" in new and old.get("born", "").startswith(new["born"]):
        new["born"] = old["born"]
    if "members" in new and new["members"] != old.get("members"):
        before = {member.name: member for member in old.get("members", ())}
        new["members"] = tuple(_filled(each, before.get(each.name)) for each in new["members"])
    return new


def _filled(given: Member, known: Member | None) -> Member:
    """A blank cell leaves what is recorded about a player too."""
    if known is None or (given.member_id and known.member_id not in ("", given.member_id)):
        return given
    fields = {key: value for key, value in structs.asdict(given).items() if value}
    return structs.replace(known, **_with_known(fields, structs.asdict(known)))


def _words(value: Any) -> str:
    if isinstance(value, Member):
        return " ".join(map(str, filter(None, (value.name, value.member_id, *particulars(value).values()))))
    if isinstance(value, tuple):
        items = list(map(_words, value))
        return ("; " if any("," in each for each in items) else ", ").join(items)
    return "" if value is None else str(value)
