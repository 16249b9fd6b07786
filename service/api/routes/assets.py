"""Scripts, styles and images. A browser keeps them, and asks each time whether they have changed.

Litestar's static files router never answers 304, so every phone would fetch every script again with each page.
"""

import hashlib
from functools import lru_cache
from pathlib import Path

from litestar import Response, get
from litestar.params import FromPath

from roundbook.domain.model.refusal import Unknown
from roundbook.service import pages
from roundbook.service.pages.shell import AnyRequest

STATIC = Path(pages.__file__).parent / "static"

MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Spelt out, because the registry of a Windows machine may call a script plain text, and browsers then refuse it."""

_FILES = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES}


@lru_cache(maxsize=512)
def _read(path: Path, _modified: int) -> tuple[bytes, str]:
    body = path.read_bytes()
    return body, f'W/"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'


@get("/static/{name:path}", sync_to_thread=False)
def asset(request: AnyRequest, name: FromPath[str]) -> Response[bytes]:
    path = _FILES.get(name.lstrip("/"))
    if path is None:
        raise Unknown("not_found", f"There is nothing at /static{name}.")
    return kept(request, *_read(path, path.stat().st_mtime_ns), MEDIA_TYPES[path.suffix])


def kept(request: AnyRequest, body: bytes, etag: str, media_type: str) -> Response[bytes]:
    headers = {"etag": etag, "cache-control": "public, no-cache"}
    if etag.removeprefix("W/") in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, headers=headers)
    return Response(body, media_type=media_type, headers=headers)
