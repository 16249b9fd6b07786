"""The SHA-256 chain over a tournament's events, as docs/log.md describes it. It sees only text, and does no I/O.

A hash covers an envelope, which holds salted digests of the body and the personal details, not the text itself.
So an event can be withheld, or its details erased, and the chain still verifies.
"""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.refusal import Malformed, Refused

START = "0" * 64
"""The hash before the first event."""
SALT_DIGITS = 32
RECEIPT_DIGITS = 24


class Sealed(Struct, frozen=True, gc=False):
    """An event as it is stored. `body` and `details` are the exact JSON text that was digested."""

    position: int
    time: int
    actor: str
    body: str
    body_salt: str
    details: str | None
    details_salt: str | None
    details_digest: str
    hash: str


class Envelope(Struct, frozen=True, gc=False):
    """All that is needed to check an event's link in the chain, and nothing from which to guess the event."""

    position: int
    time: int
    actor: str
    body_digest: str
    details_digest: str
    hash: str


class Broken(Refused):
    """A log is not what was sealed. `position` is the first that is wrong."""

    def __init__(self, position: int, cause: str) -> None:
        super().__init__("broken_log", f"Position {position}: {cause}.")
        self.position, self.cause = position, cause
        self.args = (position, cause)  # Pickling rebuilds the exception from these.


class TooNew(Broken):
    """An event was written by a later release than this one."""


def digest(salt: str, text: str) -> str:
    return sha256(f"{salt}\n{text}".encode()).hexdigest()


def link(uuid: str, position: int, time: int, actor: str, previous: str, body_digest: str, details_digest: str) -> str:
    """An event's hash."""
    text = f"{uuid}\n{position}\n{time}\n{actor}\n{previous}\n{body_digest}\n{details_digest}"
    return sha256(text.encode()).hexdigest()


def envelope(record: Sealed) -> Envelope:
    body_digest = digest(record.body_salt, record.body)
    return Envelope(record.position, record.time, record.actor, body_digest, record.details_digest, record.hash)


def without_details(record: Sealed) -> Sealed:
    """Remove the personal details and their salt.

    With the salt, a name could be found by trying names against the digest.
    """
    return replace(record, details=None, details_salt=None)


def check(uuid: str, records: Sequence[Sealed], after: Sealed | None = None) -> None:
    """Raise `Broken` unless the records continue the chain from `after`, or from its start."""
    position, time, previous = (after.position, after.time, after.hash) if after else (0, 0, START)
    for record in records:
        position += 1
        if record.position != position:
            raise Broken(position, f"the event is missing or out of order (found position {record.position} instead)")
        body, details = digest(record.body_salt, record.body), record.details_digest
        previous = link(uuid, position, record.time, record.actor, previous, body, details)
        if previous != record.hash:
            raise Broken(position, "the hash does not match, so the event was altered or comes from another log")
        if record.details is not None and digest(record.details_salt or "", record.details) != details:
            raise Broken(position, "the personal details were altered")
        if record.time < time:
            raise Broken(position, "the event is dated before the one that it follows")
        time = record.time


class Placed(Protocol):
    @property
    def position(self) -> int: ...
    @property
    def hash(self) -> str: ...


def receipt(record: Placed) -> str:
    """A position and 96 bits of its hash: enough to prove later that the log up to there was not changed."""
    return f"{record.position}-{record.hash[:RECEIPT_DIGITS]}"


def check_receipt(records: Sequence[Sealed], text: str) -> int:
    """The receipt's position, if this log (already checked) bears it out. Forgives capitals and spaces."""
    found = re.fullmatch(rf"([1-9][0-9]{{0,17}})-([0-9a-f]{{{RECEIPT_DIGITS},64}})", "".join(text.lower().split()))
    if not found:
        detail = f"A receipt is a position, a hyphen and {RECEIPT_DIGITS} digits from 0-9 and a-f. {text!r} is not one."
        raise Malformed("bad_receipt", detail, "receipt")
    position = int(found[1])
    if position > len(records):
        raise Broken(len(records) + 1, f"the log ends before the receipt's position {position}, so it was cut short")
    if not records[position - 1].hash.startswith(found[2]):
        raise Broken(position, "the receipt does not match, so the log was rewritten at or before this position")
    return position
