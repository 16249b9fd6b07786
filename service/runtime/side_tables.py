"""Data that is kept outside the hash chain.

Links, screens and a producer's choices are in side tables, and live scores are in a side stream. All the writes of one
owner (a tournament, or the service) form one numbered sequence, which every replica follows and holds in memory.
"""

import asyncio
import hashlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import itemgetter
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.refusal import Malformed, Refused, Unknown
from roundbook.service.runtime.clock_watch import ClockWatch
from roundbook.service.runtime.listeners import Listeners
from roundbook.service.store.base import REMOVED_KEYS, Behind, SideWrite, Store

T = TypeVar("T")


class SideTables:
    """All the side tables and streams of one tournament, or of the service."""

    def __init__(
        self, store: Store, owner: str, clock: Callable[[], int], check_writable: Callable[[], None] = lambda: None
    ) -> None:
        self._store, self._owner, self._clock, self._check_writable = store, owner, clock, check_writable
        self.listeners: Listeners[[]] = Listeners()
        """Told of every write, to whichever table."""
        self.last_streamed: dict[str, SideWrite] = {}
        """The last write to each side stream."""
        self._texts: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._digests: dict[str, str] = {}
        self.sequence = 0
        self._time = 0
        self._watch = ClockWatch()
        self._last_step: Step | None = None
        self._lock = asyncio.Lock()
        self._side_tables: dict[str, SideTable[Any]] = {}
        # These are writes to tables that have not been opened yet.
        self._unread: defaultdict[str, list[SideWrite]] = defaultdict(list)

    def side_table(self, name: str, kind: type[T]) -> "SideTable[T]":
        return self._side_tables.get(name) or self._open(SideTable(self, name, kind))

    def stream(self, name: str, kind: type[T]) -> "SideStream[T]":
        stream = self._side_tables.get(name) or self._open(SideStream(self, name, kind))
        assert isinstance(stream, SideStream), f"{name} is a plain side table"
        return stream

    def texts(self, name: str) -> Mapping[str, str]:
        """A plain side table as it is stored: its keys, and their values as JSON."""
        return self._texts.get(name, {})

    def digest(self, name: str) -> str:
        """A digest of `texts`, by which two services can tell whether they hold the same."""
        if name not in self._digests:
            self._digests[name] = hashlib.sha256(msgspec.json.encode(sorted(self.texts(name).items()))).hexdigest()
        return self._digests[name]

    async def stored(self, after: int) -> list[SideWrite]:
        """The writes after a sequence number that have not been replaced."""
        return await self._store.side_writes(self._owner, after)

    async def copy(self, rows: Iterable[SideWrite]) -> None:
        """Repeat writes that were made on another service, with their own times and the next sequence numbers."""
        async with self._lock:
            for row in rows:
                while not await self._committed(replace(row, sequence=self.sequence + 1)):
                    pass

    def allow_for_step(self, now: int) -> None:
        """If the machine's clock has stepped, date the streams' past by the corrected one."""
        if step := self._watch.step(now, self._time, self._last_step):
            self._last_step = step
            self._watch.written()
            self._redate(step.latest)

    def _redate(self, corrected: Callable[[int], int]) -> None:
        self._time = corrected(self._time)
        for rows in self._unread.values():
            rows[:] = [replace(row, time=corrected(row.time)) for row in rows]
        for side_table in self._side_tables.values():
            if isinstance(side_table, SideStream):
                side_table.redate(corrected)

    async def refresh(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def write(self, side_table: "SideTable[Any]", key: str, value: Callable[[], str | None]) -> None:
        """Write `value()`, asking for it again if another replica wrote first."""
        self._check_writable()
        if "\0" in key:
            raise Malformed("bad_key", "A name cannot hold a NUL character.")
        async with self._lock:
            while True:
                known = self.sequence
                try:
                    text = value()
                except Refused:
                    await self._catch_up()
                    if self.sequence == known:  # The refusal stands, since it was made on the latest value.
                        raise
                    continue
                self.allow_for_step(now := self._clock())
                row = SideWrite(known + 1, max(now, self._time), side_table.name, key, text, side_table.lasting)
                if await self._committed(row):
                    return

    async def _committed(self, row: SideWrite) -> bool:
        """Try to commit a write. If another replica wrote first, read what it wrote instead."""
        try:
            await self._store.write_side(self._owner, row)
        except Behind:
            if not await self._catch_up():
                raise Unknown("unknown_tournament", "This tournament has been deleted.") from None
            return False
        self._take([row])
        return True

    def _open(self, side_table: "SideTable[T]") -> "SideTable[T]":
        for row in self._unread.get(side_table.name, ()):
            side_table.take(row)
        self._unread.pop(side_table.name, None)
        self._side_tables[side_table.name] = side_table
        return side_table

    async def _catch_up(self) -> bool:
        """Read other replicas' writes, and return whether the owner still exists."""
        end = (await self._store.pulse([self._owner])).ends.get(self._owner)
        if end is None:
            return False
        rows = await self._store.side_writes(self._owner, self.sequence) if end[1] > self.sequence else []
        # All is read anew if a restore or a failover has put the database back, or if removals are no longer stored.
        if end[1] < self.sequence or (self.sequence and any(row.key == REMOVED_KEYS for row in rows)):
            rows = await self._store.side_writes(self._owner, 0)
            forgotten = [(side_table, side_table.clear()) for side_table in self._side_tables.values()]
            for held in (self._unread, self._texts, self._digests, self.last_streamed):
                held.clear()
            self.sequence = 0
            self._take(rows)
            for side_table, keys in forgotten:
                for key in keys:
                    side_table.listeners.tell(key)
        elif rows:
            self._take(rows)
        return True

    def _take(self, rows: list[SideWrite]) -> None:
        changed = {}
        for row in rows:
            if row.time < self._time:  # The replica that wrote it had seen the clock put back.
                self._redate(partial(min, row.time))
            self._watch.written()
            self.sequence, self._time = row.sequence, row.time
            self._keep(row)
            if side_table := self._side_tables.get(row.side_table):
                side_table.take(row)
                changed[row.side_table, row.key] = side_table
            else:
                self._unread[row.side_table].append(row)
        for (_, key), side_table in changed.items():
            side_table.listeners.tell(key)
        self.listeners.tell()

    def _keep(self, row: SideWrite) -> None:
        self._digests.pop(row.side_table, None)
        if row.lasting:
            self.last_streamed[row.side_table] = row
        elif row.value is None:
            self._texts[row.side_table].pop(row.key, None)
        else:
            self._texts[row.side_table][row.key] = row.value


class SideTable(Generic[T]):
    """A table from keys to values of one type. Reads come from memory; a write is durable when it returns."""

    lasting = False

    def __init__(self, side_tables: SideTables, name: str, kind: type[T]) -> None:
        self.name = name
        self.listeners: Listeners[[str]] = Listeners()
        self._side_tables = side_tables
        self._decode = msgspec.json.Decoder(kind).decode
        self._values: dict[str, T] = {}

    def get(self, key: str) -> T | None:
        return self._values.get(key)

    def items(self) -> list[tuple[str, T]]:
        """In the order of their keys, which is the same on every replica."""
        return sorted(self._values.items(), key=itemgetter(0))

    def listen(self, callback: Callable[[str], object]) -> Callable[[], None]:
        """Call back with each key that changes, on any replica. Returns the function that stops it."""
        return self.listeners.add(callback)

    async def put(self, key: str, value: T) -> None:
        await self.update(key, lambda _: value)

    async def remove(self, key: str) -> None:
        await self._side_tables.write(self, key, lambda: None)

    async def forget_removed(self, matches: Callable[[str], bool]) -> None:
        """If a key that has been removed matches, delete the stored traces of all removed keys."""
        stored = await self._side_tables.stored(0)
        if any(row.side_table == self.name and row.value is None and matches(row.key) for row in stored):
            await self.remove(REMOVED_KEYS)

    async def update(self, key: str, change: Callable[[T | None], T]) -> T:
        """Replace the value by `change(value)`, with no other write in between. `change` may run twice, or refuse."""
        tried: list[T] = []

        def changed() -> str:
            text = msgspec.json.encode(change(self.get(key))).decode()
            tried.append(self._decode(text))  # what cannot be read back must not be stored
            return text

        await self._side_tables.write(self, key, changed)
        return tried[-1]

    def take(self, row: SideWrite) -> None:
        """Apply a committed write. Only `SideTables` calls this."""
        if row.value is None:
            self._values.pop(row.key, None)
        else:
            self._values[row.key] = self._decode(row.value)

    def clear(self) -> list[str]:
        """Forget everything, and return the keys that there were. Only `SideTables` calls this."""
        keys = list(self._values)
        self._values.clear()
        return keys


class SideStream(SideTable[T]):
    """A side table that keeps its past with the time of each write, so that it can be read under a delay."""

    lasting = True

    def __init__(self, side_tables: SideTables, name: str, kind: type[T]) -> None:
        super().__init__(side_tables, name, kind)
        self._past: dict[str, list[tuple[int, T | None]]] = {}
        self._times: list[int] = []

    def at(self, time: int) -> dict[str, T]:
        """The values as they stood at a time."""
        values = {}
        for key, past in self._past.items():
            known = bisect_right(past, time, key=itemgetter(0))
            if known and (value := past[known - 1][1]) is not None:
                values[key] = value
        return values

    def past(self, key: str) -> list[tuple[int, T | None]]:
        """Each value that a key has had, with its time. None stands for a removal."""
        return list(self._past.get(key, ()))

    def next_after(self, time: int) -> int | None:
        """The time of the first write after a time."""
        known = bisect_right(self._times, time)
        return self._times[known] if known < len(self._times) else None

    def redate(self, corrected: Callable[[int], int]) -> None:
        """Change the time of every write, keeping their order. Only `SideTables` calls this."""
        self._times = [corrected(time) for time in self._times]
        self._past = {key: [(corrected(time), value) for time, value in past] for key, past in self._past.items()}
        for key in self._past:
            self.listeners.tell(key)

    def take(self, row: SideWrite) -> None:
        super().take(row)
        self._past.setdefault(row.key, []).append((row.time, self.get(row.key)))
        self._times.append(row.time)

    def clear(self) -> list[str]:
        self._past.clear()
        self._times.clear()
        return super().clear()
