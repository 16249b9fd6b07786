"""The bin: a deleted tournament can be restored for 30 days, and is then purged with its automatic backups."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.refusal import Conflict, Unknown
from roundbook.service.runtime.round_backups import RoundBackups
from roundbook.service.store.base import SERVICE, Behind, BinEntry, SideWrite, Store, Whole
from roundbook.service.store.service_rows import add_rows, belonging_to, remove_rows_of
from roundbook.service.store.sqlite import SqliteStore

KEPT_DAYS = 30
KEPT_MS = KEPT_DAYS * 24 * 3600 * 1000


class _Content(Struct, frozen=True):
    """What the bin holds of one tournament.

    It is stored as JSON, so renaming a field here or in its rows needs a migration.
    """

    tournament: Whole
    links: Sequence[SideWrite]


class Bin:
    def __init__(self, store: Store, backups: RoundBackups | None, clock: Callable[[], int]) -> None:
        self._store, self._backups, self._clock = store, backups, clock

    async def entries(self) -> list[BinEntry]:
        """List the tournaments that can still be restored, the last deleted first."""
        return [entry for entry in await self._store.bin_entries() if not self._expired(entry)]

    async def put(self, uuid: str) -> None:
        """Move a tournament here, with its links. Its log is not checked, so a damaged one can go too."""
        links = belonging_to([uuid], await self._store.side_writes(SERVICE, 0))
        while whole := await self._store.snapshot(uuid):
            entry = BinEntry(secrets.token_hex(6), uuid, self._clock(), whole.head.listing)
            with suppress(Behind):  # A command was committed meanwhile, and must be kept too.
                await self._store.move_to_bin(entry, msgspec.json.encode(_Content(whole, links)), whole.head.hash)
                break
        await remove_rows_of(uuid, self._store)

    async def restore(self, key: str, tournament_id: str | None = None) -> str:
        """Bring a tournament back as it was, under its own id or another. Returns that id."""
        entry = await self._find(key)
        if (stored := await self._store.bin_content(entry.entry)) is None:
            raise _not_there()
        content = msgspec.json.decode(stored, type=_Content)
        head = content.tournament.head
        chosen = tournament_id or head.id
        head = replace(head, id=chosen, listing=_with(head.listing, id=chosen))
        try:
            await self._store.add([replace(content.tournament, head=head)])
        except Conflict as conflict:
            raise Conflict(conflict.code, f"{conflict.detail} Nothing was restored.", conflict.field) from None
        links = [replace(row, value=_with(row.value or "{}", tournament=chosen)) for row in content.links]
        await add_rows(links, self._store, overwrite=True)
        await self._store.remove_from_bin([entry.entry], scrub=False)
        return chosen

    @asynccontextmanager
    async def opened(self, key: str) -> AsyncIterator[tuple[Store, str]]:
        """Give a store that holds only this tournament, and its id there, so that someone can be erased in it.

        What is written there goes back into the bin, and the tournament's automatic backups are removed.
        """
        entry = next((each for each in await self._store.bin_entries() if each.entry == key), None)
        if entry is None or (stored := await self._store.bin_content(key)) is None:
            raise _not_there()
        content = msgspec.json.decode(stored, type=_Content)
        with TemporaryDirectory() as folder:
            await (scratch := SqliteStore(Path(folder) / "bin")).open()
            try:
                await scratch.add([content.tournament])
                await add_rows(content.links, scratch)
                yield scratch, content.tournament.head.id
                whole = await scratch.snapshot(entry.uuid) or content.tournament
                changed = _Content(whole, belonging_to([entry.uuid], await scratch.side_writes(SERVICE, 0)))
            finally:
                await scratch.close()
        if self._backups:
            await self._backups.remove(entry.uuid)
        try:
            await self._store.replace_in_bin(
                replace(entry, listing=whole.head.listing), msgspec.json.encode(changed), stored
            )
        except Behind:
            raise Conflict("bin_changed", "It was changed in the bin meanwhile. Erase them again.") from None

    async def purge(self, key: str) -> None:
        await self._purge([await self._find(key)])

    async def purge_copies_of(self, uuid: str) -> None:
        await self._purge([entry for entry in await self._store.bin_entries() if entry.uuid == uuid])

    async def purge_expired(self) -> None:
        await self._purge([entry for entry in await self._store.bin_entries() if self._expired(entry)])

    def _expired(self, entry: BinEntry) -> bool:
        return self._clock() >= entry.deleted_at + KEPT_MS

    async def _find(self, key: str) -> BinEntry:
        if found := next((entry for entry in await self.entries() if entry.entry == key), None):
            return found
        raise _not_there()

    async def _purge(self, entries: Sequence[BinEntry]) -> None:
        """Remove the bin's entries last, so that an interrupted purge can be run again."""
        if not entries:
            return
        # The tournament may have been imported again from an archive.
        held = {head.uuid for head in await self._store.heads()}
        held |= {other.uuid for other in await self._store.bin_entries() if other not in entries}
        for uuid in {entry.uuid for entry in entries} - held:
            await remove_rows_of(uuid, self._store)
            if self._backups:
                await self._backups.remove(uuid)
        await self._store.remove_from_bin([entry.entry for entry in entries], scrub=True)


def _with(document: str, **fields: str) -> str:
    return msgspec.json.encode(msgspec.json.decode(document) | fields).decode()


def _not_there() -> Unknown:
    detail = f"There is no such entry in the bin. It was restored or purged, or its {KEPT_DAYS} days are over."
    return Unknown("unknown_bin_entry", detail)
