"""What `roundbook serve` prints once it is ready. It shows the token only in a terminal, never in a file or a pipe."""

import sys
from collections.abc import Sequence
from urllib.parse import quote, urlsplit

import click
import segno

from roundbook.service.access.gate import STRONG_TOKEN
from roundbook.service.access.organiser import FILE_NAME
from roundbook.service.addresses import hall_urls
from roundbook.service.runtime.listing import Listing
from roundbook.service.settings import Settings

MOST_WALLS = 5


def welcome(settings: Settings, url: str, token: str, tournaments: Sequence[Listing]) -> None:
    """Say where to sign in, where the wall is, and where the data is kept."""
    in_the_hall = hall_urls(settings, urlsplit(url).port or 80)
    shared = in_the_hall[0] if in_the_hall else url
    if settings.admin_token:
        secret = "TOKEN, with the token that you set"
    elif sys.stdout.isatty():
        secret = quote(token)
    else:
        secret = f"TOKEN, with the token in {(settings.data / FILE_NAME).resolve()}"
    walls = [f"{shared}/t/{each.id}/wall" for each in tournaments if not each.private][-MOST_WALLS:]
    rows = [
        ("Sign in", [f"{url}/#token={secret}"]),
        ("Wall", [f"{shared}/wall", *walls]),
        (
            "In the hall",
            in_the_hall or ["no network found yet" if settings.lan else "closed: --lan opens it to phones and screens"],
        ),
        ("API", [f"{url}/api/v1/docs"]),
        ("Data", ["in PostgreSQL" if settings.database_url else str(settings.database_file.resolve())]),
    ]
    lines = [click.style(f"roundbook is running at {url}", bold=True), ""]
    for label, values in rows:
        lines += [f"  {'' if index else label:<13}{value}" for index, value in enumerate(values)]
    click.echo("\n".join(lines) + "\n")
    if settings.lan and in_the_hall:
        segno.make(shared, micro=False).terminal(sys.stdout, compact=True, border=2)
    click.echo("Ctrl+C stops it. Everything acknowledged is saved already.")
    if len(token) < STRONG_TOKEN and in_the_hall:
        click.echo(f"Warning: an organiser's token of under {STRONG_TOKEN} characters could be guessed.", err=True)
