import pytest

from roundbook.domain.sports.bridge.play import records_of
from tests.support.bridge_files import (
    DEAL,
    OTHER_DEAL,
    PAIRS_SCORES,
    TEAMS_PBN,
    opened,
    record,
    refusal,
    results,
    scores,
)

COLUMNS = r"PairId_NS\2R;PairId_EW\2R;Contract\4L;Declarer;Result;Score_NS;Score_EW"


def traveller(number, *rows, **tags):
    return record(f'[ScoreTable "{COLUMNS}"]', *rows, Board=number, **tags)


def table(number, score, **tags):
    return record(Board=1, Table=number, North=f"N{number}", East=f"E{number}", Score=score, **tags)


def imps(text):
    return scores(opened(text, victory_points=False).state(), by=lambda entrant: entrant.person.name)


def test_the_home_team_sits_north_south_in_the_open_room():
    assert imps(TEAMS_PBN) == {"Løver": 11, "Kings": -11}


def test_without_a_room_the_home_team_sits_north_south_at_that_table():
    closed = '[Room "Closed"]\n[HomeTeam "Løver"]\n[AwayTeam "Kings"]'
    text = TEAMS_PBN.replace(closed, '[HomeTeam "Kings"]\n[VisitTeam "Løver"]').replace('[Room "Open"]\n', "")

    assert imps(text) == {"Løver": 11, "Kings": -11}


def test_a_team_is_numbered_by_its_home_table_and_keeps_its_players_numbers():
    team = opened(TEAMS_PBN).state().entrant("2").person

    assert (team.name, team.members[0].name, team.members[0].member_id) == ("Løver", "Zoë Müller", "17")


def test_a_score_table_gives_every_table_of_a_board():
    first = traveller(1, '1 2 4S N 10 "420" -', "3 4 2S N 10 - -", '5 6 ? ? ?\n - "50"')
    second = traveller(2, "1 2 2H E 8 - 110", "3 4 - - - -110 110", "5 6 Pass - - - -")

    assert scores(opened(first + second).state()) == PAIRS_SCORES


@pytest.mark.parametrize(
    ("row", "result"),
    [("4S* N 9 - -", "4SX N -1"), ("3N** W 9 - -", "3NTXX W ="), ("A A A - -", "A/A"), ("- - - 60% 40%", "60/40")],
)
def test_a_score_table_may_spell_a_result_in_its_own_way(row, result):
    assert results(opened(traveller(1, f"1 2 {row}")).state())[0][-1] == result


def test_directions_that_share_numbers_are_different_pairs():
    state = opened(traveller(1, "1 1 - - - 420 -", "2 2 - - - 170 -")).state()

    assert scores(state) == {"1NS": 100, "1EW": 0, "2NS": 0, "2EW": 100}


@pytest.mark.parametrize("between", [" - ", " – ", "\xa0-\xa0", ";", " & "])
def test_the_standings_give_each_pairs_two_players(between):
    totals = record('[TotalScoreTable "PairId;Names;MemberID1"]', f'1 "Ana Lind-Berg{between}Bo" 17')
    players = opened(traveller(1, "1 2 - - - 420 -") + totals).state().entrant("1").person.members

    assert [(each.name, each.member_id) for each in players] == [("Ana Lind-Berg", "17"), ("Bo", "")]


def test_pairs_without_numbers_are_told_by_their_players():
    assert scores(opened(table(1, "NS 420") + table(2, "NS 170")).state()) == {"1": 100, "2": 0, "3": 0, "4": 100}


def test_pass_with_no_score_and_no_auction_is_not_a_pass_out():
    text = table(1, "NS 0", Contract="Pass") + record(Board=1, Table=2, North="A", East="B", Contract="Pass")

    assert [each[-1] for each in results(opened(text).state())] == ["pass"]


def test_tables_that_held_other_cards_are_scored_apart():
    deals = ((420, DEAL), (170, DEAL), (-50, OTHER_DEAL), (-100, OTHER_DEAL))
    file = opened(
        "".join(table(n, f"NS {score}", Deal=deal) for n, (score, deal) in enumerate(deals, 1)), neuberg=False
    )

    assert [scores(file.state())[pair] for pair in "1357"] == [100, 0, 100, 0]
    assert "scored as fouled" in file.repairs[0]


def test_a_board_number_that_comes_again_with_other_cards_is_another_session():
    state = opened(table(1, "NS 420", Deal=DEAL) + table(1, "NS 170", Deal=OTHER_DEAL)).state()

    assert dict(records_of(state).deals.items()) == {(1, 1): DEAL, (2, 1): OTHER_DEAL}


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text.encode("utf-8-sig"), id="byte order mark"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: text.encode("latin-1"), id="Latin-1"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="CR"),
        pytest.param(lambda text: text.replace("\n", " \t\n").rstrip(), id="trailing spaces"),
        pytest.param(lambda text: text.replace("\n\n", "\n"), id="no empty lines"),
        pytest.param(lambda text: text.replace("\n", "\n\n"), id="double spaced"),
        pytest.param(lambda text: text.replace("]\n[", "] ["), id="several tags to a line"),
        pytest.param(lambda text: text.replace('"Cup"]', '"Cup"] {a\n\n[Board "9"]} ; [Board "8"]'), id="comments"),
        pytest.param(lambda text: text.replace('"Kings"', '"#"').replace('"#"', '"Kings"', 1), id="inherited values"),
        pytest.param(lambda text: text.replace('"Kings"', "“Kings”"), id="curly quotes"),
        pytest.param(lambda text: text.replace("[Board", "[board").replace("NS -50", "NS −50"), id="case and minus"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert results(opened(saved(TEAMS_PBN)).state()) == results(opened(TEAMS_PBN).state())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (record(Board=1, Deal=DEAL), "holds 1 deal but no results. Import it into a tournament"),
        (record(Board=1, Score="NS 420"), "Line 1: Board 1 has a result, but nothing says who played it"),
        (record(Event="Cup", Score="NS 420"), "Line 1: The Board is missing"),
        (table(1, "NS 620", Vulnerable="All", Declarer="N", Contract="4S", Result=10), "Line 6: Vulnerable is All"),
        (table(1, "", Declarer="N", Contract="8S", Result=10), 'Line 1: "8S N 10" is not a result'),
        (table(1, "NS 420") + table(1, "NS 450"), "Line 7: Board 1 already has another result"),
        (traveller(1, "1 2 4S N 10 420"), "Line 3: This row"),
        ('[Board "1"]\n[Event "Cup', "Line 2: This tag cannot be read"),
        ('[Board "1"]\n{ oh\n', "Line 2: A comment opens here"),
        (TEAMS_PBN.replace("Closed", "Open"), "give each record its Room"),
        ('[Event "Open"]\n[White "Ana"]\n\n1. e4', "not a tournament's file"),
    ],
    ids=lambda value: "" if "[" in value else value[:30],
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(text, cause):
    assert cause in refusal(text)


def played(contract, **tags):
    return record(Declarer="N", Contract=contract, Result=10, **tags)


ASH_V_ELM = {"HomeTeam": "Ash", "VisitTeam": "Elm"}


def test_any_tag_may_be_inherited():
    names = {"HomeTeam": "##Ash", "VisitTeam": "##Elm", "Declarer": "##N", "Result": "##10"}
    text = record(Board=1, Room="##Open", Contract="##4S", **names) + record(Board=2)
    text += record(Board=1, Room="##Closed", Contract="##3S") + record(Board=2)

    assert imps(text) == {"Ash": 16, "Elm": -16}  # 420 - 170 is 6 IMPs, and 620 - 170 is 10.


def test_a_lone_hash_reaches_back_past_records_without_the_tag():
    text = played("4S", Board=1, Room="Open", **ASH_V_ELM) + record(Board=2, Deal=DEAL)

    assert imps(text + played("3S", Board=1, Room="Closed", HomeTeam="#", VisitTeam="#")) == {"Ash": 6, "Elm": -6}


@pytest.mark.parametrize(
    "second",
    [
        {},
        {"Board": 1},
        {"Room": "Closed"},
        ASH_V_ELM,
        {"Board": 1, **ASH_V_ELM},
        {"HomeTeam": "Elm", "VisitTeam": "Ash"},
    ],
    ids=str,
)
def test_the_second_room_may_leave_out_what_the_first_has_said(second):
    assert imps(played("4S", Board=1, **ASH_V_ELM) + played("3S", **second)) == {"Ash": 6, "Elm": -6}


def test_a_record_given_twice_is_not_the_other_room():
    assert "a second time" in " ".join(opened(played("4S", Board=1, **ASH_V_ELM) * 2).repairs)
