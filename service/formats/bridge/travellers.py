"""Travellers, as a CSV file and as a page of the website."""

from msgspec.structs import replace

from roundbook.domain.model.phrases import Words, joined, phrase
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import titled
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.scoring.contracts import Compass
from roundbook.domain.sports.bridge.wording import SEATS, ZONES, card, cards, worded
from roundbook.projections.bridge.lines import LineView
from roundbook.projections.bridge.travellers import Traveller, boards, traveller
from roundbook.service.formats.base import Page, Wanted, Written
from roundbook.service.formats.tables.sheets import Table, Value, csv_file
from roundbook.service.formats.tables.views import Named

_BOARDS = phrase("site.boards", "Boards", note="The deals of a bridge event.")
_BOARD = phrase("site.board", "Board {0}", note="A deal in bridge.")
_OF_SESSION = phrase("site.session_board", "Session {0}, board {1}")
_CONDITIONS = phrase("site.conditions", "Dealer {0}, vulnerable {1}. Points are {2}.")

HEADINGS = ["Round", "Table", "North-South", "East-West", "Result", "Lead", "Score", "NS points", "EW points"]


def _played(state: Section) -> list[Traveller]:
    return [traveller(state, each.board, each.session) for each in boards(state).boards if each.shown]


def _row(line: LineView) -> list[Value]:
    north_south, east_west = (Named.of(seat.entrant, seat.name) for seat in (line.ns, line.ew))
    first, second = (line.points[0], line.points[1]) if line.points else (None, None)
    return [line.round, line.table, north_south, east_west, line.result, line.lead, line.score, first, second]


def _rows(board: Traveller) -> list[list[Value]]:
    return [_row(line) for line in board.lines if line.status == "entered"]


def _for_reading(state: Section, line: LineView) -> LineView:
    outcome = play_of(state.matches[line.match]).lines[line.table, line.board].outcome
    return replace(line, result=state.worded(worded(outcome)), lead=line.lead and state.worded(card(line.lead)))


def _hand(seat: Compass, suits: list[str]) -> Words:
    holdings = (joined("", (sign, cards(ranks) or "–")) for sign, ranks in zip("♠♥♦♣", suits, strict=True))
    return joined(": ", (SEATS[seat], joined(" ", holdings)))


def page(state: Section) -> Page:
    """Each board that has a result to show, with its conditions and its deal in words."""
    played = _played(state)
    several = any(board.session > 1 for board in played)
    found = []
    for board in played:
        title = _OF_SESSION(board.session, board.board) if several else _BOARD(board.board)
        hands = [_hand(seat, suits) for seat, suits in board.hands.items()]
        conditions = _CONDITIONS(SEATS[board.dealer], ZONES[board.vulnerable], titled(board.unit))
        rows = [_row(_for_reading(state, line)) for line in board.lines if line.status == "entered"]
        found.append((Table(state.worded(title), HEADINGS, rows), state.worded(joined("\n", [conditions, *hands]))))
    return Page("boards.html", state.worded(_BOARDS), found)


def write(state: Section, wanted: Wanted) -> Written:
    rows: list[list[Value]] = [[each.session, each.board, *row] for each in _played(state) for row in _rows(each)]
    return Written(csv_file(Table("Travellers", ["Session", "Board", *HEADINGS], rows)))
