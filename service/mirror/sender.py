"""The hall's side: which tournaments are mirrored where, a pusher for each, and taking a tournament over."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial

from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.service.mirror import beside
from roundbook.service.mirror.line import Line
from roundbook.service.mirror.messages import Handover, Held, MirrorState
from roundbook.service.mirror.pusher import Pusher, Target, question
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.wall_clock import server_time

SIDE_TABLE = "mirrors"
WAIT_SECONDS = 3
"""How long setting a mirror up waits for its first answers, and how long a stopping service goes on pushing."""


class Sender:
    """Every replica pushes. The mirror takes each record once, so none has to be chosen."""

    def __init__(self, tournaments: Tournaments, longest_handover: int) -> None:
        self._tournaments, self._longest_handover = tournaments, longest_handover
        self._targets = tournaments.side_table(SIDE_TABLE, Target)
        self._pushers: dict[str, Pusher] = {}
        self._ending: set[asyncio.Task[None]] = set()
        self._stop_listening = self._targets.listen(self._align)
        for uuid, _ in self._targets.items():
            self._align(uuid)

    async def close(self) -> None:
        """Give mirrors that are taking pushes a moment for the last results, as when the laptop is packed up."""
        self._stop_listening()
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                for tournament in self._tournaments.loaded:
                    while (now := self.state(tournament)).state == "behind" and not now.detail:  # noqa: ASYNC110
                        await asyncio.sleep(0.02)
        for uuid in list(self._pushers):
            self._end(uuid)
        if self._ending:
            await asyncio.wait(self._ending)

    def state(self, tournament: LoadedTournament) -> MirrorState:
        pusher = self._pushers.get(tournament.uuid)
        return pusher.state(tournament) if pusher else MirrorState(state="off")

    async def start(self, tournament: LoadedTournament, site: str, token: str) -> None:
        """Mirror a tournament from now on, even if the site cannot be reached yet.

        An organiser's token is exchanged for a link for mirroring at the first answer. So the mirror is asked before
        anything is stored.
        """
        tournament.check_writable()
        with suppress(Refused, TimeoutError):
            async with aclosing(Line(site)) as line, asyncio.timeout(WAIT_SECONDS):
                held = await line.post(f"/mirrored/{tournament.id}", token, question(tournament), Held)
                token = held.token or token
        await self._feed(tournament, site, token)

    async def stop(self, tournament: LoadedTournament) -> None:
        if self._targets.get(tournament.uuid):
            await self._targets.remove(tournament.uuid)

    async def take_over(self, tournament_id: str, site: str, token: str) -> LoadedTournament:
        """Fetch a tournament from its mirror, verify it, and feed the mirror from here."""
        if any(each.id == tournament_id for each in await self._tournaments.list()):
            detail = f'There is already a tournament "{tournament_id}" here. Delete it first; it goes to the bin.'
            raise Conflict("tournament_exists", detail, "tournament")
        async with aclosing(Line(site)) as line:
            path = f"/tournaments/{tournament_id}/mirror/handover"
            given = await line.post(path, token, {}, Handover, self._longest_handover)
        beside.check(given.tables, given.stream)
        rows = beside.stream_rows(given.stream) + beside.table_rows(given.tables, server_time())
        tournament = await self._tournaments.adopt(tournament_id, given.uuid, given.records, rows)
        await self._feed(tournament, site, given.token)
        return tournament

    async def _feed(self, tournament: LoadedTournament, site: str, token: str) -> None:
        self._end(tournament.uuid)  # The same link given again is tried at once.
        try:
            await self._targets.put(tournament.uuid, Target(tournament.id, site, token))
        finally:
            self._align(tournament.uuid)
        if pusher := self._pushers.get(tournament.uuid):
            with suppress(TimeoutError):
                await asyncio.wait_for(pusher.settled.wait(), WAIT_SECONDS)

    def _align(self, uuid: str) -> None:
        """Start, replace or end a pusher, when its target has changed on any replica."""
        target, pusher = self._targets.get(uuid), self._pushers.get(uuid)
        if pusher and pusher.target == target:
            return
        self._end(uuid)
        if target:
            self._pushers[uuid] = Pusher(self._tournaments, uuid, target, partial(self._store, uuid))

    async def _store(self, uuid: str, target: Target | None) -> None:
        await (self._targets.put(uuid, target) if target else self._targets.remove(uuid))

    def _end(self, uuid: str) -> None:
        if pusher := self._pushers.pop(uuid, None):
            pusher.task.cancel()
            self._ending.add(pusher.task)
            pusher.task.add_done_callback(self._ending.discard)
