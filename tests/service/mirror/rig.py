"""What the mirror's tests share, and a bad line between two services on loopback."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support.feed import PATIENCE


async def mirrored(t, mirror, via=None):
    """Paste a new link of the mirror's, and return the tournament there, as its organiser."""
    link = await mirror.post("mirror-links", {})
    await t.ok("PUT", "mirror", json={"url": link["url"].replace(mirror.url, via or mirror.url)})
    copy = mirror.open(t.id)
    copy.link_token = link["token"]
    return copy


async def becomes(t, state):
    async with asyncio.timeout(PATIENCE):
        while (found := await t.get("mirror"))["state"] != state:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


async def assert_same(t, copy):
    """The archive holds every record with its hash, salts and details."""
    state = await becomes(t, "current")
    own, copied = [(await each.request("GET", "archive")).raise_for_status().content for each in (t, copy)]
    assert own == copied
    assert state["position"] == (await t.get())["position"]


class BadLine:
    """A proxy to a server on loopback that, by seeded chance, drops connections, delays bytes and cuts mid-message."""

    def __init__(self, url, seed=0, badness=0.0, tls=None):
        self.port, self.chance, self.badness = urlsplit(url).port, random.Random(seed), badness
        self.up, self.done, self.tls = True, Counter(), tls
        self.bytes_left = None
        """If set, the line goes down once so many more bytes have gone to the server."""
        self._writers, self._tasks = set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self.tls)
        self.url = f"http{'s' if self.tls else ''}://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.go_down()
        await asyncio.gather(*self._tasks)

    def go_down(self):
        self.up = False
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        self._writers.add(writer)
        with suppress(OSError):
            if self.up and not self._happens("dropped connections"):
                answers, onward = await asyncio.open_connection("127.0.0.1", self.port)
                self._writers.add(onward)
                await asyncio.gather(self._pump(reader, onward, "requests"), self._pump(answers, writer, "answers"))
        writer.close()

    def _happens(self, fault):
        happens = self.chance.random() < self.badness
        self.done[fault] += happens
        return happens

    async def _pump(self, reader, writer, what):
        with suppress(OSError):
            while (data := await reader.read(16384)) and self.up and not writer.is_closing():
                if what == "requests" and self.bytes_left is not None:
                    self.bytes_left -= len(data)
                    if self.bytes_left < 0:
                        self.go_down()
                        break
                if self._happens("delays"):
                    await asyncio.sleep(self.chance.uniform(0, 0.1))
                if self._happens(f"cut {what}"):
                    writer.write(data[: self.chance.randrange(len(data))])
                    break
                writer.write(data)
        writer.close()
