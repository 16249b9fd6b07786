"""A pair's score, explained down to each board's matchpoints and Neuberg factor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from roundbook.domain.model.cards import CANCELLED, Entry, Field
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.phrases import Words, joined, phrase
from roundbook.domain.model.sport import adjustment_terms
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.bridge.pairs.sheet import Sheet, boards_on, most_boards
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.scoring.exact import written
from roundbook.domain.sports.bridge.scoring.field import Mark, Method, cross_imp_divisor, rounded
from roundbook.domain.sports.bridge.verdicts import adjustment_parts, sealed_part, signed, unscored_term, with_stated
from roundbook.domain.sports.bridge.wording import described
from roundbook.domain.sports.bridge.words import BOARD, BOARDS, FOULED_BOARD, WITH_VPS

if TYPE_CHECKING:
    from roundbook.domain.sports.bridge.pairs.sport import Pairs

_SCALED = phrase("pairs.scaled", "The IMPs of the pair's {0}, scaled to {1}, the most that any pair has.")
_MATCHPOINTS = phrase("pairs.matchpoints", "{0:figure} of {1:figure} matchpoints")
_ROUNDED_TO = phrase("mark.rounded_to", "rounded to {0:figure}")
_RESULTS = phrase("mark.results", "{0} result", "{0} results")
_OF_TOP = phrase("mark.of_top", "{0:figure}% of a top of {1}")
_IMPS = phrase("mark.imps", "{0:figure} IMPs")
_ARTIFICIAL = phrase("mark.artificial", "artificial")
_OWN_AVERAGE = phrase("mark.own_average", "replaced by the average of their other boards")
_DATUM = phrase("mark.datum", "against a datum of {0} from {1}")
_EACH_COUNTED = phrase("mark.each_counted", "each counted {0} times")
_CROSS = phrase("mark.cross", "{0:figure} IMPs among {1}, divided by {2:figure}")
_TIMES = phrase("mark.times", "times {0}")
_AMONG = phrase("mark.among", "{0:figure} among {1}")
_SMALL_GROUP = phrase("mark.small_group", "a group small enough for a set percentage of the top of {0}")
_NEUBERG = phrase("mark.neuberg", "by Neuberg ({0:figure} + 1) × {1} − 1")
_TOP = phrase("mark.top", "on a top of {0}")
_AVERAGE = phrase("pairs.average", "average, as no other table has played these boards yet")


_RULES = {
    "VPs": phrase("pairs.vps", "The VPs of every match, added up."),
    "%": phrase(
        "pairs.percent",
        "The pair's matchpoints as a percentage of the tops on the boards that it played. Each round adds its part.",
    ),
    "IMPs": phrase("pairs.imps", "The IMPs of every board, added up."),
    "IMPs a board": phrase(
        "pairs.imps_a_board", "The pair's IMPs, divided by the boards that it played. Each round adds its part."
    ),
}


def score_working(sport: Pairs, field: Field, entrant: int) -> Working:
    card, sheet = field.cards[entrant], sport.sheet(field.state, field.rounds)
    weight, base = sport.weight(card, field.shared(most_boards))
    terms = [_match_term(sport, sheet, field.state.matches.get(e.match or ""), e, weight) for e in card.entries]
    if base:
        terms.append(Term(_AVERAGE, base))
    rule = _RULES[sport.score_title]
    if sport.score_title == "IMPs" and weight != 1:
        own, most = boards_on(card), field.shared(most_boards)
        rule = _SCALED(BOARDS(own), most)
    return Working(card.score, (*terms, *adjustment_terms(card)), rule)


def _match_term(sport: Pairs, sheet: Sheet, match: Match | None, entry: Entry, weight: Exact) -> Term:
    verdicts = sport.verdicts(sheet, match) if match else None
    if match is None or verdicts is None or entry.side is None or entry.note == CANCELLED:
        return unscored_term(entry, match, weight)
    verdict = verdicts[entry.side]
    if sport.scoring == "matchpoints":
        note = _MATCHPOINTS(written(verdict.total), written(verdict.figures[2]))
    else:
        note = _IMPS(signed(verdict.total))
    if verdict.scale:
        note = WITH_VPS(note, verdict.scale)
    parts = (*_board_parts(sheet, match, entry.side, sport.method), *adjustment_parts(match, entry.side))
    return with_stated(entry_term(entry, entry.points * weight, note, parts=parts), match)


def _board_parts(sheet: Sheet, match: Match, side: int, method: Method) -> list[Term]:
    play, marks = play_of(match), sheet.get(match.id, {})
    parts = []
    for slot, line in sorted(play.lines.items()):
        mark = marks[slot][side] if slot in marks else None
        label = (FOULED_BOARD if slot in play.fouls else BOARD)(slot[1], described(line.outcome, slot[1]))
        parts.append(
            Term(
                joined("; ", (label, explained(mark, method))) if mark else label,
                mark.value if mark else None,
                match.round,
                match=match.id,
                positions=play.positions(slot),
                counted=mark is not None,
                scale=1,
            )
        )
    return [*parts, *sealed_part(match, [marks[slot][side].value for slot in play.sealed if slot in marks])]


def explained(mark: Mark, method: Method) -> Words:
    """How a mark came about, with the figures needed to check it by hand."""
    clauses = _clauses(mark, method)
    if method.board_rounding != "exact" and (mark.award is not None or method.scoring != "butler"):
        clauses.append(_ROUNDED_TO(str(method.board_rounding)))
    return joined(", ", clauses)


def _clauses(mark: Mark, method: Method) -> list[Words]:
    earned, results = written(mark.earned, 4), _RESULTS(mark.actual)
    if mark.award is not None:
        award = _OF_TOP(str(mark.award), mark.top) if method.scoring == "matchpoints" else _IMPS(earned)
        own = mark.varies and mark.value != rounded(mark.earned, mark.top, method)
        return [_ARTIFICIAL, award, _OWN_AVERAGE if own else ""]
    factor = f"{mark.expected}/{mark.actual}" if mark.actual != mark.expected else ""
    if method.scoring == "butler":
        return [_DATUM(str(mark.datum), results), factor and _EACH_COUNTED(factor)]
    if method.scoring == "cross_imps":
        divisor = written(cross_imp_divisor(mark.expected, method), 4)
        return [_CROSS(earned, results, divisor), factor and _TIMES(factor)]
    among = _AMONG(earned, results)
    if mark.small_group:
        return [among, _SMALL_GROUP(mark.top)]
    return [among, factor and _NEUBERG(earned, factor), _TOP(mark.top)]
