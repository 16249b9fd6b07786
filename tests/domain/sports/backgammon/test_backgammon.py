import random

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.projections.rounds import round_view
from roundbook.projections.standings import standings
from tests.support.playing import Play


def one_match(**rules):
    play = Play("backgammon-truncated", 2, **rules)
    play.pair([["1", "2"]])
    return play


def play_round(play, *matches):
    """Each match is the winner's id and then the loser's, or one id for the bye."""
    play.pair([list(match) for match in matches])
    play.results(*("1-0" for match in matches if len(match) == 2))


@pytest.mark.parametrize(
    ("typed", "stored", "winner"),
    [("7-4", "7-4", "1"), ("6 : 16", "6-16", "2"), ("07–00", "7-0", "1"), ("1-0", "1-0", "1"), ("L-W", "0-1", "2")],
)
def test_a_result_is_a_score_that_reaches_the_length_or_the_winner_alone(typed, stored, winner):
    play = one_match()

    play.results(typed)

    match = round_view(play.state).matches[0]
    assert (match.result, match.winner) == (stored, winner)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("7-7", "cannot be drawn"),
        ("0-0", "cannot be drawn"),
        ("1/2-1/2", "cannot be drawn"),
        ("½-½", "cannot be drawn"),
        ("6-4", "not finished. Matches in round 1 are played to 7"),
        ("8-7", "end as soon as one side gets there"),
        ("7-4 7-2", "is not a backgammon result"),
    ],
)
def test_an_impossible_result_is_refused_with_its_rule(typed, words):
    assert words in one_match().refused("record_result", match="1.1", result=typed).detail


def test_the_length_can_differ_by_round():
    play = one_match(round_lengths=[5], match_length=9)
    play.results("5-4")
    play.pair()

    assert "played to 9" in play.refused("record_result", match="2.1", result="5-4").detail
    assert [round_view(play.state, n).matches[0].facts["length"] for n in (1, 2)] == [5, 9]


def test_a_live_score_goes_game_by_game_up_to_the_rounds_length():
    play = one_match(round_lengths=[5])
    sport, match = play.state.rules.sport, play.matches()[0]

    assert sport.progress([(0, 1), (1, 4)], match).result is None
    assert sport.progress([(0, 1), (1, 4), (0, 6)], match).result == "7-4"
    with pytest.raises(Refused, match="over at 0-6"):
        sport.progress([(1, 6), (1, 1)], match)
    with pytest.raises(Refused, match="cannot be worth 5"):
        sport.progress([(1, 5)], match)


def test_a_truncated_event_ends_after_its_rounds():
    play = Play("backgammon-truncated", 8, rounds=3)
    for _ in range(3):
        play.pair()
        play.results(*["7-0"] * 4)

    assert [row.score for row in standings(play.state).rows] == [3, 2, 2, 2, 1, 1, 1, 0]
    assert play.refused("pair_round").code == "no_more_rounds"


@pytest.mark.parametrize("pairing", ["swiss", "random"])
@pytest.mark.parametrize(
    ("preset", "results"),
    [("backgammon-elimination", ["7-1", "1-7"]), ("table-tennis-swiss", ["11-1 11-1 11-1", "1-11 1-11 1-11"])],
)
def test_an_elimination_runs_to_one_survivor_and_everyone_else_has_three_losses(preset, results, pairing):
    play, dice = Play(preset, 11, pairing=pairing, losses=3), random.Random(1)
    losses, byes = dict.fromkeys(play.order(), 0), dict.fromkeys(play.order(), 0)

    while len(alive := {each for each in losses if losses[each] < 3}) > 1:
        matches = play.pair()
        assert sorted(side for sides in matches for side in sides) == sorted(alive)
        losers = [dice.randrange(2) for sides in matches if len(sides) == 2]
        play.results(*(results[1 - loser] for loser in losers))
        for sides, loser in zip(matches, losers, strict=False):
            losses[sides[loser]] += 1
        if len(alive) % 2:
            assert byes[matches[-1][0]] == min(byes[each] for each in alive)
            byes[matches[-1][0]] += 1

    assert play.refused("pair_round").code == "too_few_players"
    assert [(row.entrant, row.rank) for row in standings(play.state).rows if not row.out] == [(alive.pop(), 1)]


def test_the_eliminated_rank_by_the_round_they_left_and_then_by_wins():
    play = Play("backgammon-elimination", 7, losses=1)
    play_round(play, "12", "34", "56", "7")
    play_round(play, "17", "35")
    play_round(play, "31")

    ranks = [(row.entrant, row.rank) for row in standings(play.state).rows]

    assert ranks == [("3", 1), ("1", 2), ("5", 3), ("7", 4), ("2", 5), ("4", 5), ("6", 5)]


def test_in_a_knockout_neither_absentee_advances_and_someone_goes_through_unopposed():
    play = Play("backgammon-elimination", 8, losses=1)
    play.pair([["1", "2"], ["3", "4"], ["5", "6"], ["7", "8"]])
    play.results("--", "7-0", "7-0", "7-0")

    second = play.pair()

    assert sorted(side for sides in second for side in sides) == ["3", "5", "7"]
    assert [len(sides) for sides in second] == [2, 1]
    assert {row.entrant: row.score for row in standings(play.state).rows if row.entrant in "12"} == {"1": 0, "2": 0}


def test_a_correction_brings_one_back_and_puts_one_out_and_the_director_is_told():
    play = Play("backgammon-elimination", 4, losses=1)
    play_round(play, "12", "34")
    play_round(play, "13")

    said = play.do("correct_result", match="1.1", result="0-1", reason="Sides were mixed up").said

    assert "Player 1 is now out" in said[0]
    assert "Player 2 is back in" in said[0]
    assert play.state.match("2.1").result == "1-0"
    assert [row.entrant for row in standings(play.state).rows if not row.out] == ["2"]
