"""The fixtures as a calendar file."""

from typing import Annotated

from litestar import Response, get
from litestar.params import QueryParameter

from roundbook.service.api.context import ThisRequest
from roundbook.service.formats.calendar import MEDIA_TYPE, calendar_of


@get("/tournaments/{t:str}/calendar.ics", answer=bytes, topic="fixtures")
async def read_calendar(
    ctx: ThisRequest,
    entrant: Annotated[str | None, QueryParameter(description="Only the matches of this entrant.")] = None,
) -> Response[bytes]:
    """Get the dated matches as an iCalendar file. A calendar that subscribes to it follows changes of date."""
    return ctx.cached(calendar_of(ctx.view_cache().state, ctx.tournament.uuid, entrant), MEDIA_TYPE)
