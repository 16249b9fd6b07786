"""Take in a request's body: bounded in size and nesting, and decoded strictly.

Litestar's limit on a body is fixed for each route, and ours is lower for a caller without a token.
"""

import asyncio
import codecs
import io
import re
from functools import cache
from itertools import accumulate
from typing import Any, BinaryIO

import msgspec
from litestar.types import Receive

from roundbook.domain.catalog import AnyCommand
from roundbook.domain.model.messages import Command
from roundbook.domain.model.refusal import Malformed
from roundbook.service.api.complaints import explain
from roundbook.service.refusals import TooLarge

_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


async def receive_body(receive: Receive, declared: str | None, limit: int, mend: str) -> bytes:
    """The whole body. One that declares more than `limit` bytes is refused unread."""
    body = io.BytesIO()  # which, unlike a list of chunks, is never held twice
    await receive_into(body, receive, declared, limit, mend)
    return body.getvalue()


async def receive_into(body: BinaryIO, receive: Receive, declared: str | None, limit: int, mend: str) -> None:
    """Write the body to an empty file, under the same limit."""
    while body.tell() <= limit and int(declared or 0) <= limit:
        message: Any = await receive()
        if message["type"] != "http.request":
            raise Malformed("body_cut_short", "The connection closed before the whole body had arrived.")
        if isinstance(body, io.BytesIO):
            body.write(message["body"])
        else:
            await asyncio.to_thread(body.write, message["body"])
        if body.tell() <= limit and not message.get("more_body"):
            return
    detail = f"This is larger than the limit of {limit:,} bytes. Send less at a time, or {mend}."
    raise TooLarge("too_large", detail)


def require_json(content_type: str | None) -> None:
    """A form on another site can post text without asking first, but not JSON."""
    if (content_type or "").partition(";")[0].strip().lower() != "application/json":
        raise Malformed("not_json", "Send the body as JSON, with the header `Content-Type: application/json`.")


def check_nesting(body: bytes, deepest: int) -> None:
    """Refuse deep nesting before a decoder meets it."""
    if body.count(b"[") + body.count(b"{") <= deepest:
        return
    structure = _ESCAPE.sub(b"", body).translate(None, _NOT_STRUCTURE)
    brackets = b"".join(structure.replace(b'""', b"").split(b'"')[::2])
    if max(accumulate(map(_STEP.__getitem__, brackets)), default=0) > deepest:
        raise Malformed("too_deep", f"The body is nested more than {deepest} levels deep. No request needs that.")


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def decode(body: bytes, shape: Any) -> Any:
    """JSON as the given type, with no coercion. Windows tools often begin a file with a byte-order mark."""
    body = body.removeprefix(codecs.BOM_UTF8)
    try:
        try:
            return _decoder(shape).decode(body)
        except msgspec.ValidationError as error:
            raise explain(str(error), shape, body) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if "utf-8" in str(error).lower() or b"\0" in body[:4]:
            raise Malformed("bad_json", "The body is not UTF-8. Save or send it in that encoding.") from None
        cause = str(error).removeprefix("JSON is malformed: ").lower() if body.strip() else "it is empty"
        raise Malformed("bad_json", f"The body is not valid JSON: {cause}.") from None


def decode_commands(body: bytes, most: int) -> list[Command]:
    """One command, or an array of them. A complaint about one in an array says which."""
    if not body.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"["):
        return [decode(body, AnyCommand)]
    parts, commands = decode(body, list[msgspec.Raw]), []
    if len(parts) > most:
        detail = f"A batch holds at most {most:,} commands, and this has {len(parts):,}. Send it in parts."
        raise TooLarge("batch_too_large", detail)
    for index, part in enumerate(parts):
        try:
            commands.append(decode(bytes(part), AnyCommand))
        except Malformed as refusal:
            refusal.command = index
            raise
    if not commands:
        raise Malformed("empty_batch", "The array holds no command. Send at least one.")
    return commands
