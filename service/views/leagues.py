"""The views of team matches and leagues."""

from typing import Annotated

from msgspec import Meta

from roundbook.domain.model.values import EntrantId, MatchId
from roundbook.projections import fixtures, line_ups
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.view import View

OneTeam = Annotated[EntrantId | None, Meta(description="Only the matches of this entrant.")]


class ShowLineUps(View, frozen=True):
    """List the line-ups of the open team matches. Until published, only officials and the team's captain see one."""

    entrant: OneTeam = None
    match: Annotated[MatchId | None, Meta(description="Only this match, open or not.")] = None

    def show(self, cache: ViewCache) -> line_ups.LineUps:
        reader = cache.audience
        at_home = reader.section in (None, cache.state.id)
        own = reader.team if at_home else None
        return line_ups.line_ups(cache.state, self.match, self.entrant, reader.official and at_home, own)


class ShowFixtures(View, frozen=True):
    """List the matches of all rounds by date, with their home sides."""

    entrant: OneTeam = None

    def show(self, cache: ViewCache) -> fixtures.Fixtures:
        return fixtures.fixtures(cache.state, self.entrant)
