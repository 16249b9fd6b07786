"""The feed's documents by GET, for clients that cannot hold a socket and for caches that carry a crowd."""

from functools import cache
from typing import Annotated, Any

from litestar import Response, get
from litestar.params import QueryParameter
from msgspec import json

from roundbook.domain.model.refusal import Conflict, Unknown
from roundbook.service.api.admission import NAMED_TOPIC
from roundbook.service.api.context import ThisRequest
from roundbook.service.feed.messages import Ping, ServerMessage
from roundbook.service.views.topics import read_topic


@get("/tournaments/{t:str}/topic", across=True, topic=NAMED_TOPIC, answer=dict[str, Any])
async def read_topic_by_name(
    ctx: ThisRequest,
    name: Annotated[str, QueryParameter(description="A topic of the feed, such as `standings:top=10`.")],
) -> Response[bytes]:
    """Read the document of any topic of the feed.

    Where the feed would send `null`, this answers 404 with the code `nothing_to_show`.
    """
    view = read_topic(name)
    try:
        return await ctx.show(view)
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
