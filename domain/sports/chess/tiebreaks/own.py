"""Tie-breaks made from a player's own results."""

from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar

from roundbook.domain.model.cards import UNSETTLED, Entry, Field, Kind
from roundbook.domain.model.criterion import Values
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.working import Working, entry_term
from roundbook.domain.sports.chess.tiebreaks.base import Fide, counting, draw_points, win_points
from roundbook.domain.sports.chess.tiebreaks.unplayed import VOLUNTARY

_SO_FAR = phrase("ps.so_far", "score so far")


_BLACK = 1


class _Count(Fide, frozen=True):
    """The number of a player's rounds that pass a test."""

    local: ClassVar[bool] = True

    def passing(self, entries: list[Entry], win: Exact) -> list[Entry]:
        raise NotImplementedError

    def values(self, field: Field, group: Sequence[int]) -> Values:
        lines, win = field.shared(counting), win_points(field)
        return {number: len(self.passing(lines(number), win)) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        entries = self.passing(field.shared(counting)(entrant), win_points(field))
        return Working(len(entries), tuple(entry_term(entry, 1) for entry in entries), self.description)


class Wins(_Count, frozen=True):
    def passing(self, entries: list[Entry], win: Exact) -> list[Entry]:
        return [
            entry for entry in entries if entry.outcome == "win" or (entry.opponent is None and entry.points == win)
        ]


class GamesWon(_Count, frozen=True):
    def passing(self, entries: list[Entry], win: Exact) -> list[Entry]:
        return [entry for entry in entries if entry.outcome == "win" and entry.kind is Kind.PLAYED]


class GamesWithBlack(_Count, frozen=True):
    def passing(self, entries: list[Entry], win: Exact) -> list[Entry]:
        return [entry for entry in entries if entry.side == _BLACK and entry.kind in UNSETTLED | {Kind.PLAYED}]


class WinsWithBlack(_Count, frozen=True):
    def passing(self, entries: list[Entry], win: Exact) -> list[Entry]:
        return [each for each in entries if each.side == _BLACK and each.outcome == "win" and each.kind is Kind.PLAYED]


class RoundsElected(_Count, frozen=True):
    def passing(self, entries: list[Entry], win: Exact) -> list[Entry]:
        return [entry for entry in entries if entry.kind not in VOLUNTARY and entry.kind is not Kind.REST]


class Progressive(Fide, frozen=True):
    local: ClassVar[bool] = True
    modifiers: ClassVar[str] = "C"

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: sum(self._running(field, number)[self.low :]) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        steps = zip(field.cards[entrant].entries, self._running(field, entrant), strict=True)
        terms = (entry_term(each, total, _SO_FAR, counted=at >= self.low) for at, (each, total) in enumerate(steps))
        return Working(self.values(field, [entrant])[entrant], tuple(terms), self.description)

    def _running(self, field: Field, number: int) -> list[Exact]:
        return list(accumulate([entry.points for entry in field.cards[number].entries]))


class StandardPoints(Fide, frozen=True):
    local: ClassVar[bool] = True

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: sum(worth for _, worth in self._worths(field, number)) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        terms = tuple(entry_term(entry, worth) for entry, worth in self._worths(field, entrant))
        return Working(self.values(field, [entrant])[entrant], terms, self.description)

    def _worths(self, field: Field, number: int) -> list[tuple[Entry, int]]:
        draw, entries = draw_points(field), field.shared(counting)(number)
        return [(each, POINT if each.points > draw else POINT // 2 * (each.points == draw)) for each in entries]


STD = StandardPoints(
    "STD",
    phrase("std.title", "Standard points"),
    phrase("std.rule", "1 for each round that gave more than a draw, and ½ for each that gave as much."),
)
PS = Progressive(
    "PS", phrase("ps.title", "Progressive score"), phrase("ps.rule", "The running score after each round, added up.")
)
COUNTS = (
    Wins(
        "WIN",
        phrase("win.title", "Wins (FIDE)"),
        phrase("win.rule", "Rounds that gave a win's points, with forfeit wins and full-point byes."),
        1,
    ),
    GamesWon("WON", phrase("won.title", "Games won"), phrase("won.rule", "Games won at the board."), 1),
    GamesWithBlack(
        "BPG", phrase("bpg.title", "Games with Black"), phrase("bpg.rule", "Games played at the board with Black."), 1
    ),
    WinsWithBlack(
        "BWG", phrase("bwg.title", "Wins with Black"), phrase("bwg.rule", "Games won at the board with Black."), 1
    ),
    RoundsElected(
        "REP",
        phrase("rep.title", "Rounds elected to play"),
        phrase("rep.rule", "All rounds but half- and zero-point byes and forfeit losses."),
        1,
    ),
)
