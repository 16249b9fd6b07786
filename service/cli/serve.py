"""`roundbook serve`. Its options are the fields of `Settings`, and each is also a ROUNDBOOK_* variable."""

import gc
from dataclasses import Field, fields
from pathlib import Path
from typing import Any, Literal, get_args, get_origin
from urllib.parse import urlsplit

import click

from roundbook.service.settings import Settings


def comma_separated(text: str) -> tuple[str, ...]:
    """The items of `a, b,c`."""
    return tuple(text.replace(",", " ").split())


def option_for(setting: Field[Any]) -> click.Option:
    """The command-line option that sets a field."""
    about: dict[str, Any] = {"default": setting.default, "metavar": setting.metadata.get("metavar")}
    if setting.type is bool:
        about |= {"is_flag": True}
    elif setting.type is int:
        about |= {
            "type": click.IntRange(setting.metadata.get("least", 1), setting.metadata.get("most")),
            "metavar": "N",
        }
    elif setting.type is Path:
        about |= {"type": click.Path(file_okay=False, path_type=Path)}
    elif get_origin(setting.type) is Literal:
        about |= {"type": click.Choice(get_args(setting.type), case_sensitive=False)}
    elif get_origin(setting.type) is tuple:
        about |= {"default": "", "callback": lambda _context, _option, text: comma_separated(text)}
    return click.Option(
        [f"--{setting.name.replace('_', '-')}"],
        envvar=f"ROUNDBOOK_{setting.name.upper()}",
        help=setting.metadata["help"],
        show_default=True,
        show_envvar=True,
        **about,
    )


@click.command(params=[option_for(setting) for setting in fields(Settings)])
def serve(**options: Any) -> None:
    """Run the service: on an SQLite file, or on PostgreSQL given a URL."""
    token = (options["admin_token"] or "").strip()  # a secret read from a file often ends in a line break
    if not (token.isascii() and token.isprintable()):
        raise click.BadParameter(
            "use ASCII letters, digits and punctuation, which a header can carry", param_hint="--admin-token"
        )
    options["admin_token"] = token or None
    settings = Settings(**options)
    if settings.public_url and not is_site(settings.public_url):
        raise click.BadParameter(
            "give a site with no path, such as https://results.example.org", param_hint="--public-url"
        )

    gc.disable()  # Imports make many objects and little garbage, so collecting would only slow the start.
    from roundbook.service.server import run

    gc.freeze()
    gc.enable()
    run(settings)


def is_site(url: str) -> bool:
    """Whether a URL is the root of a website."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.path in ("", "/")
