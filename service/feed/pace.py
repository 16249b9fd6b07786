"""How a room shares the event loop, so that a scorer's result never waits for a hall of screens."""

import asyncio
import time
from collections.abc import Callable

WRITES_BEFORE_YIELD = 128
SECONDS_BEFORE_YIELD = 0.001
SECONDS_FOR_A_COMMIT = 0.002


class Pace:
    """Says when to pause within a turn. `committing` says whether a command is on its way to the disk."""

    def __init__(self, committing: Callable[[], bool]) -> None:
        self._committing = committing
        self._writes = 0
        self._yielded = time.perf_counter()

    def should_yield(self, writes: int = 0) -> bool:
        """Counts the writes just made, and says whether it is time to `give_way`."""
        self._writes += writes
        return self._writes >= WRITES_BEFORE_YIELD or time.perf_counter() - self._yielded > SECONDS_BEFORE_YIELD

    async def give_way(self) -> None:
        """A commit needs the loop and the GIL a dozen times over, so it gets a real pause, not just a turn."""
        await asyncio.sleep(SECONDS_FOR_A_COMMIT if self._committing() else 0)
        self._writes, self._yielded = 0, time.perf_counter()
