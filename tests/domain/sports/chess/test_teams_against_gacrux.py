"""gacrux reads our team TRF, and pairs and ranks from it what we do."""

from fractions import Fraction

import pytest
from gacrux.pairingfideteam import pairing_fideteam

from roundbook.projections.standings import ranking_of
from tests.support.chess import gacrux_ranks, gacrux_reads, trf_of
from tests.support.chess_teams import random_event

VALUES = ["MPvGP", "EMMSB", "EMGSB", "EGMSB", "EGGSB", "EMGSB/C1", "EGGSB/C2", "EMGSB/P", "SB", "BC", "WIN", "PS:GP"]
OF_A_SWISS = ["BH", "BH/C1", "BH:GP", "BH:GP/M1", "AOB", "SSSC", "FB"]
"""In gacrux, FB changes how the codes after it see a forfeit in the last round, so it comes last."""
ORDERS = ["EDE", "EDE/P", "TBR", "BBE", "DE", "DE:GP", "BC", "EDEC", "EDET", "EDEB", "EDEBT"]
SETTINGS = [
    {},
    {"colour_preferences": "type_b", "first_colour": "black"},
    {"acceleration": "baku", "bye_points": 2, "bye_game_points": 2},
    {"ranked_by": "game_points", "edition": 2024},
    {"colour_preferences": "none", "colours_by_other_score": False, "win_points": 3},
]


@pytest.fixture
def seeds(request):
    return range(60 if request.config.getoption("--long") else 1)


def gacrux_pairs(play):
    number = len(play.state.rounds) + 1
    engine = pairing_fideteam(gacrux_reads(trf_of(play.state)), number, {"experimental": [], "verbose": 0})
    pairs = sorted((pair for each in engine.compute_pairing(False) for pair in each["pairs"]), key=lambda p: p["board"])
    return sorted(
        (tuple(str(team) for team in (each["w"], each["b"]) if team) for each in pairs), key=len, reverse=True
    )


def assert_ranks_alike(state, codes, swiss):
    text, rounds, edition = trf_of(state), len(state.rounds), state.rules.document["edition"]
    score = "MPTS" if state.rules.sport.ranked_by == "match_points" else "GPTS"
    ours, theirs = ranking_of(state, None, codes), gacrux_ranks(text, rounds, [score, *codes], edition, swiss)
    for code, criterion in zip([score, *codes], ours.criteria, strict=False):
        found = {each.person.id: ours.value(criterion, each.number) for each in state.roster()}
        found = {team: None if value is None else Fraction(value, criterion.scale) for team, value in found.items()}
        assert found == {team: values[code] for team, (_, values) in theirs.items()}, code
    for code in ORDERS:
        ranks = {state.id_of(each.entrant): each.rank for each in ranking_of(state, None, [code]).places}
        theirs = gacrux_ranks(text, rounds, [score, code], edition, swiss)
        assert ranks == {team: rank for team, (rank, _) in theirs.items()}, code


@pytest.mark.parametrize("rules", SETTINGS, ids=lambda rules: " ".join(rules) or "usual")
def test_a_team_swiss_is_paired_and_ranked_as_gacrux_does_it(rules, seeds):
    for seed in seeds:
        state = random_event(f"{seed} {rules}", before_pairing=gacrux_pairs, **rules).state
        assert_ranks_alike(state, [each for each in VALUES + OF_A_SWISS if each != "WIN" or not rules], swiss=True)


def test_a_league_is_ranked_as_gacrux_does_it(seeds):
    for seed in seeds:
        assert_ranks_alike(random_event(seed, "chess-team-round-robin").state, VALUES, swiss=False)
