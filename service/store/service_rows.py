"""The service's side tables as stored rows, for moving a tournament's links along with the tournament."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress

from msgspec.structs import replace

from roundbook.service.store.base import SERVICE, Behind, SideWrite, Store


def tournament_of(row: SideWrite) -> str | None:
    """Return the UUID of the tournament that a row, such as a link, is for. None means the whole service."""
    fields = json.loads(row.value or "null")
    return fields.get("tournament_uuid") if isinstance(fields, dict) else None


def belonging_to(uuids: Collection[str], rows: Sequence[SideWrite]) -> list[SideWrite]:
    return [row for row in rows if tournament_of(row) in uuids]


async def add_rows(rows: Sequence[SideWrite], store: Store, *, overwrite: bool = False) -> None:
    """Add rows.

    Without `overwrite`, existing keys keep their values, so that a restore does not revive a revoked link.
    """
    while True:
        present = await store.side_writes(SERVICE, 0)
        keys = set() if overwrite else {(row.side_table, row.key) for row in present}
        missing = [row for row in rows if (row.side_table, row.key) not in keys]
        with suppress(Behind):
            for sequence, row in enumerate(missing, present[-1].sequence + 1 if present else 1):
                await store.write_side(SERVICE, replace(row, sequence=sequence))
            return


async def remove_rows_of(uuid: str, store: Store) -> None:
    own = belonging_to([uuid], await store.side_writes(SERVICE, 0))
    await add_rows([replace(row, value=None) for row in own], store, overwrite=True)
