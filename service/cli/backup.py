"""`roundbook backup` and `roundbook restore`. They work on the database itself, and not through a service."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import click

from roundbook.domain.model.refusal import Conflict, Refused, Unknown
from roundbook.domain.model.words import counted
from roundbook.service.settings import DEFAULT_DATA, Settings
from roundbook.service.store import backup as backups
from roundbook.service.store import chain
from roundbook.service.store.base import Head, Store
from roundbook.service.store.connect import open_store
from roundbook.service.store.lock import writer_lock

T = TypeVar("T")


def _database_options(command: Callable[..., Any]) -> Callable[..., Any]:
    data = click.option(
        "--data",
        envvar="ROUNDBOOK_DATA",
        show_envvar=True,
        type=click.Path(file_okay=False, path_type=Path),
        default=DEFAULT_DATA,
        help="The service's folder, as given to serve.",
    )
    url = click.option(
        "--database-url",
        envvar="ROUNDBOOK_DATABASE_URL",
        show_envvar=True,
        metavar="URL",
        help="The service's PostgreSQL database, if it has one.",
    )
    return data(url(command))


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@_database_options
@click.option(
    "--tournament",
    "-t",
    "ids",
    multiple=True,
    metavar="ID",
    help="Only this tournament and its own links. May be repeated.",
)
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
def backup(file: Path | None, data: Path, database_url: str | None, ids: tuple[str, ...], replace: bool) -> None:
    """Save every tournament, with its links and screens, and the register in one file. Play can go on meanwhile.

    If FILE is a folder or is left out, the file is named by the date and time.
    """
    source = Settings(data=data).database_file
    if file is None or file.is_dir():
        file = (file or Path()) / f"roundbook-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.sqlite3"
    if not database_url and not source.exists():
        raise Unknown("no_data", f"There is no roundbook data in {data}. Give --data or --database-url as for serve.")
    if file.resolve() == source.resolve():
        raise Conflict("file_in_use", f"{file} is the service's own file. Name another.")
    if file.exists() and not replace:
        raise Conflict("file_exists", f"{file} exists already. Name another, or add --replace.")

    async def save(store: Store) -> list[Head]:
        known = {head.id: head.uuid for head in await store.heads()}
        if missing := [each for each in ids if each not in known]:
            raise Unknown("unknown_tournament", f'There is no tournament "{missing[0]}". Known: {", ".join(known)}.')
        return await backups.back_up(store, file, [known[each] for each in dict.fromkeys(ids)] or None)

    try:
        heads = _with_store(database_url or source, save)
    except OSError as error:
        raise Refused("cannot_write", f"{file} cannot be written: {error.strerror}.") from error
    _report(heads, f"Saved {counted(len(heads), 'tournament')} in {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_database_options
@click.option(
    "--replace", is_flag=True, help="Replace tournaments that are there already. Their later events are lost."
)
@click.option(
    "--whole-service",
    is_flag=True,
    help="From a backup in stored format 1, also take the links for all tournaments, and every screen.",
)
def restore(file: Path, data: Path, database_url: str | None, replace: bool, whole_service: bool) -> None:
    """Verify a backup and add its tournaments to either kind of database, with the same hashes.

    On SQLite, stop the service first. On PostgreSQL it can keep running.
    """
    target = database_url or Settings(data=data).database_file
    with ExitStack() as stack:
        if isinstance(target, Path):
            try:
                stack.enter_context(writer_lock(target))
            except Refused as refusal:
                mend = "Stop it, restore, and start it again; or restore into another folder with --data."
                raise Refused(refusal.code, f"roundbook is running on {data}. Nothing was restored. {mend}") from None
        done = _with_store(
            target, lambda store: backups.restore(file, store, replace=replace, whole_service=whole_service)
        )
    heads = done.heads
    _report(heads, f"Restored {counted(len(heads), 'tournament')} into {'PostgreSQL' if database_url else data}.")
    if done.withheld:
        click.echo(
            "Its links for all tournaments, and any screens of other tournaments, were left out, since a backup of "
            "this age may hold another service's. "
            "If they are yours, restore again with --replace --whole-service."
        )


def _with_store(where: str | Path, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        store = open_store(where)
        await store.open()
        try:
            return await work(store)
        finally:
            await store.close()

    return asyncio.run(run())


def _report(heads: list[Head], summary: str) -> None:
    """Each tournament's last receipt, by which a backup and its restored copy can be compared."""
    for head in heads:
        click.echo(f"{head.id}  {chain.receipt(head)}")
    click.echo(summary)
