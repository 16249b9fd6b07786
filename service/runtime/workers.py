"""Slow work, such as pairing or reading a large file, in processes that can be stopped when their time is up."""

import asyncio
import io
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, cast

from roundbook.domain.model.refusal import Refused
from roundbook.service.runtime.queues import aside
from roundbook.service.store.errors import Unavailable

T = TypeVar("T")

START_SECONDS = 60


class Workers:
    """A few processes, started when first needed and then kept. Functions, arguments and outcomes must pickle."""

    def __init__(self, count: int | None = None) -> None:
        count = count or min(8, max(2, os.cpu_count() or 1))
        self._free = asyncio.Semaphore(count)
        self._threads = ThreadPoolExecutor(count, thread_name_prefix="worker")
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def run(self, function: Callable[..., T], *args: object, seconds: float = 30) -> T:
        """Call `function(*args)` in another process. Its time counts from when it starts, not while it queues."""
        async with self._free:
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
            try:
                loop = asyncio.get_running_loop()
                succeeded, outcome = await loop.run_in_executor(self._threads, worker.call, function, args, seconds)
            except BaseException:
                worker.stop()
                raise
            finally:
                self._busy.discard(worker)
            self._idle.append(worker)
        if not succeeded:
            raise outcome
        return cast(T, outcome)

    async def run_in_turn(self, function: Callable[..., T], *args: object, seconds: float = 30) -> T:
        """The same for a reader who holds a turn. A large state takes long to pack, so that too pauses for writes."""
        packed = await aside(lambda: _packed((function, args)))
        return cast(T, await self.run(_call_packed, packed, seconds=seconds))

    async def close(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.stop()
        self._idle.clear()
        await asyncio.to_thread(self._threads.shutdown)


class _PausingPickler(pickle.Pickler):
    def reducer_override(self, _value: object) -> Any:
        """It changes nothing. But a thread can be paused only in Python, and the rest of a pickler is C."""
        return NotImplemented


def _packed(value: object) -> bytes:
    _PausingPickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def _call_packed(packed: bytes) -> object:
    function, args = pickle.loads(packed)
    return function(*args)


class _Worker:
    """One process. `call` blocks, so it runs on a thread; `stop` may be called from any."""

    def __init__(self) -> None:
        self._process: multiprocessing.process.BaseProcess | None = None
        self._pipe: Any = None
        self._stopped = False

    def call(self, function: Callable[..., object], args: tuple[object, ...], seconds: float) -> tuple[bool, Any]:
        try:
            if self._process is None or not self._process.is_alive():
                self._start()
            self._pipe.send((function, args))
            if self._stopped or not self._pipe.poll(START_SECONDS):
                raise EOFError
            self._pipe.recv()  # The worker has finished its imports, so the time limit starts now.
            if not self._pipe.poll(seconds):
                raise Refused("too_slow", f"This was stopped after {seconds:g} seconds, and nothing was changed.")
            return cast(tuple[bool, Any], self._pipe.recv())
        except (EOFError, OSError) as error:
            detail = "The process doing this work ended, perhaps for lack of memory. Nothing was changed."
            raise Unavailable("worker_lost", detail) from error
        finally:
            if self._stopped:
                self.stop()

    def stop(self) -> None:
        self._stopped = True
        if self._process is not None:
            self._process.kill()
            self._process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the service's sockets and threads
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), name="roundbook-worker", daemon=True)
        process.start()
        theirs.close()
        self._process = process


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the service stops its own workers
    if hasattr(os, "nice"):
        os.nice(10)  # A lower priority leaves the processor to result entry.
    threading.Thread(target=_end_with_the_service, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            pipe.send(None)
            try:
                answer = (True, function(*args))
            except Exception as error:
                answer = (False, error)
            pipe.send(answer)


def _end_with_the_service() -> None:
    """A killed service cannot stop its workers, so each watches for that."""
    if service := multiprocessing.parent_process():
        service.join()
        os._exit(1)
