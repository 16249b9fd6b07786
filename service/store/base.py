"""The one interface behind which SQLite and PostgreSQL stand. A store keeps rows, and knows no rules.

Every method is one transaction, durable when it returns, and raises `Unavailable` on database trouble. A write that
raised `Unavailable` may still have been committed.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from msgspec import Struct

from roundbook.domain.model.refusal import Conflict
from roundbook.service.store.chain import Sealed

SERVICE = ""
"""The owner of the side tables that belong to no tournament."""
REMOVED_KEYS = ""
"""A removed key stays stored, for replicas to read. Removing this key deletes all such rows of its side table."""


class Head(Struct, frozen=True):
    """A tournament's own row: where its chain ends, and its `Listing` as JSON."""

    uuid: str
    id: str
    position: int
    hash: str
    listing: str


class Answer(Struct, frozen=True, gc=False):
    """What an idempotency key led to: the events from `first` to `last`, or none if `first` is the greater.

    It holds no text of the request, only a digest, and an erasure removes that too.
    """

    key: str
    fingerprint: str | None
    first: int
    last: int


class SideWrite(Struct, frozen=True, gc=False):
    """One write to a side table.

    No value means that the key was removed. Unless `lasting`, it replaces earlier writes.
    """

    sequence: int
    time: int
    side_table: str
    key: str
    value: str | None
    lasting: bool


class Batch(Struct, frozen=True):
    """One commit. It moves the chain's end from the hash `after` to `head`, and may be empty."""

    after: str
    head: Head
    records: Sequence[Sealed]
    answers: Sequence[Answer]
    erases: Sequence[int] = ()


class Whole(Struct, frozen=True):
    """Everything that is stored of one tournament."""

    head: Head
    records: Sequence[Sealed]
    answers: Sequence[Answer] = ()
    side_writes: Sequence[SideWrite] = ()

    @property
    def last_side_write(self) -> int:
        return self.side_writes[-1].sequence if self.side_writes else 0


class BinEntry(Struct, frozen=True):
    """A deleted tournament, less its content. `entry` is a key of its own, since one UUID can be deleted twice."""

    entry: str
    uuid: str
    deleted_at: int
    listing: str


class RegisterRow(Struct, frozen=True, gc=False):
    """One record of the register as JSON. A removed one keeps its row, so that replicas and restores know of it."""

    player: str
    revision: int
    record: str | None


class Pulse(Struct, frozen=True):
    """Whether the database takes writes, and each owner's last hash and the number of its last side write."""

    writable: bool
    ends: dict[str, tuple[str, int]]


class Behind(Exception):
    """Someone else wrote first, and nothing was written: catch up and decide again."""


def taken(head: Head, holder: str) -> Conflict:
    """Make the refusal for a new tournament whose id or UUID already belongs to the tournament `holder`."""
    if holder == head.id:
        return Conflict("tournament_exists", f"There is already a tournament {head.id!r}. Choose another id.", "id")
    return Conflict("tournament_exists", f"This tournament is already here, as {holder!r}. Delete that one first.")


class Store(Protocol):
    async def open(self) -> None:
        """Connect and migrate. Raises `Unusable` for what waiting will not mend, such as a newer release's data."""

    async def close(self) -> None: ...

    async def heads(self) -> list[Head]:
        """Every tournament, in the order of their ids."""

    async def head(self, tournament_id: str) -> Head | None: ...

    async def add(self, tournaments: Sequence[Whole], *, replace: bool = False) -> None:
        """Store new tournaments, all or none. One whose id or UUID is taken is a `Conflict`, unless it may replace."""

    async def delete(self, uuid: str) -> None: ...

    async def move_to_bin(self, entry: BinEntry, content: bytes, end: str) -> None:
        """Delete a tournament and keep `content` in its place, or raise `Behind` if its chain does not end at `end`."""

    async def bin_entries(self) -> list[BinEntry]:
        """List the bin's entries, the last deleted first."""

    async def bin_content(self, entry: str) -> bytes | None: ...

    async def replace_in_bin(self, entry: BinEntry, content: bytes, before: bytes) -> None:
        """Give an entry another listing and content, and leave no copy of the old in the database's files.

        Raises `Behind` if the entry no longer holds `before`.
        """

    async def remove_from_bin(self, entries: Sequence[str], *, scrub: bool) -> None:
        """With `scrub`, the database's files are rewritten too, so that no old copy of any row is left in them."""

    async def append(self, batch: Batch) -> None:
        """Commit a batch, or raise `Behind` if the chain no longer ends at `batch.after` or a key is taken.

        An empty batch proves that the writer's state is current, and as durable as anything it could write.
        """

    def turn(self, uuid: str) -> AbstractAsyncContextManager[None]:
        """Hold other replicas' appends back until this one has made its own.

        This is for fairness, and safety never needs it.
        """

    async def records(self, uuid: str, after: int, limit: int) -> list[Sealed]:
        """The records at the `limit` positions that follow `after`."""

    async def answers(self, uuid: str, keys: Sequence[str]) -> list[Answer]: ...

    async def side_writes(self, owner: str, after: int) -> list[SideWrite]: ...

    async def write_side(self, owner: str, row: SideWrite) -> None:
        """Commit a side write, or raise `Behind` if its sequence number is not the owner's next."""

    async def register_revision(self) -> int:
        """The number of the register's last write, or 0."""

    async def register_rows(self, after: int) -> list[RegisterRow]:
        """The rows that were written since a revision."""

    async def write_register(self, after: int, records: Mapping[str, str | None], *, scrub: bool = False) -> None:
        """Write records by their ids as the next revision, or raise `Behind` if `after` is not the last."""

    async def pulse(self, owners: Sequence[str]) -> Pulse: ...

    async def listen(self, hint: Callable[[str], None]) -> None:
        """Have `hint` called with an owner when another service writes to it, where the database can.

        Hints can be lost, so poll as well. Call this again now and then: it mends a lost connection.
        """

    async def snapshot(self, uuid: str) -> Whole | None:
        """One tournament as it was at one instant, while writes go on."""
