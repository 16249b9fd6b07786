"""For the commands that work against a running service."""

from __future__ import annotations

import functools
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from roundbook.domain.model.refusal import Refused
from roundbook.service.access.organiser import kept_token
from roundbook.service.access.sites import THIS_MACHINE, name_in
from roundbook.service.refusals import WithStatus
from roundbook.service.settings import DEFAULT_DATA

if TYPE_CHECKING:
    import httpx

PATIENCE = 30
"""For how many seconds a request is tried again while the service is busy or restarting."""


class Remote:
    """A service's API. Paths are relative to /api/v1, and a problem document is raised as `Refused`."""

    def __init__(self, url: str, token: str | None) -> None:
        import httpx

        self.url = (url if "://" in url else f"http://{url}").rstrip("/").removesuffix("/api/v1")
        self.token = token
        headers = {b"authorization": f"Bearer {token}".encode()} if token else {}
        try:
            self._client = httpx.Client(
                base_url=f"{self.url}/api/v1", headers=headers, timeout=300, trust_env=not is_this_machine(self.url)
            )
        except httpx.InvalidURL as error:
            raise Refused("bad_url", f'"{url}" is not an address such as http://127.0.0.1:8000.') from error
        self._has_answered = False

    def get(self, path: str, **query: Any) -> Any:
        """A JSON answer. A query value of `None` is left out."""
        return self.request("GET", path, query).json()

    def download(self, path: str, **query: Any) -> bytes:
        """An answer of any type."""
        return self.request("GET", path, query).content

    def post(
        self, path: str, json: Any = None, content: bytes | None = None, key: str | None = None, **query: Any
    ) -> Any:
        """Send JSON or a file. It always carries an idempotency key, so that trying again counts once."""
        headers = {"idempotency-key": key or secrets.token_hex(16)}
        return self.request("POST", path, query, json=json, content=content, headers=headers).json()

    def request(self, method: str, path: str, query: dict[str, Any] | None = None, **options: Any) -> httpx.Response:
        """Any request. A service that has answered before and now does not is waited for."""
        import httpx

        given = {name: value for name, value in (query or {}).items() if value is not None}
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                response = self._client.request(method, path, params=given or None, **options)
            except httpx.TransportError as error:
                if not self._has_answered or time.monotonic() > deadline:
                    detail = f"No service answers at {self.url}. Start one with `roundbook serve`, or give --url."
                    raise WithStatus(503, "no_service", detail) from error
            else:
                self._has_answered = True
                if response.is_success or response.status_code == 304:
                    return response
                if response.status_code not in (429, 502, 503) or time.monotonic() > deadline:
                    raise self._refusal(response)
            time.sleep(0.5)

    def _refusal(self, response: httpx.Response) -> Refused:
        if not response.headers.get("content-type", "").startswith("application/problem+json"):
            detail = f"{self.url} answered {response.status_code}, and not as roundbook would. Check --url."
            return WithStatus(response.status_code, "not_roundbook", detail)
        problem = response.json()
        hint = (
            " Give a token with --token, or the service's own folder with --data."
            if response.status_code == 401
            else ""
        )
        refusal = WithStatus(response.status_code, problem["code"], problem["detail"] + hint, problem.get("field"))
        refusal.command = problem.get("command")
        return refusal

    def close(self) -> None:
        self._client.close()


def is_this_machine(url: str) -> bool:
    return name_in(url.split("://", 1)[-1]) in THIS_MACHINE


def remote_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --url, --token and --data to a command, and pass it `remote` in their place."""

    @click.option(
        "--url",
        envvar="ROUNDBOOK_URL",
        default="http://127.0.0.1:8000",
        show_default=True,
        show_envvar=True,
        help="The service's address.",
    )
    @click.option(
        "--token",
        envvar=["ROUNDBOOK_TOKEN", "ROUNDBOOK_ADMIN_TOKEN"],
        show_envvar=True,
        help="A link's token, or the organiser's.",
    )
    @click.option(
        "--data",
        envvar="ROUNDBOOK_DATA",
        type=click.Path(path_type=Path),
        default=DEFAULT_DATA,
        show_envvar=True,
        help="The folder of a service on this machine, whose token is used if none is given.",
    )
    @functools.wraps(command)
    def with_remote(*arguments: Any, url: str, token: str | None, data: Path, **options: Any) -> Any:
        if token is None and is_this_machine(url):  # this machine's secret is never sent to another
            token = kept_token(data)
        remote = Remote(url, token and token.strip())
        try:
            return command(*arguments, remote=remote, **options)
        finally:
            remote.close()

    return with_remote
