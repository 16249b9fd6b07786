"""Travellers, as a CSV file and as a page of the website."""

from roundbook.domain.model.section import Section
from roundbook.projections.bridge.lines import LineView
from roundbook.projections.bridge.travellers import Traveller, boards, traveller
from roundbook.service.formats.base import Page, Wanted, Written
from roundbook.service.formats.tables.sheets import Table, Value, csv_file
from roundbook.service.formats.tables.views import Named

HEADINGS = ["Round", "Table", "North-South", "East-West", "Result", "Lead", "Score", "NS points", "EW points"]


def _played(state: Section) -> list[Traveller]:
    return [traveller(state, each.board, each.session) for each in boards(state).boards if each.shown]


def _row(line: LineView) -> list[Value]:
    north_south, east_west = (Named.of(seat.entrant, seat.name) for seat in (line.ns, line.ew))
    first, second = (line.points[0], line.points[1]) if line.points else (None, None)
    return [line.round, line.table, north_south, east_west, line.result, line.lead, line.score, first, second]


def _rows(board: Traveller) -> list[list[Value]]:
    return [_row(line) for line in board.lines if line.status == "entered"]


def page(state: Section) -> Page:
    """Each board that has a result to show, with its conditions and its deal in words."""
    played = _played(state)
    several = any(board.session > 1 for board in played)
    found = []
    for board in played:
        title = f"Session {board.session}, board {board.board}" if several else f"Board {board.board}"
        hands = [
            f"{seat}: " + " ".join(f"{sign}{cards or '–'}" for sign, cards in zip("♠♥♦♣", suits, strict=True))
            for seat, suits in board.hands.items()
        ]
        conditions = f"Dealer {board.dealer}, vulnerable {board.vulnerable}. Points are {board.unit}."
        found.append((Table(title, HEADINGS, _rows(board)), "\n".join([conditions, *hands])))
    return Page("boards.html", "Boards", found)


def write(state: Section, wanted: Wanted) -> Written:
    rows: list[list[Value]] = [[each.session, each.board, *row] for each in _played(state) for row in _rows(each)]
    return Written(csv_file(Table("Travellers", ["Session", "Board", *HEADINGS], rows)))
