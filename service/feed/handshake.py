"""The opening handshake (RFC 6455, 4.2).

uvicorn has parsed the request already and hands it over written out afresh, so splitting it is enough. A second
full parse would double the cost of a hall reconnecting.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import parse_qsl, unquote

from msgspec import Struct
from websockets.exceptions import InvalidHeader
from websockets.utils import accept_key

from roundbook.domain.model.refusal import Malformed, Unknown
from roundbook.service.feed.frames import negotiate

_FEED = re.compile(r"(?i:https?://[^/]+)?/api/v1/tournaments/([^/]+)/feed/?")
_KEY = re.compile(r"[A-Za-z0-9+/]{22}==")


class Upgrade(Struct, frozen=True):
    """A request to open a tournament's feed."""

    tournament: str
    query: Mapping[str, str]
    headers: dict[str, str]
    window: int
    acceptance: bytes


def read_upgrade(request: bytes) -> Upgrade:
    """Raises `Refused` unless this is a well-formed WebSocket request for a feed's address."""
    first, *lines = request.decode("latin-1").removesuffix("\r\n\r\n").split("\r\n")
    method, target, _ = first.split(" ", 2)
    tournament, query = _read_address(target)
    headers: dict[str, str] = {}
    for line in lines:
        name, _, value = line.partition(": ")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    key = headers.get("sec-websocket-key", "").strip()
    version = headers.get("sec-websocket-version", "").strip()
    if method != "GET" or "host" not in headers or version != "13" or not _KEY.fullmatch(key):
        detail = "Open the feed with GET, a Host, Sec-WebSocket-Version 13 and a Sec-WebSocket-Key of 16 bytes."
        raise Malformed("bad_handshake", detail)
    try:
        window, agreed = negotiate(headers.get("sec-websocket-extensions", ""))
    except InvalidHeader:  # RFC 6455, 9.1
        raise Malformed("bad_handshake", "Sec-WebSocket-Extensions cannot be read. Mend it, or leave it out.") from None
    acceptance = (
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Accept: {accept_key(key)}\r\n"
        + (f"Sec-WebSocket-Extensions: {agreed}\r\n" if agreed else "")
        + "\r\n"
    )
    return Upgrade(tournament, query, headers, window, acceptance.encode("ascii"))


@lru_cache(maxsize=64)
def _read_address(target: str) -> tuple[str, Mapping[str, str]]:
    """The tournament's id and the query. A hall's screens mostly ask for the same."""
    path, _, query = target.partition("?")
    if not (address := _FEED.fullmatch(path)):
        raise Unknown("not_found", "The only WebSocket here is /api/v1/tournaments/{id}/feed.")
    return unquote(address[1]), dict(parse_qsl(query))
