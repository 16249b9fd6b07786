"""The headers that tell a browser what a page may load, who may frame it, and which other sites may read an answer.

Litestar's `CORSConfig` is not used. It would open answers to a token to other sites too, and it adds its headers only
when a request names an origin, so a shared cache could hand a club's website an answer without them.
"""

import re
from typing import Any
from urllib.parse import parse_qs

from roundbook.service.api.trace import Trace

Headers = list[tuple[bytes, bytes]]

NO_SNIFFING = (b"x-content-type-options", b"nosniff")
BARE_REFERRER = (b"referrer-policy", b"strict-origin")
"""An address may hold a token. `no-referrer` can make a browser send `Origin: null`, which `sites.py` refuses."""
OPEN_TO_ANY_SITE: Headers = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"ETag, Retry-After"),
]
PREFLIGHT = {
    "access-control-allow-methods": "GET, HEAD",
    "access-control-allow-headers": "If-None-Match, Cache-Control",
    "access-control-max-age": "86400",
}

DATA_POLICY = (
    b"default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'"
)
"""What the API returns (a report, a chart, a logo) may be opened as a page, but can never run a script."""

PAGE_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "connect-src 'self'{sockets}; object-src 'none'; base-uri 'none'; form-action 'self'{framing}"
)

_AUTHORITY = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")


def completed(own: Headers, scope: Any, trace: Trace) -> Headers:
    """An answer's own headers, and ours."""
    headers = [*own, NO_SNIFFING, (b"x-request-id", trace.request_id.encode())]
    is_data = scope["path"].startswith("/api/")
    policy = DATA_POLICY if is_data else page_policy(scope, trace.headers.get("host", ""))
    headers += [BARE_REFERRER, (b"content-security-policy", policy)]
    if not any(name == b"cache-control" for name, _ in own):
        headers.append((b"cache-control", b"no-store" if is_data else b"no-cache"))
    if scope["method"] in ("GET", "OPTIONS") and is_public(scope, trace.headers):
        headers += OPEN_TO_ANY_SITE
    return headers


def page_policy(scope: Any, host: str) -> bytes:
    """Only a route marked `embeddable=True` (a wall, an overlay) may be framed by another site.

    The socket's address is spelt out because the older browsers inside video mixers do not count it as 'self'.
    """
    handler = scope.get("route_handler")
    framing = "" if handler and handler.opt.get("embeddable") else "; frame-ancestors 'self'"
    sockets = f" ws://{host} wss://{host}" if _AUTHORITY.fullmatch(host) else ""
    return PAGE_POLICY.format(sockets=sockets, framing=framing).encode()


def is_public(scope: Any, request: dict[str, str]) -> bool:
    """Whether this asks, with no token, for something that a club's website may use: the API, or a script."""
    if "authorization" in request or not scope["path"].startswith(("/api/", "/static/")):
        return False
    return not (scope["query_string"] and "token" in parse_qs(scope["query_string"].decode("latin-1")))
