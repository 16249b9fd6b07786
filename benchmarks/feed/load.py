"""Drives the C load client, which has a core to itself, and measures the server on the other."""

import asyncio
import functools
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

HERE = Path(__file__).parent
BUILD = HERE / "build"
CORES = sorted(os.sched_getaffinity(0))
PATIENCE = 300


@functools.cache
def compiled(name: str) -> Path:
    BUILD.mkdir(exist_ok=True)
    subprocess.run(["cc", "-O2", "-o", BUILD / name, HERE / f"{name}.c"], check=True)
    return BUILD / name


def allow_many_files() -> None:
    """Child processes inherit the limit."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))


class Measured:
    """A server's process. Its main thread is kept off the load client's core."""

    def __init__(self, pid: int, port: int) -> None:
        self.process, self.port = psutil.Process(pid), port
        os.sched_setaffinity(pid, CORES[:-1] or CORES)

    def cpu_seconds(self) -> float:
        """Of all its threads, in the process and in the kernel."""
        return time.clock_gettime((~self.process.pid << 3) | 2)  # what clock_getcpuclockid() gives on Linux

    def kilobytes(self) -> float:
        return self.process.memory_info().rss / 1000

    async def post(self, path: str, body: bytes, token: str = "") -> float:
        """Send a request in one piece, with little of this process's own time, and return when it was sent."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = (
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        sent = time.monotonic()
        writer.write(head.encode() + body)
        if not (answer := await reader.read(65536)).startswith(b"HTTP/1.1 20"):
            raise RuntimeError(answer + await reader.read(65536))
        writer.close()
        return sent


@dataclass(frozen=True)
class Delivery:
    """When the first and the last socket were served, on the monotonic clock, and the bytes that each was sent."""

    first: float
    last: float
    size: float


class Screens:
    opening: Delivery

    def __init__(self, process: asyncio.subprocess.Process, count: int) -> None:
        self._process, self.count = process, count

    async def served(self) -> Delivery:
        assert self._process.stdout
        line = await asyncio.wait_for(self._process.stdout.readline(), PATIENCE)
        if not line:
            raise RuntimeError("The load client lost a socket.")
        first, last, size = map(float, line.split())
        return Delivery(first, last, size / self.count)

    def expect(self, command: bytes = b"w") -> None:
        """Call `served` for the outcome."""
        assert self._process.stdin
        self._process.stdin.write(command)

    async def ping(self) -> None:
        self.expect(b"p")
        await self.served()

    async def forget(self) -> None:
        self.expect(b"z")
        await self.served()


@asynccontextmanager
async def screens(
    server: Measured, count: int, paths: Sequence[str], greetings: int = 1, deflate: bool = True
) -> AsyncIterator[Screens]:
    """Open sockets, and wait until each has had its first messages. They offer compression, as browsers do."""
    with tempfile.NamedTemporaryFile("w", encoding="ascii") as file:
        print(*paths, sep="\n", file=file, flush=True)
        process = await asyncio.create_subprocess_exec(
            compiled("screens"),
            *map(str, (server.port, count, greetings, file.name)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"DEFLATE": "1"} if deflate else {},
        )
        try:
            os.sched_setaffinity(process.pid, CORES[-1:])
            crowd = Screens(process, count)
            crowd.opening = await crowd.served()
            yield crowd
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
