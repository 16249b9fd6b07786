"""A program that follows the released manual still works: its names exist, and its examples run as printed."""

import asyncio
import json
import os
import sys

import pytest

from tests.released.manuals import names_in, released
from tests.released.names import names_of
from tests.service.api.test_reference import shows
from tests.support.needs import program

PRINTED_URL = "http://127.0.0.1:8000"


@pytest.fixture(params=released(), ids=lambda manual: manual.name)
def manual(request):
    return request.param


def commands(manual, page):
    return [json.loads(line) for line in manual.blocks(page, "jsonl")[0].splitlines()]


async def printed_by(*command, **options):
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, **options)
    output = (await process.communicate())[0].decode()
    assert process.returncode == 0, command
    return output


async def answer_to(script, server):
    program("curl")
    environment = {"PATH": os.environ["PATH"], "TOKEN": server.token}
    return json.loads(await printed_by(program("sh"), "-c", script.replace(PRINTED_URL, server.url), env=environment))


async def test_every_name_that_it_showed_is_still_there(manual, one_server):
    assert sorted(names_in(manual) - await names_of(one_server)) == []


async def test_its_requests_get_the_answers_that_it_showed(manual, start_server):
    server = await start_server()
    setup, *scripts = (*manual.blocks("api", "sh"), *manual.blocks("access", "sh"))
    requests = [*manual.requests("api"), *manual.requests("access")]
    assert len(requests) == len(scripts) > 0

    for request, shown in requests:
        real = await answer_to(setup + request, server)
        assert shows(json.loads(shown), real), (request, real)


async def test_its_requests_direct_an_overlay_and_a_screen(manual, start_server):
    server = await start_server()
    await (await server.tournament(id="open", entrants=4)).start_round()
    await server.tournament(id="juniors")

    scripts = [*manual.blocks("producer", "sh"), *manual.blocks("screens", "sh")]

    choices, screen = [await answer_to(each, server) for each in scripts]

    assert (choices["table"], choices["swapped"], choices["delay"]) == (2, True, 30)
    assert screen["name"] == "foyer"


@pytest.mark.parametrize("page", ["racket", "backgammon"])
async def test_its_tournaments_can_be_played(manual, one_server, page):
    t = one_server.open((await one_server.post("tournaments", json.loads(manual.blocks(page, "json")[0])))["id"])

    await t.do(sent := commands(manual, page))

    assert (await t.get(f"matches/{sent[-1]['match']}"))["result"] == sent[-1]["result"]


async def test_its_bridge_lines_can_be_recorded(manual, one_server):
    t = await one_server.tournament("bridge-swiss-teams")

    ack = await t.do(commands(manual, "bridge"))

    assert "It was doubled" in ack["said"][-1]


async def test_its_appeal_can_be_heard_and_its_programs_read_what_is_stored(manual, start_server, tmp_path):
    server = await start_server(tmp_path / "roundbook.sqlite3")
    t = await server.tournament(entrants=10)
    for _ in range(4):
        await t.play_round()

    receipt = (await t.do(commands(manual, "appeals")))["receipt"]
    (tmp_path / "archive").write_bytes((await t.request("GET", "archive")).content)
    (tmp_path / "open.trf").write_bytes((await t.request("GET", "exports/trf")).content)

    async def run(page, *arguments):
        return await printed_by(sys.executable, "-c", manual.blocks(page, "python")[0], *arguments, cwd=tmp_path)

    assert (await run("archive", "archive")).split() == [receipt]
    assert (await run("log", "roundbook.sqlite3")).split() == [t.id, receipt]
    assert (await run("python")).startswith(f"1 {(await t.get('standings'))['rows'][0]['name']} ")
