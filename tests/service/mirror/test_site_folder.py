"""`export --format site --watch`."""

import asyncio
import sys
from pathlib import Path

import pytest

from roundbook.service.cli.site_folder import write_files
from tests.support.feed import eventually

QUICKLY = (
    "from roundbook.service.cli import site_folder; site_folder.ASK_SECONDS = 0.1;"
    "import runpy; runpy.run_module('roundbook.service.cli', run_name='__main__')"
)


def texts(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.html")}


async def test_the_folder_follows_the_tournament_and_keeps_its_secrets(one_server, tmp_path):
    t = await one_server.tournament(entrants=[{"entrant": "z", "name": "Zebedee"}, "Bo"])
    (tmp_path / "club.txt").write_text("The club's own.", encoding="utf-8")
    options = ("--format", "site", "-o", tmp_path, "--watch", "--url", t.url, "--token", t.token)
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", QUICKLY, "export", t.id, *options)
    try:
        await eventually((tmp_path / "site.css").exists)
        assert "Zebedee" in texts(tmp_path)["index.html"]
        await t.play_round()
        await t.do("erase", entrant="z")
        await eventually(lambda: "round-1.html" in (now := texts(tmp_path)) and "Zebedee" not in str(now))
        assert all('<meta http-equiv="refresh" content="30">' in page for page in texts(tmp_path).values())

        await t.do("edit_tournament", private=True)
        await eventually(lambda: {path.name for path in tmp_path.iterdir()} == {"club.txt", ".roundbook-files"})
    finally:
        process.terminate()
        await process.wait()


def test_a_full_disk_changes_nothing_and_pages_that_are_gone_are_removed(tmp_path, monkeypatch):
    write_files(tmp_path, {"index.html": b"old", "round-1.html": b"old", "2-minor/index.html": b"old"})
    write = Path.write_bytes

    def fills_up(path, content):
        write(path, content[:1])
        if path.name.startswith("index"):
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fills_up)
        with pytest.raises(OSError, match="No space"):
            write_files(tmp_path, {"round-2.html": b"new", "index.html": b"new"})
    assert texts(tmp_path) == {"index.html": "old", "round-1.html": "old"}

    write_files(tmp_path, {"index.html": b"new"})
    assert {path.name for path in tmp_path.iterdir()} == {"index.html", ".roundbook-files"}
