"""What officials have decided or posted, beside the results."""

from typing import Literal

from msgspec import Struct


class Adjustment(Struct, frozen=True):
    """A penalty, a bonus or (in round 0) a carry-over."""

    entrant: int
    points: int
    round: int
    position: int
    reason: str = ""


class Order(Struct, frozen=True):
    """Entrants from first to last, as lots or a play-off placed them once `round` rounds were published."""

    kind: Literal["lots", "playoff"]
    entrants: tuple[int, ...]
    round: int
    position: int


class Announcement(Struct, frozen=True):
    position: int
    time: int
    text: str


class Dispute(Struct, frozen=True, kw_only=True):
    number: int
    entrants: tuple[int, ...]
    match: str | None
    position: int
    grounds: str = ""
    status: Literal["open", "upheld", "rejected"] = "open"
    decided_at: int | None = None
    reasons: str = ""


class PostedRow(Struct, frozen=True, array_like=True):
    """One row of a publication. Values are exact, as text such as `5/2`, in the order of its criteria."""

    entrant: int
    rank: int | None
    values: tuple[str | None, ...]


class Publication(Struct, frozen=True, kw_only=True):
    """Standings as they were posted, and the release of roundbook that computed them."""

    position: int
    time: int
    after_round: int
    final: bool
    release: str
    criteria: tuple[str, ...]
    rows: tuple[PostedRow, ...]
