"""What is in play: every open match, of whatever round and section."""

from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.in_play import current_number, current_round, matches_by_table
from roundbook.domain.model.matches import Match, Status
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.titles import round_label
from roundbook.projections.rounds import MatchView, in_table_order, seen_from


class OpenMatch(Struct, kw_only=True):
    id: Annotated[str, Meta(description="The section and the match, which together name it in the whole tournament.")]
    section: str
    match: str
    round: int
    table: int | None
    court: str | None
    tables: Annotated[list[int], Meta(description="All that it takes up. A match of bridge teams has several.")]
    sides: list[str]
    names: list[str]
    status: Status
    now: Annotated[
        bool,
        Meta(description="Whether it is being played or is due, and so is neither put off nor waiting for its round."),
    ]


class CurrentRound(Struct):
    section: str
    round: int
    label: str


class InPlay(Struct):
    position: int
    rounds: Annotated[list[CurrentRound], Meta(description="Of each section that has begun.")]
    matches: Annotated[list[OpenMatch], Meta(description="By section, then by round, then by table.")]


def in_play(position: int, sections: Iterable[Section]) -> InPlay:
    view = InPlay(position, [], [])
    for state in sections:
        if played := current_round(state):
            view.rounds.append(CurrentRound(state.id, played.number, round_label(state, played)))
            view.matches += open_matches(state)
    return view


def open_matches(state: Section) -> list[OpenMatch]:
    current, seated = current_number(state), {match.id for match in matches_by_table(state).values()}
    return [
        OpenMatch(
            id=f"{state.id}:{match.id}",
            section=state.id,
            match=match.id,
            round=match.round,
            table=match.table,
            court=state.court(match.table),
            tables=sorted(match.tables()),
            sides=[state.id_of(side) for side in match.sides],
            names=[state.name_of(side) for side in match.sides],
            status=match.status,
            now=match.status == "pending"
            and (match.round <= current or match.line_ups_out or match.id in seated or bool(state.bracket)),
        )
        for match in sorted(in_table_order(state.open_matches()), key=lambda match: match.round)
    ]


def at_table(table: int, by_table: dict[int, Match], view_of: Callable[[Match], MatchView]) -> MatchView:
    """The last two are a state's `matches_by_table` and `match_viewer`, which all the tables' screens share."""
    if table not in by_table:
        raise Unknown("unknown_table", f"Nobody is playing at table {table} now.", "table")
    return seen_from(view_of(by_table[table]), table)


def next_match(matches: Iterable[Match]) -> Match | None:
    """Which of an entrant's matches they are playing, or will play next."""
    pending = (match for match in matches if match.status == "pending")
    return min(pending, key=lambda match: (match.starts or "~", match.round), default=None)
