"""With one loss putting an entrant out, exactly one side goes on from each match."""

import random

import pytest

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.overview import next_step
from roundbook.projections.rounds import round_view
from tests.support.playing import Play


@pytest.mark.parametrize(
    ("preset", "result"),
    [("backgammon-elimination", "1-0"), ("chess-monrad", "0-1"), ("chess-dutch", "1-0"), ("bridge-swiss-teams", "9-3")],
)
@pytest.mark.parametrize(("entrants", "lines"), [(3, 4), (5, 8), (6, 8), (8, 8), (11, 16)])
def test_all_byes_fall_in_round_1(preset, result, entrants, lines):
    play, byes = Play(preset, entrants, losses=1), []
    while next_step(play.state).step == "pair":
        sides = play.pair()
        byes.append(sum(len(each) == 1 for each in sides))
        play.results(*[result] * (len(sides) - byes[-1]))
    assert byes == [lines - entrants] + [0] * (lines.bit_length() - 2)


def test_the_best_seeds_have_the_byes_and_a_stored_tournament_keeps_its_own_way():
    play = Play("squash-swiss", 6, losses=1)
    assert [each for each in play.pair() if len(each) == 1] == [("1",), ("2",)]
    stored = {key: value for key, value in play.state.rules.document.items() if key != "knockout_byes"}
    assert all(len(each) == 2 for each in Play("squash-swiss", 6, **RULEBOOK.recorded_rules(stored).document).pair())


def semi_finals(preset):
    play = Play(preset, 4, losses=1)
    play.pair([["1", "2"], ["3", "4"]])
    return play


@pytest.mark.parametrize(
    ("preset", "level", "won"), [("chess-monrad", "½-½", "1-0"), ("bridge-swiss-teams", "9-9", "9-3")]
)
def test_a_level_match_waits_for_its_winner_and_keeps_its_result(preset, level, won):
    play = semi_finals(preset)
    play.results(level, won)
    assert play.refused("pair_round", force=True).code == "match_level"
    assert [each.match for each in next_step(play.state).blocking] == ["1.1"]
    assert play.refused("declare_winner", match="1.2", entrant="4").code == "not_level"
    assert play.refused("declare_winner", match="1.1", entrant="4").code == "not_in_match"
    play.do("declare_winner", match="1.1", entrant="2")
    shown = round_view(play.state).matches[0]
    assert (shown.winner, shown.rulings) == ("2", "Player 2 won the play-off")
    assert shown.points[0] == shown.points[1]
    assert [set(each) for each in play.pair()] == [{"2", "3"}]


def test_a_draft_is_not_published_once_a_correction_has_made_a_match_level():
    play = semi_finals("chess-monrad")
    play.results("1-0", "1-0")
    play.do("pair_round")
    play.do("correct_result", match="1.1", result="½-½", reason="The sheet says so")
    assert play.refused("publish_round").code == "match_level"


@pytest.mark.parametrize("put_off", ["postpone", "adjourn"])
def test_a_match_that_was_put_off_holds_up_the_draw(put_off):
    play = semi_finals("chess-monrad")
    play.results(None, "1-0")
    play.do(put_off, match="1.1")
    assert next_step(play.state).step == "results"
    for force in (False, True):
        assert "depends on match 1.1" in play.refused("pair_round", force=force).detail


def test_with_more_lives_only_a_match_that_can_put_someone_out_holds_up_the_draw():
    play = Play("backgammon-elimination", 4, losses=2)
    play.pair([["1", "2"], ["3", "4"]])
    play.results("1-0", "1-0")
    play.pair([["1", "3"], ["2", "4"]])
    play.send([{"type": "postpone", "match": each} for each in ("2.1", "2.2")])
    assert "depends on match 2.2" in play.refused("pair_round").detail
    play.results(None, "1-0")
    assert {side for each in play.pair() for side in each} == {"1", "2", "3"}


@pytest.mark.parametrize("both_sides", [False, True])
def test_the_side_with_more_imps_after_carry_over_and_penalties_goes_on(both_sides):
    chance = random.Random(1)
    for home, away, given in [
        (20, 25, 8),
        (24, 20, -6),
        (20, 25, 5),
        *(chance.sample(range(1, 15), 3) for _ in range(20)),
    ]:
        play = semi_finals("bridge-swiss-teams")
        play.do("adjust_match", match="1.1", entrant="1", amount=given, both_sides=both_sides, reason="Carried over")
        said = play.do("record_result", match="1.1", result=f"{home}-{away}").said[0]
        lead, cards = home + given - away, Ranking(play.state).field.cards
        assert (bool(cards[1].out_in(1)), bool(cards[2].out_in(1))) == (lead < 0, lead > 0)
        assert ("Player 1 beat" in said, "Player 2 beat" in said) == (lead > 0, lead < 0)
        assert round_view(play.state).matches[0].rulings.replace("−", "-") == f"Player 1 {given:+} IMPs"
