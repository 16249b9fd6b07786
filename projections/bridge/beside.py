"""The figures that stand beside a pair's score: each session's, its handicap, and the other table's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.pairs import overall
from roundbook.domain.sports.bridge.pairs.sheet import boards_on
from roundbook.domain.sports.bridge.pairs.sport import Pairs

_HANDICAP = phrase("beside.handicap", "Handicap")
_WITH = phrase("beside.with_handicap", "With handicap"), phrase("beside.handicap_place", "Handicap place")
_WITHOUT = phrase("beside.scratch", "Scratch"), phrase("beside.scratch_place", "Scratch place")
NO_TIEBREAK = phrase("beside.no_tiebreak", "Shown beside the score. It breaks no tie.")
PLACES = ("with_handicap_place", "scratch_place")
"""The keys of the figures that are places. The others are scores."""

Figures = tuple[str, Words, Mapping[int, Exact]]
"""A column's key and title, and its values in hundredths by start number."""


def figures_beside(ranking: Ranking) -> Iterator[Figures]:
    state, rounds = ranking.field.state, ranking.field.rounds
    if not isinstance(state.rules.sport, Pairs):
        return
    if state.earlier:
        scores: defaultdict[tuple[str, str], dict[int, Exact]] = defaultdict(dict)
        for number, sessions in sorted(overall.sessions_before(state).items(), key=lambda each: -len(each[1])):
            for each in sessions:
                scores[each.state.id, each.state.title][number] = each.score
        cards = state.rules.sport.score(overall.alone(state), rounds).cards
        scores[state.id, state.title] = {n: card.score for n, card in cards.items() if boards_on(card) or card.score}
        yield from ((f"session_{key}", title, own) for (key, title), own in scores.items())
    if handicaps := overall.handicaps_in(state):
        with_handicap = not overall.by_handicap(state)
        other = Ranking(overall.ranked(state, handicap=with_handicap), rounds)
        key, (score, place) = ("with_handicap", _WITH) if with_handicap else ("scratch", _WITHOUT)
        yield "handicap", _HANDICAP, {number: each.points for number, each in handicaps.items()}
        yield key, score, {number: card.score for number, card in other.field.cards.items()}
        yield f"{key}_place", place, {each.entrant: each.rank * POINT for each in other.places if each.rank}
