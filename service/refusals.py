"""The refusals that only a service gives."""

from http import HTTPStatus
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from roundbook.domain.model.language import ENGLISH, Language
from roundbook.domain.model.phrases import Words
from roundbook.domain.model.refusal import Refused


class Unauthorised(Refused):
    """Needs a token, or came with one that is not valid."""

    status = 401


class TooLarge(Refused):
    """Past a limit of size."""

    status = 413


class TooMany(Refused):
    """Past a limit of rate. It may be sent again after `retry_after` seconds."""

    status = 429

    def __init__(self, code: str, detail: Words, retry_after: int) -> None:
        super().__init__(code, detail)
        self.retry_after = retry_after


class WithStatus(Refused):
    """Any other refusal, or one that another service gave."""

    def __init__(self, status: int, code: str, detail: Words, field: str | None = None) -> None:
        super().__init__(code, detail, field)
        self.status = status  # type: ignore[misc]


MEDIA_TYPE = "application/problem+json"
LONGEST_DETAIL = 2000
"""A detail may quote what was sent, and that may be megabytes."""


class Problem(Struct, kw_only=True, omit_defaults=True):
    """Why a request was turned down."""

    title: str
    status: int
    code: Annotated[str, Meta(description="A stable name for this kind of problem.")]
    detail: Annotated[str, Meta(description="The cause and the mend, in words for a director.")]
    field: Annotated[str | None, Meta(description="The input at fault.")] = None
    command: Annotated[int | None, Meta(description="Which command of a batch, counted from 0.")] = None


def document(refusal: Refused, language: Language = ENGLISH) -> tuple[int, bytes, dict[str, str]]:
    """The status, body and headers that answer a refusal."""
    status = refusal.status
    half = LONGEST_DETAIL // 2
    detail = refusal.said if isinstance(refusal.said, str) else language.word(refusal.said)
    if len(detail) > LONGEST_DETAIL:
        detail = f"{detail[:half]}…{detail[-half:]}"
    problem = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        code=refusal.code,
        detail=detail.encode(errors="replace").decode(),
        field=refusal.field and refusal.field[:half].encode(errors="replace").decode(),
        command=refusal.command,
    )
    headers = {"cache-control": "no-store"}
    if status == 401:
        headers["www-authenticate"] = 'Bearer realm="roundbook"'
    if status in (429, 503):
        headers["retry-after"] = str(getattr(refusal, "retry_after", 1))
    return status, msgspec.json.encode(problem), headers


def as_raw_http(refusal: Refused) -> bytes:
    """The whole answer to a request that never reaches the app. The connection is to be closed after it."""
    status, body, headers = document(refusal)
    headers |= {"content-type": MEDIA_TYPE, "content-length": str(len(body)), "connection": "close"}
    lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body
