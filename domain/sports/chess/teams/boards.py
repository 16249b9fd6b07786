"""The boards of a match between two chess teams, and who may sit at them."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import ClassVar, Literal

from msgspec import Struct

from roundbook.domain.model.matches import FORFEITS, LineUp, Match
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.parts import Part, PartsPlan
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.phrases import phrase, sentences
from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.chess.sport import UNRATED, Chess

_NOBODY_NAMED = phrase(
    "refusal.empty_line_up", "The line-up of {0} is empty. If they do not play, record a forfeit of the match."
)
_TWICE = phrase("refusal.on_two_boards", "{0} is on boards {1} and {2}. Name another, or leave one empty.")
_ABOVE = phrase("refusal.board_order", "{0} is above {1} on the roster of {2}, and so must have the higher board.")
_SWAP = phrase("refusal.swap_boards", "Swap them. Only the director can allow another order, in the rules.")

BySide = tuple[tuple[Exact, ...], tuple[Exact, ...]]
Order = Literal["roster", "free", "rotating"]

BOARD = phrase("boards.board", "Board {0}")
_EMPTY = phrase("boards.empty", "An empty board is a forfeit.")
_FORFEIT_BY_WHO_CAME = {came: result for result, came in FORFEITS.items()}
_HALVES = {"1": POINT, "1/2": POINT // 2, "0": 0}


@cache
def game_points(result: str) -> tuple[Exact, Exact]:
    """White's and Black's. A board is worth 1, ½ or 0, whatever a match is worth."""
    if result in FORFEITS:
        return POINT * FORFEITS[result][0], POINT * FORFEITS[result][1]
    white, black = result.removesuffix(UNRATED).split("-")
    return _HALVES[white], _HALVES[black]


class Boards(Struct, PartsPlan, frozen=True):
    """All the boards are played at once."""

    sides_change: ClassVar[bool] = True

    count: int
    colours: str
    """The colours of the team that is named first, from board 1. They repeat."""
    order: Order

    def first_on(self, board: int) -> int:
        """The side that the rules give White."""
        return int(self.colours[(board - 1) % len(self.colours)] == "B")

    def parts_of(self, match: Match) -> list[Part]:
        records = [match.part(number) for number in range(1, self.count + 1)]
        # A team that has named nobody at all plays without a line-up, and so has no empty boards.
        named = [any(each.players and each.players[side] for each in records) for side in (0, 1)]
        parts = []
        for record in records:
            first = self.first_on(record.number) if record.first is None else record.first
            came = [not named[side] or bool(record.players and record.players[side]) for side in (first, 1 - first)]
            result = record.result or _FORFEIT_BY_WHO_CAME.get((came[0], came[1]))
            won = game_points(result) if result else None
            parts.append(
                Part(
                    number=record.number,
                    title=BOARD(record.number),
                    first=first,
                    result=result,
                    won=(won[1], won[0]) if won and first else won,
                    due=result is None,
                    players=record.players,
                    note=record.reason if result == record.result else _EMPTY,
                    position=record.position or (match.position if result else 0),
                )
            )
        return parts

    def won_in(self, match: Match) -> BySide | None:
        """Each side's points by board, unless the match has only a total. Ranking asks this of every match."""
        records = [(each.result, each.first) for each in match.parts if each.result]
        if len(records) == self.count:
            return _by_side(self.colours, tuple(records))
        won = [part.won or (0, 0) for part in self.parts_of(match)] if records else []
        return (tuple(each[0] for each in won), tuple(each[1] for each in won)) if won else None

    def read_part(self, text: str, match: Match, part: Part) -> str:
        return Chess().read(text, match)

    def settled(self, match: Match, position: int) -> Match:
        """A total that was entered without its boards stands when the line-ups are filled in later."""
        by_total = match.result and not match.begun and all(each.position != position for each in match.parts)
        return match if by_total else PartsPlan.settled(self, match, position)

    def places(self, side: int) -> tuple[str, ...]:
        return tuple(str(board) for board in range(1, self.count + 1))

    def usual_line_up(self, team: Entrant, match: Match) -> LineUp:
        """The top of the roster. When boards rotate, those of the team that entered later move up one a round."""
        roster = team.squad.playing_in(match.round) if team.person.members else ()
        seats = [roster[board : board + 1] for board in range(self.count)]
        turn = (match.round - 1) % self.count if self.order == "rotating" and team.number == max(match.sides) else 0
        return (*seats[turn:], *seats[:turn])

    def check_line_up(self, team: Entrant, match: Match, players: LineUp) -> None:
        seated = [(board, own[0]) for board, own in enumerate(players, 1) if own]
        if not seated:
            raise Refused("empty_line_up", _NOBODY_NAMED(team.person.name), "players")
        boards: dict[int, int] = {}
        for board, index in seated:
            if boards.setdefault(index, board) != board:
                name = team.squad.players[index].name
                raise Refused("plays_too_often", _TWICE(name, boards[index], board), "players")
        order = {index: at for at, index in enumerate(team.squad.playing_in(match.round))}
        for (_, above), (_, below) in pairwise(seated) if self.order == "roster" else ():
            if order.get(above, -1) > order.get(below, len(order)):
                low, high = (team.squad.players[index].name for index in (above, below))
                raise Refused("out_of_order", sentences(_ABOVE(high, low, team.person.name), _SWAP), "players")


@lru_cache(maxsize=4096)
def _by_side(colours: str, records: tuple[tuple[str, int | None], ...]) -> BySide:
    plan = Boards(len(records), colours, "free")
    firsts = (plan.first_on(board) if first is None else first for board, (_, first) in enumerate(records, 1))
    won = [game_points(result)[:: -1 if first else 1] for (result, _), first in zip(records, firsts, strict=True)]
    return tuple(each[0] for each in won), tuple(each[1] for each in won)
