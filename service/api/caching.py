"""Answers that a crowd can ask for again and again: revalidated by ETag, shared by proxies, compressed once."""

import gzip
import hashlib
from collections.abc import Mapping
from functools import lru_cache

from litestar import Response

WORTH_COMPRESSING = range(2_000, 2_000_000)
"""Sizes in bytes. Less fits a packet or two anyway; more would hold up the event loop."""


def cacheable(
    request: Mapping[str, str], body: bytes, media_type: str, etag: str | None, public: bool, more: Mapping[str, str]
) -> Response[bytes]:
    """The answer to a request with these headers: the body, or 304 if the client has it already."""
    etag = etag or f'"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'
    is_text = media_type.startswith("text/") or media_type.endswith(("json", "xml"))
    compress = is_text and len(body) in WORTH_COMPRESSING and _takes_gzip(request.get("accept-encoding", ""))
    headers = {
        "etag": f"W/{etag}" if compress else etag,
        "cache-control": "public, max-age=0, s-maxage=1" if public else "private, no-cache",
        "vary": "Authorization, Accept-Encoding",
        **more,
    }
    known = [each.strip().removeprefix("W/") for each in request.get("if-none-match", "").split(",")]
    if etag in known or "*" in known:
        return Response(b"", status_code=304, headers=headers)
    if compress:
        return Response(_compressed(body), media_type=media_type, headers=headers | {"content-encoding": "gzip"})
    return Response(body, media_type=media_type, headers=headers)


def _takes_gzip(accepted: str) -> bool:
    return "gzip" in (each.strip() for each in accepted.split(","))


@lru_cache(maxsize=16)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=3, mtime=0)
