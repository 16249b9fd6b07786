"""Sends long answers with gzip. Litestar's own middleware would compress a large view on the event loop."""

import asyncio
import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from litestar.datastructures import MutableScopeHeaders
from litestar.types import ASGIApp

from roundbook.service.api.trace import trace_of

SHORTEST = 2000
WORTH_A_THREAD = 32 * 1024
LEFT_OUT = re.compile(r"/exports/|/archive$|/logo$")
"""Downloads are compressed already, or are saved as they come."""

_thread = ThreadPoolExecutor(1, thread_name_prefix="gzip")


async def _compressed(body: bytes) -> bytes:
    if len(body) < WORTH_A_THREAD:
        return gzip.compress(body, 1)
    return await asyncio.wrap_future(_thread.submit(gzip.compress, body, 1))


def compressing(app: ASGIApp) -> ASGIApp:
    async def handle(scope: Any, receive: Any, send: Any) -> None:
        if "gzip" not in trace_of(scope).headers.get("accept-encoding", "") or LEFT_OUT.search(scope["path"]):
            return await app(scope, receive, send)
        start: Any = None

        async def send_compressed(message: Any) -> None:
            nonlocal start
            if message["type"] == "http.response.start":
                start = message
                return
            if start:
                if len(message.get("body", b"")) >= SHORTEST and not message.get("more_body"):
                    message["body"], headers = await _compressed(message["body"]), MutableScopeHeaders(start)
                    headers["content-encoding"], headers["content-length"] = "gzip", str(len(message["body"]))
                    if "accept-encoding" not in headers.get("vary", "").lower():
                        headers.extend_header_value("vary", "Accept-Encoding")
                await send(start)
                start = None
            await send(message)

        return await app(scope, receive, send_compressed)

    return handle
