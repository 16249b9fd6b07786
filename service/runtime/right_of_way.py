"""Stops a reader's thread while something more urgent is under way.

Python runs one thread at a time. A write lets go of the interpreter at every call to the network or the database, and
would each time have to win it back from a busy reader. So a reader's thread looks up at every function call, and waits.
The readers also pass a baton, so that a write which has yet to be recognised meets one busy thread and not several.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

LONGEST_WAIT = 0.1
OWN_SECONDS = 0.05
"""After the longest wait a reader works for this long regardless, so that writes without end cannot starve it."""
CALLS_WITH_THE_BATON = 10_000
HANDOVER_SECONDS = 0.0001
LONGEST_WITHOUT_BATON = 0.1
"""Then a reader goes on regardless, since the baton's holder may be waiting for a lock that this reader has."""


class RightOfWay:
    """Held by any number of urgent tasks at once, all on the event loop."""

    def __init__(self) -> None:
        self.holders = 0
        self._free = threading.Event()
        self._free.set()

    @contextmanager
    def held(self) -> Iterator[None]:
        self.holders += 1
        self._free.clear()
        try:
            yield
        finally:
            self.holders -= 1
            if not self.holders:
                self._free.set()

    def wait(self) -> bool:
        """Block until nobody holds it, and say whether that came in time."""
        return self._free.wait(LONGEST_WAIT)


def giving_way(work: Callable[[], T], first: RightOfWay, second: RightOfWay, baton: threading.Lock) -> T:
    """Do the work on this thread, in turns with those who share the baton, and pause for either right of way."""
    resumes, calls_left = {first: 0.0, second: 0.0}, CALLS_WITH_THE_BATON
    has_baton = baton.acquire(timeout=LONGEST_WITHOUT_BATON)

    def look_up(_frame: object, _event: str, _argument: object) -> None:
        nonlocal calls_left, has_baton
        if not (calls_left := calls_left - 1):
            calls_left = CALLS_WITH_THE_BATON
            if has_baton:
                baton.release()
                time.sleep(HANDOVER_SECONDS)
            has_baton = baton.acquire(timeout=LONGEST_WITHOUT_BATON)
        if first.holders or second.holders:
            for right, until in resumes.items():
                if right.holders and time.monotonic() >= until and not right.wait():
                    resumes[right] = time.monotonic() + OWN_SECONDS

    before = sys.gettrace()
    sys.settrace(look_up)
    try:
        return work()
    finally:
        sys.settrace(before)
        if has_baton:
            baton.release()
