import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.projections.prizes import prizes
from tests.support.bridge import Bridge
from tests.support.playing import Play


def prize_for(category):
    return [{"title": "Best", "category": category}]


def test_a_prize_for_a_mistyped_category_is_refused_with_the_likely_one():
    with pytest.raises(Refused, match=r'no such category\. Did you mean "Juniors"'):
        Play(categories=[{"name": "Juniors"}], prizes=prize_for("junior"))


def test_a_category_that_has_a_prize_cannot_be_removed():
    play = Play(categories=[{"name": "Juniors"}], prizes=prize_for("Juniors"))

    assert play.refused("change_rules", rules={"categories": []}).field == "rules.prizes"


def test_a_category_given_by_hand_can_have_a_prize_and_losing_its_last_member_blocks_nothing():
    play = Play(entrants=2)
    play.do("edit_entrant", entrant="2", categories=["Guests"])
    play.do("change_rules", rules={"prizes": prize_for("Guests")})
    play.pair()
    play.do("adjust_score", entrant="1", points=1, reason="Carried over")
    assert [each.entrant for each in prizes(play.state).awards[0].winners] == ["2"]

    play.do("edit_entrant", entrant="2", categories=[])
    assert play.do("change_rules", rules={"rounds": 3}).recorded


def test_a_direction_can_have_a_prize_only_while_it_is_ranked_apart():
    event = Bridge("bridge-mitchell", 4, prizes=prize_for("EW"))
    assert event.refused("change_rules", rules={"winners": 1}).code == "unknown_category"

    event.play_round("pass")
    assert {each.entrant for each in prizes(event.state).awards[0].winners} == {"2", "4"}
