"""Lets only one service use an SQLite file.

Before SQLite 3.51.3, a race between two writing processes can lose commits.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from roundbook.domain.model.refusal import Refused


@contextmanager
def writer_lock(database: Path) -> Iterator[None]:
    """Hold a lock beside the database. It is SQLite's own, so it works on every system and ends with the process."""
    with ExitStack() as stack:
        try:
            database.parent.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(database.with_suffix(".lock"), timeout=2, isolation_level=None)
            stack.enter_context(closing(lock)).execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # A folder that cannot be used at all is reported, in better words, by the store.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                detail = (
                    f"roundbook is running already on {database}. Use that one, stop it, or choose another --data. "
                    "Several services can share a PostgreSQL database, but not an SQLite file."
                )
                raise Refused("database_in_use", detail) from None
        yield
