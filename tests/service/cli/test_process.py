"""What the machine can do to the service: a paused terminal, a failed accept, and a roaming profile."""

import asyncio
import os
import select
import socket
import subprocess
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from unittest.mock import Mock

import click
import pytest

from roundbook.service.event_loop import keep_listening
from roundbook.service.settings import default_data
from roundbook.service.telemetry import output
from tests.support.server import Child, new_http
from tests.support.writing import eventually

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@posix_only
async def test_a_paused_terminal_stops_nothing_and_later_shows_the_sign_in_link(tmp_path):
    import termios

    screen, terminal = os.openpty()
    termios.tcflow(terminal, termios.TCOOFF)  # as Ctrl-S does
    async with new_http() as http, asyncio.timeout(60):
        child = Child(http, tmp_path, token=None)
        command = [sys.executable, "-m", "roundbook.service.cli", "serve"]
        child.process = subprocess.Popen(command, env=child.environment, stdout=terminal, stderr=terminal)  # noqa: ASYNC220
        try:
            await eventually(lambda: (tmp_path / "roundbook.sqlite3").exists())
            child.token = (tmp_path / "organiser-token").read_text().strip()
            t = await child.tournament(entrants=2)
            assert (await t.do("announce", text="Tea"))["position"] == 4

            termios.tcflow(terminal, termios.TCOON)
            shown = b""
            while f"#token={child.token}".encode() not in shown:
                await eventually(lambda: select.select([screen], [], [], 0)[0])
                shown += os.read(screen, 65536)

            termios.tcflow(terminal, termios.TCOOFF)
            assert await child.stop() == 0
        finally:
            child.kill()
            os.close(screen)
            os.close(terminal)


def test_output_that_nobody_reads_is_bounded_and_what_was_lost_is_counted(monkeypatch):
    monkeypatch.setattr(output, "MOST_WAITING_BYTES", 10_000)
    reading, writing = os.pipe()
    queued, line, kept, lost = output.QueuedOutput(writing), b"x" * 999 + b"\n", 0, 0

    for _ in range(1000):
        queued.write(line)

    with os.fdopen(reading, "rb") as pipe:
        while kept + lost < 1000:
            read = pipe.readline()
            kept += read == line
            lost += 0 if read == line else int(read.rpartition(b":")[2].rstrip(b"}\n"))
    os.close(writing)
    assert (kept + lost, kept < 200) == (1000, True)


@pytest.mark.parametrize(("mend", "listening"), [(keep_listening, True), (lambda proactor: proactor, False)])
async def test_the_proactor_loop_keeps_listening_after_a_failed_accept(mend, listening):
    """asyncio's own accepting code, which runs on any system, over a stand-in for Windows' completion port."""
    running = asyncio.get_running_loop()
    failed, served, awaited = (running.create_future() for _ in range(3))
    failed.set_exception(OSError(64, "The specified network name is no longer available"))
    served.set_result(("connection", "phone"))
    proactor = mend(Mock(accept=Mock(side_effect=[failed, served, awaited])))
    loop = Mock(_proactor=proactor, _accept_futures={}, _debug=False, call_soon=running.call_soon)
    loop.is_closed.return_value = False

    with socket.create_server(("127.0.0.1", 0)) as listener:
        BaseProactorEventLoop._start_serving(loop, Mock(), listener)
        await eventually(lambda: loop._make_socket_transport.called or listener.fileno() == -1)

        assert (loop._make_socket_transport.called, listener.fileno() != -1) == (listening, listening)
        for future in loop._accept_futures.values():
            future.cancel()
        await eventually(lambda: listener.fileno() == -1)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ([], "Local"),
        (["Roaming/roundbook.sqlite3"], "Roaming"),
        (["Roaming/organiser-token"], "Roaming"),
        (["Roaming/roundbook.sqlite3", "Local/organiser-token"], "Roaming"),
        (["Roaming/roundbook.sqlite3", "Local/roundbook.sqlite3"], "Local"),
    ],
)
def test_on_windows_the_data_folder_is_local_unless_a_roaming_one_is_in_use(tmp_path, monkeypatch, files, expected):
    monkeypatch.setattr(click.utils, "WIN", True)
    for variable, profile in (("APPDATA", "Roaming"), ("LOCALAPPDATA", "Local")):
        monkeypatch.setenv(variable, str(tmp_path / profile))
        (tmp_path / profile / "roundbook").mkdir(parents=True)
    for file in files:
        (tmp_path / file.replace("/", "/roundbook/")).touch()

    assert default_data() == tmp_path / expected / "roundbook"
