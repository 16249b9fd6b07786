"""One admitted request, and all that a route needs from it. A handler takes it as `ctx: ThisRequest`.

`admission.py` says how a route declares who may call it.
"""

from collections.abc import Awaitable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from litestar import Response
from litestar.di import NamedDependency
from litestar.types import Receive
from msgspec.structs import replace

from roundbook.domain.model.messages import Command, Role
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.section import Section
from roundbook.service.access.caller import ANONYMOUS, Caller
from roundbook.service.access.sites import THIS_MACHINE, name_in
from roundbook.service.addresses import hall_urls
from roundbook.service.api import bodies
from roundbook.service.api.caching import cacheable
from roundbook.service.api.trace import trace_of
from roundbook.service.parts import Service
from roundbook.service.register import entering
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.queues import Reader
from roundbook.service.runtime.submission import Ack
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.page import EncodedPage
from roundbook.service.views.snapshots import let_through
from roundbook.service.views.table import is_large
from roundbook.service.views.view import View, asked_of

T = TypeVar("T")

LONGEST_KEY = 200
ANONYMOUS_BYTES = 64 * 1024


class RequestContext:
    """Who is asking, about which tournament, and with what."""

    __slots__ = ("_receive", "_scope", "caller", "headers", "section", "service", "tournament_if_any", "trace")

    def __init__(
        self,
        scope: Any,
        receive: Receive,
        service: Service,
        tournament: LoadedTournament | None,
        caller: Caller,
        section: str | None = None,
    ) -> None:
        self._scope, self._receive, self.service = scope, receive, service
        self.tournament_if_any, self.caller = tournament, caller
        self.section = section
        """The section that the address names, if it names one."""
        self.trace = trace_of(scope)
        self.headers = self.trace.headers

    @property
    def tournament(self) -> LoadedTournament:
        """The tournament of a route that has `{t:str}` in its path."""
        assert self.tournament_if_any is not None
        return self.tournament_if_any

    @property
    def key(self) -> str | None:
        """The request's idempotency key."""
        key = self.headers.get("idempotency-key")
        if key is not None and not (0 < len(key) <= LONGEST_KEY and key.isprintable()):
            detail = f"An Idempotency-Key is 1 to {LONGEST_KEY} printable characters. Use a random one for each action."
            raise Malformed("bad_idempotency_key", detail)
        return key

    @property
    def address(self) -> str:
        """Where the request came from."""
        return str(self._scope["client"][0]) if self._scope["client"] else ""

    @property
    def sites(self) -> list[str]:
        """The addresses to put in a link or a QR code, the likeliest first. A phone cannot use `localhost`."""
        scope, settings = self._scope, self.service.settings
        host = self.headers.get("host", "localhost")
        if settings.public_url or name_in(host) in THIS_MACHINE:
            return hall_urls(settings, (scope["server"] or ("", 80))[1] or 80) or [f"http://{host}"]
        return [f"{scope['scheme']}://{host}"]

    @property
    def state(self) -> Section:
        """The section as it is now, unfiltered. It is for routes that write; those that read use `view_cache`."""
        return self.tournament.history.tournament.section(self.section)

    @property
    def reader(self) -> Reader:
        """This caller in a queue. Many may hold one link, or none, so the address counts too."""
        return Reader((self.caller.actor, self.address), self.caller.audience.official)

    def all_sections(self) -> ViewCache:
        """What this caller may see of the tournament now."""
        return self.service.views.cache(self.tournament, self.caller.audience)

    def view_cache(self) -> ViewCache:
        """The same, of the section that the address names."""
        return self.all_sections().in_section(self.section)

    async def json(self, limit: int | None = None) -> bytes:
        """The body, within the limits for JSON but not yet decoded. A route may have its own `limit` of bytes."""
        settings = self.service.settings
        if limit:
            body = await self._received(limit, "upgrade the sender")
        elif self.caller.actor == ANONYMOUS:
            body = await self._received(min(ANONYMOUS_BYTES, settings.max_body_bytes), "send a token")
        else:
            body = await self._received(settings.max_body_bytes, "raise --max-body-bytes")
        bodies.require_json(self.headers.get("content-type"))
        bodies.check_nesting(body, settings.max_nesting)
        return body

    async def body(self, shape: type[T], limit: int | None = None) -> T:
        """The JSON body, decoded strictly."""
        decoded: T = bodies.decode(await self.json(limit), shape)
        return decoded

    async def upload(self) -> bytes:
        """The body, as a file of any type."""
        return await self._received(self.service.settings.max_file_bytes, "raise --max-file-bytes")

    async def upload_to(self, path: Path, limit: int) -> int:
        """Write a body that may be too large for memory to a file, and return its size."""
        with path.open("wb") as file:
            await bodies.receive_into(file, self._receive, self.headers.get("content-length"), limit, "zip the file")
            return file.tell()

    def _received(self, limit: int, mend: str) -> Awaitable[bytes]:
        return bodies.receive_body(self._receive, self.headers.get("content-length"), limit, mend)

    async def commands(self, *, keep: bool = False) -> list[Command]:
        """The body as one command or an array of them. Pass `keep` if they are to be submitted, and not just tried."""
        commands = self.placed(bodies.decode_commands(await self.json(), self.service.settings.max_batch))
        return await self.filled_in(commands, keep=keep)

    async def filled_in(self, commands: list[Command], *, keep: bool) -> list[Command]:
        """Give each `player` their details from the register, which only a director may read."""
        if not self.caller.may_act_as(Role.DIRECTOR):
            return commands
        whole, service = self.tournament.history.tournament, self.service
        return await entering.filled_in(commands, whole, service.register, service.fide, keep=keep)

    def placed(self, commands: list[Command]) -> list[Command]:
        """Give the address's section to each command that names none."""
        if self.section is None:
            return commands
        return [each if each.section else replace(each, section=self.state.id) for each in commands]

    async def submit(self, commands: Sequence[Command]) -> Ack:
        """Apply commands as this caller, all or nothing, and return once they are committed."""
        ack = await self.tournament.submit(commands, self.caller, self.key)
        self.trace.position = ack.position
        await entering.note_appearances(commands, self.tournament.uuid, self.service.register)
        return ack

    async def show(self, view: View, at: str | None = None, known_after: int | None = None) -> Response[bytes]:
        """The answer for a view, in the address's section unless the view names its own.

        A past or large one waits its turn, and is worked out off the event loop.
        """
        audience, section, asked = self.caller.audience, self.section, asked_of(view, self.section)
        if at is None and known_after is None and not is_large(view):
            page = self.all_sections().page(asked)
        else:
            key = audience, let_through(self.tournament, audience), asked, section, at, known_after
            page = await self.service.large_views.page(
                self.reader,
                self.tournament,
                key,
                lambda held: held.cache(audience, section, at, known_after).page(asked),
            )
        if view.ticking:
            return Response(page.body, media_type="application/json", headers={"cache-control": "no-store"})
        return self.page(page)

    def page(self, page: EncodedPage) -> Response[bytes]:
        """The answer for a view that is encoded already."""
        return self.cached(page.body, etag=page.etag)

    def cached(
        self,
        body: bytes,
        media_type: str = "application/json",
        *,
        etag: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response[bytes]:
        """An answer that browsers revalidate by its ETag, and that a proxy may share for a second if it is public."""
        return cacheable(self.headers, body, media_type, etag, self.caller.actor == ANONYMOUS, headers or {})


ThisRequest = NamedDependency[RequestContext]
"""How a handler asks Litestar for its request's context."""
