"""One entrant's card, and everyone's side by side as a crosstable."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from roundbook.domain.model.cards import FORFEITED, Entry, Kind, Outcome
from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import Exact, shown
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.rulings import Adjustment
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import score_title, side_titles
from roundbook.domain.model.working import entry_words
from roundbook.domain.pairing.bracket.titles import match_stage
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections import figures
from roundbook.projections.in_play import next_match
from roundbook.projections.people import EntrantView, entrant_view
from roundbook.projections.rounds import MatchView, match_viewer
from roundbook.projections.standings import Column, Number, Row, ranking_of, rows_by_entrant, table_of
from roundbook.projections.to_come import ToCome, to_come

_DRAWN_BYE = phrase("card.drawn_bye", "bye")
_BYE = phrase("cell.bye", "bye {0:figure}")


class Line(Struct, frozen=True, kw_only=True, gc=False):
    round: int
    kind: Kind
    text: str
    match: str | None
    opponent: str | None
    opponent_name: str | None
    side: int | None
    result: Annotated[str | None, Meta(description="As recorded, with the first side first.")]
    outcome: Outcome | None
    points: Number | None
    total: Annotated[Number, Meta(description="The points so far, penalties and bonuses aside.")]
    reason: Annotated[str, Meta(description="Why this opponent, this colour or this free round.")]
    note: Annotated[str, Meta(description="Why these points, where a rule has awarded or cancelled them.")] = ""
    players: Annotated[
        list[str], Meta(description="Who played this round, for a pair or team that has had a substitution.")
    ] = []
    stage: Annotated[str, Meta(description="In a knockout, such as `Semi-final`.")] = ""


class AdjustmentView(Struct):
    position: int
    round: int
    points: Number
    reason: str


class Colours(Struct):
    """The colour account: games with each colour, forfeits aside."""

    titles: tuple[str, str]
    counts: tuple[int, int]


class CardView(Struct, kw_only=True):
    position: int
    entrant: EntrantView
    row: Row
    score_title: str
    lines: list[Line]
    adjustments: list[AdjustmentView]
    colours: Colours | None
    matches: Annotated[
        list[MatchView], Meta(description="Their matches in the current round, and any other that is open.")
    ]
    next_match: Annotated[str | None, Meta(description="The one that they are playing, or will play next.")]
    to_come: Annotated[
        ToCome | None, Meta(description="In a knockout, the match for which they await an opponent.")
    ] = None


def card_view(state: Section, entrant_id: str) -> CardView:
    return card_viewer(Ranking(state))(entrant_id)


def card_viewer(ranking: Ranking) -> Callable[[str], CardView]:
    """What gives the card for an entrant's id. A result changes the record of two, and only the row of the rest."""
    state, cards = ranking.field.state, ranking.field.cards
    current, title, coming, rows = current_number(state), score_title(state), to_come(state), rows_by_entrant(ranking)
    view_of, matches = match_viewer(state), [state.matches.of_round(n).by_id for n in range(len(state.rounds) + 1)]
    person, record, titles = state.keeping(_person), state.keeping(_record), side_titles(state)

    def view(entrant_id: str) -> CardView:
        number = state.ids.get(entrant_id) or state.entrant(entrant_id).number
        card = cards[number]
        theirs = [matches[entry.round][entry.match] for entry in card.entries if entry.match]
        own = record(number, number, card.entries, card.adjustments, theirs, current, titles)
        return CardView(
            position=state.position,
            entrant=person(number, number),
            row=rows[number],
            score_title=title,
            lines=own.lines,
            adjustments=own.adjustments,
            colours=own.colours,
            matches=list(map(view_of, own.shown)),
            next_match=own.next_match,
            to_come=coming.get(number),
        )

    return view


class _Record(Struct, frozen=True):
    """The part of a card that no other's result changes."""

    lines: list[Line]
    adjustments: list[AdjustmentView]
    colours: Colours | None
    shown: list[Match]
    next_match: str | None


def _person(state: Section, number: int) -> EntrantView:
    return entrant_view(state.entrants[number])


def _record(
    state: Section,
    number: int,
    entries: list[Entry],
    adjustments: tuple[Adjustment, ...],
    theirs: list[Match],
    current: int,
    titles: tuple[str, str] | None,
) -> _Record:
    total: Exact = 0
    lines, line, matches = [], state.keeping(_line), iter(theirs)
    for at, entry in enumerate(entries):
        total += entry.points
        if not (state.bracket and entry.kind is Kind.ABSENT):  # In a knockout, a round without a match is no absence.
            lines.append(line((number, at), number, entry, next(matches) if entry.match else None, total))
    sides = [entry.side for entry in entries if entry.kind not in FORFEITED]
    return _Record(
        lines,
        [AdjustmentView(a.position, a.round, shown(a.points), a.reason) for a in adjustments],
        titles and Colours(titles, (sides.count(0), sides.count(1))),
        [match for match in theirs if match.round == current or match.open],
        coming.id if (coming := next_match(theirs)) else None,
    )


def _line(state: Section, number: int, entry: Entry, match: Match | None, total: Exact) -> Line:
    own, opponent = state.entrants[number], None if entry.opponent is None else state.entrants[entry.opponent]
    return Line(
        round=entry.round,
        kind=entry.kind,
        text=state.worded(_DRAWN_BYE if state.bracket and entry.kind is Kind.REST else entry_words(entry), entry.round),
        match=entry.match,
        opponent=opponent.person.id if opponent else None,
        opponent_name=opponent.name_in(entry.round) if opponent else None,
        side=entry.side,
        result=match.result if match else None,
        outcome=entry.outcome,
        points=_points(entry),
        total=shown(total),
        reason=state.worded(match.reason, entry.round) if match else "",
        players=[each.name for each in own.members_in(entry.round)] if own.squad.former else [],
        stage=state.worded(match_stage(state, match)) if match and state.bracket else "",
        note=state.worded(entry.note, entry.round) if entry.note else "",
    )


def _points(entry: Entry) -> Number | None:
    return None if entry.kind is Kind.OPEN and not entry.points else shown(entry.points)


class Cell(Struct, kw_only=True, gc=False):
    round: int
    kind: Kind
    opponent: str | None
    line: Annotated[int | None, Meta(description="The opponent's line in this crosstable, from 1.")]
    side: int | None
    points: Number | None
    text: Annotated[str, Meta(description="In short: `12w1` is a win with White against line 12.")]


class CrossRow(Row, frozen=True, omit_defaults=True, gc=False):
    cells: list[Cell] = []


class Crosstable(Struct):
    position: int
    rounds: int
    score_title: str
    score_decimals: int
    tiebreaks: list[Column]
    rows: list[CrossRow]


_MARKS = {Kind.POSTPONED: "p", Kind.ADJOURNED: "a", Kind.FORFEIT_WIN: "f", Kind.FORFEIT_LOSS: "f"}


def crosstable(state: Section, after_round: int | None = None) -> Crosstable:
    ranking = ranking_of(state, after_round)
    table = table_of(ranking)
    lines = {place.entrant: line for line, place in enumerate(ranking.places, 1)}
    rows = [
        CrossRow(**asdict(row), cells=[_cell(state, entry, lines) for entry in ranking.field.cards[number].entries])
        for row, number in zip(table.rows, lines, strict=True)
    ]
    return Crosstable(state.position, table.after_round, table.score_title, table.score_decimals, table.tiebreaks, rows)


def _cell(state: Section, entry: Entry, lines: dict[int, int]) -> Cell:
    points, titles = _points(entry), side_titles(state)
    score = "½" if points == 0.5 else figures.number(points).replace("−", "-")
    if entry.opponent is None:
        opponent, line, text = (
            None,
            None,
            "-" if entry.kind is Kind.ABSENT and not points else state.worded(_BYE(score)),
        )
        if state.bracket:
            text = state.worded(_DRAWN_BYE) if entry.match else ""
    else:
        opponent, line = state.id_of(entry.opponent), lines[entry.opponent]
        colour = titles[entry.side][0].lower() if titles and entry.side is not None else ":"
        text = f"{line}{colour}{score}{_MARKS.get(entry.kind, '')}".rstrip(":")
    return Cell(
        round=entry.round, kind=entry.kind, opponent=opponent, line=line, side=entry.side, points=points, text=text
    )
