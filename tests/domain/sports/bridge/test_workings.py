import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundbook.domain.ranking.ranker import Ranking
from tests.support.bridge import RESULTS, Bridge

ADJUSTED = ("A+/A-", "60/60", "not played", "30% 4S N +1, 70% 4S N -1", "NS 4S N -1; EW 4S N =")
TEAMS = ["imp_difference", "imp_quotient", "imps_won", "boards_won", "buchholz"]
EVENTS = [
    ("bridge-swiss-teams", 5, {"odd_field": "triple", "tiebreaks": TEAMS}),
    ("bridge-swiss-teams", 5, {"scoring": "board_a_match", "tiebreaks": TEAMS}),
    ("bridge-round-robin-halves", 3, {"victory_points": False}),
    ("bridge-big-teams", 2, {"big_team_scoring": "ximps"}),
    ("bridge-howell", 7, {"travelling_boards": True, "tiebreaks": ["board_total", "percentage"]}),
    ("bridge-mitchell", 7, {"scoring": "butler", "imps_per_board": True}),
    ("bridge-mitchell", 8, {"scoring": "cross_imps", "board_rounding": "0.01"}),
    ("bridge-swiss-pairs", 7, {}),
]


def working(event, entrant):
    return event.state.rules.sport.working(Ranking(event.state).field, entrant)


@pytest.mark.parametrize(("preset", "entrants", "rules"), EVENTS)
@settings(max_examples=5)
@given(seed=st.integers(0, 10**6))
def test_every_working_adds_up_to_its_value_for_officials_and_for_players(preset, entrants, rules, seed):
    chance, event = random.Random(seed), Bridge(preset, entrants, boards=2, **rules)
    event.play_round()
    event.pair()
    for _, table, board in event.owed():
        if chance.random() < 0.8:
            event.board(table, board, chance.choice(RESULTS + ADJUSTED))
    event.do("adjust_score", entrant="1", points=-1.5, reason="Late")
    event.do("adjust_match", match="1.1", entrant=str(event.matches(1)[0].sides[0]), amount=-1, reason="Slow")

    for state in (event.state, event.public()):
        ranking = Ranking(state)
        for criterion in (each for each in ranking.criteria if not each.relative):
            for number in ranking.field.cards:
                worked = criterion.working(ranking.field, number, [number])
                assert worked.value == ranking.value(criterion, number)
                assert worked.method != "sum" or sum(t.value for t in worked.terms if t.counted) == worked.value


def test_a_pairs_working_shows_each_boards_neuberg_factor_and_the_event_behind_it():
    event = Bridge("bridge-mitchell", 16, boards=1)
    event.pair()
    recorded = [event.board(t, 1, r) for t, r in enumerate([50, -110, -110, -140, -200, -300, -400, "A/A"], 1)]

    (term,) = working(event, 1).terms
    (board,) = term.parts
    assert str(term.label) == "beat {2}: 13.86 of 14 matchpoints"
    assert str(board.label) == "board 1: 50; 12 among 7 results, by Neuberg (12 + 1) × 8/7 − 1, on a top of 14"
    assert board.positions == (recorded[0].state.position,)


def test_a_teams_working_names_the_vp_scale_and_both_tables_of_each_board():
    event = Bridge("bridge-head-to-head", 2, boards=8)
    event.pair()
    positions = tuple(event.board(table, 1, result).state.position for table, result in ((1, "4S N ="), (2, -50)))
    event.fill("pass")

    (term,) = working(event, 2).terms
    assert str(term.label) == "lost to {1}: -10 IMPs, VPs on the WBF continuous 20-VP scale for 8 boards"
    first = term.parts[0]
    assert (str(first.label), first.value, first.positions) == (
        "board 1: table 1 4S N = (+420); table 2 -50",
        -10,
        positions,
    )
