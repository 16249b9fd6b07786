"""Mending what went wrong at a table, and totals typed at half time."""

import pytest

from roundbook.domain.model.messages import Role
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.bridge.scorecards import scorecard
from roundbook.projections.bridge.tables import table_now
from roundbook.projections.overview import next_step
from roundbook.projections.rounds import round_view
from roundbook.projections.visibility import Audience, visible
from tests.support.bridge import Bridge

TABLE_1 = {"role": Role.SCORER, "table": 1, "actor": "phone", "by": "Table 1"}


def started(preset, entrants, **rules):
    event = Bridge(f"bridge-{preset}", entrants, **rules)
    event.pair()
    return event


def results(event, table):
    return [(line.result, line.score) for line in table_now(event.state, table).lines]


def first_match(event):
    return round_view(event.state).matches[0]


def test_a_turned_table_keeps_its_result_and_each_pair_stays_in_its_own_ranking():
    event, plain = started("mitchell", 6, boards=1), started("mitchell", 6, boards=1)
    for table, score in enumerate((420, 170, -50), 1):
        event.board(table, 1, score)
    event.do("turn_table", table=1)

    assert event.scores() == {"1": 0, "2": 100, "3": 50, "4": 50, "5": 0, "6": 100}
    assert [card.division for card in Ranking(event.state).field.cards.values()] == ["NS", "EW"] * 3
    own = scorecard(event.public(), "2").rounds[0].lines[0]
    assert (own.direction, own.score, own.points) == ("NS", 420, 4)
    assert event.pair() == plain.pair()

    event.do("turn_table", table=1, round=1, turned=False)
    assert event.scores()["1"] == 100


def test_a_table_can_be_turned_for_some_boards_and_its_guards_follow():
    event = started("howell", 4, boards=2)
    event.do("turn_table", table=1, boards=[1])
    assert event.refused("record_board", table=1, board=1, result="420", ns="1").code == "sides_differ"
    event.board(1, 1, 420, ns="2")
    event.board(1, 2, 620, ns="1")
    event.fill("pass")

    assert event.scores() == {"1": 50, "2": 50, "3": 0, "4": 100}


def test_teams_compare_a_turned_table_only_if_the_other_is_turned_too():
    event = started("head-to-head", 2, boards=1)
    event.board(1, 1, 420)
    event.board(2, 1, -50)
    assert first_match(event).result == "10-0"
    event.do("turn_table", table=1)
    assert first_match(event).result == "0-0"
    event.do("turn_table", table=2)
    assert first_match(event).result == "0-10"


def test_a_result_moves_to_the_right_board_and_is_scored_at_its_vulnerability():
    event = started("howell", 4)
    event.board(1, 1, "4S N =")
    event.do("move_board", table=1, board=1, to=2)
    assert results(event, 1) == [(None, None), ("4S N =", 620), (None, None)]

    event.board(1, 3, "3NT S -1")
    event.do("move_board", table=1, board=3, to=2)
    assert results(event, 1) == [(None, None), ("3NT S -1", -100), ("4S N =", 420)]


@pytest.mark.parametrize(("board", "to"), [(1, 1), (1, 9), (3, 1), (1, 2)])
def test_a_move_that_cannot_be_right_is_refused(board, to):
    event = started("howell", 4)
    event.board(1, 1, -50)  # North-South are vulnerable on board 2, where they cannot lose 50.

    assert "oard" in event.refused("move_board", table=1, board=board, to=to).detail


def test_a_phones_line_that_differs_waits_for_the_director_and_no_scorer_sees_it():
    event = started("howell", 4, boards=1)
    event.do("report_board", board=1, result="4S N = HK", who=TABLE_1)
    agreeing = event.do("report_board", board=1, result="4S N =", who=TABLE_1).said
    assert next_step(event.state).reported == []

    for _ in range(2):
        differing = event.do("report_board", board=1, result="4S N -1", who=TABLE_1).said
    assert agreeing[0].replace("=", "-1") == differing[0]
    (match,) = next_step(event.state).reported
    assert [(each.line, each.result) for each in match.reports] == [((1, 1), "4S N -1")]
    assert (match.contested, match.facts["recorded"]) == (True, ["4S N = HK"])
    assert "4S N" not in repr(round_view(visible(event.state, Audience(scorer=True))))

    event.do("correct_board", table=1, board=1, result="4S N -1", reason="Both pairs agree")
    assert next_step(event.state).reported == []


@pytest.mark.parametrize("preset", ["howell", "head-to-head"])
def test_taking_back_a_result_that_boards_gave_opens_the_match(preset):
    event = started(preset, 2, boards=2)
    event.fill()
    event.do("void_result", match="1.1", reason="Another table's sheet")

    assert (first_match(event).status, first_match(event).facts["lines_in"]) == ("pending", 0)


def at_half_time():
    event = started("round-robin-halves", 2, boards=2)
    event.do("record_result", match="1.1", result="5-12", half_time=True)
    event.do("record_result", match="1.1", result="12-5")
    return event


def test_totals_at_half_time_start_the_break_and_settle_nothing():
    event = at_half_time()

    assert (first_match(event).status, event.state.rounds[0].in_break) == ("pending", True)
    assert round_view(event.public()).matches[0].facts["half_time"] == [12, 5]
    event.do("continue_round")
    event.do("record_result", match="1.1", result="20-9")
    assert (first_match(event).result, first_match(event).facts["half_time"]) == ("20-9", [12, 5])


def test_totals_sent_in_the_break_are_the_half_time_score_without_saying_so():
    event = started("round-robin-halves", 2)
    event.do("end_segment")
    event.do("record_result", match="1.1", result="12-5")

    assert (first_match(event).status, first_match(event).facts["half_time"]) == ("pending", [12, 5])


def test_second_half_boards_add_to_typed_totals_until_the_first_halfs_boards_are_in():
    event = at_half_time()
    event.do("continue_round")
    event.board(1, 2, 620)
    event.board(2, 2, -100)
    assert first_match(event).result == "24-5"
    (term,) = event.state.rules.sport.working(Ranking(event.state).field, 1).terms
    assert [part.value for part in term.parts] == [7, 12]

    event.board(1, 1, 420)
    event.board(2, 1, 450)
    assert first_match(event).result == "12-1"


def test_typed_totals_cannot_contradict_a_first_half_of_boards_unless_they_are_the_whole_matchs():
    event = started("round-robin-halves", 2, boards=2)
    event.fill("pass")

    assert "give 0-0 at half time" in event.refused("record_result", match="1.1", result="3-0").detail
    event.do("record_result", match="1.1", result="3-0", half_time=False)
    assert first_match(event).status == "finished"


def test_a_table_is_told_where_its_pairs_play_the_second_half():
    event = Bridge("bridge-swiss-teams", 3, odd_field="triple")
    event.pair([["1", "2", "3"]])

    # North-South stay and East-West move: A-C, B-A and C-B, then A-B, B-C and C-A.
    seats = table_now(event.state, 1).next_seats
    assert [(each.pair.entrant, each.table, each.direction) for each in seats] == [("1", 1, "NS"), ("3", 2, "EW")]
