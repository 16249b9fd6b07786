"""Chooses between the two stores."""

from pathlib import Path

from roundbook.service.store.base import Store


def open_store(where: str | Path) -> Store:
    """The store for a PostgreSQL URL, or for the path of an SQLite file. It connects when its `open` is awaited."""
    if isinstance(where, Path):
        from roundbook.service.store.sqlite import SqliteStore

        return SqliteStore(where)
    from roundbook.service.store.postgres import PostgresStore

    return PostgresStore(where)
