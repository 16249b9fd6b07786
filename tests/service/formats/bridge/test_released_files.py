"""The first release embedded only the settings that differed from its presets. Its files still mean what they did."""

import json
import re

import pytest

from tests.support.bridge_files import event, exported, opened, scores, table


def as_released(state, **rules):
    """Our USEBIO file, with just these settings embedded."""
    return re.sub(r'"rules":\{.*?\},"entrants"', f'"rules":{json.dumps(rules)},"entrants"', exported(state, "usebio"))


def test_a_no_show_is_still_worth_twelve_vps_to_nothing():
    play = event("bridge-swiss-teams", 2)
    play.pair([["1", "2"]])
    play.do("record_result", match="1.1", result="+-")

    assert scores(opened(as_released(play.state)).state()) == {"1": 12, "2": 0}


@pytest.mark.parametrize("rules", [{}, {"pairing": "given"}])
def test_a_mitchell_has_two_winners_and_a_leaver_keeps_its_place(rules):
    play = event("bridge-mitchell", 6, absences="ignored")
    play.play_round("pass")
    play.do("withdraw", entrant="1")

    rows = table(opened(as_released(play.state, **rules)).state())
    assert sorted((row["division"], row["rank"]) for row in rows) == [("EW", 1)] * 3 + [("NS", 1)] * 3
