import pytest

from roundbook.domain.model.messages import Role
from roundbook.domain.sports.bridge.play import play_of, records_of
from tests.support.bridge import Bridge

DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


def shown_boards(event):
    return sorted({board for match in event.public().matches.values() for _, board in play_of(match).lines})


def test_the_public_table_counts_a_teams_match_once_both_its_tables_have_finished():
    event = Bridge("bridge-head-to-head", 4, boards=8)
    event.pair()
    event.board(1, 1, 420)
    event.board(2, 1, -50)
    event.fill("pass", tables=[1])
    assert (event.scores()["1"], event.scores(event.public())["1"]) == (13.78, 0)

    event.fill("pass", tables=[2])
    assert (event.scores(event.public())["1"], shown_boards(event)) == (13.78, [])

    event.fill("pass")
    assert event.public() is event.state


def test_the_public_table_counts_a_first_half_and_nothing_of_a_second_in_play():
    event = Bridge("bridge-round-robin-halves", 2, boards=8)
    event.pair()
    event.board(1, 1, 420)
    event.board(2, 1, -50)
    event.fill("pass")
    event.do("continue_round")
    event.board(1, 5, 1430)
    event.board(2, 5, -100)

    assert (event.scores(event.public())["1"], shown_boards(event)) == (13.78, [1, 2, 3, 4])


def test_nothing_of_a_triple_counts_until_all_of_it_is_over():
    event = Bridge("bridge-swiss-teams", 3, odd_field="triple")
    event.pair()
    event.fill(tables=[1, 2])
    assert [match.status for match in event.matches()] == ["finished", "pending", "pending"]

    assert set(event.scores(event.public()).values()) == {0}
    assert {(match.status, match.result) for match in event.public().matches.values()} == {("pending", None)}
    event.fill()
    assert sum(event.scores(event.public()).values()) == pytest.approx(30)


def test_the_public_pairs_table_counts_each_finished_round():
    event = Bridge("bridge-swiss-pairs", 6, boards=1)
    event.pair()
    event.fill("pass", tables=[1, 2])
    assert set(event.scores(event.public()).values()) == {0}

    event.fill("pass")
    assert set(event.scores(event.public()).values()) == {10}


def test_a_travelling_board_and_its_deal_stay_hidden_until_its_last_round_is_played():
    event = Bridge("bridge-mitchell", 6, boards=1, travelling_boards=True)
    event.do("record_deal", board=1, deal=DEAL)
    assert not records_of(event.public()).deals
    event.play_round()
    event.play_round()
    assert (shown_boards(event), len(records_of(event.public()).deals)) == ([], 0)
    assert event.scores(event.public()) == event.scores()

    event.play_round()
    assert (shown_boards(event), len(records_of(event.public()).deals)) == ([1, 2, 3], 1)


def test_the_lines_of_a_cancelled_round_stay_hidden_since_its_boards_will_be_played_again():
    event = Bridge("bridge-head-to-head", 4)
    event.pair()
    line = event.board(1, 1, 420).recorded[0].event
    event.do("cancel_round")

    assert (shown_boards(event), event.state.rules.sport.secrecy.hides(event.state, line)) == ([], True)


def test_only_the_organiser_can_open_everything():
    event = Bridge("bridge-head-to-head", 2)
    event.pair()
    event.board(1, 1, 420)
    assert event.refused("change_rules", rules={"open_results": True}, who={"role": Role.DIRECTOR}).status == 403

    event.do("change_rules", rules={"open_results": True})
    assert shown_boards(event) == [1]


@pytest.mark.parametrize(
    ("who", "told"),
    [({"role": Role.SCORER}, False), ({"role": Role.SCORER, "table": 1}, True), ({"role": Role.DIRECTOR}, True)],
)
def test_a_second_entry_quotes_a_hidden_line_only_to_a_director_and_to_the_table_that_is_playing_it(who, told):
    event = Bridge("bridge-head-to-head", 2)
    event.pair()
    event.board(1, 1, "6H S +1")

    refusal = event.refused("record_board", table=1, board=1, result="pass", who=who)
    assert (refusal.code, "6H S +1" in refusal.detail) == ("result_exists", told)


def test_a_second_entry_quotes_a_line_to_any_scorer_once_everyone_may_see_it():
    event = Bridge("bridge-head-to-head", 2)
    event.play_round("6H S +1")

    refusal = event.refused("record_board", round=1, table=1, board=1, result="pass", who={"role": Role.SCORER})
    assert "6H S +1" in refusal.detail


def test_a_table_is_not_told_the_result_of_a_half_match_by_a_refusal():
    event = Bridge("bridge-swiss-teams", 3, odd_field="triple")
    event.pair()
    event.do("record_result", match="1.1", result="17-4")

    refusal = event.refused("record_result", match="1.1", result="0-0", who={"role": Role.SCORER, "table": 1})
    assert (refusal.code, "17-4" in refusal.detail) == ("result_exists", False)


@pytest.mark.parametrize("preset", ["bridge-head-to-head", "bridge-swiss-pairs"])
def test_a_board_still_to_be_played_is_not_given_away_by_the_total_less_the_other_boards(preset):
    event = Bridge(preset, 6, boards=4)
    event.pair()
    *others, (_, table, board) = event.owed()
    for _, at, number in others:
        event.board(at, number, "4S N =" if at % 2 else "4S N -1")
    event.do("postpone", match=event.matches()[-1].id)

    assert any(event.scores(event.public()).values())
    assert shown_boards(event) == []

    event.board(table, board, "pass")
    assert shown_boards(event) == [1, 2, 3, 4]
