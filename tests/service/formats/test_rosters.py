"""Teams' rosters from a spreadsheet."""

import pytest
from msgspec import to_builtins

from roundbook.domain.model.refusal import Malformed
from roundbook.service.formats.entries.export import entrants_table
from roundbook.service.formats.entries.listing import read_listing
from roundbook.service.formats.entries.plan import plan_for
from roundbook.service.formats.entries.rosters import RosterReader
from roundbook.service.formats.tables.sheets import csv_file
from tests.support.playing import Play

SHEET = """Team,Board,Name,Rating,Title,Born,FIDE ID
Oaks,2,Bo Berg,1890,,2001,11
,R1,Cy Ek,,,,
oaks,1,Ana Lind,2310,FM,1990-04-23,12
Elms,1,Di Holm,1700,,,13
"""


def plan(play, sheet):
    return plan_for(read_listing(sheet if isinstance(sheet, bytes) else sheet.encode(), None, RosterReader), play.state)


def imported(*sheets):
    play = Play("chess-team-swiss")
    for sheet in sheets:
        play.send(to_builtins(plan(play, sheet).commands))
    return play


def rosters(play):
    return {team.person.name: team.person.members for team in play.state.roster()}


def test_each_row_is_a_player_with_their_own_particulars_in_board_order():
    teams = rosters(imported(SHEET))
    assert [(each.name, each.rating, each.title, each.born, each.member_id) for each in teams["Oaks"]] == [
        ("Ana Lind", 2310, "FM", "1990-04-23", "12"),
        ("Bo Berg", 1890, "", "2001", "11"),
        ("Cy Ek", None, "", "", ""),
    ]
    assert list(teams) == ["Oaks", "Elms"]


def test_a_second_import_changes_only_what_it_gives_and_an_export_reads_back():
    play = imported(SHEET)
    assert plan(play, SHEET).commands == []
    assert rosters(imported(csv_file(entrants_table(play.state)))) == rosters(play)
    (di,) = rosters(imported(SHEET, "Team,Name,Title\nElms,Di Holm,WCM\n"))["Elms"]
    assert (di.rating, di.title, di.member_id) == (1700, "WCM", "13")


@pytest.mark.parametrize(
    ("row", "said"),
    [("Elms,top,Ed Ås,,,,", "Cell B6"), ("Elms,2,Ed Ås,,,,12", "Rows 4 and 6"), ("Elms,2,Di Holm,,,,", "Rows 5 and 6")],
)
def test_a_row_that_cannot_be_right_is_named(row, said):
    with pytest.raises(Malformed, match=said):
        imported(SHEET + row)


def test_the_preview_names_those_whom_a_shorter_roster_would_remove():
    (repair,) = plan(imported(SHEET), "Team,Name,Rating\nOaks,Bo Berg,1900\n").repairs
    assert repair.startswith("Oaks loses Ana Lind and Cy Ek.")
