"""The register as one replica holds it, and every way to change it."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.service.refusals import TooLarge
from roundbook.service.register.book import Book
from roundbook.service.register.records import FIELDS, Particulars, Record, new_record
from roundbook.service.store.base import Behind, Store
from roundbook.service.store.errors import Unavailable

MOST_RECORDS = 250_000
WORTH_A_THREAD = 500

Changes = Mapping[str, Record | None]
"""New records by their ids. None removes one."""

_decode = msgspec.json.Decoder(Record).decode


class Register:
    """Call `refresh` before reading `book`, since another replica or a restore may have written."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.book = Book()
        self.revision = 0
        self.importing = False
        """True during a slow change, which the desk must not wait for."""
        self._lock = asyncio.Lock()

    def get(self, player: str) -> Record | None:
        return self.book.get(player)

    def resolve(self, player: str, member_id: str = "", name: str = "") -> str | None:
        return self.book.resolve(player, member_id, name)

    async def refresh(self) -> Book:
        """While the database is away, or a long import is being written, the desk reads what was last seen."""
        if not self.importing:
            async with self._lock:
                with suppress(*([Unavailable] if self.revision else [])):
                    await self._catch_up()
        return self.book

    async def knowing(self, *players: str) -> Book:
        """As `refresh`, but if a player is not in the book, it is up to date. Otherwise this raises `Unavailable`."""
        if not all(map((await self.refresh()).get, players)):
            async with self._lock:
                await self._catch_up()
        return self.book

    async def _catch_up(self) -> None:
        revision = await self.store.register_revision()
        if revision == self.revision:
            return
        put_back = revision < self.revision  # A restore or a failover has put the database back.
        rows = await self.store.register_rows(0 if put_back else self.revision)
        if put_back or len(rows) > WORTH_A_THREAD:
            kept = {} if put_back else dict(self.book.records)

            def rebuilt() -> Book:
                records = kept | {row.player: _decode(row.record) if row.record else None for row in rows}
                return Book(filter(None, records.values()))

            self.book = await asyncio.to_thread(rebuilt)
        else:
            for row in rows:
                self.book.put(row.player, _decode(row.record) if row.record else None)
        self.revision = max((row.revision for row in rows), default=revision)

    async def change(self, decide: Callable[[Book], Changes], *, slow: bool = False, scrub: bool = False) -> None:
        """Write what `decide` returns, all or nothing. It is asked again if another replica wrote first.

        A `slow` one runs on a thread, and nothing changes the book meanwhile.
        """

        def encoded() -> dict[str, str | None]:
            known, changes = self.book.records, decide(self.book)
            if len(known) + sum(player not in known for player in changes) > MOST_RECORDS:
                raise TooLarge("register_full", f"The register holds at most {MOST_RECORDS:,} records. Add fewer.")
            return {
                player: msgspec.json.encode(record).decode() if record else None
                for player, record in changes.items()
                if record != known.get(player)
            }

        async with self._lock:
            try:
                while True:
                    await self._catch_up()
                    self.importing = slow
                    rows = await asyncio.to_thread(encoded) if slow else encoded()
                    with suppress(Behind):
                        if rows:
                            await self.store.write_register(self.revision, rows, scrub=scrub)
                        return await self._catch_up()
            finally:
                self.importing = False

    async def add(self, particulars: Particulars, player: str | None = None) -> Record:
        """Add someone. If the id `player` is there already, this is a repeated request and adds nothing."""
        record = new_record(particulars.tidied(), player)
        await self.change(lambda book: {} if record.player in book.records else _checked(book, record))
        return self.book.require(record.player)

    async def edit(self, player: str, changes: Mapping[str, Any]) -> Record:
        def edited(book: Book) -> Changes:
            own, *merged = book.family(book.require(player).player)
            tidy = replace(Particulars(own.name), **changes).tidied()
            given = {field: getattr(tidy, field) for field in FIELDS if field in changes}
            # A field that is emptied would otherwise show again from a record that was merged in.
            emptied = {field: value for field, value in given.items() if value in ("", None)}
            return _checked(book, own.changed(given)) | {each.player: each.changed(emptied) for each in merged}

        await self.change(edited)
        return self.book.require(player)

    async def merge(self, player: str, other: str) -> Record:
        """Have `player` stand for `other` too. No tournament's log changes."""

        def merged(book: Book) -> Changes:
            kept, gone = book.require(player).player, book.require(other, "other").player
            if player == other:
                raise Refused("same_player", "That is the same record. Choose the other one.", "other")
            return {} if kept == gone else {gone: replace(book.records[gone], merged_into=kept)}

        await self.change(merged)
        return self.book.require(player)

    async def part(self, player: str) -> Record:
        """Make a record that was merged into another a player of its own again."""

        def parted(book: Book) -> Changes:
            book.require(player)
            return {player: replace(book.records[player], merged_into="")}

        await self.change(parted)
        return self.book.require(player)

    async def remove(self, players: Collection[str]) -> None:
        """Remove these players and all that was merged into them, leaving no copy in the database's files."""

        def removed(book: Book) -> Changes:
            survivors = filter(None, map(book.survivor, players))
            return {each.player: None for survivor in survivors for each in book.family(survivor)}

        await self.change(removed, scrub=True)


def _checked(book: Book, record: Record) -> dict[str, Record | None]:
    """Refuse a new number that is somebody else's."""
    old = book.records.get(record.player)
    for field in ("member_id", "fide_id"):
        number = getattr(record, field)
        others = [each for each in book.holders(number) if each != record.player]
        if others and number != getattr(old, field, None):
            detail = f"{book.require(others[0]).name} has the number {number}. Edit that player, or merge the two."
            raise Conflict("number_taken", detail, field)
    return {record.player: record}
