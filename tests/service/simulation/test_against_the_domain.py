"""Tournaments played through the real commands end as the simulator's do."""

import random
from collections import Counter
from math import hypot, sqrt
from statistics import fmean, pstdev

import pytest

from roundbook.domain import engine
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.model.messages import Context
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.simulation.model import Field, Format
from roundbook.service.simulation.simulate import simulate
from tests.support.playing import Play

RUNS = 400


def real_tournament(state, slope, dice):
    """The winner's rank and the number of rounds. Start numbers are ranks by skill."""
    general, losses = state.rules.general, Counter()
    while len(state.rounds) != general.rounds and sum(losses[n] != general.losses for n in state.entrants) > 1:
        context = Context(now=state.time, seed=dice.getrandbits(48))
        state = engine.execute_in(state, [PairRound(), PublishRound()], context).state
        results = []
        for match in state.open_matches():
            first_wins = dice.random() < 0.5 + slope * (match.sides[1] - match.sides[0])
            losses[match.sides[first_wins]] += 1
            results.append(RecordResult(match=match.id, result="1-0" if first_wins else "0-1"))
        state = engine.execute_in(state, results, context).state
    return dice.choice([place.entrant for place in Ranking(state).places if place.rank == 1]), len(state.rounds)


def assert_same_distribution(sample, percent, runs):
    """The mean and each step of the cumulative distribution, within four standard errors."""
    mean = sum(value * share / 100 for value, share in percent.items())
    assert abs(fmean(sample) - mean) <= 4 * pstdev(sample) * hypot(len(sample) ** -0.5, runs**-0.5) + 1e-6
    for value in percent:
        expected = min(1, sum(share for each, share in percent.items() if each <= value) / 100)
        error = sqrt(expected * (1 - expected) * (1 / len(sample) + 1 / runs))
        assert abs(fmean(each <= value for each in sample) - expected) <= 4 * error + 2 / len(sample)


@pytest.mark.parametrize("careful", [False, True], ids=["rematches and byes repeat", "as in a real event"])
@pytest.mark.parametrize("ending", [{"rounds": 4, "losses": None}, {"rounds": None, "losses": 2}], ids=str)
@pytest.mark.parametrize("pairing", ["swiss", "random"])
@pytest.mark.long
def test_winners_and_lengths_have_the_same_distribution(pairing, ending, careful):
    field, settings = Field(11, slope=0.05), {"pairing": pairing, "avoid_rematches": careful, "rotate_byes": careful}
    start = Play("backgammon-truncated", field.players, tiebreaks=[], **settings, **ending).state
    dice = random.Random(1)

    winners, lengths = zip(*(real_tournament(start, field.slope, dice) for _ in range(RUNS)), strict=True)

    (fast,) = simulate(field, [Format(**settings, **ending)], 8000, seed=1, processes=1)
    assert_same_distribution(winners, dict(enumerate(fast.win_percent, 1)), fast.runs)
    assert_same_distribution(lengths, fast.rounds_percent, fast.runs)
