"""The players of chess teams, board by board."""

from roundbook.domain.model.section import Section
from roundbook.projections.board_prizes import board_prizes
from roundbook.service.formats.tables.sheets import Table

HEADINGS = ["Board", "Rank", "Name", "Team", "Games", "Points", "%", "Performance", "Prize"]


def table(state: Section) -> Table:
    return Table(
        "Board prizes",
        HEADINGS,
        [
            [
                *(board.title, row.rank, row.name, row.team),
                *(row.games, row.points, row.percentage, row.performance),
                row.amount if row.wins_prize else None,
            ]
            for board in board_prizes(state).boards
            for row in board.rows
        ],
    )
