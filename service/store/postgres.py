"""The store for servers: one PostgreSQL database, shared by any number of replicas.

What the promises rest on, in PostgreSQL and asyncpg:

- With `synchronous_commit` below `on`, a commit is answered before it is safe. So roundbook raises it for its own
  sessions, and warns if `fsync` is off.
- A cancelled wait for the standby leaves the commit standing and visible on the primary alone. Only a transaction
  that writes waits for the standby. So roundbook writes the tournament's row before every answer, even to a retry.
- A backend that waits for a lock does not notice that its client has gone. So roundbook sets `lock_timeout`, so that
  retries do not use up the connections.
- A standby refuses `LISTEN`, and notifications sent while a listener is away are lost. So roundbook treats them as
  hints, and polls.
- `VACUUM FULL` keeps the rows that an older transaction could read, and `ANALYZE` copies values. So roundbook waits
  for such transactions before it counts an erasure as done, and turns sampling off for names.
- asyncpg's pool runs `RESET ALL` at every release. So roundbook turns that off, which keeps the settings above.
- One time limit covers all the hosts of a URL, so a silent first host hides the second. So roundbook turns the list
  after each time-out.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import starmap
from typing import Any

import asyncpg
from msgspec import Struct
from msgspec.structs import astuple

from roundbook.service.store.base import (
    REMOVED_KEYS,
    Answer,
    Batch,
    Behind,
    BinEntry,
    Head,
    Pulse,
    RegisterRow,
    SideWrite,
    Whole,
    taken,
)
from roundbook.service.store.chain import Sealed
from roundbook.service.store.postgres_pool import CHANNEL, CONNECTIONS, SECONDS, TROUBLE, Connection, Pool
from roundbook.service.store.postgres_scrub import MARK, Scrubber

BULK_SECONDS = 300

_TURNS = int.from_bytes(b"turn")
"""The class of advisory locks by which a replica claims its turn. An append without the turn waits for it."""

# One statement is one transaction and one round trip. The update locks the tournament's row, so a rival waits for the
# outcome, finds the hash changed, and inserts nothing. It also writes when the batch is empty, which makes the commit
# wait for any synchronous standby: what was written before it is then safe to acknowledge.
_APPEND = f"""
WITH moved AS (
    UPDATE tournaments SET position = $3, hash = $4, listing = $5 WHERE uuid = $1 AND hash = $2
    AND (SELECT $20 OR pg_advisory_xact_lock_shared({_TURNS}, hashtext($1)) IS NOT NULL) RETURNING uuid
), logged AS (
    INSERT INTO events SELECT uuid, sealed.* FROM moved, unnest(
        $7::bigint[], $8::bigint[], $9::text[], $10::text[], $11::text[], $12::text[], $13::text[], $14::text[],
        $15::text[]
    ) AS sealed
), answered AS (
    INSERT INTO answers SELECT uuid, answer.* FROM moved,
        unnest($16::text[], $17::text[], $18::bigint[], $19::bigint[]) AS answer
)
SELECT CASE WHEN $2 <> $4 THEN pg_notify('{CHANNEL}', $6) END FROM moved
"""

_WRITE_SIDE = f"""
WITH moved AS (
    UPDATE notebooks SET sequence = $3 WHERE owner = $1 AND sequence = $3::bigint - 1 RETURNING owner
), replaced AS (
    DELETE FROM notes WHERE NOT $8 AND owner = (SELECT owner FROM moved) AND shelf = $5
    AND (key = $6 OR ($6 = '{REMOVED_KEYS}' AND $7::text IS NULL AND value IS NULL))
), written AS (
    INSERT INTO notes SELECT owner, $3, $4, $5, $6, $7, $8 FROM moved
)
SELECT pg_notify('{CHANNEL}', $2) FROM moved
"""

_REGISTER_LOCK = int.from_bytes(b"register")
_REVISION = "SELECT coalesce(max(revision), 0) FROM register"
_WRITE_REGISTER = """
INSERT INTO register SELECT player, $1, record FROM unnest($2::text[], $3::text[]) AS written (player, record)
ON CONFLICT (player) DO UPDATE SET revision = excluded.revision, record = excluded.record
"""

_RECORDS = """
SELECT position, time, actor, body, body_salt, details, details_salt, details_digest, hash FROM events
WHERE tournament = $1 AND position > $2 AND position <= $3 ORDER BY position
"""
_ANSWERS = "SELECT key, fingerprint, first, last FROM answers WHERE tournament = $1"
_SIDE_WRITES = (
    "SELECT sequence, time, shelf, key, value, lasting FROM notes WHERE owner = $1 AND sequence > $2 ORDER BY 1"
)
_PULSE = """
SELECT owner, coalesce(hash, ''), sequence, current_setting('transaction_read_only') = 'off'
FROM notebooks LEFT JOIN tournaments ON uuid = owner WHERE owner = '' OR owner = ANY($1)
"""


class PostgresStore:
    def __init__(self, url: str) -> None:
        self._pool = Pool(url)
        self._scrubber = Scrubber(self._pool)
        self._signature = secrets.token_hex(8)
        self._turns: set[str] = set()
        self._turns_left = asyncio.Semaphore(CONNECTIONS // 2)  # A turn holds one connection and needs a second.

    async def open(self) -> None:
        await self._pool.open()

    async def close(self) -> None:
        await self._scrubber.close()
        await self._pool.close()

    async def heads(self) -> list[Head]:
        return list(starmap(Head, await self._fetch("SELECT * FROM tournaments ORDER BY id")))

    async def head(self, tournament_id: str) -> Head | None:
        rows = await self._fetch("SELECT * FROM tournaments WHERE id = $1", tournament_id)
        return Head(*rows[0]) if rows else None

    async def add(self, tournaments: Sequence[Whole], *, replace: bool = False) -> None:
        async with self._pool.transaction(BULK_SECONDS) as db:
            for whole in tournaments:
                await self._add(db, whole, replace)

    async def delete(self, uuid: str) -> None:
        async with self._pool.transaction(BULK_SECONDS) as db:
            await self._delete(db, uuid)

    async def move_to_bin(self, entry: BinEntry, content: bytes, end: str) -> None:
        async with self._pool.transaction(BULK_SECONDS) as db:
            if not await db.fetch("SELECT FROM tournaments WHERE uuid = $1 AND hash = $2 FOR UPDATE", entry.uuid, end):
                raise Behind
            await self._delete(db, entry.uuid)
            await db.execute("INSERT INTO bin VALUES ($1, $2, $3, $4, $5)", *astuple(entry), content)

    async def bin_entries(self) -> list[BinEntry]:
        query = "SELECT entry, uuid, deleted_at, listing FROM bin ORDER BY deleted_at DESC"
        return list(starmap(BinEntry, await self._fetch(query)))

    async def bin_content(self, entry: str) -> bytes | None:
        async with self._pool.connection(BULK_SECONDS) as db:
            content: bytes | None = await db.fetchval("SELECT content FROM bin WHERE entry = $1", entry)
            return content

    async def replace_in_bin(self, entry: BinEntry, content: bytes, before: bytes) -> None:
        async with self._pool.transaction(BULK_SECONDS) as db:
            query = "UPDATE bin SET listing = $1, content = $2 WHERE entry = $3 AND content = $4 RETURNING true"
            if not await db.fetchval(query, entry.listing, content, entry.entry, before):
                raise Behind
            await db.execute(MARK)
        await self._scrubber.scrub()

    async def remove_from_bin(self, entries: Sequence[str], *, scrub: bool) -> None:
        async with self._pool.transaction(BULK_SECONDS) as db:
            await db.execute("DELETE FROM bin WHERE entry = ANY($1)", entries)
            if scrub:
                await db.execute(MARK)
        await self._scrubber.scrub()

    async def append(self, batch: Batch) -> None:
        if batch.erases:
            async with self._pool.transaction(BULK_SECONDS) as db:
                await self._append(db, batch)
                await _erase(db, batch.head.uuid, batch.erases)
            await self._scrubber.scrub()
        else:
            async with self._pool.connection(SECONDS * (1 + len(batch.records) / 2000)) as db:
                await self._append(db, batch)

    @asynccontextmanager
    async def turn(self, uuid: str) -> AsyncIterator[None]:
        async with self._turns_left, self._pool.connection(BULK_SECONDS) as db:
            await db.execute("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '3s'", timeout=SECONDS)
            await db.execute("SELECT pg_advisory_xact_lock($1, hashtext($2))", _TURNS, uuid, timeout=SECONDS)
            self._turns.add(uuid)
            try:
                yield
            finally:
                self._turns.discard(uuid)
                with suppress(*TROUBLE):  # a lost connection has given the lock up too
                    await db.execute("ROLLBACK", timeout=SECONDS)

    async def records(self, uuid: str, after: int, limit: int) -> list[Sealed]:
        return list(starmap(Sealed, await self._fetch(_RECORDS, uuid, after, after + limit)))

    async def answers(self, uuid: str, keys: Sequence[str]) -> list[Answer]:
        return list(starmap(Answer, await self._fetch(f"{_ANSWERS} AND key = ANY($2)", uuid, keys)))

    async def side_writes(self, owner: str, after: int) -> list[SideWrite]:
        return list(starmap(SideWrite, await self._fetch(_SIDE_WRITES, owner, after)))

    async def write_side(self, owner: str, row: SideWrite) -> None:
        if not await self._fetch(_WRITE_SIDE, owner, self._hint(owner), *astuple(row)):
            raise Behind

    async def register_revision(self) -> int:
        return int((await self._fetch(_REVISION))[0][0])

    async def register_rows(self, after: int) -> list[RegisterRow]:
        async with self._pool.connection(BULK_SECONDS) as db:
            return list(starmap(RegisterRow, await db.fetch("SELECT * FROM register WHERE revision > $1", after)))

    async def write_register(self, after: int, records: Mapping[str, str | None], *, scrub: bool = False) -> None:
        async with self._pool.transaction(SECONDS * (1 + len(records) / 2000)) as db:
            await db.execute("SELECT pg_advisory_xact_lock($1)", _REGISTER_LOCK)
            if await db.fetchval(_REVISION) != after:
                raise Behind
            await db.execute(_WRITE_REGISTER, after + 1, list(records), list(records.values()))
            if scrub:
                await db.execute(MARK)
        if scrub:
            await self._scrubber.scrub()

    async def pulse(self, owners: Sequence[str]) -> Pulse:
        rows = await self._fetch(_PULSE, owners)
        if rows[0][3]:
            self._scrubber.retry_if_due()
        return Pulse(rows[0][3], {owner: (end, sequence) for owner, end, sequence, _ in rows})

    async def listen(self, hint: Callable[[str], None]) -> None:
        def heard(payload: str) -> None:
            signature, _, owner = payload.partition(" ")
            if signature != self._signature:
                hint(owner)

        await self._pool.listen(heard)

    async def snapshot(self, uuid: str) -> Whole | None:
        async with self._pool.transaction(BULK_SECONDS, "ISOLATION LEVEL REPEATABLE READ READ ONLY") as db:
            row = await db.fetchrow("SELECT * FROM tournaments WHERE uuid = $1", uuid)
            if row is None:
                return None
            head = Head(*row)
            return Whole(
                head,
                list(starmap(Sealed, await db.fetch(_RECORDS, uuid, 0, head.position))),
                list(starmap(Answer, await db.fetch(f"{_ANSWERS} ORDER BY key", uuid))),
                list(starmap(SideWrite, await db.fetch(_SIDE_WRITES, uuid, 0))),
            )

    def _hint(self, owner: str) -> str:
        """A notification's payload, signed so that this store can ignore its own."""
        return f"{self._signature} {owner}"

    async def _fetch(self, query: str, *arguments: object) -> list[Any]:
        async with self._pool.connection() as db:
            return await db.fetch(query, *arguments)

    async def _append(self, db: Connection, batch: Batch) -> None:
        head = batch.head
        move = (head.uuid, batch.after, head.position, head.hash, head.listing, self._hint(head.uuid))
        rows = (*_columns(Sealed, batch.records), *_columns(Answer, batch.answers))
        try:
            moved = await db.fetch(_APPEND, *move, *rows, head.uuid in self._turns)
        except asyncpg.UniqueViolationError:
            raise Behind from None
        if not moved:
            raise Behind

    async def _add(self, db: Connection, whole: Whole, replace: bool) -> None:
        head = whole.head
        insert = "INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING true"
        while not await db.fetchval(insert, *astuple(head)):
            holders = await db.fetch("SELECT uuid, id FROM tournaments WHERE id = $1 OR uuid = $2", head.id, head.uuid)
            for uuid, holder in holders:
                if not replace:
                    raise taken(head, holder)
                await self._delete(db, uuid)
        await db.execute("INSERT INTO notebooks VALUES ($1, $2)", head.uuid, whole.last_side_write)
        for table, rows in (("events", whole.records), ("answers", whole.answers), ("notes", whole.side_writes)):
            if rows:
                await db.copy_records_to_table(table, records=[(head.uuid, *astuple(row)) for row in rows])

    async def _delete(self, db: Connection, uuid: str) -> None:
        await db.execute("DELETE FROM tournaments WHERE uuid = $1", uuid)
        await db.execute("DELETE FROM events WHERE tournament = $1", uuid)
        await db.execute("DELETE FROM answers WHERE tournament = $1", uuid)
        await db.execute("DELETE FROM notebooks WHERE owner = $1", uuid)
        await db.execute("DELETE FROM notes WHERE owner = $1", uuid)
        await db.execute("SELECT pg_notify($1, $2)", CHANNEL, self._hint(uuid))


def _columns(kind: type[Struct], rows: Sequence[Struct]) -> list[Sequence[object]]:
    return list(zip(*map(astuple, rows), strict=True)) or [()] * len(kind.__struct_fields__)


async def _erase(db: Connection, uuid: str, positions: Sequence[int]) -> None:
    await db.execute(
        "UPDATE events SET details = NULL, details_salt = NULL WHERE tournament = $1 AND position = ANY($2)",
        uuid,
        positions,
    )
    await db.execute(
        "UPDATE answers SET fingerprint = NULL WHERE tournament = $1"
        " AND (first > last OR EXISTS (SELECT FROM unnest($2::bigint[]) AS gone WHERE gone BETWEEN first AND last))",
        uuid,
        positions,
    )
    await db.execute("DELETE FROM bin WHERE uuid = $1", uuid)  # an earlier copy would still hold the details
    await db.execute(MARK)
