"""Courts that several sections share, and what is recorded about a match's turn on them. Times are milliseconds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.words import listed

if TYPE_CHECKING:
    from roundbook.domain.model.tournament import Tournament

MINUTE = 60_000

Count = Annotated[int, Meta(ge=1, le=100)]
TimeKind = Literal["fixed", "not_before", "followed_by"]


class DailyLimit(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The most matches that one person is called to in a day."""

    singles: Count | None = None
    doubles: Count | None = None
    total: Count | None = None

    def allows(self, singles: int, doubles: int, another_doubles: bool) -> bool:
        """Whether someone who has had so many matches may have one more."""
        had, most = (doubles, self.doubles) if another_doubles else (singles, self.singles)
        return (most is None or had < most) and (self.total is None or singles + doubles < self.total)


class CourtUse(Struct, frozen=True, kw_only=True):
    """How a sport uses shared courts, where the referee has not said otherwise. Lengths are minutes."""

    shares: Literal["always", "if_asked", "never"] = "always"
    minutes: int = 30
    """From a call to the result."""
    rest: int = 10
    doubles_rest: int = 10
    limit: DailyLimit = DailyLimit()


class Court(Struct, frozen=True, omit_defaults=True):
    name: str
    closed: bool = False
    kept_for: str | None = None
    """The only section whose matches it takes."""


class Courts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Every section that shares the courts holds the same value. A setting of `None` leaves it to the sport."""

    courts: tuple[Court, ...]
    """A match's `table` counts them from 1."""
    auto: bool = False
    rest_minutes: int | None = None
    doubles_rest_minutes: int | None = None
    daily_limit: DailyLimit | None = None
    match_minutes: int | None = None
    section_minutes: dict[str, int] = {}
    hours: tuple[str, str] | None = None
    """The first and last time of day for a call."""

    def number_of(self, court: int | str, field: str = "court") -> int:
        """Look up a court that a user gave: a number counts from 1, and text is a name."""
        names = [each.name for each in self.courts]
        if isinstance(court, int) and court <= len(names):
            return court
        if isinstance(court, str) and court in names:
            return names.index(court) + 1
        raise Unknown("unknown_table", f'There is no court "{court}". Choose from {listed(names, 30)}.', field)

    def called(self, number: int) -> str:
        """A court as a sentence names it: `court 3`, or `Show court`."""
        name = self.courts[number - 1].name if number <= len(self.courts) else str(number)
        return f"court {name}" if len(name) <= 2 else name

    def rest_after(self, use: CourtUse, doubles: bool) -> int:
        choices = (self.doubles_rest_minutes if doubles else None, self.rest_minutes)
        usual = use.doubles_rest if doubles else use.rest
        return next((each for each in choices if each is not None), usual) * MINUTE

    def planned_length(self, section: str, use: CourtUse) -> int:
        return (self.section_minutes.get(section) or self.match_minutes or use.minutes) * MINUTE


def courts_of(tournament: Tournament) -> Courts | None:
    """The courts that some or all of the sections share."""
    return next((section.courts for section in tournament.sections.values() if section.courts), None)


def calls_itself(tournament: Tournament) -> bool:
    """Whether the service is to call matches to the courts without being asked."""
    return bool((courts := courts_of(tournament)) and courts.auto) and not tournament.finished


class Times(Struct, frozen=True, gc=False):
    """When a match was called, began and ended, as far as that is known."""

    called: int | None = None
    began: int | None = None
    ended: int | None = None

    def after_step(self, step: Step) -> Times:
        return Times(*(time and step.moved(time) for time in (self.called, self.began, self.ended)))


class Booking(Struct, frozen=True, kw_only=True):
    """What the referee has settled for a match before its call. A bracket's match may have one before it opens."""

    kind: TimeKind | None = None
    at: int = 0
    """The published time, or 0."""
    follows: str | None = None
    """The match before it on its court, as `section:match`."""
    court: int | None = None
    held: bool = False
    back_at: int = 0
    """Until when it is passed over, after it was sent back from a court."""
    order: tuple[int, ...] = ()
    """A place in the order of play that was given by hand. It sorts among the keys of the default order."""


NO_BOOKING = Booking()
