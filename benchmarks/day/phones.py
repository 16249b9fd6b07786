"""Phones that note when they are told of each position, and that read by GET as their page does."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.day.halls import Phone
from tests.support.server import TournamentClient

PATIENCE = 60
BETWEEN_READS = 0.5
"""What a table's page waits after a read, before it reads again. The release's did not wait."""


class Line:
    """One HTTP connection that is kept open. It takes far less of this process's time than a full client."""

    def __init__(self, port: int, token: str | None) -> None:
        self._port, self._token = port, token
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, method: str, path: str, body: bytes = b"") -> bytes:
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self._token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        writer.write(head.encode() + body)
        answered = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(answered.partition(b"content-length:")[2].split()[0]))
        if not answered.startswith(b"http/1.1 20"):
            raise RuntimeError(answered + answer)
        return answer

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


class Watched:
    def __init__(self, phone: Phone) -> None:
        self.phone = phone
        self._told: list[tuple[int, float]] = []
        self._news, self._stale = asyncio.Event(), asyncio.Event()

    async def told_of(self, position: int) -> float:
        """When its own topic first showed a position or a later one, on the monotonic clock."""
        async with asyncio.timeout(PATIENCE):
            while not (times := [at for shown, at in self._told if shown >= position]):
                self._news.clear()
                await self._news.wait()
        return times[0]

    async def listen(self, socket: ClientConnection, rereads_on: str) -> None:
        async for text in socket:
            now = time.monotonic()
            message: dict[str, Any] = json.loads(text)
            if message["topic"] == self.phone.topic:
                self._told.append((message["position"], now))
                self._news.set()
            if message["topic"] == rereads_on and message["kind"] != "heartbeat" and self._told[1:]:
                self._stale.set()

    async def reread(self, line: Line, path: str, pause: float) -> None:
        while await self._stale.wait():
            self._stale.clear()
            await line.call("GET", path)
            await asyncio.sleep(pause)


@asynccontextmanager
async def watched(t: TournamentClient, port: int, phone: Phone, common: str, released: bool) -> AsyncIterator[Watched]:
    """A phone that has had its first documents. A table's page in the release reads again for its own topic."""
    own, line = Watched(phone), Line(port, phone.token)
    changes = f"position:table={phone.table}" if phone.table and not released else None
    topics = ",".join(filter(None, (common, changes, phone.topic)))
    async with connect(t.using(phone.token).feed_url(topics), proxy=None, max_size=None) as socket:
        tasks = [asyncio.create_task(own.listen(socket, changes or phone.topic))]
        if phone.table:
            path = f"{t.path}/bridge/tables/{phone.table}"
            tasks.append(asyncio.create_task(own.reread(line, path, 0 if released else BETWEEN_READS)))
        try:
            await own.told_of(0)
            yield own
        finally:
            line.close()
            for task in tasks:
                if task.done():
                    task.result()
                task.cancel()
