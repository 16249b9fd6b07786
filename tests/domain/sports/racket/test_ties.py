"""Team ties: rubbers in a federation's order or a club's own."""

import pytest

from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.rounds import match_view
from tests.support.playing import Play

SCORES = {
    "h": "11-5 11-5 11-5",
    "a": "5-11 5-11 5-11",
    "H": "11-9 9-11 11-9 9-11 11-9",
    "A": "9-11 11-9 9-11 11-9 9-11",
}


def league(teams="xy", preset="table-tennis-groups", **rules):
    play = Play(preset, **rules)
    for team in teams:
        members = [{"name": f"{name} {team}"} for name in ("Ana", "Bo", "Cy")]
        play.do("enter", entrant=team, name=team.upper(), members=members)
    play.pair([["x", "y"]] if len(teams) == 2 else [["x", "y"], ["z"]])
    return play


def rubbers(play, winners, match="1.1", first=1):
    for part, winner in enumerate(winners, first):
        play.do("record_part", match=match, part=part, result=SCORES.get(winner, winner))


def view(play):
    return match_view(play.state, play.state.matches["1.1"])


@pytest.mark.parametrize(
    ("tie", "order"),
    [
        ("swaythling", "A-X B-Y C-Z A-Y B-X"),
        ("corbillon", "A-X B-Y Doubles A-Y B-X"),
        ("thomas", "S1 D1 S2 D2 S3"),
        ("sudirman", "MD WS MS WD XD"),
    ],
)
def test_a_tie_stops_at_three_rubbers(tie, order):
    play = league(tie=tie)
    assert [part.stage for part in view(play).parts] == order.split()
    rubbers(play, "hahh")
    assert (view(play).result, view(play).winner, len(view(play).parts)) == ("3-1", "x", 4)
    assert play.refused("record_part", match="1.1", part=5, result=SCORES["a"]).code == "result_exists"
    play.do("correct_part", match="1.1", part=1, result=SCORES["a"], reason="The sheet says so")
    assert (view(play).status, view(play).facts["running"]) == ("pending", [2, 2])


def test_a_tie_can_be_played_out_in_any_order_and_an_even_one_can_be_drawn():
    play = league(tie="own_order", rubbers=["S1", "S2", "D1", "D2"], decided_tie="played_out", match_points="2-0")
    rubbers(play, ["a", "-+"], first=3)
    rubbers(play, "hH")
    assert (view(play).result, view(play).points) == ("2-2", [1, 1])
    # Games 3-0, 3-2, 0-3 and a walkover of 0-3; points 33-15, 51-49 and 15-33.
    assert Ranking(play.state).field.cards[1].entries[0].figures == (6, 8, 99, 97, 2, 2)


def test_teams_that_are_level_go_by_rubbers_before_games():
    play = league("xyz", tie="swaythling")
    rubbers(play, "HHH")
    play.pair([["y", "z"], ["x"]])
    rubbers(play, "hAhh", "2.1")
    play.pair([["z", "x"], ["y"]])
    rubbers(play, "hAhAh", "3.1")
    # Rubbers: x 5-3, z 4-5, y 3-4. By games it would be y 17-12, z 16-17, x 15-19.
    assert play.order() == ["x", "z", "y"]


def test_a_letter_names_its_player_in_every_rubber():
    play = league(tie="corbillon")
    play.do("name_players", match="1.1", entrant="x", players={"A": ["bo x"], "Doubles": ["Ana x", "Cy x"]})
    play.do("name_players", match="1.1", entrant="y", players={"X": ["Ana y"], "Y": ["Bo y"]})
    play.do("publish_line_ups")
    assert [" v ".join(part.names) for part in view(play).parts] == [
        *("Bo x v Ana y", "X v Bo y", "Ana x & Cy x v Y", "Bo x v Bo y", "X v Ana y"),
    ]
    for players, code in (({"X": ["Bo x"]}, "unknown_place"), ({"B": ["Di"]}, "not_a_member")):
        assert play.refused("name_players", match="1.1", entrant="x", players=players).code == code
    assert play.refused("name_players", match="1.1", entrant="x", players={"B": ["Bo x"]}).code == "plays_too_often"


def test_in_the_sudirman_cup_nobody_plays_three_rubbers():
    play, thrice = league(tie="sudirman"), {"MD": ["Bo x", "Cy x"], "MS": ["Bo x"], "XD": ["Ana x", "Bo x"]}
    assert play.refused("name_players", match="1.1", entrant="x", players=thrice).code == "plays_too_often"


def test_one_rubber_is_never_taken_for_the_tie():
    play = league(preset="table-tennis-knockout", tie="swaythling")
    assert play.refused("record_result", match="1.1", result=SCORES["h"]).code == "played_in_parts"
    rubbers(play, "aaa")
    assert play.order() == ["y", "x"]


def test_two_rubbers_running_are_noted_until_the_tie_is_reordered():
    play = league(tie="thomas")
    players = {"S1": ["Ana x"], "D1": ["Ana x", "Bo x"], "S2": ["Cy x"]}
    play.do("name_players", match="1.1", entrant="x", players=players)
    assert not any(part.note for part in view(play).parts), "A line-up that is not published tells nothing."

    play.do("publish_line_ups")
    assert {part.stage: part.note for part in view(play).parts if part.note} == {"D1": "Two rubbers running: Ana x."}
    (warning,) = play.history.warnings(play.state.position, play.state.position)
    assert warning.startswith("Ana x would play two rubbers running")

    assert play.refused("order_rubbers", match="1.1", parts=[1, 3, 3, 4, 5]).code == "bad_order"
    play.do("order_rubbers", match="1.1", parts=[1, 3, 2, 4, 5])
    assert [part.stage for part in view(play).parts] == ["S1", "S2", "D1", "D2", "S3"]
    assert not any(part.note for part in view(play).parts)
    assert view(play).parts[2].names[0] == "Ana x & Bo x"
