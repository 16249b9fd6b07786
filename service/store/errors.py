"""Failures of the database or of a stored log, which are not the caller's fault."""

from typing import ClassVar

from roundbook.domain.model.refusal import Refused


class Unavailable(Refused):
    """The database cannot do this now. The same request may succeed after `retry_after` seconds."""

    status: ClassVar[int] = 503
    retry_after: ClassVar[int] = 1


class Damaged(Unavailable):
    """One tournament's stored log does not verify or replay, so it is not served."""

    retry_after: ClassVar[int] = 10


class Unusable(Refused):
    """The database cannot be opened, and waiting will not help."""


def unreachable(cause: object) -> Unavailable:
    return Unavailable(
        "database_unavailable",
        f"The database cannot be used just now ({cause}). Try again shortly, with the same Idempotency-Key.",
    )


def disk_full() -> Unavailable:
    return Unavailable("disk_full", "The database's disk is full. Free some space, then try again.")


def too_new(found: int, known: int) -> Unusable:
    return Unusable(
        "newer_data",
        f"This data was written by a newer release of roundbook (schema {found}; this release knows {known}). "
        "Upgrade roundbook. Nothing was changed.",
    )
