"""How the federations order those who are level in a group: the BWF, the ITTF and the ATP.

Each order is a list of tests. The first one that splits a tie leaves smaller ties, which are tested in turn.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import ClassVar

from msgspec import Struct

from roundbook.domain.model.cards import Entry, Field, Kind
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import Phrase, Words, names, phrase, sentences
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.sport import Sport
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.racket.criteria import DIFFERENCES, GAME_OF_A_MATCH, GAME_OF_A_SET, check_racket, unit_at
from roundbook.domain.sports.racket.sport import RacketSport

_STEP = phrase("group.step", "{0}, with {1} level")
_STEP_TALLY = phrase("group.step_tally", "{0}, with {1} level: won {2}, lost {3}")
_FIGURE = phrase("group.figure", "The figure is how many of the tied they come ahead of.")
_DECIDED = phrase("group.decided", "{0}: {1}")
_THEIR_MATCH = phrase("group.their_match", "Their own match")
_MATCH_POINTS = phrase("group.match_points", "Match points among the tied")
_PLAYED = phrase("group.played", "Matches played")
_SHARES = {
    "set": phrase("group.share.sets", "Percentage of sets won"),
    "game": phrase("group.share.match_games", "Percentage of games won", note=GAME_OF_A_MATCH),
    "game of a set": phrase("group.share.games", "Percentage of games won", note=GAME_OF_A_SET),
    "rubber": phrase("group.share.rubbers", "Percentage of rubbers won"),
    "point": phrase("group.share.points", "Percentage of points won"),
}
_AMONG = phrase("group.among", "{0} among the tied")


class Test(Struct, frozen=True):
    """One way to tell tied entrants apart. `worth` is given those of an entrant's matches that count for it."""

    title: Words
    worth: Callable[[Sequence[Entry]], Exact | None]
    among_tied: bool = False
    level: int | None = None
    """0 if it counts games and 1 if it counts points, so that the working can show each match's tally."""
    scale: int = 1
    of_two: bool = False
    """Whether it is used only when exactly two are level."""

    def matches(self, field: Field, entrant: int, tie: Sequence[int]) -> list[Entry]:
        finished = (each for each in field.cards[entrant].entries if each.outcome and each.opponent is not None)
        return [each for each in finished if not self.among_tied or each.opponent in tie]


def tally(entries: Sequence[Entry], level: int) -> tuple[Exact, Exact]:
    """Games (level 0), points (level 1) or rubbers (level 2), won and lost."""
    scored = [each.figures for each in entries if len(each.figures) > 2 * level]
    return sum(each[2 * level] for each in scored), sum(each[2 * level + 1] for each in scored)


def _levels(sport: RacketSport) -> tuple[int, ...]:
    """Between teams, rubbers come before games and points."""
    return (2, 0, 1) if sport.parts else (0, 1)


def _difference(sport: RacketSport, level: int) -> Test:
    def worth(entries: Sequence[Entry]) -> Exact:
        won, lost = tally(entries, level)
        return won - lost

    return Test(DIFFERENCES[unit_at(sport, level)][0], worth, level=level)


def _share(sport: RacketSport, level: int, among_tied: bool) -> Test:
    """It orders as the ratio of won to lost does, and is defined for someone who has lost nothing."""

    def worth(entries: Sequence[Entry]) -> Exact | None:
        won, lost = tally(entries, level)
        return 100 * Fraction(won) / (won + lost) if won + lost else None

    title = _SHARES[unit_at(sport, level)]
    return Test(_AMONG(title) if among_tied else title, worth, among_tied, level)


_OWN_MATCH = Test(
    _THEIR_MATCH, lambda met: sum(each.outcome == "win" for each in met) if met else None, among_tied=True, of_two=True
)
_MUTUAL_POINTS = Test(_MATCH_POINTS, lambda met: sum(each.points for each in met), among_tied=True, scale=POINT)
_TURNED_UP = Test(_PLAYED, lambda met: sum(each.kind is not Kind.FORFEIT_LOSS for each in met))


class Applied(Struct, frozen=True):
    """A test, the tie that it was applied to, and each one's value."""

    test: Test
    tie: tuple[int, ...]
    values: dict[int, Exact]


class GroupOrder(Criterion, frozen=True):
    """An entrant's value is the number of the tied whom they come ahead of."""

    relative: ClassVar[bool] = True
    column: ClassVar[bool] = False
    unit: ClassVar[str] = "game"
    """What the federation's own matches are played in."""

    def suits(self, sport: Sport) -> bool:
        return isinstance(sport, RacketSport) and sport.units[0] == self.unit

    def tests(self, sport: RacketSport) -> tuple[Test, ...]:
        raise NotImplementedError

    def check(self, rules: Rules) -> None:
        check_racket(self, rules)

    def values(self, field: Field, group: Sequence[int]) -> Values:
        behind = dict.fromkeys(group, 0)
        for step in self._steps(field, tuple(group)):
            for number, own in step.values.items():
                behind[number] += sum(other < own for other in step.values.values())
        return behind

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        steps = (step for step in self._steps(field, tuple(group)) if entrant in step.tie)
        terms = tuple(_term(field, step, entrant) for step in steps)
        return Working(self.values(field, group)[entrant], terms, sentences(self.description, _FIGURE), "other")

    def deciding_title(self, field: Field, pair: tuple[int, int], group: Sequence[int]) -> Words:
        for step in self._steps(field, tuple(group)):
            if set(pair) <= step.values.keys() and step.values[pair[0]] != step.values[pair[1]]:
                return _DECIDED(self.title, step.test.title)
        return self.title

    def _steps(self, field: Field, tie: tuple[int, ...]) -> Iterator[Applied]:
        """Each smaller tie starts again from the first test.

        For the ITTF that is the rule, since its tests then count other matches. A test of all the group's matches finds
        the smaller tie level again, so for the others it only lets the match between two have its turn.
        """
        sport = field.rules.sport
        if len(tie) < 2 or not isinstance(sport, RacketSport):
            return
        for test in self.tests(sport):
            if test.of_two and len(tie) != 2:
                continue
            found = {number: test.worth(test.matches(field, number, tie)) for number in tie}
            values = {number: value for number, value in found.items() if value is not None}
            if len(values) < len(tie):
                continue
            yield Applied(test, tie, values)
            if len(levels := sorted(set(values.values()), reverse=True)) > 1:
                for level in levels:
                    yield from self._steps(field, tuple(number for number in tie if values[number] == level))
                return


def _term(field: Field, step: Applied, entrant: int) -> Term:
    test, level = step.test, step.test.level
    matches = test.matches(field, entrant, step.tie)
    if level is None:
        label: Phrase = _STEP(test.title, names(step.tie))
        parts = [entry_term(each, test.worth([each])) for each in matches]
    else:
        label = _STEP_TALLY(test.title, names(step.tie), *map(int, tally(matches, level)))
        parts = [entry_term(each, None, "{}-{}".format(*tally([each], level))) for each in matches]
    return Term(label, step.values[entrant], parts=tuple(parts), scale=test.scale)


class Bwf(GroupOrder, frozen=True):
    def tests(self, sport: RacketSport) -> tuple[Test, ...]:
        return _OWN_MATCH, *(_difference(sport, level) for level in _levels(sport))


class Ittf(GroupOrder, frozen=True):
    def tests(self, sport: RacketSport) -> tuple[Test, ...]:
        return _MUTUAL_POINTS, *(_share(sport, level, among_tied=True) for level in _levels(sport))


class Atp(GroupOrder, frozen=True):
    unit: ClassVar[str] = "set"

    def tests(self, sport: RacketSport) -> tuple[Test, ...]:
        return _TURNED_UP, _OWN_MATCH, *(_share(sport, level, among_tied=False) for level in _levels(sport))


ORDERS = (
    Bwf(
        "bwf",
        phrase("bwf.title", "BWF order"),
        phrase(
            "bwf.rule",
            "Game difference, then point difference, in all the group's matches. "
            "Whenever exactly two are level, their own match decides.",
        ),
        scale=1,
    ),
    Ittf(
        "ittf",
        phrase("ittf.title", "ITTF order"),
        phrase(
            "ittf.rule",
            "In the matches among the tied only: match points, then the share of games won, then of points. "
            "Those who are still level after a split start again on their own matches.",
        ),
        scale=1,
    ),
    Atp(
        "atp",
        phrase("atp.title", "ATP order"),
        phrase(
            "atp.rule",
            "Matches played, then the percentage of sets won, then of games, in all the group's matches. "
            "Whenever exactly two are level after matches played, their own match decides.",
        ),
        scale=1,
    ),
)
