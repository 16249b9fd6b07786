"""The fast path against published figures and against answers that can be worked out exactly."""

from math import hypot, sqrt

import pytest

from roundbook.domain.simulation.model import Field, Format
from roundbook.service.simulation.simulate import simulate

# The article's stated model, recomputed by other programs: how often the best of 64 wins (%), and the mean rounds.
RECOMPUTED = {
    Format("random", rounds=6): (3.20, 6),
    Format("random", rounds=9): (3.65, 9),
    Format("random", rounds=12): (4.07, 12),
    Format("random", rounds=15): (4.43, 15),
    Format("swiss", rounds=6): (3.44, 6),
    Format("swiss", rounds=9): (3.85, 9),
    Format("swiss", rounds=12): (4.30, 12),
    Format("swiss", rounds=15): (4.67, 15),
    Format("random", losses=1): (3.45, 6.000),
    Format("random", losses=2): (3.91, 9.868),
    Format("random", losses=3): (4.35, 12.947),
    Format("random", losses=4): (4.68, 15.860),
    Format("swiss", losses=1): (3.50, 6.000),
    Format("swiss", losses=2): (3.95, 9.869),
    Format("swiss", losses=3): (4.37, 12.628),
    Format("swiss", losses=4): (4.67, 15.550),
}


def forecast(field, form, runs, seed=1, processes=1):
    return simulate(field, [form], runs, seed, processes)[0]


@pytest.mark.parametrize("form", RECOMPUTED, ids=lambda form: form.label)
def test_the_recomputed_figures_come_out_within_four_standard_errors(form, long):
    best_wins, mean_rounds = RECOMPUTED[form]

    found = forecast(Field(64), form, 400_000 if long else 100_000)

    assert abs(found.win_percent[0] - best_wins) < 4 * hypot(found.win_percent_error[0], 0.03 if form.losses else 0.02)
    assert found.mean_rounds == pytest.approx(mean_rounds, abs=0.02)
    assert sum(found.win_percent) == pytest.approx(100)


@pytest.mark.parametrize(
    ("field", "chance"),
    [(Field(2, slope=0.2), 0.7), (Field.rated([1600, 2000]), 10 / 11), (Field.rated([1500, 1900], 25), 10 / 11)],
)
def test_two_players_out_at_two_losses_play_a_best_of_three(field, chance):
    found = forecast(field, Format("swiss", losses=2), 200_000)

    assert found.win_percent[0] == pytest.approx(100 * chance**2 * (3 - 2 * chance), abs=4 * found.win_percent_error[0])
    assert found.rounds_percent[3] == pytest.approx(200 * chance * (1 - chance), abs=0.45)


@pytest.mark.parametrize(("players", "rounds"), [(7, 3), (64, 6), (1500, 16)])
def test_equal_players_have_equal_chances(players, rounds):
    runs = 3_000_000 // players // rounds + 400
    found = forecast(Field(players, slope=0), Format("swiss", rounds=rounds), runs)

    half = players // 2
    assert sum(found.win_percent[:half]) == pytest.approx(100 * half / players, abs=4 * 50 / sqrt(runs))


@pytest.mark.parametrize("pairing", ["swiss", "random"])
@pytest.mark.parametrize("careful", [False, True])
@pytest.mark.parametrize("players", [2, 5, 21])
def test_without_upsets_the_best_player_wins_every_elimination(pairing, careful, players):
    form = Format(pairing, losses=3, avoid_rematches=careful, rotate_byes=careful)

    found = forecast(Field(players, slope=0.5), form, 200)

    assert found.win_percent[0] == 100
    assert found.mean_matches == 3 * (players - 1)


@pytest.mark.parametrize("players", [3, 4])
def test_three_rounds_without_rematches_or_second_byes_are_a_round_robin(players):
    careful = Format("random", rounds=3, avoid_rematches=True, rotate_byes=True)

    assert forecast(Field(players, slope=0.5), careful, 2000).win_percent[0] == 100
    assert forecast(Field(players, slope=0.5), Format("random", rounds=3), 2000).win_percent[0] < 100


def test_the_answer_depends_on_the_seed_and_not_on_the_number_of_processes():
    field, form = Field(33), Format("random", losses=2)

    alone = forecast(field, form, 50_001, seed=7)

    assert alone.runs == 50_001
    assert forecast(field, form, 50_001, seed=7, processes=2) == alone
    assert forecast(field, form, 50_001, seed=8).win_percent != alone.win_percent


def test_progress_hears_of_every_run():
    heard = []

    simulate(Field(64), [Format("swiss", rounds=2), Format("swiss", losses=1)], 20_000, 1, 1, heard.append)

    assert len(heard) > 2
    assert sum(heard) == 40_000
