"""`roundbook players`: the register of a running service."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click
from rich.console import Console
from rich.progress import Progress

from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.words import counted
from roundbook.service.cli.remote import Remote, remote_options

POLL_SECONDS = 0.25
CHUNK = 2**20


@click.group()
def players() -> None:
    """Keep the register of players, from which the desk enters people."""


class _Chunks:
    """A file as a body that is never whole in memory, and that begins again if the request is repeated."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __iter__(self) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            yield from iter(lambda: file.read(CHUNK), b"")


@players.command("import")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--tournament", "-t", "ids", multiple=True, metavar="ID", help="Take its people instead. May be repeated."
)
@click.option("--preview", is_flag=True, help="Say what would happen, and change nothing.")
@click.option("--encoding", help="Only if names come out wrong, such as cp1250.")
@remote_options
def import_players(
    file: Path | None, ids: tuple[str, ...], preview: bool, encoding: str | None, remote: Remote
) -> None:
    """Add to or update the register from a spreadsheet, or load FIDE's rating list (zip, text or XML)."""
    if (file is None) == (not ids):
        raise click.UsageError("Give either a FILE or --tournament.")
    if file is None:
        return _report(remote.post("/players/from-tournaments", {"tournaments": ids}, preview=preview), preview)
    remote.get("/players/fide")  # A wrong token is found out before a large file is sent.
    query = {"preview": preview, "encoding": encoding, "name": file.name.encode(errors="replace").decode()[-200:]}
    answer = remote.request("POST", "/players/imports", query, content=_Chunks(file))
    return _follow(remote, answer.json()) if answer.status_code == 202 else _report(answer.json(), preview)


def _follow(remote: Remote, status: dict[str, Any]) -> None:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task, done = bar.add_task("Loading FIDE's list", total=1), 0.0
        while status["state"] == "loading":
            bar.update(task, completed=(done := max(done, status["progress"])))
            time.sleep(POLL_SECONDS)
            status = remote.get("/players/fide")
    if status["state"] != "loaded":
        raise Malformed("bad_file", status["problem"] or "The service was stopped meanwhile. Load the list again.")
    edition = status["edition"]
    left_out = f" {counted(edition['left_out'], 'line')} could not be read." if edition["left_out"] else ""
    click.echo(f"Loaded FIDE's list: {counted(edition['players'], 'player')}.{left_out}")


def _report(intake: dict[str, Any], preview: bool) -> None:
    for repair in intake["repairs"]:
        click.echo(repair)
    for line in intake["lines"]:
        if preview or line.get("note"):
            where = f"Row {line['row']}: " if "row" in line else ""
            click.echo(f"{where}{line['name']}: {line['what']}. {line.get('note', '')}".strip())
    counts = ", ".join(f"{intake[what]:,} {what}" for what in ("added", "changed", "known", "skipped"))
    click.echo(f"{counts}.{' This was a preview, and nothing was changed.' if preview else ''}")


@players.command()
@click.argument("query", default="")
@remote_options
def find(query: str, remote: Remote) -> None:
    """List those whose names begin with these letters, each with their id."""
    for each in remote.get("/players", q=query, limit=500)["players"]:
        click.echo("\t".join(str(each.get(key, "")) for key in ("player", "name", "member_id", "rating", "club")))


@players.command()
@click.argument("player")
@remote_options
def export(player: str, remote: Remote) -> None:
    """Print, as JSON, all that the register and every tournament hold on one player."""
    click.echo(remote.download(f"/players/{quote(player, safe='')}/export"))
