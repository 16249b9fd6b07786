"""A tie's rubbers take their turns on the shared courts one by one."""

from datetime import datetime

from roundbook.domain.model.courts import MINUTE
from roundbook.domain.scheduling.tasks import cast_of
from roundbook.projections.schedule import schedule
from roundbook.projections.turns import court_view
from tests.domain.sports.racket.test_ties import league, rubbers


def hall(courts="12345", named=True, **rules):
    play = league(**{"tie": "swaythling"} | rules)
    play.do("set_courts", courts=list(courts), rest_minutes=10)
    for team, letters in (("x", "ABC"), ("y", "XYZ")) if named else ():
        players = {letter: [f"{name} {team}"] for letter, name in zip(letters, ("Ana", "Bo", "Cy"), strict=True)}
        play.do("name_players", match="1.1", entrant=team, players=players)
    return play


def board(play):
    whole = play.history.tournament
    return schedule(whole.position, list(whole.sections.values()), cast_of(whole), whole.time)[0]


def called(play):
    play.do("call_matches")
    return {row.part: row.table for row in board(play).playing}


def test_a_rubber_is_called_once_it_is_needed_and_its_players_have_rested():
    play = hall()
    assert called(play) == {}
    assert board(play).waiting[0].why == "It waits for the line-ups to be published."
    play.do("publish_line_ups")
    assert called(play) == {1: 1, 2: 2, 3: 3}
    seen = court_view(board(play), {"main": play.state}, 2)
    assert (seen.playing.names, [part.part for part in seen.match.parts if part.due]) == (["Bo x", "Bo y"], [2])
    rubbers(play, "ha")
    assert called(play) == {3: 3}
    assert [(row.part, row.cause) for row in board(play).waiting] == [(4, "resting"), (5, "follows")]
    play.now += 10 * MINUTE
    assert called(play) == {3: 3, 4: 1}
    rubbers(play, "hh", first=3)
    assert (play.state.matches["1.1"].result, called(play), board(play).waiting) == ("3-1", {}, [])


def test_a_player_is_never_on_two_courts():
    play = hall(decided_tie="played_out")
    play.do("publish_line_ups")
    assert called(play) == {1: 1, 2: 2, 3: 3}
    assert play.refused("move_match", match="1.1", part=4, table=4).code == "still_playing"
    assert play.refused("move_match", match="1.1", table=None).code == "which_part"
    play.do("move_match", match="1.1", part=2, table=5)
    play.do("start_match", match="1.1", part=1)
    assert {row.part: row.table for row in board(play).playing} == {1: 1, 2: 5, 3: 3}


def test_without_line_ups_the_rubbers_follow_each_other():
    play = hall(named=False)
    assert called(play) == {1: 1}
    rubbers(play, "h")
    assert called(play) == {2: 1}
    play.do("void_part", match="1.1", part=1, reason="Wrong court")
    assert [row.part for row in board(play).waiting] == [1, 3, 4, 5]


def test_each_rubber_has_its_own_estimate():
    play = hall("1", named=False)
    play.do("set_courts", match_minutes=20)
    times = [datetime.fromisoformat(row.estimate.at) for row in board(play).waiting[1:]]
    assert [(later - times[0]).seconds // 60 for later in times] == [0, 20, 40, 60]


def test_rubbers_are_called_in_the_ties_own_order():
    play = hall(courts="12")
    play.do("publish_line_ups")
    play.do("order_rubbers", match="1.1", parts=[3, 5, 1, 2, 4])
    assert called(play) == {3: 1, 5: 2}
