"""Finds the matches of a team event in its players' lines, which give neither teams nor boards."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from roundbook.domain.model.refusal import Malformed
from roundbook.domain.sports.chess.teams.sport import MOST_BOARDS
from roundbook.service.formats.repairs import fault
from roundbook.service.formats.trf.report import Report, Team

WON_ALONE = ("+", "1", "W")
"""Without an opponent, these mean that the other team left the board empty."""

Seats = tuple[int, int]
"""The players of a match's two teams at one board, with 0 for an empty seat."""


@dataclass
class TeamMatch:
    """The first of its teams has White on board 1."""

    line: int
    teams: tuple[int, int]
    boards: list[Seats] = field(default_factory=list)
    result: str = ""
    """A result of the match as a whole: a forfeit, or a total without boards."""


class Matches:
    def __init__(self, report: Report, teams: dict[int, Team]) -> None:
        self.report, self.teams = report, teams
        self.team_of = {player: team.number for team in teams.values() for player in team.members}
        self.of: dict[tuple[int, int], TeamMatch] = {}
        """By round and either team."""
        self._stated: set[tuple[int, int]] = set()
        self._orders = {(each.first_round, each.players[0]): each for each in report.line_ups}
        self._find()
        most = max((len(self._seats(number, match)) for number, match in self.all()), default=0)
        self.boards = len(report.board_colours) or self._noted_boards() or most or min(self._smallest_team(), 4)
        if max(most, self.boards) > MOST_BOARDS:
            raise Malformed("bad_file", f"A match takes at most {MOST_BOARDS} boards. Check the teams' players.")
        if most > self.boards:
            report.repairs.add(None, f"The file gives {self.boards} boards, but a match has {most}. The games stand.")
            self.boards = most
        colours = report.board_colours or str(report.notes.rules.get("board_colours") or "WB")
        self.colours = colours if colours[0] == "W" else colours.translate(str.maketrans("WB", "BW"))
        for number, match in list(self.all()):
            self._arrange(number, match)

    def all(self) -> Iterator[tuple[int, TeamMatch]]:
        return ((number, match) for (number, team), match in self.of.items() if team == match.teams[0])

    def _noted_boards(self) -> int:
        noted = self.report.notes.rules.get("boards")
        return noted if isinstance(noted, int) and noted > 0 else 0

    def _smallest_team(self) -> int:
        return min((len(team.members) for team in self.teams.values() if team.members), default=1)

    def _find(self) -> None:
        report = self.report
        stated = [
            (each.line, each.first_round, each.players[0], each.players[1], each.kind) for each in report.forfeits
        ]
        stated += [(0, *each) for each in report.notes.matches]
        for line, number, first, second, result in stated:
            self._meet(line, number, first, second).result = result
            self._stated.add((number, first))
        for player in report.players.values():
            for number, cell in enumerate(player.cells, 1):
                if not cell.opponent:
                    continue
                if not (own := self.team_of.get(player.number)):
                    raise fault(player.line, f"player {player.number} has games but no team. Add them to one.")
                if cell.opponent in self.team_of:
                    self._meet(player.line, number, own, self.team_of[cell.opponent])
        for each in report.line_ups:
            self._meet(each.line, each.first_round, *each.players[:2])

    def _meet(self, line: int, number: int, first: int, second: int) -> TeamMatch:
        if first == second:
            raise fault(line, f"in round {number}, two players of team {first} meet. Correct the game or the team.")
        new = TeamMatch(line, (first, second))
        for team, other in ((first, second), (second, first)):
            if other not in (known := self.of.setdefault((number, team), new)).teams:
                both = f"team {sum(known.teams) - team} (line {known.line}) and team {other}"
                raise fault(line, f"in round {number}, team {team} meets {both}. Correct the game or the teams.")
        return self.of[number, first]

    def add_forfeit(self, number: int, winner: int, loser: int) -> None:
        self._meet(self.teams[winner].line, number, winner, loser).result = "+-"

    def _seats(self, number: int, match: TeamMatch) -> list[Seats]:
        first, second = ([(n, self.report.players[n].cell(number)) for n in self.teams[t].members] for t in match.teams)
        return [
            *((player, cell.opponent) for player, cell in first if cell.opponent or cell.result in WON_ALONE),
            *((0, player) for player, cell in second if not cell.opponent and cell.result in WON_ALONE),
        ]

    def _arrange(self, number: int, match: TeamMatch) -> None:
        """Of the orders that the two teams' lists give, take the one whose colours fit the boards best."""
        seats = self._seats(number, match)
        sides = sorted((0, 1), key=lambda side: -sum(bool(each[side]) for each in seats))
        listed = [side for side in sides if (number, match.teams[side]) in self._orders]
        orders = [self._in_order(number, match, seats, side) for side in listed or sides]
        turns = (False,) if (number, match.teams[0]) in self._stated else (False, True)
        tried = [([each[::-1] for each in order] if turn else order, turn) for order in orders for turn in turns]
        match.boards, turned = min(tried, key=lambda each: len(self.other_colours(number, each[0])))
        if turned:
            match.teams = match.teams[::-1]

    def _in_order(self, number: int, match: TeamMatch, seats: list[Seats], side: int) -> list[Seats]:
        """The boards by one team's line-up, or else by its roster. Its empty boards go where the other's order says."""
        boards: list[Seats] = [(0, 0)] * self.boards
        for own in (side, 1 - side):
            given = self._orders.get((number, match.teams[own]))
            for board, player in enumerate(given.players[2 : 2 + self.boards] if given else ()):
                found = next((each for each in seats if player and each[own] == player), None)
                if found and found not in boards and boards[board] == (0, 0):
                    boards[board] = found
        ours, theirs = (self.teams[match.teams[each]].members for each in (side, 1 - side))
        left = sorted((each for each in seats if each[side] and each not in boards), key=lambda s: ours.index(s[side]))
        for alone in (each for each in seats if not each[side] and each not in boards):
            below = theirs[theirs.index(alone[1 - side]) + 1 :]
            left.insert(next((at for at, each in enumerate(left) if each[1 - side] in below), len(left)), alone)
        return [left.pop(0) if each == (0, 0) and left else each for each in boards]

    def other_colours(self, number: int, boards: list[Seats]) -> list[int]:
        """The boards, from 0, on which the colours are not those that the rules give."""
        return [
            board
            for board, (first, second) in enumerate(boards)
            if first and second
            if self.report.players[first].cell(number).colour != self.colours[board % len(self.colours)].lower()
        ]
