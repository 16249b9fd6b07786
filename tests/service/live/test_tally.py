from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from roundbook.domain.model.matches import Match
from roundbook.service.views.tally import LiveTally

MATCH = Match(id="1.1", round=1, sides=(4, 7), status="pending", position=9)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 120))))
def test_gains_come_back_as_stored_and_follow_their_player_if_the_sides_are_turned_round(gains):
    tally = LiveTally.of(MATCH, gains, ())

    assert tally.gains(MATCH) == gains
    assert tally.gains(replace(MATCH, sides=(7, 4))) == [(1 - side, points) for side, points in gains]
