"""A score of 0 can be a pass-out, an award or a board not played. The printed points say which."""

import pytest

from tests.support.bridge_files import board, element, line, opened, record, results, scores, usebio

SPELLINGS = [("", 0), ("", ""), ("NP", 0), ("", "Adj"), ("Ruling", 0), ("PASS", 0)]


def traveller(contract, score, points, unit="MATCH_POINTS", kind="MP_PAIRS"):
    """Pairs 3 and 4 have the line in question, between 420 and -50."""
    lines = zip(((1, 2, 420), (3, 4, score), (5, 6, -50)), ("", contract, ""), points, strict=True)
    written = (line(*who, CONTRACT=bid, **{f"NS_{unit}": ns, f"EW_{unit}": ew}) for who, bid, (ns, ew) in lines)
    return usebio(board(1, *written), kind=kind)


def middle(text):
    return results(opened(text).state())[1][-1]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_matchpoints_of_a_pass_out_make_one(spelling):
    assert list(scores(opened(traveller(*spelling, [(4, 0), (2, 2), (0, 4)])).state()).values()) == [
        100,
        0,
        50,
        50,
        0,
        100,
    ]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("top", [4, 2, 100], ids=["two a table", "one a table", "per cent"])
@pytest.mark.parametrize("award", [(60, 40), (50, 50), (60, 60), (40, 40), (100, 0)])
def test_an_award_is_its_matchpoints_over_the_boards_top(spelling, top, award):
    shares = [(87.5, 12.5), award, (12.5, 87.5)]  # Neuberg's formula, for two results out of three.
    text = traveller(*spelling, [(ns * top / 100, ew * top / 100) for ns, ew in shares])

    assert list(scores(opened(text).state()).values()) == [share for both in shares for share in both]


def test_an_award_on_the_full_top_beside_lines_printed_before_neuberg():
    assert middle(traveller("", 0, [(2, 0), (2.4, 1.6), (0, 2)])) == "60/40"


@pytest.mark.parametrize("contract", ["", "NP"])
def test_no_matchpoints_for_either_side_is_a_board_not_played(contract):
    assert middle(traveller(contract, 0, [(3.5, 0.5), (0, 0), (0.5, 3.5)])) == "not played"


@pytest.mark.parametrize(("points", "result"), [((3, -3), "60/40"), ((-3, -3), "40/40")])
def test_at_butler_three_imps_are_an_award(points, result):
    # The datum of 420 and -50 is 190, and each is 6 IMPs from it.
    assert middle(traveller("", 0, [(6, -6), points, (-6, 6)], "BUTLER_POINTS", "BUTLER_PAIRS")) == result


@pytest.mark.parametrize(("contract", "imps", "result"), [("", 3, "40/60"), ("NP", 9, "pass"), ("NP", 0, "not played")])
def test_at_teams_the_boards_imps_tell(contract, imps, result):
    lines = line("", "", 420, DIRECTION="NS"), line("", "", 0, DIRECTION="EW", CONTRACT=contract)
    text = usebio(element("MATCH", board(1, *lines, IMPS=imps), TEAM=1, OPPOSING_TEAM=2), kind="TEAMS")

    assert middle(text) == result


@pytest.mark.parametrize(("unit", "top"), [("MP", 4), ("Percentage", 100)])
def test_a_pbn_score_table_is_read_alike(unit, top):
    lines = (("1 2 420", 87.5, 12.5), ("3 4 0", 60, 40), ("5 6 -50", 12.5, 87.5))
    rows = (f"{who} {ns * top / 100} {ew * top / 100}" for who, ns, ew in lines)

    assert middle(record(f'[ScoreTable "PairId_NS;PairId_EW;Score_NS;{unit}_NS;{unit}_EW"]', *rows, Board=1)) == "60/40"
