"""WebSocket frames that are made once and fit every socket.

Compression is negotiated with `server_no_context_takeover` (RFC 7692, 7.1.1.1), so a compressed message depends on
nothing sent before it. Sockets differ only in their *window*: its size in bits, or 0 for no compression.
"""

import zlib
from functools import lru_cache

from websockets.exceptions import NegotiationError
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.headers import build_extension, parse_extension

WORTH_COMPRESSING = 1200
"""A shorter message fits one packet either way, and compressing it costs more than sending it."""

_COMPRESSED = 0x40  # the RSV1 bit of a frame's first byte
_DEFLATE = ServerPerMessageDeflateFactory(server_no_context_takeover=True, client_no_context_takeover=True)


@lru_cache(maxsize=64)
def negotiate(offers: str) -> tuple[int, str]:
    """The window for a client's `Sec-WebSocket-Extensions`, and the answer to it.

    An offer that cannot be met is declined (RFC 7692, 7). Raises `InvalidHeader` if the header cannot be parsed.
    """
    for name, parameters in parse_extension(offers) if offers else []:
        if name == _DEFLATE.name:
            try:
                agreed, deflate = _DEFLATE.process_request_params(parameters, [])
            except NegotiationError:
                continue
            return deflate.local_max_window_bits, build_extension([(name, agreed)])
    return 0, ""


def inflater() -> PerMessageDeflate:
    """What reads a client's compressed frames. It keeps no state between messages."""
    return PerMessageDeflate(True, True, 15, 15)


def framed(text: bytes, window: int) -> bytes:
    """One text frame."""
    if not window or len(text) < WORTH_COMPRESSING:
        return Frame(Opcode.TEXT, text).serialize(mask=False)
    deflate = zlib.compressobj(level=4, wbits=-window)
    packed = (deflate.compress(text) + deflate.flush(zlib.Z_SYNC_FLUSH))[:-4]  # RFC 7692, 7.2.1
    frame = Frame(Opcode.TEXT, packed).serialize(mask=False)
    return bytes([frame[0] | _COMPRESSED]) + frame[1:]


class Message:
    """A message's JSON, and its frame for each window that has asked."""

    __slots__ = ("_frames", "position", "text")

    def __init__(self, text: bytes, position: int = 0) -> None:
        self.text, self.position = text, position
        self._frames: dict[int, bytes] = {}

    def frame(self, window: int) -> bytes:
        if window not in self._frames:
            self._frames[window] = framed(self.text, window)
        return self._frames[window]
