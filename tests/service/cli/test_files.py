"""`standings`, `import` and `export`, as they are typed."""

import asyncio
import csv
import json

import pytest
from click.testing import CliRunner

from roundbook.service.cli.main import main
from tests.support.chess import line, random_swiss, trf_of
from tests.support.needs import real_file


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


async def against(server, *arguments):
    return await asyncio.to_thread(run, *arguments, "--url", server.url, "--token", server.token)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("reports") / "open.trf"
    path.write_text(trf_of(random_swiss(8, size=12, played=3).state), encoding="utf-8", newline="")
    return path


def test_the_table_says_what_it_was_ranked_by(report):
    printed = run("standings", report, "--tiebreaks", "PTS SB BH-C1", "--edition", "2024", "--after-round", 2).stdout

    assert "after round 2. Ranked by Points, then SB and BH/C1 (FIDE's rules of 2024)." in printed


def test_json_and_csv_are_alone_on_standard_output_and_agree(report):
    document = json.loads(run("standings", report, "--format", "json").stdout)
    table = list(csv.DictReader(run("standings", report, "--format", "csv").stdout.splitlines()))

    assert [(row["entrant"], row["score"], row["tiebreaks"]["SB"]) for row in document["rows"]] == [
        (row["Entrant"], float(row["Points"]), float(row["SB"])) for row in table
    ]


def test_a_percentage_is_read_to_two_decimals_and_exported_in_full():
    path = real_file("bridge/mp-brian-no-neuberg.pbn")

    exported = float(next(csv.DictReader(run("standings", path, "--format", "csv").stdout.splitlines()))["%"])

    assert exported != round(exported, 2)
    assert f" {exported:.2f}\n" in run("standings", path).stdout


def test_an_early_position_has_no_points_yet(report):
    rows = json.loads(run("standings", report, "--format", "json", "--at", 5).stdout)["rows"]

    assert [row["score"] for row in rows] == [0] * 4


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (("--tiebreaks", "BHX"), "not a tie-break"),
        (("--after-round", 9), "not published"),
        (("--rule", "x"), "KEY=VALUE"),
        (("--encoding", "x"), "no encoding"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(report, option, message):
    result = run("standings", report, *option)

    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("pace", [(), ("--pace", 0)])
async def test_the_service_ranks_an_import_as_the_command_ranks_the_file(one_server, report, pace):
    made = f"typed-{len(pace)}"

    await against(one_server, "import", report, "--id", made, *pace)

    assert await one_server.open(made).get("standings") == json.loads(
        run("standings", report, "--format", "json").stdout
    )


async def test_a_file_after_pace_is_not_taken_for_its_seconds(one_server, tmp_path):
    (tmp_path / "one.trf").write_text(line(1, "Ana", "0.0"), encoding="utf-8")

    await against(one_server, "import", "--pace", tmp_path / "one.trf", "--id", "paced")

    assert (await one_server.open("paced").get("standings"))["rows"][0]["name"] == "Ana"


async def test_an_entry_list_goes_into_a_tournament_and_comes_out_as_a_site_and_an_archive(one_server, tmp_path):
    tournament = await one_server.tournament()
    (tmp_path / "list.txt").write_text("Ana Lind\nBo Berg\n", encoding="utf-8")

    added = await against(one_server, "import", tmp_path / "list.txt", "--into", tournament.id)
    site = await against(one_server, "export", tournament.id, "--format", "site", "-o", tmp_path / "site")
    await against(one_server, "export", tournament.id, "--format", "archive", "-o", tmp_path / "all.jsonl")

    assert "2 added, 0 changed, 0 skipped." in added.stdout
    assert "has not finished" in site.stderr
    assert "Bo Berg" in (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    assert "Bo Berg" in run("standings", tmp_path / "all.jsonl").stdout


async def test_export_without_a_format_lists_those_that_fit(one_server):
    tournament = await one_server.tournament("badminton-swiss")

    listing = (await against(one_server, "export", tournament.id)).stderr

    assert "xlsx" in listing
    assert "trf" not in listing


async def test_a_preview_shows_the_names_as_the_stated_encoding_spells_them(one_server, tmp_path):
    path = tmp_path / "mac.trf"
    path.write_bytes(line(1, "Öberg, Åsa", "0.0").encode("mac_roman"))

    assert "state the encoding" in (await against(one_server, "import", path, "--preview")).stderr
    assert "Öberg, Åsa" in (await against(one_server, "import", path, "--preview", "--encoding", "mac_roman")).stderr


async def test_an_export_without_a_token_says_that_the_fide_ids_are_missing(one_server, tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDBOOK_DATA", str(tmp_path))
    tournament = await one_server.tournament()
    await tournament.do("enter", name="Lind, Ana", member_id="1700123")

    result = await asyncio.to_thread(run, "export", tournament.id, "--format", "trf", "--url", one_server.url)

    assert ("1700123" in result.stdout, "FIDE ids" in result.stderr) == (False, True)
