"""Chooses the position that a reader sees, which is where every delay is enforced, and remembers the caches."""

import weakref
from typing import Any

from cachetools import LRUCache

from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.memory import Keeping
from roundbook.domain.model.refusal import Unknown
from roundbook.projections.visibility import Audience
from roundbook.service.languages import Languages
from roundbook.service.runtime.listeners import Listeners
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.side_tables import SideTable
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.view import Projection
from roundbook.service.wall_clock import earlier, server_time

KEPT_AUDIENCES = 64
KEPT_PAST_CACHES = 4


class TournamentViews:
    """One tournament's view caches. It does not keep the tournament in memory."""

    def __init__(self, tournament: LoadedTournament) -> None:
        self._tournament = weakref.ref(tournament)
        weakref.finalize(tournament, self._forget)
        self._basis: object = None
        self.step: Step | None = None
        """A step of the machine's clock that no event has recorded yet."""
        self._latest: LRUCache[Audience, ViewCache] = LRUCache(KEPT_AUDIENCES)
        self._past: LRUCache[tuple[Audience, int], ViewCache] = LRUCache(KEPT_PAST_CACHES)
        self._followed: weakref.WeakSet[SideTable[Any]] = weakref.WeakSet()
        self.revision = 0
        """Goes up with each write to a side table that some view has read."""
        self.listeners: Listeners[[]] = Listeners()
        """Told of those writes."""
        self.took: dict[tuple[str, Projection], float] = {}
        """By section and projection, the seconds that a feed last needed for it."""
        self.read_side_table = False
        """Whether the page being computed has read a side table."""
        self.until: int | None = None
        """When the page being computed changes by itself."""

    @property
    def tournament(self) -> LoadedTournament:
        tournament = self._tournament()
        assert tournament is not None, "whoever holds a cache must hold its tournament"
        return tournament

    def cache(self, audience: Audience, at: int | None = None) -> ViewCache:
        tournament = self.tournament
        now = server_time() + tournament.clock_offset
        self.step = tournament.clock_step(now)
        steps = tournament.history.steps_after(0, self.step)
        privacy = [section.rules.general for section in tournament.history.tournament.sections.values()]
        if (basis := (tournament.epoch, tournament.state.private, privacy, steps)) != self._basis:
            self._basis = basis
            self._forget()
        position = tournament.history.state.position
        if audience.delay:  # a tournament younger than the delay shows as it was made
            then = earlier(now, audience.delay * 1000, tournament.leaps)
            position = max(1, tournament.history.position_at(then, self.step))
        if at is None or at == position:
            if (latest := self._latest.get(audience)) is None or latest.position != position:
                memory = latest.memory if latest else Keeping()
                latest = self._latest[audience] = ViewCache(self, audience, position, memory=memory)
            return latest
        if not 1 <= at < position:
            raise Unknown("unknown_position", f"There is no position {at}: the log runs from 1 to {position}.", "at")
        if (audience, at) not in self._past:
            self._past[audience, at] = ViewCache(self, audience, at)
        return self._past[audience, at]

    def _forget(self) -> None:
        """The caches refer back to this object, so they would otherwise wait for the garbage collector."""
        self._latest.clear()
        self._past.clear()

    def follow(self, side_table: SideTable[Any]) -> None:
        self.read_side_table = True
        if side_table not in self._followed:
            self._followed.add(side_table)
            weakref.finalize(self.tournament, side_table.listen(self._written))

    def _written(self, _key: str) -> None:
        self.revision += 1
        self.listeners.tell()


class Views:
    """The one way to a tournament's state for anyone outside the service."""

    def __init__(self, languages: Languages) -> None:
        self.languages = languages
        self._of_each: weakref.WeakKeyDictionary[LoadedTournament, TournamentViews] = weakref.WeakKeyDictionary()

    def of(self, tournament: LoadedTournament) -> TournamentViews:
        if (views := self._of_each.get(tournament)) is None:
            views = self._of_each[tournament] = TournamentViews(tournament)
        return views

    def cache(self, tournament: LoadedTournament, audience: Audience, at: int | None = None) -> ViewCache:
        """What an audience may see now, or at an earlier position."""
        return self.of(tournament).cache(audience, at)
