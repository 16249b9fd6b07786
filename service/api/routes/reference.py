"""The OpenAPI document, and a page made from it that needs no script and no other host."""

from functools import lru_cache
from typing import Any

from litestar import Litestar, Request, Response, get
from msgspec import json

from roundbook.service.api.context import ThisRequest
from roundbook.service.api.openapi import describe
from roundbook.service.api.reference_page import render


@lru_cache(maxsize=1)
def _document(app: Litestar) -> bytes:
    return json.encode(describe(app))


@lru_cache(maxsize=1)
def _page(app: Litestar) -> bytes:
    return render(json.decode(_document(app))).encode()


@get("/openapi.json", answer=dict[str, Any])
async def read_openapi(ctx: ThisRequest, request: Request[Any, Any, Any]) -> Response[bytes]:
    """Read the OpenAPI document."""
    return ctx.cached(_document(request.app))


@get("/docs", media_type="text/html")
async def read_reference(ctx: ThisRequest, request: Request[Any, Any, Any]) -> Response[bytes]:
    """Read the same as a page."""
    return ctx.cached(_page(request.app), "text/html")
