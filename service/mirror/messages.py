"""What the hall and its mirror say to each other.

Every answer says what the mirror holds, and every push is what comes after that. So neither side has to remember the
other, and an outage, a lost answer or a restart is no special case.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.service.settings import MEGABYTE
from roundbook.service.store.chain import Sealed
from roundbook.service.wall_clock import MOST_LEAPS

MOST_BYTES = 16 * MEGABYTE
"""The largest push. A longer backlog is sent in several."""
MOST_STREAM_WRITES = 200
"""The most writes to side streams in one push, since each is a commit of its own."""

Time = Annotated[int, Meta(ge=0, le=2**47, description="Milliseconds since 1970, by the hall's clock.")]
SideKey = Annotated[str, Meta(max_length=400, pattern=r"^[^\x00]*$")]
Tables = dict[str, dict[SideKey, str]]
"""Whole side tables by name. Each maps its keys to JSON text."""


class StreamWrite(Struct, frozen=True, gc=False):
    """One write to a side stream, such as a rally of a live score."""

    time: Time
    stream: str
    key: SideKey
    value: str | None


class Push(Struct, frozen=True):
    """With no records, tables or stream writes, it only asks what the mirror holds."""

    uuid: Annotated[str, Meta(pattern=r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$(?!\n)")]
    time: Time
    position: Annotated[int, Meta(ge=1, description="Where the hall's log ends.")]
    hash: Annotated[str, Meta(description="The hash there.")]
    known: Annotated[
        tuple[int, str] | None, Meta(description="The position that the mirror last gave, and the hall's hash there.")
    ] = None
    records: Sequence[Sealed] = ()
    tables: Tables = {}
    stream: Annotated[Sequence[StreamWrite], Meta(max_length=MOST_STREAM_WRITES)] = ()
    turn: Annotated[
        tuple[SideKey, int] | None, Meta(description="The sender's random name and count, which show a late push.")
    ] = None
    leaps: Annotated[
        tuple[tuple[Time, Time], ...],
        Meta(max_length=MOST_LEAPS, description="To what time, and by how much, the hall's clock has leapt forward."),
    ] = ()


class Held(Struct, frozen=True):
    """What the mirror holds of a tournament."""

    position: Annotated[int, Meta(ge=0, description="Where the log that it shows ends.")]
    received: Annotated[int, Meta(ge=0, description="The same, with what it keeps back until the rest has come.")]
    tables: Annotated[dict[str, str], Meta(description="A digest of each side table that is not empty.")]
    stream: Annotated[StreamWrite | None, Meta(description="The last write to a side stream.")]
    token: Annotated[str | None, Meta(description="For an organiser: a link for mirroring, to use from now on.")] = None


class Handover(Struct, frozen=True):
    """All that the mirror holds of a tournament, and the link with which its new hall goes on feeding it."""

    uuid: str
    records: Sequence[Sealed]
    tables: Tables
    stream: Sequence[StreamWrite]
    token: str


class MirrorState(Struct, frozen=True, kw_only=True):
    """How a tournament's mirror stands."""

    state: Literal["off", "current", "behind", "refused"]
    position: Annotated[int | None, Meta(description="What the mirror holds; null until it has answered.")] = None
    url: Annotated[str | None, Meta(description="The mirror's address, for a tournament that is run here.")] = None
    detail: Annotated[str, Meta(description="Why it is behind or refused, and the mend.")] = ""
    read_only: Annotated[bool, Meta(description="Whether this service is the mirror.")] = False
