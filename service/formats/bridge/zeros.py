"""Lines that have a score of 0, or none.

Programs write a pass-out, a board not played and a director's award in this same way. The points that the file prints
for the board tell them apart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import product
from operator import attrgetter

from roundbook.domain.sports.bridge.scoring.comparison import Room, swing
from roundbook.domain.sports.bridge.scoring.field import Method, results_on, score_board
from roundbook.domain.sports.bridge.scoring.outcomes import Artificial, NotPlayed, Outcome, PassedOut
from roundbook.service.formats.bridge.report import Report, Result
from roundbook.service.formats.bridge.values import awarded

MOST_KINDS = 3
"""Every combination of readings is tried for so many different zeros on one board. More are all read as awards."""

Printed = tuple[Decimal, Decimal]

_TOLD = {
    Artificial: "A line has points but no result that gives them. It was entered as an award of that size.",
    PassedOut: "A line has no score, and the points of a pass-out. It was entered as one.",
    NotPlayed: "A line has no score and earns neither side anything. It counts as not played.",
}


def settle(report: Report) -> None:
    """Give each such line the outcome that explains the printed points."""
    boards: dict[object, list[Result]] = defaultdict(list)
    for each in report.results:
        match = (each.round, frozenset((each.ns.id, each.ew.id))) if report.teams else None
        boards[each.session, each.board, match].append(each)
    for lines in boards.values():
        if any(each.zero for each in lines):
            for result, outcome in _at_teams(report, lines) if report.teams else _Traveller(report, lines).readings():
                if outcome != result.outcome:
                    result.outcome = outcome
                    report.repairs.add(result.at, _TOLD[type(outcome)])


def _imp_award(ns: Decimal, ew: Decimal) -> Artificial | None:
    """Average-plus is worth 2 or 3 IMPs, so no other figure is an award."""
    if not all(abs(imps) in (0, 2, 3) for imps in (ns, ew)):
        return None
    return awarded(50 + 10 * ns.compare(0), 50 + 10 * ew.compare(0))


class _Traveller:
    """One board of a pairs event."""

    def __init__(self, report: Report, lines: list[Result]) -> None:
        self.lines, self.scoring = lines, report.rules["scoring"]
        sums = Counter(
            sum(points) for each in lines if not each.zero and (points := self._printed(each)) and any(points)
        )
        self.top = Decimal(sums.most_common(1)[0][0]) if sums else None

    def _printed(self, result: Result) -> Printed | None:
        ns, ew = result.ns.points, result.ew.points
        if ns is None and self.scoring == "matchpoints":
            ns, ew = result.percentages
        return None if ns is None or ew is None else (ns, ew)

    def readings(self) -> list[tuple[Result, Outcome]]:
        """The outcomes as first read stand, unless others at least halve the distance from the printed points."""
        zeros = [(each, points) for each in self.lines if each.zero and (points := self._printed(each))]
        choices = {(each.outcome, points): self._choices(each.outcome, points) for each, points in zeros}
        if len(choices) > MOST_KINDS:
            return [(each, choices[each.outcome, points][-1]) for each, points in zeros]
        combinations = product(*map(dict.fromkeys, choices.values()))
        tried = [dict(zip(choices, outcomes, strict=True)) for outcomes in combinations]
        distances = [self._distance(tried[0])]
        distances += map(self._distance, tried[1:] if distances[0] else ())
        best = tried[distances.index(min(distances))] if 2 * min(distances) < distances[0] else tried[0]
        return [(each, best[each.outcome, points]) for each, points in zeros]

    def _choices(self, written: Outcome | None, points: Printed) -> list[Outcome]:
        """What a line can be. The first is what it is unless the points say otherwise."""
        if self.scoring != "matchpoints":
            award = _imp_award(*points)
            unplayed = written is None or isinstance(written, NotPlayed)
            first = (award or PassedOut()) if unplayed and any(points) else written or NotPlayed()
            return [first, PassedOut(), award or first]
        if not any(points):
            return [NotPlayed() if self.top else written or NotPlayed()]
        share = self._share_of_top(points) or PassedOut()
        return [PassedOut() if isinstance(written, NotPlayed) else written or share, PassedOut(), share]

    def _share_of_top(self, points: Printed) -> Artificial | None:
        """Some programs print the real results before scaling them up, and an award as a share of the full top."""
        tops = [top for top in (self.top or sum(points), 2 * (len(self.lines) - 1)) if top > 0]
        awards = [award for top in tops if (award := awarded(100 * points[0] / top, 100 * points[1] / top))]
        return min(awards, key=lambda award: bool(award.ns % 10 or award.ew % 10), default=None)

    def _distance(self, reading: dict[tuple[Outcome | None, Printed], Outcome]) -> float:
        """How far the printed points are from what this reading gives, in whichever convention comes nearest."""
        printed = [self._printed(each) for each in self.lines]
        outcomes = [
            reading[each.outcome, points] if each.zero and points else each.outcome or NotPlayed()
            for each, points in zip(self.lines, printed, strict=True)
        ]
        distances = []
        for ours in self._as_programs_print(outcomes):
            both = (zip(points, own, strict=True) for points, own in zip(printed, ours, strict=True) if points)
            distances.append(sum(abs(float(figure) - own) for sides in both for figure, own in sides))
        return round(min(distances), 6)

    def _as_programs_print(self, outcomes: list[Outcome]) -> Iterator[list[tuple[float, ...]]]:
        """The lines' points with and without Neuberg's formula, at 2 or 1 for a table beaten, and as percentages."""
        lines, results = [(each, 0) for each in outcomes], results_on(outcomes) or 1
        top = float(self.top or 0) if self.scoring == "matchpoints" else 0
        sizes = {results, *(size for size in (round(top / 2) + 1, round(top) + 1) if size > results)}
        for size, neuberg in ((results, False), *((size, True) for size in sizes)):
            marks = score_board(self.lines[0].board, lines, size, Method(scoring=self.scoring, neuberg=neuberg))
            own_top = max((both[0].top for both in marks if both), default=0)
            scales = (100 / own_top, 1, 0.5) if top == 100 and own_top else (1, 0.5) if own_top else (1,)
            for scale, figure in product(scales, (attrgetter("value"), attrgetter("earned"))):
                yield [tuple(scale * float(figure(mark)) for mark in both) if both else (0, 0) for both in marks]


def _at_teams(report: Report, lines: list[Result]) -> list[tuple[Result, Outcome]]:
    """A board of a match, where the file gives what it was worth."""
    if len(lines) != 2 or lines[0].ns.id != lines[1].ew.id:
        return []
    zero, other = lines if lines[0].zero else lines[::-1]
    ours = next((side.points for side in (zero.ns, other.ew) if side.points is not None), None)
    theirs = next((side.points for side in (zero.ew, other.ns) if side.points is not None), None)
    scoring = report.rules["scoring"]
    if scoring == "imps" and (known := ours if theirs is None else -theirs) is not None:
        ours, theirs = known if ours is None else ours, -known if theirs is None else theirs
    if ours is None or theirs is None:
        return []
    for outcome in (zero.outcome or NotPlayed(), PassedOut()):
        worth = swing(zero.board, [Room(outcome)], [Room(other.outcome or NotPlayed())], scoring)
        if (Fraction(ours), Fraction(theirs)) == (worth[:2] if worth else (0, 0)):
            return [(zero, outcome)] if worth else []
    award = _imp_award(ours, theirs) if scoring == "imps" else awarded(50 * ours, 50 * theirs)
    return [(zero, award)] if award else []
