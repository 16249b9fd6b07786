"""FIDE's list in each form in which it is published, and as it arrives damaged."""

import pytest

from roundbook.domain.model.refusal import Malformed
from roundbook.service.formats.fide import FideReader, Rated
from tests.support.fide_list import ONE_RATING, as_text, as_xml, rated, zipped

PLAYERS = [
    rated(1700001, "Lind, Ana", 2105, 20, Sex="F", WTit="WFM", RRtng=2010, Rk=40, BRtng=1990, BK=20, **{"B-day": 1994}),
    rated(1700002, "O'Berg & Son, Bo", 0, **{"B-day": "0000"}),
    rated(1700003, "Öst, Cy", 2511, 10, Tit="GM"),
]
READ = [
    Rated(1700001, "Lind, Ana", "SWE", "w", "WFM", 1994, 2105, 20, 2010, 40, 1990, 20),
    Rated(1700002, "O'Berg & Son, Bo", "SWE", "m", "", 0, 0, 0, 0, 0, 0, 0),
    Rated(1700003, "Öst, Cy", "SWE", "m", "GM", 0, 2511, 10, 0, 0, 0, 0),
]
TEXT, XML = as_text(PLAYERS), as_xml(PLAYERS)


def read(tmp_path, content, name=""):
    (tmp_path / "list").write_bytes(content)
    return list(FideReader(tmp_path / "list", name).players())


FORMS = {
    "text": TEXT,
    "xml": XML,
    "zipped text": zipped("players_list_foa.txt", TEXT),
    "zipped xml": zipped("players_list_xml_foa.xml", XML),
    "saved again": TEXT.decode().replace("\r\n", "\n").encode("utf-8-sig"),
    "padded by bytes": TEXT.replace(b"Cy ", b"Cy"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_players(tmp_path, form):
    assert read(tmp_path, FORMS[form]) == READ


def test_a_list_with_one_rating_is_of_the_kind_that_its_name_says(tmp_path):
    text = as_text([rated(7, "Lind, Ana", JAN26=1900, K=40)], ONE_RATING)

    assert read(tmp_path, text, "standard_rating_list.txt")[0][6:] == (1900, 40, 0, 0, 0, 0)
    assert read(tmp_path, zipped("rapid_rating_list.txt", text))[0][6:] == (0, 0, 1900, 40, 0, 0)
    assert read(tmp_path, text, "blitz_rating_list.txt")[0][6:] == (0, 0, 0, 0, 1900, 40)


DAMAGED = {
    "text cut short": TEXT[:-60],
    "xml cut short": XML[:-60],
    "zip cut short": FORMS["zipped text"][:-60],
    "no players": as_text([]),
    "entities": b'<!DOCTYPE a [<!ENTITY b "c">]>' + XML,
    "another zip": zipped("notes.txt", "Hello"),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_list_is_refused(tmp_path, damage):
    with pytest.raises(Malformed):
        read(tmp_path, DAMAGED[damage])
