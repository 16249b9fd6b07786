"""Rewriting PostgreSQL's table files after an erasure or a purge, since old versions of rows stay in them otherwise."""

import asyncio
import time
from contextlib import suppress

import asyncpg

from roundbook.service.store.errors import Unavailable
from roundbook.service.store.postgres_pool import Connection, Pool

MARK = "INSERT INTO unscrubbed DEFAULT VALUES"
"""This statement records that a rewrite is due. Run it in the transaction that removes the text."""
RETRY_SECONDS = 30
PATIENCE_SECONDS = 1
"""How long to wait for other transactions. Writers queue behind a rewrite that is waiting for its lock."""
LONGEST_SECONDS = 3600

_TABLES = ("events", "answers", "notes", "tournaments", "bin", "register", "pg_statistic")

# A rewrite keeps the rows that a transaction from before the mark could still read, here or on a standby.
_CLEAR_MARKS = """
SELECT mark FROM unscrubbed WHERE age(unscrubbed.xmin) > ALL (
    SELECT age(oldest) FROM (
        SELECT backend_xid FROM pg_stat_activity
        UNION ALL SELECT backend_xmin FROM pg_stat_activity WHERE datname IS NULL OR datname = current_database()
        UNION ALL SELECT slot.xmin FROM pg_replication_slots AS slot
        UNION ALL SELECT transaction FROM pg_prepared_xacts
    ) AS readers (oldest) WHERE oldest IS NOT NULL
)
"""


class Scrubber:
    """Rewrites the tables while a mark says that this is due. Any replica finishes a rewrite that was interrupted."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._lock = asyncio.Lock()
        self._retry: asyncio.Task[None] | None = None
        self._next_retry = 0.0

    async def scrub(self) -> None:
        with suppress(Unavailable):
            async with self._lock, self._pool.connection(LONGEST_SECONDS) as db:
                if marks := await _marks(db):
                    await _rewrite(db, marks)

    def retry_if_due(self) -> None:
        if time.monotonic() >= self._next_retry and (self._retry is None or self._retry.done()):
            self._next_retry = time.monotonic() + RETRY_SECONDS
            self._retry = asyncio.create_task(self.scrub())

    async def close(self) -> None:
        if self._retry:
            self._retry.cancel()
            await asyncio.wait([self._retry])


async def _marks(db: Connection) -> list[int]:
    """The marks that a rewrite would settle, after a short wait for any transaction that is in the way."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while waiting := await db.fetchval("SELECT count(*) FROM unscrubbed", timeout=5):
        marks = [mark for (mark,) in await db.fetch(_CLEAR_MARKS, timeout=5)]
        if len(marks) >= waiting or time.monotonic() > deadline:
            return marks
        await asyncio.sleep(0.05)
    return []


async def _rewrite(db: Connection, marks: list[int]) -> None:
    """One table at a time, each locked only for its own rewrite."""
    usual = await db.fetchval("SHOW lock_timeout")
    await db.execute(f"SET lock_timeout = {int(PATIENCE_SECONDS * 1000)}")
    with suppress(asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError, asyncpg.DiskFullError):
        for table in _TABLES:
            await db.execute(f"VACUUM FULL {table}")
        await db.execute("DELETE FROM unscrubbed WHERE mark = ANY($1)", marks)
    await db.execute("SELECT set_config('lock_timeout', $1, false)", usual)
