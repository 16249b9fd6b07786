"""The score that each round puts opposite a player, also when nobody sat there (C.07, article 16)."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.cards import FORFEITED, UNSETTLED, ByEntrant, Card, Entry, Field, Kind
from roundbook.domain.model.numbers import Exact, shown
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.model.working import Term, entry_term
from roundbook.domain.sports.chess.edition import edition_of
from roundbook.domain.sports.chess.tiebreaks.base import all_play_all, counting, draw_points

_DUMMY_DRAWS = phrase("fide.dummy_draws", "a dummy on {0} (own score, capped at a draw for every round)")
_DUMMY_CAPPED = phrase(
    "fide.dummy_capped", "a dummy on {0} (own score, capped at the scheduled opponent's adjusted score)"
)
_DUMMY = phrase("fide.dummy", "a dummy on {0} (own score)")
_SCORE = phrase("fide.score", "their score of {0}")
_ADJUSTED = phrase("fide.adjusted", "their adjusted score of {0}")
_TAKEN_AS_DRAWN = phrase("fide.taken_as_drawn", "taken as a draw")
_AS_DRAW = phrase("fide.as_draw", "counts as a draw")


VOLUNTARY = frozenset({Kind.HALF_BYE, Kind.ZERO_BYE, Kind.ABSENT, Kind.FORFEIT_LOSS})
"""Voluntarily unplayed rounds. Those before a late entry and after a withdrawal are zero-point byes."""


class Faced(Struct, gc=False):
    """A player's rounds, the score opposite each, and the places in those lists of the voluntarily unplayed."""

    entries: list[Entry]
    scores: list[Exact]
    voluntary: list[int]


def adjusted_scores(field: Field) -> dict[int, Exact]:
    """Each score as opponents see it. It is made of results alone, so a penalty costs the opponents nothing."""
    draw, swiss = draw_points(field), not all_play_all(field.rules)
    scores = {}
    for number, card in field.cards.items():
        scores[number] = card.score - sum(each.points for each in card.adjustments) if card.adjustments else card.score
        if swiss and card.entries and card.entries[-1].kind in VOLUNTARY:
            scores[number] += sum(draw - entry.points for entry in _counted_as_draws(card))
    return scores


def _counted_as_draws(card: Card) -> list[Entry]:
    """Half- and zero-point byes with nothing but voluntarily unplayed rounds after them. A forfeit loss stays 0."""
    byes = []
    for entry in reversed(card.entries):
        if entry.kind not in VOLUNTARY:
            break
        if entry.opponent is None:
            byes.append(entry)
    return byes


def with_last_round_drawn(field: Field) -> Field:
    """The field as if every game of the event's last round were drawn. Before that round it is as it stands."""
    state, draw = field.state, draw_points(field)
    last = max(0 if state.finished else field.rules.pairing.total_rounds(state) or 0, len(state.rounds))
    cards = dict(field.cards)
    for number, card in field.cards.items():
        if card.entries and (final := card.entries[-1]).round == last and final.opponent is not None:
            drawn = replace(final, kind=Kind.PLAYED, points=draw, outcome="draw", note=_TAKEN_AS_DRAWN)
            cards[number] = replace(card, entries=[*card.entries[:-1], drawn], score=card.score - final.points + draw)
    return Field(state, field.rounds, cards)


def opposition_with_forfeits(field: Field) -> ByEntrant[Faced]:
    return opposition(field, forfeits_played=True)


def opposition(field: Field, forfeits_played: bool = False) -> ByEntrant[Faced]:
    """For each player, every round that counts with the opponent's adjusted score, or else the dummy's."""
    adjusted: dict[Any, Exact] = field.shared(adjusted_scores)
    cards, lines, swiss, played = field.cards, field.shared(counting), not all_play_all(field.rules), Kind.PLAYED
    capped, all_drawn = edition_of(field.rules) >= 2026, draw_points(field) * field.rounds

    def dummy(own: Exact, entry: Entry) -> Exact:
        """The dummy has the player's own score. Since 2026 it is capped."""
        return min(own, all_drawn if entry.opponent is None else adjusted[entry.opponent]) if capped else own

    @cache
    def faced(number: int) -> Faced:
        entries = lines(number) if swiss else [entry for entry in lines(number) if entry.opponent is not None]
        scores = [adjusted[entry.opponent] for entry in entries if entry.kind is played]
        if len(scores) == len(entries):  # Most players have played every round.
            return Faced(entries, scores, [])
        scores, voluntary = [], []
        for entry in entries:
            if (
                entry.kind is played
                or not swiss
                or entry.kind in UNSETTLED
                or (forfeits_played and entry.kind in FORFEITED)
            ):
                scores.append(adjusted[entry.opponent])
                continue
            if entry.kind in VOLUNTARY:
                voluntary.append(len(scores))
            scores.append(dummy(cards[number].score, entry))
        return Faced(entries, scores, voluntary)

    return faced


def explained(
    field: Field, number: int, entry: Entry, score: Exact, forfeits_played: bool
) -> tuple[Phrase, tuple[Term, ...]]:
    """Where a score of `opposition` comes from: in words, and as the rounds of the opponent."""
    swiss, own = not all_play_all(field.rules), field.cards[number].score
    if entry.opponent is None or (swiss and entry.kind in FORFEITED and not forfeits_played):
        capped = _DUMMY_DRAWS if entry.opponent is None else _DUMMY_CAPPED
        return (capped if score < own else _DUMMY)(shown(score)), ()
    card = field.cards[entry.opponent]
    draws = _counted_as_draws(card) if swiss else []
    parts = tuple(
        entry_term(each, draw_points(field), _AS_DRAW) if each in draws else entry_term(each, each.points)
        for each in card.entries
    )
    return (_SCORE if score == card.score else _ADJUSTED)(shown(score)), parts
