"""A knock-out through the mishaps of a real day."""

from tests.support.playing import Play


def knockout(entrants=4):
    play = Play("backgammon-elimination", entrants, losses=1)
    play.pair([["1", "2"], ["3", "4"]])
    return play


def test_someone_who_never_played_has_survived_nothing():
    play = knockout(5)
    play.results("7-4", "7-4")
    play.pair([["1", "3"]])
    play.results("7-4")
    play.do("enter", name="Too late")
    assert play.order()[:2] == ["1", "3"]


def test_a_draft_is_not_published_once_a_correction_has_put_one_of_its_players_out():
    play = knockout()
    play.results("7-4", "7-4")
    play.do("pair_round")
    play.do("correct_result", match="1.1", result="4-7", reason="The sheet says so")
    assert "out: Player 1" in play.refused("publish_round").detail
    assert set(play.pair()[0]) == {"2", "3"}


def test_a_draft_by_hand_warns_that_an_unplayed_match_may_put_its_players_out():
    play = knockout()
    play.results(None, "7-4")
    play.do("postpone", match="1.1")
    assert "Player 2 is out if they lose match 1.1" in play.do("pair_round", matches=[["2", "3"]], force=True).said[0]
