"""Results, reports, corrections, penalties, lots and the finish."""

import pytest

from roundbook.domain.model.messages import Role
from roundbook.projections.overview import next_step
from roundbook.projections.prizes import prizes
from roundbook.projections.standings import standings
from tests.support.playing import Play

SCORER = {"role": Role.SCORER, "actor": "s1"}
OTHER_SCORER = {"role": Role.SCORER, "actor": "s2"}


def paired(**rules):
    play = Play(entrants=4, **rules)
    play.pair([["1", "2"], ["3", "4"]])
    return play


def scores(play, after_round=None):
    return [row.score for row in sorted(standings(play.state, after_round).rows, key=lambda row: row.entrant)]


def ranks(play):
    return [(row.rank, row.entrant) for row in standings(play.state).rows]


@pytest.mark.parametrize(
    ("result", "points"),
    [("1–0", [1, 0]), ("½-½", [0.5, 0.5]), ("+/-", [1, 0]), ("0-1F", [0, 1]), ("--", [0, 0])],
)
def test_results_and_forfeits_are_read_as_people_type_them(result, points):
    play = paired()
    play.do("record_result", match="1.1", result=result)
    assert scores(play)[:2] == points


def test_when_neither_turns_up_both_score_nothing_and_the_round_can_close():
    play = paired()
    play.do("record_forfeit", match="1.1", absent=["1", "2"])
    play.do("record_forfeit", match="1.2", absent=["3"])
    assert scores(play) == [0, 0, 0, 1]
    assert {(row.played, row.tiebreaks["wins"]) for row in standings(play.state).rows} == {(0, 0)}
    assert len(play.pair()) == 2


def test_guards_refuse_the_wrong_match_and_a_result_that_has_changed():
    play = paired()
    assert play.refused("record_result", match="1.1", result="1-0", sides=["2", "1"]).code == "sides_differ"
    assert play.refused("record_result", match="1.1", result="1-0", who=SCORER | {"table": 2}).code == "wrong_table"
    play.results("1-0", None)
    assert "already the result 1-0" in play.refused("record_result", match="1.1", result="0-1").detail
    correction = {"match": "1.1", "result": "0-1", "reason": "Sheet"}
    assert play.refused("correct_result", replaces="1/2-1/2", **correction).code == "result_changed"
    assert play.refused("correct_result", who=SCORER, **correction).status == 403


def test_reversed_colours_keep_the_winner_and_change_who_had_white():
    play = paired()
    play.results("1-0", "1-0")
    play.do("correct_result", match="1.1", reverse_sides=True, reason="They sat the wrong way")
    assert (play.state.match("1.1").sides, play.state.match("1.1").result) == ((2, 1), "0-1")
    assert scores(play) == [1, 0, 1, 0]
    assert play.pair() == [("1", "3"), ("4", "2")]


def test_a_voided_result_opens_the_match_again():
    play = paired()
    play.results("1-0", "1-0")
    play.do("void_result", match="1.1", reason="Wrong table")
    assert scores(play) == [0, 0, 1, 0]
    assert play.refused("pair_round").code == "results_missing"


def test_an_unconfirmed_report_counts_for_nothing_until_the_opponent_agrees():
    play = paired(confirmation="opponent")
    for _ in range(2):
        play.do("report_result", match="1.1", result="1-0", side=0, who=SCORER)
    assert scores(play) == [0, 0, 0, 0]
    play.do("report_result", match="1.1", result="1-0", side=1, who=SCORER)
    assert scores(play) == [1, 0, 0, 0]


def test_differing_reports_go_to_the_director_and_neither_wins_by_coming_last():
    play = paired(confirmation="opponent")
    play.do("record_result", match="1.1", result="1-0", who=SCORER)
    play.do("record_result", match="1.1", result="0-1", who=OTHER_SCORER)
    play.do("record_result", match="1.1", result="0-1", who=SCORER)
    assert scores(play) == [0, 0, 0, 0]
    assert [(each.match, each.contested) for each in next_step(play.state).reported] == [("1.1", True)]
    play.do("record_result", match="1.1", result="1-0")
    assert (scores(play), next_step(play.state).reported) == ([1, 0, 0, 0], [])


def test_a_report_against_a_recorded_result_changes_nothing_but_is_shown():
    play = paired()
    play.do("report_result", match="1.1", result="1-0", who=SCORER)
    play.do("report_result", match="1.1", result="0-1", who=OTHER_SCORER)
    assert scores(play) == [1, 0, 0, 0]
    assert next_step(play.state).reported[0].contested
    play.do("dismiss_reports", match="1.1")
    assert next_step(play.state).reported == []


def test_a_penalty_counts_from_its_round_until_it_is_revoked():
    play = paired()
    play.results("1-0", "1-0")
    play.pair()
    given = play.do("adjust_score", entrant="1", points=-0.5, reason="Phone rang").state.position
    assert (scores(play, 1)[0], scores(play)[0]) == (1, 0.5)
    assert play.refused("adjust_score", entrant="1", points=0.125, reason="x").code == "too_precise"
    play.do("revoke_adjustment", position=given)
    assert scores(play)[0] == 1


def test_a_tie_is_shared_until_lots_or_a_playoff_are_recorded():
    play = paired()
    play.results("1-0", "1-0")
    assert ranks(play) == [(1, "1"), (1, "3"), (3, "2"), (3, "4")]
    assert play.refused("record_playoff", order=["2", "1"]).code == "not_tied"
    play.do("draw_lots", order=["1", "4", "2", "3"])
    play.do("record_playoff", order=["3", "1"])
    assert ranks(play) == [(1, "3"), (2, "1"), (3, "4"), (4, "2")]


def test_lots_are_drawn_once_and_a_late_entry_overturns_none():
    play = Play(entrants=10)
    play.do("draw_lots")
    drawn = play.order()
    assert play.refused("draw_lots").code == "lots_drawn"
    play.do("enter", name="Latecomer")
    play.do("draw_lots")
    assert [each for each in play.order() if each != "11"] == drawn


def test_new_rules_score_the_same_results_anew_and_the_past_keeps_the_old_ones():
    play = paired()
    play.results("1-0", "1/2-1/2")
    before = play.state.position
    play.do("change_rules", rules={"win_points": 3, "draw_points": 1})
    assert scores(play) == [3, 0, 1, 1]
    assert standings(play.history.state_at(before)).rows[0].score == 1


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"round": 5}, 'Did you mean "rounds"'),
        ({"rounds": "5"}, "`rounds` is not valid"),
        ({"tiebreaks": ["bucholz"]}, 'Did you mean "buchholz"'),
        ({"tiebreaks": ["wins", "wins"]}, "twice"),
        ({"confirmation": "yes"}, "Choose from"),
        ({"pairing": ["monrad"]}, "is not a pairing"),
        ({"sport": "backgammon"}, "cannot change"),
    ],
)
def test_bad_rules_are_refused_with_the_mend(rules, words):
    assert words in paired().refused("change_rules", rules=rules).detail


def test_standings_go_from_provisional_to_published_to_final():
    play, seen = paired(), []
    play.results("1-0", None)
    play.do("postpone", match="1.2")
    assert play.refused("finish").code == "results_missing"
    for kind, fields in (
        ("publish_standings", {}),
        ("record_result", {"match": "1.2", "result": "0-1"}),
        ("finish", {}),
        ("reopen", {}),
    ):
        play.do(kind, **fields)
        seen.append(standings(play.state).status)
    assert seen == ["published", "provisional", "final", "published"]


def test_a_finished_tournament_takes_no_result_and_an_open_dispute_stops_the_finish():
    play = paired()
    play.results("1-0", "1-0")
    play.do("lodge_dispute", match="1.1", grounds="Flag fell")
    assert [row.entrant for row in standings(play.state).rows if row.disputed] == ["1", "2"]
    assert play.refused("finish").code == "dispute_open"
    play.do("decide_dispute", dispute=1, upheld=False, reasons="No claim was made")
    play.do("finish")
    assert play.refused("void_result", match="1.1", reason="x").code == "finished"


@pytest.mark.parametrize(
    ("ties", "expected"),
    [
        ("shared", [[("1", 75), ("3", 75)], [("4", 10)]]),
        ("split", [[("3", 100)], [("1", 50)], [("4", 10)]]),
    ],
)
def test_prizes_are_shared_or_split_and_nobody_wins_two(ties, expected):
    listed = [{"title": "1st", "amount": 100}, {"title": "2nd", "amount": 50}]
    junior = {"title": "Junior", "category": "Junior", "amount": 10}
    play = paired(prize_ties=ties, categories=[{"name": "Junior"}], prizes=[*listed, junior])
    play.send([{"type": "edit_entrant", "entrant": each, "categories": ["Junior"]} for each in "34"])
    play.results("1-0", "1-0")
    play.do("draw_lots", order=["3", "1"])
    awards = prizes(play.state).awards
    assert [sorted((each.entrant, each.amount) for each in award.winners) for award in awards] == expected


def test_a_change_of_rules_is_told_in_plain_words():
    said = paired().do("change_rules", rules={"win_points": 3, "check_in": True, "pairing": "swiss"}).said[0]
    for words in ("Points for a win: 3", "Pair only those who have checked in: yes", "Pairing: swiss"):
        assert words in said


def test_a_short_table_holds_the_leaders_of_both_directions():
    play = Play("bridge-mitchell", 10)
    play.pair()
    assert [row.division for row in standings(play.state, top=4).rows] == ["NS", "NS", "EW", "EW"]


def test_a_number_that_nobody_has_is_not_taken_for_a_misspelling_of_another():
    assert "Did you mean" not in Play(entrants=12).refused("withdraw", entrant="112").detail
