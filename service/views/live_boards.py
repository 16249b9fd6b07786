"""The view of the chess boards in play."""

from roundbook.projections import rounds
from roundbook.projections.live_boards import BoardState, LiveBoards, live_board
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.keys import key_in
from roundbook.service.views.view import View

STREAM = "boards"


class ShowLiveBoards(View, frozen=True):
    """Read the clocks and the last move of each chess game that a followed PGN has in play."""

    def show(self, cache: ViewCache) -> LiveBoards:
        state, stored = cache.state, cache.stream(STREAM, BoardState)
        boards = [
            live_board(state, match, board)
            for match in rounds.in_table_order(state.open_matches() if stored else [])
            if (board := stored.get(key_in(state.id, match.id))) and board.is_for(match, state)
        ]
        return LiveBoards(cache.position, boards)
