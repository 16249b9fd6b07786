"""A tournament held still, so that past and large views can be worked out on a reader's thread."""

import asyncio
import weakref
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from roundbook.domain.model.clock_steps import Step
from roundbook.projections.audit.past import position_of
from roundbook.projections.visibility import Audience
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.mirrored import leaps_of
from roundbook.service.runtime.queues import Queue, Reader, aside
from roundbook.service.runtime.side_tables import SideTable
from roundbook.service.store import chain
from roundbook.service.views.cache import KEPT_BYTES, ViewCache
from roundbook.service.views.page import EncodedPage
from roundbook.service.views.tournament_views import TournamentViews
from roundbook.service.wall_clock import Leap, earlier, server_time

T = TypeVar("T")


class _UnwatchedViews(TournamentViews):
    def follow(self, side_table: SideTable[Any]) -> None:
        """Only the event loop may listen to a side table, so a page that read one is never used again."""
        self.read_side_table = True


class Snapshot:
    """What views read of a `LoadedTournament`, as it is now. Make it on the event loop, and read it on one thread."""

    def __init__(self, tournament: LoadedTournament) -> None:
        self.id, self.epoch, self.clock_offset = tournament.id, tournament.epoch, tournament.clock_offset
        self.history = tournament.history.until(tournament.position)
        self.state = self.history.state
        self._records, self._step = tournament.records, _step_of(tournament)
        self._source = tournament.source
        self._live = weakref.proxy(tournament)
        self._views = _UnwatchedViews(cast(LoadedTournament, self))

    def shows(self, tournament: LoadedTournament) -> bool:
        """Whether the tournament is still as it was."""
        now = tournament.position, tournament.epoch, tournament.clock_offset, _step_of(tournament)
        return now == (self.state.position, self.epoch, self.clock_offset, self._step)

    def cache(
        self, audience: Audience, section: str | None = None, at: str | None = None, known_after: int | None = None
    ) -> ViewCache:
        """What an audience may see: now, at a position or time, or when a round of the section was the latest."""
        self._views.revision += 1  # This voids the pages that read a side table.
        latest = self._views.cache(audience)
        if at is None and known_after is None:
            return latest
        position = position_of(self.history.until(latest.position).of(section), at, known_after)
        return self._views.cache(audience, position)

    @property
    def leaps(self) -> Sequence[Leap]:
        return leaps_of(self._source)

    def clock_step(self, _now: int) -> Step | None:
        return self._step

    def receipt(self, position: int) -> str:
        return chain.receipt(self._records[position - 1])

    def side_table(self, name: str, kind: type[T]) -> SideTable[T]:
        """These are not held still: look up single keys, and do not walk through one."""
        table: SideTable[T] = self._live.side_table(name, kind)
        return table


def _step_of(tournament: LoadedTournament) -> Step | None:
    return tournament.clock_step(server_time() + tournament.clock_offset)


def let_through(tournament: LoadedTournament, audience: Audience) -> int | None:
    """How far an audience's delay has got. It tells one kept page from another, and enforces nothing."""
    if not audience.delay:
        return None
    then = earlier(server_time() + tournament.clock_offset, audience.delay * 1000, tournament.leaps)
    return tournament.history.position_at(then, _step_of(tournament))


class _Answers:
    """A snapshot for one line of a queue, with the pages that it has given."""

    def __init__(self, tournament: LoadedTournament) -> None:
        self.snapshot = Snapshot(tournament)
        self.pages: LRUCache[Hashable, EncodedPage] = LRUCache(
            KEPT_BYTES, lambda page: min(KEPT_BYTES, len(page.body) + 500)
        )


class Snapshots:
    """Answers questions about tournaments through one queue. It does not keep a tournament in memory.

    A snapshot is taken when a request's turn comes, so those who wait hold no memory and get the latest answer.
    """

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._of_each: weakref.WeakKeyDictionary[LoadedTournament, dict[bool, _Answers]] = weakref.WeakKeyDictionary()
        self._coming: dict[Hashable, asyncio.Future[EncodedPage | None]] = {}

    async def ask(self, reader: Reader, tournament: LoadedTournament, question: Callable[[Snapshot], T]) -> T:
        async with self._queue.turn(reader):
            return await aside(partial(question, self._answers(reader, tournament).snapshot))

    async def page(
        self, reader: Reader, tournament: LoadedTournament, key: Hashable, question: Callable[[Snapshot], EncodedPage]
    ) -> EncodedPage:
        """The same for a page, which `key` must name in full. A crowd that asks for one page takes one place."""
        answers = self._of_each.get(tournament, {}).get(reader.official)
        if page := answers.pages.get(key) if answers and answers.snapshot.shows(tournament) else None:
            return page
        del answers  # Those who wait must not keep an old snapshot alive.
        shared = tournament, tournament.epoch, tournament.position, reader.official, key
        while coming := self._coming.get(shared):
            if page := await asyncio.shield(coming):
                return page
        self._coming[shared] = asyncio.get_running_loop().create_future()
        try:
            async with self._queue.turn(reader):
                answers = self._answers(reader, tournament)
                page = answers.pages.get(key) or await aside(partial(question, answers.snapshot))
            if page.revision is None and page.until is None:
                answers.pages[key] = page
            return page
        finally:
            self._coming.pop(shared).set_result(page)  # Without a page, the next of the crowd asks for itself.

    def _answers(self, reader: Reader, tournament: LoadedTournament) -> _Answers:
        lines = self._of_each.setdefault(tournament, {})
        if reader.official not in lines or not lines[reader.official].snapshot.shows(tournament):
            lines[reader.official] = _Answers(tournament)
        return lines[reader.official]
