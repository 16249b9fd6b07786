"""Checks a logo by its content, whatever its name or its sender says that it is."""

import hashlib
import io

from defusedxml.ElementTree import fromstring
from msgspec import Struct
from PIL import Image, UnidentifiedImageError

from roundbook.domain.model.refusal import Refused
from roundbook.service.refusals import TooLarge

SIDE_TABLE, KEY = "logo", "logo"
MOST_BYTES = 512 * 1024
MOST_PIXELS = 4096
"""On a side. A small file can hold a picture so large that it stops a television."""

_SVG = "{http://www.w3.org/2000/svg}"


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
    except Image.DecompressionBombError:
        raise Refused("bad_logo_size", f"A logo is at most {MOST_PIXELS} pixels a side. Scale it down.") from None
    except (OSError, ValueError, LookupError, SyntaxError):
        raise Refused("bad_logo", "This is not a whole PNG, JPEG, WebP or SVG picture. Save it as one.") from None
    if not all(0 < side <= MOST_PIXELS for side in sides):
        detail = f"A logo is at most {MOST_PIXELS} pixels a side, and this is {sides[0]}×{sides[1]}. Scale it down."
        raise Refused("bad_logo_size", detail)
    return Logo(media_type, hashlib.sha256(content).hexdigest()[:16], content)


def texts_in(logo: Logo) -> list[str]:
    """An SVG's text, or another picture's notes, such as its author. Letters that are drawn cannot be read."""
    if logo.media_type == "image/svg+xml":
        root = fromstring(logo.content)
        labels = (
            text for each in root.iter() for name, text in each.attrib.items() if name.endswith(("label", "name"))
        )
        return [" ".join(root.itertext()), *labels]
    picture = Image.open(io.BytesIO(logo.content))
    picture.load()
    notes = [
        *picture.getexif().values(),
        *(note for key, note in picture.info.items() if key not in ("exif", "icc_profile")),
    ]
    readable = (note.decode(errors="ignore") if isinstance(note, bytes) else note for note in notes)
    return [note for note in readable if isinstance(note, str)]


def _identify(content: bytes) -> tuple[str, tuple[int, ...]]:
    try:
        picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"])
    except UnidentifiedImageError:
        _check_svg(content)
        return "image/svg+xml", ()
    if max(picture.size) <= MOST_PIXELS:
        picture.load()  # Decoding it shows whether the file was cut short.
    return "image/jpeg" if picture.format == "MPO" else Image.MIME[str(picture.format)], picture.size


def _check_svg(content: bytes) -> None:
    """It is served under a policy that runs no script. One that holds a script is still no mere picture."""
    root = fromstring(content)
    if root.tag != f"{_SVG}svg":
        raise ValueError(root.tag)
    if any(each.tag.endswith("script") or any(name.startswith("on") for name in each.attrib) for each in root.iter()):
        raise Refused("bad_logo", "This SVG holds a script. Save it as plain SVG, or as a PNG.")
