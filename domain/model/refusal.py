"""The ways in which a command or a question is turned down."""

from typing import ClassVar


class Refused(Exception):
    """Against the rules. `code` is stable; `detail` names the cause and the mend; `field` is the input at fault."""

    status: ClassVar[int] = 422

    def __init__(self, code: str, detail: str, field: str | None = None) -> None:
        super().__init__(code, detail, field)
        self.code, self.detail, self.field = code, detail, field
        self.command: int | None = None
        """Which command of a batch was refused, counted from 0."""

    def __str__(self) -> str:
        return self.detail


class Malformed(Refused):
    """Not in the form that was asked for."""

    status = 400


class Forbidden(Refused):
    """Beyond what the sender's role allows."""

    status = 403


class Unknown(Refused):
    """Names something that does not exist."""

    status = 404


class Conflict(Refused):
    """At odds with what is already recorded."""

    status = 409
