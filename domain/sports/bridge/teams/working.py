"""A team's score, explained down to each board."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from roundbook.domain.model.cards import Entry, Field
from roundbook.domain.model.matches import Match
from roundbook.domain.model.phrases import joined, phrase
from roundbook.domain.model.sport import adjustment_terms
from roundbook.domain.model.titles import titled
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.bridge.play import by_totals, play_of, typed_segments
from roundbook.domain.sports.bridge.scoring.exact import written
from roundbook.domain.sports.bridge.teams.tally import typed_totals
from roundbook.domain.sports.bridge.verdicts import adjustment_parts, sealed_part, signed, unscored_term, with_stated
from roundbook.domain.sports.bridge.wording import described
from roundbook.domain.sports.bridge.words import BOARD, FOULED_BOARD, WITH_VPS

if TYPE_CHECKING:
    from roundbook.domain.sports.bridge.teams.base import TeamsBase

_RULE = phrase("teams.rule", "The {0} of every match, added up.")
_AMOUNT = phrase("teams.amount", "{0:figure} {1}")
_IN_TRIPLE = phrase("teams.in_triple", "{0:figure} {1} in half of a triple")
_TABLE = phrase("teams.table", "table {0} {1}")
_TOTALS = phrase("teams.totals", "entered as totals, {0}")
_SEGMENT_TOTALS = phrase("teams.segment_totals", "segment {0}, entered as totals, {1}")
_HALF_TOTALS = phrase("teams.half_totals", "first half, entered as totals, {0}")


def score_working(sport: TeamsBase, field: Field, entrant: int) -> Working:
    card = field.cards[entrant]
    terms = [_match_term(cast("TeamsBase", field.state.sport_in(entry.round)), field, entry) for entry in card.entries]
    rule = _RULE(titled("VPs" if sport.in_victory_points else sport.unit))
    return Working(card.score, (*terms, *adjustment_terms(card)), rule)


def _match_term(sport: TeamsBase, field: Field, entry: Entry) -> Term:
    match = field.state.matches.get(entry.match or "")
    verdicts = sport.verdicts(match) if match else None
    if match is None or verdicts is None or entry.side is None:
        return unscored_term(entry, match)
    verdict = verdicts[entry.side]
    amount = written(verdict.total) if sport.comparing == "board_a_match" else signed(verdict.total)
    note = (_AMOUNT if match.group is None else _IN_TRIPLE)(amount, titled(sport.unit))
    if verdict.scale:
        note = WITH_VPS(note, verdict.scale)
    parts = (*_board_parts(sport, match, entry.side), *adjustment_parts(match, entry.side))
    return with_stated(entry_term(entry, entry.points, note, parts=parts), match)


def _board_parts(sport: TeamsBase, match: Match, side: int) -> list[Term]:
    if by_totals(match) and (tallied := sport.totals(match, sport.comparing)):
        value = (tallied[0].won if sport.comparing == "board_a_match" else tallied[0].margins)[side]
        label = _TOTALS(match.result or "")
        return [Term(label, value, match.round, match=match.id, positions=(match.position,), scale=1)]
    play = play_of(match)
    parts, sealed = [], []
    for segment, typed in typed_segments(match).items():
        won, margins = typed_totals(typed.result, sport.comparing)
        label, value = (
            _SEGMENT_TOTALS(segment, typed.result) if sport.parts else _HALF_TOTALS(typed.result),
            (won if sport.comparing == "board_a_match" else margins)[side],
        )
        parts.append(Term(label, value, match.round, match=match.id, positions=(typed.position,), scale=1))
    for board in sport.compared(match):
        places = [*board.ours, *board.theirs]
        if board.swing and any(slot in play.sealed for slot in places):
            sealed.append((board.swing.first, board.swing.second)[side])
        elif tables := [slot for slot in places if slot in play.lines]:
            shown = joined("; ", (_TABLE(slot[0], described(play.lines[slot].outcome, board.board)) for slot in tables))
            heading = FOULED_BOARD if any(slot in play.fouls for slot in places) else BOARD
            positions = tuple(position for slot in tables for position in play.positions(slot))
            term = Term(heading(board.board, shown), None, match.round, None, match.id, positions, scale=1)
            if board.swing:
                parts.append(replace(term, value=(board.swing.first, board.swing.second)[side]))
            else:
                parts.append(replace(term, counted=False))
    return [*parts, *sealed_part(match, sealed)]
