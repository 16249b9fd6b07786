import re
from itertools import combinations

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge.play import players_of
from roundbook.domain.sports.bridge.teams.triples import triples_played
from roundbook.projections.overview import next_step
from roundbook.service.formats import registry
from tests.support.bridge import Bridge
from tests.support.needs import real_file


def match_of_two(**rules):
    event = Bridge("bridge-head-to-head", 2, **{"boards": 8} | rules)
    event.pair()
    return event


def triple_of(event):
    return sorted({side for match in event.matches() if match.group for side in match.sides})


def test_a_match_is_played_at_both_home_tables_and_finishes_with_its_last_line():
    event = match_of_two()
    assert event.seats() == [(1, "1/1", "2/2", 1, 8), (2, "2/1", "1/2", 1, 8)]

    event.board(1, 1, "4S N =")
    event.board(2, 1, "4S N -1")
    assert (event.matches()[0].status, event.scores()) == ("pending", {"1": 13.78, "2": 6.22})
    event.fill("pass")

    assert (event.matches()[0].status, event.matches()[0].result) == ("finished", "10-0")


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        ({}, [13.78, 6.22]),
        ({"vp_scale": "discrete"}, [14, 6]),
        ({"vp_scale": "table", "vp_table": [[0, 15], [3, 16], [10, 25, 4]]}, [25, 4]),
        ({"victory_points": False}, [10, -10]),
    ],
)
def test_a_match_may_be_entered_as_its_imp_totals(rules, scores):
    event = match_of_two(**rules)
    event.results("31-21")

    assert list(event.scores().values()) == scores


def test_totals_that_the_boards_cannot_hold_are_refused():
    assert "at most 192 IMPs" in match_of_two().refused("record_result", match="1.1", result="190-21").detail


def test_totals_prevail_over_lines_until_they_are_voided():
    event = match_of_two()
    event.fill("pass")
    event.do("correct_result", match="1.1", result="10-0", reason="Ruling")
    assert event.scores()["1"] == 13.78

    event.do("void_result", match="1.1", reason="Overturned")

    assert (event.matches()[0].result, event.scores()["1"]) == ("0-0", 10)


def test_clearing_a_line_opens_its_match_again():
    event = match_of_two()
    event.fill("pass")
    event.do("clear_board", table=2, board=5)

    assert (event.matches()[0].status, event.matches()[0].result, event.owed()) == ("pending", None, [(1, 2, 5)])


def test_average_plus_to_both_sides_makes_the_vps_exceed_twenty():
    event = match_of_two(vp_scale="discrete")
    event.board(1, 1, "A+/A+")
    event.fill("pass")

    assert event.scores() == {"1": 11, "2": 11}


def test_a_board_fouled_at_one_table_may_be_left_without_an_award():
    event = match_of_two(lone_fouls="compared")
    event.board(1, 1, 420)
    event.fill("pass")
    event.do("foul_board", board=1, tables=[2])

    assert (event.matches()[0].result, event.scores()["1"]) == ("0-0", 10)


def test_penalties_in_imps_come_before_the_scale_and_those_in_vps_after_it():
    event = match_of_two(vp_scale="discrete")
    event.results("20-10")
    event.do("adjust_match", match="1.1", entrant="1", amount=-3, reason="Late")
    assert event.scores() == {"1": 13, "2": 6}

    event.do("adjust_match", match="1.1", entrant="2", amount=10, both_sides=True, reason="Carried over")
    event.do("adjust_score", entrant="2", points=-0.5, reason="Phone")

    assert event.scores() == {"1": 9, "2": 9.5}


def test_stated_vps_stand_whatever_the_scale_says():
    event = match_of_two()
    event.results("20-10")
    event.do("state_vps", match="1.1", vps=[17, 3])

    assert event.scores() == {"1": 17, "2": 3}


def test_a_second_desk_does_not_overwrite_stated_vps_unseen():
    event = match_of_two()
    event.results("20-10")
    for _ in range(2):  # Two desks that agree are in no conflict.
        event.do("state_vps", match="1.1", vps=[16.5, 3.5], replaces={"vps": None})

    for vps in ([10, 10], None):
        refusal = event.refused("state_vps", match="1.1", vps=vps, replaces={"vps": [12, 8]})
        assert (refusal.code, "16.5, 3.5" in refusal.detail) == ("changed_meanwhile", True)
    event.do("state_vps", match="1.1", vps=[10, 10], replaces={"vps": [16.5, 3.5]})

    assert event.scores() == {"1": 10, "2": 10}


@pytest.mark.parametrize("preset", ["bridge-head-to-head", "bridge-round-robin", "bridge-swiss-teams"])
def test_board_a_match_gives_two_one_or_nothing_in_every_movement(preset):
    event = Bridge(preset, 2, scoring="board_a_match", boards=3)
    event.pair()
    event.board(1, 1, 430)
    event.board(2, 1, 420)
    event.fill("pass")

    assert event.scores() == {"1": 4, "2": 2}


@pytest.mark.parametrize("preset", ["bridge-swiss-teams", "bridge-round-robin", "bridge-swiss-pairs"])
@pytest.mark.parametrize(("rules", "vps"), [({}, 12), ({"sit_out_vps": 10.5}, 10.5)])
def test_a_sit_out_scores_twelve_vps_unless_set_otherwise(preset, rules, vps):
    event = Bridge(preset, 3, **rules)
    (resting,) = event.pair()[-1]

    assert event.scores()[resting] == vps


def test_a_team_that_leaves_a_round_robin_may_keep_its_results_and_forfeit_the_rest():
    event = Bridge("bridge-round-robin", 4, boards=2, leavers="keep", forfeit_vps=12)
    event.play_round("pass")
    event.do("withdraw", entrant="4")
    event.play_round("pass")
    event.play_round("pass")

    assert event.scores() == {"1": 30, "2": 32, "3": 32, "4": 10}


def test_ties_are_split_by_the_criteria_in_their_order():
    def order(tiebreaks):
        event = Bridge("bridge-head-to-head", 4, vp_scale="discrete", boards=8, tiebreaks=tiebreaks)
        event.pair()
        event.results("42-30", "11-1")
        return event.order()[:2]

    assert (order(["imp_difference", "imp_quotient"]), order(["imp_quotient"])) == (["1", "3"], ["3", "1"])


def test_board_numbers_run_on_or_start_again_with_each_session():
    event = Bridge("bridge-round-robin", 4, boards=4, rounds_per_session=2)
    event.play_out()

    assert [event.seats(number)[0][3:] for number in (1, 2, 3)] == [(1, 4), (5, 8), (1, 4)]


def test_a_round_robin_may_be_published_ahead_and_played_over_several_days():
    event = Bridge("bridge-round-robin", 4, boards=1)
    for _ in range(3):
        event.pair()
    event.board(1, 3, "pass")
    event.board(1, 1, "pass")

    assert event.owed(tables=[1]) == [(2, 1, 2)]


def test_after_a_swap_in_the_draft_each_team_is_still_at_its_home_table():
    event = Bridge("bridge-swiss-teams", 4)
    event.do("pair_round", matches=[["1", "2"], ["3", "4"]])
    event.do("swap", entrants=["2", "3"])
    event.do("publish_round")

    assert [seat[:3] for seat in event.seats()[:2]] == [(1, "1/1", "3/2"), (3, "3/1", "1/2")]


def test_a_line_up_holds_until_the_next_and_a_substitute_for_one_round():
    event = Bridge("bridge-round-robin", 4)
    for names, fields in ((["Ana", "Bo"], {}), (["Ana", "Cy"], {"round": 2, "half": 2, "substitute": True})):
        event.do("set_line_up", entrant="1", pair=2, players=[{"name": name} for name in names], **fields)

    sat = [players_of(event.state, 1, 2, *when)[1].name for when in ((1, 1), (2, 1), (2, 2), (3, 1))]
    assert sat == ["Bo", "Bo", "Cy", "Bo"]


def test_totals_in_imps_cannot_be_rescored_as_board_a_match():
    event = match_of_two()
    event.results("9-7")

    assert "was entered as IMPs" in event.refused("change_rules", rules={"scoring": "board_a_match"}).detail


def test_a_match_entered_by_boards_takes_its_result_from_the_scoring_in_force():
    event = match_of_two(boards=2)
    event.board(1, 1, 420)
    event.fill("pass")
    event.do("change_rules", rules={"scoring": "board_a_match"})

    assert event.matches()[0].result == "3-1"


def test_head_to_head_opponents_stay_as_round_one_had_them():
    event = Bridge("bridge-head-to-head", 4, rounds=2)
    event.pair([["1", "4"], ["3", "2"]])

    assert event.pair() == [("1", "4"), ("3", "2")]


class TestHalves:
    def test_the_odd_board_goes_to_the_first_half_and_pairs_keep_their_opponents(self):
        event = Bridge("bridge-round-robin-halves", 2, boards=9)
        event.pair()

        assert event.seats() == [
            *[(1, "1/1", "2/2", 1, 5), (2, "2/1", "1/2", 1, 5)],
            *[(1, "1/1", "2/2", 6, 9), (2, "2/1", "1/2", 6, 9)],
        ]

    def test_everyone_waits_after_the_first_half_until_the_director_continues(self):
        event = Bridge("bridge-round-robin-halves", 4, boards=4)
        event.pair()
        event.fill()
        assert (event.state.rounds[0].label, event.state.rounds[0].in_break) == ("R1a", True)
        assert event.refused("record_board", table=1, board=3, result="pass").code == "half_not_started"

        event.do("continue_round")
        event.fill()

        assert (event.state.rounds[0].label, event.state.open_matches()) == ("R1b", [])

    def test_with_two_rounds_pairs_may_meet_the_other_opposing_pair(self):
        event = Bridge("bridge-round-robin-halves", 2, boards=4, rounds=2, cycles=2, second_half="other_pair")
        event.pair()

        assert event.seats()[2:] == [(1, "1/1", "2/1", 3, 4), (2, "2/2", "1/2", 3, 4)]

    def test_the_other_pair_is_refused_with_three_rounds(self):
        with pytest.raises(Refused, match="exactly 2 rounds in halves, and this event has 3"):
            Bridge("bridge-round-robin-halves", rounds=3, second_half="other_pair")


class TestTriples:
    def test_north_south_stay_and_east_west_move_with_a_third_half_set(self):
        event = Bridge("bridge-swiss-teams", 3, odd_field="triple")
        event.pair()

        first, second = event.seats()[::2], event.seats()[1::2]
        assert sorted(first) == [(1, "1/1", "3/2", 9, 12), (2, "2/1", "1/2", 1, 4), (3, "3/1", "2/2", 5, 8)]
        assert sorted(second) == [(1, "1/1", "2/2", 1, 4), (2, "2/1", "3/2", 5, 8), (3, "3/1", "1/2", 9, 12)]
        assert event.state.rounds[0].segments == 1

    @pytest.mark.parametrize(
        ("boards", "numbers"),
        [
            (8, [{(1, 8), (1, 4), (5, 8), (9, 12)}, {(13, 20), (13, 16), (17, 20), (21, 24)}]),
            (7, [{(1, 7), (1, 3), (4, 6), (8, 10)}, {(11, 17), (11, 13), (14, 16), (18, 20)}]),
        ],
    )
    def test_the_whole_field_skips_the_extra_half_set(self, boards, numbers):
        event = Bridge("bridge-swiss-teams", 7, odd_field="triple", boards=boards)
        event.play_round()
        event.pair()

        assert [{seat[3:] for seat in event.seats(number)} for number in (1, 2)] == numbers

    @pytest.mark.parametrize(("scale", "vps"), [("continuous", (12.19, 7.81, 10)), ("discrete", (12, 8, 10))])
    def test_each_half_match_is_worth_ten_vps(self, scale, vps):
        event = Bridge("bridge-swiss-teams", 3, odd_field="triple", vp_scale=scale)
        event.pair()
        event.results("6-0", "0-0", "0-0")

        assert tuple(event.scores().values()) == vps

    def test_the_draft_says_that_the_three_lowest_play_it(self):
        event = Bridge("bridge-swiss-teams", 7, odd_field="triple")
        said = event.do("pair_round").said[0]

        assert "Player 5, Player 6 and Player 7 play a triple" in said

    def test_a_lower_team_is_passed_over_to_avoid_a_rematch_or_a_second_triple(self):
        event = Bridge("bridge-swiss-teams", 9, odd_field="triple")
        event.pair([["1", "2"], ["3", "4"], ["5", "6"], ["7", "8", "9"]])
        event.results("3-0", "2-0", "1-0", "30-0", "30-0", "0-30")
        event.pair()

        assert triple_of(event) == [2, 4, 6]
        assert "{9} has had a triple" in str(event.matches()[-1].reason)

    @pytest.mark.parametrize("seed", range(4))
    def test_nobody_meets_twice_or_has_two_triples_while_that_can_be_avoided(self, seed):
        event = Bridge("bridge-swiss-teams", 21, seed=seed, odd_field="triple", boards=2, rounds=4)
        event.play_out()

        meetings = [frozenset(match.sides) for match in event.state.matches.values()]
        assert len(set(meetings)) == len(meetings) == 4 * 12
        assert max(map(triples_played, event.state.rules.sport.score(event.state, 4).cards.values())) == 1

    def test_triples_are_refused_in_a_round_robin(self):
        with pytest.raises(Refused, match="Triples are for Swiss teams"):
            Bridge("bridge-round-robin", odd_field="triple")


class TestBigTeams:
    def from_config(self, **rules):
        event = Bridge("bridge-big-teams", **rules)
        text = real_file("bridge/teams-of-8.json").read_text(encoding="utf-8")
        event.do("load_big_teams", config=text.replace(" ", "\u00a0"))
        return event

    def test_the_config_file_names_the_teams_and_the_compass_switch_carries_over(self):
        event = self.from_config(boards=10)
        event.play_out()

        assert [each.person.name for each in event.state.roster()] == ["Home", "Away"]
        assert [seat[1:] for number in (1, 2) for seat in event.seats(number) if seat[0] == 1] == [
            ("1/1", "2/2", 1, 5),
            ("1/1", "2/1", 6, 10),
            ("1/1", "2/3", 11, 15),
            ("1/1", "2/4", 16, 20),
        ]

    @pytest.mark.parametrize(("scoring", "imps"), [("ximps", 9), ("imps", 2), ("agg", 7)])
    def test_a_board_is_scored_over_all_four_tables(self, scoring, imps):
        event = Bridge("bridge-big-teams", 2, big_team_scoring=scoring, victory_points=False)
        event.pair()
        for table, score in ((1, 620), (3, 170), (2, -100), (4, 620)):
            event.board(table, 2, score)

        assert event.scores() == {"1": imps, "2": -imps}

    @pytest.mark.parametrize(("rules", "vps"), [({}, 13.78), ({"vp_board_factor": 1}, 15)])
    def test_teams_of_eight_take_vps_from_the_scale_for_twice_the_boards(self, rules, vps):
        event = Bridge("bridge-big-teams", 2, boards=16, **rules)
        event.pair()
        event.results("20-0")

        assert event.scores()["1"] == vps

    @pytest.mark.parametrize(("teams", "size"), [(2, 8), (2, 12), (2, 16), (2, 20), (3, 8), (4, 12)])
    def test_every_pair_meets_every_opposing_pair_once(self, teams, size):
        event = Bridge("bridge-big-teams", teams, big_team_size=size, boards=2)
        event.play_out()

        met = [seat[1:3] for number in range(len(event.state.rounds)) for seat in event.seats(number + 1)]
        pairs = [f"{team + 1}/{pair + 1}" for team in range(teams) for pair in range(size // 2)]
        opposing = [sorted(two) for two in combinations(pairs, 2) if two[0][0] != two[1][0]]
        assert sorted(map(sorted, met)) == sorted(opposing)

    def test_fours_of_one_team_may_meet_different_teams_in_a_round(self):
        event = Bridge("bridge-big-teams", 3, boards=2, match_assignments=[[2, 1, 4, 3, 6, 5]])

        assert event.pair() == [("1", "2"), ("1", "3"), ("2", "3")]
        assert sorted({seat[0] for seat in event.seats()}) == [1, 2, 3, 4, 5, 6]

    def test_without_a_break_the_pairs_still_change_direction(self):
        event = Bridge("bridge-big-teams", 2, boards=4, halves=False)
        event.pair()

        assert [seat[2:] for seat in event.seats() if seat[0] == 1] == [("2/2", 1, 2), ("2/1", 3, 4)]
        assert len(event.owed()) == 16

    def test_asymmetric_assignments_are_refused_by_row(self):
        with pytest.raises(Refused, match="Row 2 of match_assignments is not symmetric"):
            Bridge("bridge-big-teams", match_assignments=[[2, 1, 4, 3], [2, 3, 4, 1]])


def test_a_sit_out_can_be_given_other_victory_points():
    event = Bridge("bridge-swiss-teams", 3)
    event.pair()
    free = next(match for match in event.matches() if match.status == "bye")
    assert event.do("state_vps", match=free.id, vps=[9]).said[0].endswith("is worth 9 VPs.")
    assert event.state.rules.sport.score(event.state, 1).cards[free.sides[0]].score == 900


def test_a_knockout_is_seated_by_its_draw_alone():
    event = Bridge("bridge-knockout", 4)
    event.pair()
    assert event.refused("seat_round", matches=[{"sides": ["1"]}]).code == "fixed_by_the_draw"


@pytest.mark.parametrize("remedy", ["correct_result", "adjust_score"])
def test_the_director_is_reminded_of_an_upheld_dispute_until_it_has_a_remedy(remedy):
    event = Bridge("bridge-swiss-teams", 2)
    event.pair()
    event.do("record_result", match="1.1", result="3-1")
    event.do("lodge_dispute", match="1.1", grounds="It was 13-1")
    assert not next_step(event.state).reminders
    event.do("decide_dispute", dispute=1, upheld=True, reasons="So it was")
    assert next_step(event.state).reminders[0].startswith("Dispute 1 was upheld, but match 1.1")
    fields = {"match": "1.1", "result": "13-1"} if remedy == "correct_result" else {"entrant": "1", "points": 2}
    event.do(remedy, reason="Dispute 1", **fields)
    assert not next_step(event.state).reminders


def test_usebio_counts_each_half_match_of_a_triple_as_half_a_win():
    event = Bridge("bridge-swiss-teams", 3, odd_field="triple")
    event.pair()
    for match in event.matches():
        event.do("record_result", match=match.id, result="9-0" if match.sides[0] < match.sides[1] else "0-9")
    written = registry.write(event.state, "usebio").content.decode()
    assert re.findall("<WINS_OR_DRAWS>(.*?)<", written) == ["1", "0.5", "0"]
