"""Wakes the writer when a match becomes ready by time alone: a rest is over, or a published time has come.

The writer makes the calls, after whatever else it commits. Every replica may wake its own: the log takes only one
append at a position, and the loser finds nothing left to call.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from weakref import WeakKeyDictionary

import structlog

from roundbook.domain.model.courts import calls_itself
from roundbook.domain.model.refusal import Refused
from roundbook.domain.scheduling.hall import NEVER
from roundbook.domain.scheduling.queue import queue_of
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.submission import AUTOMATIC

log = structlog.get_logger()


class AutomaticCalls:
    def __init__(self, clock: Callable[[], int], load: Callable[[str], Awaitable[object]]) -> None:
        self._clock, self._load = clock, load
        self._next: WeakKeyDictionary[LoadedTournament, tuple[tuple[int, int], int]] = WeakKeyDictionary()
        """For each tournament, the log's epoch and position when it was last looked at, and when to look again."""
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def resume(self, tournament_ids: Iterable[str]) -> None:
        """Load the tournaments that call by themselves, since after a restart nobody may ask for them in time."""
        for each in tournament_ids:
            self._start(each, self._load(each))

    def consider(self, tournaments: Iterable[LoadedTournament]) -> None:
        now = self._clock()
        for tournament in tournaments:
            whole = tournament.history.tournament
            if tournament.deleted or tournament.source or not calls_itself(whole) or tournament.id in self._tasks:
                continue
            seen, again = self._next.get(tournament, (None, 0))
            if (seen != (tournament.epoch, tournament.position) or again <= now) and (queue := queue_of(whole)):
                due, again = queue.calls(now)
                self._next[tournament] = (tournament.epoch, tournament.position), now if due else again
                if due:
                    self._start(tournament.id, tournament.submit([], AUTOMATIC))
            if again < NEVER:
                tournament.last_used = time.monotonic()

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks.values())

    def _start(self, tournament_id: str, work: Awaitable[object]) -> None:
        async def run() -> None:
            try:
                await work
            except Refused as refusal:
                log.warning("matches could not be called", tournament=tournament_id, cause=refusal.detail)
            finally:
                del self._tasks[tournament_id]

        self._tasks[tournament_id] = asyncio.create_task(run())
