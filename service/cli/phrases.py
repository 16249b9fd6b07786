"""`roundbook phrases`, which starts a translation."""

from typing import TextIO

import click


@click.command()
@click.argument("file", type=click.File("x", encoding="utf-8"))
def phrases(file: TextIO) -> None:
    """Write all that players read to a new gettext catalogue, such as sv.po, to be translated."""
    import roundbook.service.server  # noqa: F401 - Importing the service declares all of its phrases.
    from roundbook.service.formats.registry import writers
    from roundbook.service.languages import template

    writers()
    file.write(template())
