"""Which table or court a match is played at."""

import itertools
from collections.abc import Iterator

from msgspec.structs import replace

from roundbook.domain.commands.calling import moved_by_hand, rubber_meant
from roundbook.domain.commands.guards import Replaces, check_unchanged
from roundbook.domain.commands.parts import PartNumber
from roundbook.domain.model.changes import Change
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.general import General
from roundbook.domain.model.in_play import current_number, under_way
from roundbook.domain.model.messages import Command, Context, Event, Placed, Stamp
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import MatchId, TableNumber
from roundbook.domain.model.words import counted


def _exists(state: Section, table: int) -> bool:
    courts = state.rules.general.courts
    return not courts or table <= len(courts)


def check_table(state: Section, table: int | None) -> None:
    """Refuse a table beyond the last of a hall whose courts are listed, unless a movement seats someone there."""
    if state.courts and table is not None:
        state.courts.number_of(table, "table")
        return
    seated = (sitting.table for match in state.matches.values() for sitting in match.sittings)
    if table is not None and not _exists(state, table) and table not in seated:
        noun, count = state.rules.sport.table_title.lower(), len(state.rules.general.courts)
        detail = f"There is no {noun} {table}: the hall has {counted(count, noun)}. Choose one, or add to `courts`."
        raise Refused("unknown_table", detail, "table")


def check_courts_kept(state: Section, courts: tuple[str, ...]) -> None:
    """Refuse a shorter list of courts while a match is on one that would go."""
    for match in state.open_matches() if courts else ():
        if (
            match.status == "pending"
            and not match.sittings
            and len(courts) < (match.table or 0) <= len(state.rules.general.courts)
        ):
            raise Conflict("table_in_use", f"First move {state.title_of(match)}, or let it finish.", "rules.courts")


def check_first_table(state: Section, general: General) -> None:
    """Refuse a first table that named courts contradict, or that would shift a movement under those who sit in it."""
    if general.first_table > 1 and general.courts:
        detail = "Named tables count from 1. Put the numbers in their names, or clear `courts` and keep `first_table`."
        raise Refused("rules_do_not_fit", detail, "rules.first_table")
    seated = (match for played in state.rounds for match in state.matches_of(played) if match.sittings)
    if general.first_table != state.rules.general.first_table and any(seated):
        detail = f"{state.title or 'The field'} is seated, so its tables keep their numbers. Cancel its rounds first."
        raise Conflict("play_has_begun", detail, "rules.first_table")


def tables_kept(state: Section) -> frozenset[int]:
    """The tables of slow games, which a round that starts without waiting for them cannot have."""
    slow = under_way(state) if state.rules.pairing.needs_results else []
    return frozenset(table for match in slow for table in match.tables())


def with_tables(state: Section, draw: Draw, taken: frozenset[int] = frozenset()) -> Draw:
    """Give each match that has no table the first free one, after seating those who need a fixed table."""
    if state.courts:
        return replace(draw, fixtures=tuple(replace(each, table=None) for each in draw.fixtures))
    general, fixtures = state.rules.general, list(draw.fixtures)
    used = set(taken) | {each.table for each in fixtures} | {at.table for each in fixtures for at in each.sittings}
    for i, fixture in _without_table(fixtures):
        fixed = (state.entrants[side].table for side in fixture.sides)
        if table := next((table for table in fixed if table and table not in used and _exists(state, table)), None):
            used.add(table)
            fixtures[i] = replace(fixture, table=table)
    if general.assign_tables:
        tables = range(1, len(general.courts) + 1) if general.courts else itertools.count(general.first_table)
        free = (table for table in tables if table not in used)
        for (i, fixture), table in zip(_without_table(fixtures), free, strict=False):
            fixtures[i] = replace(fixture, table=table)
    return replace(draw, fixtures=tuple(fixtures))


def _without_table(fixtures: list[Fixture]) -> Iterator[tuple[int, Fixture]]:
    for i, fixture in enumerate(fixtures):
        if fixture.table is None and len(fixture.sides) > 1 and not fixture.sittings and not fixture.result:
            yield i, fixture


class MoveMatch(Command, frozen=True, tag="move_match"):
    """Put a match on a table or court (named courts count from 1), or with `null` take it off.

    On shared courts this calls it out of turn, even despite rest, or sends it back to the queue.
    For a tie there, `part` names the rubber.
    """

    match: MatchId
    table: TableNumber | None
    replaces: Replaces | None = None
    part: PartNumber | None = None

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        state = tournament.section(self.section)
        if not state.courts:
            return super().plan(tournament, context)
        match = state.match(self.match)
        part = rubber_meant(state, match, self.part, self.table is None)
        table = match.turn(part).table
        check_unchanged(self.replaces, {"table": table}, {"table": self.table})
        moves = [] if table == self.table else moved_by_hand(tournament, state, match, part, self.table, context.now)
        return [(state.id, event) for event in moves]

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = state.match(self.match)
        rubber_meant(state, match, self.part, True)  # only shared courts take rubbers, so this refuses a `part`
        check_unchanged(self.replaces, {"table": match.table}, {"table": self.table})
        if match.table == self.table:
            return []
        check_table(state, self.table)
        if match.status == "bye" or match.sittings:
            why = (
                "has only one side, and needs no table"
                if match.status == "bye"
                else "has its tables set by the movement"
            )
            raise Refused("cannot_move", f"Match {match.id} {why}.", "match")
        beside = under_way(state) if state.bracket or match.round <= current_number(state) else []
        for other in [*state.matches_of(state.round(match.round)), *beside]:
            if other.status == "pending" and self.table in other.tables():
                raise Conflict("table_in_use", f"That is in use by {state.title_of(other)}. Move it first.", "table")
        return [MatchMoved(match.id, self.table)]


class MatchMoved(Event, frozen=True, tag="match_moved"):
    match: str
    table: int | None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state.with_match(replace(state.matches[self.match], table=self.table))

    def sentence(self, state: Section) -> str:
        noun = state.rules.sport.table_title.lower()
        where = f"waits for a {noun}" if self.table is None else f"moved to {state.table_name(self.table)}"
        return f"Match {self.match} {where}."

    def depends_on(self, change: Change) -> bool:
        return change.play
