"""FIDE's list as an SQLite file of its own, indexed for searching.

It is kept apart from the service's database, so that loading it holds no lock there and backups stay small.
"""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import starmap
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from roundbook.service.formats.fide import KINDS, FideReader, Rated
from roundbook.service.register.spelling import spellings, words

READING = 0.75
"""About how much of the work is done once the file has been read."""
_REPORT_EVERY = 10_000
_COLUMNS = ", ".join(Rated._fields)
_ID = 2**32 - 1

# The index gives its rows in the order of their keys. With the rating in the key's high bits, the strongest of a
# name come first, and a search stops after a few rows however many match.
_KEY = "(4000 - coalesce(nullif(standard, 0), max(rapid, blitz))) << 32 | fide_id"


class Edition(Struct, frozen=True):
    """The list that is loaded."""

    file: str
    loaded_at: Annotated[int, Meta(description="Milliseconds since 1970.")]
    players: int
    kinds: Annotated[list[str], Meta(description="The ratings that it has: standard, rapid or blitz.")]
    left_out: Annotated[int, Meta(description="Lines that could not be read.")]


def build(source: Path, name: str, target: Path, progress: Path, now: int) -> Edition:
    """Write the index of a list to a new file, noting in `progress` the share done. It runs in a worker."""
    reader = FideReader(source, name)

    def rows() -> Iterator[tuple[object, ...]]:
        for count, each in enumerate(reader.players()):
            if not count % _REPORT_EVERY:
                progress.write_text(str(READING * reader.progress()))
            yield *each, " ".join(word for spelling in spellings(each.name) for word in spelling)

    with closing(sqlite3.connect(target)) as db:
        db.executescript(f"""
            PRAGMA journal_mode = OFF;
            PRAGMA cache_size = -32000;
            CREATE TABLE players (fide_id INTEGER PRIMARY KEY, {", ".join(Rated._fields[1:])});
            CREATE VIRTUAL TABLE names USING fts5(words, content='', detail=none, columnsize=0, prefix='1 2 3');
            CREATE TABLE edition (edition);
        """)
        # Rows are gathered in the file's order and then sorted, which is far quicker than inserting at random.
        db.execute("ATTACH ? AS scratch", (f"{target}-scratch",))
        db.executescript(f"PRAGMA scratch.journal_mode = OFF; CREATE TABLE scratch.lines ({_COLUMNS}, words)")
        db.executemany(f"INSERT INTO lines VALUES ({'?, ' * len(Rated._fields)}?)", rows())
        db.execute(f"INSERT OR REPLACE INTO players SELECT {_COLUMNS} FROM lines ORDER BY fide_id")
        progress.write_text(str((1 + READING) / 2))
        db.execute(f"INSERT INTO names (rowid, words) SELECT {_KEY}, words FROM lines GROUP BY 1 ORDER BY 1")
        count, *best = db.execute("SELECT count(*), max(standard), max(rapid), max(blitz) FROM players").fetchone()
        kinds = [kind for kind, rating in zip(KINDS, best, strict=True) if rating]
        edition = Edition(reader.name, now, count, kinds, reader.left_out)
        db.execute("INSERT INTO edition VALUES (?)", (msgspec.json.encode(edition),))
        db.commit()
    return edition


def edition(db: sqlite3.Connection) -> Edition:
    return msgspec.json.decode(db.execute("SELECT edition FROM edition").fetchone()[0], type=Edition)


def look_up(db: sqlite3.Connection, ids: Collection[int]) -> list[Rated]:
    query = f"SELECT {_COLUMNS} FROM players WHERE fide_id IN (SELECT value FROM json_each(?))"
    return list(starmap(Rated, db.execute(query, (msgspec.json.encode(list(ids)).decode(),))))


def search(db: sqlite3.Connection, query: str, limit: int) -> list[Rated]:
    """The player with this id, or the strongest who have a word that begins with each one typed."""
    if not words(query):
        return []
    if (number := id_in(query)) is not None:
        return look_up(db, [number])
    either = " OR ".join("(" + " ".join(f'"{word}"*' for word in each[:8]) + ")" for each in spellings(query))
    keys = db.execute("SELECT rowid FROM names WHERE names MATCH ? ORDER BY rowid LIMIT ?", (either, limit))
    ids = list(dict.fromkeys(key & _ID for (key,) in keys))
    return sorted(look_up(db, ids), key=lambda each: ids.index(each.fide_id))


def id_in(text: str) -> int | None:
    """The FIDE id that a text can be."""
    digits = text.replace(" ", "")
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= 12 else None
