"""Real reports, against the values that gacrux gives for them."""

import csv

import pytest

from roundbook.projections.standings import standings
from roundbook.service.formats.base import Hints
from roundbook.service.runtime.opening import open_file
from tests.support.needs import real_file

WITH_VALUES = [
    "fide-example-2005",
    "javafo-sample",
    "lichess-2020",
    "lichess-2024",
    "lichess-all-play-all",
    "open-2018-byes",
    "open-2026-trfx",
    "round-robin-4",
    "sharly-trf26",
    "swissmanager-open-round",
    "swissmanager-utf8",
    "vega-engine",
]


@pytest.mark.parametrize("edition", [2024, 2026])
@pytest.mark.parametrize("name", WITH_VALUES)
def test_every_rank_and_value_is_reproduced(name, edition):
    lines = real_file(f"chess/{name}.expected.tsv").read_text(encoding="utf-8").splitlines()
    expected = [row for row in csv.DictReader(lines[1:], delimiter="\t") if row["edition"] == str(edition)]
    codes = list(expected[0])[4:]
    opened = open_file(real_file(f"chess/{name}.trf").read_bytes(), Hints(rules={"edition": edition}))

    table = standings(opened.state(), opened.imported.after_round)
    values = standings(opened.state(), opened.imported.after_round, tiebreaks=codes)

    assert f"after round {table.after_round};" in lines[0]
    assert {row.entrant: row.rank for row in table.rows} == {row["start_no"]: int(row["rank"]) for row in expected}
    assert {row.entrant: {"PTS": row.score, **row.tiebreaks} for row in values.rows} == {
        row["start_no"]: {code: float(row[code]) if row[code] else None for code in ["PTS", *codes]} for row in expected
    }


@pytest.mark.parametrize("name", ["weekender-latin1", "weekender-krause", "open-2018-byes"])
def test_the_points_are_those_of_the_files_own_column(name):
    data = real_file(f"chess/{name}.trf").read_bytes()
    stated = {row[4:8].strip(): float(row[80:84]) for row in data.decode("latin-1").splitlines() if row[:3] == "001"}

    assert {row.entrant: row.score for row in standings(open_file(data).state()).rows} == stated
