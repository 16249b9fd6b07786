"""The views of the shared courts. Each is of all sections, whichever one is named."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.clock.control import read_time
from roundbook.domain.commands.courts import MOST_COURTS, Length, Rest
from roundbook.domain.model.courts import MINUTE
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import Name, Position, TableNumber
from roundbook.projections import plan, schedule, turns
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.view import Subject, View


class ShowSchedule(View, frozen=True):
    """Read the shared courts: who is playing, and who waits, in order of play, with reasons and estimated times."""

    top: Annotated[int, Meta(ge=0, le=1_000_000, description="Only the first of those that wait.")] | None = None
    section: str | None = None
    """It makes no difference, since the queue is of all sections."""

    def show(self, cache: ViewCache) -> schedule.Schedule:
        whole = cache.schedule()
        return whole if self.top is None else replace(whole, waiting=whole.waiting[: self.top])


class ShowPerson(View, frozen=True):
    """Read one person's day over all their draws: their court, or their places in the queue."""

    person: Position
    section: str | None = None

    @property
    def subject(self) -> Subject:
        return "person", self.person

    @property
    def personal(self) -> bool:
        return True

    def show(self, cache: ViewCache) -> turns.PersonDay:
        everyone, today = cache.once(_turns)
        return turns.person_day(everyone, self.person, cache.state, today)


def _turns(cache: ViewCache) -> tuple[turns.Turns, str]:
    """With the hall's date. A schedule in which anyone waits lapses each minute, so the date is never stale."""
    today = cache.state.local(cache.now - cache.delay).date().isoformat()
    return turns.Turns(cache.schedule(), cache.people(), cache.once(_states)), today


class ShowCourt(View, frozen=True):
    """Read the match on a shared court, of whichever section."""

    table: TableNumber
    section: str | None = None

    @property
    def subject(self) -> Subject:
        return "table", self.table

    def show(self, cache: ViewCache) -> turns.CourtView:
        return turns.court_view(cache.schedule(), cache.once(_states), self.table)


def _states(cache: ViewCache) -> dict[str, Section]:
    return {each.state.id: each.state for each in cache.sections()}


class ShowPlan(View, frozen=True):
    """Ask when the draws would finish, whether or not they are made. What is left out is as `set_courts` has it."""

    courts: Annotated[int, Meta(ge=1, le=MOST_COURTS, description="How many there are.")] | None = None
    minutes: Annotated[Length | None, Meta(description="The length of a match, from call to result.")] = None
    rest_minutes: Rest | None = None
    start: Annotated[Name | None, Meta(description="`09:00` today, or `2027-03-14T09:00`. By default, now.")] = None
    section: str | None = None

    def show(self, cache: ViewCache) -> plan.Plan:
        now = cache.now // MINUTE * MINUTE
        cache.expires(now + MINUTE)
        start = read_time(self.start, "start", cache.state, now) if self.start else now
        whole = Tournament({each.state.id: each.state for each in cache.sections()})
        return plan.plan(whole, start, self.courts, self.minutes, self.rest_minutes)
