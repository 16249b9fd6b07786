"""The files through the routes and the command line."""

import asyncio
import json

import pytest
from click.testing import CliRunner

from roundbook.service.cli.main import main
from tests.support.bridge_files import DEAL, PAIRS_SCORES, PAIRS_XML, TEAMS_PBN


def by_entrant(standings):
    return {row["entrant"]: row["score"] for row in standings["rows"]}


async def run(server, *arguments):
    arguments = [*map(str, arguments), "--url", server.url, "--token", server.token]
    done = await asyncio.to_thread(CliRunner().invoke, main, arguments)
    assert done.exit_code == 0, done.output
    return done


def test_standings_ranks_a_file_whatever_it_is_called(tmp_path):
    file = tmp_path / "results.txt"
    file.write_text(PAIRS_XML, encoding="utf-8")

    done = CliRunner().invoke(main, ["standings", str(file), "--format", "json"])
    assert by_entrant(json.loads(done.stdout)) == PAIRS_SCORES
    assert "agree with ours" in done.stderr


async def test_an_imported_file_is_an_ordinary_tournament_whose_traveller_shows_the_deal(server):
    made = await server.ok("POST", "imports", content=TEAMS_PBN.encode(), params={"rules": '{"victory_points":false}'})
    tournament = server.open(made["id"])

    assert by_entrant(await tournament.public.get("standings")) == {"2": 11, "1": -11}
    assert "AKQJ" in json.dumps(await tournament.public.get("bridge/boards/1"))
    await tournament.do("correct_board", table=1, board=1, result="4S N =", reason="A claim was upheld")
    assert by_entrant(await tournament.get("standings")) == {"2": 1, "1": -1}


async def test_a_wrong_file_imports_nothing(one_server):
    before = await one_server.get("tournaments")
    response = await one_server.request("POST", "imports", content=PAIRS_XML.replace(">170<", ">175<").encode())

    assert response.status_code == 400
    assert response.json()["detail"].startswith("Line ")
    assert await one_server.get("tournaments") == before


async def test_results_are_previewed_merged_and_exported_as_each_reader_may_see_them(one_server):
    tournament = await one_server.tournament("bridge-head-to-head", rules={"boards": 3})
    await tournament.do([{"type": "enter", "name": name} for name in ("Kings", "Løver")])
    await tournament.start_round()

    preview = await tournament.ok("POST", "imports", content=TEAMS_PBN.encode(), params={"preview": True})
    assert preview["repairs"][-1].startswith("4 results added")
    assert "4S" not in (await tournament.request("GET", "exports/pbn")).text
    await tournament.ok("POST", "imports", content=TEAMS_PBN.encode())
    official, public = [(await each.request("GET", "exports/pbn")).text for each in (tournament, tournament.public)]
    assert (official.count("% RBIMPORT"), DEAL in official) == (4, True)
    assert not any(hidden in public for hidden in ("4S", "2H", "[Score", "RBDATA"))


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
async def test_import_then_export_on_the_command_line_keeps_the_scores(one_server, tmp_path, kind):
    source, target = tmp_path / "in.xml", tmp_path / "out"
    source.write_text(PAIRS_XML, encoding="utf-8")

    made = f"bridge-through-{kind}"
    await run(one_server, "import", source, "--id", made, *(["--pace", "0"] if kind == "pbn" else []))
    await run(one_server, "export", made, "--format", kind, "--output", target)
    done = CliRunner().invoke(main, ["standings", str(target), "--format", "json"])
    assert by_entrant(json.loads(done.stdout)) == PAIRS_SCORES
