"""Checks a logo by its content, whatever its name or its sender says that it is."""

import hashlib
import struct
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import fromstring
from msgspec import Struct

from roundbook.domain.model.refusal import Refused
from roundbook.service.refusals import TooLarge

SHELF, KEY = "logo", "logo"
MOST_BYTES = 512 * 1024
MOST_PIXELS = 4096
"""On a side. A small file can hold a picture so large that it stops a television."""

_SVG = "{http://www.w3.org/2000/svg}"
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class Logo(Struct, frozen=True):
    media_type: str
    digest: str
    content: bytes


def read_logo(content: bytes) -> Logo:
    """Raises `Refused` for anything but a whole PNG, JPEG, WebP or SVG picture of a modest size."""
    if len(content) > MOST_BYTES:
        detail = (
            f"A logo is at most {MOST_BYTES // 1024} KB, and this is {-(-len(content) // 1024):,} KB. Save it smaller."
        )
        raise TooLarge("logo_too_large", detail)
    try:
        media_type, sides = _identify(content)
    except (struct.error, ValueError, LookupError, ParseError):
        raise Refused("bad_logo", "This is not a whole PNG, JPEG, WebP or SVG picture. Save it as one.") from None
    if not all(0 < side <= MOST_PIXELS for side in sides):
        detail = f"A logo is at most {MOST_PIXELS} pixels a side, and this is {sides[0]}×{sides[1]}. Scale it down."
        raise Refused("bad_logo_size", detail)
    return Logo(media_type, hashlib.sha256(content).hexdigest()[:16], content)


def _identify(content: bytes) -> tuple[str, tuple[int, ...]]:
    if content.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") and b"IEND" in content:
        return "image/png", struct.unpack_from(">II", content, 16)
    if content.startswith(b"\xff\xd8\xff") and b"\xff\xd9" in content:
        return "image/jpeg", _jpeg_sides(content)
    if content[:4] + content[8:12] == b"RIFFWEBP" and int.from_bytes(content[4:8], "little") + 8 <= len(content):
        return "image/webp", _webp_sides(content)
    _check_svg(content)
    return "image/svg+xml", ()


def _jpeg_sides(content: bytes) -> tuple[int, int]:
    at = 2
    while content[at + 1] not in _JPEG_FRAMES:
        at += 1 if content[at + 1] == 0xFF else 2 + int.from_bytes(content[at + 2 : at + 4])
    height, width = struct.unpack_from(">HH", content, at + 5)
    return width, height


def _webp_sides(content: bytes) -> tuple[int, int]:
    if content[12:16] == b"VP8X":
        return int.from_bytes(content[24:27], "little") + 1, int.from_bytes(content[27:30], "little") + 1
    if content[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", content, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", content, 26)
    return width & 0x3FFF, height & 0x3FFF


def _check_svg(content: bytes) -> None:
    """It is served under a policy that runs no script. One that holds a script is still no mere picture."""
    root = fromstring(content)
    if root.tag != f"{_SVG}svg":
        raise ValueError(root.tag)
    if any(each.tag.endswith("script") or any(name.startswith("on") for name in each.attrib) for each in root.iter()):
        raise Refused("bad_logo", "This SVG holds a script. Save it as plain SVG, or as a PNG.")
