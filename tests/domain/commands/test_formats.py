"""A round keeps the format that it was published under."""

import random

import pytest

from roundbook.domain.catalog import PRESETS
from roundbook.domain.commands.setup import RulesChanged
from roundbook.domain.engine import replay
from roundbook.domain.model.messages import Recorded, Stamp
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.rounds import round_view
from tests.support.chance import attempt, played_out
from tests.support.playing import Play

OTHER_FORMATS = {
    "best_of": 7,
    "game_to": 9,
    "game_cap": 40,
    "win_by": 1,
    "decider_to": 5,
    "set_to": 4,
    "tiebreak_to": None,
    "final_set": "match_tiebreak",
    "long_tiebreak_to": 12,
    "deuce": "deciding_point",
    "match_length": 11,
    "round_lengths": [3, 3],
    "boards": 32,
    "rounds_per_session": 1,
    "halves": True,
    "second_half": "other_pair",
    "compass_switch": False,
    "mini_match": "world_cup_2025",
    "stages": [{"games": 4}],
    "segment_boards": 3,
    "tie": "corbillon",
    "rubbers": ["S1"],
    "decided_tie": "played_out",
    "board_colours": "WBBW",
    "level_boards": "board_count",
    "sits_last": ["lower"],
}


def the_past(state):
    ranking = Ranking(state)
    workings = [each.working(ranking.field, 1, [1]) for each in ranking.criteria]
    return ranking.field.cards, workings, [round_view(state, each.number).matches for each in state.rounds]


@pytest.mark.parametrize("preset", [name for name, each in PRESETS.items() if each.rules["sport"] != "chess"])
def test_no_change_of_format_touches_a_published_round(preset):
    play = played_out(preset, "formats", rounds=2)
    before, settings = the_past(play.state), play.state.rules.sport.format_settings
    assert set(settings) == OTHER_FORMATS.keys() & play.state.rules.document.keys()
    for setting in random.Random(preset).sample(settings, len(settings)):
        attempt(play, {"type": "change_rules", "rules": {setting: OTHER_FORMATS[setting]}})
        assert the_past(play.state) == before


def badminton(**rules):
    play = Play("badminton-swiss", 7, bye_credit="full", walkover_credit="full", **rules)
    play.pair([["1", "2"], ["3", "4"], ["5", "6"], ["7"]])
    return play


def figures(play, entrant):
    return [entry.figures for entry in Ranking(play.state).field.cards[entrant].entries]


def test_byes_walkovers_and_retirements_count_as_in_their_own_round():
    play = badminton()
    play.results("+-", "21-10 5-3 second retired", "21-10 21-10")
    play.do("change_rules", rules={"best_of": 5, "game_to": 11})
    play.pair([["1"], ["2", "3"]])
    assert figures(play, 1) == [(2, 0, 42, 0), (3, 0, 33, 0)]
    assert figures(play, 3)[0] == (2, 0, 42, 13)
    assert figures(play, 7)[0] == (2, 0, 42, 0)
    assert play.refused("correct_result", match="1.3", result="11-1 11-1 11-1", reason="No").code == "illegal_result"
    play.do("correct_result", match="1.3", result="10-21 10-21", reason="The sheet says so")
    assert play.refused("record_result", match="2.2", result="21-10 21-10").code == "illegal_result"
    play.do("change_rules", rules={"bye_credit": "games"})
    assert figures(play, 7)[0] == (2, 0, 0, 0)


def test_what_made_a_match_one_sided_stays_with_its_round():
    play = badminton(match_points="3-2-1-0")
    play.results("21-10 21-10", None, None)
    play.do("change_rules", rules={"game_to": 11, "one_sided_threshold": 8})
    assert Ranking(play.state).field.cards[1].score == 300


def test_a_board_a_match_sit_out_is_worth_a_share_of_its_own_rounds_boards():
    play = Play("bridge-swiss-teams", 3, scoring="board_a_match", boards=5)
    play.pair([["1", "2"], ["3"]])
    play.do("change_rules", rules={"boards": 10})
    assert Ranking(play.state).field.cards[3].score == 600
    play.do("enter", entrant="4", name="Late")
    play.do("add_match", sides=["3", "4"])
    assert play.matches()[-1].sittings[0].boards == (1, 2, 3, 4, 5)


def test_an_unplayed_round_can_be_given_the_new_format():
    play = badminton()
    play.do("change_rules", rules={"best_of": 1})
    assert play.refused("record_result", match="1.1", result="21-10").code == "illegal_result"
    play.do("change_rules", rules={}, from_round=1)
    play.results("21-10", None, None)
    assert play.refused("change_rules", rules={"best_of": 3}, from_round=1).code == "play_has_begun"


def test_a_change_stored_without_its_first_round_holds_for_all_as_it_did_when_it_was_published():
    play = badminton()
    stored = RulesChanged(play.state.rules.document | {"best_of": 5}, ("best_of",))
    state = replay(
        [*play.history.recorded, Recorded(Stamp(play.state.position + 1, play.now, "organiser"), stored)]
    ).first
    assert Ranking(state).field.cards[7].entries[0].figures == (3, 0, 63, 0)
