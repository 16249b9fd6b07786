"""The views that only bridge has, as routes and as topics of the feed."""

from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, QueryParameter
from msgspec.structs import replace

from roundbook.domain.model.values import EntrantId, MatchId, RoundNumber
from roundbook.domain.sports.bridge.commands.finding import BoardNumber
from roundbook.projections.bridge import scorecards, tables, travellers
from roundbook.service.api.context import ThisRequest
from roundbook.service.api.parameters import At
from roundbook.service.views.cache import View, ViewCache
from roundbook.service.views.core import Projected
from roundbook.service.views.topics import topic

BRIDGE = "/tournaments/{t:str}/bridge"


@topic("seating")
class Seating(View, frozen=True):
    round: RoundNumber | None = None

    def show(self, sight: ViewCache) -> tables.Seating:
        return tables.seating(sight.state, self.round)


@topic("missing")
class Missing(View, frozen=True):
    def show(self, sight: ViewCache) -> tables.Missing:
        return tables.still_missing(sight.state)


@topic("comparison")
class Comparison(View, frozen=True):
    match: MatchId

    def show(self, sight: ViewCache) -> scorecards.Comparison:
        return scorecards.comparison(sight.state, self.match)


@topic("scorecard")
class Scorecard(View, frozen=True):
    entrant: EntrantId
    pair: int | None = None

    def show(self, sight: ViewCache) -> scorecards.Scorecard:
        return scorecards.scorecard(sight.state, self.entrant, self.pair)


@topic("traveller")
class Traveller(View, frozen=True):
    board: BoardNumber
    session: RoundNumber | None = None

    def show(self, sight: ViewCache) -> travellers.Traveller:
        return travellers.traveller(sight.state, self.board, self.session)


@get(f"{BRIDGE}/seating", answer=tables.Seating)
async def read_seating(
    ctx: ThisRequest,
    number: Annotated[int | None, QueryParameter(name="round", ge=1, description="By default the latest.")] = None,
    at: At = None,
) -> Response[bytes]:
    """Read who sits where with which boards in a round, and how many tables have been used."""
    return ctx.page(ctx.sight(at).page(Seating(number)))


@get(f"{BRIDGE}/movement", answer=tables.MovementCards)
async def read_movement(ctx: ThisRequest) -> Response[bytes]:
    """Read every round's seats and boards, with the rounds still to come where the schedule is fixed."""
    return ctx.page(ctx.sight().page(Projected(tables.movement)))


@get(f"{BRIDGE}/missing", answer=tables.Missing)
async def read_missing(ctx: ThisRequest, at: At = None) -> Response[bytes]:
    """List the tables that still owe a result, and for which boards."""
    return ctx.page(ctx.sight(at).page(Missing()))


@get(f"{BRIDGE}/tables/{{table:int}}", answer=tables.TableNow)
async def read_table(ctx: ThisRequest, table: FromPath[int]) -> Response[bytes]:
    """Read what a table is playing. Its own link sees what it has entered, until its last board there is in."""
    caller, view = ctx.caller, Projected(tables.table_now, (table,))
    if caller.table == table:
        own = ctx.service.reader.sight(ctx.tournament, replace(caller.audience, broadcast=True)).in_section(ctx.section)
        if own.shared(tables.table_now, table).playing:
            return ctx.page(own.page(view))
    return ctx.page(ctx.sight().page(view))


@get(f"{BRIDGE}/matches/{{match:str}}", answer=scorecards.Comparison)
async def read_comparison(ctx: ThisRequest, match: FromPath[str], at: At = None) -> Response[bytes]:
    """Read a match board by board, with its running totals and VPs."""
    return ctx.page(ctx.sight(at).page(Comparison(match)))


@get(f"{BRIDGE}/scorecards/{{entrant:str}}", answer=scorecards.Scorecard)
async def read_scorecard(
    ctx: ThisRequest,
    entrant: FromPath[str],
    pair: Annotated[int | None, QueryParameter(description="Only the boards that this pair of a team played.")] = None,
    at: At = None,
) -> Response[bytes]:
    """Read a pair's or a team's scorecard."""
    return ctx.page(ctx.sight(at).page(Scorecard(entrant, pair)))


@get(f"{BRIDGE}/boards", answer=travellers.Boards)
async def list_boards(ctx: ThisRequest, at: At = None) -> Response[bytes]:
    """List the boards, with how many results of each are shown, hidden and missing."""
    return ctx.page(ctx.sight(at).page(Projected(travellers.boards)))


@get(f"{BRIDGE}/boards/{{board:int}}", answer=travellers.Traveller)
async def read_traveller(
    ctx: ThisRequest,
    board: FromPath[int],
    session: Annotated[
        int | None, QueryParameter(ge=1, description="By default the latest that has the board.")
    ] = None,
    at: At = None,
) -> Response[bytes]:
    """Read a board's traveller, with the deal if it is known."""
    return ctx.page(ctx.sight(at).page(Traveller(board, session)))
