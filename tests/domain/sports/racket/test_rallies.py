import random

import pytest

from roundbook.domain.catalog import PRESETS, RULEBOOK
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.sport import Progress
from roundbook.domain.sports import racket

GAME_EACH = "aaaabbbb"


def after(rallies, preset="badminton", **rules):
    return RULEBOOK.revise(PRESETS[f"{preset}-swiss"].rules, rules).sport.progress(
        [("ab".index(side), 1) for side in rallies]
    )


def test_a_game_that_is_won_is_followed_by_one_at_love_all():
    assert after("") == Progress(((0, 0),), (0, 0))
    assert after("ab" * 20 + "a") == Progress(((21, 20),), (0, 0))
    assert after("ab" * 29 + "b") == Progress(((29, 30), (0, 0)), (0, 1))


def test_a_decided_match_offers_its_result_and_takes_no_more_rallies():
    assert after("b" + "a" * 42) == Progress(((21, 1), (21, 0)), (2, 0), result="21-1 21-0")
    with pytest.raises(Refused, match="over at 21-1 21-0"):
        after("b" + "a" * 42 + "b")


def test_a_rally_is_worth_one_point():
    with pytest.raises(Refused, match="one point"):
        RULEBOOK.revise(PRESETS["squash-swiss"].rules, {}).sport.progress([(0, 2)])


@pytest.mark.parametrize(
    ("rallies", "games", "called"),
    [
        ("aab", (0, 0), ("30", "15")),
        ("aaabbb", (0, 0), ("40", "40")),
        ("aaabbbb", (0, 0), ("40", "AD")),
        ("aaabbbba", (0, 0), ("40", "40")),
        ("aaabbbbb", (0, 1), ("0", "0")),
        (GAME_EACH * 6 + "aaaab", (6, 6), ("4", "1")),
    ],
)
def test_tennis_points_are_called_as_an_umpire_calls_them(rallies, games, called):
    assert after(rallies, "tennis") == Progress((games,), (0, 0), called)


def test_a_golden_point_decides_the_game_at_deuce():
    assert after("aaabbbb", "padel", deuce="deciding_point").games == ((0, 1),)


def test_tie_breaks_are_part_of_the_result():
    rallies = GAME_EACH * 6 + "ab" * 6 + "aa" + "b" * 24 + "ab" * 8 + "aa"

    assert after(rallies, "tennis", final_set="match_tiebreak").result == "7-6(8-6) 0-6 [10-8]"


@pytest.mark.parametrize("preset", [preset.name for preset in racket.PARTS.presets])
def test_the_result_of_any_run_of_rallies_is_legal(preset):
    sport, dice, gains = RULEBOOK.revise(PRESETS[preset].rules, {}).sport, random.Random(preset), []

    while not (result := sport.progress(gains).result):
        gains.append((dice.randrange(2), 1))

    assert sport.read(result, None) == result
    assert sport.shares(result)[gains[-1][0]].outcome == "win"
