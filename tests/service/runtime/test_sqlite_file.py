"""What the store and its backups assume of SQLite."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from roundbook.domain.model.refusal import Conflict
from roundbook.service.store import sqlite_file
from roundbook.service.store.backup import back_up
from roundbook.service.store.base import Batch, Head, Whole
from roundbook.service.store.connect import open_store
from roundbook.service.store.errors import Unavailable, Unusable

HEAD = Head("uuid", "club", 0, "hash", "{}")


@pytest.fixture
async def store(tmp_path):
    store = open_store(tmp_path / "db")
    await store.open()
    await store.add([Whole(HEAD, [])])
    yield store
    await store.close()


def connected(path, factory=sqlite3.Connection):
    return closing(sqlite3.connect(path, isolation_level=None, factory=factory))


async def test_the_first_answer_after_a_start_writes_to_the_log_even_if_nothing_changes(store, tmp_path):
    before = (tmp_path / "db-wal").stat().st_size

    await store.append(Batch(HEAD.hash, HEAD, [], []))

    assert (tmp_path / "db-wal").stat().st_size > before


async def test_commits_are_flushed_in_either_journal_mode(tmp_path):
    lane = sqlite_file.ConnectionThread(tmp_path / "db")
    settings = await lane.run(
        lambda db: [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    )
    await lane.close()

    assert settings == [3, 1]  # EXTRA, and on


async def test_a_read_that_comes_while_the_store_closes_is_refused_in_the_usual_way(store):
    _, late = await asyncio.gather(store.close(), store.head("club"), return_exceptions=True)

    assert isinstance(late, Unavailable)


def test_a_commit_that_fails_leaves_no_transaction_for_the_next_write_to_join(tmp_path):
    with connected(tmp_path / "db") as db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("CREATE TABLE t (id PRIMARY KEY, parent REFERENCES t DEFERRABLE INITIALLY DEFERRED)")
        with pytest.raises(sqlite3.IntegrityError), sqlite_file.transaction(db):
            db.execute("INSERT INTO t VALUES (1, 2)")

        assert (db.in_transaction, db.execute("SELECT * FROM t").fetchall()) == (False, [])


async def test_a_scrub_keeps_the_mark_of_an_erasure_that_another_service_made_meanwhile(store):
    class Overtaken(sqlite3.Connection):
        def execute(self, statement, *parameters):
            if statement.startswith("DELETE"):
                sqlite_file.scrub(other)
                other.execute("INSERT INTO unscrubbed VALUES ('later')")
            return super().execute(statement, *parameters)

    with connected(store.path) as other, connected(store.path, Overtaken) as db:
        other.execute("INSERT INTO unscrubbed VALUES ('earlier')")
        sqlite_file.scrub(db)

        assert other.execute("SELECT * FROM unscrubbed").fetchall() == [("later",)]


def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))

    with connected(tmp_path / "db") as db, pytest.raises(Unusable, match=r"3\.38"):
        sqlite_file.prepare(db, tmp_path / "db")


async def test_a_backup_is_not_put_beside_the_journal_of_another_database(store, tmp_path):
    with connected(tmp_path / "other") as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("CREATE TABLE kept (n)")
        before = (tmp_path / "other").stat().st_ino

        with pytest.raises(Conflict, match="other-wal"):
            await back_up(store, tmp_path / "other")

        assert (tmp_path / "other").stat().st_ino == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot flush a folder")
async def test_a_backup_is_flushed_and_then_its_name(store, tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(os.fstat(file).st_ino))

    await back_up(store, tmp_path / "saved")

    assert flushed == [(tmp_path / "saved").stat().st_ino, tmp_path.stat().st_ino]
