"""All the tournaments of one database, as one replica sees them: loaded when asked for, and dropped when idle."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

import structlog
from msgspec.structs import replace

from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.commands.traces import Traces
from roundbook.domain.engine import found
from roundbook.domain.model.refusal import Conflict, Malformed, Refused, Unknown
from roundbook.service.runtime.automatic_calls import AutomaticCalls
from roundbook.service.runtime.bin import Bin
from roundbook.service.runtime.decisions import acknowledge
from roundbook.service.runtime.follower import Damage
from roundbook.service.runtime.listing import Listing, head_of, listing_of
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.round_backups import RoundBackups
from roundbook.service.runtime.side_tables import SideTable, SideTables
from roundbook.service.runtime.submission import Ack, Author, Environment, Key, context_for
from roundbook.service.runtime.workers import Workers
from roundbook.service.store import codec
from roundbook.service.store.base import SERVICE, Answer, Head, SideWrite, Store, Whole
from roundbook.service.store.chain import Broken, Sealed
from roundbook.service.store.errors import Unavailable
from roundbook.service.store.ledger import Ledger, from_records, load

T = TypeVar("T")

SWEEP_SECONDS = 3600

log = structlog.get_logger()


class Tournaments:
    def __init__(
        self,
        store: Store,
        workers: Workers,
        *,
        backups: Path | None = None,
        environment: Environment | None = None,
        idle_seconds: float = 600,
        poll_seconds: float = 0.5,
    ) -> None:
        """`backups` is the folder for a backup after each round, if that is wanted."""
        self.reachable = False
        self.read_only = False
        self._store, self._workers, self._environment = store, workers, environment or Environment()
        self._idle_seconds, self._poll_seconds = idle_seconds, poll_seconds
        self._backups = RoundBackups(store, backups) if backups else None
        self.bin = Bin(store, self._backups, self._environment.clock)
        self.erase_beside_the_log: Callable[[Tournaments, LoadedTournament, Traces], Awaitable[None]] | None = None
        """This is awaited before an erasure is committed, and removes the erased names from the side tables."""
        self._calls = AutomaticCalls(self._environment.clock, self.get)
        self._sweep: asyncio.Task[None] | None = None
        self._next_sweep = 0.0
        self._there_since: dict[str, float] = {}
        """Maps the last hash of each log that existed when the service started to the time of that start."""
        self._side_tables = SideTables(store, SERVICE, self._environment.clock)
        self._tournaments: dict[str, LoadedTournament] = {}
        self._loading: dict[str, asyncio.Task[LoadedTournament]] = {}
        self._damaged: dict[str, Damage] = {}
        self._listings: Sequence[Listing] | None = None
        self._poll_now = asyncio.Event()
        self._watching: asyncio.Task[None] | None = None

    @property
    def ready(self) -> bool:
        """Whether the database could take writes when it was last asked."""
        return self.reachable and not self.read_only

    @property
    def loaded(self) -> Sequence[LoadedTournament]:
        return [*self._tournaments.values()]

    async def open(self) -> None:
        await self._store.open()
        try:
            await self._poll()
            heads = await self._store.heads()
            self._there_since = dict.fromkeys((head.hash for head in heads), time.monotonic())
        except BaseException:
            await self._store.close()
            raise
        self._watching = asyncio.create_task(self._watch())
        self._calls.resume(head.id for head in heads if listing_of(head).calls_itself)

    async def close(self) -> None:
        """Answer every command that has been submitted, then let go of the database."""
        if self._watching is None:
            return
        watching, self._watching = self._watching, None
        self._poll_now.set()
        await asyncio.wait([watching, *self._loading.values()])
        await self._calls.finish()
        if self._sweep:
            await asyncio.wait([self._sweep])
        self.reachable = False
        for tournament in self.loaded:
            await tournament.drain()
        if self._backups:
            await self._backups.finish(self.loaded)
        await self._store.close()

    async def get(self, tournament_id: str) -> LoadedTournament:
        tournament = self._tournaments.get(tournament_id)
        if tournament is None or tournament.deleted:
            if tournament_id not in self._loading:
                loading = self._loading[tournament_id] = asyncio.create_task(self._load(tournament_id))
                # This marks a failure as seen, since the callers may have gone.
                loading.add_done_callback(lambda task: task.cancelled() or task.exception())
            tournament = await asyncio.shield(self._loading[tournament_id])
        tournament.last_used = time.monotonic()
        return tournament

    async def heads(self) -> Sequence[Head]:
        return await self._store.heads()

    async def ends(self, uuids: Sequence[str]) -> dict[str, tuple[str, int]]:
        """The last hash and side write of each of these that exists. Nothing is loaded."""
        return (await self._store.pulse(uuids)).ends

    async def find(self, uuid: str, likely_id: str) -> LoadedTournament | None:
        """The tournament with this UUID, whatever its id is now."""
        if (loaded := self._tournaments.get(likely_id)) and loaded.uuid == uuid and not loaded.deleted:
            return await self.get(likely_id)
        head = await self._head_of(uuid, likely_id)
        return await self._newly_added(head.id) if head else None

    async def peek(self, uuid: str, likely_id: str) -> LoadedTournament | None:
        """The same, up to date and only to be read. One that was not in memory is not kept there."""
        if (head := await self._head_of(uuid, likely_id)) is None:
            return None
        tournament = self._tournaments.get(head.id)
        if tournament is None or tournament.uuid != uuid or tournament.deleted:
            return await self._read(head)
        await tournament.refresh()
        return tournament

    async def _head_of(self, uuid: str, likely_id: str) -> Head | None:
        if (head := await self._store.head(likely_id)) and head.uuid == uuid:
            return head
        if uuid not in await self.ends([uuid]):
            return None
        return next((each for each in await self._store.heads() if each.uuid == uuid), None)

    async def list(self) -> Sequence[Listing]:
        """Every tournament, by id. While the database is away, the list as it was last seen."""
        if self._listings is not None and not self.reachable:
            return self._listings
        try:
            self._listings = [listing_of(head) for head in await self._store.heads()]
        except Unavailable:
            if self._listings is None:
                raise
        return self._listings

    async def create(self, new: NewTournament, author: Author, key: str | None = None) -> tuple[LoadedTournament, Ack]:
        if new.id is None:
            raise Malformed("no_id", "Give the tournament an id.", "id")
        keyed = Key.of(key, author, new)
        outcome = found(
            new, context_for(author, self._environment.clock(), self._environment.seed(), self._environment.limits)
        )
        ledger = Ledger(str(uuid4()))
        records = codec.seal(ledger.uuid, outcome.recorded)
        ledger.extend(records, ledger.read(records))
        positions = range(1, len(records) + 1)
        try:
            await self._add(new.id, ledger, [keyed.answer(1, len(records))] if keyed else [])
        except Conflict:
            head = await self._store.head(new.id)
            earlier = await self._store.answers(head.uuid, [keyed.digest]) if head and keyed else []
            if not (keyed and earlier):
                raise
            keyed.check(earlier[0])
            positions = range(1, earlier[0].last + 1)
            await (await self._newly_added(new.id)).submit([], author)  # waits until the first try is durable
        tournament = await self._newly_added(new.id)
        return tournament, acknowledge(tournament.records, tournament.history, positions)

    async def adopt(
        self, tournament_id: str, uuid: str, records: Sequence[Sealed], side_writes: Sequence[SideWrite] = ()
    ) -> LoadedTournament:
        """Take in a log that was sealed elsewhere, keeping its hashes. Raises `Broken` if it does not verify."""
        numbered = [replace(row, sequence=sequence) for sequence, row in enumerate(side_writes, 1)]
        await self._add(tournament_id, await from_records(uuid, records), [], numbered)
        return await self._newly_added(tournament_id)

    async def holds(self, uuid: str) -> bool:
        """Whether a tournament with this UUID is here, under any id or in the bin."""
        held = [each.uuid for each in await self._store.heads()]
        return uuid in held or any(each.uuid == uuid for each in await self._store.bin_entries())

    async def delete(self, tournament_id: str, *, purge: bool = False) -> None:
        """Move a tournament and its links to the bin, even if its log is damaged. With `purge`, delete it for good."""
        uuid = await self._remove(tournament_id, self.bin.put)
        if purge:
            await self.bin.purge_copies_of(uuid)

    async def discard(self, tournament_id: str) -> None:
        """Remove a tournament that holds nobody's work and has no links, without using the bin."""
        await self._remove(tournament_id, self._store.delete)

    async def restore(self, entry: str, tournament_id: str | None = None) -> str:
        """Take a tournament out of the bin. Returns its id."""
        restored = await self.bin.restore(entry, tournament_id)
        if earlier := self._tournaments.get(restored):
            await earlier.refresh()  # Another replica may have just deleted a tournament with the same id.
        await self.refresh()
        return restored

    @asynccontextmanager
    async def in_bin(self, entry: str) -> AsyncIterator[LoadedTournament]:
        """Load a deleted tournament to erase someone in it. It stays in the bin, and nobody else can reach it."""

        async def erase_names(apart: Tournaments, tournament: LoadedTournament, traces: Traces) -> None:
            if self.erase_beside_the_log:
                await self.erase_beside_the_log(apart, tournament, traces)
            await self._erasing(tournament, traces)

        async with self.bin.opened(entry) as (store, tournament_id):
            apart = Tournaments(store, self._workers, environment=self._environment)
            apart.erase_beside_the_log = erase_names
            yield await apart.get(tournament_id)

    async def _remove(self, tournament_id: str, remove: Callable[[str], Awaitable[None]]) -> str:
        head = await self._store.head(tournament_id) if tournament_id.isprintable() else None
        if head is None:
            raise _unknown(tournament_id)
        await remove(head.uuid)
        if (tournament := self._tournaments.get(tournament_id)) and tournament.uuid == head.uuid:
            tournament.mark_deleted()
        await self.refresh()
        return head.uuid

    async def _erasing(self, tournament: LoadedTournament, traces: Traces) -> None:
        if self.erase_beside_the_log:
            await self.refresh()
            await self.erase_beside_the_log(self, tournament, traces)

    def _sweep_bin(self) -> None:
        """Purge expired entries at the start and then hourly. It is a task of its own, since a purge is slow."""
        if self.ready and time.monotonic() >= self._next_sweep and (self._sweep is None or self._sweep.done()):
            self._next_sweep = time.monotonic() + SWEEP_SECONDS
            self._sweep = asyncio.create_task(self._purge_expired())

    async def _purge_expired(self) -> None:
        try:
            await self.bin.purge_expired()
        except Refused as refusal:
            log.warning("the bin could not be emptied of what has expired", cause=refusal.detail)

    def side_table(self, name: str, kind: type[T]) -> SideTable[T]:
        """Open a side table that belongs to the whole service."""
        return self._side_tables.side_table(name, kind)

    async def refresh(self) -> None:
        """Read what other replicas have written to the service's side tables."""
        await self._side_tables.refresh()

    async def _add(
        self, tournament_id: str, ledger: Ledger, answers: Sequence[Answer], side_writes: Sequence[SideWrite] = ()
    ) -> None:
        created_at = ledger.history.recorded[0].stamp.time
        head = head_of(tournament_id, ledger.uuid, ledger.records[-1], ledger.history.tournament, created_at)
        await self._store.add([Whole(head, ledger.records, answers, side_writes)])

    async def _newly_added(self, tournament_id: str) -> LoadedTournament:
        if earlier := self._tournaments.get(tournament_id):
            await earlier.refresh()  # Another replica may have just deleted a tournament with the same id.
        return await self.get(tournament_id)

    async def _load(self, tournament_id: str) -> LoadedTournament:
        try:
            head = await self._store.head(tournament_id) if tournament_id.isprintable() else None
            if head is None:
                raise _unknown(tournament_id)
            tournament = await self._read(head)
            self._tournaments[tournament_id] = tournament
            return tournament
        finally:
            del self._loading[tournament_id]

    async def _read(self, head: Head) -> LoadedTournament:
        if damage := self._damaged.get(head.hash):
            damage.raise_if_recent()
        try:
            ledger = await load(self._store, head)
        except Broken as broken:
            # The log is not damaged: it was deleted while it was being read.
            if not await self._store.head(head.id):
                raise _unknown(head.id) from None
            damage = self._damaged[head.hash] = Damage(head.id, broken)
            raise damage.error() from broken
        written_by = self._there_since.get(ledger.hash)
        tournament = LoadedTournament(
            head.id, ledger, self._store, self._workers, self._environment, self._erasing, written_by
        )
        await tournament.refresh()
        return tournament

    async def _watch(self) -> None:
        """Poll for other replicas' writes, since notifications can be lost and a standby sends none."""
        while self._watching:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._poll_now.wait(), self._poll_seconds)
            self._poll_now.clear()
            was_reachable = self.reachable
            try:
                await self._poll()
                if self._backups:
                    self._backups.consider(self.loaded)
                if self.ready and self._watching:
                    self._calls.consider(self.loaded)
                self._evict()
                self._sweep_bin()
            except Unavailable as trouble:
                self.reachable = False
                if was_reachable:
                    log.warning("the database is away", cause=repr(trouble.__cause__))
            except Exception:
                log.exception("polling failed")
            if self.reachable and not was_reachable:
                log.info("the database is back")

    async def _poll(self) -> None:
        tournaments = self.loaded
        pulse = await self._store.pulse([SERVICE, *(tournament.uuid for tournament in tournaments)])
        self.reachable, self.read_only = True, not pulse.writable
        if pulse.ends[SERVICE][1] != self._side_tables.sequence:
            await self._side_tables.refresh()
        for tournament in tournaments:
            if pulse.ends.get(tournament.uuid) != tournament.ends:
                tournament.nudge()
        if pulse.writable:
            await self._store.listen(self._hinted)

    def _hinted(self, owner: str) -> None:
        if owner == SERVICE:
            self._poll_now.set()
        for tournament in self._tournaments.values():
            if tournament.uuid == owner:
                tournament.nudge()

    def _evict(self) -> None:
        """Drop idle tournaments from memory. This runs only after a good poll, so that they can be loaded again."""
        now = time.monotonic()
        for tournament in self.loaded:
            if tournament.in_use and not tournament.deleted:
                tournament.last_used = now
            elif tournament.deleted or now - tournament.last_used > self._idle_seconds:
                del self._tournaments[tournament.id]


def _unknown(tournament_id: str) -> Unknown:
    return Unknown("unknown_tournament", f'There is no tournament "{tournament_id}". Check the list of tournaments.')
