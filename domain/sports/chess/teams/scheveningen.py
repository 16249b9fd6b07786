"""Each player meets every player of the other team. More than two teams take each other in turn."""

from typing import Annotated, ClassVar

from msgspec import Meta

from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.round_robin import berger
from roundbook.domain.sports.chess.teams.scores import teams_in
from roundbook.domain.sports.chess.teams.sport import ChessTeams

_IN_TURN = phrase("scheveningen.in_turn", "{0:name} keeps its boards, and the players of {1:name} move up one a round.")
_FREE = phrase("scheveningen.free", "Has no team to meet in this round.")


class Scheveningen(Pairing, frozen=True):
    name: ClassVar[str] = "scheveningen"
    title: ClassVar[str] = "Scheveningen"
    needs_results: ClassVar[bool] = False

    cycles: Annotated[int, Meta(title="Times that each two players meet", ge=1, le=8)] = 1

    def check(self, rules: Rules) -> None:
        if not isinstance(rules.sport, ChessTeams) or rules.sport.board_order != "rotating":
            detail = 'A Scheveningen is for chess teams whose `board_order` is "rotating". Use `chess-scheveningen`.'
            raise Refused("rules_do_not_fit", detail, "rules.pairing")

    def total_rounds(self, state: Section) -> int:
        teams = max(len(state.ids), 2)
        return state.rules.general.rounds or teams_in(state.rules).boards * self.cycles * (teams - 1 + teams % 2)

    def admit(self, state: Section) -> None:
        raise Conflict("play_has_begun", "A Scheveningen takes no late team. Add a player to a team instead.")

    def pair(self, job: Job) -> Draw:
        """Two teams stay together for as many rounds as there are boards, and change colours each round."""
        table = sorted(job.cards, key=lambda number: job.cards[number].seed)
        meeting, turn = divmod(job.round - 1, teams_in(job.rules).boards)
        schedule = berger(len(table), self.cycles)
        games = [
            [table[place - 1] for place in game if place <= len(table)] for game in schedule[meeting % len(schedule)]
        ]
        here = [[team for team in game[:: -1 if turn % 2 else 1] if team in job.players] for game in games]
        matches = [Fixture(tuple(sides), reason=_IN_TURN(*sorted(sides))) for sides in here if len(sides) == 2]
        return Draw((*matches, *(Fixture(tuple(sides), rest=True, reason=_FREE) for sides in here if len(sides) == 1)))
