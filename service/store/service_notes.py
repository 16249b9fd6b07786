"""The service's own shelves as stored rows, for moving a tournament's links along with the tournament."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress

from msgspec.structs import replace

from roundbook.service.store.base import SERVICE, Behind, SideWrite, Store


def tournament_of(note: SideWrite) -> str | None:
    """The UUID of the one tournament that a note is for, as a link may be. None if it is the whole service's."""
    fields = json.loads(note.value or "null")
    return fields.get("tournament_uuid") if isinstance(fields, dict) else None


def belonging_to(uuids: Collection[str], notes: Sequence[SideWrite]) -> list[SideWrite]:
    return [note for note in notes if tournament_of(note) in uuids]


async def add_notes(notes: Sequence[SideWrite], store: Store, *, overwrite: bool = False) -> None:
    """Unless told to overwrite, what the store has stays, so a restore does not revive a revoked organiser."""
    while True:
        present = await store.notes(SERVICE, 0)
        keys = set() if overwrite else {(note.side_table, note.key) for note in present}
        missing = [note for note in notes if (note.side_table, note.key) not in keys]
        with suppress(Behind):
            for sequence, note in enumerate(missing, present[-1].sequence + 1 if present else 1):
                await store.write_side(SERVICE, replace(note, sequence=sequence))
            return


async def remove_notes_of(uuid: str, store: Store) -> None:
    own = belonging_to([uuid], await store.notes(SERVICE, 0))
    await add_notes([replace(note, value=None) for note in own], store, overwrite=True)
