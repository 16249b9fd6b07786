"""`roundbook phrases`, which starts a translation or brings one up to date."""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def phrases(file: Path) -> None:
    """Write all that players read to a gettext catalogue, such as sv.po. One that exists keeps its translations."""
    from babel import Locale, UnknownLocaleError
    from babel.messages.pofile import PoFileError

    import roundbook.service.server  # noqa: F401 - Importing the service declares all of its phrases.
    from roundbook.service.formats.registry import writers
    from roundbook.service.pages.phrases import brought_up_to_date, written

    writers()
    try:
        code = str(Locale.parse(file.stem.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        code = ""
    if not code or file.suffix != ".po":
        raise click.ClickException(f"Name the file for its language, such as sv.po or pt-BR.po, not {file.name}.")
    try:
        catalogue = brought_up_to_date(code, file.read_text(encoding="utf-8-sig") if file.exists() else "")
        partial = file.with_suffix(".partial")
        partial.write_bytes(written(catalogue))
        partial.replace(file)
    except UnicodeDecodeError:
        raise click.ClickException(f"{file} is left as it is, since it is not UTF-8. Save it as that.") from None
    except (OSError, ValueError, PoFileError) as error:
        raise click.ClickException(f"{file} is left as it is: {error}") from None
    forms = [((each.string,) if isinstance(each.string, str) else each.string, each) for each in catalogue if each.id]
    left = sum(each.fuzzy or not (texts and all(texts)) for texts, each in forms)
    click.echo(f"{file} has {len(forms)} phrases, with {left} left to translate.")
