"""The default store: one SQLite file, on a local disk."""

import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import cache
from itertools import starmap
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from roundbook.service.store import errors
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
from roundbook.service.store.sqlite_file import ConnectionThread, begin, force_flush, prepare, scrub, transaction

SCRUB_RETRY_SECONDS = 30
_ROWS_A_STATEMENT = 64
_REVISION = "SELECT coalesce(max(revision), 0) FROM register"
_RECORD = "position, time, actor, body, body_salt, details, details_salt, details_digest, hash"


class SqliteStore:
    """Writes take one thread and reads another, so loading a long log holds up no commit."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writes = ConnectionThread(path)
        self._reads = ConnectionThread(path)
        self._next_scrub = 0.0
        self._flushed = False

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # it will hold personal details
            await self._writes.run(prepare, self.path)
        except (OSError, errors.Unavailable) as error:
            await self.close()
            cause = error.__cause__ or error
            raise errors.Unusable("cannot_open", f"{self.path} cannot be opened: {cause}.") from error
        except errors.Unusable:
            await self.close()
            raise

    async def close(self) -> None:
        await self._reads.close()
        await self._writes.close()

    async def heads(self) -> list[Head]:
        return list(starmap(Head, await self._reads.run(_rows, "SELECT * FROM tournaments ORDER BY id")))

    async def head(self, tournament_id: str) -> Head | None:
        rows = await self._reads.run(_rows, "SELECT * FROM tournaments WHERE id = ?", tournament_id)
        return Head(*rows[0]) if rows else None

    async def add(self, tournaments: Sequence[Whole], *, replace: bool = False) -> None:
        await self._writes.run(_add, tournaments, replace)

    async def delete(self, uuid: str) -> None:
        await self._writes.run(_delete_alone, uuid)

    async def move_to_bin(self, entry: BinEntry, content: bytes, end: str) -> None:
        await self._writes.run(_move_to_bin, entry, content, end)

    async def bin_entries(self) -> list[BinEntry]:
        query = "SELECT entry, uuid, deleted_at, listing FROM bin ORDER BY deleted_at DESC"
        return list(starmap(BinEntry, await self._reads.run(_rows, query)))

    async def bin_content(self, entry: str) -> bytes | None:
        rows = await self._reads.run(_rows, "SELECT content FROM bin WHERE entry = ?", entry)
        return bytes(rows[0][0]) if rows else None

    async def replace_in_bin(self, entry: BinEntry, content: bytes, before: bytes) -> None:
        await self._writes.run(_replace_in_bin, entry, content, before)

    async def remove_from_bin(self, entries: Sequence[str], *, scrub: bool) -> None:
        await self._writes.run(_remove_from_bin, entries, scrub)

    async def append(self, batch: Batch) -> None:
        # A service killed between a write and its flush leaves a commit that can be read, yet is not on the disk.
        await self._writes.run(_append, batch, not self._flushed)
        self._flushed = True

    @asynccontextmanager
    async def turn(self, uuid: str) -> AsyncIterator[None]:
        await self._writes.run(begin)  # the next write joins this transaction, and ends it
        try:
            yield
        finally:
            await self._writes.run(Connection.rollback)

    async def records(self, uuid: str, after: int, limit: int) -> list[Sealed]:
        return await self._reads.run(_records, uuid, after, limit)

    async def answers(self, uuid: str, keys: Sequence[str]) -> list[Answer]:
        query = "SELECT key, fingerprint, first, last FROM answers WHERE tournament = ? AND key IN " + _LIST
        return list(starmap(Answer, await self._writes.run(_rows, query, uuid, _listed(keys))))

    async def side_writes(self, owner: str, after: int) -> list[SideWrite]:
        return await self._reads.run(_side_writes, owner, after)

    async def write_side(self, owner: str, row: SideWrite) -> None:
        await self._writes.run(_write_side, owner, row)

    async def register_revision(self) -> int:
        return int((await self._reads.run(_rows, _REVISION))[0][0])

    async def register_rows(self, after: int) -> list[RegisterRow]:
        return list(
            starmap(RegisterRow, await self._reads.run(_rows, "SELECT * FROM register WHERE revision > ?", after))
        )

    async def write_register(self, after: int, records: Mapping[str, str | None], *, scrub: bool = False) -> None:
        await self._writes.run(_write_register, after, records, scrub)

    async def pulse(self, owners: Sequence[str]) -> Pulse:
        if time.monotonic() >= self._next_scrub:
            self._next_scrub = time.monotonic() + SCRUB_RETRY_SECONDS
            await self._writes.run(scrub)
        query = "SELECT owner, coalesce(hash, ''), sequence FROM notebooks LEFT JOIN tournaments ON uuid = owner"
        rows = await self._reads.run(_rows, f"{query} WHERE owner IN {_LIST}", _listed(owners))
        return Pulse(True, {owner: (end, sequence) for owner, end, sequence in rows})

    async def listen(self, hint: Callable[[str], None]) -> None:
        """Do nothing, since SQLite cannot report another process's writes. Polling finds them."""

    async def snapshot(self, uuid: str) -> Whole | None:
        return await self._reads.run(_snapshot, uuid)


_LIST = "(SELECT value FROM json_each(?))"


def _listed(values: Sequence[object]) -> str:
    return msgspec.json.encode(values).decode()


def _rows(db: Connection, query: str, *parameters: object) -> list[sqlite3.Row]:
    return db.execute(query, parameters).fetchall()


def _insert(db: Connection, table: str, owner: str, rows: Sequence[Struct]) -> None:
    """Insert many rows with each statement.

    Python gives up the GIL for each, and a busy event loop is slow to return it.
    """
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        values = [value for row in some for value in (owner, *astuple(row))]
        db.execute(_insertion(table, len(some), len(values) // len(some)), values)


@cache
def _insertion(table: str, rows: int, columns: int) -> str:
    row = f"({', '.join('?' * columns)})"
    return f"INSERT INTO {table} VALUES {', '.join([row] * rows)}"


def _add(db: Connection, tournaments: Sequence[Whole], replace: bool) -> None:
    with transaction(db):
        for whole in tournaments:
            head = whole.head
            for uuid, holder in _rows(
                db, "SELECT uuid, id FROM tournaments WHERE id = ? OR uuid = ?", head.id, head.uuid
            ):
                if not replace:
                    raise taken(head, holder)
                _delete(db, uuid)
            db.execute("INSERT INTO tournaments VALUES (?, ?, ?, ?, ?)", astuple(head))
            db.execute("INSERT INTO notebooks VALUES (?, ?)", (head.uuid, whole.last_side_write))
            _insert(db, "events", head.uuid, whole.records)
            _insert(db, "answers", head.uuid, whole.answers)
            _insert(db, "notes", head.uuid, whole.side_writes)


def _delete_alone(db: Connection, uuid: str) -> None:
    with transaction(db):
        _delete(db, uuid)


def _move_to_bin(db: Connection, entry: BinEntry, content: bytes, end: str) -> None:
    with transaction(db):
        if not _rows(db, "SELECT 1 FROM tournaments WHERE uuid = ? AND hash = ?", entry.uuid, end):
            raise Behind
        _delete(db, entry.uuid)
        db.execute("INSERT INTO bin VALUES (?, ?, ?, ?, ?)", (*astuple(entry), content))


def _replace_in_bin(db: Connection, entry: BinEntry, content: bytes, before: bytes) -> None:
    with transaction(db):
        query = "UPDATE bin SET listing = ?, content = ? WHERE entry = ? AND content = ?"
        if not db.execute(query, (entry.listing, content, entry.entry, before)).rowcount:
            raise Behind
        db.execute("INSERT INTO unscrubbed VALUES (?)", (f"{entry.entry} {hash(content)}",))
    scrub(db)


def _remove_from_bin(db: Connection, entries: Sequence[str], scrubbed: bool) -> None:
    with transaction(db):
        db.execute(f"DELETE FROM bin WHERE entry IN {_LIST}", (_listed(entries),))
        if scrubbed:
            db.execute("INSERT INTO unscrubbed VALUES (?)", (_listed(entries),))
    scrub(db)


def _delete(db: Connection, uuid: str) -> None:
    db.execute("DELETE FROM tournaments WHERE uuid = ?", (uuid,))
    db.execute("DELETE FROM events WHERE tournament = ?", (uuid,))
    db.execute("DELETE FROM answers WHERE tournament = ?", (uuid,))
    db.execute("DELETE FROM notebooks WHERE owner = ?", (uuid,))
    db.execute("DELETE FROM notes WHERE owner = ?", (uuid,))


def _append(db: Connection, batch: Batch, flush: bool) -> None:
    head = batch.head
    with transaction(db):
        moved = db.execute(
            "UPDATE tournaments SET position = ?, hash = ?, listing = ? WHERE uuid = ? AND hash = ?",
            (head.position, head.hash, head.listing, head.uuid, batch.after),
        )
        if not moved.rowcount:
            raise Behind
        if flush and not batch.records:
            force_flush(db)
        _insert(db, "events", head.uuid, batch.records)
        try:
            _insert(db, "answers", head.uuid, batch.answers)
        except sqlite3.IntegrityError:
            raise Behind from None
        if batch.erases:
            _erase(db, head, batch.erases)
    if batch.erases:
        scrub(db)


def _erase(db: Connection, head: Head, positions: Sequence[int]) -> None:
    parameters = (head.uuid, _listed(positions))
    db.execute(
        f"UPDATE events SET details = NULL, details_salt = NULL WHERE tournament = ? AND position IN {_LIST}",
        parameters,
    )
    db.execute(
        "UPDATE answers SET fingerprint = NULL WHERE tournament = ?"
        " AND (first > last OR EXISTS (SELECT 1 FROM json_each(?) WHERE value BETWEEN first AND last))",
        parameters,
    )
    db.execute("DELETE FROM bin WHERE uuid = ?", (head.uuid,))  # an earlier copy would still hold the details
    db.execute("INSERT INTO unscrubbed VALUES (?)", (f"{head.uuid} {head.hash}",))  # each erasure's own mark


def _records(db: Connection, uuid: str, after: int, limit: int) -> list[Sealed]:
    query = f"SELECT {_RECORD} FROM events WHERE tournament = ? AND position > ? AND position <= ? ORDER BY position"
    return list(starmap(Sealed, db.execute(query, (uuid, after, after + limit))))


def _side_writes(db: Connection, owner: str, after: int) -> list[SideWrite]:
    query = "SELECT sequence, time, shelf, key, value, lasting FROM notes WHERE owner = ? AND sequence > ? ORDER BY 1"
    return [
        SideWrite(sequence, written, side_table, key, value, bool(lasting))
        for sequence, written, side_table, key, value, lasting in db.execute(query, (owner, after))
    ]


def _write_side(db: Connection, owner: str, row: SideWrite) -> None:
    with transaction(db):
        query = "UPDATE notebooks SET sequence = sequence + 1 WHERE owner = ? AND sequence = ?"
        if not db.execute(query, (owner, row.sequence - 1)).rowcount:
            raise Behind
        if not row.lasting:
            db.execute("DELETE FROM notes WHERE owner = ? AND shelf = ? AND key = ?", (owner, row.side_table, row.key))
        if row.key == REMOVED_KEYS and row.value is None:
            db.execute("DELETE FROM notes WHERE owner = ? AND shelf = ? AND value IS NULL", (owner, row.side_table))
        _insert(db, "notes", owner, [row])


def _write_register(db: Connection, after: int, records: Mapping[str, str | None], scrubbed: bool) -> None:
    with transaction(db):
        if _rows(db, _REVISION)[0][0] != after:
            raise Behind
        document = msgspec.json.encode(records).decode()
        db.execute("INSERT OR REPLACE INTO register SELECT key, ?, value FROM json_each(?)", (after + 1, document))
        if scrubbed:
            db.execute("INSERT INTO unscrubbed VALUES (?)", (f"register {after + 1}",))
    if scrubbed:
        scrub(db)


def _snapshot(db: Connection, uuid: str) -> Whole | None:
    with transaction(db, "DEFERRED"):
        rows = _rows(db, "SELECT * FROM tournaments WHERE uuid = ?", uuid)
        if not rows:
            return None
        head = Head(*rows[0])
        answers = _rows(db, "SELECT key, fingerprint, first, last FROM answers WHERE tournament = ? ORDER BY key", uuid)
        return Whole(
            head, _records(db, uuid, 0, head.position), list(starmap(Answer, answers)), _side_writes(db, uuid, 0)
        )
