"""`roundbook standings`: rank a file, with no service."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from roundbook.service.cli.files import FILE, file_options, load, note

if TYPE_CHECKING:
    from roundbook.service.formats.tables.sheets import Table


@click.command()
@click.argument("file", type=FILE)
@click.option("--format", "form", type=click.Choice(["table", "json", "csv"]), default="table", show_default=True)
@click.option("--after-round", type=click.IntRange(min=0), metavar="R", help="The table as it stood after a round.")
@click.option("--at", metavar="POSITION", help="The table at a position of the log, or at a time such as 14:05.")
@click.option(
    "--known",
    type=click.Choice(["now", "then"]),
    default="now",
    show_default=True,
    help="With --after-round: whether corrections made since then count.",
)
@click.option("--category", help="Only the members of a category, such as juniors.")
@file_options
def standings(
    file: Path, form: str, after_round: int | None, at: str | None, known: str, category: str | None, **options: Any
) -> None:
    """Rank a TRF, USEBIO, PBN or archive file. Needs no service."""
    import msgspec

    from roundbook.projections import standings as views
    from roundbook.service.formats.tables.sheets import csv_text
    from roundbook.service.formats.tables.views import basis, for_reading, standings_table
    from roundbook.service.offline import point_in

    opened = load(file, **options)
    position, rounds = point_in(opened, after_round, at, known)
    state = opened.state(position)
    if after_round is None and rounds is not None:
        note(f"Round {rounds + 1} has no results yet. To count its byes, give --after-round {rounds + 1}.")
    table = views.standings(state, rounds, category=category)
    if form == "table":
        click.echo(
            f"{state.full_name}\n{basis(state, table)}\n\n{_aligned(for_reading(standings_table(table), state))}"
        )
        return
    note(basis(state, table))
    text = msgspec.json.encode(table).decode() + "\n" if form == "json" else csv_text(standings_table(table))
    click.echo(text.encode(), nl=False)  # as bytes, or Windows would double the line ends


def _aligned(table: Table) -> str:
    """Plain columns, with numbers to the right and as many decimals in each row."""
    from roundbook.service.formats.tables.views import as_text, holds_words
    from roundbook.service.plain_table import plain_table

    columns = [[row[at] for row in table.rows] for at in range(len(table.headings))]
    words = [at for at, values in enumerate(columns) if holds_words(values)]
    return plain_table(table.headings, zip(*map(as_text, columns), strict=True), words)
