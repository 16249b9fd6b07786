"""The feed's documents by GET, for clients that cannot hold a socket and for caches that carry a crowd."""

from functools import cache
from typing import Annotated, Any

from litestar import Response, get
from litestar.params import QueryParameter
from msgspec import json

from roundbook.domain.model.refusal import Conflict, Unknown
from roundbook.projections.clock import ClockView
from roundbook.projections.persons import People as PeopleList
from roundbook.projections.sections import SectionList
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.feed.messages import Ping, ServerMessage
from roundbook.service.views.cache import View, asked_of
from roundbook.service.views.core import Clock, People, Sections
from roundbook.service.views.topics import read_topic


def _answer(ctx: RequestContext, view: View) -> Response[bytes]:
    page = ctx.all_sections().page(asked_of(view, ctx.section))
    if view.ticking:
        return Response(page.body, media_type="application/json", headers={"cache-control": "no-store"})
    return ctx.page(page)


@get("/tournaments/{t:str}/clock", answer=ClockView)
async def read_clock(ctx: ThisRequest) -> Response[bytes]:
    """Read the round clock. It depends on the time of asking, so it is never cached."""
    return _answer(ctx, Clock())


@get("/tournaments/{t:str}/sections", across=True, answer=SectionList)
async def list_sections(ctx: ThisRequest) -> Response[bytes]:
    """List the sections, and how far each has come."""
    return _answer(ctx, Sections())


@get("/tournaments/{t:str}/people", answer=PeopleList)
async def list_people(
    ctx: ThisRequest,
    entrant: Annotated[str | None, QueryParameter(description="Only this entrant's players.", max_length=64)] = None,
) -> Response[bytes]:
    """List the people, each with their entries in all sections."""
    return _answer(ctx, People(entrant))


@get("/tournaments/{t:str}/topic", across=True, answer=dict[str, Any])
async def read_topic_by_name(
    ctx: ThisRequest,
    name: Annotated[str, QueryParameter(description="A topic of the feed, such as `standings:top=10`.")],
) -> Response[bytes]:
    """Read the document of any topic of the feed.

    Where the feed would send `null`, this answers 404 with the code `nothing_to_show`.
    """
    view = read_topic(name)
    try:
        return _answer(ctx, view)
    except (Unknown, Conflict) as refusal:
        raise Unknown("nothing_to_show", refusal.detail, "name") from None


@cache
def schema() -> dict[str, Any]:
    """One JSON Schema for what the server sends. `#/$defs/Ping` is what a client may send."""
    (sent, _), definitions = json.schema_components([ServerMessage, Ping])
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": "A message of roundbook's feed", **sent, "$defs": definitions}


@get("/feed-schema.json", answer=dict[str, Any])
async def read_feed_schema(ctx: ThisRequest) -> Response[bytes]:
    """Read the JSON Schema of the feed's messages."""
    return ctx.cached(json.encode(schema()))
