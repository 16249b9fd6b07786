"""A short way to the commands route, which every result takes.

It calls the same `admit` and the same handler as the long way. It leaves out only Litestar's routing, injection and
response objects, which together cost more than deciding and storing a result.
"""

import re
from typing import Any

import msgspec
from litestar.types import ASGIApp, Receive

from roundbook.service.api.admission import admit
from roundbook.service.api.problems import as_response, refusal_for
from roundbook.service.api.routes.tournaments import send_commands
from roundbook.service.parts import Service

ROUTE = "/api/v1/tournaments/{t}/commands"
_PATH = re.compile(ROUTE.format(t="([^/]+)"))


def with_shortcut(app: ASGIApp, service: Service) -> ASGIApp:
    """The app, with commands taken the short way."""

    async def serve(scope: Any, receive: Receive, send: Any) -> None:
        found = _PATH.fullmatch(scope["path"]) if scope["method"] == "POST" else None
        if found is None:
            return await app(scope, receive, send)
        scope["path_template"] = ROUTE
        try:
            ctx = await admit(service, scope, receive, send_commands.opt, found[1])
            body = msgspec.json.encode(await send_commands.fn(ctx))
        except Exception as error:
            return await as_response(refusal_for(scope, error))(scope, receive, send)
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})
        return None

    return serve
