"""Setting up the courts that sections share, closing one, and keeping one for a draw."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace
from rpds import HashTrieMap

from roundbook.domain.model.changes import Change
from roundbook.domain.model.courts import Court, Courts, DailyLimit, courts_of
from roundbook.domain.model.messages import Command, Context, Event, Placed, Stamp
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import Name, SectionId, TableNumber, required
from roundbook.domain.model.words import counted, listed

MOST_COURTS = 200

Rest = Annotated[int, Meta(ge=0, le=1440)]
Length = Annotated[int, Meta(ge=1, le=1440)]
TimeOfDay = Annotated[str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$(?!\n)", examples=["09:00"])]
CourtName = Annotated[TableNumber | Name, Meta(description="Its number, counted from 1, or as text its name.")]

_SETTINGS = ("auto", "rest_minutes", "doubles_rest_minutes", "daily_limit", "match_minutes", "section_minutes", "hours")


def shared_courts(tournament: Tournament) -> Courts:
    """The courts, for a command that needs them."""
    if (courts := courts_of(tournament)) is None:
        raise Conflict("no_courts", "The sections do not share courts yet. Send `set_courts` first.")
    return courts


class HallCommand(Command, frozen=True):
    """A command for the courts as a whole. It is taken while any section is unfinished."""

    after_finish: ClassVar[bool] = True

    def check(self, tournament: Tournament, context: Context) -> None:
        super().check(tournament, replace(context, section=None))
        context.check_section(None)
        if tournament.finished:
            raise Conflict("finished", "The tournament has finished. Reopen it first.")


class SetCourts(HallCommand, frozen=True, tag="set_courts"):
    """Make sections share courts and one queue. What is left out stays, and `null` is the sport's own value."""

    courts: Annotated[tuple[Name, ...], Meta(max_length=MOST_COURTS, description="Empty to stop sharing.")] | None = (
        None
    )
    auto: Annotated[bool, Meta(description="Call matches without being asked.")] | UnsetType = UNSET
    rest_minutes: Annotated[Rest | None, Meta(description="For each person, after any match.")] | UnsetType = UNSET
    doubles_rest_minutes: Rest | UnsetType | None = UNSET
    daily_limit: DailyLimit | UnsetType | None = UNSET
    match_minutes: Annotated[Length | None, Meta(description="As planned, from call to result.")] | UnsetType = UNSET
    section_minutes: Annotated[dict[SectionId, Length], Meta(description="The same, by section.")] | UnsetType = UNSET
    hours: (
        Annotated[tuple[TimeOfDay, TimeOfDay] | None, Meta(description="A day's first and last call.")] | UnsetType
    ) = UNSET
    sections: Annotated[
        tuple[SectionId, ...] | None,
        Meta(description="Those that share. At first, all but chess and bridge, or else those of chess."),
    ] = None

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        old, first = courts_of(tournament), tournament.first.id
        if self.courts == ():
            return [(first, CourtsSet())] if old else []
        given: dict[str, Any] = {key: value for key in _SETTINGS if (value := getattr(self, key)) is not UNSET}
        courts = self._courts(tournament) if self.courts else shared_courts(tournament).courts
        new = replace(old or Courts(courts=()), courts=courts, **given)
        for section in given.get("section_minutes", ()):
            tournament.section(section, "section_minutes")
        if new.hours and new.hours[0] >= new.hours[1]:
            raise Refused("bad_time", "The first call must be earlier in the day than the last.", "hours")
        had, sharing = [key for key, each in tournament.sections.items() if each.courts], self._sharing(tournament)
        if new == old and set(had) == set(sharing):
            return []
        joining = (tournament.sections[key] for key in sharing if key not in had)
        cleared = sum(bool(match.table) for state in joining for match in state.open_matches())
        return [(first, CourtsSet(new, sharing, cleared))]

    def _courts(self, tournament: Tournament) -> tuple[Court, ...]:
        names = [required(name, "courts") for name in self.courts or ()]
        if twice := next((name for index, name in enumerate(names) if name in names[:index]), None):
            raise Refused("named_twice", f'Two courts are called "{twice}". Give each its own name.', "courts")
        before = shared.courts if (shared := courts_of(tournament)) else ()
        by_name = {court.name: court for court in before}
        courts = [by_name.get(name) or Court(name) for name in names]
        for index, (was, name) in enumerate(zip(before, names, strict=False)):
            if was.name not in names and name not in by_name:
                courts[index] = replace(was, name=name)
        for state in (each for each in tournament.sections.values() if each.courts):
            for match in state.open_matches():
                for table in match.tables() if match.status == "pending" else ():
                    old, new = before[table - 1].name, names[table - 1] if table <= len(names) else None
                    if new != old and (new is None or new in by_name or old in names):
                        detail = f"That would move {state.title_of(match)}. Let it finish, or close the court instead."
                        raise Conflict("table_in_use", detail, "courts")
        return tuple(courts)

    def _sharing(self, tournament: Tournament) -> tuple[str, ...]:
        if self.sections is not None:
            states = [tournament.section(key, "sections") for key in dict.fromkeys(self.sections)]
        else:
            every = tournament.sections.values()
            states = (
                [each for each in every if each.courts]
                or [each for each in every if each.rules.sport.court_use.shares == "always"]
                or [each for each in every if each.rules.sport.court_use.shares == "if_asked"]
            )
        if not states or any(each.rules.sport.court_use.shares == "never" for each in states):
            detail = "Name at least one section, and none whose tables are set by a movement, as those of bridge are."
            raise Refused("cannot_share", detail, "sections")
        return tuple(each.id for each in states)


class HallEvent(Event, frozen=True):
    wide: ClassVar[bool] = True

    def depends_on_any(self, changes: Mapping[str, Change], section: str) -> bool:
        return any("courts" in change.fields and "id" not in change.fields for change in changes.values())


class CourtsSet(HallEvent, frozen=True, tag="courts_set"):
    courts: Courts | None = None
    sections: tuple[str, ...] = ()
    cleared: int = 0
    """How many open matches lost the tables that their own sections had given them."""

    def apply_to(self, tournament: Tournament, section: str, stamp: Stamp) -> Tournament:
        return tournament.with_each(self._applied)

    def _applied(self, state: Section) -> Section:
        courts = self.courts if state.id in self.sections else None
        if state.courts and not courts:
            for match in state.open_matches():
                parts = tuple(replace(each, table=None, times=None) for each in match.parts)
                state = state.with_match(replace(match, parts=parts))
        if courts and not state.courts:
            for match in state.open_matches():
                state = state.with_match(replace(match, table=None, times=None))
            if draft := state.draft:
                fixtures = tuple(replace(each, table=None) for each in draft.draw.fixtures)
                state = replace(state, draft=replace(draft, draw=replace(draft.draw, fixtures=fixtures)))
        return replace(state, courts=courts, bookings=state.bookings if courts else HashTrieMap())

    def sentence(self, state: Section) -> str:
        if (courts := self.courts) is None:
            return "The sections no longer share courts."
        names = listed([each.name for each in courts.courts], 30)
        rest = "the sport's own rest" if courts.rest_minutes is None else f"{courts.rest_minutes} minutes of rest"
        how = "automatically" if courts.auto else "by the referee"
        return (
            f"The courts are {names}, for {counted(len(self.sections), 'section')}, with {rest}. Calls are made {how}."
        )


class SetCourt(HallCommand, frozen=True, tag="set_court"):
    """Close or open a court, or keep it for one section (`null` frees it). A match that is on it plays on."""

    court: CourtName
    closed: bool | None = None
    kept_for: SectionId | UnsetType | None = UNSET

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        courts = shared_courts(tournament)
        number = courts.number_of(self.court)
        old = courts.courts[number - 1]
        kept_for = old.kept_for if self.kept_for is UNSET else self.kept_for
        if self.kept_for and not tournament.section(kept_for, "kept_for").courts:
            raise Refused("cannot_share", f'The section "{kept_for}" does not share the courts.', "kept_for")
        closed = old.closed if self.closed is None else self.closed
        if (closed, kept_for) == (old.closed, old.kept_for):
            return []
        owner = next(key for key, each in tournament.sections.items() if each.courts)
        return [(owner, CourtSet(number, closed, kept_for))]


class CourtSet(HallEvent, frozen=True, tag="court_set"):
    table: int
    closed: bool = False
    kept_for: str | None = None

    def apply_to(self, tournament: Tournament, section: str, stamp: Stamp) -> Tournament:
        if (old := courts_of(tournament)) is None:
            return tournament
        changed = (
            Court(each.name, self.closed, self.kept_for) if n == self.table else each
            for n, each in enumerate(old.courts, 1)
        )
        new = replace(old, courts=tuple(changed))
        return tournament.with_each(lambda each: replace(each, courts=new) if each.courts else each)

    def sentence(self, state: Section) -> str:
        name = state.table_name(self.table)
        use = "closed" if self.closed else f'kept for "{self.kept_for}"' if self.kept_for else "open to every draw"
        return f"{name[0].upper()}{name[1:]} is {use}."
