"""The mirror's side: who may push what, checking it against the history held, and handing a tournament over."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import msgspec
import structlog
from cachetools import LRUCache, TTLCache
from msgspec.structs import replace

from roundbook.domain.commands.traces import Traces
from roundbook.domain.model.refusal import Conflict, Forbidden, Malformed, Unknown
from roundbook.service.access.caller import Caller
from roundbook.service.access.links import Links
from roundbook.service.mirror import beside
from roundbook.service.mirror.messages import Handover, Held, MirrorState, Push
from roundbook.service.refusals import TooLarge
from roundbook.service.runtime import mirrored
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.mirrored import Source
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.store import chain
from roundbook.service.store.base import Behind, SideWrite
from roundbook.service.store.chain import Broken, Sealed
from roundbook.service.store.errors import Unavailable
from roundbook.service.wall_clock import Leap, server_time

CLOCK_TOLERANCE_MS = 2000
MOST_BACKLOGS, BACKLOG_SECONDS = 16, 600
MOST_REMEMBERED, SILENT_SECONDS = 1000, 60
LATEST_TIME = 2**47
LINK_NAME = "Mirroring"

log = structlog.get_logger()


@dataclass
class _Backlog:
    """Records that are kept back until the rest have come.

    A part of a log is never shown, since a later event may erase a name in it or make the tournament private.
    """

    after: str
    records: list[Sealed] = field(default_factory=list)
    size: int = 0


class Receiver:
    def __init__(self, tournaments: Tournaments, links: Links, longest_backlog: int) -> None:
        self._tournaments, self._links, self._longest_backlog = tournaments, links, longest_backlog
        self._backlogs: TTLCache[str, _Backlog] = TTLCache(MOST_BACKLOGS, BACKLOG_SECONDS)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._turns: LRUCache[str, int] = LRUCache(MOST_REMEMBERED)
        """The count of each sender's newest push."""
        self._heard: LRUCache[str, float] = LRUCache(MOST_REMEMBERED)
        self._started = time.monotonic()

    def state(self, tournament: LoadedTournament, source: Source) -> MirrorState:
        current = MirrorState(state="current", position=tournament.position, read_only=True)
        if source.refusal:
            return replace(current, state="refused", detail=source.refusal)
        silent = time.monotonic() - self._heard.get(tournament.id, self._started) > SILENT_SECONDS
        if silent and not tournament.history.tournament.finished:
            return replace(current, state="behind", detail="Nothing has come from the hall for over a minute.")
        return replace(current, state="behind") if tournament.id in self._backlogs else current

    async def take(self, tournament_id: str, push: Push, caller: Caller) -> Held:
        """Take a push from an organiser of the whole service, or from a link for mirroring."""
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            tournament = None
            with suppress(Unknown):
                tournament = await self._tournaments.get(tournament_id)
            await self._admit(tournament_id, tournament, push, caller)
            beside.check(push.tables, push.stream)
            if self._overtaken(push):
                return self._held(tournament_id, tournament)
            self._heard[tournament_id] = time.monotonic()
            try:
                if tournament:
                    await self._update(tournament, push, caller)
                else:
                    tournament = await self._create(tournament_id, push)
            except Broken as broken:
                self._backlogs.pop(tournament_id, None)
                raise await self._refuse(tournament, caller, broken) from broken
            held = self._held(tournament_id, tournament)
            if caller.mirror:
                return held
            _, token = await self._links.make_for_mirroring(LINK_NAME, caller, tournament_id, push.uuid)
            return replace(held, token=token)

    async def hand_over(self, tournament: LoadedTournament, caller: Caller) -> Handover:
        """Shut out the laptop that has fed the tournament so far, and give all of it to another."""
        check_mirrored(tournament)
        async with self._locks.setdefault(tournament.id, asyncio.Lock()):
            await self._links.revoke_where(lambda link: link.mirror and link.tournament_uuid == tournament.uuid)
            _, token = await self._links.make_for_mirroring(LINK_NAME, caller, tournament.id, tournament.uuid)
            self._backlogs.pop(tournament.id, None)
            await tournament.refresh()
            await _note(tournament, refusal="", refused_actor="")
            stream = [beside.as_stream_write(row) for row in beside.streamed(await tournament.side_tables.stored(0))]
            tables = beside.differing(tournament.side_tables, {})
            return Handover(tournament.uuid, list(tournament.records), tables, stream, token)

    def _overtaken(self, push: Push) -> bool:
        """Whether a push that its sender gave up on has come after a newer one. It could put an old delay back."""
        if push.turn is None:
            return False
        name, count = push.turn
        self._turns[name] = max(count, self._turns.get(name, 0))
        return count < self._turns[name]

    async def _admit(self, tournament_id: str, tournament: LoadedTournament | None, push: Push, caller: Caller) -> None:
        """A link that is for no tournament yet becomes the link of the first new one that it brings."""
        link = self._links.get(caller.actor) if caller.mirror else None
        if link and link.revoked_at:  # The tournament was handed over while this push waited its turn.
            raise Forbidden("link_revoked", "This link has been revoked.")
        if link and link.tournament_uuid and (link.tournament, link.tournament_uuid) != (tournament_id, push.uuid):
            raise _other_tournament()
        foreign = tournament and link and link.tournament_uuid != tournament.uuid
        if tournament and (foreign or tournament.source is None):
            detail = (
                f'There is already a tournament "{tournament_id}" here, which this link cannot feed. If it is this '
                "one's mirror, make a link in its console there. If not, it must be deleted there first."
            )
            raise Conflict("tournament_exists", detail)
        if link and not link.tournament_uuid:
            if await self._tournaments.holds(push.uuid):
                detail = "This tournament is already here under another id, or in the bin. It must be purged first."
                raise Conflict("tournament_exists", detail)
            if not await self._links.tie(link, tournament_id, push.uuid):
                raise _other_tournament()

    async def _create(self, tournament_id: str, push: Push) -> LoadedTournament | None:
        """The log, its delay and its mark are stored together, so it is never there without them."""
        if not (records := self._gathered(tournament_id, push, None)):
            return None
        if push.known:
            return None  # The tables were chosen for a copy that has gone since. The next push has them all.
        source = msgspec.json.encode(Source(**_clock_of(push, None))).decode()
        rows = beside.table_rows({**push.tables, mirrored.SIDE_TABLE: {mirrored.KEY: source}}, push.time)
        return await self._tournaments.adopt(tournament_id, push.uuid, records, rows)

    async def _update(self, tournament: LoadedTournament, push: Push, caller: Caller) -> None:
        """The clock and the tables go in before the events, so that nothing is shown ahead of a new delay."""
        if push.position <= tournament.position or (push.known and push.known[0] != tournament.position):
            await tournament.refresh()  # Another replica may have taken a push.
        _compare(tournament, push)
        if push.position < tournament.position:
            if push.known:
                return  # Another replica of the hall may have been quicker. The sender looks, and asks again.
            raise Broken(
                push.position, f"the sender's log ends here, and the mirror's goes on to {tournament.position}"
            )
        source, side = check_mirrored(tournament), tournament.side_tables
        await _note(tournament, **_clock_of(push, source))
        records = self._gathered(tournament.id, push, tournament.records[-1])
        if not push.known or not (records or push.position == tournament.position):
            return
        await side.copy(beside.table_rows(push.tables, push.time, side))

        async def erase_names(traces: Traces) -> None:
            await self._links.erase_names(tournament, traces.named_in)

        if records:
            try:
                await tournament.append_sealed(records, erase_names)
            except Behind:
                raise Unavailable("busy", "Another replica took a push at the same time. Send it again.") from None
        last = beside.last_stream_write(side)
        repeated = last in push.stream
        await side.copy(beside.stream_rows(push.stream[beside.first_after(push.stream, last) if repeated else 0 :]))
        if source.refusal and (records or source.refused_actor == caller.actor):
            await _note(tournament, refusal="", refused_actor="")

    def _gathered(self, tournament_id: str, push: Push, last: Sealed | None) -> Sequence[Sealed]:
        """Check a push's records and add them to the backlog. Returns the backlog if it now reaches the hall's end."""
        after = last.hash if last else chain.START
        backlog = self._backlogs.pop(tournament_id, None)
        if backlog is None or backlog.after != after or backlog.records[-1].position >= push.position:
            backlog = _Backlog(after)
        end = backlog.records[-1] if backlog.records else last
        position = end.position if end else 0
        fresh = [record for record in push.records if record.position > position]
        if fresh and fresh[0].position == position + 1:
            _check_storable(fresh)
            try:
                chain.check(push.uuid, fresh, end)
            except Broken:
                if backlog.records:  # The hall may have gone back on events that were never shown. It starts again.
                    return ()
                raise
            backlog.records += fresh
            backlog.size += len(msgspec.json.encode(fresh))
            if backlog.size > self._longest_backlog:
                detail = f"More than {self._longest_backlog:,} bytes of the log are lacking here."
                raise TooLarge("too_large", f"{detail} Raise --max-file-bytes on the mirror.")
            if fresh[-1].position >= push.position:
                if fresh[-1].hash != push.hash:
                    raise Broken(push.position, "the log does not end where its sender says")
                return backlog.records
        if backlog.records:
            self._backlogs[tournament_id] = backlog
        return ()

    def _held(self, tournament_id: str, tournament: LoadedTournament | None) -> Held:
        position = tournament.position if tournament else 0
        backlog = self._backlogs.get(tournament_id)
        received = backlog.records[-1].position if backlog else position
        if tournament is None:
            return Held(position, received, {}, None)
        side = tournament.side_tables
        return Held(position, received, beside.digests(side), beside.last_stream_write(side))

    async def _refuse(self, tournament: LoadedTournament | None, caller: Caller, broken: Broken) -> Conflict:
        detail = f"A history that differs from the mirror's was refused. {broken} The mirror keeps what it had."
        if isinstance(broken, chain.TooNew):
            detail = f"The mirror cannot read this log. {broken}"
        if tournament and (source := tournament.source) and source.refused_actor != caller.actor:
            log.warning("a push was refused", tournament=tournament.id, actor=caller.actor, cause=str(broken))
            await _note(tournament, refusal=detail, refused_actor=caller.actor)
        return Conflict("history_differs", detail)


def check_mirrored(tournament: LoadedTournament) -> Source:
    if tournament.source is None:
        raise Conflict("not_a_mirror", f'"{tournament.id}" is run on this service, and is not a mirror.')
    return tournament.source


def _compare(tournament: LoadedTournament, push: Push) -> None:
    """Raise `Broken` if the push shows a hash that differs from the one held at the same position."""
    if push.uuid != tournament.uuid:
        raise Broken(1, "it is another tournament with the same id")
    claims = [(push.position, push.hash), *([push.known] if push.known else [])]
    for position, claimed in claims + [(record.position, record.hash) for record in push.records]:
        if 0 < position <= tournament.position and tournament.records[position - 1].hash != claimed:
            raise Broken(position, "the two logs part at or before this event")


def _check_storable(records: Sequence[Sealed]) -> None:
    for record in records:
        texts = (
            record.actor,
            record.body,
            record.body_salt,
            record.details,
            record.details_salt,
            record.details_digest,
        )
        if not 0 <= record.time <= LATEST_TIME or any("\0" in text for text in texts if text):
            raise Malformed("bad_record", f"The record at position {record.position} was not written by roundbook.")


def _clock_of(push: Push, known: Source | None) -> dict[str, Any]:
    """The fields of `Source` that describe the hall's clock."""
    offset = _clock_offset(push, known.clock_offset if known else 0)
    measured_at = known.measured_at if known and known.clock_offset == offset else server_time()
    return {"clock_offset": offset, "measured_at": measured_at, "leaps": tuple(Leap(*each) for each in push.leaps)}


def _clock_offset(push: Push, earlier: int) -> int:
    """A slow line makes the hall's clock seem behind, which can only lengthen a delay."""
    measured = push.time - server_time()
    if abs(measured) <= CLOCK_TOLERANCE_MS:
        return 0
    return earlier if abs(measured - earlier) <= CLOCK_TOLERANCE_MS else measured


async def _note(tournament: LoadedTournament, **changes: object) -> None:
    source = check_mirrored(tournament)
    if (changed := replace(source, **changes)) != source:
        now, text = server_time() + changed.clock_offset, msgspec.json.encode(changed).decode()
        await tournament.side_tables.copy([SideWrite(0, now, mirrored.SIDE_TABLE, mirrored.KEY, text, False)])


def _other_tournament() -> Forbidden:
    return Forbidden("other_tournament", "This link mirrors another tournament. Make a new one for each.")
