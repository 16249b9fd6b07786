"""The `roundbook` command. A subcommand's module is imported only when it is wanted, so that each starts fast."""

import io
import sys
from pkgutil import resolve_name
from typing import Any

import click

from roundbook.domain.model.refusal import Refused

SUBCOMMANDS = {
    "serve": "serve:serve",
    "watch": "watch:watch",
    "standings": "standings:standings",
    "why": "audit:why",
    "why-paired": "audit:why_paired",
    "diff": "audit:diff",
    "what-if": "audit:what_if",
    "log": "audit:log",
    "ranks": "audit:ranks",
    "verify": "verify:verify",
    "import": "transfer:import_file",
    "follow": "follow:follow",
    "export": "transfer:export",
    "players": "players:players",
    "backup": "backup:backup",
    "restore": "backup:restore",
    "phrases": "phrases:phrases",
    "simulate": "simulate:simulate",
}
"""Each subcommand's module in this package, and its function."""


class BadInput(click.ClickException):
    """What was given cannot be used. The message says why."""

    exit_code = 2


class LazyGroup(click.Group):
    """Finds subcommands in `SUBCOMMANDS`, and turns their refusals into a message and an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = resolve_name(f"{__package__}.{SUBCOMMANDS[cmd_name]}")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            failure = click.ClickException if refusal.status >= 500 else BadInput
            raise failure(refusal.detail) from refusal


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="roundbook", message="%(package)s %(version)s")
def main() -> None:
    """Run tournaments in chess, bridge, racket sports and backgammon. Begin with `roundbook serve --demo`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would otherwise fail on a name such as 李娜
            stream.reconfigure(encoding="utf-8", errors="replace")
