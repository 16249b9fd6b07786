import json
import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from roundbook.service.cli.main import main
from tests.support.needs import ROOT

SVG = "{http://www.w3.org/2000/svg}"


def run(line, *more):
    return CliRunner().invoke(main, ["simulate", "--runs", "2000", *line.split(), *map(str, more)])


def answer(line, *more):
    result = run(f"--format json {line}", *more)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_json_holds_the_win_chances_best_first_and_the_mean_rounds():
    found = answer("--players 8 --losses 1 --pairing random --slope 0.5 --seed 1")

    assert found["win_percent"] == [100, 0, 0, 0, 0, 0, 0, 0]
    assert (found["mean_rounds"], found["rounds_percent"], found["mean_matches"]) == (3, {"3": 100}, 7)


def test_the_seed_that_an_answer_names_gives_it_again():
    first = answer("--losses 2")

    assert answer("--losses 2 --seed", first["seed"]) == first


def test_the_table_gives_the_time_to_allow():
    assert "Rounds: 5. Matches: 20.0. Allow 3 h 45 min." in run("--players 9 --rounds 5 --minutes 45").stdout


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("--compare swiss-4-rounds,random-1-loss", ["Swiss, 4 rounds", "Random, out at 1 loss"]),
        ("--rounds 3 --compare", ["Random, 3 rounds", "Swiss, 3 rounds"]),
        ("--compare --pairing swiss --rounds 3 --losses 2", ["Swiss, 3 rounds", "Swiss, out at 2 losses"]),
    ],
)
def test_formats_are_compared_side_by_side_and_drawn(line, labels, tmp_path):
    result = run(f"--players 16 {line} --plot", tmp_path / "formats.svg")

    assert all(label in result.stdout for label in labels)
    curves = ElementTree.parse(tmp_path / "formats.svg").findall(f"{SVG}polyline")
    assert [curve.findtext(f"{SVG}title") for curve in curves] == labels
    assert {len(curve.get("points").split()) for curve in curves} == {16}


@pytest.mark.parametrize("players", [2, 3, 40])
def test_with_no_formats_named_the_usual_ones_for_the_field_are_compared(players, tmp_path):
    found = answer(f"--compare --players {players} --plot", tmp_path / "usual.svg")

    assert {each["losses"] for each in found["formats"]} == {None, 1, 2, 3}
    assert all(each["rounds"] < players for each in found["formats"] if each["rounds"])
    assert (
        max(found["formats"], key=lambda each: (each["win_percent"][0], -each["mean_rounds"]))["label"]
        in found["verdict"]
    )


def test_ratings_come_from_an_entry_list_as_a_spreadsheet_saves_it(tmp_path):
    entries = tmp_path / "entries.csv"
    entries.write_bytes("Name;Rating\r\nBo;1600\r\nMüller, Zoë;2000\r\nCy;\r\nDi;1600\r\n".encode("utf-8-sig"))

    result = run("--losses 1 --seed 1 --format json --entries", entries)

    found = json.loads(result.stdout)
    assert found["names"] == ["Müller, Zoë", "Bo", "Di", "Cy"]
    assert found["win_percent"][0] == pytest.approx(100 * (10 / 11) ** 2, abs=4 * found["win_percent_error"][0])
    assert "Unrated players (1) are taken at the lowest rating, 1600" in result.stderr


@pytest.mark.parametrize("text", ["Name\nAna\nBo\n", "Name,Rating\nAna,4.5\nBo,3.5\n"])
def test_an_entry_list_without_ratings_that_give_chances_is_refused(text, tmp_path):
    (tmp_path / "names.csv").write_text(text, encoding="utf-8")

    result = run("--rounds 1 --entries", tmp_path / "names.csv")

    assert (result.exit_code, "Nobody has a rating" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "either --rounds K or --losses K"),
        ("--rounds 3 --losses 2", "either --rounds K or --losses K"),
        ("--rounds 0", "1 to 100 rounds"),
        ("--losses 99", "1 to 20 losses"),
        ("--rounds 3 --players 1", "2 to 2048 players"),
        ("--rounds 3 --slope nan", "The slope is from 0"),
        ("--compare ladder", "like swiss-6-rounds"),
        ("--rounds 3 --plot chart.png", "ends in .svg"),
        ("--rounds 3 --plot no/such/folder.svg", "There is no folder"),
        ("--rounds 3 --match-length 7", "needs --entries"),
    ],
)
def test_bad_usage_names_the_mend_and_exits_with_2(line, words):
    result = run(line)

    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_the_example_in_the_docs_prints_what_it_shows():
    page = (ROOT / "docs" / "simulator.md").read_text(encoding="utf-8")
    line, shown = re.search(r"```console\n\$ roundbook (.*?)\n(.*?)```", page, re.DOTALL).groups()

    assert CliRunner().invoke(main, line.split()).stdout == shown
