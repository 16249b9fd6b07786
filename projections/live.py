"""Scores of matches in play. They come from outside the log, and are never ranked."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.matches import Match
from roundbook.domain.model.section import Section


class LiveScore(Struct, kw_only=True):
    match: str
    table: int | None
    court: str | None
    sides: list[str]
    names: list[str]
    played: Annotated[int, Meta(description="How many rallies, games or boards have been scored.")]
    games: Annotated[
        tuple[tuple[int, int], ...],
        Meta(description="Each game so far, the one in play last. A sport without games has one running total."),
    ]
    won: tuple[int, int] | None
    points: tuple[str, str] | None
    decided: Annotated[str | None, Meta(description="Once play is over: the result that someone still has to record.")]


class LiveScores(Struct):
    position: int
    matches: list[LiveScore]


class LiveMatch(Struct):
    position: int
    score: LiveScore
    gains: Annotated[Sequence[tuple[int, int]], Meta(description="Each side that scored and its points, in order.")]


def live_score(state: Section, match: Match, gains: Sequence[tuple[int, int]]) -> LiveScore:
    """Raises `Refused` if the sport's rules do not allow these gains."""
    progress = state.sport_of(match).progress(gains, match)
    return LiveScore(
        match=match.id,
        table=match.table,
        court=state.court(match.table),
        sides=[state.id_of(side) for side in match.sides],
        names=[state.name_of(side) for side in match.sides],
        played=len(gains),
        games=progress.games,
        won=progress.won,
        points=progress.points,
        decided=progress.result,
    )
