"""Direct encounter (C.07, article 6): an order within a tie, from the games among the tied."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from roundbook.domain.model.cards import FORFEITED, Entry, Field
from roundbook.domain.model.criterion import Values
from roundbook.domain.model.numbers import POINT, Exact, shown
from roundbook.domain.model.phrases import Words, joined, phrase, sentences
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.chess.tiebreaks.base import Fide, all_play_all, counting, win_points

_NOT_ALL = phrase(
    "de.not_all",
    "If not all have met, a player goes first only if nobody could catch them by winning every missing game.",
)
_NO_FORFEITS = phrase("de.no_forfeits", "Forfeits are left out.")
NOTHING = phrase("de.nothing", "Here it settles nothing.")
VALUE = phrase("de.value", "The value is how many of the tied it puts behind them.")
_ALL_MET = phrase("de.all_met", "score among the {0} tied, who have all met")
_SOME_MET = phrase("de.some_met", "score among the {0} tied, who have not all met")
_REACH = phrase("de.reach", "{0} by winning every missing game")
_AVERAGED = phrase("de.averaged", "repeated meetings are averaged")


class Tally(NamedTuple):
    """One player's games within a tie, their score, and the most they could have by winning the missing ones."""

    games: list[Entry]
    score: Exact
    reach: Exact


class Stage(NamedTuple):
    """One look at a tie, and the smaller ties that it leaves, best first."""

    tallies: dict[int, Tally]
    all_met: bool
    parts: list[list[int]]


class DirectEncounter(Fide, frozen=True):
    """A player's value is the number of the tied whom it puts behind them."""

    modifiers: ClassVar[str] = "P"
    relative: ClassVar[bool] = True

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return put_behind(group, (stage.parts for stage in _stages(field, list(group), self.forfeits_played)))

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        terms = tuple(
            term_of(stage, entrant)
            for stage in _stages(field, list(group), self.forfeits_played)
            if entrant in stage.tallies
        )
        value = self.values(field, group).get(entrant)
        return Working(value, terms, rule_of(self, field, value), "other")


def put_behind(group: Sequence[int], splits: Iterable[list[list[int]]]) -> Values:
    """How many of the tied each one leaves behind, given the smaller ties after each look. Empty if nobody does."""
    behind = dict.fromkeys(group, 0)
    for parts in splits:
        left = sum(map(len, parts))
        for part in parts:
            left -= len(part)
            for number in part:
                behind[number] += left
    return behind if any(behind.values()) else {}


def rule_of(criterion: Fide, field: Field, value: Exact | None) -> Words:
    return sentences(
        criterion.description,
        _NOT_ALL,
        "" if criterion.forfeits_played or all_play_all(field.rules) else _NO_FORFEITS,
        NOTHING if value is None else VALUE,
    )


def _stages(field: Field, group: list[int], forfeits_played: bool) -> Iterator[Stage]:
    """Look at the tie, then again at each smaller tie that is left, until nothing more comes apart."""
    waiting = [group] if len(group) > 1 else []
    while waiting:
        stage = stage_of(field, waiting.pop(), forfeits_played)
        yield stage
        if len(stage.parts) > 1:
            waiting += [part for part in stage.parts if len(part) > 1]


def stage_of(field: Field, group: list[int], forfeits_played: bool) -> Stage:
    tied, lines, win = set(group), field.shared(counting), win_points(field)
    left_out = () if forfeits_played or all_play_all(field.rules) else FORFEITED
    tallies, all_met = {}, True
    for number in group:
        games = [entry for entry in lines(number) if entry.opponent in tied and entry.kind not in left_out]
        against: dict[int | None, list[Exact]] = {}
        for game in games:
            against.setdefault(game.opponent, []).append(game.points)
        score = sum(
            points[0] if len(points) == 1 else Fraction(sum(points), len(points)) for points in against.values()
        )
        missing = len(group) - 1 - len(against)
        tallies[number], all_met = Tally(games, score, score + missing * win), all_met and not missing
    order = sorted(group, key=lambda number: -tallies[number].score)
    if all_met:
        return Stage(tallies, True, [list(part) for _, part in groupby(order, lambda number: tallies[number].score)])
    best_below = list(accumulate((tallies[number].reach for number in reversed(order[1:])), max))[::-1]
    clear = 0
    while clear < len(best_below) and tallies[order[clear]].score > best_below[clear]:
        clear += 1
    return Stage(tallies, False, [*([number] for number in order[:clear]), order[clear:]])


def term_of(stage: Stage, entrant: int) -> Term:
    tally = stage.tallies[entrant]
    clauses = [(_ALL_MET if stage.all_met else _SOME_MET)(len(stage.tallies))]
    if tally.reach > tally.score:
        clauses.append(_REACH(shown(tally.reach)))
    if len({game.opponent for game in tally.games}) < len(tally.games):
        clauses.append(_AVERAGED)
    parts = tuple(replace(entry_term(game, game.points), scale=POINT) for game in tally.games)
    positions = tuple(position for part in parts for position in part.positions)
    return Term(joined("; ", clauses), tally.score, positions=positions, parts=parts, scale=POINT)


DE = DirectEncounter(
    "DE",
    phrase("de.title", "Direct encounter"),
    phrase("de.rule", "The points scored among the tied, again within each smaller tie."),
    1,
)
