"""Throw-away databases of both kinds, and halls on them."""

import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest

from tests.support import needs
from tests.support.postgres import Postgres, binaries

STORES = ["sqlite", "postgres"]


def need_postgres():
    if binaries() is None:
        needs.missing("PostgreSQL is not installed")


def as_format_1(backup, without=""):
    """Make a backup of a whole service into one as format 1 wrote it, with a tournament left out if one is named."""
    with closing(sqlite3.connect(backup)) as db:
        db.execute("DELETE FROM tournaments WHERE id = ?", [without])
        db.executescript("DELETE FROM events WHERE tournament NOT IN (SELECT uuid FROM tournaments);")
        with closing(sqlite3.connect(":memory:")) as first:
            first.executescript((files("roundbook.migrations") / "sqlite" / "0001_log.sql").read_text())
            tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name"
            later = [row for row in db.execute(tables).fetchall() if row not in first.execute(tables).fetchall()]
        db.executescript(
            "".join(f"DROP TABLE IF EXISTS {name};" for (name,) in later) + "PRAGMA user_version = 1; VACUUM"
        )


def files_holding(text, database, request):
    """The files that hold a text, in an SQLite file's folder or among a PostgreSQL database's tables."""
    if isinstance(database, str):
        server = request.getfixturevalue("postgres")
        server.sql("CHECKPOINT")
        folder = (
            server.data
            / "base"
            / server.sql("SELECT oid FROM pg_database WHERE datname = current_database()", database)
        )
    else:
        folder = database.parent
    return [path for path in folder.rglob("*") if path.is_file() and text.lower().encode() in path.read_bytes().lower()]


@pytest.fixture(scope="session")
def postgres():
    """One server for the whole run. A test that harms a server starts its own."""
    need_postgres()
    with Postgres() as server:
        yield server.create()


@pytest.fixture(params=STORES)
def database(request, tmp_path):
    """An empty database, as `open_store` takes it: a path or a URL."""
    if request.param == "sqlite":
        return tmp_path / "roundbook.sqlite3"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
async def workers():
    from roundbook.service.runtime.workers import Workers

    workers = Workers(2)
    yield workers
    await workers.close()


@pytest.fixture
async def open_hall(workers):
    """Opens halls, each like a replica of its own, and closes them after the test."""
    from roundbook.service.runtime.tournaments import Tournaments
    from roundbook.service.store.connect import open_store

    halls = []

    async def open_one(where, wrap=lambda store: store, **options):
        tournaments = Tournaments(wrap(open_store(where)), workers, **options)
        await tournaments.open()
        halls.append(tournaments)
        return tournaments

    yield open_one
    for tournaments in halls:
        await tournaments.close()


@pytest.fixture
async def tournaments(database, open_hall):
    return await open_hall(database)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the fault tests and the simulations at full length.")


@pytest.fixture(scope="session")
def long(request):
    return request.config.getoption("--long")
