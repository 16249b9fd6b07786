"""The round in play and its slow games are what is shown, whatever has been published since."""

import pytest

from roundbook.domain.model.in_play import matches_by_table
from roundbook.projections.bridge.tables import seating, table_now
from roundbook.projections.cards import card_view
from roundbook.projections.clock import clock
from roundbook.projections.in_play import open_matches
from roundbook.projections.overview import overview
from roundbook.projections.rounds import by_name, round_view
from roundbook.projections.standings import standings
from tests.support.playing import Play


def published_ahead(entrants=4):
    play = Play("chess-round-robin", entrants)
    play.pair()
    play.do("start_clock", seconds=600)
    for _ in range(entrants - 2):
        play.pair()
    return play


def now(play):
    """The round that each outlet shows, which must be one and the same."""
    state = play.state
    labels = {overview(state).label, clock(state, play.now).label, round_view(state).label, by_name(state).label}
    assert labels == {f"R{overview(state).current_round}"}
    table = standings(state)
    assert (table.in_play or table.after_round) == overview(state).current_round
    return overview(state).current_round


def record(play, *matches, result="1-0"):
    for match in matches:
        play.do("record_result", match=match, result=result)


def tables(play):
    return {table: match.id for table, match in matches_by_table(play.state).items()}


def test_a_round_robin_published_ahead_shows_each_round_until_it_is_over():
    play = published_ahead()
    assert (now(play), tables(play)) == (1, {1: "1.1", 2: "1.2"})
    assert (clock(play.state, play.now).state, clock(play.state, play.now).remaining_ms) == ("running", 596_000)
    assert [(each.match, each.now) for each in open_matches(play.state)][1:3] == [("1.2", True), ("2.1", False)]
    assert card_view(play.state, "1").next_match == "1.1"

    record(play, "1.1")
    assert (now(play), tables(play)) == (1, {1: "1.1", 2: "1.2"})
    assert card_view(play.state, "1").next_match.startswith("2.")

    play.do("pause_clock")
    record(play, "1.2")
    assert (now(play), tables(play), clock(play.state, play.now).state) == (2, {1: "2.1", 2: "2.2"}, "idle")
    play.do("start_clock", seconds=300)
    assert (clock(play.state, play.now).state, clock(play.state, play.now).remaining_ms) == ("running", 300_000)


def test_a_game_played_in_advance_or_a_forfeit_does_not_move_the_hall_on():
    play = published_ahead()
    record(play, "3.1")
    record(play, "2.1", "2.2", result="+-")
    assert now(play) == 1


def test_postponing_the_last_game_starts_the_next_round():
    play = published_ahead()
    record(play, "1.1")
    play.do("postpone", match="1.2")
    assert now(play) == 2


@pytest.mark.parametrize("sign", [{"type": "start_clock"}, {"type": "record_result", "match": "2.1", "result": "1-0"}])
def test_a_voided_result_does_not_bring_back_a_round_once_the_next_has_begun(sign):
    play = published_ahead()
    record(play, "1.1", "1.2")
    play.send([sign])
    play.do("void_result", match="1.2", reason="Wrong slip")
    assert (now(play), tables(play)[2]) == (2, "2.2")
    assert [match.match for match in round_view(play.state).earlier] == ["1.2"]


def test_cancelling_a_round_that_was_published_ahead_leaves_the_clock_running():
    play = published_ahead()
    play.do("cancel_round")
    assert clock(play.state, play.now).state == "running"


def test_a_slow_game_keeps_its_table_and_stays_on_show():
    play = Play("chess-monrad", 6)
    play.pair()
    play.results("1-0", None, "1-0")
    play.pair(force=True)
    assert (now(play), tables(play)) == (2, {1: "2.1", 2: "1.2", 3: "2.2", 4: "2.3"})
    assert [match.match for match in round_view(play.state).earlier] == ["1.2"]
    assert round_view(play.state, 2).earlier == []
    assert play.refused("move_match", match="2.3", table=2).code == "table_in_use"

    record(play, "1.2")
    assert 2 not in tables(play)
    play.do("move_match", match="2.3", table=2)


def test_a_later_match_is_at_its_court_once_it_is_called():
    play = Play("chess-round-robin", 6, assign_tables=False)
    play.pair()
    play.pair()
    assert tables(play) == {}
    play.do("move_match", match="2.1", table=1)
    assert (now(play), tables(play)) == (1, {1: "2.1"})


def bridge_round_lacking_a_board(rounds):
    play = Play("bridge-mitchell", 6)
    for _ in range(rounds):
        play.pair()
    assert seating(play.state).round == 1
    first = [(at.table, board) for match in play.matches(1) for at in match.sittings for board in at.boards]
    for table, board in first[1:]:
        play.do("record_board", table=table, board=board, round=1, result="pass")
    return play


def test_a_bridge_table_moves_on_with_the_hall_from_a_board_that_was_not_played():
    play = bridge_round_lacking_a_board(1)
    play.pair()
    shown = table_now(play.state, 1)
    assert (now(play), shown.sitting.round) == (2, 2)
    assert [(each.sitting.round, [line.board for line in each.lines]) for each in shown.owed] == [(1, [1])]


def test_in_a_movement_published_ahead_a_table_moves_on_once_one_of_its_pairs_has():
    play = bridge_round_lacking_a_board(3)
    assert table_now(play.state, 1).sitting.round == 1
    moving = play.matches(1)[0].sides[1]
    sitting = next(match for match in play.matches(2) if moving in match.sides).sittings[0]
    play.do("record_board", table=sitting.table, board=sitting.boards[0], round=2, result="pass")
    assert (now(play), table_now(play.state, 1).sitting.round) == (2, 2)
