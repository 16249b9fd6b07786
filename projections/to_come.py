"""The next match of those who have come through in a knockout, while its other side is not known."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.progress import resolver
from roundbook.domain.pairing.bracket.prospects import awaited, waiting_at
from roundbook.domain.pairing.bracket.titles import stage_title


class ToCome(Struct):
    match: Annotated[str, Meta(description="The id that it will have when it opens.")]
    stage: str
    opponent: Annotated[str, Meta(description="Such as `the winner of Berg v Cho`.")]


def to_come(state: Section) -> dict[int, ToCome]:
    """By start number. Those who have withdrawn wait for nothing."""
    if (drawn := state.bracket) is None:
        return {}
    known = resolver(state)
    return {
        number: ToCome(
            drawn.match_id(node),
            state.worded(stage_title(known.graph, node)),
            state.worded(awaited(known, drawn, node, at)),
        )
        for number, (node, at) in waiting_at(known).items()
        if not state.entrants[number].withdrawn
    }
