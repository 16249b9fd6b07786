"""The TRF of a team event, in and out."""

import csv
import re

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.projections.ratings import rated_meetings, ratings
from roundbook.projections.report_check import report_check
from roundbook.projections.rounds import round_view
from roundbook.projections.standings import standings
from roundbook.service.formats import pgn, registry
from roundbook.service.formats.base import Hints, Wanted
from roundbook.service.runtime.opening import open_file
from tests.support.chance import history_of
from tests.support.chess import gacrux_ranks, line, opened, trf_of
from tests.support.chess_teams import boards, line_up, random_event, teams
from tests.support.leagues import team_entries
from tests.support.needs import real_file
from tests.support.playing import Play


def table(state, *codes):
    rows = standings(state, tiebreaks=codes).rows
    return {row.entrant: [row.rank, row.score, *row.tiebreaks.values()] for row in rows}


def rows_of(name):
    return list(
        csv.reader((row for row in real_file(name).read_text().splitlines() if row[0].isdigit()), delimiter="\t")
    )


def test_a_real_team_swiss_gives_the_organisers_table():
    read = open_file(real_file("teams/team-swiss-2024.trf").read_bytes())

    posted = {
        team: [int(rank), *map(float, rest)] for rank, team, *rest in rows_of("teams/team-swiss-2024.expected.tsv")
    }
    assert table(read.state(), "GP", "EGGSB", "BH") == posted
    assert any("what a team's bye is worth" in each for each in read.repairs)


@pytest.mark.parametrize("edition", [2024, 2026])
def test_fides_sample_report_gives_the_values_of_gacrux(edition):
    state = open_file(real_file("chess/team-draft-2025.trf").read_bytes(), Hints(rules={"edition": edition})).state()

    wanted = {
        r[1]: list(map(float, r[3:])) for r in rows_of("chess/team-draft-2025.expected.tsv") if r[0] == str(edition)
    }
    assert {team: row[1:] for team, row in table(state, "GP", "BH", "BH/C1", "EMGSB", "EMGSB/C1").items()} == wanted
    assert state.rules.general.tiebreaks == ("EDET/P", "EMGSB/C1/P", "BH:MP/C1/P", "MPvGP")


def test_fides_exercise_gives_its_values():
    rows = rows_of("teams/team-exercise-14.tsv")
    play = Play("chess-team-swiss", 14, rounds=7, edition=2024)
    for number in range(1, 8):
        cells = {row[0]: row[number].split(":") for row in rows}
        for team, (mark, _) in cells.items():
            if mark in "HZ":
                play.do("request_bye", entrant=team, worth="half" if mark == "H" else "zero")
        met = [(team, other.strip("+")) for team, (other, _) in cells.items() if other[0] not in "-UHZ"]
        met = [(team, other) for team, other in met if cells[team][0][0] == "+" or int(team) < int(other)]
        play.pair([*met, *([team] for team, (mark, _) in cells.items() if mark == "U")], force=True)
        play.results(*("+-" if cells[a][0][0] == "+" else f"{cells[a][1]}-{cells[b][1]}" for a, b in met))

    ours = table(play.state, "GP", "BH", "BH/C1", "EMMSB", "EGMSB", "EMGSB", "EGGSB", "SSSC")
    assert {team: row[1:] for team, row in ours.items()} == {row[0]: list(map(float, row[8:])) for row in rows}
    assert list(table(play.state, "EDE"))[:5] == ["4", "2", "1", "3", "5"]


def test_the_worked_example_of_seven_teams():
    data = real_file("teams/team-7-generated.trf").read_bytes()
    play = Play()
    play.history = open_file(data).history

    assert table(play.state, "GP", "BH", "EMGSB", "BC", "EGGSB")["7"][1:] == [3, 6.5, 9, 16.5, 22, 36]
    assert table(open_file(data, Hints(rules={"edition": 2024})).state(), "EGGSB")["7"][2] == 37
    assert play.pair() == [("1", "2"), ("7", "3"), ("6", "4"), ("5",)]


def everything(state):
    """The table and every board, by name."""
    rows = standings(state, tiebreaks=[*state.rules.general.tiebreaks, "BC"]).rows
    matches = [match for played in state.rounds for match in round_view(state, played.number).matches]
    games = {(*each.names, *((*part.names, part.result) for part in each.parts)) for each in matches if each.sides[1:]}
    return {(row.name, row.rank, row.score, *row.tiebreaks.values()) for row in rows}, games


@pytest.mark.parametrize("version", ["trf", "trf16"])
@pytest.mark.parametrize("preset", ["chess-team-swiss", "chess-team-round-robin", "chess-scheveningen"])
def test_a_report_gives_back_the_table_and_the_boards(preset, version, request):
    for seed in range(40 if request.config.getoption("--long") else 2):
        state = history_of(preset, seed).state
        assert everything(open_file(trf_of(state, version).encode()).state()) == everything(state), seed
    if preset != "chess-scheveningen":
        state = random_event(version, preset, win_points=3, board_colours="WBBW", bye_points=2).state
        again = open_file(trf_of(state, version).encode())
        assert everything(again.state()) == everything(state)
        assert again.repairs == []


def test_gacrux_finds_the_matches_in_a_trf16():
    play = teams(size=3, rounds=3)
    play.pair([["1", "2"], ["3"]])
    boards(play, "1.1", "1-0", "0-1", "1/2", "1-0")

    theirs = gacrux_ranks(trf_of(play.state, "trf16"), 1, ["MPTS", "GPTS"], 2026)
    assert {team: list(values.values()) for team, (_, values) in theirs.items()} == {
        "1": [2, 2.5],
        "2": [0, 1.5],
        "3": [1, 4],  # TRF16 cannot say what a bye is worth, and gacrux gives it every board
    }


def test_a_report_tells_no_line_up_that_is_still_hidden():
    play = teams(size=2)
    play.pair()
    before = trf_of(play.state)
    line_up(play, "1.1", "1", "1a", "1b", "1d", "1e")

    written = registry.write(play.state, "trf")
    assert written.content.decode() == before
    assert any("1.1" in each and "line-ups" in each for each in written.warnings)
    assert [match.sides for match in open_file(written.content).state().open_matches()] == [(1, 2)]


PLAYERS = [
    line(1, "Ana", "1.0", "3 w 1"),
    line(2, "Bo", "0.5", "4 b ="),
    line(3, "Cy", "0.0", "1 b 0"),
    line(4, "Di", "0.5", "2 w ="),
]
OAKS, ELMS = f"013 {'Oaks 1':32}   1    2", f"013 {'Elms':32}   3    4"


@pytest.mark.parametrize("oaks", [OAKS, "013 Oaks 1  1 2", f"013 {'Oaks 1':27}   1    2"])
def test_a_teams_players_are_found_outside_their_columns(oaks):
    rows = standings(opened(*PLAYERS, oaks, ELMS).state()).rows

    assert [(row.name, row.score, row.tiebreaks["GP"]) for row in rows] == [("Oaks 1", 2, 1.5), ("Elms", 0, 0.5)]


def test_stated_match_points_that_the_games_do_not_give_are_reported():
    stated = [
        f"310 {n:3} {name:45}   {mp}    1.0   {n}  {2 * n - 1:4} {2 * n:4}"
        for n, name, mp in ((1, "Oaks", " 1.0"), (2, "Elms", " 0.0"))
    ]

    assert "Oaks (1 in the file, 2 here)" in " ".join(opened(*PLAYERS, *stated).repairs)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([OAKS], "player 3 has games but no team"),
        ([OAKS, ELMS + "    2"], "player 2 is also listed on line 5"),
        ([OAKS, ELMS + "    9"], "no player has start number 9"),
        ([OAKS + "    3    4"], "two players of team 1 meet"),
        ([OAKS, ELMS[:-5], f"013 {'Firs':32}   4"], "team 1 meets team 2"),
        ([OAKS, ELMS, "330 +-   1   1   7"], "no team has the number 7"),
        ([OAKS, ELMS, "330 ?!   1   1   2"], "columns 5-6"),
        ([OAKS, ELMS, "300   1   1"], "a round and two different teams"),
        ([OAKS, ELMS, "352 WXWB"], "no list of colours"),
        (["352 WB"], "no teams"),
    ],
)
def test_a_report_that_contradicts_itself_is_refused(lines, words):
    with pytest.raises(Refused, match=words):
        opened(*PLAYERS, *lines)


def test_a_league_is_reported_with_the_dates_of_its_fixtures():
    play = Play("chess-team-round-robin")
    play.send(team_entries())
    play.do("publish_schedule")
    play.do("date_fixtures", starts="2027-01-11 19:30")
    play.do("set_fixture", match="1.2", starts="2027-02-03")
    play.do("publish_line_ups", round=1)

    lines = {text[:3]: text[4:].split() for text in trf_of(play.state).splitlines()}
    assert (lines["042"], lines["052"]) == (["2027/01/11"], ["2027/02/03"])
    assert lines["132"] == ["27/01/11", "27/01/18", "27/01/25"]
    games = pgn.write(play.state, Wanted(round=1)).content.decode()
    assert re.findall(r'Date "(.*)"', games) == ["2027.01.11"] * 4 + ["2027.02.03"] * 4
    assert "Rounds without a date" not in str(report_check(play.state))


def test_a_teams_strength_is_the_mean_of_its_boards_and_its_players_are_rated_under_its_name():
    play = Play("chess-team-round-robin", 0, boards=2)
    for name, own in {"Oaks": (2000, 1800, 1000), "Elms": (1700, 1500)}.items():
        play.do("enter", name=name, members=[{"name": f"{name} {each}", "rating": each} for each in own])
    play.do("publish_schedule")
    text = trf_of(play.state)
    assert [row[47:53] for row in text.splitlines() if row.startswith("310")] == ["  1900", "  1600"]
    assert [each.rating for each in open_file(text.encode()).state().roster()] == [None, None]
    rows = ratings(play.state, rated_meetings(play.state), None, official=True).rows
    assert [row.team for row in rows] == ["Oaks"] * 3 + ["Elms"] * 2
