"""The ways in which a command or a question is turned down."""

from typing import ClassVar

from roundbook.domain.model.phrases import Words


class Refused(Exception):
    """Against the rules. `code` is stable; `detail` names the cause and the mend; `field` is the input at fault."""

    status: ClassVar[int] = 422

    def __init__(self, code: str, detail: Words, field: str | None = None) -> None:
        super().__init__(code, detail, field)
        self.code, self.field = code, field
        self.said = detail
        """A phrase if a player can meet it, with any names as text. Otherwise it is English."""
        self.command: int | None = None
        """Which command of a batch was refused, counted from 0."""

    @property
    def detail(self) -> str:
        return str(self.said)

    @detail.setter
    def detail(self, english: str) -> None:
        self.said = english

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
