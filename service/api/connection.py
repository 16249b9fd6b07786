"""uvicorn's HTTP connection, with two bounds that it lacks.

With httptools it keeps a request's head in memory however long that grows, and it times out only a connection that
is idle after a whole request. So one that never speaks, or stops halfway, as a phone leaving the hall does, would
stay for ever.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from roundbook.service.refusals import WithStatus, as_raw_http

LONGEST_HEAD = 64 * 1024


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

    def send_400_response(self, msg: str) -> None:
        self._refuse(WithStatus(400, "bad_request", "This is not a valid HTTP request. Use http://, not https://."))

    def _refuse(self, refusal: WithStatus) -> None:
        self.transport.write(as_raw_http(refusal))
        self.transport.close()

    def _close_if_silent(self) -> None:
        self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.timeout_keep_alive_handler)
