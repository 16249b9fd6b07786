"""Rating changes, norms, prizes and reports, against worked examples and gacrux."""

import pytest
from gacrux.rating import ComputeExpectedScore

from roundbook.domain.sports.chess.rated.change import expected_against
from roundbook.domain.sports.chess.rated.games import meetings
from roundbook.domain.sports.chess.rated.tables import expected
from roundbook.domain.sports.chess.rated.time_control import coded
from roundbook.projections.prizes import prizes
from roundbook.projections.ratings import Need, ratings
from roundbook.projections.report_check import report_check
from roundbook.projections.visibility import PUBLIC, visible
from roundbook.service.formats import registry
from roundbook.service.runtime.opening import open_file
from tests.support.chess import gacrux_reads, trf_of
from tests.support.playing import Play

WIN, DRAW, LOSS = "1-0", "1/2-1/2", "0-1"
STRONG = [2550, 2500, 2480, 2450, 2420, 2400, 2380, 2300, 1980]


def gauntlet(opponents, results, rounds=None, **own):
    """Ana has White against each opponent in turn. A result of None leaves the game in play."""
    play = Play("chess-dutch", rounds=rounds or len(opponents))
    play.do("enter", entrant="ana", name="Lind, Ana", federation="NOR", **own)
    for n, rating in enumerate(opponents):
        title = "IM" if (rating or 0) >= 2400 else ""
        play.do("enter", entrant=f"o{n}", name=f"O{n}", rating=rating, title=title, federation=("SWE", "DEN")[n % 2])
    for n, result in enumerate(results):
        play.pair([["ana", f"o{n}"]], force=True)
        play.results(result)
    return play


def row_of(state):
    return ratings(state, meetings(state), "ana", True).rows[0]


def norm_of(play):
    norm = next(each for each in row_of(play.state).norms if each.title == "IM")
    return norm, {each.test: each.value for each in norm.tests}


def test_the_expected_score_is_that_of_gacrux_and_is_capped_at_400_below_2650():
    assert all(expected(lead) == 100 * ComputeExpectedScore(2000 + lead, 2000) for lead in range(-900, 901))
    assert [expected_against(*each) for each in ((2649, 2000), (2650, 2000), (2000, 2650))] == [92, 99, 8]


def test_only_games_at_the_board_against_the_rated_change_a_rating():
    opponents, results = [2250, 2100, 1950, 1600, None, 2000, 2000], [LOSS, DRAW, WIN, WIN, WIN, "+-", "1-0 unrated"]
    play = gauntlet(opponents, results, rating=2050, k=20)
    row = row_of(play.state)

    assert (row.expected, row.change, row.performance) == (2.23, 5.4, 2070)
    assert [line.expected for line in row.lines] == [0.24, 0.43, 0.64, 0.92]
    play.do("change_rules", rules={"public_fields": []})
    assert row_of(visible(play.state, PUBLIC)).performance is None


@pytest.mark.parametrize(
    ("own", "games", "k"),
    [({"rating": 2400}, 1, 10), ({"born": "2009"}, 1, 40), ({"born": "2008"}, 1, 20), ({"k": 40}, 18, 38)],
)
def test_k_is_the_lists_or_the_usual_and_is_lowered_over_many_games(own, games, k):
    assert row_of(gauntlet([2000] * games, [DRAW] * games, **{"rating": 2000} | own).state).k == k


@pytest.mark.parametrize(("last", "performance"), [(WIN, 2472), (DRAW, 2435)])
def test_a_norm_raises_the_lowest_opponent(last, performance):
    norm, values = norm_of(gauntlet(STRONG, [DRAW] * 7 + [WIN, last]))

    assert (values["mean"], values["performance"], norm.met) == (2392, performance, last == WIN)


def test_a_norm_says_what_the_last_round_must_bring():
    results = [DRAW] * 7 + [WIN]
    assert norm_of(gauntlet(STRONG, [*results, None]))[0].needs == [Need("win")]
    # A draw gives 5 of 9, or +43, so the mean must round to 2407. That takes 21,659, and eight have 19,480.
    # A loss gives +0 and needs 22,046, which nobody in this field can bring.
    assert norm_of(gauntlet(STRONG, results))[0].needs == [Need("draw", 2179), Need("win", 1400)]


def test_a_win_that_spoils_a_norm_is_left_out():
    norm, values = norm_of(gauntlet([1400, 1500, *STRONG], [WIN, WIN] + [DRAW] * 7 + [WIN, WIN]))

    # Ten games remain, with the 1500 raised to 2050, and 6½ points are 65 %.
    assert (norm.met, norm.left_out, values["performance"]) == (True, [1], 2351 + 110)


@pytest.mark.parametrize(
    ("amounts", "least", "paid"),
    [
        ([1000, 500, 300], 0, [725, 475, 375, 225]),
        ([1000, 500, 300], 250, [800, 550, 450]),
        ([0.1], 0, [0.07, 0.01, 0.01, 0.01]),
    ],
)
def test_hort_prizes(amounts, least, paid):
    offered = [{"title": f"Prize {n}", "amount": amount} for n, amount in enumerate(amounts)]
    play = Play("chess-dutch", 8, prizes=offered, prize_ties="hort", hort_minimum=least, tiebreaks=["TPN"])
    play.pair([["1", "5"], ["2", "6"], ["3", "7"], ["4", "8"]])
    play.results(*[WIN] * 4)

    assert [each.amount for each in prizes(play.state).awards[0].winners] == paid


def test_baku_accelerates_six_of_ten_for_five_of_nine_rounds():
    play = Play("chess-dutch", 10, rounds=9, acceleration="baku")

    assert ["-".join(sides) for sides in play.pair()] == ["1-4", "5-2", "3-6", "7-9", "10-8"]
    virtual = [line.split() for line in trf_of(play.state).splitlines() if line.startswith("250")]
    assert virtual == [["250", "1.0", "1", "3", "1", "6"], ["250", "0.5", "4", "5", "1", "6"]]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("90'+30\"", "5400+30"),
        ("3+2", "180+2"),
        ("25 minutes", "1500"),
        ("100 min for 40 moves, then 15 min + 30 sec per move from move 1", "40/6000+30:900+30"),
        ("90 min / 40 moves + 30 min + 30 sec from move 41", None),
        ("180+2", None),
    ],
)
def test_a_time_control_is_coded_only_if_it_is_certain(text, code):
    assert coded({"time_control": text}) == code


def test_dates_the_time_control_and_byes_go_into_the_report_and_come_back():
    play = Play("chess-dutch", 4, rounds=3, round_times=["2027-03-13 10:00", "-", "2027-03-14"])
    play.do("edit_tournament", about={"time_control": "90 min + 30 sec"})
    play.pair([["1", "3"], ["2", "4"]])
    play.send([{"type": "request_bye", "entrant": each} for each in "24"])
    text = trf_of(play.state)

    dates = next(line for line in text.splitlines() if line.startswith("132"))
    assert (dates[91:99], dates[101:109].strip(), dates[111:]) == ("27/03/13", "", "27/03/14")
    assert {"222 5400+30", "240 H 002 0002 0004"} <= set(text.splitlines())
    assert gacrux_reads(text)
    again = open_file(text.encode()).state()
    assert (again.rules.general.round_times, coded(again.about)) == (("2027-03-13", "-", "2027-03-14"), "5400+30")
    assert play.refused("change_rules", rules={"round_times": ["2027-02-30"]}).code == "bad_date"


def test_a_round_as_pgn():
    play = gauntlet([2400], [None], rating=2050, member_id="1503014")
    play.do("edit_entrant", entrant="o0", name='Bo "B\\" Berg')
    play.do("change_rules", rules={"round_times": ["2027-03-13 10:00"]})

    assert registry.write(play.state, "pgn").content.decode().splitlines() == [
        *('[Event "Test"]', '[Site "?"]', '[Date "2027.03.13"]', '[Round "1.1"]', '[White "Lind, Ana"]'),
        *(r'[Black "Bo \"B\\\" Berg"]', '[Result "*"]', '[Board "1"]', '[WhiteElo "2050"]', '[WhiteFideId "1503014"]'),
        *('[BlackElo "2400"]', '[BlackTitle "IM"]', "", "*", ""),
    ]


def test_the_check_of_a_report_lists_each_fault_until_it_is_mended():
    play = gauntlet([2400], [None], member_id="17", born="2001", sex="w")
    faults = {each.fault: each.entrants or each.matches for each in report_check(play.state).faults}
    assert faults == {"unfinished": ["1.1"], "about": [], "round_dates": []} | {
        key: ["o0"] for key in ("fide_id", "born", "sex")
    }

    play.results(WIN)
    days = {"start_date": "2027-03-13", "end_date": "2027-03-13"}
    about = {"place": "Oslo", "federation": "NOR", "arbiter": "Ek, Di", "time_control": "90+30"}
    play.do("edit_tournament", about=about | days)
    play.do("change_rules", rules={"round_times": ["2027-03-14"]})
    play.do("edit_entrant", entrant="o0", member_id="017", born="1990", sex="m")
    assert [each.fault for each in report_check(play.state).faults] == ["round_dates", "same_id"]
    play.do("change_rules", rules={"round_times": ["2027-03-13"]})
    play.do("edit_entrant", entrant="o0", member_id="18")
    assert report_check(play.state).faults == []
