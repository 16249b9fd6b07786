"""A pair's score, explained down to each board's matchpoints and Neuberg factor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from roundbook.domain.model.cards import CANCELLED, Entry, Field
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.sport import adjustment_terms
from roundbook.domain.model.words import counted
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.bridge.notation import described
from roundbook.domain.sports.bridge.pairs.sheet import Sheet, boards_on, most_boards
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.scoring.exact import written
from roundbook.domain.sports.bridge.scoring.field import Mark, Method, cross_imp_divisor, rounded
from roundbook.domain.sports.bridge.verdicts import adjustment_parts, sealed_part, signed, unscored_term, with_stated

if TYPE_CHECKING:
    from roundbook.domain.sports.bridge.pairs.sport import Pairs

_RULES = {
    "VPs": "The VPs of every match, added up.",
    "%": "The pair's matchpoints as a percentage of the tops on the boards that it played. Each round adds its part.",
    "IMPs": "The IMPs of every board, added up.",
    "IMPs a board": "The pair's IMPs, divided by the boards that it played. Each round adds its part.",
}


def score_working(sport: Pairs, field: Field, entrant: int) -> Working:
    card, sheet = field.cards[entrant], sport.sheet(field.state, field.rounds)
    weight, base = sport.weight(card, field.shared(most_boards))
    terms = [_match_term(sport, sheet, field.state.matches.get(e.match or ""), e, weight) for e in card.entries]
    if base:
        terms.append(Term("average, as no other table has played these boards yet", base))
    rule = _RULES[sport.score_title]
    if sport.score_title == "IMPs" and weight != 1:
        own, most = boards_on(card), field.shared(most_boards)
        rule = f"The IMPs of the pair's {counted(own, 'board')}, scaled to {most}, the most that any pair has."
    return Working(card.score, (*terms, *adjustment_terms(card)), rule)


def _match_term(sport: Pairs, sheet: Sheet, match: Match | None, entry: Entry, weight: Exact) -> Term:
    verdicts = sport.verdicts(sheet, match) if match else None
    if match is None or verdicts is None or entry.side is None or entry.note == CANCELLED:
        return unscored_term(entry, match, weight)
    verdict = verdicts[entry.side]
    if sport.scoring == "matchpoints":
        note = f"{written(verdict.total)} of {verdict.figures[2]} matchpoints"
    else:
        note = f"{signed(verdict.total)} IMPs"
    if verdict.scale:
        note += f", VPs {verdict.scale}"
    parts = (*_board_parts(sheet, match, entry.side, sport.method), *adjustment_parts(match, entry.side))
    return with_stated(entry_term(entry, entry.points * weight, note, parts=parts), match)


def _board_parts(sheet: Sheet, match: Match, side: int, method: Method) -> list[Term]:
    play, marks = play_of(match), sheet.get(match.id, {})
    parts = []
    for slot, line in sorted(play.lines.items()):
        mark = marks[slot][side] if slot in marks else None
        label = f"board {slot[1]}{', fouled' if slot in play.fouls else ''}: {described(line.outcome, slot[1])}"
        parts.append(
            Term(
                f"{label}; {explained(mark, method)}" if mark else label,
                mark.value if mark else None,
                match.round,
                match=match.id,
                positions=play.positions(slot),
                counted=mark is not None,
                scale=1,
            )
        )
    return [*parts, *sealed_part(match, [marks[slot][side].value for slot in play.sealed if slot in marks])]


def explained(mark: Mark, method: Method) -> str:
    """How a mark came about, with the figures needed to check it by hand."""
    earned, results = written(mark.earned, 4), counted(mark.actual, "result")
    rounding = "" if method.board_rounding == "exact" else f", rounded to {method.board_rounding}"
    if mark.award is not None:
        award = f"{mark.award}% of a top of {mark.top}" if method.scoring == "matchpoints" else f"{earned} IMPs"
        own = mark.varies and mark.value != rounded(mark.earned, mark.top, method)
        return f"artificial, {award}{', replaced by the average of their other boards' if own else ''}{rounding}"
    factor = f"{mark.expected}/{mark.actual}" if mark.actual != mark.expected else ""
    if method.scoring == "butler":
        scaled = f", each counted {factor} times" if factor else ""
        return f"against a datum of {mark.datum} from {results}{scaled}"
    if method.scoring == "cross_imps":
        divisor = written(cross_imp_divisor(mark.expected, method), 4)
        return f"{earned} IMPs among {results}, divided by {divisor}{factor and f', times {factor}'}{rounding}"
    among = f"{earned} among {results}"
    if mark.small_group:
        return f"{among}, a group small enough for a set percentage of the top of {mark.top}{rounding}"
    neuberg = f", by Neuberg ({earned} + 1) × {factor} − 1" if factor else ""
    return f"{among}{neuberg}, on a top of {mark.top}{rounding}"
