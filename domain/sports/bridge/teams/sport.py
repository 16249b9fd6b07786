"""Teams of four, at IMPs or board-a-match."""

from itertools import count
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.draw import Draw, Fixture, Seat, Sitting
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.scoring.comparison import TeamsScoring
from roundbook.domain.sports.bridge.teams import seating, triples
from roundbook.domain.sports.bridge.teams.base import TeamsBase
from roundbook.domain.sports.bridge.teams.tally import Comparing


class Teams(TeamsBase, frozen=True):
    name: ClassVar[str] = "bridge_teams"
    title: ClassVar[str] = "Bridge teams"
    format_settings: ClassVar[tuple[str, ...]] = (*TeamsBase.format_settings, "halves", "second_half")

    scoring: Annotated[
        TeamsScoring, Meta(title="Scoring", description="IMPs, or 2, 1 and 0 for a board won, tied and lost.")
    ] = "imps"
    odd_field: Annotated[
        Literal["sit_out", "triple"],
        Meta(title="With an odd number of teams", description="One sits out, or three play half-matches."),
    ] = "sit_out"
    second_half: Annotated[
        Literal["same_pair", "other_pair"],
        Meta(title="Opponents in the second half", description="The other opposing pair needs exactly 2 rounds."),
    ] = "same_pair"

    @property
    def comparing(self) -> Comparing:
        return self.scoring

    def check(self, rules: Rules) -> None:
        super().check(rules)
        if self.second_half == "other_pair" and not (self.halves and rules.general.rounds == 2):
            has = f"this event has {rules.general.rounds or 'no set number'}" if self.halves else "`halves` is off"
            detail = f"Meeting the other opposing pair needs exactly 2 rounds in halves, and {has}."
            raise Refused("rules_do_not_fit", f'{detail} Set `second_half` to "same_pair".', "rules.second_half")
        if self.odd_field == "triple" and not (rules.pairing.needs_results and self.boards >= 2 and not self.halves):
            detail = 'Triples are for Swiss teams with at least 2 boards a round and no break. Use "sit_out".'
            raise Refused("rules_do_not_fit", detail, "rules.odd_field")

    def draw(self, job: Job) -> Draw:
        if self.odd_field == "triple" and len(job.players) % 2 and len(job.players) >= 3:
            return triples.draw_with_triple(job)
        return super().draw(job)

    def arrange(self, state: Section, number: int, draw: Draw) -> Draw:
        fixtures: list[Fixture] = []
        groups = count(1)
        for fixture in draw.fixtures:
            if len(fixture.sides) < 3:
                fixtures.append(fixture)
            elif self.halves or self.boards < 2:
                raise Refused("bad_pairing", "A triple needs at least 2 boards a round and no break.", "matches")
            else:
                first = self.first_board(state, number)
                fixtures += seating.triple(fixture.sides, first, self.boards, next(groups), fixture.reason)
        return super().arrange(state, number, replace(draw, fixtures=tuple(fixtures)))

    def home_table(self, state: Section, seat: Seat) -> int:
        return seat.entrant

    def sittings(self, state: Section, number: int, sides: tuple[int, ...], first: int) -> tuple[Sitting, ...]:
        home, away = (seating.Four(side, side) for side in sides)
        return tuple(
            sitting
            for half, boards in enumerate(seating.halves(first, self.boards, self.segments), 1)
            for sitting in seating.two_tables(home, away, boards, half, half == 2 and self.second_half == "other_pair")
        )
