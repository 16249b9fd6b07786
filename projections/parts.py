"""The parts of a match, as people read them."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.commands.line_ups import line_up_plan, sent_by
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.parts import Part, in_order_of_play, players_of
from roundbook.domain.model.section import Section
from roundbook.projections import figures
from roundbook.projections.standings import Number

_SCORE = re.compile(r"([\d/]+)-([\d/]+)")


class PartView(Struct, omit_defaults=True, kw_only=True):
    """A game, board, rubber or segment. `sides`, `names` and `result` are in its own order, with White first."""

    part: int
    title: str
    stage: Annotated[str, Meta(description="Such as its time control, or its boards.")]
    sides: Annotated[list[str], Meta(description="Empty until it is known who is first.")]
    names: list[str]
    result: str | None
    points: Annotated[list[Number] | None, Meta(description="What it adds to each total, in the match's order.")]
    due: Annotated[bool, Meta(description="Whether it can take a result now.")]
    table: Annotated[int | None, Meta(description="Its own table or court, if it is not the match's.")] = None
    court: str | None = None
    note: str = ""


class LineUpsView(Struct):
    """Only a match of teams has this."""

    published: bool
    sent: Annotated[list[str], Meta(description="The sides whose line-ups wait to be published.")]


def line_ups_view(state: Section, match: Match) -> LineUpsView | None:
    if not line_up_plan(state, match):
        return None
    return LineUpsView(match.line_ups_out, [state.id_of(side) for side in match.sides if sent_by(state, match, side)])


def part_views(state: Section, match: Match) -> list[PartView]:
    """In order of play. A match that is over lists only the parts that were played."""
    plan = state.sport_of(match).parts
    if plan is None or len(match.sides) < 2:
        return []
    return [
        PartView(
            part=part.number,
            title=state.worded(part.title),
            stage=state.worded(part.stage),
            sides=[] if part.first is None else [state.id_of(match.sides[side]) for side in part.order],
            names=[] if part.first is None else [_name(state, match, part, side) for side in part.order],
            result=part.result,
            points=[shown(each) for each in part.won] if part.won else None,
            due=part.due and match.open,
            table=part.table,
            court=state.court(part.table) if part.table else None,
            note=state.worded(plan.note_on(state, match, part), match.round),
        )
        for part in in_order_of_play(match, plan.parts_of(match))
        if match.open or part.result is not None
    ]


def _name(state: Section, match: Match, part: Part, side: int) -> str:
    """The part's own players, a dash for a place that was left empty and forfeited, or else the entrant."""
    if players := players_of(state, match, part, side):
        return players
    empty = part.result in FORFEITS and any(each.players and each.players[side] for each in match.parts)
    return "–" if empty else state.name_of(match.sides[side], match.round)


def parts_line(parts: list[PartView]) -> str:
    """What each part gave, in the match's order: `1-0, ½-½`."""
    from_first = ("-".join(figures.score(each) for each in part.points) for part in parts if part.points)
    return ", ".join(from_first)


def part_title(part: PartView) -> str:
    return f"{part.title} ({part.stage})" if part.stage else part.title


def from_side(part: PartView, entrant: str) -> tuple[list[str], str]:
    """A part's names and result with this entrant first."""
    result = part.result or ""
    if part.sides[0] == entrant:
        return part.names, result
    return part.names[::-1], result[::-1] if result in FORFEITS else _SCORE.sub(r"\2-\1", result)
