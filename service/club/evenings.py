"""Reads many tournaments' results through the visibility filter, and remembers them without keeping their logs."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache
from msgspec import Struct

from roundbook.projections.series.evenings import Evening, evening_of, identities
from roundbook.projections.visibility import Audience
from roundbook.service.access.gate import public_delay
from roundbook.service.runtime.listing import days_of
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.queues import aside
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.store.errors import Damaged
from roundbook.service.views.snapshots import Snapshot
from roundbook.service.wall_clock import server_time

KEPT_TOURNAMENTS = 2000


class Reference(Struct, frozen=True):
    """Names one tournament for good. The UUID decides, since an id can be used again or changed by a restore."""

    uuid: str
    id: str


@dataclass(frozen=True, eq=False)
class Digest:
    """One tournament's sections as an audience may see them. It is the same object until something changes."""

    evenings: tuple[Evening, ...]
    """Empty if the tournament is private and the audience is not official."""
    ends: tuple[str, int]
    until: int | None
    """When the delay lets the next event through."""


def audience_in(tournament: LoadedTournament, audience: Audience) -> Audience | None:
    """What a reader with no link for this tournament is there: nobody if it is private, and behind its delay."""
    if audience.official:
        return Audience(official=True)
    return None if tournament.state.private else Audience(delay=max(audience.delay, public_delay(tournament)))


class Evenings:
    def __init__(self, tournaments: Tournaments) -> None:
        self._tournaments = tournaments
        self._kept: LRUCache[tuple[str, bool, int], Digest] = LRUCache(KEPT_TOURNAMENTS)
        self._turn = asyncio.Lock()

    async def read(
        self, references: Sequence[Reference], audience: Audience, *, skip_damaged: bool = False
    ) -> dict[str, Digest]:
        """By UUID, those that still exist. One query finds what has changed, and only that is read again."""
        keys = {each: (each.uuid, audience.official, audience.delay) for each in references}
        ends = await self._tournaments.ends([each.uuid for each in keys])
        found = {}
        for each, key in keys.items():
            if each.uuid not in ends:
                self._kept.pop(key, None)
                continue
            try:
                if digest := self._fresh(key, ends[each.uuid]) or await self._read(each, audience, ends[each.uuid]):
                    found[each.uuid] = digest
            except Damaged:
                # A table without one of its evenings would be wrong, but a private one is not even named.
                private = any(one.id == each.id and one.private for one in await self._tournaments.list())
                if not skip_damaged and (audience.official or not private):
                    raise
        return found

    def _fresh(self, key: tuple[str, bool, int], ends: tuple[str, int]) -> Digest | None:
        digest = self._kept.get(key)
        return digest if digest and digest.ends == ends and (not digest.until or server_time() < digest.until) else None

    async def _read(self, reference: Reference, audience: Audience, ends: tuple[str, int]) -> Digest | None:
        """Readers take turns, so that a crowd reads each log once and a hall's commands get in between."""
        key = reference.uuid, audience.official, audience.delay
        async with self._turn:
            if digest := self._fresh(key, ends):
                return digest
            if (tournament := await self._tournaments.peek(reference.uuid, reference.id)) is None:
                return None
            digest = self._kept[key] = await self._digest(tournament, audience)
            return digest

    async def _digest(self, tournament: LoadedTournament, audience: Audience) -> Digest:
        if (seen_as := audience_in(tournament, audience)) is None:
            return Digest((), tournament.ends, None)
        return await aside(partial(_digest_of, Snapshot(tournament), seen_as, tournament.ends))


def _digest_of(snapshot: Snapshot, audience: Audience, ends: tuple[str, int]) -> Digest:
    cache, history = snapshot.cache(audience), snapshot.history
    known = identities(history.tournament_at(cache.position).people)
    day = days_of(cache.state, history.recorded[0].stamp.time)[0]
    evenings = tuple(
        evening_of(each.state, known, snapshot.id, day, history.recorded, snapshot.receipt) for each in cache.sections()
    )
    return Digest(evenings, ends, cache.next_event)
