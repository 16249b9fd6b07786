"""Encodings and dates, as every reader gets them."""

import csv

import pytest

from roundbook.service.formats import dates
from roundbook.service.formats.text import decode
from roundbook.service.offline import TournamentFile
from tests.support.chess import line
from tests.support.needs import real_file

PLAIN = [f"{first} {last}" for last in ["Smith", "Jones", "Brown", "Clark", "Hall"] for first in "ABCDEFGH"]


def lists_of_names():
    rows = real_file("failing/names-by-encoding.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(rows, delimiter="\t"):
        names = row["names"].split("; ")
        for chosen in (names[:1], names):
            for others in (0, 8, 40):
                yield row["encoding"], "Name,Rating\n" + "".join(f"{name},1500\n" for name in chosen + PLAIN[:others])


def test_western_names_are_always_read_rightly_and_most_others_are():
    wrong = [encoding for encoding, text in lists_of_names() if decode(text.encode(encoding))[0] != text]

    assert "cp1252" not in wrong
    assert len(wrong) <= 126 - 108


def test_a_guess_is_reported_and_unicode_or_a_stated_encoding_is_certain():
    for encoding, text in lists_of_names():
        assert "state the encoding" in decode(text.encode(encoding))[1][0]
        assert decode(text.encode(encoding), encoding) == (text, [])
        assert [decode(text.encode(each)) for each in ("utf-8", "utf-8-sig", "utf-16")] == [(text, [])] * 3


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("2020/03/04", "2020-03-04"),
        ("20200304", "2020-03-04"),
        ("2020-03-04T10:00:00Z", "2020-03-04"),
        ("04. 03. 2020", "2020-03-04"),
        ("4. Januar 2020", "2020-01-04"),
        ("Sat, 4th April 2020", "2020-04-04"),
        ("24/09/2010", "2010-09-24"),
        ("09/24/2010", "2010-09-24"),
        ("04/03/2020", "2020-03-04 2020-04-03"),
        ("11.07.02", "2002-07-11 2011-07-02"),
        *((text, "") for text in ("May 2020", "1982/00/00", "1982", "friday", "31/02/2020", "9" * 30, "")),
    ],
)
def test_a_date_has_every_reading_and_no_part_is_made_up(text, days):
    assert [day.isoformat() for day in dates.readings(text)] == days.split()


def test_bytes_that_name_no_tournament_are_read():
    assert TournamentFile(line(1, "Ash, Ana", "0.0").encode()).name == "Imported tournament"
