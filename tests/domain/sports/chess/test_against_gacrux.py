"""Seeded random events, ranked by us and by gacrux."""

import pytest

from roundbook.domain.sports.chess.edition import edition_of
from roundbook.projections.standings import standings
from tests.support.chess import gacrux_ranks, random_round_robin, random_swiss, trf_of

OWN = ["WIN", "WON", "BPG", "BWG", "REP", "PS", "PS/C1", "STD"]
RATED = ["ARO", "ARO/C1", "TPR", "APRO", "PTP", "APPO"]
BUCHHOLZ = ["BH", "BH/C1", "BH/C2", "BH/M1", "BH/M2", "AOB"]
MODIFIED = ["FB", "FB/C1", "FB/M1/P", "AOB/F", "BH/P", "BH/C1/P", "SB/P", "SB/C1/P"]
KOYA = ["KS/L+1", "KS/L-2", "KS/L+1.0", "KS/L65"]
ORDERS = ["DE", "DE/P", "TPN", "TPN/R", "RTNG", "RTNG/R"]
"""These are compared by the ranks that they give."""


def assert_agreement(state, codes, swiss, after_round):
    theirs = gacrux_ranks(trf_of(state), after_round, ["PTS", *codes], edition_of(state.rules), swiss)
    for row in standings(state, after_round, tiebreaks=codes).rows:
        rank, values = theirs[row.entrant]
        wanted = {code: None if value is None else float(value) for code, value in values.items() if code not in ORDERS}
        ours = {code: value for code, value in {"PTS": row.score, **row.tiebreaks}.items() if code not in ORDERS}
        assert (row.rank, ours) == (rank, wanted)


@pytest.mark.parametrize("edition", [2024, 2026])
@pytest.mark.parametrize("seed", range(20))
def test_a_swiss_with_byes_forfeits_and_withdrawals_ranks_as_in_gacrux(seed, edition):
    scheme = {"win_points": 3, "draw_points": 1} if seed % 5 == 4 else {}
    state = random_swiss(seed, edition=edition, **scheme).state

    assert_agreement(state, ["DE", *BUCHHOLZ, "SB", "SB/C1", *OWN], True, len(state.rounds))
    assert_agreement(state, RATED, True, len(state.rounds))
    assert_agreement(state, ["DE/P", *MODIFIED, *KOYA], True, len(state.rounds))
    assert_agreement(state, ["BH/C1", "DE", "FB", ORDERS[2 + seed % 4]], True, len(state.rounds) - 1)
    assert_agreement(state, [ORDERS[2 + seed % 4]], True, len(state.rounds))


@pytest.mark.parametrize("edition", [2024, 2026])
@pytest.mark.parametrize("seed", range(12))
def test_a_round_robin_ranks_as_in_gacrux(seed, edition):
    state = random_round_robin(seed, edition=edition).state

    assert_agreement(state, ["DE", "SB", "SB/C1", "KS", *OWN, *RATED], False, len(state.rounds))
    assert_agreement(state, KOYA, False, len(state.rounds))
