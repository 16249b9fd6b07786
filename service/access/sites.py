"""Which host names the service answers to, and which sites may write to it.

A hostile page can point its own name at this machine (DNS rebinding), and the browser then treats us as that page's
own site. Such a request still carries the hostile name in `Host`, so unknown names are refused. A numeric address
cannot be rebound, and nobody on the internet can own a name that only a local network resolves.
"""

import ipaddress
import socket
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import urlsplit

from roundbook.domain.model.refusal import Forbidden
from roundbook.service.settings import Settings

THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".test")


def name_in(authority: str) -> str:
    """The lower-case host of `host:port`; empty if there is none."""
    try:
        return (urlsplit(f"//{authority}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Sites:
    """The checks on `Host` and `Origin`."""

    def __init__(self, settings: Settings) -> None:
        named = [settings.host, *settings.allowed_hosts, *filter(None, [settings.public_url])]
        named += [] if settings.loopback_only else [socket.gethostname()]
        self._patterns = ["localhost", "*.localhost", *(name_in(each.rpartition("//")[2]) for each in named)]
        self._public_origin = (settings.public_url or "").rstrip("/").lower()
        self._local_names = not settings.loopback_only
        self._is_ours = lru_cache(maxsize=256)(self._matches)

    def _matches(self, host: str) -> bool:
        name = name_in(host)
        local = bool(name) and ("." not in name or name.endswith(LOCAL_ENDINGS))
        named = any(fnmatchcase(name, pattern) for pattern in self._patterns)
        return named or is_address(name) or (local and self._local_names)

    def check_host(self, host: str | None) -> None:
        """Refuse a name that is not ours. Browsers always send one, so a request without is no danger."""
        if host is not None and not (len(host) < 300 and self._is_ours(host)):
            name = name_in(host)[:100]
            detail = f'This service does not answer to the name "{name}". If it should, start it with --allowed-hosts.'
            raise Forbidden("unknown_host", detail)

    def check_write(self, host: str | None, origin: str | None, fetch_site: str | None) -> None:
        """Refuse a write that another site's page makes. Over plain HTTP, browsers send only `Origin`."""
        if fetch_site is not None:
            ours = fetch_site in ("same-origin", "none")
        else:
            ours = origin is None or origin == self._public_origin or origin.partition("://")[2] == host
        if not ours:
            detail = "Another site's page cannot change a tournament. Use roundbook's own pages, or call from a server."
            raise Forbidden("cross_site_request", detail)
