"""Pairings, by table and by name, and the draft."""

import heapq
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.model.cards import Kind
from roundbook.domain.model.in_play import current_round, left_behind, under_way
from roundbook.domain.model.matches import OPEN, Match, Round, Status
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.round_times import start_of
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import side_titles, titled
from roundbook.domain.pairing.bracket.titles import match_stage, round_label
from roundbook.projections.parts import LineUpsView, PartView, line_ups_view, part_views
from roundbook.projections.people import Who
from roundbook.projections.standings import Number
from roundbook.projections.to_come import to_come

_WON_PLAYOFF = phrase("ruling.won_playoff", "{0:name} won the play-off")

_id_of, _sides_of, _status_of = attrgetter("id"), attrgetter("sides"), attrgetter("status")


class SeatView(Struct):
    entrant: str
    unit: int


class SittingView(Struct):
    table: int
    segment: int
    boards: tuple[int, ...]
    seats: list[SeatView]


class ReportView(Struct, omit_defaults=True):
    result: str
    side: int | None
    by: str
    line: Annotated[
        tuple[int, int] | None, Meta(description="The table and board of a bridge line that it disputes.")
    ] = None


class MatchView(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Fields from `facts` on are left out when empty."""

    match: str
    round: int
    table: int | None
    court: str | None
    sides: list[str]
    names: list[str]
    status: Status
    result: str | None
    points: Annotated[
        list[Number] | None, Meta(description="What it is worth to each side, or null while nothing counts.")
    ]
    winner: str | None
    facts: dict[str, Any] = {}
    sittings: list[SittingView] = []
    parts: list[PartView] = []
    rulings: Annotated[
        str,
        Meta(description="What counts beside the result, in words: a penalty, a carry-over, or who won the play-off."),
    ] = ""
    group: int | None = None
    reports: list[ReportView] = []
    contested: bool = False
    stage: Annotated[str, Meta(description="In a knockout, such as `Semi-final`.")] = ""
    starts: Annotated[str | None, Meta(description="Its own date and perhaps time, in the hall's time zone.")] = None
    home: str | None = None
    line_ups: LineUpsView | None = None


class Absentee(Who, omit_defaults=True, kw_only=True):
    kind: Kind


class RoundView(Struct, kw_only=True):
    position: int
    round: Annotated[int, Meta(description="0 before the first is published.")]
    label: str
    starts: Annotated[str | None, Meta(description="From the rule `round_times`, in the hall's time.")] = None
    segment: int
    segments: int
    in_break: bool
    open: Annotated[int, Meta(description="How many matches have no result yet.")]
    side_titles: tuple[str, str] | None
    table_title: str
    matches: list[MatchView]
    absent: Annotated[list[Absentee], Meta(description="Those with a requested bye or left out, the withdrawn aside.")]
    earlier: Annotated[
        list[MatchView],
        Meta(
            description="Slow games of earlier rounds that are still being played. Empty when a round is asked for "
            "by its"
            "number."
        ),
    ]


def match_view(state: Section, match: Match) -> MatchView:
    sport, people = state.sport_of(match), [state.entrants[side].person for side in match.sides]
    entries = sport.entries(state, match, {}) if match.status != "pending" else ()
    won = [person.id for person, entry in zip(people, entries, strict=False) if entry.outcome == "win"]
    rulings = [state.worded(each) for each in sport.rulings(match)]
    if match.named_winner and any(entry.lost_playoff for entry in entries):
        won = [state.id_of(match.named_winner)]
        rulings.append(state.worded(_WON_PLAYOFF(match.named_winner)))
    return MatchView(
        match=match.id,
        round=match.round,
        table=match.table,
        court=state.court(match.table),
        sides=[person.id for person in people],
        names=[state.name_of(side, match.round) for side in match.sides],
        status=match.status,
        result=match.result,
        points=[shown(entry.points) for entry in entries] or None,
        winner=won[0] if len(won) == 1 else None,
        facts=sport.facts(match),
        sittings=[
            SittingView(at.table, at.segment, at.boards, [SeatView(state.id_of(s.entrant), s.unit) for s in at.seats])
            for at in match.sittings
        ],
        parts=part_views(state, match),
        starts=match.starts,
        home=state.id_of(match.home) if match.home else None,
        line_ups=line_ups_view(state, match),
        rulings="; ".join(rulings),
        group=match.group,
        reports=[ReportView(each.result, each.side, each.by, each.line) for each in match.reports],
        contested=bool(match.reports) and match.contested,
        stage=state.worded(match_stage(state, match)) if state.bracket else "",
    )


def match_viewer(state: Section) -> Callable[[Match], MatchView]:
    """`match_view` for the state's own matches, of which it keeps the views."""
    kept, marks, rounds = state.keeping(_match_view), state.rules.sport.marks(state), state.rounds
    return lambda match: kept(match.id, match, rounds[match.round - 1].format, marks.get(match.id))


def _match_view(state: Section, match: Match, _format: object, _marks: object) -> MatchView:
    return match_view(state, match)


def seen_from(view: MatchView, table: int) -> MatchView:
    """A tie as one of its courts shows it: only the rubber on that court is due."""
    if own := next((part for part in view.parts if part.due and part.table == table), None):
        return replace(view, table=table, court=own.court, parts=[replace(at, due=at is own) for at in view.parts])
    return view


def in_table_order(matches: Sequence[Match]) -> list[Match]:
    """Those waiting for a table follow, and byes come last."""
    return sorted(matches, key=_table_order)


def _table_order(match: Match) -> tuple[bool, int]:
    first = min(match.tables(), default=None) if match.sittings or match.parts else match.table
    return len(match.sides) == 1, 10**9 if first is None else first


def round_view(state: Section, number: int | None = None) -> RoundView:
    """A round's pairings by table; by default the current one's, and an empty round 0 before there is one.

    A knockout's current round comes with the open matches of later ones, since nobody there waits for a round.
    """
    played = state.round(number) if number is not None else current_round(state)
    matches = list(state.matches_of(played)) if played else []
    if played and state.bracket and number is None:
        matches += [match for match in under_way(state) if match.round > played.number]
    view_of, marks = match_viewer(state), state.rules.sport.marks(state)
    formats = [each.format for each in state.rounds]
    views = state.for_each(_view_in_round, [matches, list(map(marks.get, map(_id_of, matches)))], formats, key=number)
    places = state.for_each(_place_in_list, [matches], key=number)
    absent = state.keeping(_absent)(number, played, list(map(_sides_of, matches))) if played else []
    return RoundView(
        position=state.position,
        round=played.number if played else 0,
        label=round_label(state, played),
        starts=start_of(state.rules.general.round_times, played.number if played else 0),
        segment=played.segment if played else 1,
        segments=played.segments if played else 1,
        in_break=bool(played and played.in_break),
        open=sum(map(OPEN.__contains__, map(_status_of, matches))),
        side_titles=side_titles(state),
        table_title=state.worded(titled(state.rules.sport.table_title)),
        matches=list(map(views.__getitem__, sorted(range(len(views)), key=places.__getitem__))),
        absent=absent,
        earlier=list(map(view_of, in_table_order(left_behind(state)))) if number is None else [],
    )


def _view_in_round(state: Section, _formats: object, match: Match, _marks: object) -> MatchView:
    return match_view(state, match)


def _place_in_list(_state: Section, match: Match) -> tuple[bool, int]:
    return _table_order(match)


def _absent(state: Section, played: Round, sides: list[tuple[int, ...]]) -> list[Absentee]:
    paired, absence = set[int]().union(*sides), state.rules.sport.absence
    return [
        Absentee(entrant=each.person.id, name=each.name_in(played.number), kind=absence(each, played).kind)
        for each in ([] if state.bracket else state.roster())
        if each.number not in paired and (each.number not in played.away or each.bye_in(played.number))
    ]


class Seating(Struct, kw_only=True):
    """Where one entrant plays. With no `match` or `opponent`, `status` says why."""

    id: str
    entrant: str
    name: str
    status: str
    match: str | None = None
    table: int | None = None
    court: str | None = None
    side: int | None = None
    opponent: str | None = None
    opponent_name: str | None = None
    result: str | None = None


class ByName(Struct):
    position: int
    round: int
    label: str
    side_titles: tuple[str, str] | None
    rows: list[Seating]


def by_name(state: Section, number: int | None = None) -> ByName:
    """A round's pairings in alphabetical order."""
    view = round_view(state, number)
    rows = [Seating(id=each.entrant, entrant=each.entrant, name=each.name, status=each.kind) for each in view.absent]
    rows += chain.from_iterable(state.for_each(_seats, [view.matches], key=number))
    if state.bracket and number is None:
        rows = _next_for_each(state, rows)
    order = state.keeping(_in_alphabet)(number, list(map(attrgetter("name"), rows)), list(map(_id_of, rows)))
    return ByName(state.position, view.round, view.label, view.side_titles, list(map(rows.__getitem__, order)))


def _in_alphabet(_state: Section, names: list[str], ids: list[str]) -> list[int]:
    return sorted(range(len(names)), key=lambda at: (alphabetical(names[at]), ids[at]))


def _seats(_state: Section, match: MatchView) -> list[Seating]:
    return [seating(match, side) for side in range(len(match.sides))]


def _next_for_each(state: Section, rows: list[Seating]) -> list[Seating]:
    """In a knockout, a player looks for one row: their open match, else whom they wait for, else their result."""
    own = {row.entrant: row for row in sorted(rows, key=lambda row: row.status == "pending")}
    for number, coming in to_come(state).items():
        entrant = state.id_of(number)
        own[entrant] = Seating(
            id=entrant, entrant=entrant, name=state.name_of(number), status="waiting", opponent_name=coming.opponent
        )
    return list(own.values())


def seating(match: MatchView, side: int) -> Seating:
    row = Seating(
        id=f"{match.sides[side]}:{match.match}",
        entrant=match.sides[side],
        name=match.names[side],
        status=match.status,
        match=match.match,
        table=match.table,
        court=match.court,
        result=match.result,
    )
    if len(match.sides) == 2:
        row.side, row.opponent, row.opponent_name = side, match.sides[1 - side], match.names[1 - side]
    return row


@lru_cache(maxsize=16_384)
def alphabetical(name: str) -> str:
    """A sort key that puts Émile with the other Es."""
    return "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))


class LatestResults(Struct):
    position: int
    matches: list[MatchView]


def latest_results(state: Section, count: int = 20) -> LatestResults:
    """The matches that finished or were corrected last, newest first."""
    finished = (match for match in state.matches.values() if match.status == "finished")
    newest = heapq.nlargest(count, finished, key=lambda match: (match.position, match.id))
    return LatestResults(state.position, list(map(match_viewer(state), newest)))
