"""Keeps one tournament's ledger up to date with the store, and wakes those who wait for a position."""

import asyncio
import time

import structlog

from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.refusal import Unknown
from roundbook.service.runtime.clock_watch import ClockWatch
from roundbook.service.runtime.listeners import Listeners
from roundbook.service.store.base import Store
from roundbook.service.store.chain import Broken, TooNew
from roundbook.service.store.errors import Damaged
from roundbook.service.store.ledger import Ledger, catch_up

log = structlog.get_logger()


class Follower:
    def __init__(self, store: Store, tournament_id: str, ledger: Ledger, written_by: float | None) -> None:
        self._watch = ClockWatch(written_by)
        self.store, self.id, self.ledger = store, tournament_id, ledger
        self.epoch = 0
        self.deleted = False
        self.listeners: Listeners[[]] = Listeners()
        self.lock = asyncio.Lock()
        """Held while the ledger may change, so that a writer's state cannot move under it."""
        self._damage: Damage | None = None

    def clock_step(self, now: int) -> Step | None:
        """How the machine's clock has stepped since the last event, if it has."""
        history = self.ledger.history
        return self._watch.step(now, history.state.time, next(reversed(history.steps_after(0)), None))

    async def catch_up(self) -> None:
        """Read what others have written. Call it with the lock held."""
        head = await self.store.head(self.id)
        if head is None or head.uuid != self.ledger.uuid:
            self.mark_deleted()
        elif head.hash != self.ledger.hash:
            if self._damage:
                self._damage.raise_if_recent()
            try:
                ledger = await catch_up(self.ledger, self.store, head)
            except Broken as broken:
                self._damage = Damage(self.id, broken)
                raise self._damage.error() from broken
            self.advance(ledger)

    def advance(self, ledger: Ledger) -> None:
        """Announce that the ledger has grown, or been replaced."""
        if ledger is not self.ledger:
            if not ledger.holds(len(self.ledger.records), self.ledger.hash):
                log.error("the database has lost events that it once held", tournament=self.id)
            self.ledger = ledger
            self.epoch += 1
        self._watch.written()
        self.listeners.tell()

    def mark_deleted(self) -> None:
        if not self.deleted:
            self.deleted = True
            self.listeners.tell()

    def check_exists(self) -> None:
        if self.deleted:
            raise Unknown("unknown_tournament", f'The tournament "{self.id}" has been deleted.')


class Damage:
    """A log that failed to load, remembered for a while so that it is not read again for every request."""

    def __init__(self, tournament_id: str, broken: Broken) -> None:
        self._detail = f'The stored log of "{tournament_id}" is damaged. {broken} Restore it from a backup.'
        if isinstance(broken, TooNew):
            self._detail = f'This replica cannot read "{tournament_id}". {broken}'
        self._until = time.monotonic() + Damaged.retry_after
        log.error("damaged log", tournament=tournament_id, position=broken.position, exc_info=broken)

    def error(self) -> Damaged:
        return Damaged("damaged_log", self._detail)

    def raise_if_recent(self) -> None:
        if time.monotonic() < self._until:
            raise self.error()
