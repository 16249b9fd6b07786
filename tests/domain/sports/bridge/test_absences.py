"""Leavers, latecomers, no-shows and fouled boards. Expected values are the White Book's, or worked out by hand."""

import random

import pytest
from msgspec.structs import replace

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.audit.posted import discrepancy
from roundbook.projections.standings import standings
from tests.support.bridge import RESULTS, Bridge

FLAT = "3NT S ="
PAIRS_SCORINGS = ("matchpoints", "butler", "cross_imps")


def rows(play, after_round=None):
    return {row.entrant: row for row in standings(play.state, after_round).rows}


def match_of(play, entrant, number=None):
    return next(match for match in play.matches(number) if int(entrant) in match.sides)


def opponent(play, entrant, number=None):
    return str(next(side for side in match_of(play, entrant, number).sides if side != int(entrant)))


def no_show(play, entrant):
    match = match_of(play, entrant)
    play.do("record_result", match=match.id, result="-+" if match.sides[0] == int(entrant) else "+-")


def flat_rounds(play, count):
    for _ in range(count):
        play.pair()
        if play.owed():
            play.fill(FLAT)


def three_tops(**rules):
    """Round 1 of a seven-round Howell, in which pair 1 beats every other table on each of its boards."""
    play = Bridge("bridge-howell", 8, **rules)
    play.pair()
    play.fill("6NT S =", tables=[1])
    play.fill(FLAT)
    return play


@pytest.mark.parametrize("scoring", PAIRS_SCORINGS)
@pytest.mark.parametrize("how", ["withdraw", "marked absent", "forfeits", "not played"])
def test_a_pair_that_plays_3_of_21_boards_has_no_place_and_its_boards_are_cancelled(how, scoring):
    play = three_tops(scoring=scoring, travelling_boards=False)
    if how == "withdraw":
        play.do("withdraw", entrant="1")
    elif how == "marked absent":
        play.do("check_in", entrant="1", present=False)
    for _ in range(6):
        play.pair()
        if how == "forfeits":
            no_show(play, "1")
        elif how == "not played":
            play.do("mark_not_played", round=len(play.state.rounds), table=match_of(play, "1").table)
        play.fill(FLAT)
    table = rows(play)
    assert (table["1"].rank, table["1"].no_place, table["1"].no_place_label) == (None, "left_early", "left early")
    level = 50 if scoring == "matchpoints" else 0
    assert {(row.rank, row.score) for name, row in table.items() if name != "1"} == {(1, level)}
    assert rows(play, 1)["1"].rank == 1


@pytest.mark.parametrize(
    ("scoring", "plus", "level", "minus"),
    [("matchpoints", 50 + 10 / 7, 50, 50 - 30 / 7), ("butler", 9, 0, -27), ("cross_imps", 9, 0, -27)],
)
def test_after_half_scores_stand_a_forced_sit_out_is_average_plus_and_the_leaver_may_be_kept(
    scoring, plus, level, minus
):
    play = Bridge("bridge-howell", 8, scoring=scoring, travelling_boards=False)
    flat_rounds(play, 4)
    met = {opponent(play, "1", number) for number in (1, 2, 3, 4)}
    play.do("withdraw", entrant="1")
    flat_rounds(play, 3)
    assert rows(play)["1"].no_place == "left"
    others = {name: pytest.approx(level if name in met else plus, abs=0.005) for name in "2345678"}
    assert play.scores() == others | {"1": level}
    play.do("set_standing", entrant="1", standing="kept_in", reason="Taken ill")
    assert play.scores() == others | {"1": pytest.approx(minus, abs=0.005)}
    assert rows(play)["1"].rank == 8


@pytest.mark.parametrize("travelling", [False, True])
@pytest.mark.parametrize("scoring", PAIRS_SCORINGS)
def test_awards_equal_the_artificial_scores_that_a_director_would_enter(scoring, travelling):
    def evening(by_hand):
        play, chance = Bridge("bridge-howell", 8, scoring=scoring, travelling_boards=travelling), random.Random(4)
        results = {(table, board): chance.choice(RESULTS) for table in range(9) for board in range(22)}
        for number in range(1, 8):
            if number == 6 and not by_hand:
                play.do("withdraw", entrant="3")
                play.do("set_standing", entrant="3", standing="kept_in")
            play.pair()
            if number == 1 and not by_hand:
                no_show(play, "6")
            elif by_hand and number in (1, 6, 7):
                away = 6 if number == 1 else 3
                match = match_of(play, away)
                play.fill("A-/A+" if match.sides[0] == away else "A+/A-", tables=[match.table])
            for _, table, board in play.owed():
                play.board(table, board, results[table, board])
        return play.scores()

    assert evening(by_hand=False) == evening(by_hand=True)


def test_a_pair_that_leaves_in_the_middle_of_a_round_is_awarded_for_the_rest_of_it():
    play = Bridge("bridge-howell", 4, boards=4, scoring="butler", travelling_boards=False)
    flat_rounds(play, 2)
    play.pair()
    table, other = match_of(play, "1").table, opponent(play, "1")
    play.board(table, 9, FLAT)
    play.do("withdraw", entrant="1")
    play.do("mark_not_played", round=3, table=table)
    play.fill(FLAT)
    play.do("set_standing", entrant="1", standing="kept_in")
    assert (play.scores()["1"], play.scores()[other]) == (-9, 9)


def test_only_a_pair_that_played_half_can_be_kept_in():
    play = three_tops()
    play.do("withdraw", entrant="1")
    assert play.refused("set_standing", entrant="1", standing="kept_in").code == "played_too_little"


def test_going_home_with_nothing_left_to_play_costs_no_place():
    play = Bridge("bridge-howell", 5)
    flat_rounds(play, 4)
    rested = {match.sides[0] for number in range(1, 5) for match in play.matches(number) if len(match.sides) == 1}
    (last_to_rest,) = {1, 2, 3, 4, 5} - rested
    play.do("withdraw", entrant=str(last_to_rest))
    flat_rounds(play, 1)
    play.do("withdraw", entrant=str(min(rested)))
    assert {(row.rank, row.score) for row in rows(play).values()} == {(1, 50)}


def test_half_is_half_of_what_was_played_when_the_director_stops_early():
    play = Bridge("bridge-howell", 8)
    flat_rounds(play, 3)
    play.do("withdraw", entrant="1")
    flat_rounds(play, 1)
    assert rows(play)["1"].no_place == "left_early"
    play.do("finish")
    assert (rows(play)["1"].no_place, standings(play.state).status) == ("left", "final")
    assert discrepancy(play.history, play.state.publications[-1]) is None


def test_scores_stand_when_a_pair_leaves_between_sessions():
    play = Bridge("bridge-howell", 4, pairing="given", scoring="cross_imps")

    def seat(*meetings):
        tables = [
            {"sides": sides, "tables": [{"table": n, "ns": sides[0], "ew": sides[1], "boards": [1]}]}
            for n, sides in enumerate(meetings, 1)
        ]
        play.do("seat_round", matches=tables)
        play.do("publish_round")

    seat(["1", "2"], ["3", "4"])
    play.board(1, 1, 420)
    play.board(2, 1, 170)
    play.do("withdraw", entrant="1")
    for _ in range(2):
        seat(["2", "3"])
        play.fill(FLAT)
    assert (rows(play)["1"].no_place, play.scores()["2"]) == ("left", -6)


@pytest.mark.parametrize(("missed", "no_place"), [(2, None), (4, "late")])
def test_a_latecomer_keeps_its_standing_if_it_plays_half(missed, no_place):
    play = Bridge("bridge-howell", 7, scoring="butler", travelling_boards=False)
    flat_rounds(play, missed)
    assert set(play.scores().values()) == {0}
    waited = {str(match.sides[0]) for n in range(1, missed + 1) for match in play.matches(n) if len(match.sides) == 1}
    play.do("enter", entrant="8", name="Late")
    flat_rounds(play, 7 - missed)
    assert rows(play)["8"].no_place == no_place
    awarded = {"8": -9 * missed} | dict.fromkeys(waited, 9) if no_place is None else {}
    assert play.scores() == dict.fromkeys("12345678", 0) | awarded


def test_results_against_a_stand_by_stand_even_if_it_leaves():
    play = three_tops()
    before = play.scores()
    play.do("set_standing", entrant="1", standing="stand_by")
    play.do("withdraw", entrant="1")
    assert (rows(play)["1"].no_place, play.scores()) == ("stand_by", before)


def test_a_stand_by_in_a_swiss_of_any_sport_is_paired_by_score():
    play = Bridge("chess-monrad", 8)
    play.do("set_standing", entrant="1", standing="stand_by")
    first = play.pair()
    play.results(*("0-1" if black == "1" else "1-0" for _, black in first))
    scores = play.scores()
    assert (rows(play)["1"].rank, scores["1"]) == (None, 1)
    assert all(scores[white] == scores[black] for white, black in play.pair())


@pytest.mark.parametrize(
    ("preset", "rules", "came", "stayed_away"),
    [
        ("bridge-swiss-teams", {}, 14.39, 5.61),
        ("bridge-swiss-teams", {"vp_scale": "discrete"}, 14, 6),
        ("bridge-swiss-teams", {"victory_points": False, "boards": 7}, 12, -12),
        ("bridge-swiss-teams", {"scoring": "board_a_match"}, 8.8, 7.2),
        ("bridge-swiss-teams", {"forfeit_vps": 12}, 12, 0),
        ("bridge-round-robin", {}, 14.39, 5.61),
        ("bridge-head-to-head", {"boards": 8}, 14.39, 5.61),
        ("bridge-swiss-pairs", {}, 14, 6),
        ("bridge-swiss-pairs", {"scoring": "cross_imps"}, 14.39, 5.61),
        ("bridge-swiss-pairs", {"victory_points": False}, 55, 45),
        ("bridge-howell", {}, 60, 40),
        ("bridge-mitchell", {"scoring": "butler"}, 9, -9),
    ],
)
def test_a_no_show(preset, rules, came, stayed_away):
    play = Bridge(preset, 6, **rules)
    play.pair()
    no_show(play, "1")
    play.fill(FLAT)
    assert (play.scores()[opponent(play, "1")], play.scores()["1"]) == (came, stayed_away)


def test_a_swiss_keeps_a_leavers_results_and_awards_a_latecomer_the_matches_that_it_missed():
    play = Bridge("bridge-swiss-teams", 6, rounds=4)
    flat_rounds(play, 1)
    play.do("withdraw", entrant="1")
    play.do("enter", entrant="7", name="Late")
    flat_rounds(play, 3)
    assert play.scores() == dict.fromkeys("23456", 40) | {"1": 10, "7": 35.61}
    assert [name for name, row in rows(play).items() if row.rank is None] == ["1"]


@pytest.mark.parametrize(("worth", "percent"), [("half", 87.5), ("full", 100), ("zero", 100)])
def test_a_sit_out_at_average_counts_as_boards_at_50_per_cent(worth, percent):
    """Pair 1 has tops on nine boards. Average-plus rises to that, and a sit-out for nothing is three boards fewer."""
    play = Bridge("bridge-howell", 8, rounds=4, travelling_boards=False)
    for _ in range(3):
        play.pair()
        match = match_of(play, "1")
        play.fill("6NT S =" if match.sides[0] == 1 else "6NT W =", tables=[match.table])
        play.fill(FLAT)
    play.do("request_bye", entrant="1", worth=worth)
    flat_rounds(play, 1)
    assert play.scores()["1"] == percent


def round_robin(played, margin, **rules):
    """Six teams. Team 1 wins each of its matches by `margin` and then leaves; every other match is drawn."""
    play = Bridge("bridge-round-robin", 6, **rules)
    for number in range(5):
        if number == played:
            play.do("withdraw", entrant="1")
        play.pair()
        for match in play.state.open_matches():
            imps = [50 + margin * (side == 1) for side in match.sides]
            play.do("record_result", match=match.id, result=f"{imps[0]}-{imps[1]}")
    return play


def test_a_team_that_leaves_an_all_play_all_before_half_is_struck_out():
    table = rows(round_robin(2, 10))
    assert (table.pop("1").no_place, {row.score for row in table.values()}) == ("left_early", {40})
    kept = rows(round_robin(2, 10, leavers="keep"))["1"]
    assert (kept.rank, kept.score) == (6, pytest.approx(2 * 13.78 + 3 * 5.61))


@pytest.mark.parametrize(("margin", "each", "award"), [(10, 13.78, 12), (-10, 6.22, 13.78)])
def test_after_half_the_opponents_get_the_best_of_60_per_cent_and_the_converse(margin, each, award):
    play = round_robin(3, margin)
    assert (play.scores()[opponent(play, "1", 5)], rows(play)["1"].no_place) == (40 + award, "left")
    assert play.scores()[opponent(play, "1", 1)] == pytest.approx(60 - each)
    play.do("set_standing", entrant="1", standing="kept_in")
    assert play.scores()["1"] == pytest.approx(3 * each + 2 * (20 - award))


def test_a_team_that_joins_an_all_play_all_too_late_to_play_half_has_no_place():
    play = Bridge("bridge-round-robin", 5, boards=1)
    flat_rounds(play, 4)
    play.do("enter", entrant="6", name="Late")
    flat_rounds(play, 1)
    play.do("finish")
    assert {name: row.no_place for name, row in rows(play).items() if not row.rank} == {"6": "late"}


def test_after_half_an_opponent_gets_its_own_average_if_that_is_best():
    play = round_robin(4, 0)
    last = opponent(play, "1", 5)
    for number in range(1, 5):
        match = match_of(play, last, number)
        result = "10-0" if match.sides[0] == int(last) else "0-10"
        play.do("correct_result", match=match.id, result=result, reason="Misread")
    assert play.scores()[last] == pytest.approx(5 * 13.78)


@pytest.mark.parametrize(("scoring", "award"), [("matchpoints", 60), ("butler", 3), ("cross_imps", 3)])
def test_a_board_fouled_at_one_table_is_average_plus_there(scoring, award):
    play = Bridge("bridge-mitchell", 8, boards=1, scoring=scoring, travelling_boards=False)
    play.pair()
    play.board(1, 1, "7NT S =")
    play.fill(FLAT)
    play.do("foul_board", board=1, tables=[1])
    assert play.scores() == dict.fromkeys("345678", 50 if scoring == "matchpoints" else 0) | {"1": award, "2": award}


def test_a_fouled_board_at_teams_is_average_plus_for_both():
    play = Bridge("bridge-head-to-head", 2, victory_points=False)
    flat_rounds(play, 1)
    play.do("foul_board", board=1, tables=[1])
    assert play.scores() == {"1": 3, "2": 3}


@pytest.mark.parametrize(("rules", "score"), [({}, 18), ({"scale_imps": False}, 12)])
def test_imp_totals_are_scaled_to_the_same_number_of_boards(rules, score):
    """Pair 1 gains 6 IMPs on each of two boards, and does not play the third."""
    play = Bridge("bridge-howell", 8, scoring="butler", travelling_boards=False, **rules)
    play.pair()
    for board, result in ((1, "4S N ="), (2, "3S N +1"), (3, "not played")):
        play.board(1, board, result)
    for table in (2, 3, 4):
        for board, result in ((1, "2S N +2"), (2, "1NT E ="), (3, FLAT)):
            play.board(table, board, result)
    assert play.scores()["1"] == score


def test_a_tournament_recorded_before_these_rules_ranks_as_it_did():
    play = three_tops(travelling_boards=False)
    play.do("withdraw", entrant="1")
    play.pair()
    no_show(play, next(str(match.sides[0]) for match in play.matches() if match.open))
    newer = ("absences", "lone_fouls", "scale_imps")
    old = {key: value for key, value in play.state.rules.document.items() if key not in newer} | {"forfeit_vps": 12}
    table = standings(replace(play.state, rules=RULEBOOK.recorded_rules(old))).rows
    assert (table[0].entrant, table[0].rank, table[0].score) == ("1", 1, 100)
    assert sorted(round(row.score, 2) for row in table) == [0, 33.33, 33.33, 33.33, 66.67, 66.67, 66.67, 100]


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("bridge-howell", {}),
        ("bridge-howell", {"victory_points": True}),
        ("bridge-howell", {"pairing": "round_robin"}),
        ("bridge-mitchell", {"scoring": "butler"}),
        ("bridge-swiss-pairs", {"rounds": 4, "boards": 2}),
        ("bridge-swiss-teams", {"rounds": 3, "boards": 2, "odd_field": "triple"}),
        ("bridge-round-robin", {"boards": 2, "scoring": "board_a_match"}),
        ("bridge-big-teams", {"boards": 2, "halves": False, "rounds": 4}),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_whoever_comes_and_goes_the_working_adds_up_and_a_missing_place_has_a_reason(preset, rules, seed):
    chance = random.Random(seed)
    play = Bridge(preset, 7 + seed % 2, seed, **rules)
    for number in range(4):
        if number and chance.random() < 0.5:
            play.do("withdraw", entrant=str(chance.randint(1, 7)))
        play.pair()
        play.do("record_result", match=play.state.open_matches()[0].id, result=chance.choice(["+-", "-+", "--"]))
        play.fill()
        if len(play.state.rounds) == play.state.rules.pairing.total_rounds(play.state):
            break
    for state in (play.state, play.public()):
        for after_round in (2, None):
            ranking = Ranking(state, after_round)
            for number, card in ranking.field.cards.items():
                working = state.rules.sport.working(ranking.field, number)
                assert sum(term.value for term in working.terms if term.counted) == card.score
                assert (ranking.place_of(number).rank is None) == (card.no_place is not None)
