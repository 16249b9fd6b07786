"""Shared courts through the engine, one rule at a time. `tests/domain/test_days.py` plays whole days."""

import pytest

from roundbook.domain.model.courts import MINUTE
from roundbook.domain.model.in_play import matches_by_table
from roundbook.projections.plan import plan
from tests.support.days import WIN, Day

WHY = {"reason": "The sheet says so"}


def two_draws(courts=("1", "2"), **settings):
    """Ana is in both. The hall's clock stands at 08:00."""
    day = Day(courts=list(courts), **{"rest_minutes": 30} | settings)
    day.draw("main", "badminton-knockout", ["Ana", "Bo", "Cy", "Di"])
    day.draw("plate", "badminton-knockout", ["Ana", "Ed"])
    return day


def test_nobody_is_called_to_two_courts_and_the_one_who_waits_is_told_why():
    day = two_draws(["1", "2", "Show court"])
    assert [match.table for match in day.state.open_matches()] == [None, None]
    day.do("call_matches")
    assert day.on_court() == {1: "main:1.1", 2: "main:1.2"}
    assert day.row("plate:1.1").why == "Ana is playing (court 1)."


def test_a_match_waits_for_the_last_of_its_court_its_time_and_its_players_rest():
    """The court is free at 10:50, the match is not before 11:00, and Ana is done at 10:35 with 30 minutes of rest."""
    day = two_draws(["1"])
    day.do("set_match_time", section="plate", match="1.1", not_before="11:00")
    day.do("hold_match", match="2.1")
    for time, match in (("10:35", "1.1"), ("10:50", "1.2")):
        day.do("call_matches")
        day.at(time).do("record_result", match=match, result=WIN)
    assert day.row("plate:1.1").why == "It is not before 11:00."
    assert day.row("plate:1.1").estimate.clock == "11:05"
    assert day.at("11:04").do("call_matches").recorded == ()
    assert day.row("plate:1.1").why == "Ana rests until 11:05."
    assert day.at("11:05").do("call_matches").said == ("Match 1.1 of plate (Ana v Ed) was called to court 1.",)


def test_the_referee_overrides_rest_with_a_warning_but_never_a_clash():
    day = two_draws(["1", "2", "3"])
    day.do("call_matches")
    assert day.refused("move_match", section="plate", match="1.1", table=3).code == "still_playing"
    day.at("08:20").do("record_result", match="1.1", result=WIN)
    assert day.refused("move_match", section="plate", match="1.1", table=2).code == "table_in_use"
    (warning,) = day.at("08:30").do("move_match", section="plate", match="1.1", table=3).warnings
    assert "20 min" in warning
    day.at("08:40").do("move_match", section="plate", match="1.1", table=1)
    assert [(row.court, row.called.clock) for row in day.schedule().playing] == [("1", "08:30"), ("2", "08:00")]


def test_the_longest_chain_goes_first_and_the_referee_can_rearrange_the_queue():
    day = Day(courts=["1"])
    day.draw("main", "badminton-knockout", ["A", "B"])
    day.draw("big", "badminton-knockout", list("CDEF"))
    assert day.queue() == ["big:1.1", "big:1.2", "main:1.1"]
    day.do("queue_match", match="1.1", before="big:1.2")
    day.do("queue_match", section="big", match="1.2", place=1)
    assert day.queue() == ["big:1.2", "big:1.1", "main:1.1"]
    day.do("queue_match", section="big", match="1.2", place=99)
    assert day.queue() == ["big:1.1", "main:1.1", "big:1.2"]
    day.do("queue_match", section="big", match="1.2")
    day.do("queue_match", match="1.1")
    assert day.queue() == ["big:1.1", "big:1.2", "main:1.1"]


def test_players_with_other_draws_go_first_and_a_result_does_not_shuffle_the_queue():
    day = Day(courts=["1"])
    for section, names in {"main": "AB", "cup": "CD", "vets": "CE"}.items():
        day.draw(section, "badminton-knockout", list(names))
    assert day.queue() == ["cup:1.1", "vets:1.1", "main:1.1"]
    day.do("record_result", section="cup", match="1.1", result=WIN)
    assert day.queue() == ["vets:1.1", "main:1.1"]


def test_all_the_rounds_of_a_group_are_in_the_queue_and_nobody_waits_for_a_round():
    day = Day(courts=["1", "2", "3", "4"], rest_minutes=0)
    day.draw("main", "badminton-groups", list("ABCDEFGH"), groups=2)
    assert len(day.queue()) == 12
    day.do("call_matches")
    group = {match.id: day.state.groups[0].count(match.sides[0]) for match in day.matches(1)}
    day.send([{"type": "record_result", "match": match, "result": WIN} for match in group if group[match]])
    day.do("call_matches")
    assert sorted(row.round for row in day.schedule().playing) == [1, 1, 2, 2]
    assert {n: f"main:{match.id}" for n, match in matches_by_table(day.state).items()} == day.on_court()


def test_a_closed_court_takes_nothing_and_a_kept_one_only_its_draw():
    day = Day(courts=["1", "2", "Show court"])
    day.draw("main", "badminton-knockout", list("ABCDEFGH"))
    day.draw("plate", "badminton-knockout", list("IJ"))
    day.do("set_court", court=1, closed=True)
    day.do("set_court", court="Show court", kept_for="plate")
    day.do("call_matches")
    assert day.on_court() == {2: "main:1.1", 3: "plate:1.1"}
    assert day.refused("move_match", match="1.2", table=1).code == "court_closed"
    assert day.refused("set_courts", courts=["1", "Show court"]).code == "table_in_use"


def test_a_fixed_time_goes_first_keeps_its_players_free_and_never_moves_earlier():
    day = two_draws()
    day.do("set_match_time", section="plate", match="1.1", at="08:40", court=2)
    assert day.refused("set_match_time", section="plate", match="1.1", at="08:30").code == "time_published"
    day.do("call_matches")
    assert day.on_court() == {1: "main:1.2"}
    assert day.row("main:1.1").why == "Ana must be ready for another match at 08:40."
    day.at("08:40").do("call_matches")
    assert day.on_court()[2] == "plate:1.1"


def test_a_followed_by_match_takes_the_court_of_the_one_before():
    day = Day(courts=["1", "2", "3", "4"])
    day.draw("main", "badminton-knockout", list("ABCDEFGH"))
    day.do("set_match_time", match="1.1", follows="1.3")
    assert day.refused("set_match_time", match="1.3", follows="main:1.1").code == "bad_time"
    day.do("call_matches")
    assert day.on_court() == {1: "main:1.2", 2: "main:1.3", 3: "main:1.4"}
    day.send([{"type": "record_result", "match": match, "result": WIN} for match in ("1.2", "1.3")])
    day.do("call_matches")
    assert day.on_court()[2] == "main:1.1"


def test_tennis_rests_an_hour_after_singles_and_stops_at_two_a_day():
    day = Day("tennis-knockout", courts=["1", "2", "3", "4"], hours=["08:00", "20:00"])
    day.draw("main", "tennis-knockout", list("ABCDEFGH"))
    for time in ("09:00", "11:00"):
        day.do("call_matches")
        day.at(time).send(
            [{"type": "record_result", "match": row.match, "result": "6-0 6-0"} for row in day.schedule().playing]
        )
        assert day.schedule().resting[0].until.clock == f"{int(time[:2]) + 1}:00"
        day.now += 60 * MINUTE
    final = day.row("main:3.1")
    assert (final.cause, final.estimate.day, final.estimate.clock) == ("limit", "2027-01-16", "08:00")
    assert "limit" in day.do("move_match", match="3.1", table=1).warnings[0]


@pytest.mark.parametrize(("minutes", "kept"), [(1, "main:1.1"), (20, "main:1.2")])
def test_a_result_is_undone_whatever_was_called_after_it(minutes, kept):
    """A fresh call gives the court back. Players who have long been on it keep it."""
    day = two_draws(["1"])
    day.do("call_matches")
    result = day.at("08:30").do("record_result", match="1.1", result=WIN).state.position
    day.do("call_matches")
    day.now += minutes * MINUTE
    day.do("undo", position=result)
    assert day.on_court() == {1: kept}
    day.check()


def test_a_call_goes_with_the_result_that_opened_its_match():
    day = two_draws(rest_minutes=0)
    day.do("hold_match", section="plate", match="1.1")
    day.do("call_matches")
    results = [day.do("record_result", match=match, result=WIN).state.position for match in ("1.1", "1.2")]
    day.do("call_matches")
    told = " ".join(day.do("correct_result", match="1.2", result="0-21 0-21", **WHY).said)
    assert (
        "The sheet says so. The draw no longer gives match 2.1 (court 1, Ana v Di). If it has begun, stop it." in told
    )
    assert (day.on_court(), day.row("main:2.1").names) == ({}, ["Ana", "Bo"])
    day.do("undo", position=day.state.position)
    assert day.on_court() == {1: "main:2.1"}
    day.do("undo", position=results[1])
    assert day.on_court() == {2: "main:1.2"}


def test_a_voided_result_and_a_withdrawal_leave_no_call_behind():
    day = Day(courts=["1"], rest_minutes=0)
    day.draw("main", "badminton-swiss", list("ABCDEF"), rounds=3)
    day.do("call_matches")
    day.do("record_result", match="1.1", result=WIN)
    day.do("call_matches")
    day.do("void_result", match="1.1", **WHY)
    assert day.on_court() == {1: "main:1.2"}
    day.do("withdraw", entrant=day.schedule().playing[0].sides[0])
    assert (day.on_court(), day.row("main:1.2").cause) == ({}, "away")


def test_chess_keeps_its_own_tables_and_earlier_tables_are_given_up_with_a_warning():
    day = Day()
    day.draw("main", "badminton-swiss", list("ABCD"))
    day.draw("chess", "chess-monrad", list("EFGH"))
    assert "2 matches had a table" in day.do("set_courts", courts=["A"]).warnings[0]
    assert day.queue() == ["main:1.1", "main:1.2"]
    assert [match.table for match in day.history.tournament.sections["chess"].open_matches()] == [1, 2]


def test_estimates_follow_the_lengths_of_the_day():
    day = Day(courts=["1"], match_minutes=30, rest_minutes=0)
    day.draw("main", "badminton-groups", list("ABCDEFGH"), groups=1)
    assert [row.estimate.clock for row in day.schedule().waiting[1:3]] == ["08:30", "09:00"]
    for _ in range(20):
        day.do("call_matches")
        day.now += 15 * MINUTE
        day.do("record_result", match=day.schedule().playing[0].match, result=WIN)
    assert 15 <= day.schedule().sections[0].minutes <= 16


def test_the_planner_brackets_a_day_that_can_be_worked_out_by_hand():
    """Two groups of three are six matches, and eight in a knockout are seven. On one court that is 6½ hours."""
    day = Day()
    day.draw("main", "badminton-groups", list("ABCDEF"), publish=False, groups=2)
    day.draw("cup", "badminton-knockout", list("GHIJKLMN"), publish=False)
    planned = plan(day.history.tournament, day.now, courts=1, minutes=30, rest=0)
    assert [each.matches for each in planned.sections] == [6, 7]
    assert "13:15" < planned.ends.early.clock < "14:30" < planned.ends.late.clock < "15:45"
    assert plan(day.history.tournament, day.now, courts=4, minutes=30, rest=0).ends.late.clock < "11:30"


def test_a_final_has_its_place_in_the_order_of_play_before_its_sides_are_known():
    """Two semi-finals of 30 minutes start at 08:00, and the winners rest for 30."""
    day = Day(courts=["1", "2"], match_minutes=30)
    day.draw("main", "badminton-knockout", list("ABCD"))
    assert [(row.stage, row.estimate.clock, row.published) for row in day.schedule().later] == [
        ("Final", "09:00", None)
    ]
    day.do("set_match_time", match="2.1", not_before="11:00")
    assert [(row.estimate.clock, row.published.time.clock) for row in day.schedule().later] == [("11:00", "11:00")]


def test_a_match_that_an_undo_takes_off_its_court_is_ready_as_soon_as_the_court_is():
    day = two_draws(["1"], auto=True)
    day.do("call_matches")
    result = day.do("record_result", match="1.1", result=WIN).state.position
    day.do("call_matches")
    day.do("undo", position=result)
    day.do("record_result", match="1.1", result="0-21 0-21")
    day.do("call_matches")
    assert day.on_court() == {1: "main:1.2"}
