"""`roundbook verify`: check an archive, with no service."""

from pathlib import Path

import click

from roundbook.service.cli.files import FILE

ALTERED, RANKED_DIFFERENTLY = 1, 3


@click.command()
@click.argument("file", metavar="ARCHIVE", type=FILE)
@click.option(
    "--receipt", "receipts", multiple=True, metavar="R", help="A receipt that was kept elsewhere. Repeatable."
)
@click.option("--section", "only", help="Compare only this section's publications. The chain is checked whole.")
def verify(file: Path, receipts: tuple[str, ...], only: str | None) -> None:
    """Check an archive's chain, replay it, and compare every section's publications with what is computed now.

    Exits with 1 if it was altered or cut short, and with 3 if it is intact but this release ranks a publication
    differently.
    """
    from roundbook.domain.model.values import one_line
    from roundbook.domain.model.words import counted
    from roundbook.projections.audit.posted import discrepancy
    from roundbook.service.store import archive, chain

    try:
        with click.open_file(file, "rb") as opened:
            read = archive.read(opened.read())
        held = [chain.check_receipt(read.records, receipt) for receipt in receipts]
    except chain.Broken as broken:
        click.echo(one_line(f"NOT INTACT. {broken.detail}"))
        raise click.exceptions.Exit(ALTERED) from None

    state, differing = read.history.state, 0
    click.echo(one_line(f"{state.name}: the chain of {counted(state.position, 'event')} is intact."))
    sections = read.history.tournament.sections.values()
    chosen = [read.history.tournament.section(only)] if only else sections
    for section, each in ((one, posted) for one in chosen for posted in one.publications):
        difference = discrepancy(read.history.of(section.id), each)
        title = f"Standings of {section.title}" if len(sections) > 1 else "Standings"
        differing += difference is not None
        verdict = f"DIFFERS. Release {each.release} posted it, and {difference}" if difference else "as computed now"
        what = f"{title} after round {each.after_round}" if each.after_round else "Starting order"
        click.echo(one_line(f"{what}, {read.receipt(each.position)}: {verdict}."))
    for position in held:
        click.echo(f"Receipt {read.receipt(position)} holds: nothing up to position {position} has changed since.")
    click.echo(f"Last receipt: {read.receipt(state.position)}")
    if not held:
        click.echo("Only a receipt that was kept elsewhere (--receipt) rules out a rewritten chain.", err=True)
    if differing:
        raise click.exceptions.Exit(RANKED_DIFFERENTLY)
