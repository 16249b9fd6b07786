"""Durable results a second over HTTP: 32 writers on one 500-player tournament whose standings are being watched.

The service runs as `roundbook serve` does by default, request log included, except that the write limit is lifted.
Each result comes from a scorer's link with an idempotency key. The nine rounds are published first, so that only
results are timed. `eventsourcing` is called directly, with no HTTP: its 32 threads share one aggregate under a lock,
which is faster for it than retrying on conflict, and commit a result at a time.
"""

import asyncio
import json
import secrets
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from websockets.asyncio.client import connect

from benchmarks import eventsourcing_peer as peer
from benchmarks.measure import Ratio
from tests.support.postgres import Postgres
from tests.support.server import Child, new_http

WRITERS, TABLES = 32, 250
SCORES = ("1-0", "0-1", "1/2-1/2")

Results = list[tuple[str, str]]


class Writer(asyncio.Protocol):
    """Sends prepared requests, each when the last is answered. It costs a fraction of what either server does."""

    def __init__(self, requests: Iterator[bytes]) -> None:
        self.requests, self.received = requests, b""
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport

    def send(self) -> None:
        if request := next(self.requests, None):
            self.transport.write(request)
        else:
            self.done.set_result(None)
            self.transport.close()

    def data_received(self, data: bytes) -> None:
        self.received += data
        if not self.received.endswith(b"}"):
            return
        answer, self.received = self.received, b""
        if answer.startswith(b"HTTP/1.1 200"):
            self.send()
        else:
            self.done.set_exception(RuntimeError(answer.decode()))


async def posted_a_second(port: int, path: str, token: str, results: Results) -> float:
    def request(match: str, result: str) -> bytes:
        body = json.dumps({"type": "record_result", "match": match, "result": result})
        return (
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"Idempotency-Key: {secrets.token_hex(16)}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        ).encode()

    requests, loop = iter([request(*each) for each in results]), asyncio.get_running_loop()
    writers = [(await loop.create_connection(lambda: Writer(requests), "127.0.0.1", port))[1] for _ in range(WRITERS)]
    began = time.perf_counter()
    for writer in writers:
        writer.send()
    await asyncio.gather(*(writer.done for writer in writers))
    return len(results) / (time.perf_counter() - began)


async def ours(child: Child, rounds: int, results: Results) -> float:
    t = await child.tournament(entrants=[f"P{number}" for number in range(2 * TABLES)], rules={"rounds": rounds})
    for number in range(rounds):
        sides = [[f"p{table}", f"p{TABLES + (table + number) % TABLES}"] for table in range(TABLES)]
        ack = await t.do([{"type": "pair_round", "matches": sides, "force": True}, {"type": "publish_round"}])
    scorer, last = await t.link("scorer"), ack["position"] + len(results)

    async with connect(t.public.feed_url("standings"), proxy=None, max_size=None) as screen:

        async def watch() -> None:
            while f'"position":{last},' not in str(await screen.recv())[:200]:
                pass

        await screen.recv()
        watching = asyncio.create_task(watch())
        rate = await posted_a_second(child.port, f"{t.path}/commands", scorer.token, results)
        await asyncio.wait_for(watching, 60)
    await t.ok("DELETE")
    return rate


def saved_a_second(url: str, results: Results) -> float:
    application, tournament, turn = peer.application(url), peer.Tournament(), threading.Lock()
    application.save(tournament)

    def save(result: tuple[str, str]) -> None:
        with turn:
            tournament.record(*result)
            application.save(tournament)

    with ThreadPoolExecutor(WRITERS) as writers:
        began = time.perf_counter()
        list(writers.map(save, results))
        seconds = time.perf_counter() - began
    application.close()
    return len(results) / seconds


async def measure(url: str, folder: Path, rounds: int, runs: int) -> Ratio:
    results = [
        (f"{n}.{table}", SCORES[(n * table) % 3]) for n in range(1, rounds + 1) for table in range(1, TABLES + 1)
    ]
    own, library = [], []
    async with new_http() as http:
        child = Child(http, folder, "--max-writes-per-minute", 10**9, database=url)
        try:
            await child.start()
            for _ in range(runs + 1):  # the first run warms up
                own.append(await ours(child, rounds, results))
                library.append(await asyncio.to_thread(saved_a_second, url, results))
        finally:
            child.kill()
    work = f"Durable results over HTTP, {WRITERS} writers, standings watched, PostgreSQL"
    return Ratio(work, "eventsourcing", "a second", own[1:], library[1:], at_least=3)


def run(quick: bool) -> Iterator[Ratio]:
    rounds, runs = (2, 1) if quick else (9, 7)
    with tempfile.TemporaryDirectory() as folder, Postgres() as server:
        yield asyncio.run(measure(server.create().new_database(), Path(folder), rounds, runs))
