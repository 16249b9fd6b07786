"""Follows a tournament's feed: applies the patches, reconnects, resumes and measures the server's clock."""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from datetime import datetime
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from msgspec import DecodeError, Struct, json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from roundbook.service.access.sites import THIS_MACHINE
from roundbook.service.feed.messages import Close, Heartbeat, Patch, Ping, ServerMessage, Snapshot
from roundbook.service.feed.patches import patched

FIRST_RETRY, LONGEST_RETRY = 0.25, 5.0
PING_EVERY = 60.0
_REFUSALS = (Close.MALFORMED, Close.BAD_TOKEN, Close.FORBIDDEN, Close.UNKNOWN)
_MESSAGE: json.Decoder[ServerMessage] = json.Decoder(ServerMessage)


class Update(Struct, frozen=True):
    """A topic's whole document after a change. `data` is `None` while its subject does not exist."""

    topic: str
    position: int
    receipt: str
    data: Any


class FeedRefused(Exception):
    """The server turned the request down, and would again. `code` is the socket's close code."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class FeedClient:
    """Iterate over it for updates, for as long as you like.

        async for update in FeedClient("http://127.0.0.1:8000", "club-night", ["standings"]):
            print(update.data["rows"][0]["name"])

    A lost connection sets `stale` and is retried for ever. Only `FeedRefused` ends the iteration.
    """

    def __init__(
        self,
        url: str,
        tournament: str,
        topics: Sequence[str] = ("standings",),
        *,
        token: str | None = None,
        section: str | None = None,
        stale_after: float = 12.0,
        on_status: Callable[[bool], object] | None = None,
    ) -> None:
        """`section` is for topics that name none. `on_status` is called with the new `stale` when that changes."""
        if not url.startswith(("http://", "https://")):
            raise ValueError(f"{url!r} is not a service's address, such as http://127.0.0.1:8000")
        self.topics = (topics,) if isinstance(topics, str) else tuple(topics)
        self.documents: dict[str, Any] = {}
        """The newest document of each topic."""
        self.stale = True
        self._section = {"section": section} if section else {}
        self._address = f"ws{url.rstrip('/').removeprefix('http')}/api/v1/tournaments/{quote(tournament, '')}/feed"
        self._headers = {"authorization": f"Bearer {token}"} if token else {}
        self._local = urlsplit(url).hostname in THIS_MACHINE
        self._stale_after, self._on_status = stale_after, on_status
        self._last: dict[str, Snapshot | Patch] = {}
        self._offset = time.time() - time.monotonic()
        self._trip = float("inf")

    def now(self) -> float:
        """The server's time, in seconds since the epoch."""
        return time.monotonic() + self._offset

    def seconds_left(self, clock: dict[str, Any]) -> float | None:
        """On a clock, its `countdown` or one of its `tables`. Negative in overtime."""
        if clock["ends_at"]:
            return datetime.fromisoformat(clock["ends_at"]).timestamp() - self.now()
        return None if clock["remaining_ms"] is None else float(clock["remaining_ms"]) / 1000

    async def __aiter__(self) -> AsyncGenerator[Update, None]:
        longest = FIRST_RETRY
        while True:
            try:
                async with self._connect() as socket:
                    pinged, self._trip = float("-inf"), float("inf")
                    while True:
                        async with asyncio.timeout(self._stale_after):
                            message = _MESSAGE.decode(await socket.recv())
                        if time.monotonic() - pinged > PING_EVERY:
                            pinged = await self._ping(socket)
                        longest = FIRST_RETRY
                        self._mark(stale=False)
                        if update := self._take(message):
                            yield update
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code in _REFUSALS:
                    raise FeedRefused(closed.rcvd.code, closed.rcvd.reason) from None
                if closed.rcvd and closed.rcvd.code == Close.BAD_CURSOR:
                    self._last.clear()
            except DecodeError:
                self._last.clear()
            except (OSError, EOFError, WebSocketException):
                pass  # the server is away, or a proxy answered for it
            self._mark(stale=True)
            longest = min(LONGEST_RETRY, longest * 2)
            await asyncio.sleep(random.uniform(longest / 4, longest))

    def _connect(self) -> connect:
        query = {"topics": ",".join(self.topics), **self._section}
        if self._last:
            logs = [message for topic, message in self._last.items() if topic.partition(":")[0] == "events"]
            follows_log = any(topic.partition(":")[0] == "events" for topic in self.topics)
            if logs or not follows_log:  # a receipt also says how much of the log is held
                query["receipt"] = max(logs or self._last.values(), key=lambda message: message.position).receipt
            query["have"] = ",".join(self._last[topic].tag if topic in self._last else "" for topic in self.topics)
        return connect(
            f"{self._address}?{urlencode(query)}",
            additional_headers=self._headers,
            proxy=None if self._local else True,
            max_size=None,
            ping_interval=None,
            close_timeout=1,
        )

    async def _ping(self, socket: ClientConnection) -> float:
        self._trip *= 2  # the best round trip so far counts for less as it ages
        sent = time.monotonic()
        await socket.send(json.encode(Ping(sent)), text=True)
        return sent

    def _take(self, message: ServerMessage) -> Update | None:
        if isinstance(message, Heartbeat):
            if isinstance(message.echo, float) and (trip := time.monotonic() - message.echo) < self._trip:
                self._trip = trip
                self._offset = datetime.fromisoformat(message.server_time).timestamp() - (message.echo + trip / 2)
            return None
        topic = message.topic
        data = message.data if isinstance(message, Snapshot) else patched(self.documents[topic], message.ops)
        self.documents[topic], self._last[topic] = data, message
        return Update(topic, message.position, message.receipt, data)

    def _mark(self, stale: bool) -> None:
        if stale != self.stale:
            self.stale = stale
            if self._on_status:
                self._on_status(stale)
