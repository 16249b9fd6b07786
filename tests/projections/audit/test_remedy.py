"""A decision is credited with its own events, and with nothing else that happened meanwhile."""

import pytest

from roundbook.projections.audit.log import timeline
from roundbook.projections.audit.past import Past
from roundbook.projections.audit.posted import disputes
from tests.support.playing import Play

UPHOLD = {"type": "decide_dispute", "dispute": 1, "upheld": True, "reasons": "The sheets agree"}


def correct(match, result="0-1", reason="The sheet"):
    return {"type": "correct_result", "match": match, "result": result, "reason": reason}


def record(match):
    return {"type": "record_result", "match": match, "result": "1-0"}


def credited(play):
    return [[each.position for each in dispute.remedy] for dispute in disputes(Past(play.history)).disputes]


def first_of(play, *commands):
    return play.send(list(commands)).recorded[0].stamp.position


@pytest.fixture
def play():
    play = Play(entrants=8)
    play.pair()
    play.results("1-0", "1-0", None, None)
    play.do("lodge_dispute", match="1.1", grounds="Wrong way round")
    return play


def test_results_from_other_tables_are_not_the_remedy_even_in_the_same_batch(play):
    corrected = first_of(play, correct("1.1"))
    play.send([record("1.3"), correct("1.2")])
    play.send([record("1.4"), UPHOLD])
    play.send([correct("1.1", "1/2-1/2")])
    assert credited(play) == [[corrected]]


def test_two_decisions_in_one_batch_each_have_their_own(play):
    play.do("lodge_dispute", match="1.2", grounds="This one too")
    first = first_of(play, correct("1.1"), correct("1.2"), UPHOLD, UPHOLD | {"dispute": 2})
    assert credited(play) == [[first], [first + 1]]


def test_a_director_carries_out_a_committees_decision_afterwards(play):
    play.send([UPHOLD])
    assert credited(play) == [[]]
    corrected = first_of(play, correct("1.1"))
    play.do("adjust_score", entrant="3", points=-1, reason="A telephone rang")
    fined = first_of(play, {"type": "adjust_score", "entrant": "1", "points": -1, "reason": "Dispute 1: as decided"})
    assert credited(play) == [[corrected, fined]]


def test_a_result_that_is_voided_and_entered_again_is_one_remedy(play):
    voided = first_of(play, {"type": "void_result", "match": "1.1", "reason": "To be replayed"})
    play.send([UPHOLD])
    again = first_of(play, record("1.1"))
    assert credited(play) == [[voided, again]]


def test_a_bridge_tables_ordinary_boards_are_not_the_remedy():
    play = Play("bridge-head-to-head", 2, boards=2)
    play.pair()
    play.do("record_board", table=1, board=1, result="4S N 10")
    play.do("lodge_dispute", match="1.1", grounds="A revoke on board 1")
    play.do("record_board", table=1, board=2, result="3NT N 9")
    line = {"type": "correct_board", "table": 1, "board": 1, "result": "4S N 9", "reason": "A revoke"}
    corrected = first_of(play, line, UPHOLD)
    assert credited(play) == [[corrected]]
    marks = {each.position: each.label for each in timeline(Past(play.history)).landmarks}
    assert marks[corrected] == "Match 1.1 corrected"
