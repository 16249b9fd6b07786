import re
from collections import Counter

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.play import players_of
from tests.support.bridge import Bridge


def places(event):
    ranking = Ranking(event.state)
    return [(each.entrant, each.rank, ranking.field.cards[each.entrant].division) for each in ranking.places]


def assert_nobody_repeats(event):
    seats = [seat for number in range(len(event.state.rounds)) for seat in event.seats(number + 1)]
    assert max(Counter(frozenset(seat[1:3]) for seat in seats).values()) == 1
    assert max(Counter((pair, seat[3]) for seat in seats for pair in seat[1:3]).values()) == 1


def one_board(*results, preset="bridge-mitchell", **rules):
    event = Bridge(preset, 2 * len(results), boards=1, **rules)
    event.pair([[str(2 * table + 1), str(2 * table + 2)] for table in range(len(results))])
    for table, result in enumerate(results, 1):
        event.board(table, 1, result)
    return event


def test_a_pairs_score_is_its_percentage_and_equal_totals_share_a_place():
    event = one_board(420, 420, -50, winners=1)

    assert event.scores() == {"1": 75, "2": 25, "3": 75, "4": 25, "5": 0, "6": 100}
    assert [place[:2] for place in places(event)] == [(6, 1), (1, 2), (3, 2), (2, 4), (4, 4), (5, 6)]


def test_a_two_winner_mitchell_ranks_the_directions_apart():
    assert places(one_board(420, -50)) == [(1, 1, "NS"), (3, 2, "NS"), (4, 1, "EW"), (2, 2, "EW")]


def test_a_board_not_played_and_a_sit_out_cost_nothing():
    event = Bridge("bridge-howell", 7, boards=2)
    event.pair()
    event.board(1, 1, 420)
    event.board(1, 2, "not played")
    event.fill("pass")
    event.pair()

    assert event.scores()["1"] == 100


@pytest.mark.parametrize(
    ("rules", "north_south"),
    [({"scoring": "cross_imps"}, [3.6667, -6, 9, -6.6667]), ({"scoring": "butler"}, [4, -4, 8, -5])],
)
def test_imp_pairs_rank_by_their_imps(rules, north_south):
    assert list(one_board(-140, -460, 50, -490, **rules).scores().values())[::2] == north_south


def test_a_later_result_can_raise_an_earlier_average_plus():
    event = Bridge("bridge-howell", 4, boards=1)
    event.pair()
    event.board(1, 1, "A+/A-")
    event.board(2, 1, "pass")
    assert event.scores()["1"] == 60

    event.pair()
    event.board(1, 2, 620)
    event.board(2, 2, "pass")

    assert event.scores()["1"] == 100


def test_a_variable_average_in_swiss_pairs_looks_at_its_own_match_only():
    event = Bridge("bridge-swiss-pairs", 4, boards=1)
    event.pair([["1", "2"], ["3", "4"]])
    event.board(1, 1, 420)
    event.board(2, 1, "pass")
    event.pair([["1", "3"], ["2", "4"]])
    event.board(1, 2, "A+/A-")
    event.board(2, 2, "pass")

    assert event.scores()["1"] == 20 + 15


def test_swiss_pairs_turn_a_matchs_percentage_or_its_cross_imps_into_vps():
    assert list(one_board(420, 400, 400, 170, 140, -50, preset="bridge-swiss-pairs").scores().values())[::2] == [
        *(20, 18, 18, 5, 0, 0)
    ]
    # 11 IMPs over the root of 6 is 4 IMPs, which over one board is worth 14.18.
    assert one_board(-140, -460, 50, -490, preset="bridge-swiss-pairs", scoring="cross_imps").scores()["1"] == 14.18


def test_penalties_come_in_matchpoints_or_in_percentage_points():
    event = one_board(420, 420, -50)
    event.do("adjust_match", match="1.1", entrant="1", amount=-0.4, reason="A tenth of a top")
    event.do("adjust_score", entrant="3", points=2, round=0, reason="Carried over")

    assert (event.scores()["1"], event.scores()["3"]) == (65, 77)


def test_standings_after_a_round_leave_out_later_results_on_the_same_boards():
    event = Bridge("bridge-mitchell", 6, boards=1, travelling_boards=True)
    event.play_out()

    assert {card.score for card in Ranking(event.state, 1).field.cards.values()} == {5000}


@pytest.mark.parametrize("travelling", [False, True])
@pytest.mark.parametrize(("preset", "pairs"), [("howell", 4), ("howell", 9), ("mitchell", 8), ("mitchell", 9)])
def test_a_movement_is_played_out_with_no_opponent_or_board_twice(preset, pairs, travelling):
    event = Bridge(f"bridge-{preset}", pairs, boards=1, travelling_boards=travelling)
    event.play_out()

    tables = (pairs + 1) // 2
    assert len(event.state.rounds) == (2 * tables - 1 if preset == "howell" else tables)
    assert_nobody_repeats(event)
    assert event.refused("pair_round").code == "no_more_rounds"


def test_sections_move_apart_and_are_scored_as_one_field():
    event = one_board(420, 400, 170, 140, 110, sections=2)
    event.pair()

    assert list(event.scores().values())[::2] == [100, 75, 50, 25, 0]
    assert [seat[:3] for seat in event.seats()] == [(1, 1, 6), (2, 3, 2), (3, 5, 4), (4, 7, 10), (5, 9, 8)]


def test_a_howell_of_thirteen_tables_is_told_to_use_sections():
    assert "Set `sections` to 2" in Bridge("bridge-howell", 25).refused("pair_round").detail


@pytest.mark.parametrize(
    "table", [[[[3, 1, 2], [2, 4, 1]], [[3, 2, 3], [1, 4, 3]]], ["Rd,Table,NS,EW,Set", "1,1,3,1,B", "1,2,2,4,A"]]
)
def test_a_movement_may_be_loaded_from_a_table(table):
    event = Bridge("bridge-howell", 4, pairing="movement_table", movement_table=table)
    event.pair()

    assert event.seats() == [(1, 3, 1, 4, 6), (2, 2, 4, 1, 3)]


def test_the_opponents_of_a_pair_that_has_left_sit_out():
    event = Bridge("bridge-howell", 6, boards=1)
    event.play_round()
    event.do("withdraw", entrant="2")
    event.play_out()

    assert Counter(match.sides for match in event.state.matches.values() if match.status == "bye") == {
        (pair,): 1 for pair in (3, 4, 5, 6)
    }
    assert_nobody_repeats(event)


def test_a_swap_in_the_first_round_carries_through_the_movement():
    event = Bridge("bridge-howell", 8, boards=1, travelling_boards=True)
    event.do("pair_round")
    event.do("swap", entrants=["1", "6"])
    event.do("publish_round")
    event.play_out()

    assert_nobody_repeats(event)


def test_a_late_pair_fills_a_half_table_in_any_round():
    event = Bridge("bridge-mitchell", 9, boards=1, travelling_boards=True)
    event.play_round()
    resting = next(sides[0] for sides in event.pair() if len(sides) == 1)
    event.do("enter", entrant="10", name="Late")
    event.do("add_match", sides=[resting, "10"])
    event.play_out()

    assert event.seats(2)[-1] == (1, 1, 10, 2, 2)
    assert_nobody_repeats(event)


@pytest.mark.parametrize("preset", ["bridge-mitchell", "bridge-howell"])
def test_a_late_table_joins_during_round_one_and_no_later(preset):
    event = Bridge(preset, 6, boards=1)
    event.pair()
    event.do("add_table", ns="Ana & Bo", ew="Cy & Di")
    assert event.seats()[-1] == (4, 7, 8, 1, 1)
    event.play_round()

    assert event.refused("add_table").code == "no_room"
    event.play_out()
    assert_nobody_repeats(event)


def test_a_pair_too_late_for_a_full_movement_is_told_how_to_take_the_place_of_one_that_has_left():
    event = Bridge("bridge-howell", 6, boards=1)
    event.play_round()
    event.play_round()
    event.do("withdraw", entrant="3")

    refusal = event.refused("enter", name="Ana & Bo")
    assert re.findall("`(.+?)`", refusal.detail) == ["reinstate", "set_line_up"]

    event.do("reinstate", entrant="3")
    event.do("set_line_up", entrant="3", round=3, players=[{"name": "Ana"}, {"name": "Bo"}])
    assert any("3" in sides and len(sides) == 2 for sides in event.pair())
    assert [each.name for each in players_of(event.state, 3, 0, 3, 1)] == ["Ana", "Bo"]


def test_practice_is_one_unranked_round_at_named_tables_that_can_be_added_late():
    event = Bridge("bridge-practice", boards=32)
    event.do("add_table", name="Beginners")
    event.pair()
    event.board(1, 1, "pass")
    event.do("add_table", name="Window")

    assert event.seats() == [(1, 1, 2, 1, 32), (2, 3, 4, 1, 32)]
    assert event.state.rules.general.courts == ("Beginners", "Window")
    assert {rank for _, rank, _ in places(event)} == {None}


def test_practice_has_twenty_or_thirty_two_boards():
    with pytest.raises(Refused, match="20 or 32"):
        Bridge("bridge-practice", boards=24)


def test_a_file_without_round_numbers_can_be_given_as_one_round():
    event = Bridge("bridge-mitchell", 4, pairing="given", winners=2)
    meetings = [(1, "1", "2", 1), (2, "3", "4", 2), (1, "1", "4", 3), (2, "3", "2", 3)]
    matches = [
        {"sides": [ns, ew], "tables": [{"table": table, "ns": ns, "ew": ew, "boards": [board]}]}
        for table, ns, ew, board in meetings
    ]
    assert "Match 5 gives board 1 to table 1" in event.refused("seat_round", matches=[*matches, matches[0]]).detail
    event.send([{"type": "seat_round", "matches": matches}, {"type": "publish_round"}])
    event.board(1, 3, 400, imported=True)
    event.fill("pass")

    assert event.scores() == {"1": 75, "2": 75, "3": 25, "4": 25}


@pytest.mark.parametrize("change", [{"rounds": 3}, {"boards": 2}, {"sections": 2}, {"travelling_boards": False}])
def test_a_movement_under_way_cannot_become_one_that_began_differently(change):
    event = Bridge("bridge-mitchell", 8, boards=1, travelling_boards=True)
    event.pair()

    assert event.refused("change_rules", rules=change).code == "play_has_begun"


def test_a_howell_under_way_can_be_shortened():
    event = Bridge("bridge-howell", 8, boards=1, travelling_boards=True)
    event.play_round()
    event.do("change_rules", rules={"rounds": 3})
    event.play_out()

    assert len(event.state.rounds) == 3
