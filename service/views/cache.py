"""What one audience sees of a tournament at one position, and the views that are computed from it."""

from __future__ import annotations

import asyncio
import time
import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import reduce
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from roundbook.domain.model.memory import Memory, remembered
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.domain.scheduling.tasks import Cast, cast_of
from roundbook.projections import persons, schedule
from roundbook.projections.visibility import Audience, visible
from roundbook.service.access.gate import ACCESS_TABLE, public_delay
from roundbook.service.views.page import EncodedPage
from roundbook.service.views.view import InSection, Projection, View
from roundbook.service.wall_clock import earlier, later, server_time

if TYPE_CHECKING:
    from roundbook.service.runtime.loaded import LoadedTournament
    from roundbook.service.runtime.side_tables import SideTable
    from roundbook.service.views.tournament_views import TournamentViews

T = TypeVar("T")

KEPT_BYTES = 32 * 1024 * 1024
KEPT_VALUES = 1024
"""Readers choose the options, so what is remembered for them is bounded."""
MATCHES_WORTH_A_THREAD, SECONDS_WORTH_A_THREAD = 200, 0.01


def _size_of(page: EncodedPage) -> int:
    """With some bytes for the objects around it. A page that is larger than the whole cache is kept alone."""
    return min(KEPT_BYTES, len(page.body) + 500)


class _Value(NamedTuple):
    value: Any
    revision: int | None
    until: int | None


class ViewCache:
    """One section as an audience sees it. `state` has been through the delay and the visibility filter.

    A page is computed once. If it reads a side table or a stream through this class, a write there voids it too.
    `TournamentViews` makes one for each audience, and that one makes those of the sections, as their `first`.
    """

    def __init__(
        self,
        views: TournamentViews,
        audience: Audience,
        position: int,
        first: ViewCache | None = None,
        section: str | None = None,
        memory: Memory | None = None,
    ) -> None:
        tournament = views.tournament
        self.audience, self.position, self.epoch = audience, position, tournament.epoch
        self.delay = audience.delay * 1000
        """In milliseconds."""
        history = tournament.history
        self._whole: Tournament = first._whole if first else history.tournament_at(position)
        own = section or (audience.section if audience.section in self._whole.sections else None)
        state = reduce(Section.after_step, history.steps_after(position, views.step), self._whole.section(own))
        seen_as = audience if audience.section in (None, state.id) else Audience(language=audience.language)
        self.memory = memory
        """An audience's latest cache hands it on to the next. A cache of the past has none."""
        self.state = visible(state, seen_as, history.tournament.sections.get(state.id), memory)
        self.undone, self.finished = self._whole.undone, self._whole.finished
        """These two are of the whole tournament."""
        self._first = weakref.ref(first) if first else None
        """It is held weakly. It holds this one, and the ring would wait for the garbage collector."""
        self._others: dict[str, ViewCache] = {}
        self.receipt = tournament.receipt(position)
        self._views = views
        self._values: LRUCache[Hashable, Any] = LRUCache(KEPT_VALUES)
        self._once: dict[object, _Value] = {}
        self._pages: LRUCache[View, EncodedPage] = LRUCache(KEPT_BYTES, _size_of)

    @property
    def tournament(self) -> LoadedTournament:
        """Unfiltered: for its id and its side tables, not for its state."""
        return self._views.tournament

    @property
    def now(self) -> int:
        """The server's time. It is never before the last event seen, even if another replica's clock is ahead."""
        return max(server_time() + self.tournament.clock_offset, self.state.time)

    @property
    def next_event(self) -> int | None:
        """The server's time at which the delay lets the next event through."""
        history = self.tournament.history
        if not self.delay or self.position >= len(history.recorded):
            return None
        return later(history.time_of(self.position + 1, self._views.step), self.delay, self.tournament.leaps)

    def in_section(self, section: str | None) -> ViewCache:
        """The cache of a section that a user named, at the same position. With none, the first is meant."""
        first = self if self._first is None else self._first() or self._views.cache(self.audience, self.position)
        section = section or FIRST_SECTION
        if self.audience.section not in (None, section):
            return self._as_public().in_section(section)
        if section == FIRST_SECTION and self.audience.section is None:
            return first
        if section not in first._others:
            first._others[section] = ViewCache(self._views, self.audience, self.position, first, section, self.memory)
        return first._others[section]

    def sections(self, only: str | None = None) -> list[ViewCache]:
        """The cache of every section that this audience may read, in their order; or else of the one named."""
        if only:
            return [self.in_section(only)]
        found = []
        for section in self._whole.sections:
            with suppress(Unknown):
                found.append(self.in_section(section))
        return found

    def _as_public(self) -> ViewCache:
        """What a link for one section sees of the others, which is what it would see with no link."""
        tournament = self.tournament
        if tournament.state.private:
            detail = f'This link is for the section "{self.audience.section}" only. Name it with `section=`.'
            raise Unknown("other_section", detail, "section")
        self.side_table(ACCESS_TABLE, int)  # a change of the public delay then voids the page
        audience = Audience(delay=public_delay(tournament), language=self.audience.language)
        latest = self._views.cache(audience)
        self.expires(latest.next_event)
        return latest if latest.position <= self.position else self._views.cache(audience, self.position)

    def people(self) -> persons.People:
        """The people of every section that this audience may read. Do not change what it returns."""
        states, official = [each.state for each in self.sections()], self.audience.official
        name = ("people", official, *((state.id, state.title, state.name) for state in states))
        found = remembered(
            name,
            (self.cast(), *(state.entrants for state in states)),
            lambda: persons.people(0, states, persons.person_numbers(self._whole), official),
        )
        return replace(found, position=self.position)

    def schedule(self) -> schedule.Schedule:
        """The schedule of every section that this audience may read. The page being computed lapses when it does."""
        now, known = self.now - self.delay, None if self.audience.section else self._values.get("schedule")
        if known is None or (known[1] is not None and known[1] <= now):
            states = [each.state for each in self.sections()]
            known = self._values["schedule"] = schedule.schedule(self.position, states, self.cast(), now)
        document: schedule.Schedule = known[0]
        self.expires(known[1] and known[1] + self.delay)
        return document

    def cast(self) -> Cast:
        return cast_of(self._whole)

    def shared(self, project: Callable[..., T], *arguments: Hashable) -> T:
        """`project(state, *arguments)`, worked out once for all views. Do not change what it returns."""
        key = (project, arguments)
        if key not in self._values:
            self._values[key] = project(self.state, *arguments)
        value: T = self._values[key]
        return value

    def once(self, work: Callable[[ViewCache], T]) -> T:
        """The same for a function of this cache. Like a page, it lapses with the side tables and times that it read."""
        known = self._once.get(work)
        if known is None or self.outdated(known):
            known = self._once[work] = _Value(*self._traced(work, self))
        self._depend_on(known)
        value: T = known.value
        return value

    async def prepare(self, key: Projection) -> None:
        """Have a projection ready for `shared`. Unless it was quick last time, it is made on a thread."""
        (project, arguments), took, name = key, self._views.took, (self.state.id, key)

        def timed() -> object:
            began, value = time.thread_time(), project(self.state, *arguments)
            took[name] = time.thread_time() - began
            return value

        if key not in self._values and len(self.state.matches) >= MATCHES_WORTH_A_THREAD:
            quick = took.get(name, SECONDS_WORTH_A_THREAD) < SECONDS_WORTH_A_THREAD
            with suppress(Exception):  # the view that needs it will meet the same fault
                self._values[key] = timed() if quick else await asyncio.to_thread(timed)

    def side_table(self, name: str, kind: type[T]) -> SideTable[T]:
        """One of the tournament's side tables. They are not delayed."""
        return self.follow(self.tournament.side_table(name, kind))

    def follow(self, side_table: SideTable[T]) -> SideTable[T]:
        """Makes the page being computed depend on any side table, such as one of the whole service."""
        self._views.follow(side_table)
        return side_table

    def stream(self, name: str, kind: type[T]) -> dict[str, T]:
        """A side stream's values, under the delay."""
        stream = self.tournament.stream(name, kind)
        self.follow(stream)
        if not self.delay:
            return dict(stream.items())
        then = earlier(self.now, self.delay, self.tournament.leaps)
        if (written := stream.next_after(then)) is not None:
            self.expires(later(written, self.delay, self.tournament.leaps))
        return stream.at(then)

    def behind(self, seconds: int) -> ViewCache:
        """The same audience's cache, held back at least this long. The page being computed moves on with it."""
        if seconds <= self.audience.delay:
            return self
        held = self._views.cache(replace(self.audience, delay=seconds))
        self.expires(held.next_event)
        return held.in_section(self.state.id)

    def expires(self, at: int | None) -> None:
        """Says that the page being computed changes by itself at this time of the server's."""
        views = self._views
        if at is not None and (views.until is None or at < views.until):
            views.until = at

    def page(self, view: View) -> EncodedPage:
        """The view's document, encoded. Raises `Refused` if it has none."""
        view = self._placed(view)
        page = self._pages.get(view)
        if page is None or self.outdated(page):
            _, page = self._compute(view, or_null=False)
            if not view.ticking:
                self._pages[view] = page
        self._depend_on(page)
        return page

    def _depend_on(self, part: EncodedPage | _Value) -> None:
        if part.revision is not None:
            self._views.read_side_table = True
        if part.until is not None:
            self.expires(part.until)

    def outdated(self, page: EncodedPage | _Value) -> bool:
        """Whether a page of this cache has been overtaken by a side table or by the time."""
        return page.revision not in (None, self._views.revision) or bool(page.until and page.until <= self.now)

    def followed(self, view: View, before: tuple[object, EncodedPage] | None = None) -> tuple[object, EncodedPage]:
        """For a feed, which outlives the matches that it follows: the document or `None`, and its page.

        If the document says the same as the one `before`, that page's bytes are used again.
        """
        return self._compute(self._placed(view), True, before)

    def _placed(self, view: View) -> View:
        if self.audience.section and self._first is None and "section" not in view.__struct_fields__:
            return InSection(view, None)  # the first section is meant, which may not be the link's own
        return view

    def _compute(
        self, view: View, or_null: bool, before: tuple[object, EncodedPage] | None = None
    ) -> tuple[object, EncodedPage]:
        if view.ticking:
            (document, gist), revision, until = self._traced(self._with_gist, view, or_null)
            page = EncodedPage(document, self.position, gist)
        else:
            document, revision, until = self._traced(self._or_none, view) if or_null else self._traced(view.show, self)
            repeated = before and before[1].repeated_by(before[0], document, self.position)
            page = before[1].at(self.position) if before and repeated else EncodedPage(document, self.position)
        page.revision, page.until = revision, until
        return document, page

    def _traced(self, work: Callable[..., T], *arguments: object) -> tuple[T, int | None, int | None]:
        """The answer, the revision of the side tables if it read any, and the time at which it changes by itself."""
        views = self._views
        outer = views.read_side_table, views.until
        views.read_side_table, views.until = False, None
        try:
            return work(*arguments), views.revision if views.read_side_table else None, views.until
        finally:
            views.read_side_table, views.until = outer

    def _with_gist(self, view: View, or_null: bool) -> tuple[object, object]:
        document = self._or_none(view) if or_null else view.show(self)
        return document, view.gist(self, document) if document else None

    def _or_none(self, view: View) -> object:
        try:
            return view.show(self) if view.exists(self) else None
        except Refused:  # such as a bridge topic asked of a section that plays chess
            return None
