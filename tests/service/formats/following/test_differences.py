"""What a changed file does to a tournament."""

import pytest

from roundbook.domain.commands.attendance import Withdraw
from roundbook.domain.commands.reporting import DismissReports
from roundbook.domain.commands.results import CorrectResult
from roundbook.domain.commands.setup import ChangeRules
from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.lines import RecordBoard
from roundbook.service.formats.bridge import bws
from roundbook.service.formats.bridge.places import places
from roundbook.service.formats.pgn_games import read_games
from roundbook.service.runtime.followed_files import Memory
from roundbook.service.runtime.opening import open_file
from tests.support.following import Following, kinds, pgn, table, trf

PLAYED = (("Ana Lind", "3 w 1"), ("Bo Ek", "4 b ="), ("Cy Dahl", "1 b 0"), ("Di Moe", "2 w ="))
CHANGED = (("Ana Lind", "3 w 0"), PLAYED[1], ("Cy Dahl", "1 b 1"), PLAYED[3])
IN_PLAY = [(name, cell[:3]) for name, cell in PLAYED]


def after(*files):
    following = Following()
    for each in files:
        following.read(each)
    return following


@pytest.mark.parametrize(
    ("players", "commands"),
    [
        (PLAYED, []),
        (CHANGED, ["correct_result"]),
        ((IN_PLAY[0], PLAYED[1], IN_PLAY[2], PLAYED[3]), ["void_result"]),
        ((("Ana Lind", "3 b 1"), PLAYED[1], ("Cy Dahl", "1 w 0"), PLAYED[3]), ["change_rules", "correct_result"]),
        ((("Anna Lind", "3 w 1"), *PLAYED[1:]), ["edit_entrant"]),
        ((*PLAYED, ("Ed Ås", "0000 - H")), ["enter", "request_bye"]),
        ((*PLAYED, ("Ed Ås", "6 w 1"), ("Fe Oz", "5 b 0")), ["enter", "enter", "add_match", "record_result"]),
        (
            (
                ("Ed Ås", "0000 - H"),
                ("Ana Lind", "4 w 1"),
                ("Bo Ek", "5 b ="),
                ("Cy Dahl", "2 b 0"),
                ("Di Moe", "3 w ="),
            ),
            ["enter", "seed", "request_bye"],
        ),
        (
            (("Ana Lind", "2 w 1"), ("Bo Ek", "1 b 0"), ("Cy Dahl", "4 w"), ("Di Moe", "3 b")),
            [*["void_result", "cancel_match"] * 2, "add_match", "add_match", "record_result"],
        ),
        ([(name,) for name, _ in PLAYED[:3]], ["cancel_round", "remove_entrant"]),
    ],
)
def test_a_change_is_recorded_as_what_a_director_would_have_done(players, commands):
    following = after(trf(*PLAYED))
    assert kinds(following.read(trf(*players))) == commands
    assert table(following.state) == table(open_file(trf(*players)).history.state)
    assert following.read(trf(*players)).commands == []


def test_what_the_director_did_here_stands_and_a_conflict_is_referred():
    following = after(trf(*PLAYED))
    following.do(CorrectResult("1.1", "Appeal", "0-1"), ChangeRules({"tiebreaks": ["SB"]}), Withdraw("2"))
    found = following.read(trf(*PLAYED))
    assert found.commands == []
    assert "has 1-0 for match 1.1, and 0-1 was entered here" in found.referrals[0].text
    assert following.read(trf(*CHANGED)).referrals == []


def test_a_first_reading_asks_before_it_removes_anything():
    following = after(trf(*PLAYED))
    assert not following.compare(trf(*CHANGED)).is_much
    following.memory = Memory(following.state.position)
    assert following.compare(trf(*CHANGED)).is_much


def test_another_events_file_counts_as_removing_much():
    found = after(trf(*PLAYED)).compare(trf(*((f"Other {n}", cell) for n, (_, cell) in enumerate(PLAYED))))
    assert (found.is_much, found.removal) == (True, "4 entrants")


def test_clocks_and_the_last_move_are_those_of_the_main_line():
    moves = "1. e4 {[%clk 1:30:54]} e5 { [%eval 0.1] [%clk\n1:29:00.4] } (1... c5 {[%clk 0:01:00]}) 2.Nf3!? $1 {(0-1} *"
    (game,) = read_games(pgn("Ana", "Bo", moves) + b'[White "Cy"]\n[Black "Di"]\n[Result "1-0"]\n\n1. d4 {[%cl')
    progress = game.progress()
    assert (progress.plies, progress.last_move, progress.clocks, game.result) == (3, "Nf3", (5454, 5340), None)


def test_a_boards_result_is_a_report_that_is_not_sent_again_once_dismissed():
    following = after(trf(*IN_PLAY))
    games = pgn("Lind, Ana", "Dahl, Cy", "1. e4 1-0") + pgn("Ek, Bo", "Moe, Di", "1. d4 1-0", "1.2")
    found = following.read(games + pgn("No, Body", "Lind, Ana", "*", "1.3"))
    first, second = following.state.matches_of(following.state.round(1))
    assert (first.result, first.reports[0].result, second.reports[0].result) == (None, "1-0", "0-1")
    assert ["is no pairing" in each.text or "colours reversed" in each.text for each in found.referrals] == [True] * 2
    following.do(DismissReports("1.1"))
    assert following.read(games).commands == []


def database(
    monkeypatch,
    *lines,
    movement=((1, 1, 1, 1, 1, 2), (2, 1, 2, 2, 3, 4), (1, 2, 1, 2, 3, 4), (2, 2, 2, 1, 1, 2)),
    missing=0,
):
    """No library writes Access files, so the rows stand in for what is read from one."""
    usual = {"Section": 1, "Table": 1, "Round": 1, "NS/EW": "N", "Contract": "4 S", "Result": "=", "Erased": False}
    tables = {
        "Section": [{"ID": 1, "Letter": "A  ", "MissingPair": missing}],
        "RoundData": [dict(zip(bws.COLUMNS["RoundData"], (1, *row), strict=True)) for row in movement],
        "ReceivedData": [usual | {"ID": n, "Board": 1} | line for n, line in enumerate(lines, 1)],
    }
    monkeypatch.setattr(bws, "read_tables", lambda _: tables)
    return b"\0\1\0\0Standard Jet DB\0"


def lines_of(state):
    return [notation.write(at.line.outcome) for at in places(state) if at.line]


@pytest.mark.parametrize(
    ("lines", "results", "referred"),
    [
        ([{}, {"Result": "+1"}], ["4S N +1"], ""),
        ([{}, {"Erased": True}], [], ""),
        ([{"Erased": True}, {"Contract": "1 C xx", "NS/EW": "EW", "LeadCard": "H10"}], ["1CXX E = HT"], ""),
        ([{"Contract": "PASS", "Result": ""}], ["pass"], ""),
        ([{"Contract": "", "Remarks": "Not played"}], ["not played"], ""),
        ([{"Contract": "", "Remarks": "60%-40%"}], ["A+/A-"], ""),
        ([{"Remarks": "Arbitral score"}], [], "adjusted score"),
        ([{"Remarks": "Wrong direction"}], [], "wrong way round"),
        ([{"PairNS": 1, "PairEW": 2}], [], "not as the movement says"),
        ([{"Contract": "7 S", "Result": "+1"}], [], "is no result"),
    ],
)
def test_a_line_of_a_bws(monkeypatch, lines, results, referred):
    following = after(database(monkeypatch, {}))
    found = following.read(database(monkeypatch, *lines))
    assert lines_of(following.state) == [notation.write(notation.read(each, 1)) for each in results]
    assert [referred in each.text for each in found.referrals] == [True] * bool(referred)


def test_a_ruling_entered_here_stands_and_ends_the_referral(monkeypatch):
    following, data = Following(), database(monkeypatch, {"Remarks": "Arbitral score"})
    (referral,) = following.read(data).referrals
    assert referral.stands(following.state)
    following.do(RecordBoard(table=1, board=1, round=1, result="A+/A+"))
    found = following.read(data)
    assert (referral.stands(following.state), found.commands, found.referrals) == (False, [], [])


def test_the_movement_shows_a_missing_pair_and_teams(monkeypatch):
    state = after(database(monkeypatch, missing=-2)).state
    assert [each.person.id for each in state.roster()] == ["1NS", "2NS", "1EW"]
    assert sum(match.status == "bye" for match in state.matches.values()) == 2
    lines = {}, {"Table": 2, "Result": "-1"}
    teams = after(database(monkeypatch, *lines, movement=((1, 1, 1, 2, 1, 1), (2, 1, 2, 1, 1, 1)))).state
    assert teams.matches["1.1"].result == "10-0"  # 420 and 50 make 470, which is 10 IMPs.


def test_a_file_of_another_sport_is_refused(monkeypatch):
    with pytest.raises(Refused, match="Check the file"):
        after(trf(*PLAYED)).read(database(monkeypatch, {}))


def test_a_team_match_is_followed_board_by_board():
    def report(first, second):
        other = {"1": "0", "0": "1", "": ""}
        players = trf(
            ("Ana Lind", f"3 w {first}"),
            ("Bo Ek", f"4 b {second}"),
            ("Cy Dahl", f"1 b {other[first]}"),
            ("Di Moe", f"2 w {other[second]}"),
        )
        return players + f"013 {'North':<32}   1    2\n013 {'South':<32}   3    4\n".encode()

    following = after(report("1", ""))
    assert kinds(following.read(report("1", "1"))) == ["record_part"]
    assert following.state.matches["1.1"].result == "2-0"
    assert kinds(following.read(report("0", ""))) == ["correct_part", "void_part"]
    assert table(following.state) == table(open_file(report("0", "")).history.state)
