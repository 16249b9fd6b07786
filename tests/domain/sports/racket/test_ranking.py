"""The worked examples of the racket Swiss, and what unplayed and unfinished matches are worth."""

from itertools import pairwise

import pytest

from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.rounds import round_view
from roundbook.projections.standings import standings
from tests.support.playing import Play

SEVEN = [
    {"AD": "21-10 12-21 21-9", "BE": "21-10 9-21 21-7", "CF": "21-14 21-5", "G": None},
    {"CG": "21-5 13-21 21-9", "BA": "21-13 19-21 21-18", "ED": "21-13 16-21 21-12", "F": None},
    {"CB": "21-18 16-21 21-18", "GA": "8-21 11-7 second retired", "FE": "21-13 21-19", "D": None},
]


def played(rounds, preset="badminton-swiss", **rules):
    play = Play(preset, sorted("".join(rounds[0])), **rules)
    for matches in rounds:
        play.pair([list(sides) for sides in matches])
        play.results(*(result for result in matches.values() if result))
    return play


def table(play):
    """Match points, Buchholz, game difference and point difference, in the order of the table."""
    keys = ("buchholz", "game_difference", "point_difference")
    return {row.entrant: (row.score, *(row.tiebreaks[key] for key in keys)) for row in standings(play.state).rows}


def order(play):
    return "".join(play.order())


def working(play, key, entrant):
    ranking, number = Ranking(play.state), play.state.entrant(entrant).number
    criterion = next(each for each in ranking.criteria if each.key == key)
    tie = next((group for group in ranking.ties_before(criterion) if number in group), [number])
    return criterion.working(ranking.field, number, tie)


def test_seven_players_rank_by_match_points_buchholz_games_and_points():
    assert list(table(played(SEVEN)).items()) == [
        ("C", (3, 6, 4, 44)),
        ("B", (2, 5, 1, 21)),
        ("G", (2, 4, 2, 2)),
        ("F", (2, 4, 2, -13)),
        ("A", (1, 5, -1, -17)),
        ("E", (1, 5, -2, -11)),
        ("D", (1, 2, 0, -26)),
    ]


def test_each_place_is_decided_by_the_first_criterion_that_differs():
    ranking = Ranking(played(SEVEN).state)
    numbers = [place.entrant for place in ranking.places]

    deciding = [ranking.steps(above, below)[-1].criterion.key for above, below in pairwise(numbers)]

    assert deciding == ["score", "buchholz", "point_difference", "score", "game_difference", "buchholz"]


def test_a_retirement_counted_as_played_can_favour_the_one_who_quit():
    play = played(SEVEN, retirement="as_played")

    assert order(play) == "CBFGAED"
    assert (table(play)["G"][2:], table(play)["A"][2:]) == ((0, -29), (1, 14))


def test_a_bye_can_add_own_match_points_to_buchholz():
    play = played(SEVEN, buchholz_bye="own")

    assert order(play) == "CGFBAED"
    assert [table(play)[each][1] for each in "GFBD"] == [6, 6, 5, 3]


@pytest.mark.parametrize(("credit", "column", "expected"), [("full", 3, [44, 29, 16]), ("none", 2, [0, 0, -2])])
def test_the_credit_for_a_bye_is_a_setting(credit, column, expected):
    play = played(SEVEN, bye_credit=credit)

    assert order(play) == "CBGFAED"
    assert [table(play)[each][column] for each in "GFD"] == expected


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, "C 7/14, B 5/14, G 5/10, E 4/13, F 4/11, D 4/7, A 3/14"),
        ({"one_sided_by": "margin"}, "C 6/15, B 5/13, F 5/10, G 5/9, E 4/14, D 4/7, A 3/14"),
    ],
)
def test_three_two_one_nil_under_both_readings_of_its_threshold(rules, expected):
    rows = table(played(SEVEN, match_points="3-2-1-0", **rules))

    assert ", ".join(f"{name} {row[0]}/{row[1]}" for name, row in rows.items()) == expected


@pytest.mark.parametrize(
    ("result", "by_losers_score", "by_margin"), [("21-6", 3, 3), ("21-7", 3, 2), ("21-14", 3, 2), ("21-15", 2, 2)]
)
def test_the_two_readings_differ_from_21_7_to_21_14(result, by_losers_score, by_margin):
    for reading, points in (("loser_score", by_losers_score), ("margin", by_margin)):
        rows = table(played([{"AB": result}], best_of=1, match_points="3-2-1-0", one_sided_by=reading))

        assert (rows["A"][0], rows["B"][0]) == (points, 3 - points)


def test_two_points_a_win_doubles_match_points_and_buchholz_and_keeps_the_order():
    doubled = [(name, (2 * row[0], 2 * row[1], *row[2:])) for name, row in table(played(SEVEN)).items()]

    assert list(table(played(SEVEN, match_points="2/0")).items()) == doubled


@pytest.mark.parametrize(
    ("result", "points"), [("11-0 11-0 11-0", [2, 1]), ("+-", [2, 0]), ("11-0 3-1 first retired", [0, 2])]
)
def test_a_table_tennis_group_pays_one_for_a_played_loss_only(result, points):
    play = played([{"AB": result}], "table-tennis-swiss", match_points="2-1-0")

    assert round_view(play.state).matches[0].points == points


@pytest.mark.parametrize(
    ("unit", "margin", "result", "points"),
    [
        ("games", 2, "19-21 19-21", [0, 1.5]),
        ("games", 2, "21-0 19-21 21-0", [1, 0]),
        ("points", 20, "21-11 21-11", [1.5, 0]),
        ("points", 20, "21-11 21-12", [1, 0]),
        ("points", 20, "21-0 second retired", [1, 0]),
    ],
)
def test_a_bonus_goes_to_whoever_plays_out_a_win_by_the_margin(unit, margin, result, points):
    play = played([{"AB": result}], bonus_points=0.5, bonus_margin=margin, bonus_margin_in=unit)

    assert round_view(play.state).matches[0].points == points


def test_the_winner_of_a_walkover_adds_the_absentees_points_and_the_absentee_adds_none():
    rows = table(played([{"AB": "+-", "CD": "21-19 21-19"}, {"BD": "21-19 21-19", "AC": "--"}]))

    assert rows["A"] == (1, 1, 0, 0)
    assert rows["B"] == (1, 0, 0, 4)
    assert rows["C"] == (1, 0, 0, 4)


@pytest.mark.parametrize(("credit", "games", "points"), [("none", 0, 0), ("games", 2, 0), ("full", 2, 42)])
def test_the_credit_for_a_walkover_is_a_setting(credit, games, points):
    rows = table(played([{"AB": "-+"}], walkover_credit=credit))

    assert rows == {"B": (1, 0, games, points), "A": (0, 0, -games, -points)}


def test_when_neither_turns_up_both_lose_and_the_round_can_close():
    play = played([{"AB": "--", "CD": "21-0 21-0"}])

    assert table(play)["A"] == table(play)["B"] == (0, 0, -2, 0)
    assert round_view(play.state).matches[0].winner is None
    assert len(play.pair()) == 2


@pytest.mark.parametrize(
    ("preset", "rules", "result", "counts_as"),
    [
        ("pickleball", {}, "10-5 first retired", "10-12 0-11"),
        ("badminton", {}, "29-29 second retired", "30-29 21-0"),
        ("badminton", {}, "21-3 first retired", "21-3 0-21 0-21"),
        ("badminton", {}, "first retired", "0-21 0-21"),
        ("tennis", {}, "6-5 first retired", "6-7 0-6"),
        ("padel", {"final_set": "match_tiebreak"}, "6-0 0-6 9-1 first retired", "6-0 0-6 9-11"),
    ],
)
def test_after_a_retirement_the_opponent_takes_the_rest_by_the_lowest_legal_score(preset, rules, result, counts_as):
    retired, finished = (played([{"AB": each}], f"{preset}-swiss", **rules) for each in (result, counts_as))

    assert table(retired) == table(finished)
    assert not retired.state.entrant("A").withdrawn


def test_in_tennis_sets_and_games_are_counted_and_a_match_tie_break_is_one_game():
    play = played([{"AB": "6-7(5) 6-2 10-3"}], "tennis-swiss", final_set="match_tiebreak")

    assert table(play)["A"] == (1, 0, 1, 4)
    assert [column.title for column in standings(play.state).tiebreaks][1:3] == ["Set difference", "Game difference"]


def test_a_match_is_stored_game_by_game_and_can_be_won_with_fewer_points():
    match = round_view(played([{"AB": "21-19 5-21 21-19"}]).state).matches[0]

    assert (match.result, match.winner) == ("21-19 5-21 21-19", "A")
    assert match.facts["games"] == [(21, 19), (5, 21), (21, 19)]
    assert (match.facts["won"], match.facts["points"]) == ((2, 1), (47, 59))


def test_results_still_count_after_the_format_is_shortened():
    play = played([{"AB": "21-19 5-21 21-19"}])

    play.do("change_rules", rules={"game_to": 15, "game_cap": 21, "best_of": 1})

    assert table(play)["A"] == (1, 0, 1, -12)


TWO_WAY = [{"BA": "21-19", "CD": "21-18"}, {"AC": "21-16", "DB": "21-17"}, {"AD": "21-16", "BC": "21-11"}]
THREE_WAY = [{"BA": "21-15", "CD": "21-10"}, {"AC": "21-15", "BD": "21-10"}, {"CB": "21-15", "AD": "21-10"}]


def test_the_direct_encounter_splits_a_tie_of_two():
    play = played(TWO_WAY, best_of=1)

    assert list(table(play).items()) == [
        ("B", (2, 4, 1, 8)),
        ("A", (2, 4, 1, 8)),
        ("D", (1, 5, -1, -4)),
        ("C", (1, 5, -1, -12)),
    ]
    assert [str(term.label) for term in working(play, "direct_encounter", "B").terms] == ["beat {1}"]


def test_the_direct_encounter_is_not_used_in_a_tie_of_three_nor_after_the_seed_splits_it():
    play = played(THREE_WAY, best_of=1)

    assert {table(play)[each] for each in "ABC"} == {(2, 4, 1, 11)}
    assert order(play) == "ABCD"
    assert "3 are level" in str(working(play, "direct_encounter", "C").rule)


def test_two_who_never_met_are_split_by_seed():
    play = played([{"AC": "21-15", "BD": "21-15"}], best_of=1)

    assert table(play)["A"] == table(play)["B"] == (1, 0, 1, 6)
    assert order(play) == "ABCD"
    assert "have not played" in str(working(play, "direct_encounter", "A").rule)


@pytest.mark.parametrize(("result", "expected"), [("+-", "AB"), ("3-3 second retired", "BA")])
def test_a_retirement_is_an_encounter_and_a_walkover_is_not(result, expected):
    rounds = [{"BA": result, "CD": "21-0"}, {"AD": "21-0", "BC": "0-21"}]

    assert order(played(rounds, best_of=1, tiebreaks=["direct_encounter", "seed"]))[1:3] == expected


def test_in_an_unseeded_event_a_tie_is_shared_until_lots_are_drawn():
    play = played(THREE_WAY, best_of=1, tiebreaks=["buchholz", "direct_encounter", "lots"])
    assert [row.rank for row in standings(play.state).rows] == [1, 1, 1, 4]

    play.do("draw_lots")

    assert [row.rank for row in standings(play.state).rows] == [1, 2, 3, 4]
    assert order(play)[:3] == "".join(map(play.state.id_of, play.state.orders[-1].entrants)).replace("D", "")


def test_the_working_shows_the_real_score_of_a_retirement_and_what_it_counts_as():
    found = working(played(SEVEN), "point_difference", "G")

    assert found.value == 2
    assert [(str(term.label), term.value) for term in found.terms] == [
        ("free round: credited as 0-0", 0),
        ("lost to {3}: 35-55 from 5-21 21-13 9-21", -20),
        ("beat {1}: 50-28; {1} retired at 8-21 11-7, which counts as 8-21 21-7 21-0", 22),
    ]


def test_a_category_is_a_filter_on_the_one_ranking():
    play = played(SEVEN)
    for junior in "AFG":
        play.do("edit_entrant", entrant=junior, categories=["Juniors"])

    rows = standings(play.state, category="Juniors").rows

    assert [(row.entrant, row.rank, row.overall_rank) for row in rows] == [("G", 1, 3), ("F", 2, 4), ("A", 3, 5)]


def test_a_doubles_pair_on_a_fixed_court_keeps_it_and_matches_beyond_the_last_court_wait():
    play = Play("padel-swiss", 5, courts=["Centre", "North"])
    play.do("enter", entrant="duo", name="Lind / Berg", members=[{"name": "Ana Lind"}, {"name": "Bo Berg"}], table=1)

    play.pair()

    courts = {tuple(match.sides): match.court for match in round_view(play.state).matches}
    assert courts == {("3", "duo"): "Centre", ("1", "4"): "North", ("2", "5"): None}


def test_in_a_round_robin_a_rest_earns_neither_points_nor_games():
    tiebreaks = ["buchholz", "game_difference", "point_difference"]
    play = Play("squash-swiss", 3, pairing="round_robin", best_of=1, tiebreaks=tiebreaks)
    for _ in range(3):
        first, second = play.pair()[0]
        play.results("11-0" if first < second else "0-11")

    assert table(play) == {"1": (2, 1, 2, 22), "2": (1, 2, 0, 0), "3": (0, 3, -2, -22)}
