"""A team event's report as the commands that play it."""

from collections.abc import Iterator, Sequence

from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.line_ups import NamePlayers, PublishLineUps
from roundbook.domain.commands.parts import RecordPart, SetFirstSide
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.results import CorrectResult
from roundbook.domain.model.messages import Command
from roundbook.domain.model.people import Member
from roundbook.domain.sports.chess.teams.sport import mean_of_boards
from roundbook.service.formats.trf.playing import Playing, result_of
from roundbook.service.formats.trf.report import Player, Scheme
from roundbook.service.formats.trf.team_matches import TeamMatch
from roundbook.service.formats.trf.team_report import TeamEvent, distinct_names


class TeamPlaying(Playing):
    def __init__(self, event: TeamEvent) -> None:
        super().__init__(event.report, event.preset != "chess-team-swiss")
        self.matches, self.people = event.matches, event.matches.report
        self.names = {
            player: name
            for team in self.matches.teams.values()
            for player, name in distinct_names(self.people, team).items()
        }

    def entry(self, player: Player) -> Command:
        own = (self.people.players[number] for number in self.matches.teams[player.number].members)
        members = tuple(
            Member(
                self.names[each.number],
                each.fide_id,
                rating=each.rating,
                title=each.title,
                federation=each.federation,
                sex=each.sex,
                born=each.born,
            )
            for each in own
        )
        # A strength that follows from the roster is not kept as a rating, so that it goes on following the roster.
        follows = player.rating == round(mean_of_boards(members, self.matches.boards) or 0)
        rating = None if follows else player.rating
        return Enter(entrant=str(player.number), name=player.name, rating=rating, members=members)

    def earned(self, player: Player, number: int) -> int:
        """It only orders the tables, so game points will do."""
        members = self.matches.teams[player.number].members
        return sum(Scheme().worth(self.people.players[each].cell(number).result) for each in members)

    def has_begun(self, number: int) -> bool:
        games = (each.cell(number) for each in self.people.players.values())
        totals = (match.result for at, match in self.matches.all() if at == number and match.result.strip("+-"))
        return any(cell.opponent and cell.result for cell in games) or any(totals)

    def play(self, white: Player, number: int, match_id: str) -> tuple[list[Command], bool]:
        match = self.matches.of[number, white.number]
        if "," in match.result:
            noted = match.result.split(",")[:-1]
            return _recorded(match_id, noted), all(noted)
        results = [self._result_at(number, *seats) if all(seats) else None for seats in match.boards]
        came = [any(seats[side] for seats in match.boards) for side in (0, 1)]
        played = any(result and result.strip("+-") for result in results)
        if not all(came) or (match.result and not played):
            whole = match.result or ("".join("+" if each else "-" for each in came) if any(came) else "")
            return [RecordResult(match_id, whole)] if whole else [], bool(whole)
        commands: list[Command] = [*self._line_ups(match, match_id), PublishLineUps(match_id)]
        for board in self.matches.other_colours(number, match.boards):
            has_white = self.people.players[match.boards[board][0]].cell(number).colour == "w"
            commands.append(SetFirstSide(match_id, board + 1, str(match.teams[not has_white])))
        commands += _recorded(match_id, results)
        finished = "" not in results
        if match.result and finished:
            commands.append(CorrectResult(match_id, "As in the imported report.", match.result))
        elif match.result:
            commands.append(RecordResult(match_id, match.result))
        return commands, finished or bool(match.result)

    def _line_ups(self, match: TeamMatch, match_id: str) -> Iterator[Command]:
        for side, team in enumerate(match.teams):
            names = ([self.names[seats[side]]] if seats[side] else [] for seats in match.boards)
            named = {str(board): tuple(own) for board, own in enumerate(names, 1)}
            yield NamePlayers(match_id, str(team), named)

    def _result_at(self, number: int, first: int, second: int) -> str:
        players = self.people.players
        return result_of(self.people, players[first if players[first].cell(number).colour == "w" else second], number)


def _recorded(match_id: str, results: Sequence[str | None]) -> list[Command]:
    return [RecordPart(match=match_id, part=board, result=each) for board, each in enumerate(results, 1) if each]
