"""What a file's own table shows beyond its boards: stated VPs, penalties, handicaps, and who has no place."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from roundbook.domain.commands.penalties import AdjustScore
from roundbook.domain.commands.standing import SetStanding
from roundbook.domain.model.messages import Command
from roundbook.domain.model.numbers import POINT, rounded, shown
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.commands.handicaps import MOST_HANDICAP, SetHandicaps
from roundbook.domain.sports.bridge.commands.rulings import StateVictoryPoints
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed
from roundbook.service.formats.base import Hints
from roundbook.service.formats.bridge.embedded import FROM_FILE
from roundbook.service.formats.bridge.importing import checking
from roundbook.service.formats.bridge.importing.checking import Figure
from roundbook.service.formats.bridge.importing.seating import Seating
from roundbook.service.formats.bridge.report import Report

SHORTEST_SESSION = 12
"""A file with fewer boards than this is part of a session, in which it is too early to say who left."""


def printed_vps(report: Report, seating: Seating, figures: list[Figure], hints: Hints) -> Iterator[tuple[int, Command]]:
    """Printed VPs stand for a match with no boards, and for every match if no scale of ours gives four in five."""
    encounters = {each.id: each for each in seating.encounters}
    printed = [each for each in figures if each.kind == "match"]
    played = {each.id for each in seating.encounters if each.played}
    scaled = [each.agrees for each in printed if each.match in played]
    unknown = 5 * sum(scaled) < 4 * len(scaled) and hints.rules.keys().isdisjoint(("vp_scale", "vp_table"))
    if unknown:
        what = "The file's VP scale is not one that roundbook knows, so its printed VPs stand."
        report.repairs.add(None, what)
    for name in dict.fromkeys(each.match for each in printed if (unknown if each.match in played else not each.agrees)):
        meeting = encounters[name].meeting
        if meeting and None not in meeting.scores:
            scores = dict(zip(meeting.sides, meeting.scores, strict=True))
            yield (
                meeting.at,
                StateVictoryPoints(name, tuple(_points(scores[side]) for side in meeting.sides), FROM_FILE),
            )


def adjustments(report: Report, state: Section) -> Iterator[tuple[int, Command]]:
    """An ADJUSTMENT has no unit. It is in the event's score, unless the percentage shows it to be matchpoints."""
    adjusted = [each for each in report.contestants.values() if each.adjustment]
    cards = Ranking(state).field.cards if adjusted else {}
    for each in adjusted:
        card, amounts = cards[state.ids[each.id]], [Fraction(each.adjustment or 0)]
        if each.percentage is not None and not report.teams and (top := checking.tops(card)):
            gap = Fraction(each.percentage) - Fraction(card.score, POINT)
            amounts = sorted((amounts[0], amounts[0] * 100 / top), key=lambda amount: abs(amount - gap))
        if points := _points(amounts[0]):
            yield each.at, AdjustScore(each.id, points, FROM_FILE)


def handicaps(report: Report, state: Section) -> Iterator[tuple[int, Command]]:
    """A HANDICAP counts if the printed score includes it. Some programs list one beside a scratch ranking."""
    handicapped = [each for each in report.contestants.values() if each.handicap]
    cards = Ranking(state).field.cards if handicapped else {}
    given, included = {}, []
    for each in handicapped:
        printed, handicap = each.total if each.percentage is None else each.percentage, Fraction(each.handicap or 0)
        gap = (
            Fraction(printed) - Fraction(cards[state.ids[each.id]].score, POINT) if printed is not None else Fraction(0)
        )
        if not (points := _points(handicap)):
            continue
        if not report.teams and abs(points) <= MOST_HANDICAP:
            given[each.id] = points
            included.append(abs(gap - handicap) < abs(gap))
        elif abs(gap - handicap) < abs(gap):
            yield each.at, AdjustScore(each.id, points, "Handicap")
        else:
            report.repairs.add(each.at, "A HANDICAP is not part of the printed score, and was left out.")
    if given:
        official = 2 * sum(included) > len(included)
        if not official:
            report.repairs.add(None, "The HANDICAP is not part of the printed score, so it gives a table beside it.")
        yield handicapped[0].at, SetHandicaps(dict(given), official)


def unplaced(report: Report) -> Iterator[tuple[int, Command]]:
    """Those whom the file's table gives no place. If it has no table, the pairs who played under half the boards."""
    everyone = report.contestants.values()
    if 2 * sum(bool(each.place) for each in everyone) > len(everyone):
        out, why = [each for each in everyone if not each.place], "The file gives an entrant no place"
    elif report.has_table or report.teams or report.meetings:
        return
    else:
        played = (each for each in report.results if each.outcome and each.outcome != NotPlayed())
        boards = Counter(side.id for each in played for side in (each.ns, each.ew))
        most = max(boards.values(), default=0)
        out = [each for each in everyone if most >= SHORTEST_SESSION and 2 * boards[each.id] < most]
        why = "A pair played under half of the boards"
    for each in out:
        report.repairs.add(each.at, f"{why}, so it is listed as a stand-by, without a place. Scores against it stand.")
        yield each.at, SetStanding(each.id, "stand_by", FROM_FILE)


def _points(value: Decimal | Fraction | None) -> float:
    return shown(rounded(Fraction(value or 0) * POINT))
