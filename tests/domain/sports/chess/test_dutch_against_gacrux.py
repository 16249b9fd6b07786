"""Our Dutch pairing beside gacrux's: the same pairs, colours and board order."""

import random

import pytest

from roundbook.domain.commands.drafting import job_for
from roundbook.domain.sports.chess.dutch_system import large_bracket, matching
from roundbook.service.runtime.opening import open_file
from tests.support.dutch import ours, rounds_of, theirs
from tests.support.needs import real_file

REAL = [
    *("javafo-sample", "lichess-2020", "lichess-2024", "open-2018-byes", "open-2026-trfx", "sharly-trf26"),
    *("swissmanager-open-round", "swissmanager-utf8", "vega-engine", "weekender-krause", "weekender-latin1"),
]


def pytest_generate_tests(metafunc):
    long = metafunc.config.getoption("--long")
    if "batch" in metafunc.fixturenames:
        metafunc.parametrize("batch", range(100 if long else 1))
    if "large" in metafunc.fixturenames:
        metafunc.parametrize("large", range(30 if long else 1))
    if "name" in metafunc.fixturenames:
        metafunc.parametrize("name", [*REAL, "fide-example-2005"] if long else REAL[1:3] + REAL[5:9])


def assert_paired_alike(seed, size):
    for job in rounds_of(seed, size):
        assert ours(job) == theirs(job), f"round {job.round} of seed {seed}"


def test_generated_events_are_paired_as_gacrux_pairs_them(batch):
    for seed in range(10 * batch, 10 * batch + 10):
        assert_paired_alike(seed, random.Random(seed).randint(6, 30))


def test_so_are_events_with_large_score_groups(large):
    assert_paired_alike(large, 61 + 3 * large)


def test_so_is_every_round_of_a_real_event(name):
    history = open_file(real_file(f"chess/{name}.trf").read_bytes()).history
    jobs = [job_for(history.state_at(each.paired_at - 1), 0) for each in history.state.rounds]

    assert jobs
    assert [ours(job) for job in jobs] == [theirs(job) for job in jobs]


@pytest.mark.parametrize(
    ("module", "setting", "value"), [(matching, "LARGEST_WEIGHT", 99), (large_bracket, "LAST_FEW", 1)]
)
def test_the_rarer_ways_through_a_bracket_give_the_same_pairings(monkeypatch, module, setting, value):
    monkeypatch.setattr(module, setting, value)

    for seed in (1, 2, 3):
        assert_paired_alike(seed, 21 + seed)
