"""`roundbook serve` as a process: starting, what it prints and logs, stopping, and being killed."""

import asyncio
import json
import re
import socket
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import click
import pytest
import segno
from click.testing import CliRunner

from roundbook.service import addresses
from roundbook.service.cli.main import SUBCOMMANDS, main
from roundbook.service.cli.remote import remote_options
from roundbook.service.cli.serve import serve
from roundbook.service.settings import Settings
from roundbook.service.welcome import welcome
from tests.support.server import entries

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM and file modes")


def test_every_option_is_also_a_variable():
    assert {option.envvar for option in serve.params} == {f"ROUNDBOOK_{each.name.upper()}" for each in fields(Settings)}
    context = serve.make_context("serve", ["--allowed-hosts", "a.example, b.example"])
    assert Settings(**context.params) == Settings(allowed_hosts=("a.example", "b.example"))


def test_help_for_every_subcommand_loads_neither_the_web_framework_nor_numpy():
    script = (
        "import sys; from roundbook.service.cli.main import main; main(['--help'], standalone_mode=False); "
        "print([name for name in ('litestar', 'numpy', 'asyncpg', 'httpx', 'gacrux') if name in sys.modules])"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout

    assert all(name in printed for name in SUBCOMMANDS)
    assert printed.splitlines()[-1] == "[]"


@pytest.mark.parametrize(
    "arguments",
    [
        ["serve", "--port", "eighty"],
        ["serve", "--public-url", "example.org/results"],
        ["serve", "--admin-token", "blåbær"],
        ["sevre"],
    ],
)
def test_bad_usage_exits_with_2(arguments):
    assert CliRunner().invoke(main, arguments).exit_code == 2


async def test_a_port_in_use_is_a_clear_error_before_any_data_is_touched(start_server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Exception, match="another --port"):
        await start_server(port=taken.getsockname()[1], data=tmp_path / "data", admin_token=None)

    assert not (tmp_path / "data").exists()


def test_with_lan_the_halls_address_is_shown_as_a_qr_code_that_holds_no_token(monkeypatch, capsys):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.168.1.20"])

    welcome(Settings(lan=True), "http://127.0.0.1:8000", "rb_" + "a" * 40, [])
    printed = capsys.readouterr().out
    segno.make("http://192.168.1.20:8000", micro=False).terminal(compact=True, border=2)

    assert "http://192.168.1.20:8000/wall" in printed
    assert capsys.readouterr().out in printed


@posix_only
async def test_a_day_from_first_start_to_a_graceful_stop(start_child):
    child = await start_child("--log-level", "debug", token=None)
    child.token = Path(re.search("with the token in (.+)", child.printed)[1]).read_text().strip()  # noqa: ASYNC240
    assert child.token not in child.printed
    assert f"{child.url}/wall" in child.printed
    assert (child.data / "organiser-token").stat().st_mode & 0o077 == 0

    t = await child.tournament(entrants=2)
    director = await t.link("director", "Eva Berg")
    await director.post("commands", {"type": "enter", "name": "Zoë Secret"}, headers={"x-request-id": "from-the-proxy"})
    await t.public.get("standings", token=director.token)
    await t.using("rb_mistyped").problem("GET", "standings")

    @click.command()
    @remote_options
    def who(remote):
        click.echo(remote.get("/me")["role"])

    found = await asyncio.to_thread(CliRunner().invoke, who, ["--url", child.url, "--data", str(child.data)])
    assert found.output == "organiser\n"

    # A command that is halfway through its body when the signal comes is still applied and answered.
    halfway, stopping = asyncio.Event(), asyncio.Event()

    async def slow_body():
        yield b'{"type": "enter", '
        halfway.set()
        await stopping.wait()
        yield b'"name": "Last"}'

    last = asyncio.create_task(
        t.ok("POST", "commands", content=slow_body(), headers={"content-type": "application/json"})
    )
    await halfway.wait()
    await t.get()
    stopped = asyncio.create_task(child.stop())
    while await accepts_connections(child.port):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    stopping.set()
    assert ((await last)["position"], await stopped) == (5, 0)

    lines = [json.loads(line) for line in child.logged.splitlines()]
    (line,) = [each for each in lines if each.get("request_id") == "from-the-proxy"]
    assert (line["tournament"], line["position"], line["actor"], line["status"]) == (t.id, 4, director.link_id, 200)
    assert lines[-1]["event"] == "stopped"
    for secret in (child.token, director.token, "rb_mistyped", "Zoë", "Eva"):
        assert secret not in child.logged
    stored = b"".join(path.read_bytes() for path in child.data.glob("roundbook.sqlite3*"))
    assert b"Eva Berg" in stored
    assert director.token.encode() not in stored
    assert child.token.encode() not in stored


async def accepts_connections(port):
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
    except OSError:
        return False
    writer.close()
    return True


async def test_after_kill_9_the_next_round_is_as_it_would_have_been(child_server, one_server):
    killed, untouched = await child_server.tournament(), await one_server.tournament()
    for t in (killed, untouched):
        await t.do(entries(6))
        await t.play_round()
        await t.do("withdraw", entrant="bo")
    scorer = await killed.link("scorer")

    await child_server.restart()

    assert await killed.get("standings") == await untouched.get("standings")
    paired = await killed.start_round()
    assert paired == await untouched.start_round()
    assert sorted(side for match in paired for side in match["sides"]) == ["ana", "cy", "di", "ed", "flo"]
    await scorer.do("record_result", match="2.1", result="1-0")
    assert child_server.token not in child_server.printed
