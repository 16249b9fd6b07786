"""The people of all sections as one table, for the desk and the treasurer."""

from collections.abc import Sequence

from roundbook.domain.model.persons import Part, people_in
from roundbook.domain.model.section import Section
from roundbook.service.formats.base import Written
from roundbook.service.formats.tables.sheets import Table, Value, csv_file


def write_all(states: Sequence[Section]) -> Written:
    titles = {state.id: state.title or state.name for state in states}
    rows: list[list[Value]] = []
    for person in sorted(people_in(states).values(), key=lambda each: each.name.casefold()):
        if parts := [part for part in person.entries if not part.entrant.moved_to]:
            entries = "; ".join(_entry(titles[part.section], part) for part in parts)
            here, paid = [part.here for part in parts if part.active], [part.paid for part in parts]
            rows.append([person.name, person.member_id, len(parts), entries, _how_many(here), _how_many(paid)])
    return Written(csv_file(Table("People", ["Name", "Member id", "Entries", "Entered in", "Here", "Paid"], rows)))


def _entry(title: str, part: Part) -> str:
    notes = [part.entrant.person.name] if part.entrant.person.members else []
    notes += ["withdrawn"] if part.entrant.withdrawn else []
    return f"{title} ({', '.join(notes)})" if notes else title


def _how_many(marks: list[bool]) -> str:
    return "" if not any(marks) else "yes" if all(marks) else f"{sum(marks)} of {len(marks)}"
