"""A document, encoded once for all its readers."""

import hashlib
from typing import Any

from msgspec import json

WORTH_KEEPING = 16_384
"""A smaller document is decoded again when needed: there may be one for each phone, and decoded it is far larger."""


class EncodedPage:
    """`tag` names the content whatever the position, and `etag` names the exact bytes."""

    __slots__ = ("_content", "body", "position", "positioned", "revision", "tag", "until")

    def __init__(self, document: object, position: int, gist: object = None) -> None:
        self.body = json.encode(document)
        self.position = position
        self.until: int | None = None
        """The server's time at which it changes by itself."""
        self.revision: int | None = None
        """Of the side tables, if it was made from any."""
        rest = self.body.removeprefix(b'{"position":%d,' % position)
        self.positioned = len(rest) < len(self.body)
        self.tag = hashlib.sha256(rest if gist is None else json.encode(gist)).hexdigest()[:16]
        self._content: Any = None

    @property
    def etag(self) -> str:
        return f'"{self.position}-{self.tag}"'

    @property
    def content(self) -> Any:
        """The document as a client decodes it, less its position."""
        if (content := self._content) is None:
            content = json.decode(self.body)
            if self.positioned:
                del content["position"]
            if len(self.body) > WORTH_KEEPING:
                self._content = content
        return content
