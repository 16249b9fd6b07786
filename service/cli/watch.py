"""`roundbook watch`: the live table and clock in a terminal."""

from contextlib import suppress
from urllib.parse import quote

import click

from roundbook.domain.model.refusal import Refused
from roundbook.service.cli.files import SECTION
from roundbook.service.cli.remote import Remote, remote_options


@click.command()
@click.argument("tournament", required=False)
@click.option("--top", type=click.IntRange(1, 1_000_000), help="Only the first rows. By default, as many as fit.")
@click.option("--category", help="Only this category's entrants.")
@SECTION
@remote_options
def watch(tournament: str | None, top: int | None, category: str | None, section: str | None, remote: Remote) -> None:
    """Follow a tournament's table and clock, until Ctrl+C.

    TOURNAMENT is its id, unless the service has only one. Into a pipe, each change is printed in turn.
    """
    import asyncio

    from roundbook.service.client import FeedClient, FeedRefused
    from roundbook.service.client.terminal import show

    if tournament is None:
        ids = [each["id"] for each in remote.get("tournaments")["tournaments"]]
        if len(ids) != 1:
            raise click.UsageError(
                f"Name a tournament: {', '.join(ids)}." if ids else "The service has no tournaments."
            )
        tournament = ids[0]
    # This says at once what is wrong.
    remote.get(f"tournaments/{quote(tournament, '')}/standings", top=1, category=category, section=section)
    options = "".join(
        f":{key}={quote(str(value), '')}" for key, value in [("top", top), ("category", category)] if value
    )
    feed = FeedClient(
        remote.url, tournament, ["overview", "clock", f"standings{options}"], token=remote.token, section=section
    )
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(show(feed))
    except FeedRefused as refusal:
        raise Refused("feed_refused", str(refusal)) from None
