"""Groups that wait to be served, and the rest that keeps their share of the server's time small."""

import time
from collections.abc import Iterable

from roundbook.service.feed.group import Group


class Lane:
    """It serves all who wait in one pass, and takes at most a `share` of the time, unless it would rest over `longest`.

    Whatever happens during a rest is sent as one change.
    """

    def __init__(self, share: float, longest: float) -> None:
        self._share, self._longest = share, longest
        self._waiting: dict[Group, None] = {}
        self._pass: list[Group] = []
        self._began = self._spent = 0.0
        self._hurry = self._hurried = False

    def add(self, groups: Iterable[Group]) -> None:
        self._waiting.update(dict.fromkeys(groups))

    def hurry(self) -> None:
        """The next pass does not wait for the rest to end, unless the last one was hurried too."""
        self._hurry = True

    @property
    def passing(self) -> bool:
        return bool(self._pass)

    @property
    def rest_left(self) -> float:
        """In seconds."""
        if self._hurry and not self._hurried:
            return 0
        return self._began + min(self._spent / self._share, self._spent + self._longest) - time.perf_counter()

    @property
    def due_in(self) -> float | None:
        """Seconds until the next pass, if anyone waits for it."""
        return self.rest_left if self._waiting else None

    def take(self) -> Group | None:
        """The next to be served now. The largest groups go first."""
        if self._waiting and not self._pass and self.rest_left <= 0:
            self._pass = sorted(self._waiting, key=lambda group: len(group.members))
            self._waiting, self._began, self._spent = {}, time.perf_counter(), 0.0
            self._hurry, self._hurried = False, self._hurry
        return self._pass.pop() if self._pass else None

    def charge(self, seconds: float) -> None:
        self._spent += seconds
