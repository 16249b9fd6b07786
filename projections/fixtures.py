"""A league's matches by date, whatever their rounds."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.fixtures import starts_of
from roundbook.domain.model.matches import Match
from roundbook.domain.model.section import Section
from roundbook.projections.rounds import MatchView, match_viewer


class Fixtures(Struct):
    position: int
    matches: Annotated[list[MatchView], Meta(description="By date. Those without one come last, by round.")]
    clashes: Annotated[list[str], Meta(description="The open matches of which a side has another on the same day.")]


def by_date(state: Section, entrant: str | None = None) -> list[Match]:
    """Every published match of two sides, or those of one entrant."""
    team = state.entrant(entrant).number if entrant else None
    matches = (match for played in state.rounds for match in state.matches_of(played))
    own = (match for match in matches if len(match.sides) == 2 and team in (None, *match.sides))
    return sorted(own, key=lambda match: starts_of(state, match) or "~")


def fixtures(state: Section, entrant: str | None = None) -> Fixtures:
    matches = by_date(state, entrant)
    days: dict[tuple[int, str], list[Match]] = {}
    for match in matches:
        for side in match.sides if match.starts else ():
            days.setdefault((side, (match.starts or "")[:10]), []).append(match)
    clashes = dict.fromkeys(match.id for same in days.values() if len(same) > 1 for match in same if match.open)
    view_of = match_viewer(state)
    views = [replace(view_of(match), starts=starts_of(state, match)) for match in matches]
    return Fixtures(state.position, views, list(clashes))
