"""Who stands differently in one table than in another."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.numbers import Exact, shown
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.ranker import Place, Ranking
from roundbook.projections.standings import Number

Standing = tuple[int | None, Exact]
"""A rank and a score."""


class Move(Struct, kw_only=True):
    """A change of place or of score. One side is `None` for someone who is not in that table."""

    entrant: str
    name: str
    rank_before: int | None
    rank_after: int | None
    score_before: Number | None
    score_after: Number | None
    causes: Annotated[list[int], Meta(description="In a difference, the positions of the events that moved them.")] = []


def standing_of(ranking: Ranking, places: Sequence[Place] | None = None) -> dict[int, Standing]:
    cards = ranking.field.cards
    return {
        each.entrant: (each.rank, cards[each.entrant].score) for each in (ranking.places if places is None else places)
    }


def moved(before: dict[int, Standing], after: dict[int, Standing]) -> list[int]:
    """In the order of the later table."""
    return [number for number in after | before if before.get(number) != after.get(number)]


def moves(earlier: Section, later: Section, before: dict[int, Standing], after: dict[int, Standing]) -> list[Move]:
    """Names are the later ones, except for somebody whose entry has been undone and left no trace."""
    found = []
    for number in moved(before, after):
        was, now = before.get(number), after.get(number)
        state = later if number in later.entrants else earlier
        found.append(
            Move(
                entrant=state.id_of(number),
                name=state.name_of(number),
                rank_before=was[0] if was else None,
                rank_after=now[0] if now else None,
                score_before=shown(was[1]) if was else None,
                score_after=shown(now[1]) if now else None,
            )
        )
    return found
