"""Warns a caller who is no official that their export lacks details which the tournament holds."""

from roundbook.domain.model.people import Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.service.formats.base import Writer

TITLES = {
    "member_id": "FIDE ids or other membership numbers",
    "born": "birth dates",
    "sex": "sexes",
    "title": "titles",
    "rating": "ratings",
    "club": "clubs",
    "federation": "federations",
    "contact": "contacts",
    "categories": "categories",
    "table": "fixed tables",
    "about": "details of the event",
}


def withheld(writer: Writer, whole: Section, seen: Section) -> list[str]:
    """A warning that names each kind of detail that the format carries, `whole` has and `seen` lacks."""
    missing = [TITLES[field] for field in writer.personal if _count(seen, field, seen) < _count(whole, field, seen)]
    if not missing:
        return []
    return [f"Left out, as they are not public: {listed(missing, 20)}. Export with a director's token to get them."]


def _count(state: Section, field: str, seen: Section) -> int:
    """How many values the state has. Only entrants in `seen` count, as a delayed reader has not met the others."""
    if field == "about":
        return len(state.about)
    return sum(_values(state.entrants[each.number], field) for each in seen.roster())


def _values(entrant: Entrant, field: str) -> int:
    return _own_values(entrant, field) + sum(bool(getattr(each, field, None)) for each in entrant.person.members)


def _own_values(entrant: Entrant, field: str) -> int:
    if field == "categories":
        return len(entrant.categories)
    if field in ("rating", "table"):
        return (entrant.shown_rating if field == "rating" else entrant.table) is not None
    return bool(getattr(entrant.person, field))
