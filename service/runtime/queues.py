"""The queues in which costly reads wait, so that no number of readers slows the desk.

A queue has one line for officials and one for everyone else. Each line serves one request at a time, on a thread of
its own, and takes its callers in rotation. The public's threads pause for the officials', and all pause for a write.
"""

import asyncio
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

from roundbook.service.refusals import TooMany
from roundbook.service.runtime.right_of_way import RightOfWay, giving_way

T = TypeVar("T")

MOST_WAITING = 100
RETRY_SECONDS = 2


class Reader(NamedTuple):
    """Requests with an equal `caller` share one place in the rotation."""

    caller: Hashable
    official: bool = False


class Line:
    """Gives one turn at a time. When it is full, the caller with the most requests waiting loses their newest."""

    def __init__(self, most_waiting: int = MOST_WAITING) -> None:
        self.most_waiting = most_waiting
        self._waiting: dict[Hashable, deque[asyncio.Future[bool]]] = {}
        """By caller, in the order of the rotation. Each future says whether its request gets a turn."""
        self._taken = False

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    @asynccontextmanager
    async def turn(self, caller: Hashable) -> AsyncIterator[None]:
        if self._taken:
            await self._wait(caller)
        self._taken = True
        try:
            yield
        finally:
            self._pass_on()

    async def _wait(self, caller: Hashable) -> None:
        if len(self) >= self.most_waiting:
            self._make_room(caller)
        place = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(caller, deque()).append(place)
        try:
            served = await asyncio.shield(place)
        except asyncio.CancelledError:
            if not place.done():
                self._remove(caller, place)
            elif place.result():
                self._pass_on()
            raise
        if not served:
            raise _full()

    def _make_room(self, caller: Hashable) -> None:
        greediest, places = max(self._waiting.items(), key=lambda each: len(each[1]), default=(None, deque()))
        if len(places) <= len(self._waiting.get(caller, ())) + 1:
            raise _full()
        places[-1].set_result(False)
        self._remove(greediest, places[-1])

    def _remove(self, caller: Hashable, place: asyncio.Future[bool]) -> None:
        self._waiting[caller].remove(place)
        if not self._waiting[caller]:
            del self._waiting[caller]

    def _pass_on(self) -> None:
        self._taken = bool(self._waiting)
        if self._waiting:
            caller = next(iter(self._waiting))
            places = self._waiting.pop(caller)
            places.popleft().set_result(True)
            if places:
                self._waiting[caller] = places


def _full() -> TooMany:
    detail = f"Too many readers are waiting for an answer. Ask again in {RETRY_SECONDS} seconds."
    return TooMany("too_many_readers", detail, RETRY_SECONDS)


class _Thread:
    def __init__(
        self, name: str, official: bool, desk: RightOfWay, officials: RightOfWay, baton: threading.Lock
    ) -> None:
        self.executor = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._hold = officials.held if official else nullcontext
        self._gives_way_to = (desk, RightOfWay(), threading.Lock()) if official else (desk, officials, baton)

    async def run(self, work: Callable[[], T]) -> T:
        with self._hold():
            return await asyncio.wrap_future(self.executor.submit(lambda: giving_way(work, *self._gives_way_to)))


_thread_in_turn: ContextVar[_Thread | None] = ContextVar("thread_in_turn", default=None)


async def aside(work: Callable[[], T]) -> T:
    """Do the work on the thread of the turn that this task holds, or at once if it holds none."""
    thread = _thread_in_turn.get()
    return await thread.run(work) if thread else work()


class Queue:
    def __init__(self, name: str, desk: RightOfWay, officials: RightOfWay, baton: threading.Lock) -> None:
        self.lines = {official: Line() for official in (False, True)}
        self._threads = {official: _Thread(name, official, desk, officials, baton) for official in (False, True)}

    @asynccontextmanager
    async def turn(self, reader: Reader) -> AsyncIterator[None]:
        """Wait for a turn, or raise `TooMany`. Within it, give whatever takes long to `aside` or to a worker."""
        async with self.lines[reader.official].turn(reader.caller):
            token = _thread_in_turn.set(self._threads[reader.official])
            try:
                yield
            finally:
                _thread_in_turn.reset(token)

    async def run(self, reader: Reader, work: Callable[[], T]) -> T:
        async with self.turn(reader):
            return await aside(work)

    def close(self) -> None:
        for thread in self._threads.values():
            thread.executor.shutdown(wait=False, cancel_futures=True)


class Queues:
    """A service's queues. They are apart so that a quick view never waits for a file, a pairing or a season's logs."""

    def __init__(self) -> None:
        self.desk = RightOfWay()
        """It is held while a write is under way."""
        self.officials = RightOfWay()
        """It is held while one of the officials' threads is at work."""
        baton = threading.Lock()
        self._all = [Queue(name, self.desk, self.officials, baton) for name in ("views", "audit", "files", "club")]
        self.views, self.audit, self.files, self.club = self._all

    def waiting(self) -> int:
        return sum(len(line) for queue in self._all for line in queue.lines.values())

    def close(self) -> None:
        for queue in self._all:
            queue.close()
