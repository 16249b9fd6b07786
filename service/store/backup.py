"""Backups. A backup is one SQLite file in the default store's own layout, whichever store it was taken from."""

import asyncio
import json
import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from roundbook.domain.model.refusal import Conflict, Malformed
from roundbook.service.store import sqlite_file
from roundbook.service.store.base import SERVICE, Behind, Head, RegisterRow, SideWrite, Store
from roundbook.service.store.chain import Broken
from roundbook.service.store.ledger import load
from roundbook.service.store.service_rows import add_rows, belonging_to, tournament_of
from roundbook.service.store.sqlite import SqliteStore

UNFINISHED = ".unfinished-"


async def back_up(store: Store, path: Path, uuids: Sequence[str] | None = None) -> list[Head]:
    """Copy the given tournaments, or all, each as it was at one instant. The file appears whole or not at all.

    Only a backup of all tournaments holds the service's own links and screens, and the register, so any other can be
    handed to someone else.
    """
    rows = await store.side_writes(SERVICE, 0)
    players = await store.register_rows(0) if uuids is None else []
    if uuids is None:
        uuids = [head.uuid for head in await store.heads()]
    else:
        rows = belonging_to(uuids, rows)
    with TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as folder:
        draft = Path(folder) / "backup"
        async with _opened(draft) as copy:
            for uuid in uuids:
                if whole := await store.snapshot(uuid):
                    await copy.add([whole])
            await add_rows(rows, copy)
            await _add_players(players, copy)
            heads = await copy.heads()
        await asyncio.to_thread(_put_in_place, draft, path)
    return heads


class Restored(Struct, frozen=True):
    heads: list[Head]
    withheld: bool
    """Whether links for all tournaments, or screens, were in the file and were left out."""


async def restore(path: Path, store: Store, *, replace: bool = False, whole_service: bool = False) -> Restored:
    """Verify a backup's tournaments and add them to a store, all or none. The backup itself is not changed.

    A backup in format 1 holds all its service's links and screens, even if it is of chosen tournaments, and nothing
    tells the two kinds apart. So only what is confined to its own tournaments is taken, unless `whole_service`.
    """
    with TemporaryDirectory() as folder:
        scratch = Path(folder) / "backup"  # an older release's backup is migrated here
        version = await asyncio.to_thread(_copy, path, scratch)
        async with _opened(scratch) as backup:
            heads = await backup.heads()
            for head in heads:
                try:
                    await load(backup, head)
                except Broken as broken:
                    detail = f'The backup of "{head.id}" is damaged. {broken} Nothing was restored.'
                    raise Malformed("damaged_backup", detail) from broken
            tournaments = [whole for head in heads if (whole := await backup.snapshot(head.uuid))]
            rows, players = await backup.side_writes(SERVICE, 0), await backup.register_rows(0)
    uuids, withheld = {head.uuid for head in heads}, False
    if version == 1 and not whole_service:
        own = [*belonging_to(uuids, rows), *_screens_of(heads, rows)]
        withheld = any(_still_in_use(row) and tournament_of(row) is None and row not in own for row in rows)
        rows = own
    try:
        await store.add(tournaments, replace=replace)
    except Conflict as conflict:
        ids = {head.id for head in heads}
        held = ", ".join(f'"{head.id}"' for head in await store.heads() if head.id in ids or head.uuid in uuids)
        detail = f"The database already holds {held}. Nothing was restored. Restore elsewhere, or add --replace."
        raise Conflict(conflict.code, detail) from None
    await add_rows(rows, store)
    await _add_players(players, store, overwrite=replace)
    return Restored(heads, withheld)


async def _add_players(rows: Sequence[RegisterRow], store: Store, *, overwrite: bool = False) -> None:
    """Add records to a store's register. One that has been erased there stays erased, even with `overwrite`."""
    while True:
        present = await store.register_rows(0)
        kept = {row.player for row in present if row.record is None or not overwrite}
        with suppress(Behind):
            if missing := {row.player: row.record for row in rows if row.player not in kept}:
                await store.write_register(max((row.revision for row in present), default=0), missing)
            return


def _screens_of(heads: Sequence[Head], rows: Sequence[SideWrite]) -> list[SideWrite]:
    """The screens of format 1 that show no other tournaments than these."""
    ids = {head.id for head in heads}
    screens = ((row, json.loads(row.value)) for row in rows if row.side_table == "screens" and row.value)
    return [row for row, programme in screens if all(slot["tournament"] in ids for slot in programme["slots"])]


def _still_in_use(row: SideWrite) -> bool:
    """Whether a row of format 1 is a screen or a link that has been neither removed nor revoked."""
    fields = json.loads(row.value or "{}") if row.side_table in ("screens", "links") else {}
    return bool(fields) and not fields.get("revoked_at")


def narrow(path: Path) -> None:
    """Remove whatever belongs to other tournaments, such as their links, from an automatic backup in format 1."""
    written = path.stat()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        if db.execute("PRAGMA user_version").fetchone() != (1,):
            return
        db.execute("PRAGMA secure_delete = ON")
        own = "SELECT 1 FROM tournaments WHERE uuid = json_extract(value, '$.tournament_uuid')"
        if db.execute(f"DELETE FROM notes WHERE owner = '' AND NOT EXISTS ({own})").rowcount:
            last = "SELECT coalesce(max(sequence), 0) FROM notes WHERE owner = ''"
            db.execute(f"UPDATE notebooks SET sequence = ({last}) WHERE owner = ''")
            db.execute("VACUUM")
    os.utime(path, ns=(written.st_atime_ns, written.st_mtime_ns))  # backups are ordered by this time


@asynccontextmanager
async def _opened(path: Path) -> AsyncIterator[Store]:
    store = SqliteStore(path)
    await store.open()
    try:
        yield store
    finally:
        await store.close()


def _put_in_place(draft: Path, path: Path) -> None:
    for journal in (Path(f"{path}-wal"), Path(f"{path}-journal")):
        if journal.exists():  # SQLite would apply it to the backup
            raise Conflict(
                "file_in_use", f"{journal} belongs to a database that is open or crashed. Name another file."
            )
    with closing(sqlite3.connect(draft)) as db:
        db.execute("PRAGMA fullfsync = ON")  # on macOS, `os.fsync` stops at the drive's cache
        db.execute("PRAGMA journal_mode = DELETE")  # one file, which can be read from a read-only medium
    draft.chmod(0o600)  # it holds personal details
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot flush one
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _copy(path: Path, scratch: Path) -> int:
    """Returns the version of the file's schema."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
            if not (version := sqlite_file.version(source, path)):
                raise sqlite3.DatabaseError("it is empty")
            if (verdict := source.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            with closing(sqlite3.connect(scratch)) as target:
                source.backup(target)
            return version
    except sqlite3.DatabaseError as error:
        detail = (
            f"{path} cannot be read as a backup ({error}). Give a file that `roundbook backup` wrote; "
            "for an archive, use `roundbook import`."
        )
        raise Malformed("not_a_backup", detail) from error
