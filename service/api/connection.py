"""uvicorn's HTTP connection, with two bounds that it lacks, and an answer's head and body in one write.

With httptools it keeps a request's head in memory however long that grows, and it times out only a connection that
is idle after a whole request. So one that never speaks, or stops halfway, as a phone leaving the hall does, would
stay for ever.
"""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from roundbook.service.refusals import WithStatus, as_raw_http

LONGEST_HEAD = 64 * 1024


class OneWrite:
    """Stands in for one answer's transport, and holds its head until the body follows: one system call, one packet."""

    __slots__ = ("_head", "_transport", "_written")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head, self._written = transport, b"", False

    def write(self, data: bytes) -> None:
        if not self._written and not data.startswith(b"HTTP/1.1 100"):
            self._head, self._written = data, True
        else:
            self._transport.write(self._head + data)
            self._head = b""

    def close(self) -> None:
        if self._head:
            self._transport.write(self._head)
        self._transport.close()

    def is_closing(self) -> bool:
        return self._transport.is_closing()


class Connection(HttpToolsProtocol):
    _held = 0
    """Bytes received since the parser last handed anything over."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._close_if_silent()

    def connection_lost(self, exc: Exception | None) -> None:
        self._unset_keepalive_if_required()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self not in self.connections or self.transport.is_closing():  # it has become a feed socket, or is over
            return
        if self._held > LONGEST_HEAD:
            detail = f"The address and headers together may be {LONGEST_HEAD:,} bytes. Send less."
            self._refuse(WithStatus(431, "head_too_large", detail))
        elif self.cycle is None or self.cycle.response_complete or self.cycle.more_body:
            self._close_if_silent()

    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        if cycle.scope["method"] != "HEAD":  # the one answer after whose head uvicorn writes nothing
            cycle.transport = OneWrite(self.transport)  # type: ignore[assignment]
        super()._start_asgi_task(cycle, app)

    def send_400_response(self, msg: str) -> None:
        self._refuse(WithStatus(400, "bad_request", "This is not a valid HTTP request. Use http://, not https://."))

    def _refuse(self, refusal: WithStatus) -> None:
        self.transport.write(as_raw_http(refusal))
        self.transport.close()

    def _close_if_silent(self) -> None:
        self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.timeout_keep_alive_handler)
