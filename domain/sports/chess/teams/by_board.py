"""FIDE's tie-breaks that look at single boards (BC, TBR, BBE), and the extended direct encounter, which may."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import ClassVar, Literal

from msgspec.structs import replace

from roundbook.domain.model.cards import FORFEITED, Field
from roundbook.domain.model.criterion import Values
from roundbook.domain.model.numbers import POINT, Exact, shown
from roundbook.domain.model.phrases import Words, joined, phrase, sentences
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.chess.teams.boards import BOARD
from roundbook.domain.sports.chess.teams.on_scores import TITLES, TeamFide
from roundbook.domain.sports.chess.teams.scores import OTHER, added_up, board_totals, points_by_board, seen_in, teams_in
from roundbook.domain.sports.chess.teams.sport import Score
from roundbook.domain.sports.chess.tiebreaks import encounter
from roundbook.domain.sports.chess.tiebreaks.base import all_play_all

Method = Literal["BC", "TBR", "BBE"]

_TIMES = phrase("bc.times", "{0} × {1} points on that board")
_UP_TO = phrase("bbe.up_to", "Board 1 alone", "Boards 1 to {0}")
_UNPLAYED = phrase("bc.unplayed", "The pairing's bye and a forfeit win count as a win on every board.")
_STEP = phrase("ede.step", "{0}: {1}")
_MUTUAL = phrase("ede.mutual", "{0} in their own matches: {1}")
_THEN = phrase("ede.then", "Between two teams that are still level, their own matches decide by: {0}.")
_METHODS: dict[Method, Words] = {
    "BC": phrase("bc.title", "Board count"),
    "TBR": phrase("tbr.title", "Top board results"),
    "BBE": phrase("bbe.title", "Bottom board elimination"),
}


def _figures(method: Method, points: list[Exact]) -> list[Exact]:
    """What a method compares in turn, given the points on each board."""
    if method == "BC":
        return [sum([board * each for board, each in enumerate(points, 1)])]
    return points if method == "TBR" else list(accumulate(points))[-2::-1]


def _rounds_on(field: Field, entrant: int, first: int, last: int) -> tuple[Term, ...]:
    lines = field.shared(points_by_board)[entrant]
    return tuple(replace(entry_term(entry, sum(points[first - 1 : last])), scale=POINT) for entry, points in lines)


class BoardCount(TeamFide, frozen=True):
    lower_first: ClassVar[bool] = True

    def values(self, field: Field, group: Sequence[int]) -> Values:
        totals = field.shared(board_totals)
        return {number: _figures("BC", totals[number])[0] for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        terms = tuple(
            Term(_TIMES(BOARD(board), shown(points)), board * points, parts=_rounds_on(field, entrant, board, board))
            for board, points in enumerate(field.shared(board_totals)[entrant], 1)
        )
        return Working(self.values(field, [entrant])[entrant], terms, sentences(self.description, _UNPLAYED))


class BoardByBoard(TeamFide, frozen=True):
    """A team's value is the number of the tied whom it puts behind."""

    relative: ClassVar[bool] = True
    method: Method = "TBR"

    def values(self, field: Field, group: Sequence[int]) -> Values:
        totals = field.shared(board_totals)
        figures = {number: _figures(self.method, totals[number]) for number in group}
        order = sorted(figures.values())
        behind = {number: order.index(figures[number]) for number in group}
        return behind if any(behind.values()) else {}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        totals, value = field.shared(board_totals)[entrant], self.values(field, group).get(entrant)
        terms = []
        for step, figure in enumerate(_figures(self.method, totals), 1):
            first, last = (step, step) if self.method == "TBR" else (1, len(totals) - step)
            label = BOARD(step) if self.method == "TBR" else _UP_TO(last)
            terms.append(Term(label, figure, parts=_rounds_on(field, entrant, first, last), scale=POINT))
        rule = sentences(self.description, _UNPLAYED, encounter.NOTHING if value is None else encounter.VALUE)
        return Working(value, tuple(terms), rule, "other")


class ExtendedEncounter(TeamFide, frozen=True):
    """A team's value is the number of the tied whom it puts behind."""

    modifiers: ClassVar[str] = "P"
    relative: ClassVar[bool] = True
    then: tuple[Method, ...] = ()

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return encounter.put_behind(group, (parts for parts, _ in self._looks(field, group, None)))

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        terms = tuple(term for _, term in self._looks(field, group, entrant) if term)
        value = self.values(field, group).get(entrant)
        return Working(value, terms, encounter.rule_of(self, field, value), "other")

    def _looks(
        self, field: Field, group: Sequence[int], entrant: int | None
    ) -> Iterator[tuple[list[list[int]], Term | None]]:
        """Each look at a tie: the smaller ties that it leaves, and what it found for `entrant`.

        Direct encounter is itself applied again to each smaller tie, so the score that split a tie is tried first.
        """
        waiting = [(list(group), teams_in(field.rules).ranked_by)] if len(group) > 1 else []
        while waiting:
            tie, score = waiting.pop()
            for step, (parts, term) in enumerate(self._steps(field, tie, score, entrant)):
                yield parts, term
                if len(parts) > 1:
                    waiting += [(part, OTHER[score] if step else score) for part in parts if len(part) > 1]
                    break

    def _steps(
        self, field: Field, tie: list[int], first: Score, entrant: int | None
    ) -> Iterator[tuple[list[list[int]], Term | None]]:
        for score in (first, OTHER[first]):
            stage = encounter.stage_of(seen_in(field, score), tie, self.forfeits_played)
            term = encounter.term_of(stage, entrant) if entrant in tie else None
            yield stage.parts, term and replace(term, label=_STEP(TITLES[score], term.label))
        if len(tie) != 2 or not self.then:
            return
        left_out = () if self.forfeits_played or all_play_all(field.rules) else FORFEITED
        lines, boards = field.shared(points_by_board), len(field.shared(board_totals)[tie[0]])
        met = {n: [own for entry, own in lines[n] if entry.opponent in tie and entry.kind not in left_out] for n in tie}
        for method in self.then if met[tie[0]] else ():
            figures = {number: _figures(method, added_up(met[number], boards)) for number in tie}
            order = sorted(tie, key=figures.__getitem__, reverse=method != "BC")
            found = ", ".join(str(shown(each)) for each in figures[entrant]) if entrant in figures else None
            term = Term(_MUTUAL(_METHODS[method], found), None) if found else None
            yield ([tie] if figures[tie[0]] == figures[tie[1]] else [[number] for number in order]), term


EDE = ExtendedEncounter(
    "EDE",
    phrase("ede.title", "Direct encounter (teams)"),
    phrase(
        "ede.rule", "The matches among the tied: by the score that ranks, then by the other, anew in each smaller tie."
    ),
    1,
)


def _encounter_then(letters: str, *methods: Method) -> ExtendedEncounter:
    named = joined(", ", [_METHODS[each] for each in methods])
    title, description = _STEP(EDE.title, named), sentences(EDE.description, _THEN(named))
    return replace(EDE, key=f"EDE{letters}", title=title, description=description, then=methods)


CRITERIA = (
    EDE,
    BoardCount(
        "BC",
        _METHODS["BC"],
        phrase("bc.rule", "Each board's number times the points on it, added up. Lower is better."),
    ),
    BoardByBoard("TBR", _METHODS["TBR"], phrase("tbr.rule", "The points on board 1, then on board 2, and so on."), 1),
    BoardByBoard(
        "BBE",
        _METHODS["BBE"],
        phrase("bbe.rule", "The game points without the last board, then without the last two, and so on."),
        1,
        method="BBE",
    ),
    _encounter_then("C", "BC"),
    _encounter_then("T", "TBR"),
    _encounter_then("B", "BBE"),
    _encounter_then("BT", "BC", "TBR"),
    _encounter_then("BB", "BC", "BBE"),
)
