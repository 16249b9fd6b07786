"""Answers that a crowd can ask for again and again are revalidated by ETag, and proxies may share them."""

import hashlib
from collections.abc import Mapping

from litestar import Response


def cacheable(
    request: Mapping[str, str], body: bytes, media_type: str, etag: str | None, public: bool, more: Mapping[str, str]
) -> Response[bytes]:
    """The answer to a request with these headers: the body, or 304 if the client has it already."""
    etag = etag or f'"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'
    headers = {
        "etag": f"W/{etag}",  # The tag is weak because the body may be compressed on its way out.
        "cache-control": "public, max-age=0, s-maxage=1" if public else "private, no-cache",
        "vary": "Authorization, Accept-Encoding",
        **more,
    }
    known = [each.strip().removeprefix("W/") for each in request.get("if-none-match", "").split(",")]
    if etag in known or "*" in known:
        return Response(b"", status_code=304, headers=headers)
    return Response(body, media_type=media_type, headers=headers)
