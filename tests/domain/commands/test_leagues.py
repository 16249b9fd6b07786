"""Line-ups, and matches that are played over weeks."""

from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.fixtures import fixtures
from roundbook.projections.rounds import match_view
from tests.support.leagues import roster, team_entries
from tests.support.playing import Play

WIN = "11-5 11-5 11-5"


def league(**rules):
    play = Play("table-tennis-groups", tie="corbillon", **rules)
    play.send(team_entries(("oaks", "yews", "firs", "elms")))
    play.do("publish_schedule")
    return play


def first_rubber(play):
    return match_view(play.state, play.state.matches["1.1"]).parts[0].names


def test_the_first_result_publishes_the_line_ups_and_its_undo_hides_them():
    play = league()
    play.do("name_players", match="1.1", entrant="oaks", players={"A": ["Bo Oak"]})
    assert first_rubber(play) == ["Oaks", "Elms"]
    play.do("record_part", match="1.1", part=1, result=WIN)
    assert first_rubber(play) == ["Bo Oak", "Elms"]
    play.do("undo", position=play.state.position)
    assert first_rubber(play) == ["Oaks", "Elms"]


def test_a_place_takes_its_own_number_of_players():
    play = league()
    for players in ({"A": ["Ana Oak", "Bo Oak"]}, {"Doubles": ["Ana Oak"]}):
        assert (
            play.refused("name_players", match="1.1", entrant="oaks", players=players).code == "wrong_number_of_players"
        )


def test_a_line_up_with_someone_who_has_left_is_not_published():
    play = league()
    play.do("name_players", match="1.1", entrant="oaks", players={"A": ["Ed Oak"]})
    play.do("edit_entrant", entrant="oaks", members=[{"name": name} for name in roster("oaks")[:4]])
    assert play.refused("publish_line_ups").code == "not_a_member"
    play.do("name_players", match="1.1", entrant="oaks", players={"A": ["Di Oak"]})
    play.do("publish_line_ups")
    assert first_rubber(play)[0] == "Di Oak"


def test_matches_are_listed_by_date_and_count_in_whatever_order_they_are_played():
    play = league(match_points="2-0")
    play.do("set_fixture", match="3.1", starts="2027-01-04T19:00")
    play.do("date_fixtures", starts="2027-01-11", every=14)
    play.do("set_fixture", match="1.2", starts="2027-01-25", home=None)
    listed = fixtures(play.state)
    assert [(each.match, each.starts[5:10]) for each in listed.matches] == [
        *(("3.1", "01-04"), ("1.1", "01-11"), ("1.2", "01-25"), ("2.1", "01-25"), ("2.2", "01-25"), ("3.2", "02-08")),
    ]
    assert set(listed.clashes) == {"1.2", "2.1", "2.2"}
    assert [each.home for each in listed.matches[1:3]] == ["oaks", None]
    play.send([{"type": "record_part", "match": "3.1", "part": part, "result": WIN} for part in (1, 2, 3)])
    assert Ranking(play.state).places[0].entrant == play.state.matches["3.1"].sides[0]


def test_a_date_or_a_home_side_that_cannot_be_is_refused():
    play = league()
    for starts in ("2027-02-30", "14/3", "9999-12-31"):
        assert play.refused("date_fixtures", starts=starts).code == "bad_date"
    assert play.refused("set_fixture", match="1.1", home="yews").code == "not_in_match"


def test_a_player_who_joins_can_play_an_earlier_round_that_is_still_open():
    play = league()
    for match in ("1.1", "3.2"):
        play.send([{"type": "record_part", "match": match, "part": part, "result": WIN} for part in (1, 2, 3)])
    play.do("edit_entrant", entrant="oaks", members=[{"name": name} for name in (*roster("oaks"), "Flo Oak")])
    (match,) = (each.id for each in play.state.open_matches() if 1 in each.sides)
    play.do("name_players", match=match, entrant="oaks", players={"Doubles": ["Flo Oak", "Ana Oak"]})
    assert [len(play.state.entrants[1].members_in(number)) for number in (1, 2)] == [5, 6]
