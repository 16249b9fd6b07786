"""The views that only bridge has."""

from typing import Annotated

from msgspec import Meta

from roundbook.domain.model.values import EntrantId, MatchId, RoundNumber
from roundbook.domain.sports.bridge.commands.finding import BoardNumber
from roundbook.projections.bridge import scorecards, tables, travellers
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.view import Subject, View


class ShowSeating(View, frozen=True):
    """Read who sits where with which boards in a round, and how many tables have been used."""

    round: Annotated[RoundNumber | None, Meta(description="By default, the one in play.")] = None

    def show(self, cache: ViewCache) -> tables.Seating:
        return tables.seating(cache.state, self.round)


class ShowMissing(View, frozen=True):
    """List the tables that still owe a result, and for which boards."""

    def show(self, cache: ViewCache) -> tables.Missing:
        return tables.still_missing(cache.state)


class ShowComparison(View, frozen=True):
    """Read a match board by board, with its running totals and VPs."""

    match: MatchId

    def show(self, cache: ViewCache) -> scorecards.Comparison:
        return scorecards.comparison(cache.state, self.match)


class ShowScorecard(View, frozen=True):
    """Read a pair's or a team's scorecard."""

    entrant: EntrantId
    pair: Annotated[int | None, Meta(description="Only the boards that this pair of a team played.")] = None

    @property
    def subject(self) -> Subject:
        return "entrant", self.entrant

    @property
    def personal(self) -> bool:
        return True

    def show(self, cache: ViewCache) -> scorecards.Scorecard:
        return scorecards.scorecard(cache.state, self.entrant, self.pair)


class ShowTraveller(View, frozen=True):
    """Read a board's traveller, with the deal if it is known."""

    board: BoardNumber
    session: Annotated[RoundNumber | None, Meta(description="By default, the latest that has the board.")] = None

    def show(self, cache: ViewCache) -> travellers.Traveller:
        return travellers.traveller(cache.state, self.board, self.session)


class ShowMovement(View, frozen=True):
    """Read every round's seats and boards, with the rounds still to come where the schedule is fixed."""

    def show(self, cache: ViewCache) -> tables.MovementCards:
        return tables.movement(cache.state)


class ShowBoards(View, frozen=True):
    """List the boards, with how many results of each are shown, hidden and missing."""

    def show(self, cache: ViewCache) -> travellers.Boards:
        return travellers.boards(cache.state)
