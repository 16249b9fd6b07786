"""A document, encoded once for all its readers."""

from __future__ import annotations

import hashlib
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace


class EncodedPage:
    """`tag` names the content whatever the position, and `etag` names the exact bytes."""

    __slots__ = ("_body", "_encoded_at", "position", "positioned", "revision", "tag", "until")

    def __init__(self, document: object, position: int, gist: object = None) -> None:
        self._body = json.encode(document)
        self.position = self._encoded_at = position
        self.until: int | None = None
        """The server's time at which it changes by itself."""
        self.revision: int | None = None
        """Of the side tables, if it was made from any."""
        rest = self._body.removeprefix(_opening(position))
        self.positioned = len(rest) < len(self._body)
        self.tag = hashlib.sha256(rest if gist is None else json.encode(gist)).hexdigest()[:16]

    def at(self, position: int) -> EncodedPage:
        """The same content at another position."""
        page = EncodedPage.__new__(EncodedPage)
        page._body, page._encoded_at, page.positioned = self._body, self._encoded_at, self.positioned
        page.position, page.tag, page.until, page.revision = position, self.tag, None, None
        return page

    @property
    def body(self) -> bytes:
        if self.positioned and self._encoded_at != self.position:
            return _opening(self.position) + self._body.removeprefix(_opening(self._encoded_at))
        return self._body

    @property
    def size(self) -> int:
        """Of `body`, to within the digits of its position."""
        return len(self._body)

    @property
    def etag(self) -> str:
        return f'"{self.position}-{self.tag}"'

    def repeated_by(self, own: Any, document: Any, position: int) -> bool:
        """Whether a document at some position differs in nothing else from this page's `own`."""
        if not self.positioned:
            return bool(document == own)
        if not isinstance(document, Struct) or getattr(document, "position", None) != position:
            return False
        return bool(replace(document, position=self.position) == own)


def _opening(position: int) -> bytes:
    return b'{"position":%d,' % position
