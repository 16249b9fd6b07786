"""The one bridge view that depends on who is asking. The others are in the table of views."""

from litestar import Response, get
from litestar.params import FromPath
from msgspec.structs import replace

from roundbook.projections.bridge import tables
from roundbook.service.api.context import ThisRequest
from roundbook.service.views.core import Projected


@get("/tournaments/{t:str}/bridge/tables/{table:int}", answer=tables.TableNow)
async def read_table(ctx: ThisRequest, table: FromPath[int]) -> Response[bytes]:
    """Read what a table is playing. Its own link sees what it has entered, until its last board there is in."""
    caller, view = ctx.caller, Projected(tables.table_now, (table,))
    if caller.table == table:
        own = ctx.service.views.cache(ctx.tournament, replace(caller.audience, broadcast=True)).in_section(ctx.section)
        if own.shared(tables.table_now, table).playing:
            return ctx.page(own.page(view))
    return ctx.page(ctx.view_cache().page(view))
