"""For the commands that read a tournament's file."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from roundbook.service.formats.base import Hints
    from roundbook.service.runtime.opening import Opened

FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


SECTION = click.option("--section", help="A section's id. By default, the first.")


def file_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options of every command that reads a tournament's file. Pass them on to `load`."""
    options = [
        click.option("--tiebreaks", metavar='"BH/C1 BH SB"', help="Rank by these in place of the file's own."),
        click.option("--edition", type=click.Choice(["2024", "2026"]), help="The edition of FIDE's tie-break rules."),
        click.option("--rule", multiple=True, metavar="KEY=VALUE", help="Any other setting, such as win_points=3."),
        click.option("--encoding", help="For a file whose names come out wrong, such as cp1250."),
        SECTION,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def hints_from(
    path: Path, tiebreaks: str | None, edition: str | None, rule: tuple[str, ...], encoding: str | None
) -> Hints:
    from roundbook.service.formats.base import Hints

    rules: dict[str, Any] = {}
    for setting in rule:
        key, is_pair, value = setting.partition("=")
        if not is_pair:
            raise click.BadParameter(f'write "{setting}" as KEY=VALUE.', param_hint="--rule")
        try:
            rules[key] = json.loads(value)
        except ValueError:
            rules[key] = value
    if tiebreaks is not None:
        rules["tiebreaks"] = [code for code in re.split(r"[\s,]+", tiebreaks) if code.upper() not in ("", "PTS")]
    if edition:
        rules["edition"] = int(edition)
    return Hints(path.stem[:200], encoding, rules)


def content_of(path: Path) -> bytes:
    """A file, or standard input for `-`. Of one that is too large, only enough is read to know it."""
    from roundbook.service.formats.registry import MAX_BYTES

    with click.open_file(path, "rb") as file:
        content: bytes = file.read(MAX_BYTES + 1)
    return content


def load(path: Path, section: str | None = None, **options: Any) -> Opened:
    """Open a file under the `file_options`, and report its repairs."""
    from roundbook.service.runtime.opening import open_file

    opened = open_file(content_of(path), hints_from(path, **options)).of(section)
    note(*opened.repairs)
    if section is None and len(sections := opened.history.tournament.sections) > 1:
        note(f"This is the first of the sections {', '.join(sections)}. Choose another with --section.")
    return opened


def note(*lines: str) -> None:
    """Tell the user on standard error. A file's text may be quoted, so control characters are kept off the terminal."""
    from roundbook.domain.model.values import one_line

    for line in lines:
        click.echo(one_line(line), err=True)
