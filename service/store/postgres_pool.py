"""Connections to PostgreSQL: the pool, its failures, migration, and the connection that listens."""

import asyncio
import re
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg
import structlog

from roundbook import migrations
from roundbook.service.store import errors

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.Connection[asyncpg.Record] | asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

CHANNEL = "roundbook"
CONNECTIONS = 10
SECONDS = 5.0
"""How long an everyday statement may take, connecting included, before the database counts as away."""
MIGRATION_SECONDS = 300

_MIGRATION_LOCK = int.from_bytes(b"RdBk")
TROUBLE = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_MISTAKES = (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError, asyncpg.PostgresSyntaxError)
_MISCONFIGURED = (
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.InsufficientPrivilegeError,
    asyncpg.DuplicateTableError,
    asyncpg.exceptions.ClientConfigurationError,
)

log = structlog.get_logger()


class Pool:
    def __init__(self, url: str) -> None:
        self._urls = deque(_with_each_host_first(url))
        self._pool: asyncpg.Pool[asyncpg.Record]
        self._listener: asyncpg.Connection[asyncpg.Record] | None = None
        self._listener_is_suspect = False

    async def open(self) -> None:
        self._pool = await asyncpg.create_pool(
            min_size=0, max_size=CONNECTIONS, connect=self._connect, init=_set_up, reset=_keep_settings
        )
        try:
            for _ in range(len(self._urls) - 1):
                with suppress(errors.Unavailable):
                    async with self.connection():
                        break
            async with self.connection(MIGRATION_SECONDS) as db:
                await _migrate(db)
        except BaseException as error:
            self._pool.terminate()
            cause = error.__cause__ or error
            if isinstance(cause, (*_MISCONFIGURED, ValueError)):
                detail = f"The database cannot be opened: {cause}. Check the database URL."
                raise errors.Unusable("cannot_open", detail) from None
            if isinstance(error, errors.Unavailable):
                detail = (
                    f"The database cannot be reached: {str(cause) or 'no answer'}. Check that PostgreSQL is running."
                )
                raise errors.Unavailable(error.code, detail) from None
            raise

    async def close(self) -> None:
        if self._listener:
            self._listener.terminate()
        with suppress(*TROUBLE):
            await asyncio.wait_for(self._pool.close(), SECONDS)

    @asynccontextmanager
    async def connection(self, seconds: float | None = None) -> AsyncIterator[Connection]:
        """A connection for a limited time. Whatever goes wrong with the database comes out as `Unavailable`."""
        db = None
        try:
            async with asyncio.timeout(seconds or SECONDS):
                db = await self._pool.acquire()
                yield db
        except _MISTAKES:
            raise
        except asyncpg.DiskFullError as error:
            raise errors.disk_full() from error
        except asyncpg.ReadOnlySQLTransactionError as error:
            await self._pool.expire_connections()
            raise errors.Unavailable("read_only", "This replica only reads. Send writes to the primary.") from error
        except TROUBLE as error:
            # The other connections are probably dead too, and releasing this one would wait for a silent server.
            _drop(db)
            await self._pool.expire_connections()
            self._listener_is_suspect = True
            # Only the kind of error: its text can hold addresses and user names, and this one reaches the public.
            raise errors.unreachable(type(error).__name__) from error
        finally:
            if db is not None:
                with suppress(*TROUBLE):
                    await self._pool.release(db, timeout=SECONDS)

    @asynccontextmanager
    async def transaction(self, seconds: float, kind: str = "") -> AsyncIterator[Connection]:
        """Run a transaction, and close the connection if it fails.

        asyncpg's own would send ROLLBACK past the time limit.
        """
        async with self.connection(seconds) as db:
            try:
                await db.execute(f"BEGIN {kind}", timeout=SECONDS)
                yield db
                await db.execute("COMMIT")
            except BaseException:
                _drop(db)
                raise

    async def listen(self, heard: Callable[[str], None]) -> None:
        """Listen on a connection of its own, unless that is done already. A standby refuses, and is only polled."""
        if self._listener and not self._listener.is_closed() and not self._listener_is_suspect:
            return
        if self._listener:
            self._listener.terminate()
        self._listener, self._listener_is_suspect = None, False

        def notified(_connection: Any, _pid: int, _channel: str, payload: object) -> None:
            heard(str(payload))

        try:
            async with asyncio.timeout(SECONDS):
                self._listener = await self._connect()
                await self._listener.add_listener(CHANNEL, notified)
        except TROUBLE:
            self._listener_is_suspect = True

    async def _connect(self, *_args: object, **_options: object) -> "asyncpg.Connection[asyncpg.Record]":
        """Connect, starting from the next host after a time-out.

        asyncpg has one time limit for all the hosts in a URL, so a silent first host would hide the rest.
        """
        url = self._urls[0]
        try:
            return await asyncpg.connect(url, timeout=SECONDS * 0.8, server_settings={"application_name": "roundbook"})
        except (TimeoutError, asyncio.CancelledError):
            if self._urls[0] == url:
                self._urls.rotate(-1)
            raise


def _with_each_host_first(url: str) -> list[str]:
    parts = re.fullmatch(r"([^/]*//(?:[^/?]*@)?)([^/?]*)(.*)", url)
    if parts is None:
        return [url]
    before, hosts, after = parts[1], parts[2].split(","), parts[3]
    return [before + ",".join(hosts[first:] + hosts[:first]) + after for first in range(len(hosts))]


def _drop(db: Connection | None) -> None:
    with suppress(asyncpg.InterfaceError):  # it has dropped by itself
        if db is not None:
            db.terminate()


async def _set_up(db: Connection) -> None:
    """Overrule a server that answers before a commit is on its disk and on its synchronous standbys.

    A server does not notice that the client of a waiting statement has hung up, so those need limits of its own.
    """
    await db.execute(
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') NOT IN ('on', 'remote_apply');"
        "SET default_transaction_isolation = 'read committed';"
        f"SET lock_timeout = {int(SECONDS * 1000)};"
        "SET idle_in_transaction_session_timeout = '60s'"
    )


async def _keep_settings(_db: Connection) -> None:
    """Do nothing on release. asyncpg's own reset would cost a round trip, and undo the settings above."""


async def _migrate(db: Connection) -> None:
    scripts = migrations.scripts("postgres")
    if await db.fetchval("SHOW server_encoding") not in ("UTF8", "SQL_ASCII"):
        raise errors.Unusable("cannot_open", "The database cannot hold every name. Create it with ENCODING 'UTF8'.")
    if await db.fetchval("SHOW fsync") == "off":
        log.warning("PostgreSQL runs with fsync off: a power cut can lose acknowledged results")
    if await _version(db, len(scripts)) == len(scripts):
        return  # A standby cannot migrate, so it only checks the version.
    async with db.transaction():
        await db.execute("SET LOCAL lock_timeout = 0")
        await db.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
        await db.execute("CREATE TABLE IF NOT EXISTS migrations (version integer PRIMARY KEY)")
        done = await _version(db, len(scripts))
        for version, script in enumerate(scripts[done:], done + 1):
            await db.execute(script)
            await db.execute("INSERT INTO migrations VALUES ($1)", version)


async def _version(db: Connection, known: int) -> int:
    if not await db.fetchval("SELECT to_regclass('migrations') IS NOT NULL"):
        return 0
    found: int = await db.fetchval("SELECT coalesce(max(version), 0) FROM migrations")
    if found > known:
        raise errors.too_new(found, known)
    return found
