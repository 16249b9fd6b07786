"""The figures that a file prints, set beside those that its travellers give."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from roundbook.domain.model.cards import Card
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.pairs.sport import Pairs
from roundbook.domain.sports.bridge.scoring.exact import added, ratio
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.service.formats.bridge import places
from roundbook.service.formats.bridge.importing.seating import Encounter
from roundbook.service.formats.bridge.places import Key
from roundbook.service.formats.bridge.report import Report, Result

Kind = Literal["line", "datum", "cross_imps", "match", "percentage", "total", "pair_imps", "wins", "place"]

_LOOSEST, _TIGHTEST = Fraction(1, 20), Fraction(1, 10_000)


class Figure(NamedTuple):
    """`ours` is the figure that counts, followed by any other that programs print in its place."""

    kind: Kind
    at: int
    who: str
    printed: Decimal
    ours: tuple[Exact, ...]
    result: Result | None = None
    match: str = ""
    agrees: bool = True


def check(report: Report, state: Section, results: dict[Key, Result], encounters: list[Encounter]) -> list[Figure]:
    """A figure agrees if it is ours, rounded to as many decimals as the file gives figures of its kind."""
    ranking = Ranking(state)
    figures = [*_lines(report, state, results), *_matches(ranking, encounters), *_standings(report, ranking)]
    decimals: dict[Kind, int] = defaultdict(int)
    for each in figures:
        decimals[each.kind] = max(decimals[each.kind], len(format(each.printed, "f").partition(".")[2]))
    slack = {kind: min(_LOOSEST, max(_TIGHTEST, Fraction(1, 2 * 10**most))) for kind, most in decimals.items()}
    return [each if _near(each, slack[each.kind]) else each._replace(agrees=False) for each in figures]


def _near(figure: Figure, slack: Fraction) -> bool:
    printed = Fraction(figure.printed)
    return any(printed == ours or abs(printed - ours) <= slack for ours in figure.ours)


def _lines(report: Report, state: Section, results: dict[Key, Result]) -> Iterator[Figure]:
    marks, swings = places.marks(state), places.swings(state)
    unfactored = report.program.lower().startswith("compscore")  # it prints lines before Neuberg, and totals after
    datums = set()
    of_pair: dict[tuple[str, str], list[Exact]] = defaultdict(list)
    for key, result in results.items():
        for index, side in enumerate((result.ns, result.ew)) if key in marks else ():
            mark = marks[key][index]
            if not report.teams and side.points is not None:
                ours = (mark.value, mark.earned) if unfactored else (mark.value,)
                yield Figure("line", result.at, side.id, side.points, ours, result, key[0])
            elif side.points is not None and key in swings:
                yield Figure("line", result.at, side.id, side.points, (swings[key][index],), result, key[0])
            if side.cross_imps is not None:
                yield Figure("cross_imps", result.at, side.id, side.cross_imps, (mark.value,), result)
            if result.datum is not None and mark.datum is not None and (result.session, result.board) not in datums:
                datums.add((result.session, result.board))
                yield Figure("datum", result.at, "", result.datum, (mark.datum,), result)
            of_pair[side.id, side.pair].append(mark.value)
    for team in report.contestants.values():
        for pair, printed in team.pair_imps.items():
            yield Figure("pair_imps", team.at, team.id, printed, (added(of_pair[team.id, pair]),))


def _matches(ranking: Ranking, encounters: list[Encounter]) -> Iterator[Figure]:
    state = ranking.field.state
    sport = bridge_of(state)
    entries = {(each.match, card.entrant): each for card in ranking.field.cards.values() for each in card.entries}
    for encounter in encounters:
        if (meeting := encounter.meeting) and (encounter.played or encounter.scored):
            for side, printed in zip(meeting.sides, meeting.scores, strict=True):
                if printed is not None:
                    entry = entries[encounter.id, state.ids[side]]
                    won = () if sport.in_victory_points or isinstance(sport, Pairs) else entry.figures[:1]
                    yield Figure(
                        "match", meeting.at, side, printed, (ratio(entry.points, POINT), *won), None, encounter.id
                    )


def _standings(report: Report, ranking: Ranking) -> Iterator[Figure]:
    state, cards = ranking.field.state, ranking.field.cards
    sport = bridge_of(state)
    by_percentage = isinstance(sport, Pairs) and sport.scoring == "matchpoints" and not sport.victory_points
    most_tops = max(map(tops, cards.values()), default=0) if by_percentage else 0
    for each in report.contestants.values():
        card = cards[state.ids[each.id]]
        score = ratio(card.score, POINT)
        if each.percentage is not None and by_percentage:
            yield Figure("percentage", each.at, each.id, each.percentage, (score,))
        if each.total is not None:
            # Matchpoints are printed as they were earned, or scaled to the most boards that any pair played.
            totals = [ratio(score * top, 100) for top in (tops(card), most_tops)] if by_percentage else [score]
            yield Figure("total", each.at, each.id, each.total, tuple(totals))
        if each.wins is not None:
            counts = (places.wins_and_draws(card, share_rounds=shared) for shared in (False, True))
            ways = tuple(won + Fraction(drawn, part) for won, drawn in counts for part in (1, 2))
            yield Figure("wins", each.at, each.id, each.wins, ways)
        if each.place and (rank := ranking.place_of(card.entrant).rank):
            yield Figure("place", each.at, each.id, each.place, (rank,))


def tops(card: Card) -> Exact:
    """The matchpoints that a pair could have had."""
    return sum(entry.figures[2] for entry in card.entries if entry.figures)
