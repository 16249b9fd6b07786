"""Lets sockets in, by the same check as HTTP, and puts each in the room of its audience."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import structlog
from msgspec.structs import replace
from uvicorn.middleware.proxy_headers import _TrustedHosts

from roundbook.domain.model.language import Language
from roundbook.domain.model.refusal import Refused
from roundbook.projections.visibility import Audience
from roundbook.service.access.caller import Caller
from roundbook.service.access.gate import Access, confined
from roundbook.service.feed.handshake import Upgrade
from roundbook.service.feed.messages import Close
from roundbook.service.feed.request import Request, read_request
from roundbook.service.feed.room import FeedRoom
from roundbook.service.feed.socket import Socket
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.settings import Settings
from roundbook.service.views.tournament_views import Views

log = structlog.get_logger()


class Admission:
    """The sockets that one link, or the public, has open in one tournament."""

    def __init__(self, tournament: LoadedTournament, caller: Caller) -> None:
        self.key = (tournament, caller)
        self.sockets: set[Socket] = set()
        self.unwatch: Callable[[], None]


class Feed:
    """Give `protocol` to uvicorn as `ws`."""

    def __init__(self, access: Access, views: Views, settings: Settings) -> None:
        self._access, self._views, self._most = access, views, settings.max_sockets
        self._proxies = _TrustedHosts(list(settings.trusted_proxies))
        self._open: set[Socket] = set()
        self._rooms: dict[tuple[LoadedTournament, Audience], FeedRoom] = {}
        self._admissions: dict[tuple[LoadedTournament, Caller], Admission] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self.protocol = cast(type[asyncio.Protocol], partial(Socket, self))

    @property
    def sockets(self) -> int:
        return len(self._open)

    async def close(self) -> None:
        for socket in list(self._open):
            socket.shutdown()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def admit(self, socket: Socket, upgrade: Upgrade, peer: str) -> None:
        """A browser cannot read an HTTP refusal, so the handshake succeeds and a refusal is a close code."""
        if len(self._open) >= self._most:
            socket.close(Close.FULL, "This server has all the sockets it allows. Try again later, or poll by GET.")
            return
        self._open.add(socket)
        if (forwarded := upgrade.headers.get("x-forwarded-for")) and peer in self._proxies:
            peer = self._proxies.get_trusted_client_address(forwarded)[0]
        self._keep(asyncio.create_task(self._check(socket, upgrade, peer)))

    def forget(self, socket: Socket) -> None:
        """A socket has closed. The last one to leave a room frees the tournament."""
        self._open.discard(socket)
        admission, room, socket.admission, socket.room = socket.admission, socket.room, None, None
        if admission:
            admission.sockets.remove(socket)
            if not admission.sockets:
                admission.unwatch()
                del self._admissions[admission.key]
        if room:
            room.set_aside(socket)
            room.sockets.remove(socket)
            if not room.sockets:
                room.close()
                del self._rooms[room.tournament, room.audience]

    async def _check(self, socket: Socket, upgrade: Upgrade, address: str) -> None:
        try:
            tournament, caller = await self._access.admit_socket(
                upgrade.tournament, upgrade.query.get("token"), upgrade.headers, address, upgrade.query.get("as")
            )
            if section := upgrade.query.get("section"):  # these refuse one that is closed to the link, or unknown
                confined(caller, tournament, section)
                tournament.history.tournament.section(section)
            language = self._views.languages.get(code) if (code := upgrade.query.get("lang")) else None
            if not socket.closed:
                self._enter(socket, read_request(upgrade.query), tournament, caller, language)
        except Refused as refusal:
            socket.close(Close.FULL if refusal.status >= 500 else 4000 + refusal.status, refusal.detail)
        except Exception:
            log.exception("socket not admitted")
            socket.close(Close.FAULT, "The feed failed. The server's log has the cause.")

    def _enter(
        self, socket: Socket, request: Request, tournament: LoadedTournament, caller: Caller, language: Language | None
    ) -> None:
        for name in request.topics.names:
            caller.require_topic(name)
        if request.topics.log:
            caller.require_topic("events")
        views, audience = self._views.of(tournament), replace(caller.audience, language=language)
        known = 0 < request.position <= views.cache(audience).position
        known = known and tournament.receipt(request.position) == request.receipt
        socket.topics = request.topics
        socket.have = request.have if known or not request.receipt else ("",) * len(request.have)
        socket.logged = request.position if known else None

        if (room := self._rooms.get((tournament, audience))) is None:
            room = self._rooms[tournament, audience] = FeedRoom(tournament, views, audience)
            self._keep(room.task)
        if (admission := self._admissions.get((tournament, caller))) is None:
            admission = self._admissions[tournament, caller] = Admission(tournament, caller)
            admission.unwatch = self._access.watch(tournament, caller, partial(self._end, admission))
        admission.sockets.add(socket)
        socket.admission, socket.room = admission, room
        room.enter(socket)

    def _end(self, admission: Admission) -> None:
        tournament, caller = admission.key
        role = self._access.caller(caller.actor, tournament).role
        link = self._access.links.get(caller.actor)
        if link and link.screen and not link.revoked_at:
            code, reason = Close.CHANGED, "What this screen may read has changed. Reconnect."
        elif caller.role and not role:
            code, reason = Close.BAD_TOKEN, "This link has been revoked. Ask the director for a new one."
        elif not role and tournament.state.private:
            code, reason = Close.BAD_TOKEN, "This tournament is now private. Ask its organiser for a link."
        else:
            code, reason = Close.CHANGED, "The delay or the terms of this link have changed. Reconnect."
        for socket in list(admission.sockets):
            socket.close(code, reason)

    def _keep(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
