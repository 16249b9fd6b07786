"""`roundbook import` and `roundbook export`: files into and out of a running service."""

from __future__ import annotations

import io
import json
import re
import sys
import time
import zipfile
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click

from roundbook.domain.model.words import counted
from roundbook.service.cli.files import FILE, SECTION, content_of, file_options, hints_from, note
from roundbook.service.cli.remote import Remote, remote_options
from roundbook.service.cli.site_folder import keep_current

if TYPE_CHECKING:
    from roundbook.service.formats.base import Hints

MOST_AT_ONCE = 500
PACE = 0.2
SECONDS = re.compile(r"[0-9]*\.?[0-9]+")


class _Import(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """The seconds of --pace are optional, so a file's name after it must not be taken for them."""
        bare = [
            word == "--pace" and not SECONDS.fullmatch(after)
            for word, after in zip_longest(args, args[1:], fillvalue="")
        ]
        return super().parse_args(
            ctx, [f"--pace={PACE}" if is_bare else word for word, is_bare in zip(args, bare, strict=True)]
        )


@click.command("import", cls=_Import)
@click.argument("file", type=FILE)
@click.option("--id", "chosen", help="The new tournament's id. By default it is made from the name.")
@click.option("--into", metavar="TOURNAMENT", help="Add an entry list or results to this tournament.")
@click.option("--preview", is_flag=True, help="Say what would happen, and write nothing.")
@click.option("--private", is_flag=True, help="Make the new tournament private.")
@click.option(
    "--pace",
    type=click.FloatRange(0, 3600),
    metavar="[SECONDS]",
    help=f"Play it result by result, this far apart ({PACE}), so that screens can follow.",
)
@file_options
@remote_options
def import_file(
    remote: Remote,
    file: Path,
    chosen: str | None,
    into: str | None,
    preview: bool,
    private: bool,
    pace: float | None,
    section: str | None,
    **options: Any,
) -> None:
    """Make a tournament from a TRF, USEBIO, PBN or archive file, or add an entry list or results to one."""
    import dataclasses

    data, hints = content_of(file), dataclasses.replace(hints_from(file, **options), private=private)
    if into and (chosen or private or pace is not None or hints.rules):
        raise click.UsageError(
            "--into adds to a tournament as it is. It takes only --section, --preview and --encoding."
        )
    if section and not into:
        raise click.UsageError("--section says where an entry list or results go. Name the tournament with --into.")
    if into:
        path = f"/tournaments/{quote(into, safe='')}/imports"
        _tell_addition(
            remote.post(path, content=data, preview=preview, encoding=hints.encoding, section=section), preview
        )
    elif pace is not None and not preview:
        _play(remote, data, hints, chosen, pace)
    else:
        query = {"id": chosen, "name": hints.name, "encoding": hints.encoding, "rules": json.dumps(hints.rules)}
        made = remote.post("/imports", content=data, preview=preview, private=private, **query)
        note(*made["repairs"])
        counts = ", ".join(counted(made[f"{noun}s"], noun) for noun in ("entrant", "round", "result"))
        note(f"{'Would import' if preview else 'Imported'} {made['name']} as {made['preset']}: {counts}.")
        if preview:
            more = made["entrants"] - len(made["names"])
            note(f"Names: {'; '.join(made['names'])}{f'; and {more} more' if more else ''}.")
        else:
            click.echo(made["id"])


def _tell_addition(addition: dict[str, Any], preview: bool) -> None:
    note(*addition["repairs"])
    lines = [(line["row"], what, line) for what in ("added", "changed", "skipped") for line in addition[what]]
    for row, what, line in sorted(lines, key=lambda each: each[0]):
        changes = (
            f"{each['field']} {each['before'] + ' -> ' if each['before'] else ''}{each['after']}"
            for each in line.get("changes", ())
        )
        who = ": ".join(filter(None, [line.get("section"), line.get("name")]))
        click.echo(f"Row {row:<4} {what:<8} {who}  {line.get('reason') or '; '.join(changes)}".rstrip())
    for query in addition.get("queries", ()):
        note(f"Row{'s' * (len(query['rows']) > 1)} {', '.join(map(str, query['rows']))}: {query['text']}")
    counts = ", ".join(f"{len(addition[what])} {what}" for what in ("added", "changed", "skipped"))
    total = counts if lines else counted(addition["commands"], "change")
    click.echo(f"{total}.{' This was a preview: nothing was written.' if preview else ''}")


def _play(remote: Remote, data: bytes, hints: Hints, chosen: str | None, pace: float) -> None:
    """The whole file is tried here first, so that a fault in its last round cannot leave half a tournament."""
    import msgspec
    from rich.console import Console
    from rich.progress import track

    from roundbook.service.runtime.opening import open_file

    imported = open_file(data, hints).imported
    if imported is None:
        raise click.UsageError("An archive keeps its own times and hashes, so it cannot be paced. Leave out --pace.")
    note(*imported.repairs)
    made = remote.post("/tournaments", msgspec.to_builtins(imported.new) | {"id": chosen})["id"]
    click.echo(made)
    note(f"Playing {imported.new.name}. Follow it from {remote.url}/")
    console = Console(stderr=True)
    for step in track(imported.steps, "Playing", console=console, disable=not console.is_terminal):
        for at in range(0, len(step), MOST_AT_ONCE):
            remote.post(f"/tournaments/{made}/commands", msgspec.to_builtins(step[at : at + MOST_AT_ONCE]))
        time.sleep(pace)


@click.command()
@click.argument("tournament")
@click.option(
    "--format",
    "kind",
    metavar="FORMAT",
    help="Such as trf, xlsx, standings, site or archive. Leave it out to list them.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(allow_dash=True, path_type=Path),
    default="-",
    help="A file, or a folder for the site. By default, standard output.",
)
@click.option("--round", "number", type=click.IntRange(min=1), help="One round's pairings, or the table after it.")
@click.option("--category", help="Only the members of a category.")
@click.option("--ascii", "plain", is_flag=True, help="Write the names of a TRF without accents.")
@click.option("--watch", is_flag=True, help="Keep the site's folder current, with pages that refresh themselves.")
@SECTION
@remote_options
def export(
    remote: Remote,
    tournament: str,
    kind: str | None,
    output: Path,
    number: int | None,
    category: str | None,
    plain: bool,
    watch: bool,
    section: str | None,
) -> None:
    """Write a tournament as a report, a spreadsheet, a website or an archive."""
    base = f"/tournaments/{quote(tournament, safe='')}"
    if kind is None:
        exports = [
            (each["format"], each["title"]) for each in remote.get(f"{base}/exports", section=section)["exports"]
        ]
        listing = "\n".join(f"  {name:<14}{title}" for name, title in [*exports, ("archive", "Everything, sealed")])
        raise click.UsageError(f"Choose a --format:\n{listing}")
    if watch:
        if kind != "site" or str(output) == "-" or output.suffix == ".zip":
            raise click.UsageError("--watch keeps a website current. Give --format site, and a folder with --output.")
        try:
            keep_current(remote, base, {"section": section}, output)
        except OSError as error:
            raise _unwritable(output, error) from None
        except KeyboardInterrupt:
            return
    if kind == "archive":
        if section:
            raise click.UsageError("An archive holds every section, since they share one log. Leave out --section.")
        content = remote.download(f"{base}/archive")
    else:
        path, query = (
            f"{base}/exports/{quote(kind, safe='')}",
            {"round": number, "category": category, "ascii": plain, "section": section},
        )
        content = remote.download(path, **query)
        note(*remote.get(f"{path}/warnings", **query)["warnings"])
        if kind in ("trf", "trf16") and remote.get(f"{base}/me", section=section).get("role") in (
            "director",
            "organiser",
        ):
            faults = remote.get(f"{base}/report-check", section=section)["faults"]
            note(*(f"Before it is rated: {each['text']}" for each in faults))
    try:
        _save(content, output, as_folder=kind == "site" and output.suffix != ".zip")
    except OSError as error:
        raise _unwritable(output, error) from None


def _unwritable(output: Path, error: OSError) -> click.UsageError:
    return click.UsageError(f"{output} cannot be written: {error.strerror}. Choose another --output.")


def _save(content: bytes, output: Path, as_folder: bool) -> None:
    if str(output) == "-":
        if content.startswith(b"PK") and sys.stdout.isatty():
            raise click.UsageError("This format is not text. Name a file with --output.")
        click.echo(content, nl=False)
    elif as_folder:
        zipfile.ZipFile(io.BytesIO(content)).extractall(output)
        note(f"Open {output / 'index.html'}")
    else:
        partial = output.with_name(f"{output.name}.part")  # a full disk must not spoil an earlier export
        try:
            partial.write_bytes(content)
            partial.replace(output)
        finally:
            partial.unlink(missing_ok=True)
