"""Monrad pairing and ranking, against an example worked by hand and against plain backtracking."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundbook.domain.model.refusal import Refused
from roundbook.projections.cards import card_view
from roundbook.projections.standings import standings
from tests.support.playing import Play


def table(play):
    rows = standings(play.state).rows
    return [(row.rank, row.entrant, row.score, row.tiebreaks["buchholz"], row.tiebreaks["wins"]) for row in rows]


def test_a_club_night_with_a_postponement_an_adjournment_a_withdrawal_and_a_late_entry():
    play = Play("chess-monrad", 7)
    assert play.pair() == [("2", "1"), ("4", "3"), ("6", "5"), ("7",)]
    play.results("0-1", None, "1-0")
    play.do("postpone", match="1.2")
    assert [row[:2] for row in table(play)] == [(1, "1"), (1, "6"), (3, "7"), (4, "3"), (4, "4"), (6, "2"), (6, "5")]
    assert {row[3] for row in table(play)} == {0}
    assert [row.entrant for row in standings(play.state).rows if row.provisional] == ["3", "4"]

    assert play.pair() == [("1", "6"), ("3", "7"), ("2", "4"), ("5",)]
    play.results(None, "1-0", "0-1")
    play.do("adjourn", match="2.1")
    play.do("record_result", match="1.2", result="0-1")
    assert table(play)[:3] == [(1, "1", 2, 2, 1), (1, "6", 2, 2, 1), (3, "3", 2, 1, 2)]

    play.do("withdraw", entrant="3")
    assert play.pair() == [("4", "1"), ("7", "6"), ("5", "2")]
    play.results("1-0", "1/2-1/2", "0-1")
    play.do("record_result", match="2.1", result="1-0")
    play.do("enter", name="Latecomer")
    assert play.pair() == [("7", "1"), ("6", "4"), ("8", "5"), ("2",)]
    play.results("1/2-1/2", "1-0", "0-1")
    assert table(play) == [
        (1, "1", 2.5, 6.5, 2), (2, "6", 2.5, 6.5, 2), (3, "4", 2, 7, 2), (4, "7", 2, 7, 0),
        (5, "2", 2, 6.5, 1), (6, "5", 2, 4.5, 1), (7, "3", 2, 4, 2), (8, "8", 0, 2, 0),
    ]  # fmt: skip
    assert not standings(play.state).provisional
    card = card_view(play.state, "1")
    assert [line.total for line in card.lines] == [1, 2, 2, 2.5]
    assert card.colours.counts == (1, 3)
    assert "Player 7 has White: both have had it as often (1), so it goes to the lower-placed" in card.lines[3].reason


def backtracked(order, met):
    if not order:
        return []
    top, *rest = order
    for other in rest:
        if frozenset((top, other)) not in met:
            pairs = backtracked([each for each in rest if each != other], met)
            if pairs is not None:
                return [frozenset((top, other)), *pairs]
    return None


@settings(max_examples=120)
@given(st.integers(2, 13), st.integers(0, 10**6))
def test_pairing_is_that_of_plain_backtracking_and_fails_only_when_that_does(size, seed):
    chance, play = random.Random(seed), Play("chess-monrad", size)
    points, met = dict.fromkeys(map(str, range(1, size + 1)), 0), set()
    while True:
        order = sorted(points, key=lambda each: (-points[each], int(each)))
        expected = backtracked(order + ["free"] * (len(order) % 2), met)
        if expected is None:
            assert play.refused("pair_round").code == "no_legal_pairing"
            return
        paired = play.pair()
        assert {frozenset((*sides, "free")[:2]) for sides in paired} == set(expected)
        met.update(expected)
        for match, sides in zip(play.matches(), paired, strict=True):
            first = chance.choice([0, 1, 2]) if len(sides) == 2 else 2
            for side, halves in zip(sides, (first, 2 - first), strict=False):
                points[side] += halves
            if len(sides) == 2:
                play.do("record_result", match=match.id, result=["0-1", "1/2-1/2", "1-0"][first])
        if len(points) > 2 and chance.random() < 0.15:
            play.do("withdraw", entrant=(leaver := chance.choice(sorted(points))))
            del points[leaver]


def test_with_no_legal_round_the_director_is_told_why_and_may_allow_a_rematch():
    play = Play("chess-monrad", 2)
    play.pair()
    play.results("1-0")
    with pytest.raises(Refused, match=r"Player 1 have nobody left to meet.*allow_rematch"):
        play.do("pair_round")
    assert "Player 2 and Player 1 meet again" in play.do("pair_round", allow_rematch=True).said[0]


def test_allowing_rematches_makes_no_more_than_it_must():
    play = Play("chess-monrad", 6)
    for games in ("14 25 36", "15 26 34", "16 24 35"):  # only two triangles are left, so one pair must repeat
        play.pair([list(game) for game in games.split()])
        play.results("1-0", "1-0", "1-0")
    assert play.refused("pair_round").code == "no_legal_pairing"
    across = [sides for sides in play.pair(allow_rematch=True) if (sides[0] <= "3") != (sides[1] <= "3")]
    assert len(across) == 1


def test_two_who_are_kept_apart_do_not_meet():
    play = Play("chess-monrad", 4)
    play.do("keep_apart", entrants=["2", "1"])
    assert play.pair() == [("3", "1"), ("4", "2")]


def test_a_mutual_result_is_not_used_unless_all_of_the_tied_have_met():
    play = Play("chess-monrad", 4, tiebreaks=["mutual_result"])
    play.pair([["1", "2"], ["3", "4"]])
    play.results("1-0", "1-0")
    play.pair([["2", "3"], ["4", "1"]])
    play.results("1-0", "1-0")
    assert [row.rank for row in standings(play.state).rows] == [1, 1, 1, 1]
