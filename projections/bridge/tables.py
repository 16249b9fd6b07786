"""Who sits where with which boards, now and in the rounds to come, and what is still missing."""

from collections.abc import Sequence
from itertools import compress, takewhile
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain import engine
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.model.draw import Sitting
from roundbook.domain.model.in_play import current_number, current_round
from roundbook.domain.model.matches import FORFEITS, Match, Status
from roundbook.domain.model.messages import Context
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.commands.finding import at_table, has_started, in_hand, owing
from roundbook.domain.sports.bridge.play import as_sat, half_of, missing, play_of
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.domain.sports.bridge.teams.base import TeamsBase
from roundbook.projections.bridge.lines import LineView, SeatView, figure, lines_of, seat_view
from roundbook.projections.standings import Number

MOST_PLANNED = 2000
"""How many matches a movement card may look ahead."""


class TableView(Struct, kw_only=True):
    """One table in one round, or in one half of it."""

    table: int
    name: str | None
    match: str
    round: int
    half: int
    segment: int
    status: Status
    triple: bool
    ns: SeatView
    ew: SeatView
    boards: tuple[int, ...]
    missing: list[int]
    started: Annotated[bool, Meta(description="False for a second half that waits for the director.")]


class SittingOut(Struct):
    entrant: str
    name: str


class RoundSeats(Struct, kw_only=True):
    round: int
    published: bool
    tables: list[TableView]
    sitting_out: list[SittingOut]


class Seating(RoundSeats, kw_only=True):
    position: int
    label: str
    in_break: bool
    table_count: int
    tables_used: Annotated[int, Meta(description="Tables at which a board has been played.")]


class Missing(Struct):
    position: int
    lines: int
    tables: list[TableView]


class MovementCards(Struct):
    position: int
    rounds: list[RoundSeats]


class NextSeat(Struct):
    """Where one of a table's pairs plays the second half."""

    pair: SeatView
    table: int
    direction: Literal["NS", "EW"]
    boards: tuple[int, ...]


class Owed(Struct):
    """A sitting that its players have left with boards not entered. Only those boards are given."""

    sitting: TableView
    lines: list[LineView]


class TableNow(Struct, kw_only=True):
    """What a table's phone shows. `playing` is false once the table has entered all that it can."""

    position: int
    playing: bool
    in_break: bool
    sitting: TableView
    lines: list[LineView]
    next_seats: Annotated[list[NextSeat], Meta(description="Empty unless a second half follows.")]
    half_time: Annotated[
        list[Number] | None, Meta(description="The half-time score of North-South's team and of East-West's.")
    ]
    owed: Annotated[
        list[Owed],
        Meta(description="What this table still owes from earlier rounds and halves, so that slow players can finish."),
    ]


def _table(state: Section, match: Match, sitting: Sitting) -> TableView:
    half = half_of(match, sitting)
    seats = as_sat(match, sitting, (missing(match, sitting) or sitting.boards[-1:])[0]).seats
    ns, ew = (seat_view(state, seat, match.round, half) for seat in seats)
    return TableView(
        table=sitting.table,
        name=state.rules.general.court(sitting.table),
        match=match.id,
        round=match.round,
        half=half,
        segment=sitting.segment,
        status=match.status,
        triple=match.group is not None,
        ns=ns,
        ew=ew,
        boards=sitting.boards,
        missing=missing(match, sitting),
        started=has_started(state, match, sitting),
    )


def _tables(state: Section, matches: Sequence[Match]) -> list[TableView]:
    views = (
        _table(state, match, sitting) for match in matches if match.result not in FORFEITS for sitting in match.sittings
    )
    return sorted(views, key=lambda view: (view.round, view.half, view.table))


def _sitting_out(state: Section, matches: Sequence[Match]) -> list[SittingOut]:
    """Those with a free round, or whose opponents have forfeited."""
    resting = [match.sides[0] for match in matches if match.status == "bye"]
    for match in matches:
        if match.result in FORFEITS:
            resting += compress(match.sides, FORFEITS[match.result])
    return [SittingOut(state.id_of(number), state.name_of(number)) for number in resting]


def _used(match: Match) -> set[int]:
    play = play_of(match)
    played = (slot for slot, line in play.counted().items() if not isinstance(line.outcome, NotPlayed))
    return {table for table, _ in (*played, *play.withheld)}


def seating(state: Section, number: int | None = None) -> Seating:
    """A round's tables; by default the current one's, and an empty round 0 before there is one."""
    bridge_of(state)
    played = state.round(number) if number is not None else current_round(state)
    matches = state.matches_of(played) if played else []
    tables = _tables(state, matches)
    return Seating(
        position=state.position,
        round=played.number if played else 0,
        published=played is not None,
        label=played.label if played else "",
        in_break=bool(played and played.in_break),
        tables=tables,
        sitting_out=_sitting_out(state, matches),
        table_count=len({view.table for view in tables}),
        tables_used=len({table for match in matches for table in _used(match)}),
    )


def still_missing(state: Section) -> Missing:
    """Every table that owes a line, in the current round or an earlier one."""
    bridge_of(state)
    current = current_number(state)
    begun = [match for match in state.open_matches() if match.round <= current]
    late = [view for view in _tables(state, begun) if view.missing and view.started]
    return Missing(state.position, sum(len(view.missing) for view in late), late)


def _next_seats(state: Section, match: Match, sitting: Sitting) -> list[NextSeat]:
    if half_of(match, sitting) > 1 or state.rules.sport.parts:
        return []
    together = [m for m in state.matches_of(state.round(match.round)) if m.group is not None and m.group == match.group]
    later = [at for each in together or [match] if each.open for at in each.sittings if half_of(each, at) == 2]
    return [
        NextSeat(seat_view(state, seat, match.round, 2), at.table, "EW" if at.seats.index(seat) else "NS", at.boards)
        for seat in sitting.seats
        for at in later
        if seat in at.seats
    ]


def _bare_lines(state: Section, match: Match, sitting: Sitting) -> list[LineView]:
    return lines_of(state, match, sitting, scored=False)


def table_now(state: Section, table: int) -> TableNow:
    """What a table is playing, or else what it played last. Its lines carry no comparison."""
    bridge_of(state)
    begun = [found for found in at_table(state, table) if has_started(state, *found)]
    if not begun:
        raise Unknown("unknown_table", f"No published round has anyone at table {table}.", "table")
    playing = in_hand(state, table)
    match, sitting = playing or begun[-1]
    left = takewhile(lambda found: found != playing, owing(state, table))
    view, sport = _table(state, match, sitting), bridge_of(state)
    won = sport.half_time(match) if isinstance(sport, TeamsBase) else None
    sides = [match.sides.index(state.ids[seat.entrant]) for seat in (view.ns, view.ew)]
    return TableNow(
        position=state.position,
        playing=playing is not None,
        in_break=state.rounds[match.round - 1].in_break,
        sitting=view,
        half_time=[figure(won[side]) for side in sides] if won else None,
        lines=_bare_lines(state, match, sitting),
        owed=[
            Owed(_table(state, *found), [line for line in _bare_lines(state, *found) if line.board in missing(*found)])
            for found in left
        ],
        next_seats=_next_seats(state, match, sitting),
    )


def with_positions(now: TableNow, whole: Section) -> TableNow:
    """Adds the event behind each line, from a state that hides none."""
    lines = play_of(whole.matches[now.sitting.match]).lines
    positions = {board: line.position for (table, board), line in lines.items() if table == now.sitting.table}
    return replace(now, lines=[replace(each, position=positions.get(each.board)) for each in now.lines])


def movement(state: Section) -> MovementCards:
    """Every round's tables: those published and, where the schedule is fixed, those that would follow."""
    bridge_of(state)
    # A fixed schedule does not depend on results, and it is far quicker to pair without them.
    unplayed = [replace(each, play=None, status="pending", result=None) for each in state.matches.values() if each.play]
    ahead, pairing = replace(state, matches=state.matches.update(unplayed)), state.rules.pairing
    while (
        not pairing.needs_results
        and pairing.total_rounds(ahead)
        and len(ahead.matches) - len(state.matches) < MOST_PLANNED
    ):
        try:
            ahead = engine.execute_in(ahead, [PairRound(), PublishRound(force=True)], Context(now=state.time)).state
        except Refused:
            break
    rounds = []
    for played in ahead.rounds:
        known = state if played.number <= len(state.rounds) else ahead
        matches = known.matches_of(played)
        tables, resting = _tables(known, matches), _sitting_out(known, matches)
        rounds.append(RoundSeats(round=played.number, published=known is state, tables=tables, sitting_out=resting))
    return MovementCards(state.position, rounds)
