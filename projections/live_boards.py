"""Chess games in play, as electronic boards tell of them. Like live scores, they are outside the log."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.matches import Match
from roundbook.domain.model.section import Section


class BoardState(Struct, frozen=True, array_like=True):
    """What is stored. The stream keeps every version, so it is small."""

    since: int
    """The position at which the round was published. A match's id is used again if that is undone."""
    white: int
    plies: int
    last_move: str
    clocks: tuple[int | None, int | None]

    def is_for(self, match: Match, state: Section) -> bool:
        return match.open and self.white in match.sides and self.since == state.round(match.round).position


class LiveBoard(Struct, kw_only=True):
    match: str
    table: int | None
    sides: list[str]
    move: Annotated[int, Meta(description="The number of the last move.")]
    last_move: Annotated[str, Meta(examples=["23. Nf3", "23… Nf6"])]
    clocks: Annotated[
        tuple[int | None, ...], Meta(description="The seconds that each side had left after its latest move.")
    ]
    to_move: Annotated[int, Meta(description="0 for the first side, 1 for the second.")]


class LiveBoards(Struct):
    position: int
    boards: list[LiveBoard]


def live_board(state: Section, match: Match, board: BoardState) -> LiveBoard:
    white, move = match.sides.index(board.white), (board.plies + 1) // 2
    return LiveBoard(
        match=match.id,
        table=match.table,
        sides=[state.id_of(side) for side in match.sides],
        move=move,
        last_move=f"{move}{'.' if board.plies % 2 else '…'} {board.last_move}",
        clocks=board.clocks[::-1] if white else board.clocks,
        to_move=(white + board.plies) % 2,
    )
