"""Simulated knockouts, beside chances worked out by hand."""

import pytest

from roundbook.domain.simulation.model import Field, read_formats
from roundbook.service.simulation.simulate import simulate

RUNS = 40_000


def forecast(name, players, slope):
    return simulate(Field(players, slope), read_formats(name), RUNS, seed=1, processes=1)[0]


def test_the_top_seed_of_four_meets_the_last_and_then_the_second_or_third():
    found = forecast("knockout", 4, 0.1)
    assert found.win_percent[0] == pytest.approx(
        100 * 0.8 * (0.6 * 0.6 + 0.4 * 0.7), abs=4 * found.win_percent_error[0]
    )


def test_a_double_elimination_of_two_is_a_best_of_three():
    found = forecast("double-elimination", 2, 0.2)
    assert found.win_percent[0] == pytest.approx(100 * 0.7**2 * (3 - 2 * 0.7), abs=4 * found.win_percent_error[0])
    assert found.rounds_percent[3] == pytest.approx(100 * 2 * 0.7 * 0.3, abs=1)


@pytest.mark.parametrize(
    ("name", "rounds", "matches"),
    [("knockout", 4, 13), ("double-elimination", 8, 26), ("groups-of-4", 3 + 3, 3 + 3 + 6 + 6 + 7)],
)
def test_without_upsets_the_best_of_fourteen_wins_in_the_usual_number_of_matches(name, rounds, matches):
    found = forecast(name, 14, 0.5)
    assert (found.win_percent[0], found.mean_rounds, found.mean_matches) == (100, rounds, matches)


def test_equals_in_two_groups_have_equal_chances():
    assert forecast("groups-of-4", 8, 0).win_percent == pytest.approx([12.5] * 8, abs=0.7)
