"""The bridge views that depend on who is asking, or on other tournaments. The rest are in the table of views."""

from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, QueryParameter
from msgspec import json
from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.sports.bridge.commands.handicaps import check_percentages
from roundbook.projections.bridge import tables
from roundbook.projections.series import handicaps
from roundbook.projections.series.evenings import identities
from roundbook.service.api.context import ThisRequest
from roundbook.service.runtime.listing import days_of
from roundbook.service.views.core import Projected


@get("/tournaments/{t:str}/bridge/tables/{table:int}", answer=tables.TableNow)
async def read_table(ctx: ThisRequest, table: FromPath[int]) -> Response[bytes]:
    """Read what a table is playing. Its own link sees no more than any player, since a player may have kept it.

    It gets the `position` of each hidden line too, from which a phone can tell whether what it sent still stands.
    """
    cache, caller = ctx.view_cache(), ctx.caller
    if caller.table != table:
        return ctx.page(cache.page(Projected(tables.table_now, (table,))))
    whole = ctx.service.views.cache(ctx.tournament, replace(caller.audience, broadcast=True)).in_section(ctx.section)
    return ctx.cached(json.encode(tables.with_positions(cache.shared(tables.table_now, table), whole.state)))


@get("/tournaments/{t:str}/bridge/past-averages", role=Role.DIRECTOR, answer=handicaps.PastAverages)
async def read_past_averages(
    ctx: ThisRequest,
    months: Annotated[int, QueryParameter(ge=1, le=60, description="How many whole months before the event's.")] = 12,
    this_month: Annotated[bool, QueryParameter(description="Also the days of its own month before it.")] = False,
    series: Annotated[str | None, QueryParameter(max_length=64, description="Only that series' evenings.")] = None,
) -> Response[bytes]:
    """Work out handicaps from the public evenings of the past. Nothing changes until `set_handicaps` records them."""
    state, history = ctx.view_cache().state, ctx.tournament.history
    check_percentages(state)
    day = days_of(state, history.recorded[0].stamp.time)[0]
    first, last = handicaps.period(day, months, this_month)
    evenings = await ctx.service.series.evenings_between(first, last, series)
    known, in_register = identities(history.tournament.people), ctx.service.series.in_register
    return ctx.cached(json.encode(handicaps.past_averages(state, known, evenings, in_register, (first, last))))
