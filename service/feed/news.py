"""Whom the latest events concern. It decides only who is served first, and never what anyone is sent."""

from roundbook.domain.model.messages import Recorded
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.view import Subject

LATEST_EVENTS = 16


def subjects_since(position: int, cache: ViewCache) -> set[Subject]:
    """The matches that the events since a position were about, with their tables and their players."""
    subjects: set[Subject] = set()
    for each in _latest(position, cache):
        state = cache.tournament.history.tournament.sections.get(each.section)
        if state and (match := state.matches.get(each.event.about_match() or "")):
            subjects.add(("match", match.id))
            subjects.update(("table", table) for table in match.tables())
            subjects.update(("entrant", state.id_of(side)) for side in match.sides)
            if state.courts:
                subjects.update(("person", one) for one in cache.cast().of(state, match.sides, match.round))
    return subjects


def concerns_all_since(position: int, cache: ViewCache) -> bool:
    """Whether an event since a position is about no single match, as a new round or an announcement is."""
    return any(each.event.about_match() is None for each in _latest(position, cache))


def _latest(position: int, cache: ViewCache) -> list[Recorded]:
    return cache.tournament.history.recorded[max(position, cache.position - LATEST_EVENTS) : cache.position]
