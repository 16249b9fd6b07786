"""Chooses the position that a reader sees, which is where every delay is enforced, and remembers the sights."""

import weakref
from typing import Any

from roundbook.domain.clock.steps import Step
from roundbook.domain.refusal import Unknown
from roundbook.projections.visibility import Audience
from roundbook.service.log.listeners import Listeners
from roundbook.service.log.shelves import Shelf
from roundbook.service.log.tournament import Tournament
from roundbook.service.reading.sight import Sight
from roundbook.service.wall_clock import server_time

KEPT_AUDIENCES = 64
KEPT_PAST_SIGHTS = 4


class Reading:
    """One tournament's sights. It does not keep the tournament in memory."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = weakref.ref(tournament)
        self._basis: object = None
        self.step: Step | None = None
        """A step of the machine's clock that no event has recorded yet."""
        self._latest: dict[Audience, Sight] = {}
        self._past: dict[tuple[Audience, int], Sight] = {}
        self._followed: weakref.WeakSet[Shelf[Any]] = weakref.WeakSet()
        self.revision = 0
        """Goes up with each write to a shelf that some view has read."""
        self.listeners: Listeners[[]] = Listeners()
        """Told of those writes."""
        self.shelved = False
        """Whether the page being computed has read a shelf."""
        self.until: int | None = None
        """When the page being computed changes by itself."""

    @property
    def tournament(self) -> Tournament:
        tournament = self._tournament()
        assert tournament is not None, "whoever holds a sight must hold its tournament"
        return tournament

    def sight(self, audience: Audience, at: int | None = None) -> Sight:
        tournament = self.tournament
        now = server_time()
        self.step = tournament.clock_step(now)
        steps = tournament.history.steps_after(0, self.step)
        if (basis := (tournament.epoch, tournament.state.rules.general, steps)) != self._basis:
            self._basis, self._latest, self._past = basis, {}, {}
        position = tournament.history.state.position
        if audience.delay:  # a tournament younger than the delay shows as it was made
            position = max(1, tournament.history.position_at(now - audience.delay * 1000, self.step))
        if at is None or at == position:
            return self._kept(self._latest, audience, KEPT_AUDIENCES, audience, position)
        if not 1 <= at < position:
            raise Unknown("unknown_position", f"There is no position {at}: the log runs from 1 to {position}.", "at")
        return self._kept(self._past, (audience, at), KEPT_PAST_SIGHTS, audience, at)

    def follow(self, shelf: Shelf[Any]) -> None:
        self.shelved = True
        if shelf not in self._followed:
            self._followed.add(shelf)
            weakref.finalize(self.tournament, shelf.listen(self._written))

    def _written(self, _key: str) -> None:
        self.revision += 1
        self.listeners.tell()

    def _kept(self, sights: dict[Any, Sight], key: object, most: int, audience: Audience, position: int) -> Sight:
        sight = sights.pop(key, None)
        if sight is None or sight.position != position:
            sight = Sight(self, audience, position)
        sights[key] = sight
        if len(sights) > most:
            del sights[next(iter(sights))]
        return sight


class Reader:
    """The one way to a tournament's state for anyone outside the service."""

    def __init__(self) -> None:
        self._readings: weakref.WeakKeyDictionary[Tournament, Reading] = weakref.WeakKeyDictionary()

    def of(self, tournament: Tournament) -> Reading:
        if (reading := self._readings.get(tournament)) is None:
            reading = self._readings[tournament] = Reading(tournament)
        return reading

    def sight(self, tournament: Tournament, audience: Audience, at: int | None = None) -> Sight:
        """What an audience may see now, or at an earlier position."""
        return self.of(tournament).sight(audience, at)
