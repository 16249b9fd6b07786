"""A limit on how often each caller may do something. Only the most recent callers are remembered."""

import math
import time
from collections.abc import Callable, Hashable

from cachetools import LRUCache

MOST_KEYS = 50_000


class RateLimit:
    """A token bucket for each key: a whole minute's worth may be spent at once, and it refills evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._clock = clock
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(MOST_KEYS)

    def _left(self, key: Hashable, now: float) -> float:
        left, since = self._buckets.get(key, (self.per_minute, now))
        return min(self.per_minute, left + (now - since) * self.per_minute / 60)

    def wait(self, key: Hashable) -> int:
        """The seconds until this key may spend one; 0 if it may now."""
        return max(0, math.ceil((1 - self._left(key, self._clock())) * 60 / self.per_minute))

    def spend(self, key: Hashable) -> int:
        """Spend one and return 0, or return the seconds to wait."""
        now = self._clock()
        if (left := self._left(key, now)) < 1:
            return max(1, self.wait(key))
        self._buckets[key] = (left - 1, now)
        return 0
