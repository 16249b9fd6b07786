"""The log, in pages."""

from typing import Annotated

from litestar import Response, get
from litestar.params import QueryParameter
from msgspec import json

from roundbook.service.api.context import ThisRequest
from roundbook.service.views.event_pages import PAGE, EventPage, event_page


@get("/tournaments/{t:str}/events", answer=EventPage)
async def read_events(
    ctx: ThisRequest,
    after: Annotated[int, QueryParameter(ge=0, le=2**53, description="Begin after this position.")] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=PAGE, description="The most events to give.")] = PAGE,
) -> Response[bytes]:
    """Read the log as it is sealed. An event that the reader may not see is given as its envelope."""
    page = event_page(ctx.tournament, ctx.caller.audience, ctx.view_cache().position, after, limit)
    return ctx.cached(json.encode(page))
