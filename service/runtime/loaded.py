"""A tournament in memory, as the rest of the service sees it. Only committed events are ever visible here."""

import asyncio
import time
import weakref
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from roundbook.domain.commands.traces import Traces
from roundbook.domain.history import History
from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.messages import Command
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.service.runtime import mirrored, slow_pairings
from roundbook.service.runtime.follower import Follower
from roundbook.service.runtime.side_tables import SideStream, SideTable, SideTables
from roundbook.service.runtime.submission import Ack, Author, Environment
from roundbook.service.runtime.workers import Workers
from roundbook.service.runtime.writer import Writer
from roundbook.service.store import chain
from roundbook.service.store.base import Behind, Store
from roundbook.service.store.chain import Sealed
from roundbook.service.store.ledger import Ledger
from roundbook.service.wall_clock import Leap

T = TypeVar("T")

_LOOK_AGAIN_SECONDS = 0.1


class LoadedTournament:
    def __init__(
        self,
        tournament_id: str,
        ledger: Ledger,
        store: Store,
        workers: Workers,
        environment: Environment,
        erasing: Callable[["LoadedTournament", Traces], Awaitable[None]],
        written_by: float | None = None,
    ) -> None:
        self.id, self.uuid = tournament_id, ledger.uuid
        self.last_used = time.monotonic()
        self._follower = Follower(store, tournament_id, ledger, written_by)
        self._erasing = erasing
        # Its parts hold it weakly. A ring would keep an unloaded log in memory until a full garbage collection.
        me: LoadedTournament = weakref.proxy(self)
        self.side_tables = SideTables(store, ledger.uuid, environment.clock, lambda: mirrored.check_writable(source))
        listed = self.side_tables.side_table(slow_pairings.SIDE_TABLE, slow_pairings.SlowPairing)
        pairings = slow_pairings.SlowPairings(workers, environment, listed)
        self._writer = Writer(self._follower, pairings, environment, lambda traces: me._before_erasure(traces))
        self._source = source = self.side_tables.side_table(mirrored.SIDE_TABLE, mirrored.Source)
        self._refreshing: asyncio.Task[None] | None = None
        self._refresh_again = False
        self._erasures: dict[int, int] = {}

    @property
    def history(self) -> History:
        """The committed events. Do not keep the result across an `await`: it is replaced when the `epoch` changes."""
        return self._follower.ledger.history

    @property
    def state(self) -> Section:
        return self._follower.ledger.history.state

    @property
    def records(self) -> Sequence[Sealed]:
        """The log as it is stored. Position 1 is at index 0."""
        return self._follower.ledger.records

    @property
    def position(self) -> int:
        return len(self._follower.ledger.records)

    @property
    def epoch(self) -> int:
        """A counter that rises when an erasure or a restore changes the past. Caches must then be dropped."""
        return self._follower.epoch

    @property
    def deleted(self) -> bool:
        return self._follower.deleted

    @property
    def source(self) -> mirrored.Source | None:
        """This is set if the tournament is a mirror of one that is run elsewhere."""
        return self._source.get(mirrored.KEY)

    @property
    def clock_offset(self) -> int:
        """What to add to this machine's time to get the time by which the log is written, in milliseconds."""
        return source.clock_offset if (source := self.source) else 0

    @property
    def leaps(self) -> Sequence[Leap]:
        """The forward leaps of the clock by which the log is written. Ask after reading the time."""
        return mirrored.leaps_of(self.source)

    def check_writable(self) -> None:
        mirrored.check_writable(self._source)

    def clock_step(self, now: int) -> Step | None:
        """Return the step of the machine's clock since the last event, if any, and correct the side streams' times for
        it.
        """
        self.side_tables.allow_for_step(now)
        return self._follower.clock_step(now)

    def erasures(self) -> int:
        """How many erasures the log holds. Each begins an `epoch`, so they are counted once in each."""
        if self.epoch not in self._erasures:
            self._erasures = {self.epoch: sum(bool(each.event.erased_positions()) for each in self.history.recorded)}
        return self._erasures[self.epoch]

    def receipt(self, position: int) -> str:
        return chain.receipt(self.records[position - 1])

    async def submit(self, commands: Sequence[Command], author: Author, key: str | None = None) -> Ack:
        """Apply the commands, all or none, and answer once that is durable. A repeated key gets the first answer."""
        self.check_writable()
        self.last_used = time.monotonic()
        return await self._writer.submit(commands, author, key)

    async def append_sealed(
        self, records: Sequence[Sealed], before_erasure: Callable[[Traces], Awaitable[None]]
    ) -> None:
        """Continue a mirror's log. See `mirrored.append_sealed`."""
        async with self._follower.lock:
            if records[0].position != self.position + 1:
                raise Behind
            await mirrored.append_sealed(self._follower, records, before_erasure)

    def committing(self) -> bool:
        return self._writer.writing

    def listen(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Call back after each commit, on any replica, and on deletion. Returns the function that stops it.

        A tournament stays in memory while anyone listens.
        """
        return self._follower.listeners.add(callback)

    async def reached(self, position: int, timeout: float) -> bool:  # noqa: ASYNC109
        """Wait until this replica has the position, which another may have acknowledged a moment ago."""
        if self.position >= position:
            return True
        moved = asyncio.Event()
        stop = self.listen(moved.set)
        try:
            deadline = time.monotonic() + timeout
            while self.position < position and not self.deleted and (left := deadline - time.monotonic()) > 0:
                moved.clear()
                self.nudge()
                with suppress(TimeoutError):
                    await asyncio.wait_for(moved.wait(), min(left, _LOOK_AGAIN_SECONDS))
        finally:
            stop()
        return self.position >= position

    def side_table(self, name: str, kind: type[T]) -> SideTable[T]:
        return self.side_tables.side_table(name, kind)

    def stream(self, name: str, kind: type[T]) -> SideStream[T]:
        return self.side_tables.stream(name, kind)

    async def refresh(self) -> None:
        """Read what other replicas have written to the log and to the side tables."""
        await self.side_tables.refresh()  # Links are read first, so that a revoked one is not sent the newer events.
        async with self._follower.lock:
            await self._follower.catch_up()

    # Only `Tournaments` calls the methods below.

    @property
    def ends(self) -> tuple[str, int]:
        """The last hash and the number of the last side write, to compare with the store's."""
        return self._follower.ledger.hash, self.side_tables.sequence

    @property
    def in_use(self) -> bool:
        return bool(self._follower.listeners) or self._writer.busy

    def nudge(self) -> None:
        """Schedule a refresh. Any number of calls during one refresh cause just one more."""
        self._refresh_again = True
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh_while_nudged())

    def mark_deleted(self) -> None:
        self._follower.mark_deleted()

    async def drain(self) -> None:
        await self._writer.drain()
        if self._refreshing:
            await asyncio.wait([self._refreshing])

    async def _before_erasure(self, traces: Traces) -> None:
        await self.side_tables.refresh()
        await self._erasing(self, traces)

    async def _refresh_while_nudged(self) -> None:
        while self._refresh_again:
            self._refresh_again = False
            with suppress(Refused):  # Readers keep the last table, and the next poll tries again.
                await self.refresh()
