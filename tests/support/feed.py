"""A feed socket for tests, and a relay that can cut or hold a connection as bad Wi-Fi does."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest
from jsonschema import Draft202012Validator
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from roundbook.service.api.routes.feed import schema
from roundbook.service.feed.patches import patched

PATIENCE = 60
VALIDATOR = Draft202012Validator(schema())


class Follower:
    """Checks each message against the published schema, and keeps each topic's document."""

    def __init__(self, socket, documents):
        self.socket, self.documents, self.messages = socket, dict(documents), []

    def __getitem__(self, topic):
        return self.documents[topic]

    async def next(self, heartbeats=False):
        async with asyncio.timeout(PATIENCE):
            while True:
                message = json.loads(await self.socket.recv())
                VALIDATOR.validate(message)
                if message["kind"] != "heartbeat":
                    topic, whole = message["topic"], message["kind"] == "snapshot"
                    self.documents[topic] = message["data"] if whole else patched(self[topic], message["ops"])
                    self.messages.append(message)
                    return message
                if heartbeats:
                    return message

    async def until(self, topic, holds=lambda _: True):
        """Read on until the topic's document satisfies a condition, and return the document."""
        while topic not in self.documents or not holds(self[topic]):
            await self.next()
        return self[topic]

    async def settled(self, position):
        """Read on until a heartbeat says that every topic is up to date at this position."""
        async with asyncio.timeout(PATIENCE):
            while True:
                await self.socket.send('{"kind": "ping", "echo": "settled"}')
                while (message := await self.next(heartbeats=True)).get("echo") != "settled":
                    pass
                if message["position"] >= position:
                    return
                await asyncio.sleep(0.05)

    async def closing(self):
        """Read on until the server closes, and return its code and reason."""
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            while True:
                await self.next()
        return closed.value.rcvd.code, closed.value.rcvd.reason


@asynccontextmanager
async def follow(tournament, topics="standings", documents=(), options=None, **query):
    url = tournament.feed_url(topics, **query)
    async with connect(url, **{"proxy": None, "max_size": None, "close_timeout": 0.2, **(options or {})}) as socket:
        yield Follower(socket, documents)


async def eventually(holds):
    async with asyncio.timeout(PATIENCE):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Relay:
    """Passes connections on to a server. `url` is its own address."""

    def __init__(self, url):
        self.port = urlsplit(url).port
        self.up, self.sockets_pass = True, True
        self.flowing = asyncio.Event()
        self.flowing.set()
        self._transports, self._tasks = set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.up = False
        self.cut()
        self.flowing.set()
        await asyncio.gather(*self._tasks)

    def cut(self):
        for transport in self._transports:
            transport.abort()
        self._transports.clear()

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        self._transports.add(writer.transport)
        with suppress(OSError):
            request = await reader.read(65536)
            if self.up and (self.sockets_pass or b"upgrade: websocket" not in request.lower()):
                answers, onward = await asyncio.open_connection("127.0.0.1", self.port)
                onward.write(request)
                await asyncio.gather(self._pump(reader, onward), self._pump(answers, writer))
        writer.close()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while (data := await reader.read(65536)) and not writer.is_closing():
                await self.flowing.wait()
                writer.write(data)
        writer.close()
