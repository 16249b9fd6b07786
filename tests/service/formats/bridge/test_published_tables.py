"""Another program's file gives the table that it prints, and whatever it asks for in vain is reported."""

import pytest

from tests.support.bridge_files import (
    PAIRS_XML,
    board,
    element,
    exported,
    line,
    opened,
    pair,
    record,
    scores,
    table,
    usebio,
)


def places(state):
    return [(row["name"], row.get("division"), row["rank"]) for row in table(state)]


def listed(*pairs):
    return element("PARTICIPANTS", *pairs)


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
def test_two_winners_stay_two_through_our_own_file(kind):
    pairs = listed(*(pair(n, DIRECTION=way) for n in (1, 2) for way in ("NS", "EW")))
    before = opened(usebio(pairs, board(1, line(1, 1, 420), line(2, 2, 170)), WINNER_TYPE=2)).state()

    assert places(opened(exported(before, kind)).state()) == [
        *(("Pair 1NS", "NS", 1), ("Pair 2NS", "NS", 2), ("Pair 2EW", "EW", 1), ("Pair 1EW", "EW", 2))
    ]


@pytest.mark.parametrize(
    "figures",
    [
        {
            "TEAM_SCORE": 25,
            "OPPOSING_TEAM_SCORE": 15,
            "TEAM_VICTORY_POINTS": 13.78,
            "OPPOSING_TEAM_VICTORY_POINTS": 6.22,
        },
        {"TEAM_IMPS": 25, "OPPOSING_TEAM_IMPS": 15, "TEAM_SCORE": 13.78, "OPPOSING_TEAM_SCORE": 6.22},
        {"TEAM_SCORE": 25, "OPPOSING_TEAM_SCORE": 15},
    ],
    ids=["VPs apart", "IMPs apart", "VPs only in the totals"],
)
def test_a_matchs_imps_are_not_taken_for_its_vps(figures):
    teams = listed(*(element(f'TEAM TEAM_ID="{n}"', TOTAL_SCORE=vps) for n, vps in ((1, 13.78), (2, 6.22))))
    match = element("MATCH", TEAM=1, OPPOSING_TEAM=2, START_BOARD_NUMBER=1, END_BOARD_NUMBER=8, **figures)

    rows = table(opened(usebio(teams, match, kind="SWISS_TEAMS")).state())
    assert [(row["score"], row["tiebreaks"]["imp_difference"]) for row in rows] == [(13.78, 10), (6.22, -10)]


def test_swiss_pairs_may_give_their_vps_apart_too():
    match = element(
        "MATCH", NS_PAIR_NUMBER=1, EW_PAIR_NUMBER=2, NS_SCORE=58, EW_SCORE=42, NS_VICTORY_POINTS=15, EW_VICTORY_POINTS=5
    )

    assert scores(opened(usebio(listed(pair(1), pair(2)), match, kind="SWISS_PAIRS")).state()) == {"1": 15, "2": 5}


@pytest.mark.parametrize("totals", [(10, -10, -10, 10, 0, 0), (10, -10, -20, 20, 0, 0)], ids=["as earned", "scaled"])
def test_imp_totals_are_scaled_only_if_the_file_scales_them(totals):
    # 420 against -50 is 10 IMPs. Pairs 1 and 2 play two boards, and the others one.
    boards = board(1, line(1, 2, 420), line(3, 4, -50)), board(2, line(1, 2, 110), line(5, 6, 110))
    pairs = listed(*(pair(n, TOTAL_SCORE=total) for n, total in enumerate(totals, 1)))

    assert tuple(scores(opened(usebio(pairs, *boards, kind="CROSS_IMP")).state()).values()) == totals


def left_early(*pairs):
    """Pairs 5 and 6 play one board of twelve, and pair 5 has a top on it."""
    later = (board(n, line(1, 2, 110), line(3, 4, 110)) for n in range(2, 13))
    state = opened(usebio(listed(*pairs), board(1, line(1, 2, 110), line(3, 4, 110), line(5, 6, 140)), *later)).state()
    return {name: rank for name, _, rank in places(state)}


def test_a_pair_that_left_early_has_the_place_that_the_file_gives_it_or_none():
    assert left_early(*(pair(n, PLACE=place) for n, place in enumerate((4, 2, 4, 2, 1, 6), 1)))["Pair 5"] == 1
    assert left_early(*(pair(n, PLACE=place) for n, place in enumerate((3, 1, 3, 1, "", 0), 1))) == {
        "Pair 1": 3,
        "Pair 2": 1,
        "Pair 3": 3,
        "Pair 4": 1,
        "Pair 5": None,
        "Pair 6": None,
    }


def test_in_a_file_with_no_table_a_pair_that_played_under_half_has_no_place():
    assert [name for name, rank in left_early().items() if rank is None] == ["Pair 5", "Pair 6"]


@pytest.mark.parametrize(("printed", "told"), [(66.5, False), (62.5, True)])
def test_a_handicap_counts_if_the_printed_percentage_includes_it(printed, told):
    file = opened(PAIRS_XML.replace("62.50</PERCENTAGE>", f"{printed}</PERCENTAGE><HANDICAP>4</HANDICAP>"))

    assert (scores(file.state())["1"], "HANDICAP" in file.repairs[0]) == (printed, told)


ONE_BOARD = board(1, line(1, 2, 420), line(3, 4, 170))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (usebio(ONE_BOARD, BOARD_SCORING_METHOD="AGGREGATE"), 'The BOARD_SCORING_METHOD is "AGGREGATE"'),
        (usebio(ONE_BOARD, MATCH_SCORING_METHOD="HYBRID"), 'The MATCH_SCORING_METHOD is "HYBRID"'),
        (usebio(ONE_BOARD, WINNER_TYPE=4), 'The WINNER_TYPE is "4"'),
        (usebio(ONE_BOARD, kind="SWISS_PAIRS", WINNER_TYPE=2), 'The WINNER_TYPE is "2"'),
        (usebio(ONE_BOARD, DATE="last week"), 'The date "last week"'),
        (usebio(listed(pair(1, MASTER_POINTS_AWARDED=10)), ONE_BOARD), "master points"),
        (usebio(listed(pair(1, STRAT_PLACE=1)), ONE_BOARD), "strata"),
        (usebio(element("MATCH", TEAM=1, OPPOSING_TEAM=2, TEAM_SCORE=9), kind="KO"), "nobody is put out"),
        (record(Board=1, PairNS=1, PairEW=2, Score=420, Scoring="IMP_1948"), 'The Scoring is "IMP_1948"'),
        (record(Board=1, PairNS=1, PairEW=2, Score=420, Scoring="Instant"), 'The Scoring is "Instant"'),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_what_a_file_asks_for_and_does_not_get_is_reported(text, told):
    assert told in " ".join(opened(text).repairs)
