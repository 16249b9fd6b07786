"""A team's score, explained down to each board."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from roundbook.domain.model.cards import Entry, Field
from roundbook.domain.model.matches import Match
from roundbook.domain.model.sport import adjustment_terms
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.bridge.notation import described
from roundbook.domain.sports.bridge.play import by_totals, play_of, typed_half
from roundbook.domain.sports.bridge.scoring.exact import written
from roundbook.domain.sports.bridge.teams.tally import typed_totals
from roundbook.domain.sports.bridge.verdicts import adjustment_parts, sealed_part, signed, unscored_term, with_stated

if TYPE_CHECKING:
    from roundbook.domain.sports.bridge.teams.base import TeamsBase


def score_working(sport: TeamsBase, field: Field, entrant: int) -> Working:
    card = field.cards[entrant]
    terms = [_match_term(cast("TeamsBase", field.state.sport_in(entry.round)), field, entry) for entry in card.entries]
    rule = f"The {'VPs' if sport.in_victory_points else sport.unit} of every match, added up."
    return Working(card.score, (*terms, *adjustment_terms(card)), rule)


def _match_term(sport: TeamsBase, field: Field, entry: Entry) -> Term:
    match = field.state.matches.get(entry.match or "")
    verdicts = sport.verdicts(match) if match else None
    if match is None or verdicts is None or entry.side is None:
        return unscored_term(entry, match)
    verdict = verdicts[entry.side]
    amount = written(verdict.total) if sport.comparing == "board_a_match" else signed(verdict.total)
    note = f"{amount} {sport.unit}{' in half of a triple' if match.group is not None else ''}"
    if verdict.scale:
        note += f", VPs {verdict.scale}"
    parts = (*_board_parts(sport, match, entry.side), *adjustment_parts(match, entry.side))
    return with_stated(entry_term(entry, entry.points, note, parts=parts), match)


def _board_parts(sport: TeamsBase, match: Match, side: int) -> list[Term]:
    if by_totals(match) and (tallied := sport.totals(match, sport.comparing)):
        value = (tallied[0].won if sport.comparing == "board_a_match" else tallied[0].margins)[side]
        label = f"entered as totals, {match.result}"
        return [Term(label, value, match.round, match=match.id, positions=(match.position,), scale=1)]
    play = play_of(match)
    parts, sealed = [], []
    if typed := typed_half(match):
        won, margins = typed_totals(typed.result, sport.comparing)
        label, value = (
            f"first half, entered as totals, {typed.result}",
            (won if sport.comparing == "board_a_match" else margins)[side],
        )
        parts.append(Term(label, value, match.round, match=match.id, positions=(typed.position,), scale=1))
    for board in sport.compared(match):
        places = [*board.ours, *board.theirs]
        if board.swing and any(slot in play.sealed for slot in places):
            sealed.append((board.swing.first, board.swing.second)[side])
        elif tables := [slot for slot in places if slot in play.lines]:
            shown = "; ".join(f"table {slot[0]} {described(play.lines[slot].outcome, board.board)}" for slot in tables)
            fouled = ", fouled" if any(slot in play.fouls for slot in places) else ""
            positions = tuple(position for slot in tables for position in play.positions(slot))
            term = Term(f"board {board.board}{fouled}: {shown}", None, match.round, None, match.id, positions, scale=1)
            if board.swing:
                parts.append(replace(term, value=(board.swing.first, board.swing.second)[side]))
            else:
                parts.append(replace(term, counted=False))
    return [*parts, *sealed_part(match, sealed)]
