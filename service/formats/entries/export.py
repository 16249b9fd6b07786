"""The entrants as a table that an import reads back."""

import re

from roundbook.domain.model.people import Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import PARTICULARS
from roundbook.service.formats.tables.sheets import Table, Value

HEADINGS = (
    *("Entrant", "Name", "Rating", "Title", "Club", "Federation", "Sex", "Born"),
    *("Member id", "Categories", "Contact", "Fixed table"),
)
PERSONAL = ("member_id", "born", "sex", "title", "rating", "club", "federation", "categories", "contact", "table")


def entrants_table(state: Section) -> Table:
    """The entrants in order of seed. Each player of a pair or team has columns for a name, a number and the rest."""
    field = sorted(state.roster(), key=lambda each: each.seed)
    most = max((len(each.person.members) for each in field), default=0)
    used = [key for key in PARTICULARS if any(getattr(one, key) for each in field for one in each.person.members)]
    own = ("Player", "Member id", *map(str.capitalize, used))
    headings = [*HEADINGS, *(f"{what} {n}" for n in range(1, most + 1) for what in own)]
    rows = [(_row(each, used) + [""] * len(own) * most)[: len(headings)] for each in field]
    if any(each.person.k for each in field):
        headings, rows = [*headings, "K"], [[*row, each.person.k] for row, each in zip(rows, field, strict=True)]
    return Table("Entrants", headings, rows)


def left_out(state: Section) -> list[str]:
    """A warning if a new tournament made from the list would pair someone whom this one does not."""
    gone = [each.number for each in state.roster() if each.withdrawn]
    return [f"The list does not say who has withdrawn: {state.names_of(gone)}."] if gone else []


def _row(entrant: Entrant, particulars: list[str]) -> list[Value]:
    person = entrant.person
    categories = "; ".join(f'"{name}"' if re.search("[,;/]", name) else name for name in entrant.categories)
    return [
        *(person.id, person.name, _rating(entrant.shown_rating), person.title, person.club, person.federation),
        *(person.sex, person.born, person.member_id, categories, person.contact, entrant.table),
        *(
            _rating(member.rating) if key == "rating" else getattr(member, key)
            for member in person.members
            for key in ("name", "member_id", *particulars)
        ),
    ]


def _rating(rating: int | float | None) -> Value:
    """A fourth decimal keeps 2.125 from being read as 2125."""
    return f"{rating}0" if re.fullmatch(r"[1-9]\.[0-9]{3}", str(rating)) else rating
