"""One feed socket: the protocol class that uvicorn hands each WebSocket upgrade to.

uvicorn does not document the contract. It builds the class with `config`, `server_state` and `app_state`, and passes
the request through `data_received`. The protocol joins and leaves `server_state.connections`, and has `shutdown` and
`retire`. Data frames do not pass through `websockets`, since they arrive here ready made.

What this rests on, by RFC 6455, RFC 7692 and the source of `websockets` 17.4:

- A frame compressed once fits every socket only without context takeover, and within each client's window. So
  roundbook insists on the first, and frames once for each window. Declines a window of 8 bits, which zlib lacks.
- `websockets` checks masks, fragments and sizes (also once inflated) and answers pings, but its parser does not check
  that text is UTF-8. So roundbook checks that itself, and closes with 1007.
- A close frame has room for 123 bytes of reason, which RFC 6455 says clients must not show to users. So roundbook
  cuts it between characters. Its own client does pass on the reason for a refusal, which is written for people.
- uvicorn calls `retire` and `shutdown` on each feed socket, and does not document that. So roundbook caps its
  version, and tests the contract.
"""

from __future__ import annotations

import asyncio
import contextlib
import random
import socket
import time
from typing import TYPE_CHECKING, Any, cast

from msgspec import DecodeError, json
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN, SERVER, Protocol

from roundbook.domain.model.refusal import Refused
from roundbook.service.feed.frames import inflater
from roundbook.service.feed.handshake import read_upgrade
from roundbook.service.feed.messages import Close, Ping
from roundbook.service.refusals import as_raw_http

if TYPE_CHECKING:
    from collections.abc import Callable

    from uvicorn.server import ServerState

    from roundbook.service.feed.group import Group
    from roundbook.service.feed.hub import Admission, Feed
    from roundbook.service.feed.request import Topics
    from roundbook.service.feed.room import FeedRoom

LARGEST_MESSAGE = 1024
FRAMES_A_MINUTE = 120
BUFFER_BYTES = 64 * 1024
"""What the system, and then the process, holds for a socket before it counts as stalled."""
STALL_SECONDS = 60.0
CLOSING_SECONDS = 5.0
_LONGEST_REASON = 123  # bytes: RFC 6455, 5.5
_PING = json.Decoder(Ping)


class Socket(asyncio.Protocol):
    def __init__(self, feed: Feed, *, server_state: ServerState, **_: object) -> None:
        self._feed = feed
        self._connections: set[Any] = server_state.connections
        self._wire: Protocol | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._parts = self._acceptance = b""
        self._frames = self._minute = 0
        self.window = -1
        """The compression window, once the handshake is done."""
        self.closed = False
        self.transport: asyncio.Transport
        self.room: FeedRoom | None = None
        self.group: Group | None = None
        """None while it waits for its first messages, and while it is stalled."""
        self.admission: Admission | None = None
        self.topics: Topics
        self.unanswered: Ping | None = None
        self.have: tuple[str, ...] = ()
        """While it is in no group: the tag of the document that it holds of each topic."""
        self.logged: int | None = None
        """The last position sent on the `events` topic."""
        self.told = False
        """Whether that topic has had its first message."""

    def send(self, frames: bytes) -> None:
        """The handshake's answer goes with the first frames, which saves a write when a whole hall reconnects."""
        data, self._acceptance = self._acceptance + frames, b""
        if data:
            self.transport.write(data)

    def close(self, code: int, reason: str) -> None:
        """Says why, and stops sending. The client has a few seconds to answer."""
        if self.closed:
            return
        wire = self._parser()
        wire.send_close(code, reason.encode(errors="replace")[:_LONGEST_REASON].decode(errors="ignore"))
        self._leave()
        self._flush(wire)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        # uvicorn's HTTP protocol is done, but it and its parser hold each other until a full garbage collection.
        cast(Any, transport.get_protocol()).parser = None

    def data_received(self, data: bytes) -> None:
        if self.window >= 0:
            self._read(data)
        elif not self.closed:
            self._open(data)

    def eof_received(self) -> None:
        self._leave()

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        self._after(None)
        self._connections.discard(self)
        if self._wire:  # it refers to itself through its generator, and full garbage collections are rare here
            self._wire.parser.close()

    def pause_writing(self) -> None:
        """The reader has stopped reading. Nothing more is kept for it: it catches up when it drains."""
        if self.room:
            self.room.set_aside(self)
            self._after(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        if self.room:
            self._after(None)
            self.room.queue(self)

    def shutdown(self) -> None:
        """The server is stopping."""
        self.close(Close.RESTART, "The server is restarting. Reconnect.")
        if self.transport.get_write_buffer_size():  # closing would wait for a reader that may never read
            self.transport.abort()
        else:
            self.transport.close()

    def retire(self, within: float) -> None:
        """The server will stop soon. Clients move to other replicas, spread over the time that is left."""
        if not self.closed:
            self._after(random.uniform(0, within), self.shutdown)

    def _open(self, request: bytes) -> None:
        try:
            upgrade = read_upgrade(request)
        except Refused as refusal:
            status, _, rest = as_raw_http(refusal).partition(b"\r\n")
            self.transport.write(status + b"\r\nsec-websocket-version: 13\r\n" + rest)  # RFC 6455, 4.2.2
            self._leave()
            self.transport.close()
            return
        self.window = upgrade.window
        self.transport.set_write_buffer_limits(BUFFER_BYTES)
        with contextlib.suppress(OSError):  # the client has gone already
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
        self._acceptance = upgrade.acceptance
        peer = self.transport.get_extra_info("peername")
        self._feed.admit(self, upgrade, peer[0] if peer else "")

    def _parser(self) -> Protocol:
        """Made on first need, since many screens never send anything."""
        if self._wire is None:
            self._wire = Protocol(SERVER, state=OPEN, max_size=LARGEST_MESSAGE)
            self._wire.extensions = [inflater()] if self.window else []
        return self._wire

    def _read(self, data: bytes) -> None:
        wire, group = self._parser(), self.group
        wire.receive_data(data)
        if wire.state is not OPEN:
            self._leave()
        for frame in wire.events_received():
            if isinstance(frame, Frame) and not self.closed:
                self._answer(frame)
        self._flush(wire)
        if group and not self.group:  # an answer stalled it, perhaps before its turn in a broadcast
            self.have = ("",) * len(self.have)

    def _answer(self, frame: Frame) -> None:
        minute = int(time.monotonic() / 60)
        self._frames, self._minute = self._frames + 1 if minute == self._minute else 1, minute
        if self._frames > FRAMES_A_MINUTE:
            self.close(Close.TOO_MANY, f"A client may send {FRAMES_A_MINUTE} frames a minute. Ping less often.")
        elif frame.opcode is Opcode.BINARY:
            self.close(Close.BINARY, "The feed takes text frames only.")
        elif frame.opcode in (Opcode.TEXT, Opcode.CONT):
            self._parts += frame.data
            if frame.fin:
                self._pong()

    def _pong(self) -> None:
        text, self._parts = self._parts, b""
        try:
            ping = _PING.decode(text.decode())
        except UnicodeDecodeError:  # RFC 6455, 8.1, which the parser leaves to us
            self._parser().fail(CloseCode.INVALID_DATA, "Text must be UTF-8.")
            self._leave()
            return
        except (DecodeError, RecursionError):
            self.close(Close.MALFORMED, 'The only message a client may send is {"kind": "ping", "echo": 1}.')
            return
        if self.room and self.group:
            self.room.pong(self, self.group, ping.echo)
        else:
            self.unanswered = ping

    def _flush(self, wire: Protocol) -> None:
        for data in wire.data_to_send():
            if self.transport.is_closing():
                return
            if data:
                self.send(data)
            else:  # the end of the stream; closing at once could reset it before the client has read the reason
                with contextlib.suppress(OSError):
                    self.transport.write_eof()

    def _leave(self) -> None:
        if not self.closed:
            self.closed = True
            self._feed.forget(self)
            self._after(CLOSING_SECONDS, self.transport.abort)

    def _after(self, seconds: float | None, action: Callable[[], object] | None = None) -> None:
        """Sets or clears the socket's one timer."""
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None or not action else asyncio.get_running_loop().call_later(seconds, action)
