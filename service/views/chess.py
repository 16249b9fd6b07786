"""The views that only chess has."""

from typing import Annotated

from msgspec import Meta

from roundbook.domain.model.values import EntrantId
from roundbook.projections import board_prizes, ratings, report_check
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.view import View


class ShowRatings(View, frozen=True):
    """Read each chess player's expected rating change, performance and title norms."""

    entrant: Annotated[
        EntrantId | None, Meta(description="Only this player or team, game by game and with every norm.")
    ] = None

    def show(self, cache: ViewCache) -> ratings.Ratings:
        return ratings.ratings(cache.state, cache.shared(ratings.rated_meetings), self.entrant, cache.audience.official)


class ShowBoardPrizes(View, frozen=True):
    """Read how the players of chess teams have done, board by board."""

    def show(self, cache: ViewCache) -> board_prizes.BoardPrizes:
        return board_prizes.board_prizes(cache.state)


class ShowReportCheck(View, frozen=True):
    """List what a rating officer would send a chess report back for."""

    def show(self, cache: ViewCache) -> report_check.ReportCheck:
        return report_check.report_check(cache.state)
