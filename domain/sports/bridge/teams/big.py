"""Teams of 8, 12, 16 and more: several fours to a team, each meeting each opposing four."""

from typing import Annotated, ClassVar

from msgspec import Meta

from roundbook.domain.model.draw import Draw, Fixture, Seat, Sitting
from roundbook.domain.model.matches import Match
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.round_robin import berger
from roundbook.domain.sports.bridge.movements import fours
from roundbook.domain.sports.bridge.scoring.imps import BigTeamScoring
from roundbook.domain.sports.bridge.teams import seating
from roundbook.domain.sports.bridge.teams.base import TeamsBase
from roundbook.domain.sports.bridge.teams.tally import Comparing, rooms

_ASSIGNED = phrase("fours.assigned", "From the match assignments.")
_REST = phrase("fours.rest", "Sits out in turn.")


class BigTeams(TeamsBase, frozen=True):
    name: ClassVar[str] = "bridge_big_teams"
    title: ClassVar[str] = "Bridge for big teams"
    format_settings: ClassVar[tuple[str, ...]] = (*TeamsBase.format_settings, "halves", "compass_switch")

    big_team_size: Annotated[int, Meta(title="Players in a team", ge=8, le=64, multiple_of=4)] = 8
    big_team_scoring: Annotated[
        BigTeamScoring,
        Meta(
            title="Scoring",
            description="imps: each match of fours on its own. ximps: every table against every opposing table. "
            "agg: all the scores added up, then turned into IMPs once.",
        ),
    ] = "imps"
    compass_switch: Annotated[
        bool, Meta(title="Change direction halfway", description="So that each pair meets every opposing pair.")
    ] = True
    vp_board_factor: Annotated[
        Annotated[int, Meta(ge=1, le=256)] | None,
        Meta(
            title="Take VPs from the scale for this many times the boards",
            description="Leave empty for the number of fours, or with ximps its square.",
        ),
    ] = None

    @property
    def comparing(self) -> Comparing:
        return self.big_team_scoring

    @property
    def fours(self) -> int:
        return self.big_team_size // 4

    @property
    def pairs_each(self) -> int:
        return 2 * self.fours

    def check_change(self, state: Section, rules: Rules) -> None:
        super().check_change(state, rules)
        if state.rounds and rules.document["big_team_size"] != self.big_team_size:
            raise Conflict("play_has_begun", "The teams cannot change size after round 1.", "rules.big_team_size")

    def comparisons(self, match: Match) -> int:
        meeting = len({sitting.table for sitting in rooms(match)[0]}) or self.fours
        return meeting**2 if self.big_team_scoring == "ximps" else meeting

    def vp_boards(self, match: Match) -> int:
        return self.boards_of(match) * (self.vp_board_factor or self.comparisons(match))

    def home_table(self, state: Section, seat: Seat) -> int:
        teams = [each.number for each in state.roster()]
        return teams.index(seat.entrant) + 1 + len(teams) * ((seat.unit - 1) // 2)

    def sittings(self, state: Section, number: int, sides: tuple[int, ...], first: int) -> tuple[Sitting, ...]:
        """A change of direction carries into the next round: the halves go straight, switched, switched, straight."""
        home, away = (
            [
                seating.Four(side, self.home_table(state, Seat(side, 2 * index + 1)), index)
                for index in range(self.fours)
            ]
            for side in sides
        )
        meetings = [(four, away[(index + number - 1) % self.fours]) for index, four in enumerate(home)]
        if isinstance(schedule := state.rules.pairing, BigTeamSchedule):
            rows = schedule.rows(len(state.roster()), self.fours)
            row = rows[(number - 1) % len(rows)]
            meetings = [(one, other) for one in home for other in away if row[one.table - 1] == other.table] or meetings
        parts = 2 if self.halves or (self.compass_switch and self.boards > 1) else 1
        return tuple(
            sitting
            for half, boards in enumerate(seating.halves(first, self.boards, parts), 1)
            for one, other in meetings
            for sitting in seating.two_tables(
                one, other, boards, min(half, self.segments), self.compass_switch and (number + half) % 2 == 1
            )
        )


class BigTeamSchedule(Pairing, frozen=True):
    name: ClassVar[str] = "big_teams"
    title: ClassVar[str] = "Every four meets every opposing four"
    needs_results: ClassVar[bool] = False

    match_assignments: Annotated[
        tuple[Annotated[tuple[int, ...], Meta(max_length=512)], ...],
        Meta(
            title="Match assignments",
            description="A row for each round, giving each table's opponent, or 0 for none. Leave empty to generate.",
            max_length=200,
        ),
    ] = ()

    def check(self, rules: Rules) -> None:
        each = _sport(rules).fours
        if self.match_assignments:
            teams = max(2, len(self.match_assignments[0]) // each)
            fours.check(self.match_assignments, teams, teams * each)

    def rows(self, teams: int, each: int) -> fours.Assignments:
        if not self.match_assignments:
            meetings = [[(min(game), max(game)) for game in games if max(game) <= teams] for games in berger(teams)]
            return fours.assign(teams, each, meetings)
        if (tables := len(self.match_assignments[0])) != teams * each:
            detail = f"match_assignments is for {tables} tables, but {teams} teams of {4 * each} fill {teams * each}."
            raise Refused("bad_match_assignments", f"{detail} Change the entries or the assignments.")
        return self.match_assignments

    def total_rounds(self, state: Section) -> int | None:
        teams = len(state.roster())
        generated = (teams - 1 + teams % 2) * _sport(state.rules).fours if teams > 1 else None
        return state.rules.general.rounds or len(self.match_assignments) or generated

    def admit(self, state: Section) -> None:
        raise Conflict("no_room", "Every table's opponents are set, so no big team can join after round 1.")

    def pair(self, job: Job) -> Draw:
        teams = sorted(job.entrants)
        rows = self.rows(len(teams), _sport(job.rules).fours)
        meetings = {
            (teams[fours.team_of(four, len(teams)) - 1], teams[fours.team_of(opponent, len(teams)) - 1])
            for four, opponent in enumerate(rows[(job.round - 1) % len(rows)], 1)
            if opponent
        }
        fixtures = []
        for home, away in sorted(meeting for meeting in meetings if meeting[0] < meeting[1]):
            here = home in job.players, away in job.players
            if any(here):
                forfeit = None if all(here) else "+-" if here[0] else "-+"
                fixtures.append(Fixture((home, away), result=forfeit, reason=_ASSIGNED))
        resting = sorted(set(job.players) - {home for home, _ in meetings})
        return Draw((*fixtures, *(Fixture((team,), rest=True, reason=_REST) for team in resting)))


def _sport(rules: Rules) -> BigTeams:
    if not isinstance(rules.sport, BigTeams):
        raise Refused("rules_do_not_fit", "Match assignments are for bridge with big teams.", "rules.pairing")
    return rules.sport
