"""A match board by board, as teams compare it, and an entrant's or a pair's own scorecard."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.cards import CANCELLED, Entry, Kind
from roundbook.domain.model.matches import Match, Status
from roundbook.domain.model.numbers import POINT, shown
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import score_title, titled
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.pairs.sport import Pairs
from roundbook.domain.sports.bridge.play import by_totals, records_of, sessions
from roundbook.domain.sports.bridge.scoring.contracts import dealer, vulnerability
from roundbook.domain.sports.bridge.scoring.exact import ratio
from roundbook.domain.sports.bridge.sport import Bridge, bridge_of
from roundbook.domain.sports.bridge.teams.base import TeamsBase
from roundbook.domain.sports.bridge.verdicts import Verdict, adjusted_by
from roundbook.projections.bridge.lines import BoardView, LineView, figure, lines_of
from roundbook.projections.standings import Number


class BoardRow(BoardView, kw_only=True):
    segment: int
    lines: Annotated[list[LineView], Meta(description="Those with the first side due to sit North-South come first.")]
    points: Annotated[list[Number] | None, Meta(description="For the first side and the second.")]


class Comparison(Struct, kw_only=True):
    """Every list of two is for the first side and the second, and is `null` while nothing counts."""

    position: int
    match: str
    round: int
    sides: list[str]
    names: list[str]
    status: Status
    result: str | None
    by_totals: bool
    triple: bool
    unit: str
    boards: list[BoardRow]
    won: Annotated[
        list[Number] | None, Meta(description="The IMPs, matchpoints or board points that each side has won.")
    ]
    half_time: list[Number] | None
    adjustments: list[Number]
    vps: list[Number] | None
    scale: str | None


def _verdicts(state: Section, match: Match) -> tuple[Verdict, ...] | None:
    sport = bridge_of(state, match)
    if isinstance(sport, Pairs):
        return sport.verdicts(sport.sheet(state), match)
    return sport.verdicts(match) if isinstance(sport, TeamsBase) else None


def comparison(state: Section, match_id: str) -> Comparison:
    """One match, with each board's lines side by side and the running totals."""
    sport, match = bridge_of(state), state.match(match_id)
    first = state.id_of(match.sides[0])
    by_board: dict[int, list[LineView]] = {}
    for line in sorted(
        lines_of(state, match), key=lambda line: (line.board, (line.ns.entrant != first) != line.turned)
    ):
        by_board.setdefault(line.board, []).append(line)
    segments = {board: sitting.segment for sitting in match.sittings for board in sitting.boards}
    rows = [
        BoardRow(
            board=board,
            dealer=dealer(board),
            vulnerable=vulnerability(board),
            segment=segments[board],
            lines=lines,
            points=next((_for(first, line) for line in lines if line.points), None),
        )
        for board, lines in by_board.items()
    ]
    verdicts = _verdicts(state, match)
    half_time = sport.half_time(match) if isinstance(sport, TeamsBase) else None
    in_vps = verdicts if sport.in_victory_points else None
    return Comparison(
        position=state.position,
        match=match.id,
        round=match.round,
        sides=[state.id_of(side) for side in match.sides],
        names=[state.name_of(side, match.round) for side in match.sides],
        status=match.status,
        result=match.result,
        by_totals=by_totals(match),
        triple=match.group is not None,
        unit=state.worded(titled(sport.unit)),
        boards=rows,
        won=[figure(verdict.won) for verdict in verdicts] if verdicts else None,
        half_time=[figure(won) for won in half_time] if half_time else None,
        adjustments=[figure(adjusted_by(match, side)) for side in range(len(match.sides))],
        vps=[shown(verdict.points) for verdict in in_vps] if in_vps else None,
        scale=state.worded(in_vps[0].scale) if in_vps else None,
    )


def _for(entrant: str, line: LineView) -> list[Number] | None:
    """A line's points with this entrant's first."""
    return line.points[::-1] if line.points and line.ns.entrant != entrant else line.points


class OwnLine(Struct):
    """A line from the card holder's side of the table."""

    direction: str
    score: int | None
    points: Number | None
    line: LineView
    deal: Annotated[str | None, Meta(description="The hands as PBN writes them, once they may be seen.")] = None


class CardRound(Struct, kw_only=True):
    round: int
    session: int
    kind: Kind
    match: str | None
    opponent: str | None
    opponent_name: str | None
    total: Annotated[Number | None, Meta(description="The side's matchpoints or board points, or its net IMPs.")]
    vps: Number | None
    lines: list[OwnLine]
    note: Annotated[
        str, Meta(description="Why the round is worth what it is, where a rule has awarded or cancelled points.")
    ] = ""


class Scorecard(Struct, kw_only=True):
    position: int
    entrant: str
    name: str
    pair: int | None
    rank: int | None
    score: Number
    score_title: str
    unit: str
    rounds: list[CardRound]


def scorecard(state: Section, entrant_id: str, pair: int | None = None) -> Scorecard:
    """An entrant's boards, round by round. With `pair`, only those that one pair of a team played."""
    sport, entrant = bridge_of(state), state.entrant(entrant_id)
    if pair is not None and not 1 <= pair <= sport.pairs_each:
        raise Unknown("unknown_pair", f"The pairs of {entrant.person.name} run from 1 to {sport.pairs_each}.", "pair")
    ranking = Ranking(state)
    card = ranking.field.cards[entrant.number]
    rounds, session_of, deals = [], sessions(state), records_of(state).deals
    for entry in card.entries:
        match = state.matches.get(entry.match or "")
        verdicts = _verdicts(state, match) if match else None
        session, played = session_of[entry.round - 1], lines_of(state, match) if match else ()
        lines = [_own(entrant_id, line, pair, deals.get((session, line.board))) for line in played]
        rounds.append(
            CardRound(
                round=entry.round,
                session=session,
                kind=entry.kind,
                match=entry.match,
                opponent=None if entry.opponent is None else state.id_of(entry.opponent),
                opponent_name=None if entry.opponent is None else state.name_of(entry.opponent, entry.round),
                total=_total(sport, entry, verdicts),
                note=state.worded(entry.note),
                vps=shown(entry.points)
                if sport.in_victory_points and (verdicts or entry.kind is not Kind.OPEN)
                else None,
                lines=sorted((each for each in lines if each), key=lambda each: each.line.board),
            )
        )
    return Scorecard(
        position=state.position,
        entrant=entrant_id,
        name=entrant.person.name,
        pair=pair,
        rank=next(place.rank for place in ranking.places if place.entrant == entrant.number),
        score=shown(card.score),
        score_title=score_title(state),
        unit=state.worded(titled(sport.unit)),
        rounds=rounds,
    )


def _total(sport: Bridge, entry: Entry, verdicts: tuple[Verdict, ...] | None) -> Number | None:
    if not entry.note:
        return figure(verdicts[entry.side or 0].total) if verdicts else None
    # Without VPs, an award's points are in the unit that boards are scored in.
    return None if sport.in_victory_points or entry.note == CANCELLED else figure(ratio(entry.points, POINT))


def _own(entrant: str, line: LineView, pair: int | None, deal: str | None) -> OwnLine | None:
    north_south = line.ns.entrant == entrant
    if pair is not None and ((line.ns if north_south else line.ew).pair or 1) != pair:
        return None
    score = line.score if north_south or line.score is None else -line.score
    points = _for(entrant, line)
    return OwnLine("NS" if north_south else "EW", score, points[0] if points else None, line, deal)
