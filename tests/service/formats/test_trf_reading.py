"""Every irregularity that real reports have, on a small report of our own."""

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.chess.edition import edition_of
from roundbook.projections.cards import card_view
from roundbook.projections.standings import standings
from roundbook.service.formats.base import Hints
from roundbook.service.runtime.opening import open_file
from tests.support.chess import line, opened

HEADERS = ["012 Spring open", "042 2025/04/05", "092 Swiss", "142 4"]
PLAYERS = [
    line(1, "Müller, Zoë", "2.0", "3 w 1", "2 b 1", sex="w", title="WFM", rating=2100, born="1990/05/17"),
    line(2, "Ödegård, Bjørn", "1.0", "4 b 1", "1 w 0", rating=2000, federation="NOR", fide_id=1500123),
    line(3, "O'Neil, Pat", "0.5", "1 b 0", "0000 - H", rating=1900),
    line(4, "Dahl, Eva", "1.0", "2 w 0", "0000 - U"),
]
CLEAN = "\n".join([*HEADERS, *PLAYERS]) + "\n"


def gist(file):
    state = file.state()
    return standings(state).rows, [each.person for each in state.roster()]


def kinds(file, entrant):
    return [str(each.kind) for each in card_view(file.state(), entrant).lines]


def by_byte(text):
    return "\n".join(row.encode()[:47].decode() + row[47:] if row[:3] == "001" else row for row in text.split("\n"))


def test_a_clean_report_needs_no_repair():
    file = open_file(CLEAN.encode())
    first = file.state().entrant("1")

    assert file.repairs == []
    assert [(row.name, row.score) for row in standings(file.state()).rows][:2] == [
        ("Müller, Zoë", 2),
        ("Ödegård, Bjørn", 1),
    ]
    assert (first.rating, first.person.title, first.person.sex, first.person.born) == (2100, "WFM", "w", "1990-05-17")
    assert (file.state().name, file.state().rules.general.rounds) == ("Spring open", 4)


SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no last line end": CLEAN.strip().encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "latin-1": CLEAN.encode("latin-1"),
    "padded by byte": by_byte(CLEAN).encode(),
    "padded lines": CLEAN.replace("\n", " " * 25 + "\n").encode(),
    "blank lines, rulers and comments": CLEAN.replace(
        "001    1", "\n### note\n" + "1234567890" * 9 + "\n001    1"
    ).encode(),
    "end-of-file mark": CLEAN.encode() + b"\x1a",
    "decimal commas": CLEAN.replace("2.0", "2,0").replace("0.5", "0,5").encode(),
    "either case": CLEAN.replace(" w ", " W ").replace("- H", "- h").encode(),
    "a lone letter for a bye": CLEAN.replace("0000 - H", "       H").replace("0000 - U", "       U").encode(),
    "byes as results": CLEAN.replace("- H", "- =").replace("- U", "- +").encode(),
    "byes in the points only": CLEAN.replace("- H", "-  ").replace("0000 - U", "     -  ").encode(),
    "short titles and f": CLEAN.replace("wWFM", "f wf").encode(),
    "a name one column late": CLEAN.replace(" Dahl, Eva ", "  Dahl, Eva").encode(),
    "a name that pushes the columns": CLEAN.replace("Dahl, Eva", "Dahl, Eva   ").encode(),
    "lines out of order": "\n".join([*reversed(PLAYERS), *HEADERS]).encode(),
    "unrated as zeros": CLEAN.replace(
        PLAYERS[3], line(4, "Dahl, Eva", "1.0", "2 w 0", "0000 - U", rating="0000")
    ).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_report_as_programs_save_it_reads_like_the_clean_one(how):
    assert gist(open_file(SAVED[how])) == gist(open_file(CLEAN.encode()))


def test_a_repair_names_its_lines():
    assert open_file(SAVED["byes in the points only"]).repairs == [
        "Line 7: the points column shows a half-point bye in round 2.",
        "Line 8: the points column shows the pairing's bye in round 2.",
    ]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "utf-16-le", "utf-16-be", "utf-32"])
def test_an_encoding_that_is_not_detected_can_be_stated(encoding):
    assert gist(open_file(CLEAN.encode(encoding), Hints(encoding=encoding))) == gist(open_file(CLEAN.encode()))


@pytest.mark.parametrize(
    ("written", "edition"),
    [
        ("2026/02/28", 2024),
        ("2026-03-01", 2026),
        ("24/09/2010", 2024),
        ("May 29, 2020", 2024),
        ("28. 07. 2005", 2024),
        ("", 2026),
        ("soon", 2026),
    ],
)
def test_the_start_date_picks_the_edition(written, edition):
    assert edition_of(opened(f"042 {written}", *PLAYERS).state().rules) == edition


def test_an_ambiguous_date_is_reported_with_both_readings():
    assert "2026-03-02. It could also mean 2026-02-03" in opened("042 02/03/2026", *PLAYERS).repairs[0]


def test_a_blank_result_beside_an_opponent_is_a_game_in_play():
    file = opened(line(1, "A", "1.0", "2 w 1", "2 b  "), line(2, "B", "0.0", "1 b 0", "1 w  "))

    assert kinds(file, "1") == ["played", "open"]
    assert file.imported.after_round == 1


def test_a_game_without_a_result_in_an_earlier_round_is_postponed():
    file = opened(line(1, "A", "1.0", "2 w  ", "2 b 1"), line(2, "B", "0.0", "1 b  ", "1 w 0"))

    assert kinds(file, "1") == ["postponed", "played"]


def test_a_forfeit_needs_no_colour_and_a_made_up_opponent_is_a_bye():
    file = opened(
        line(1, "A", "1.0", "2 - +"),
        line(2, "B", "0.0", "1 - -"),
        line(3, "C", "1.0", "4 w +"),
        line(4, "spielfrei", "0.0", "3 b -"),
    )

    assert [kinds(file, each) for each in "1234"] == [["forfeit_win"], ["forfeit_loss"], ["bye"], ["absent"]]


def test_start_numbers_with_gaps_stay_the_entrants_ids():
    file = opened(line(2, "A", "0.0", "7 w 0"), line(7, "B", "1.0", "2 b 1"))

    assert [row.entrant for row in standings(file.state()).rows] == ["7", "2"]


@pytest.mark.parametrize(
    "record", ["162  W 3.0    D 1.0    L 0.0", "XXS WW=3 BW=3 WD=1 BD=1", "### only the points tell"]
)
def test_other_points_come_from_their_record_or_from_the_points_column(record):
    file = opened(record, line(1, "A", "4.0", "2 w 1", "2 b ="), line(2, "B", "1.0", "1 b 0", "1 w ="))

    assert [row.score for row in standings(file.state()).rows] == [4, 1]


def test_results_stand_against_a_wrong_points_column():
    file = open_file(CLEAN.replace(" 2.0", " 3.5").encode())

    assert standings(file.state()).rows[0].score == 2
    assert "player 1 has 3.5 in the points column, but results worth 2" in file.repairs[0]


def test_the_files_own_tiebreaks_are_used_and_an_unknown_one_is_reported():
    file = opened("212 PTS,DE,BH-C1,XYZ,ARO/U1400", *PLAYERS)

    assert file.state().rules.general.tiebreaks == ("DE", "BH/C1", "ARO/U1400")
    assert "XYZ" in file.repairs[0]


@pytest.mark.parametrize(
    "records",
    [
        ["240 H   3    2", "240 Z   3    4", "260   1   4    1    4", "250       1.0   1   1    1    1"],
        ["240 H   3    2", "XXZ 4", "XXP 1 4", "XXA    1  1.0"],
    ],
)
def test_what_the_next_pairing_depends_on_is_kept(records):
    state = opened(*HEADERS, *PLAYERS, *records).state()

    assert [state.entrant(each).bye_in(3).worth for each in "24"] == ["half", "zero"]
    assert state.apart == {(1, 4)}
    assert [(each.points, each.last_seed) for each in state.rules.pairing.virtual_points] == [(1, 1)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("   1 b 0", "   1 b 1", "Line 5: round 1's game between 1 and 3 .line 7. cannot end"),
        ("   1 b 0", "   1 w 0", "Line 5: .* both have the colour"),
        ("   3 w 1", "   9 w 1", "Line 5: .* meets 9, who has no 001 line"),
        ("   3 w 1", "   1 w 1", "Line 5: .* meets themselves"),
        ("   3 w 1", "   4 w 1", "Line 5: .* 4 meets 2"),
        ("   3 w 1", "   3 w Q", "Line 5: round 1 reads “3 w Q”"),
        ("001    4", "001    3", "Line 8: start number 3 is also on line 7"),
        ("2100", "21OO", "Line 5: columns 49-52"),
        ("142 4", "142 many", "Line 4: the number of rounds"),
        ("142 4", "240 H   3   77", "Line 4: no player has start number 77"),
        ("142 4", "013 Rooks                              1    2", "two players of team 1 meet"),
    ],
)
def test_a_report_that_is_wrong_is_refused_with_its_line(old, new, message):
    with pytest.raises(Refused, match=message):
        open_file(CLEAN.replace(old, new).encode())


@pytest.mark.parametrize("data", [b"", b"Name,Rating\nAna,1800\n", b"\x89PNG\r\n\x1a\n\x00\x00", b"012 Only a name\n"])
def test_what_is_no_report_is_refused(data):
    with pytest.raises(Refused, match=r"empty|not a tournament's file|no players"):
        open_file(data)
