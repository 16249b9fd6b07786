"""A league's fixtures: when each match is played, and who is at home."""

from datetime import date, timedelta
from statistics import mode
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from roundbook.domain.commands.guards import Replaces, check_unchanged
from roundbook.domain.commands.results import guarded_match
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.round_times import day_of, read_start, start_of
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Label, MatchId, RoundNumber

Start = Annotated[Label, Meta(description="`2027-03-14 19:30` in the tournament's time zone, or the day alone.")]


def starts_of(state: Section, match: Match) -> str | None:
    """A match's own date, or else its round's."""
    return match.starts or start_of(state.rules.general.round_times, match.round)


def day_of_match(state: Section, match: Match) -> date | None:
    starts = starts_of(state, match)
    return date.fromisoformat(starts[:10]) if starts else None


def day_of_round(state: Section, number: int) -> date | None:
    """The day in the rules, or else the one on which most of the round's matches are played."""
    if (day := day_of(state.rules.general.round_times, number)) or not state.dated or number > len(state.rounds):
        return day
    days = sorted(filter(None, (day_of_match(state, match) for match in state.matches_of(state.round(number)))))
    return mode(days) if days else None


class SetFixture(Command, frozen=True, tag="set_fixture"):
    """Give a match its own date and a `home` side, by default the one named first. `null` takes either away."""

    match: MatchId
    starts: Start | UnsetType | None = UNSET
    home: EntrantId | UnsetType | None = UNSET
    replaces: Replaces | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match)
        starts = match.starts if self.starts is UNSET else self.starts and read_start(self.starts, "starts")
        if self.home is UNSET:
            home = match.home or (match.sides[0] if starts and not match.starts else None)
        elif (home := state.entrant(self.home, "home").number if self.home else None) not in (None, *match.sides):
            raise Refused("not_in_match", f"{self.home} does not play in {state.title_of(match)}.", "home")
        now = {"starts": starts_of(state, match), "home": match.home and state.id_of(match.home)}
        check_unchanged(self.replaces, now, {"starts": starts, "home": home and state.id_of(home)})
        event = FixtureSet(match.id, starts or None, home)
        return [] if (event.starts, home) == (match.starts, match.home) else [event]


class DateFixtures(Command, frozen=True, tag="date_fixtures"):
    """Date the published rounds, one `every` so many days from `starts`, with the side named first at home.

    A match that is over keeps its date. So does one that has a date, unless you give the `round` to begin again from.
    """

    starts: Start
    every: Annotated[int, Meta(ge=1, le=366, description="Days.")] = 7
    round: RoundNumber | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        if not state.rounds:
            raise Conflict("no_rounds", "There are no matches yet. Publish a round, or the whole schedule.")
        day, _, time = read_start(self.starts, "starts").partition(" ")
        first = state.round(self.round or 1).number
        events: list[Event] = []
        for played in state.rounds[first - 1 :]:
            starts = f"{date.fromisoformat(day) + timedelta(self.every * (played.number - first))} {time}".strip()
            for match in state.matches_of(played):
                if match.open and match.starts != starts and (self.round or not match.starts):
                    events.append(FixtureSet(match.id, starts, match.home or match.sides[0]))
        return events


class FixtureSet(Event, frozen=True, tag="fixture_set"):
    match: str
    starts: str | None = None
    home: int | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        state = replace(state, dated=state.dated or self.starts is not None)
        return state.with_match(replace(state.matches[self.match], starts=self.starts, home=self.home))

    def sentence(self, state: Section) -> str:
        when = f"is on {self.starts}" if self.starts else "has no date of its own"
        where = f", with {state.name_of(self.home)} at home" if self.home else ""
        return f"The fixture of {state.title_of(state.matches[self.match])} {when}{where}."
