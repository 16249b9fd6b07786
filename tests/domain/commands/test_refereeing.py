"""What a knockout's referee meets: changes to the draw, absences, and matches of different lengths."""

import pytest

from tests.support.playing import Play

WHY = {"reason": "The sheet says so"}
TWO_GAMES, THREE_GAMES = "21-1 21-1", "21-1 21-1 21-1"


def lines(play):
    return [number and play.state.id_of(number) for number in play.state.draft.draw.lines()]


def pending(play):
    return {match.id: "-".join(map(play.state.id_of, match.sides)) for match in play.state.open_matches()}


def test_the_second_seed_keeps_the_last_line_with_the_bye_above():
    play = Play("badminton-knockout", 6)
    play.pair()
    drawn = play.state.bracket.lines
    assert (drawn[:2], drawn[-2:], play.state.bracket.seeds) == ((1, 0), (0, 2), (1, 2))


def test_a_draft_is_changed_line_by_line():
    play = Play("backgammon-knockout", 6)
    play.do("pair_round")
    play.do("move_to_line", entrant="5", line=2)
    assert lines(play) == ["1", "5", "4", 0, "2", 0, "3", "6"]
    assert play.refused("move_to_line", entrant="4", line=6).code == "bad_pairing"
    assert play.refused("move_to_line", entrant="4", line=9).code == "no_such_line"
    play.do("enter", entrant="late", name="A latecomer")
    play.do("move_to_line", entrant="late", line=6)
    play.do("move_to_line", entrant=None, line=7)
    play.do("publish_round")
    assert pending(play) == {"1.1": "1-5", "1.3": "2-late"}
    assert len({match.table for match in play.state.open_matches()}) == 2


def test_a_seed_with_a_bye_who_withdraws_stops_the_draft():
    play = Play("backgammon-knockout", 6)
    play.do("pair_round")
    play.do("withdraw", entrant="1")
    assert "Player 1" in play.refused("publish_round").detail


def test_the_draw_warns_of_those_who_have_not_checked_in():
    play = Play("backgammon-knockout", 3, check_in=True)
    play.send([{"type": "check_in", "entrant": each} for each in "12"])
    assert play.do("pair_round").warnings == ("Not checked in, and so not in the draw: Player 3.",)


def test_club_mates_and_those_kept_apart_do_not_meet_at_once():
    for seed in range(30):
        play = Play("tennis-knockout", seed=seed)
        play.send([{"type": "enter", "entrant": str(n), "name": f"P{n}", "club": "AABBBCCD"[n]} for n in range(8)])
        play.do("keep_apart", entrants=["0", "7"])
        for first, second in play.pair():
            assert "AABBBCCD"[int(first)] != "AABBBCCD"[int(second)]
            assert {first, second} != {"0", "7"}


def test_a_latecomer_takes_a_bye_until_its_holder_has_played():
    play = Play("backgammon-knockout", 5)
    play.pair()
    assert "not in the draw" in play.do("enter", entrant="late", name="A latecomer").warnings[0]
    play.do("record_result", match="2.2", result="7-0")
    assert play.refused("take_line", entrant="late", line=6).code == "later_match_played"
    play.do("take_line", entrant="late", line=2)
    assert pending(play) == {"1.1": "1-late", "1.2": "4-5"}


def test_a_walkover_follows_who_is_withdrawn_now():
    play = Play("backgammon-knockout", 4)
    play.pair()
    play.send([{"type": "withdraw", "entrant": each} for each in "14"])
    play.do("reinstate", entrant="1")
    assert play.state.matches["1.1"].result == "+-"


def test_reversing_the_colours_of_a_level_match_keeps_its_winner():
    play = Play("chess-monrad", 4, pairing="knockout", tiebreaks=[])
    play.pair()
    play.results("1/2-1/2", "1-0")
    play.do("declare_winner", match="1.1", entrant="4")
    play.do("correct_result", match="1.1", reverse_sides=True, **WHY)
    assert pending(play) == {"2.1": "4-2"}


def test_one_who_retires_drops_to_the_consolation_with_a_warning_and_may_decline():
    play = Play("badminton-knockout", 4, draw="standard", consolation="first_round")
    play.pair()
    assert "Player 4 retired" in play.do("record_result", match="1.1", result="21-5 3-0 second retired").warnings[0]
    play.do("record_result", match="1.2", result=TWO_GAMES)
    assert pending(play) == {"2.1": "1-2", "2.2": "4-3"}
    play.do("decline_flight", entrant="4")
    assert (pending(play), play.order()[2:]) == ({"2.1": "1-2"}, ["3", "4"])


def test_later_rounds_are_longer_and_an_open_match_keeps_its_format():
    play = Play("badminton-knockout", 8, draw="standard", stage_formats=[{"last": 2, "format": {"best_of": 5}}])
    play.pair()
    play.results(*[TWO_GAMES] * 4)
    play.refused("record_result", match="2.1", result=TWO_GAMES)
    assert "2.1 and 2.2" in play.do("change_rules", rules={"stage_formats": []}).warnings[0]
    play.results(THREE_GAMES, THREE_GAMES)
    play.refused("record_result", match="3.1", result=THREE_GAMES)
    play.do("change_rules", rules={"stage_formats": [{"last": 1, "format": {"best_of": 5}}]}, from_round=3)
    play.results(THREE_GAMES)
    assert play.order()[:2] == ["1", "2"]


def test_a_consolation_is_shorter_than_the_main_matches_of_its_round():
    short = [{"flight": "consolation", "format": {"match_length": 5}}]
    play = Play("backgammon-knockout", 4, consolation="first_round", round_lengths=[7, 11], stage_formats=short)
    play.pair()
    play.results("7-0", "7-0")
    assert [play.state.sport_of(match).facts(match)["length"] for match in play.matches()] == [11, 5]


@pytest.mark.parametrize("settings", [{"best_of": 4}, {"best_of": "five"}, {"match_points": "2-0"}, {"game_to": 31}])
def test_a_stage_that_could_not_be_played_is_refused(settings):
    refusal = Play("badminton-knockout").refused("change_rules", rules={"stage_formats": [{"format": settings}]})
    assert refusal.field == "rules.stage_formats"


def test_a_semi_finalist_who_had_a_bye_is_no_worse_for_playing_the_consolation():
    play = Play("backgammon-knockout", 7, consolation="first_match")
    play.pair()
    for match in ("1.2", "1.3", "1.4"):
        play.do("record_result", match=match, result="1-0")
    while ready := play.state.open_matches():
        play.do("record_result", match=ready[0].id, result="0-1")
    assert len([match for match in play.state.matches.values() if 1 in match.sides and match.result]) == 2
    assert play.order()[2:4] == ["1", "2"]
