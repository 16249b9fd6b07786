"""Groups that wait to be served, and the rest that keeps their share of the server's time small."""

import time
from collections.abc import Iterable

from roundbook.service.feed.group import Group


class Lane:
    """It serves all who wait in one pass. Then it rests for `rest` times as long, up to `longest` seconds.

    Whatever happens during the rest is sent as one change.
    """

    def __init__(self, rest: int, longest: float) -> None:
        self._rest, self._longest = rest, longest
        self._waiting: dict[Group, None] = {}
        self._pass: list[Group] = []
        self._spent = self._resumes = 0.0

    def add(self, groups: Iterable[Group]) -> None:
        self._waiting.update(dict.fromkeys(groups))

    @property
    def passing(self) -> bool:
        return bool(self._pass)

    @property
    def rest_left(self) -> float:
        """In seconds."""
        return self._resumes - time.perf_counter()

    @property
    def due_in(self) -> float | None:
        """Seconds until the next pass, if anyone waits for it."""
        return self.rest_left if self._waiting else None

    def take(self) -> Group | None:
        """The next to be served now. The largest groups go first."""
        if self._waiting and not self._pass and self.rest_left <= 0:
            self._pass = sorted(self._waiting, key=lambda group: len(group.members))
            self._waiting, self._spent = {}, 0.0
        return self._pass.pop() if self._pass else None

    def charge(self, seconds: float) -> None:
        self._spent += seconds
        if not self._pass:
            self._resumes = time.perf_counter() + min(self._longest, self._rest * self._spent)
