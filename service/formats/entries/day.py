"""What a list of several sections would enter in each. Importing it twice changes nothing."""

from collections import defaultdict
from dataclasses import replace

from msgspec import structs

from roundbook.domain.commands.identity import InEntry, JoinEntries
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.persons import Part, Person, people_in
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import name_words
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.words import listed, nearest
from roundbook.service.formats.entries.crowd import (
    MOST_NAMESAKES,
    Crowd,
    Entry,
    Query,
    Someone,
    likeness,
    member_number,
)
from roundbook.service.formats.entries.listing import Listed
from roundbook.service.formats.entries.plan import Line, Plan, as_listed, enter_or_update
from roundbook.service.formats.entries.signups import Signups


def plan_day(signups: Signups, tournament: Tournament, only: str | None = None) -> tuple[Plan, list[Query]]:
    """With `only`, the sender may neither change nor learn of the other sections."""
    titles = {state.id: state.title for state in tournament.sections.values()}
    states = [state for state in tournament.sections.values() if only in (None, state.id)]
    day = _Day(Crowd(signups, titles), states)
    for state in tournament.sections.values():
        entries = [entry for entry in day.crowd.entries if entry.section == state.id]
        if only in (None, state.id) and not state.finished:
            day.enter(state, entries)
        else:
            for entry in entries:
                day.skip(entry, "The section has finished." if state.finished else "This link is for another section.")
    day.join()
    unknown = {row for rows in signups.unknown.values() for row in rows}
    idle = [row.who for row in signups.rows if not row.events and row.who.row not in unknown]
    day.plan.skipped += [Line(who.row, who.name, reason="It names no event.") for who in idle]
    day.plan.skipped += [Line(row, reason=reason) for row, reason in signups.skipped]
    day.plan.skipped.sort(key=lambda line: line.row)
    for text, rows in signups.unknown.items():
        hint = nearest(text, titles.values())
        mend = "Nobody is entered in it. Add or rename a section, and import the list again."
        day.queries.append(Query("no_section", rows, f"“{text}” is no section.{hint} {mend}"))
    return day.plan, day.queries


class _Day:
    def __init__(self, crowd: Crowd, states: list[Section]) -> None:
        self.crowd, self.queries = crowd, list(crowd.queries)
        self.plan = Plan(repairs=list(crowd.signups.repairs))
        self.known = _recognised(crowd.people, list(people_in(states).values()))
        self.new: dict[Someone, list[InEntry]] = defaultdict(list)

    def skip(self, entry: Entry, reason: str) -> None:
        self.plan.skipped.append(Line(entry.row.row, _described(entry).name, reason=reason, section=entry.section))

    def _parts(self, person: Someone, section: str) -> list[Part]:
        known = self.known.get(person)
        return [part for part in known.parts if part.section == section] if known else []

    def enter(self, state: Section, entries: list[Entry]) -> None:
        by_name = {name_words(each.person.name): each for each in state.roster() if not each.person.members}
        placed: dict[Someone, Entry] = {}
        rows: list[tuple[Listed, Entrant | None]] = []
        wanted: list[Entry] = []
        for entry in entries:
            parts = [self._parts(each, state.id) for each in entry.players]
            row, same = _described(entry), _shared(parts)
            if len(entry.players) > 1:  # a pair may have been typed in as one name
                same = same or by_name.get(name_words(row.name))
            busy = next((part for own in parts for part in own if part.active), None)
            if len(entry.players) == 1 and state.id in self.crowd.signups.in_pairs:
                if not busy:
                    text = f"{state.title}: {row.name} has no partner, and is not entered until they have one."
                    self.queries.append(Query("no_partner", [row.row], text))
            elif twice := next((each for each in entry.players if each in placed), None):
                self.skip(entry, f"Row {placed[twice].row.row} enters {twice.who.name} here already.")
            elif busy and (not same or same.removed):
                self.skip(entry, f"{busy.player.name} is entered in {busy.entrant.person.name}. Change that entry.")
            elif same and same.removed:
                self.skip(entry, "The entry was removed or moved. To bring it back, enter it by hand.")
            else:
                placed |= dict.fromkeys(entry.players, entry)
                rows.append((_as_entered(row, same, parts) if same else row, same))
                wanted.append(entry)
        own = Plan()
        ids = enter_or_update(own, rows, state)
        self._take(own, state.id)
        for entry, (_, same), entrant in zip(wanted, rows, ids, strict=True):
            for place, person in enumerate(() if same else entry.players, 1):
                self.new[person].append(InEntry(state.id, entrant, place))
        self._note_leavers(state, set(placed))

    def _take(self, own: Plan, section: str) -> None:
        plan = self.plan
        for lines, more in ((plan.added, own.added), (plan.changed, own.changed), (plan.skipped, own.skipped)):
            lines += [structs.replace(line, section=section) for line in more]
        plan.commands += [structs.replace(command, section=section) for command in own.commands]
        plan.rows += own.rows

    def _note_leavers(self, state: Section, placed: set[Someone]) -> None:
        """Nobody is removed by a list, so a form that was sent again without an event is only pointed out."""
        left = [
            person.who.name
            for person in self.crowd.people
            if len(person.rows) > 1 and state.id not in person.events and person not in placed
            if any(part.active for part in self._parts(person, state.id))
        ]
        if left:
            self.plan.repairs.append(
                f"Still entered in {state.title}, which their latest form leaves out: {listed(left)}."
            )

    def join(self) -> None:
        """Say that the new entries of each person, and one that they had before, are one person's."""
        groups = []
        for person, entries in self.new.items():
            before = [part for part in self.known[person].entries if part.playing] if person in self.known else []
            for part in before[:1]:
                place = part.entrant.squad.playing.index(part.index) + 1
                entries.insert(0, InEntry(part.section, part.entrant.person.id, place))
                if not (member_number(person.who) and part.player.member_id):
                    text = (
                        f"{person.who.name} is taken to be the one who is entered in {self.crowd.titles[part.section]}."
                    )
                    self.queries.append(Query("one_person", [person.who.row], text))
            if len(entries) > 1:
                groups.append(tuple(entries))
        if groups:
            self.plan.commands.append(JoinEntries(tuple(groups), section=groups[0][0].section))
            self.plan.rows.append(0)


def _recognised(people: list[Someone], entered: list[Person]) -> dict[Someone, Person]:
    """Which of the list's people the tournament has already. The surest matches are made first."""
    by_sign: dict[object, list[Person]] = defaultdict(list)
    for person in entered:
        signs = {name_words(part.player.name) for part in person.parts}
        for sign in (*signs, member_number(Listed(0, "", member_id=person.member_id))):
            by_sign[sign].append(person)
    by_sign.pop("", None)
    fits = []
    for someone in people:
        numbered = by_sign.get(member_number(someone.who), [])
        for person in numbered or by_sign.get(name_words(someone.who.name), [])[:MOST_NAMESAKES]:
            fit = 5 if numbered else _fit(someone.who, person)
            shared = len(someone.events.keys() & {part.section for part in person.entries})
            fits.append(((fit, bool(person.entries), shared), someone, person))
    known: dict[Someone, Person] = {}
    taken: set[int] = set()
    for (fit, *_), someone, person in sorted(fits, key=lambda each: each[0], reverse=True):
        if fit >= 0 and someone not in known and person.number not in taken:
            known[someone] = person
            taken.add(person.number)
    return known


def _fit(who: Listed, person: Person) -> int:
    """Another e-mail address or club may be a correction, so only a member id or a birth rules someone out."""
    own = [as_listed(part.entrant) for part in person.parts if not part.entrant.person.members]
    born = next((each.born for each in own if each.born), None)
    if (fit := likeness(who, Listed(0, who.name, member_id=person.member_id or None, born=born))) != 0:
        return fit
    return max(0, *(likeness(who, replace(as_listed(part.entrant), member_id=None)) for part in person.parts))


def _shared(parts: list[list[Part]]) -> Entrant | None:
    """The entry that all these players are in, or have been in. One that stands comes before one that was removed."""
    numbers = set.intersection(*({part.entrant.number for part in own} for own in parts))
    entrants = [part.entrant for part in parts[0] if part.entrant.number in numbers]
    return min(entrants, key=lambda each: (each.removed, each.withdrawn), default=None)


def _described(entry: Entry) -> Listed:
    """An entry as a row of its section's own list would give it."""
    paid = tuple(place for place, has in enumerate(entry.paid, 1) if has)
    members, people = tuple(each.member for each in entry.players), [each.who for each in entry.players]
    if entry.whole:
        return replace(entry.row, members=members, paid=paid)
    if len(people) == 1:
        return replace(people[0], row=entry.row.row, rating=entry.row.rating or people[0].rating, paid=paid)
    ratings = [
        (each.events[entry.section][0].who if entry.section in each.events else each.who).rating
        for each in entry.players
    ]
    mean = round(sum(filter(None, ratings)) / sum(map(bool, ratings)), 4) if any(ratings) else None
    return Listed(
        entry.row.row,
        " & ".join(each.name for each in people),
        rating=int(mean) if mean and mean == int(mean) else mean,
        club=" / ".join(dict.fromkeys(each.club for each in people if each.club)) or None,
        contact=", ".join(dict.fromkeys(each.contact for each in people if each.contact))[:200] or None,
        members=members,
        paid=paid,
    )


def _as_entered(row: Listed, entrant: Entrant, parts: list[list[Part]]) -> Listed:
    """A pair that is entered keeps its name and its players as they are, in whatever order the list has them."""
    if not row.members:
        return row
    playing = entrant.squad.playing
    theirs = [part for place in row.paid for part in parts[place - 1] if part.entrant.number == entrant.number]
    paid = tuple(playing.index(part.index) + 1 for part in theirs if part.playing)
    return replace(row, name=entrant.person.name, members=(), paid=paid)
