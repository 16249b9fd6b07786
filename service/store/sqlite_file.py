"""Opening, migrating and scrubbing an SQLite file, and using it from a thread of its own.

What the promises rest on, by SQLite 3.40.1's documentation and its `test/walrestart.test`:

- A commit survives a power cut only from `synchronous=FULL` up in WAL mode, and `EXTRA` otherwise. A switch to WAL
  can fail without an error. So roundbook sets `EXTRA`, with `fullfsync` for macOS.
- An update that changes nothing is not written or flushed. So roundbook forces a write before its first answer to a
  retry after a start.
- A read that turns into a write fails without waiting. A failed statement or `COMMIT` can leave the transaction open.
  So roundbook begins writes with `IMMEDIATE`, and rolls back after any error.
- Deleted text stays in the write-ahead log and in unused space. `VACUUM` needs up to twice the file's size free, and
  may renumber rows. A reader can block a checkpoint. So roundbook rewrites the file and empties the log after an
  erasure, and keeps a mark until both have worked.
- A journal left beside a replaced file corrupts it. So roundbook refuses to put a backup there.
- JSON functions are optional before 3.38. So roundbook requires 3.38.
- Before 3.51.3, a checkpoint that races another connection's write can lose commits (the "WAL-reset bug"). So
  roundbook writes through one connection. Refuses a second service or a restore beside it.
- `REPLACE` removes a row without running delete triggers. So roundbook guards inserts too.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from roundbook import migrations
from roundbook.service.store import errors

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"RdBk")
BUSY_SECONDS = 5


class ConnectionThread:
    """One connection, and the one thread that uses it, so that the event loop never waits for the disk."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._db: sqlite3.Connection | None = None
        self._closed = False

    async def run(self, work: Callable[..., T], *args: object) -> T:
        """Call `work(connection, *args)` on the thread."""
        if self._closed:
            raise errors.unreachable("it has been closed")
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._call, work, args)

    async def close(self) -> None:
        """Finish the work that has been asked for, and refuse any more."""
        if not self._closed:
            self._closed = True
            await asyncio.wrap_future(self._thread.submit(self._disconnect))
            self._thread.shutdown(wait=False)

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()

    def _call(self, work: Callable[..., T], args: tuple[object, ...]) -> T:
        try:
            if self._db is None:
                self._db = _connect(self._path)
            return work(self._db, *args)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            if _code(error) == sqlite3.SQLITE_FULL:
                raise errors.disk_full() from error
            if _code(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise errors.Damaged("damaged_file", f"{error}. Restore a backup into a new folder.") from error
            raise errors.unreachable(error) from error


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        # In WAL mode this is FULL. It also holds where SQLite, without an error, keeps its rollback journal.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        db.execute("PRAGMA secure_delete = ON")
    except sqlite3.Error:
        db.close()
        raise
    return db


def begin(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> None:
    """IMMEDIATE takes the write lock first: a transaction that asks for it later fails without waiting."""
    if not db.in_transaction:
        db.execute(f"BEGIN {kind}")


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    begin(db, kind)
    with db:
        yield


def version(db: sqlite3.Connection, path: Path) -> int:
    """How many migrations the file has had. Refuses another program's file, and a newer release's."""
    owner, found, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise errors.Unusable("not_our_data", f"{path} is an SQLite file, but not one of roundbook's.")
    if found > (known := len(migrations.scripts("sqlite"))):
        raise errors.too_new(found, known)
    return int(found)


def prepare(db: sqlite3.Connection, path: Path) -> None:
    """Bring the file up to date. The write lock makes a second service wait, and then find nothing to do."""
    if sqlite3.sqlite_version_info < (3, 38):
        detail = f"This Python has SQLite {sqlite3.sqlite_version}. Use one with SQLite 3.38 or later, or PostgreSQL."
        raise errors.Unusable("cannot_open", detail)
    scripts = migrations.scripts("sqlite")
    outdated = version(db, path) < len(scripts)
    _use_write_ahead_log(db)
    if outdated:
        with transaction(db):
            for script in scripts[version(db, path) :]:
                for statement in _statements(script):
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(scripts)}")


def force_flush(db: sqlite3.Connection) -> None:
    """Make this transaction's commit reach the disk. SQLite neither writes nor flushes for rows that stay the same."""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """Changing the journal mode does not wait for another connection's lock, so wait here."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _statements(script: str) -> Iterator[str]:
    """A script's statements one by one, since `executescript` would first commit, and so drop the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def scrub(db: sqlite3.Connection) -> None:
    """After an erasure, rewrite the file and empty its write-ahead log, so that no old copy of a row is left.

    If the disk is full or a reader is in the way, the mark stays and a later call finishes the job. Marks go by value,
    since VACUUM may renumber rows, and another service may erase meanwhile.
    """
    marks = db.execute("SELECT * FROM unscrubbed").fetchall()
    if not marks:
        return
    try:
        db.execute("VACUUM")
        blocked, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not blocked:
            for mark in marks:
                db.execute("DELETE FROM unscrubbed WHERE tournament = ?", mark)
    except sqlite3.OperationalError:
        return
