from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundbook.domain.catalog import PRESETS, RULEBOOK
from roundbook.domain.model.refusal import Refused


def sport(preset, **rules):
    return RULEBOOK.revise(PRESETS[f"{preset}-swiss"].rules, rules).sport


def refusal(playing, text):
    with pytest.raises(Refused) as caught:
        playing.read(text, None)
    assert (caught.value.code, caught.value.field) == ("illegal_result", "result")
    return caught.value.detail


def is_legal(playing, text):
    try:
        playing.read(text, None)
    except Refused:
        return False
    return True


@pytest.mark.parametrize(
    ("preset", "rules", "legal", "illegal"),
    [
        ("badminton", {}, "21-0 21-19 22-20 30-28 30-29", "21-20 22-19 30-27 31-29 30-30 20-18"),
        ("badminton-15", {}, "15-13 16-14 21-19 21-20", "15-14 21-18 22-20"),
        ("table-tennis", {}, "11-9 12-10 25-23", "11-10 13-10"),
        ("squash", {}, "11-0 15-13", "11-10 12-9"),
        ("squash", {"game_to": 15}, "15-0 17-15", "11-0 15-14"),
        ("pickleball", {}, "11-9 14-12", "11-10 15-9"),
        ("pickleball", {"game_to": 21}, "21-9 23-21", "11-9 21-20"),
        ("tennis", {}, "6-0 6-4 7-5 7-6 7-6(7-5) 7-6(9-7)", "6-5 7-4 8-6"),
        ("padel", {}, "6-0 6-4 7-5 7-6", "6-5 7-4 8-6"),
        ("tennis", {"tiebreak_to": None}, "8-6 70-68", "7-6"),
        ("tennis", {"set_to": 4}, "4-2 5-3 5-4", "4-3 6-4"),
        ("tennis", {"final_set": "match_tiebreak"}, "10-8 12-10", "10-9 12-9 6-4"),
    ],
)
def test_only_a_score_at_which_a_game_stops_is_legal(preset, rules, legal, illegal):
    playing = sport(preset, best_of=1, **rules)

    for score in legal.split():
        assert is_legal(playing, score)
        assert is_legal(playing, playing.mirror(score))
    for score in illegal.split():
        assert score in refusal(playing, score)


@pytest.mark.parametrize(("preset", "count"), [("badminton", 30), ("badminton-15", 21)])
def test_badminton_has_so_many_legal_scores(preset, count):
    playing = sport(preset, best_of=1)

    assert sum(is_legal(playing, f"{a}-{b}") for a, b in product(range(40), repeat=2) if a >= b) == count


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("21-15 21-20", "Game 2: 21-20 is not finished. A game is won at 21, with a lead of 2, or at 30"),
        ("19-22 3-21", "would have ended at 19-21"),
        ("21-1 1-21 21-1 21-1", "there can be no game 4"),
        ("21-1 21-1 1-21", "over at 2-0, so there can be no game 3"),
        ("21-1 1-21", "it stands 1-1, and a best of 3 is won with 2 games"),
        ("2-1", "Game 1: 2-1 is not finished"),
        ("21-1 21-1 second retired", "nobody can retire"),
        ("21-1 3-2 ret.", "Say who retired"),
        ("3-2 21-1 first retired", "Game 1: 3-2 is not finished"),
        ("21-1 25-2 first retired", "cannot happen"),
        ("21-19(3) 21-2", "had no tie-break"),
        ("Ana won", "as in 21-19 21-19"),
        ("21-1521-15", "is not a score"),
        (" ", "is empty"),
    ],
)
def test_a_refusal_names_the_rule_that_was_broken(text, words):
    assert words in refusal(sport("badminton"), text)


@pytest.mark.parametrize(
    "typed",
    ["21-15, 18-21, 21-19", " 21–15; 18–21; 21–19 ", "21:15 18:21 21:19", "21/15 18/21 21/19", "21 - 15\t18-21\n21-19"],
)
def test_a_score_is_stored_in_one_way_however_it_is_typed(typed):
    assert sport("badminton").read(typed, None) == "21-15 18-21 21-19"


@pytest.mark.parametrize("typed", ["8-21 11-7 First retired", "8-21, 11-7 ret 1", "8-21 11-7 (first side ret.)"])
def test_a_retirement_keeps_the_real_score(typed):
    assert sport("badminton").read(typed, None) == "8-21 11-7 first retired"


@pytest.mark.parametrize(
    ("rules", "typed", "stored"),
    [
        ({}, "7-6(5) 7-6 (9-7)", "7-6(7-5) 7-6(9-7)"),
        ({}, "6-7(10) 0-6", "6-7(10-12) 0-6"),
        ({}, "6-6(3-2) ret 2", "6-6(3-2) second retired"),
        ({"final_set": "match_tiebreak"}, "6-4 4-6 10-8", "6-4 4-6 [10-8]"),
        ({"final_set": "long_tiebreak"}, "7-6(3) 4-6 7-6(3)", "7-6(7-3) 4-6 7-6(10-3)"),
        ({"final_set": "advantage", "best_of": 5}, "6-4 3-6 6-7 7-6 70-68", "6-4 3-6 6-7 7-6 70-68"),
    ],
)
def test_tie_breaks_are_written_out_in_full(rules, typed, stored):
    assert sport("tennis", **rules).read(typed, None) == stored


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("7-6(7-6) 6-0", "the tie-break 7-6 is not finished"),
        ("7-6(5-7) 6-0", "whoever wins the tie-break wins the set"),
        ("7-5(7-5) 6-0", "had no tie-break"),
        ("6-6(7-5) first retired", "whoever wins the tie-break wins the set"),
        ("6-6(5) first retired", "Give both sides' points"),
        ("7-6(999) 6-0", "is not a score"),
    ],
)
def test_a_tie_break_must_be_legal_and_have_the_sets_winner(text, words):
    assert words in refusal(sport("tennis"), text)


def test_a_mirrored_result_names_the_other_side_as_retired():
    assert sport("tennis").mirror("7-6(7-5) 1-2 first retired") == "6-7(5-7) 2-1 second retired"


@settings(max_examples=200)
@given(st.lists(st.sampled_from(["6-4", "7-6(5)", "6-7(99)", "4-6", "[10-8]", "3-3", "ret 1", "ret 2"]), max_size=4))
def test_whatever_is_accepted_can_be_read_again_and_scored(pieces):
    playing, text = sport("tennis", final_set="match_tiebreak"), " ".join(pieces)

    if is_legal(playing, text):
        stored = playing.read(text, None)
        assert playing.read(stored, None) == stored
        assert playing.shares(playing.mirror(stored)) == playing.shares(stored)[::-1]
    else:
        assert refusal(playing, text)


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        ({"best_of": 4}, "best_of"),
        ({"game_to": 31}, "game_cap"),
        ({"match_points": "0-1"}, "match_points"),
        ({"match_points": "1-1"}, "match_points"),
        ({"match_points": "three"}, "match_points"),
        ({"match_points": "3-2-1-0", "game_to": 11}, "one_sided_threshold"),
        ({"bonus_points": 1, "bonus_margin": 3}, "bonus_margin"),
        ({"tiebreaks": ["goal_difference"]}, "tiebreaks"),
        ({"set_to": 4}, "set_to"),
    ],
)
def test_settings_that_make_no_sense_are_refused(rules, field):
    with pytest.raises(Refused) as caught:
        sport("badminton", **rules)

    assert caught.value.field == f"rules.{field}"


def test_game_difference_does_not_fit_a_sport_without_games():
    with pytest.raises(Refused, match="Game difference needs the game-by-game scores"):
        RULEBOOK.revise(PRESETS["backgammon-truncated"].rules, {"tiebreaks": ["game_difference"]})
