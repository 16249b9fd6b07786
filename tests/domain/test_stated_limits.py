"""One past each size that the manual states is refused, and nothing is drawn."""

import msgspec
import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.projections.plan import plan
from tests.support.playing import Play, commands_from


@pytest.mark.parametrize(
    ("preset", "most"), [("backgammon-knockout", 1024), ("chess-round-robin", 500), ("chess-team-swiss", 500)]
)
def test_a_field_past_its_formats_limit_is_not_paired(preset, most):
    refusal = Play(preset, most + 1).refused("pair_round")

    assert refusal.code == "too_many_entrants"
    assert f"at most {most}" in refusal.detail


def test_a_tournament_takes_100_sections():
    play = Play()
    play.send([{"type": "add_section", "section": f"s{n}", "name": f"Section {n}"} for n in range(99)])

    assert play.refused("add_section", section="more", name="More").code == "too_many_sections"


def test_a_chess_match_takes_40_boards():
    Play("chess-team-swiss", boards=40)
    with pytest.raises(Refused, match="40"):
        Play("chess-team-swiss", boards=41)


def test_a_hall_takes_200_courts():
    courts = [str(n) for n in range(201)]
    Play("badminton-knockout").do("set_courts", courts=courts[1:])
    with pytest.raises(msgspec.ValidationError, match="200"):
        commands_from([{"type": "set_courts", "courts": courts}])


def test_the_planner_takes_5000_matches():
    play = Play("badminton-groups", 101)  # All against all, they have 5,050.

    with pytest.raises(Refused, match="at most 5,000 matches"):
        plan(play.history.tournament, play.now, 10, 20, 0)
