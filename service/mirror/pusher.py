"""Keeps one tournament's mirror current. It only listens to the writer, so the desk never waits for the line."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog
from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.service.access.gate import ACCESS_TABLE
from roundbook.service.mirror import beside
from roundbook.service.mirror.line import Declined, Line
from roundbook.service.mirror.messages import MOST_BYTES, MOST_STREAM_WRITES, Held, MirrorState, Push, StreamWrite
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.store.chain import Sealed
from roundbook.service.wall_clock import leaps, server_time

CHECK_SECONDS, FINISHED_CHECK_SECONDS = 10, 600
"""How often a mirror that is current, or that has refused, is asked again."""
FIRST_RETRY, LAST_RETRY = 0.05, 3.0
REST_SECONDS = 0.01
"""The pause after each push, so that a burst is sent as one and stays within a link's rate limit."""
LEAST_BUDGET, MOST_BUDGET = 32 * 1024, MOST_BYTES // 4
"""Characters of records in one push. The largest leaves room for their escapes in JSON, and for a logo."""
QUICK_SECONDS = 2
ENVELOPE_CHARACTERS = 350

log = structlog.get_logger()


class Target(Struct, frozen=True):
    """Where a tournament is mirrored. It is the service's own row, so no backup of one tournament holds the token."""

    tournament: str
    url: str
    token: str


def question(tournament: LoadedTournament) -> Push:
    """The push that only asks what the mirror holds."""
    return _timed(Push(tournament.uuid, 0, tournament.position, tournament.records[-1].hash))


def _timed(push: Push) -> Push:
    return replace(push, time=server_time(), leaps=tuple((each.at, each.by) for each in leaps()))


class Pusher:
    def __init__(
        self, tournaments: Tournaments, uuid: str, target: Target, change: Callable[[Target | None], Awaitable[None]]
    ) -> None:
        """`change` stores the target with another token, or forgets it."""
        self.target = target
        self._tournaments, self._uuid, self._change = tournaments, uuid, change
        self._line = Line(target.url)
        self._held: Held | None = None
        self._trouble: Refused | None = None
        self._budget = LEAST_BUDGET
        self._name, self._count = secrets.token_hex(8), 0
        self._stream_sent: tuple[StreamWrite | None, int] = (None, 0)
        """The last stream write that was sent and its sequence number here, to spare reading the whole stream."""
        self._stream_settled: object = None
        """The last stream write of each side, as of when there was nothing to send."""
        self._wake = asyncio.Event()
        self.settled = asyncio.Event()
        """Set once the mirror has been current, or there has been trouble."""
        self.task = asyncio.create_task(self._run())

    def state(self, tournament: LoadedTournament) -> MirrorState:
        position, url = self._held.position if self._held else None, self.target.url
        if self._trouble:
            refused = isinstance(self._trouble, Declined)
            detail = self._trouble.detail
            return MirrorState(state="refused" if refused else "behind", position=position, url=url, detail=detail)
        return MirrorState(state="behind" if self._lacks(tournament) else "current", position=position, url=url)

    def _lacks(self, tournament: LoadedTournament) -> bool:
        held, side = self._held, tournament.side_tables
        if held is None or held.position != tournament.position or held.tables != beside.digests(side):
            return True
        return self._stream_lacks(tournament, held)

    def _stream_lacks(self, tournament: LoadedTournament, held: Held) -> bool:
        own = beside.last_stream_write(tournament.side_tables)
        return own != held.stream and self._stream_settled != (own, held.stream)

    async def _run(self) -> None:
        try:
            while tournament := await self._tournament():
                stops = [tournament.listen(self._wake.set), tournament.side_tables.listeners.add(self._wake.set)]
                try:
                    await self._follow(tournament)
                finally:
                    for stop in stops:
                        stop()
        finally:
            await self._line.aclose()

    async def _tournament(self) -> LoadedTournament | None:
        """Load the tournament. If it has been deleted, its mirror's token is forgotten."""
        while True:
            try:
                with suppress(Unknown):
                    if (tournament := await self._tournaments.get(self.target.tournament)).uuid == self._uuid:
                        return tournament
                await self._change(None)
                return None
            except Refused as trouble:
                self._note(trouble)
                await asyncio.sleep(LAST_RETRY)

    async def _follow(self, tournament: LoadedTournament) -> None:
        retry = FIRST_RETRY
        while not tournament.deleted:
            self._wake.clear()
            try:
                await self._push(tournament)
            except Exception as error:
                if not isinstance(error, Refused):
                    log.exception("the push to the mirror failed", tournament=tournament.id)
                self._note(error if isinstance(error, Refused) else Refused("fault", "The push failed. See the log."))
                self._budget = max(LEAST_BUDGET, self._budget // 4)
                await asyncio.sleep(retry)
                retry = min(2 * retry, CHECK_SECONDS if isinstance(error, Declined) else LAST_RETRY)
                continue
            retry = FIRST_RETRY
            await asyncio.sleep(REST_SECONDS)
            if not self._lacks(tournament):
                self.settled.set()
                finished = tournament.history.tournament.finished
                with suppress(TimeoutError):
                    async with asyncio.timeout(FINISHED_CHECK_SECONDS if finished else CHECK_SECONDS):
                        await self._wake.wait()

    def _note(self, trouble: Refused | None) -> None:
        if (trouble and trouble.detail) != (self._trouble and self._trouble.detail):
            if trouble:
                log.warning("the mirror is not being fed", tournament=self.target.tournament, cause=trouble.detail)
            else:
                log.info("the mirror is being fed again", tournament=self.target.tournament)
        self._trouble = trouble
        if trouble:
            self.settled.set()

    async def _push(self, tournament: LoadedTournament) -> None:
        """After trouble the mirror is asked first, since it may have taken a push whose answer was lost."""
        if self._trouble or (self._held and self._held.position > tournament.position):
            await tournament.refresh()  # Another replica may have fed the mirror with events that this one lacks.
        if self._held is None or self._trouble:
            await self._send(question(tournament))
        assert self._held is not None
        held, began = self._held, time.monotonic()
        stream = await self._stream_after(tournament, held)
        # Nothing is awaited from here to the sending, so the records and the delay are of one instant.
        records, own = self._records_after(tournament, held.received), tournament.records
        known = (held.position, own[held.position - 1].hash) if 0 < held.position <= len(own) else None
        tables = beside.differing(tournament.side_tables, held.tables)
        tables[ACCESS_TABLE] = dict(tournament.side_tables.texts(ACCESS_TABLE))  # No event travels without the delay.
        await self._send(_timed(Push(self._uuid, 0, len(own), own[-1].hash, known, records, tables, stream)))
        self._note(None)
        if records and records[-1].position < len(own) and time.monotonic() - began < QUICK_SECONDS:
            self._budget = min(MOST_BUDGET, 2 * self._budget)

    async def _send(self, push: Push) -> None:
        self._count += 1
        push = replace(push, turn=(self._name, self._count))
        self._held = await self._line.post(f"/mirrored/{self.target.tournament}", self.target.token, push, Held)
        if self._held.token:
            self.target = Target(self.target.tournament, self.target.url, self._held.token)
            await self._change(self.target)

    def _records_after(self, tournament: LoadedTournament, position: int) -> list[Sealed]:
        records, room = [], self._budget
        while position < tournament.position and room > 0:
            records.append(record := tournament.records[position])
            room -= ENVELOPE_CHARACTERS + len(record.body) + len(record.details or "")
            position += 1
        return records

    async def _stream_after(self, tournament: LoadedTournament, held: Held) -> list[StreamWrite]:
        if not held.position or not self._stream_lacks(tournament, held):
            return []
        own = beside.last_stream_write(tournament.side_tables)
        after = self._stream_sent[1] if self._stream_sent[0] == held.stream else 0
        rows = beside.streamed(await tournament.side_tables.stored(after))
        writes = [beside.as_stream_write(row) for row in rows]
        first = 0 if after else beside.first_after(writes, held.stream)
        writes = writes[first : first + MOST_STREAM_WRITES]
        if writes:
            self._stream_sent = writes[-1], rows[first + len(writes) - 1].sequence
        else:
            self._stream_settled = own, held.stream
        return writes
