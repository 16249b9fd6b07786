"""Entering big teams, from their fours' names or a config file, and adding a table of pairs."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.attendance import CheckIn
from roundbook.domain.commands.entries import Enter, Members
from roundbook.domain.commands.rounds import AddMatch
from roundbook.domain.commands.setup import ChangeRules
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Name, required
from roundbook.domain.model.words import listed
from roundbook.domain.sports.bridge.movements.fours import common_name, read_config
from roundbook.domain.sports.bridge.pairs.sport import Pairs
from roundbook.domain.sports.bridge.play import records_of
from roundbook.domain.sports.bridge.teams.big import BigTeams


class _Steps:
    """Several commands decided in turn, as one."""

    def __init__(self, state: Section, context: Context) -> None:
        self.state, self.context = state, context
        self.events: list[Event] = []

    def do(self, command: Command) -> None:
        for event in command.decide(self.state, self.context):
            self.events.append(event)
            self.state = event.apply(self.state, Stamp(self.state.position + len(self.events), self.context.now, ""))

    def change_rules(self, rules: dict[str, Any]) -> None:
        self.do(ChangeRules(rules))


def _big_teams(state: Section) -> BigTeams:
    if not isinstance(sport := state.rules.sport, BigTeams):
        raise Refused("not_big_teams", "This is for big teams. Start from the preset bridge-big-teams.")
    return sport


class EnterBigTeam(Command, frozen=True, tag="enter_big_team"):
    """Enter a big team by the names of its fours. Without a `name` it is called by what they all start with."""

    fours: Annotated[tuple[Name, ...], Meta(max_length=16)]
    name: Name | None = None
    entrant: EntrantId | None = None
    members: Members = ()

    def decide(self, state: Section, context: Context) -> list[Event]:
        sport, number = _big_teams(state), len(state.entrants) + 1
        if len(self.fours) != sport.fours:
            detail = f"A team of {sport.big_team_size} has {sport.fours} fours, and {len(self.fours)} are named."
            raise Refused("bad_fours", detail, "fours")
        fours = tuple(required(name, "name") for name in self.fours)
        enter = Enter(
            entrant=self.entrant, name=self.name or common_name(fours, f"Team {number}"), members=self.members
        )
        return [*enter.decide(state, context), FoursNamed(number, FourNames(fours))]


class FourNames(Struct, frozen=True):
    names: tuple[str, ...]


class FoursNamed(Event, frozen=True, tag="fours_named"):
    entrant: int
    details: FourNames | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        records, names = records_of(state), self.details.names if self.details else ()
        return replace(state, records=replace(records, fours=records.fours.insert(self.entrant, names)))

    def sentence(self, state: Section) -> str:
        names = f"are {listed(self.details.names)}" if self.details else "were named"
        return f"The fours of {state.name_of(self.entrant)} {names}."


class LoadBigTeams(Command, frozen=True, tag="load_big_teams"):
    """Take the rules and the teams from RealBridge's config file, given as its text or as the object itself."""

    config: Annotated[str, Meta(max_length=200_000)] | dict[str, Any]

    def decide(self, state: Section, context: Context) -> list[Event]:
        _big_teams(state)
        config = read_config(self.config)
        if state.roster():
            raise Conflict("already_entered", "The config file names the teams. Remove those already entered first.")
        steps = _Steps(state, context)
        rules = {
            "pairing": "big_teams",
            "big_team_size": config.big_team_size,
            "big_team_scoring": config.big_team_scoring,
            "compass_switch": bool(config.auto_compass_switch),
            "halves": bool(config.scoring_break),
            "rounds": config.num_rounds,
            "match_assignments": config.match_assignments or (),
        }
        steps.change_rules(rules)
        for name, fours in config.teams():
            steps.do(EnterBigTeam(fours, name) if fours else Enter(name=name))
        return steps.events


class AddTable(Command, frozen=True, tag="add_table"):
    """Enter two pairs and, if a round is in play, seat them in it where the movement allows. `name` names the table."""

    name: Name | None = None
    ns: Name | None = None
    ew: Name | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        if not isinstance(state.rules.sport, Pairs):
            raise Refused("not_pairs", "A table holds two pairs. For late teams, use `enter` and `add_match`.")
        steps, table = _Steps(state, context), state.rules.general.tables_before + (len(state.roster()) + 3) // 2
        sides = []
        for name, direction in ((self.ns, "NS"), (self.ew, "EW")):
            steps.do(Enter(name=name or f"{self.name or f'Table {table}'} {direction}"))
            sides.append(steps.state.id_of(len(steps.state.entrants)))
            if state.rules.general.check_in:
                steps.do(CheckIn(sides[-1]))
        if state.rounds:
            steps.do(AddMatch(tuple(sides)))
            table = steps.state.matches[steps.state.rounds[-1].matches[-1]].sittings[0].table
        if self.name:
            courts = list(state.rules.general.courts)
            courts += (f"Table {number}" for number in range(len(courts) + 1, table + 1))
            courts[table - 1] = self.name
            steps.change_rules({"courts": courts})
        return steps.events
