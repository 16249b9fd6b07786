"""A line and a seat, as every bridge view shows them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.draw import Seat, Sitting
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import Exact, shown
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.notation import contract_of, write
from roundbook.domain.sports.bridge.pairs.sport import Pairs
from roundbook.domain.sports.bridge.play import Slot, by_totals, half_of, play_of, players_of, records_of
from roundbook.domain.sports.bridge.scoring.contracts import Compass, Vulnerability, dealer, vulnerability
from roundbook.domain.sports.bridge.scoring.exact import ratio
from roundbook.domain.sports.bridge.scoring.field import Marks
from roundbook.domain.sports.bridge.scoring.outcomes import Played, Real, score_of
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.domain.sports.bridge.teams.base import TeamsBase
from roundbook.projections.standings import Number


class SeatView(Struct, omit_defaults=True):
    """`pair` counts a team's pairs from 1, and `four` names the four of a big team that the pair is in."""

    entrant: str
    name: str
    players: list[str] = []
    pair: int | None = None
    four: str | None = None


class BoardView(Struct, kw_only=True):
    board: int
    dealer: Compass
    vulnerable: Vulnerability


class LineView(BoardView, omit_defaults=True, kw_only=True):
    """One table's result on one board. Unless it is `entered`, the fields from `result` on are left out."""

    match: str
    round: int
    half: int
    table: int
    ns: SeatView
    ew: SeatView
    status: Literal["missing", "hidden", "entered"]
    turned: Annotated[
        bool, Meta(description="Whether the pairs sat the wrong way round. `ns` and `ew` are as they really sat.")
    ] = False
    result: str | None = None
    kind: str | None = None
    contract: str | None = None
    declarer: Compass | None = None
    tricks: int | None = None
    lead: str | None = None
    score: Annotated[int | None, Meta(description="North-South's.")] = None
    points: Annotated[
        list[Number] | None,
        Meta(description="The matchpoints, IMPs or board points of North-South's side and of East-West's."),
    ] = None
    percents: list[Number] | None = None
    datum: int | None = None
    fouled: Annotated[int | None, Meta(description="Its group on a fouled board.")] = None
    imported: bool = False
    position: int | None = None


def figure(value: Exact) -> Number:
    return shown(value, 1, 2)


def seat_view(state: Section, seat: Seat, round_number: int, half: int) -> SeatView:
    fours, index = records_of(state).fours.get(seat.entrant, ()), (seat.unit - 1) // 2
    return SeatView(
        state.id_of(seat.entrant),
        state.name_of(seat.entrant, round_number),
        [each.name for each in players_of(state, seat.entrant, seat.unit, round_number, half)],
        seat.unit or None,
        fours[index] if 0 <= index < len(fours) else None,
    )


def lines_of(
    state: Section, match: Match, only: Sitting | None = None, board: int | None = None, *, scored: bool = True
) -> list[LineView]:
    """A match's lines, table by table, with what each is worth if `scored`. `only` and `board` narrow them down."""
    sport = bridge_of(state)
    marks = sport.sheet(state).get(match.id, {}) if scored and isinstance(sport, Pairs) else {}
    swings = _swings(sport, match) if scored and isinstance(sport, TeamsBase) else {}
    views = []
    for sitting in match.sittings if only is None else (only,):
        half = half_of(match, sitting)
        ns, ew = (seat_view(state, seat, match.round, half) for seat in sitting.seats)
        for number in sitting.boards if board is None else {board}.intersection(sitting.boards):
            slot = (sitting.table, number)
            if by_totals(match) and not play_of(match).has(slot):
                continue  # nobody will enter it
            turned = slot in play_of(match).turned
            view = _line(match, slot, half, *((ew, ns) if turned else (ns, ew)))
            if view.status == "entered" and slot in marks:
                _mark(view, (marks[slot][1], marks[slot][0]) if turned else marks[slot])
            elif view.status == "entered" and slot in swings:
                view.points = [figure(each) for each in swings[slot]]
            views.append(view)
    return views


def _line(match: Match, slot: Slot, half: int, ns: SeatView, ew: SeatView) -> LineView:
    play, (table, board) = play_of(match), slot
    view = LineView(
        board=board,
        dealer=dealer(board),
        vulnerable=vulnerability(board),
        match=match.id,
        round=match.round,
        half=half,
        table=table,
        ns=ns,
        ew=ew,
        status="entered" if slot in play.lines else "hidden" if play.has(slot) else "missing",
        turned=slot in play.turned,
    )
    if line := play.lines.get(slot):
        outcome = line.outcome
        view.result, view.kind = write(outcome), str(outcome.__struct_config__.tag)
        view.imported, view.position, view.fouled = line.imported, line.position, play.group(slot) or None
        if isinstance(outcome, Real):
            view.score = score_of(outcome, board)
        if isinstance(outcome, Played):
            view.contract, view.declarer = contract_of(outcome), outcome.declarer
            view.tricks, view.lead = outcome.tricks, outcome.lead
    return view


def _mark(view: LineView, marks: Marks) -> None:
    view.points, view.datum = [figure(mark.value) for mark in marks], marks[0].datum
    if marks[0].top:
        view.percents = [figure(ratio(100 * mark.value, mark.top)) for mark in marks]


def _swings(sport: TeamsBase, match: Match) -> dict[Slot, tuple[Exact, Exact]]:
    boards = [] if by_totals(match) else sport.compared(match)
    return {slot: worth for board in boards for slot, worth in board.by_slot().items()}
