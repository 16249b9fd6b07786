"""Where a file's figures differ from ours, and the likeliest reason, in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted, listed
from roundbook.domain.sports.bridge.scoring.exact import written
from roundbook.domain.sports.bridge.scoring.outcomes import Artificial
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.service.formats.bridge.importing.checking import Figure, Kind

MOST_OF_A_KIND = 20

_NOUNS: dict[Kind, str] = {
    "line": "board score",
    "datum": "datum",
    "cross_imps": "cross-IMP score",
    "match": "match score",
    "percentage": "percentage",
    "total": "total",
    "pair_imps": "pair's cross-IMP total",
    "wins": "count of wins and draws",
    "place": "place",
}


def told(figures: list[Figure], state: Section) -> Iterator[str]:
    """A line of totals, then each difference."""
    differing = [each for each in figures if not each.agrees]
    if not differing:
        yield from [f"All {len(figures):,} figures that the file prints agree with ours."] if figures else []
        return
    yield f"Of {len(figures):,} figures that the file prints, {len(differing):,} differ from ours. Ours count."
    reasons = _Reasons(figures)
    for kind, noun in _NOUNS.items():
        these = [each for each in differing if each.kind == kind]
        for each in these[:MOST_OF_A_KIND]:
            board = f" on board {each.result.board}" if each.result else ""
            who = f" of {state.entrant(each.who).person.name} ({each.who})" if each.who else ""
            unit = f" {bridge_of(state).unit}" if kind == "line" else ""
            ours = f"{written(each.ours[0])}{unit}"
            difference = f"The {noun}{who}{board} is {each.printed} in the file and {ours} here."
            yield f"Line {each.at}: {difference} {reasons.why(each)}"
        if len(these) > MOST_OF_A_KIND:
            yield f"The {noun} differs in {counted(len(these) - MOST_OF_A_KIND, 'more case')}."


class _Reasons:
    def __init__(self, figures: list[Figure]) -> None:
        self.lines, self.wrong_lines = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
        self.boards: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.matches: dict[str, list[str]] = defaultdict(list)
        self.scores_differ = any(not each.agrees for each in figures if each.kind in ("percentage", "total"))
        for each in figures:
            if each.kind == "line" and (result := each.result):
                self.lines[result.session, result.board] += 1
                self.wrong_lines[result.session, result.board] += not each.agrees
                for key in () if each.agrees else ((each.who, ""), ("", each.match)):
                    self.boards[key].append(str(result.board))
            elif each.kind == "match" and not each.agrees:
                self.matches[each.who].append(each.match)

    def why(self, figure: Figure) -> str:
        close = abs(Fraction(figure.printed) - figure.ours[0]) <= Fraction(1, 10)
        match figure.kind:
            case "line":
                return "The file rounds it another way." if close else self._line(figure)
            case "datum":
                return "The file drops other scores, or rounds another way. See the setting butler_drop."
            case "cross_imps" | "pair_imps":
                return "The file compares the pairs another way. This decides no place."
            case "wins":
                return "The file counts draws, sit-outs or half-matches another way. This decides no place."
            case "place" if self.scores_differ:
                return "That follows from the scores that differ."
            case "place":
                return "The scores agree, so the file settles a tie another way, or ranks another group."
        if boards := self.boards[("", figure.match) if figure.match else (figure.who, "")]:
            return f"That follows from board {listed(dict.fromkeys(boards))}."
        if figure.kind == "match":
            return "The travellers do not give it: probably a penalty or a carry-over that the file does not list."
        if matches := self.matches[figure.who]:
            return f"That follows from match {listed(matches)}."
        if close:
            return "The file rounds boards another way before adding them up. See the setting board_rounding."
        return "The boards do not add up to it: probably a penalty, a handicap or a carry-over that it does not list."

    def _line(self, figure: Figure) -> str:
        assert figure.result
        board = figure.result.session, figure.result.board
        if isinstance(figure.result.outcome, Artificial):
            return "That is not what the average awarded is worth: probably a ruling, or the pair's own average."
        if self.wrong_lines[board] > 4 and 2 * self.wrong_lines[board] > self.lines[board]:
            return "Most of this board differs: the file scales it another way, or scores it by section or as fouled."
        return "It does not follow from the scores on the traveller: probably a ruling entered as points."
