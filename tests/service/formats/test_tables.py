import csv
import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundbook.domain.catalog import PRESETS
from roundbook.service.formats import registry
from roundbook.service.formats.base import Wanted
from tests.support.files import AWKWARD, bring_in
from tests.support.playing import Play


@pytest.fixture(scope="module")
def awkward():
    play = Play("chess-dutch", pairing="monrad", categories=[{"name": "Women", "sex": "w"}])
    play.send(
        [{"type": "enter", "name": name, "born": "1987-04-23", "sex": "w" if "ë" in name else "m"} for name in AWKWARD]
    )
    play.pair()
    play.results("1-0", "0-1", "1/2-1/2", "+-", "1-0")
    play.do("finish")
    return play.state


def rows(state, name, **wanted):
    return list(csv.DictReader(io.StringIO(registry.write(state, name, Wanted(**wanted)).content.decode("utf-8-sig"))))


def site(state):
    folder = zipfile.ZipFile(io.BytesIO(registry.write(state, "site").content))
    return {name: folder.read(name).decode() for name in folder.namelist()}


def test_the_tables_hold_what_was_played():
    play = Play("chess-monrad", 3)
    play.pair([["1", "2"], ["3"]])
    play.results("0-1")

    assert [list(row.values())[:4] for row in rows(play.state, "standings")] == [
        ["1", "2", "Player 2", "1"],
        ["2", "3", "Player 3", "1"],
        ["3", "1", "Player 1", "0"],
    ]
    assert [(row["White"], row["Black"], row["Result"]) for row in rows(play.state, "pairings")] == [
        ("Player 1", "Player 2", "0-1"),
        ("Player 3", "", "bye"),
    ]
    assert [row["R1"] for row in rows(play.state, "crosstable")] == ["3b1", "bye 1", "1w0"]
    assert next((row["Opponent"], row["Side"], row["Outcome"]) for row in rows(play.state, "cards")) == (
        "Player 1",
        "Black",
        "win",
    )


def test_a_category_is_a_filter(awkward):
    assert [row["Name"] for row in rows(awkward, "standings", category="Women")] == ["Müller, Zoë"]


@pytest.mark.parametrize("table", ["standings", "pairings", "crosstable", "cards", "entrants"])
def test_no_text_in_a_csv_starts_like_a_formula_and_other_names_are_unchanged(awkward, table):
    cells = {cell for row in rows(awkward, table) for cell in row.values()}

    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert {"O'Neil", "Müller, Zoë", "<b>A&B</b>", "李娜", 'Say "hi"; go', "'=1+1"} <= cells


def test_in_a_workbook_names_are_text_and_scores_are_numbers(awkward):
    book = openpyxl.load_workbook(io.BytesIO(registry.write(awkward, "xlsx").content))
    table = list(book["Standings"].values)

    assert book.sheetnames == ["Standings", "Pairings", "Crosstable", "Cards", "Entrants"]
    assert sorted(row[2] for row in table[1:]) == sorted(AWKWARD)
    assert [row[3] for row in table[1:]] == [1, 1, 1, 1, 0.5, 0.5, 0, 0, 0, 0]
    assert "f" not in {cell.data_type for sheet in book for row in sheet.rows for cell in row}


def test_a_site_links_only_to_its_own_files_and_keeps_names_as_text(awkward):
    pages = site(awkward)
    html = "".join(text for name, text in pages.items() if name.endswith(".html"))

    assert set(re.findall(r'(?:href|src)="([^"]*)"', html)) == set(pages)
    assert "&lt;b&gt;A&amp;B&lt;/b&gt;" in pages["index.html"]
    assert "<b>" not in html
    assert "Final standings" in pages["index.html"]


def test_a_site_holds_only_what_the_public_may_see():
    play = Play(public_fields=["club"])
    play.do("enter", name="Ana", rating=1873, club="Rooks")

    everything = "".join(site(play.state).values())

    assert "Rooks" in everything
    assert "1873" not in everything


def test_a_bridge_event_has_its_travellers_with_their_deals():
    play = Play("bridge-howell", 4, boards=1)
    play.do("record_deal", board=1, deal="N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
    while len(play.state.rounds) < 3:
        play.pair()
        for match, score in zip(play.matches(), (90, -90), strict=True):
            play.do("record_board", match=match.id, board=match.sittings[0].boards[0], score=score)
    play.do("finish")

    first = [row for row in rows(play.state, "travellers") if row["Board"] == "1"]

    assert sorted((row["Score"], row["NS points"], row["EW points"]) for row in first) == [
        ("-90", "0", "2"),
        ("90", "2", "0"),
    ]
    assert "N: ♠AKQJT98765432 ♥– ♦– ♣–" in site(play.state)["boards.html"]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_has_every_table_before_and_after_pairing(preset):
    play = Play(preset, 2 if "head-to-head" in preset or "big" in preset else 8)
    assert rows(play.state, "pairings") == []
    play.pair()

    for table in ("standings", "crosstable", "cards", "entrants"):
        assert {row["Entrant"] for row in rows(play.state, table)} == set(play.state.ids)
    assert "Player 1" in site(play.state)["round-1.html"]


NAMES = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=["Lu", "Ll", "Nd"], max_codepoint=0x24F), min_size=1, max_size=12
)
ENTRIES = st.fixed_dictionaries(
    {"type": st.just("enter"), "name": NAMES},
    optional={
        "rating": st.integers(1, 3000),
        "club": st.sampled_from(AWKWARD),
        "sex": st.sampled_from("mw"),
        "born": st.sampled_from(["2009", "1987-03-04"]),
        "categories": st.just(["Juniors", "U1600"]),
        "members": st.just([{"name": "Lind, Ana"}, {"name": "=Bo"}]),
    },
)


@given(st.lists(ENTRIES, min_size=1, max_size=8), st.sampled_from(["entrants", "xlsx"]))
def test_an_exported_list_comes_back_the_same_and_changes_nothing_where_it_came_from(entries, kind):
    play, other = Play(), Play()
    play.send(entries)
    exported = registry.write(play.state, kind).content

    bring_in(other, exported)

    assert [(e.person, e.rating, e.categories) for e in other.state.roster()] == [
        (e.person, e.rating, e.categories) for e in play.state.roster()
    ]
    assert bring_in(play, exported).commands == 0
