"""Filling the register from a spreadsheet, or from the people of past tournaments."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.identity import LinkPeople
from roundbook.domain.model.persons import Person
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.squad import particulars
from roundbook.service.formats.entries.members import MemberRow, read_members
from roundbook.service.register.book import Book
from roundbook.service.register.matching import Decision, Matcher
from roundbook.service.register.records import Particulars
from roundbook.service.register.register import Changes, Register
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.submission import Author

MOST_LINES = 500
_URGENCY = ("skipped", "changed", "added")


class Intake(Struct, frozen=True):
    """What an import into the register did, or would do."""

    added: int
    changed: int
    known: int
    skipped: int
    lines: Annotated[list[Decision], Meta(description=f"Up to {MOST_LINES}, those who were skipped first.")]
    repairs: list[str]


class MemberList(Struct, frozen=True):
    rows: list[int]
    people: list[Particulars]
    skipped: list[Decision]
    repairs: list[str]


def read_list(data: bytes, encoding: str | None) -> MemberList:
    """Read a spreadsheet. This is slow for a national list, so it runs in a worker."""
    members, repairs = read_members(data, encoding)
    found = MemberList([], [], [], repairs)
    for member in members:
        try:
            found.people.append(_particulars(member))
            found.rows.append(member.row)
        except Refused as refusal:
            found.skipped.append(
                Decision(str(member.fields.get("name", ""))[:60], "skipped", refusal.detail, member.row)
            )
    return found


def _particulars(member: MemberRow) -> Particulars:
    if member.skipped:
        raise Refused("bad_file", member.skipped)
    try:
        return msgspec.convert(member.fields, Particulars).tidied()
    except msgspec.ValidationError as error:
        field = str(error).rpartition("$.")[2].strip("`").replace("_", " ")
        raise Refused("bad_file", f"The {field} is too long or out of range.") from None


async def from_list(register: Register, listed: MemberList, preview: bool) -> Intake:
    def work(matcher: Matcher) -> list[Decision]:
        decisions = matcher.take(listed.people, update=True)
        return [replace(each, row=row) for each, row in zip(decisions, listed.rows, strict=True)]

    return _summary([*listed.skipped, *await _matched(register, work, preview)], listed.repairs)


async def from_tournaments(
    register: Register, tournaments: Sequence[LoadedTournament], author: Author, preview: bool
) -> Intake:
    """Add their people, and have each point to their record. Give the oldest first: its details count least."""
    fields = [(each, _people_of(each)) for each in tournaments]
    links: dict[str, dict[int, str]] = {}

    def work(matcher: Matcher) -> list[Decision]:
        decisions: dict[object, Decision] = {}
        for tournament, people in reversed(fields):
            taken = matcher.take(list(map(_as_entered, people)), [each.player_id for each in people], update=False)
            links[tournament.uuid] = {
                person.number: each.player for person, each in zip(people, taken, strict=True) if each.player
            }
            for each in taken:
                decisions.setdefault(each.player or each, each)
        for tournament, people in fields:
            ids, partners = links[tournament.uuid], _partners(people)
            for number, player in ids.items():
                matcher.keep(
                    matcher.book.records[player].appearing(tournament.uuid, ids.get(partners.get(number, 0), ""))
                )
        return list(decisions.values())

    decisions = await _matched(register, work, preview)
    for tournament, people in () if preview else fields:
        # Someone who points to a record that was merged keeps pointing there, so that parting gives them back.
        settled = {each.number for each in people if all(register.get(part.player.player_id) for part in each.entries)}
        if unlinked := {number: player for number, player in links[tournament.uuid].items() if number not in settled}:
            await tournament.submit([LinkPeople(unlinked)], author)
    return _summary(decisions, [])


def _people_of(tournament: LoadedTournament) -> list[Person]:
    """Everyone who is known as a person. A pair or team whose players are not listed is nobody's record."""
    whole = tournament.history.tournament

    def is_a_person(person: Person) -> bool:
        part = person.entries[0]
        state = whole.sections[part.section]
        in_teams = state.rules.sport.family == "bridge" or re.search("team|ties", state.preset)
        alone = "individual" in state.preset or not (in_teams or re.search(" [/&+] ", part.entrant.person.name))
        return not part.player.erased and (alone or bool(part.entrant.person.members) or part.player.seated)

    return [person for person in whole.people.values() if person.entries and is_a_person(person)]


def _as_entered(person: Person) -> Particulars:
    for entrant in (part.entrant for part in person.entries if len(part.entrant.squad.players) == 1):
        details = {key: getattr(entrant.person, key) for key in ("k", "title", "club", "federation", "sex", "born")}
        return Particulars(
            person.name, person.member_id, rating=entrant.rating, contact=entrant.person.contact, **details
        )
    return Particulars(person.name, person.member_id, **particulars(person.entries[0].player))


def _partners(people: Sequence[Person]) -> dict[int, int]:
    pairs: dict[int, list[int]] = {}
    for person in people:
        for part in person.entries:
            if part.playing and len(part.entrant.squad.playing) == 2:
                pairs.setdefault(part.entrant.entered_at, []).append(person.number)
    return {one: other for pair in pairs.values() if len(pair) == 2 for one, other in (pair, pair[::-1])}


async def _matched(register: Register, work: Callable[[Matcher], list[Decision]], preview: bool) -> list[Decision]:
    decisions: list[Decision] = []

    def decide(book: Book) -> Changes:
        matcher = Matcher(book)
        decisions[:] = work(matcher)
        return {} if preview else matcher.changes

    await register.change(decide, slow=True)
    return [replace(each, player="") if preview and each.what == "added" else each for each in decisions]


def _summary(decisions: list[Decision], repairs: list[str]) -> Intake:
    counts = Counter(each.what for each in decisions)
    told = (each for each in decisions if each.what != "known")
    lines = sorted(told, key=lambda each: (_URGENCY.index(each.what), not each.note))[:MOST_LINES]
    return Intake(counts["added"], counts["changed"], counts["known"], counts["skipped"], lines, repairs[:MOST_LINES])
