import pytest

from roundbook.domain.model.messages import Role
from roundbook.domain.sports.bridge.play import play_of, records_of
from tests.support.bridge import Bridge
from tests.support.playing import Play

TABLE_1 = {"role": Role.SCORER, "table": 1}
DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


@pytest.fixture
def event():
    event = Bridge("bridge-mitchell", 6, boards=2, travelling_boards=True)
    event.pair()
    return event


def test_a_contract_is_scored_at_the_boards_vulnerability_and_said_back(event):
    said = event.do("record_board", table=1, board=2, contract="4s", declarer="N", tricks=10, lead="10h").said

    assert said == ("Table 1, board 2 (Player 1 v Player 2): 4S N = HT (+620).",)


@pytest.mark.parametrize(
    ("fields", "code", "detail"),
    [
        ({"result": "8S N ="}, "impossible_result", "Table 1, board 1: a contract is at the level of 1 to 7"),
        ({"score": 620}, "impossible_result", "Table 1, board 1: no contract gives North-South 620"),
        ({"contract": "4S", "declarer": "N", "tricks": 14}, "impossible_result", "Table 1, board 1: declarer takes"),
        ({"contract": "4S"}, "impossible_result", "Table 1, board 1: a contract needs its declarer"),
        ({"result": "pass", "score": 50}, "one_result", "exactly one of"),
        (
            {"result": "pass", "board": 3},
            "wrong_board",
            "Board 3 is not played in round 1 at table 1, which has boards 1-2",
        ),
        (
            {"result": "pass", "ew": "4"},
            "sides_differ",
            "Table 1, board 1: Player 2 sits East-West there, not Player 4",
        ),
        ({"result": "pass", "table": 9}, "wrong_table", "Nobody plays at table 9 in round 1"),
        ({"result": "pass", "match": "1.2"}, "wrong_table", "Match 1.2 is played at table 2"),
    ],
)
def test_a_bad_line_is_refused_naming_its_table_and_board(event, fields, code, detail):
    refusal = event.refused("record_board", **{"table": 1, "board": 1} | fields)

    assert (refusal.code, detail in refusal.detail) == (code, True), refusal.detail


def test_a_second_entry_for_a_line_is_refused_and_shows_the_first(event):
    event.board(1, 1, "3NT S +1")

    refusal = event.refused("record_board", table=1, board=1, result="pass")
    assert (refusal.status, "Table 1, board 1 already has the result 3NT S +1" in refusal.detail) == (409, True)


def test_a_board_of_a_finished_round_is_not_in_this_round(event):
    event.fill()
    event.pair()

    assert event.refused("record_board", table=1, board=1, result="pass").code == "wrong_board"


def test_a_correction_is_refused_if_the_line_has_changed_since_it_was_seen(event):
    event.board(1, 1, "3NT S +1")
    fields = {"table": 1, "board": 1, "result": "pass", "reason": "Slip"}

    assert event.refused("correct_board", replaces="3NT S =", **fields).code == "result_changed"
    assert "from 3NT S +1 (+430) to pass" in event.do("correct_board", replaces="3N S 10", **fields).said[0]


def test_a_tables_link_enters_its_own_lines_and_no_rulings(event):
    event.do("record_board", who=TABLE_1, board=1, result="pass")

    for fields in ({"table": 2, "board": 3}, {"result": "A+/A-"}, {"imported": True}):
        assert event.refused("record_board", who=TABLE_1, **{"board": 2, "result": "pass"} | fields).status == 403
    assert event.refused("record_board", who=TABLE_1, match="1.2", board=3, result="pass").code == "wrong_table"
    assert event.refused("correct_board", who=TABLE_1, board=1, result="50", reason="x").status == 403


def test_a_refusal_does_not_tell_a_table_the_result_of_boards_that_have_moved_on(event):
    event.fill("3NT S +1")
    event.pair()

    assert "3NT" not in event.refused("record_board", who=TABLE_1, round=1, board=1, result="pass").detail


def test_the_rest_of_a_table_or_a_round_can_be_marked_not_played(event):
    event.do("mark_not_played", table=2)
    assert [match.status for match in event.matches()] == ["pending", "finished", "pending"]

    event.do("mark_not_played")
    assert event.owed() == []


def test_what_a_file_held_beside_a_line_survives_a_correction(event):
    event.board(1, 1, "pass", imported=True, source={"Auction": "Pass Pass Pass Pass"})
    event.do("correct_board", table=1, board=1, result="50", reason="Slip")

    line = play_of(event.matches()[0]).lines[1, 1]
    assert (line.imported, line.source) == (True, {"Auction": "Pass Pass Pass Pass"})


def test_a_deal_is_kept_from_north_and_refused_if_a_card_is_dealt_twice(event):
    event.do("record_deal", board=1, deal="e:.23456789TJQKA.. ..AKQJ1098765432. ...AKQJT98765432 AKQJT98765432...")

    assert records_of(event.state).deals[1, 1] == DEAL
    assert "♠A is dealt twice" in event.refused("record_deal", board=1, deal=DEAL.replace(" .A", " A.")).detail


def test_other_sports_refuse_bridge_commands():
    assert Play("chess-monrad", 2).refused("record_board", table=1, board=1, result="pass").code == "not_bridge"


@pytest.mark.parametrize(
    "command",
    [
        {"type": "record_board", "table": 1, "board": 2, "result": "620"},
        {"type": "correct_board", "table": 1, "board": 1, "result": "30% 420, 70% -50", "reason": "Ruling"},
        {"type": "clear_board", "table": 1, "board": 1},
        {"type": "foul_board", "tables": [1], "board": 1},
        {"type": "adjust_match", "match": "1.1", "entrant": "1", "amount": -3, "reason": "Late"},
        {"type": "state_vps", "match": "1.1", "vps": [1, 19]},
    ],
    ids=lambda command: command["type"],
)
def test_every_action_can_be_undone_by_a_further_event(command):
    event = Bridge("bridge-head-to-head", 2, boards=3)
    event.pair()
    event.board(1, 1, 420)
    event.fill("pass", tables=[2])
    scores = event.scores()
    event.send([command])
    assert event.scores() != scores

    event.do("undo", position=event.state.position)

    assert event.scores() == scores


@pytest.mark.parametrize("preset", ["bridge-swiss-teams", "bridge-big-teams", "bridge-howell"])
@pytest.mark.parametrize("confirmer", ["opponent", "director"])
def test_bridge_refuses_a_confirmation_rule_since_its_lines_count_at_once(preset, confirmer):
    refusal = Bridge(preset).refused("change_rules", rules={"confirmation": confirmer})

    assert (refusal.code, refusal.field) == ("rules_do_not_fit", "rules.confirmation")
