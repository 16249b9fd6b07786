"""The line to a mirror: which addresses may be given a token, and calls that never go anywhere else."""

import asyncio
import re
import ssl
from typing import TypeVar
from urllib.parse import parse_qs

import httpx
import msgspec

from roundbook.domain.model.refusal import Malformed
from roundbook.service.access.sites import THIS_MACHINE
from roundbook.service.refusals import Problem, WithStatus

T = TypeVar("T")

PATIENCE = 10
"""Seconds of silence after which a small call is given up."""
SLOWEST_BYTES_A_SECOND = 4096
LONGEST_ANSWER = 1024 * 1024


class Unreachable(WithStatus):
    """The mirror did not answer, or cannot just now. Trying again may help."""

    def __init__(self, cause: str) -> None:
        super().__init__(503, "mirror_unreachable", cause)


class Declined(WithStatus):
    """The mirror, or whatever is at its address, said no."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(409, code, detail)


def read_link(link: str, token: str | None) -> tuple[str, str]:
    """Return the site and the token of a pasted link, or of an address and a token. Nothing is looked up."""
    try:
        url = httpx.URL(link.strip())
        host = url.host
    except (httpx.InvalidURL, ValueError):
        url, host = httpx.URL(), ""
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", host) or not 0 < (url.port or 1) < 65536:
        raise Malformed("bad_url", "This is not an address such as https://results.example.org.", "url")
    if url.userinfo:
        raise Malformed("bad_url", "The address holds a user's name or a password. Leave that out.", "url")
    if url.scheme == "http" and host not in THIS_MACHINE:
        detail = "Over http://, anyone on the way could read the token and the players' details. Use https://."
        raise Malformed("insecure_url", detail, "url")
    carried = parse_qs(url.fragment)
    token = (token or "").strip() or next(iter(carried.get("mirror", []) + carried.get("token", [])), "")
    if not re.fullmatch(r"[ -~]+", token := token.strip()):
        raise Malformed("no_token", "This holds no token. Copy the whole link, with all that follows the #.", "url")
    return f"{url.scheme}://{url.netloc.decode('ascii')}", token


class Line:
    """Calls to one site that `read_link` has allowed."""

    def __init__(self, site: str) -> None:
        self._site = site
        self._client: httpx.AsyncClient | None = None

    async def post(self, path: str, token: str, body: object, answer: type[T], longest: int = LONGEST_ANSWER) -> T:
        """Send JSON to a route under /api/v1. Raises `Unreachable` or `Declined`."""
        content = msgspec.json.encode(body)
        headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}
        # The system's buffers take a large body at once, so the wait for the answer includes its journey.
        timeout = httpx.Timeout(PATIENCE + len(content) / SLOWEST_BYTES_A_SECOND, connect=PATIENCE)
        received = bytearray()
        try:
            client = self._client = self._client or await asyncio.to_thread(self._new_client)
            address = f"{self._site}/api/v1{path}"
            async with client.stream("POST", address, content=content, headers=headers, timeout=timeout) as response:
                async for chunk in response.aiter_bytes():
                    received += chunk
                    if len(received) > longest:
                        raise Declined("answer_too_large", f"{self._site} sent more than {longest:,} bytes.")
        except (httpx.HTTPError, OSError) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                detail = f"The certificate of {self._site} is not trusted. Check it, and sign in to the Wi-Fi."
                raise Unreachable(detail) from error
            raise Unreachable(f"{self._site} does not answer. Check the address and the connection.") from error
        return self._read(response.status_code, received, answer)

    async def aclose(self) -> None:
        if self._client:
            await self._client.aclose()

    def _new_client(self) -> httpx.AsyncClient:
        """Loading the certificates is slow, so this runs in a thread. Calls to this machine never use a proxy."""
        secure = self._site.startswith("https:")
        verify = httpx.create_ssl_context() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        elsewhere = httpx.URL(self._site).host not in THIS_MACHINE
        return httpx.AsyncClient(follow_redirects=False, trust_env=elsewhere, verify=verify)

    def _read(self, status: int, content: bytearray, answer: type[T]) -> T:
        if 300 <= status < 400:
            detail = f"{self._site} redirects elsewhere, and a token is never sent on. Give the mirror's own address."
            raise Declined("redirected", detail)
        if status >= 500 or status in (408, 429):
            raise Unreachable(f"{self._site} cannot take anything just now (status {status}).")
        try:
            if status < 300:
                return msgspec.json.decode(content, type=answer)
            problem = msgspec.json.decode(content, type=Problem)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            if status == 413:
                raise Unreachable(f"A proxy in front of {self._site} refuses requests of this size.") from None
            detail = f"{self._site} answered {status}, and not as roundbook would. Check the address."
            raise Declined("not_roundbook", detail) from None
        if problem.code == "body_cut_short":
            raise Unreachable(f"The connection to {self._site} was cut.")
        if problem.code == "link_revoked":
            detail = "The mirror has revoked this link, or another laptop has taken the tournament over from it."
            raise Declined("mirror_refused", f"{detail} Ask the mirror's organiser before you enter more.")
        raise Declined("mirror_refused", f"The mirror says: {problem.detail[:500]}")
