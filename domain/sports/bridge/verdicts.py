"""A match's worth to each side, and the steps from there to cards and workings that pairs and teams share."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.cards import FREE, UNSETTLED, Entry, Kind, Outcome, Share
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.sport import entries_of
from roundbook.domain.model.working import Term, entry_term, noted
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.scoring.exact import ratio, written

_PENALTY = phrase("bridge.penalty", "penalty against {0:name}")
_CARRIED = phrase("bridge.carried", "carry-over of {0:name}")
_AWARD = phrase("bridge.award", "award to {0:name}")
_SEALED = phrase("bridge.sealed", "{0} board that others have yet to play", "{0} boards that others have yet to play")
_SAT_OUT = phrase("bridge.sat_out", "sat out")
_DRAW_FOR_NOW = phrase("bridge.draw_for_now", "counted as a draw for now")


class Verdict(Struct, frozen=True):
    """One side's part in a match so far.

    `won` is the IMPs, matchpoints or board points that its boards gained. `total` takes off IMPs lost and adds any
    adjustment. `points` are hundredths of the event's score, and `scale` says how they were arrived at.
    """

    won: Exact
    total: Exact
    points: Exact
    figures: tuple[Exact, ...]
    scale: Words = ""


def adjusted_by(match: Match, side: int) -> Exact:
    """What penalties and carry-overs within the match add to one side's total."""
    play = play_of(match)
    return sum(term.value or 0 for term in adjustment_parts(match, side)) if play.adjustments or play.carry_over else 0


def adjustment_parts(match: Match, side: int) -> list[Term]:
    parts = []
    if carried := play_of(match).carry_over:
        imps = carried.imps if carried.entrant == match.sides[side] else -carried.imps
        behind = (carried.position,)
        parts.append(Term(_CARRIED(carried.entrant), imps, match.round, match=match.id, positions=behind, scale=1))
    for each in play_of(match).adjustments:
        own = each.entrant == match.sides[side]
        if own or each.both_sides:
            label = (_PENALTY if each.amount < 0 else _AWARD)(each.entrant)
            amount = ratio(each.amount if own else -each.amount, POINT)
            parts.append(Term(label, amount, match.round, match=match.id, positions=(each.position,), scale=1))
    return parts


def sealed_part(match: Match, values: Sequence[Exact]) -> list[Term]:
    """The boards that may not be shown yet, as one term."""
    label = _SEALED(len(values))
    return [Term(label, sum(values), match.round, match=match.id, scale=1)] if values else []


def lines_on_cards(match: Match, verdicts: Sequence[Verdict]) -> tuple[Entry, ...]:
    """A match in play counts for what it is worth so far, but is nobody's win until it is over."""
    over = match.result is not None
    kind = Kind.PLAYED if over else Kind.OPEN if match.status == "pending" else Kind(match.status)
    first, second = verdicts
    ours, theirs = (
        outcomes(first.total + _unmirrored(match, 0), second.total + _unmirrored(match, 1)) if over else (None, None)
    )
    shares = Share(first.points, ours, first.figures), Share(second.points, theirs, second.figures)
    return entries_of(match, (kind, kind), shares)


def _unmirrored(match: Match, side: int) -> Exact:
    """IMPs given to one side alone. An IMP won at the table is in both margins, so these are counted again to match."""
    own = (each for each in play_of(match).adjustments if each.entrant == match.sides[side])
    return sum(ratio(each.amount, POINT) for each in own if each.on_margin and not each.both_sides)


def outcomes(first: Exact, second: Exact) -> tuple[Outcome, Outcome]:
    """Who won, given each side's total."""
    return ("draw", "draw") if first == second else ("win", "loss") if first > second else ("loss", "win")


def signed(value: Exact) -> str:
    return written(value, signed=True)


def unscored_term(entry: Entry, match: Match | None, weight: Exact = 1) -> Term:
    """The term for a round without boards: a sit-out, a forfeit, an absence, or a match not begun."""
    term = entry_term(entry, entry.points * weight)
    if entry.kind in FREE:
        term = replace(term, label=noted(_SAT_OUT, entry.note))
    elif entry.kind in UNSETTLED and entry.points:
        term = entry_term(entry, entry.points, _DRAW_FOR_NOW)
    return with_stated(term, match) if match else term


def with_stated(term: Term, match: Match) -> Term:
    """Link a match's term to the event that stated its VPs, if one did."""
    stated = play_of(match).stated
    return replace(term, positions=(*term.positions, stated.position)) if stated else term
