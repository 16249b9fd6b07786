"""The audit's commands. Each works on any tournament's file, with no service."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from roundbook.domain.model.refusal import Refused
from roundbook.service.cli.files import FILE, file_options, load

if TYPE_CHECKING:
    from roundbook.domain.model.section import Section
    from roundbook.projections.audit.past import Past

AFTER_ROUND = click.option("--after-round", type=click.IntRange(min=0), metavar="R", help="Count only so many rounds.")


def audit_command(function: Callable[..., None]) -> click.Command:
    formats = click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
    return click.command()(click.argument("file", type=FILE)(formats(file_options(function))))


def _past(file: Path, options: dict[str, Any]) -> Past:
    from roundbook.projections.audit.past import Past

    opened = load(file, **options)
    return Past(opened.history, trying=opened.rules)


def _id_of(state: Section, text: str) -> str:
    """At a terminal an entrant may be named by id, by start number, or by enough of their name."""
    if text in state.ids:
        return text
    roster = state.roster()
    found = [each for each in roster if text.casefold() in (str(each.number), each.person.name.casefold())]
    found = found or [each for each in roster if not text.isdigit() and text.casefold() in each.person.name.casefold()]
    if len(found) > 1:
        choices = ", ".join(f"{each.person.id} ({each.person.name})" for each in found[:8])
        raise Refused("ambiguous_entrant", f'"{text}" fits several entrants. Give one of these ids: {choices}.')
    return (found[0] if found else state.entrant(text)).person.id


def _print(form: str, answer: object, lines: Iterable[str]) -> None:
    import msgspec

    if form == "json":
        click.echo(msgspec.json.encode(answer))
    else:
        click.echo("\n".join("".join(filter(_safe, line)).rstrip() for line in lines))


def _safe(character: str) -> bool:
    """An archive may come from anyone, so control characters in it are kept off the terminal."""
    return not (character < " " or "\x7f" <= character <= "\x9f")


@audit_command
@click.argument("a")
@click.argument("b", required=False)
@click.option("--at", metavar="WHEN", help="A position, a time such as 14:05, or a date and time.")
@AFTER_ROUND
@click.option("--known", type=click.Choice(["now", "then"]), default="now", help="With --after-round: as known when.")
@click.option("--full", is_flag=True, help="Show the working of every criterion, and of each term.")
def why(
    file: Path,
    a: str,
    b: str | None,
    at: str | None,
    after_round: int | None,
    known: str,
    full: bool,
    form: str,
    **options: Any,
) -> None:
    """Say why A and B stand as they do. Name each by id, start number or name; B defaults to A's neighbour."""
    from roundbook.projections.audit import why as views
    from roundbook.projections.audit.past import Past
    from roundbook.service.cli import audit_text as wording
    from roundbook.service.offline import point_in

    opened = load(file, **options)
    past, (position, rounds) = Past(opened.history, trying=opened.rules), point_in(opened, after_round, at, known)
    state = past.state(position)
    answer = views.why(past, _id_of(state, a), b and _id_of(state, b), at=position, after_round=rounds)
    _print(form, answer, wording.why(answer, full))


@audit_command
@click.argument("entrant")
@click.argument("number", metavar="[ROUND]", type=click.IntRange(min=1), required=False)
def why_paired(file: Path, entrant: str, number: int | None, form: str, **options: Any) -> None:
    """Say why an entrant had this opponent, colour, free round or triple."""
    from roundbook.projections.audit import why_paired as views
    from roundbook.service.cli import audit_text as wording

    past = _past(file, options)
    answer = views.why_paired(past, _id_of(past.present, entrant), number)
    _print(form, answer, wording.why_paired(answer))


@audit_command
@click.argument("since")
@click.argument("until", required=False)
@AFTER_ROUND
def diff(file: Path, since: str, until: str | None, after_round: int | None, form: str, **options: Any) -> None:
    """Say who moved between two positions or times, and which events moved them."""
    from roundbook.projections.audit.difference import difference
    from roundbook.projections.audit.past import position_of
    from roundbook.service.cli import audit_text as wording

    past = _past(file, options)
    answer = difference(past, position_of(past.history, since), position_of(past.history, until), after_round)
    _print(form, answer, wording.difference(answer))


@audit_command
@click.argument("commands", required=False)
@click.option("--result", "results", type=(str, str), multiple=True, metavar="MATCH RESULT", help="Such as 2.3 0-1.")
def what_if(file: Path, commands: str | None, results: list[tuple[str, str]], form: str, **options: Any) -> None:
    """Say what other results, or COMMANDS in JSON, would change. A finished tournament is reopened for the trial."""
    from roundbook.domain.commands.closing import Reopen
    from roundbook.domain.commands.reporting import RecordResult
    from roundbook.domain.commands.results import CorrectResult
    from roundbook.domain.model.messages import Command, Context
    from roundbook.projections.audit.preview import preview
    from roundbook.service.api.bodies import decode_commands
    from roundbook.service.cli import audit_text as wording

    if not commands and not results:
        raise click.UsageError("Give a --result, or commands in JSON.")
    past = _past(file, options)
    state = past.state()
    batch: list[Command] = [Reopen()] if state.finished else []
    for match, result in results:
        batch.append(
            RecordResult(match, result) if state.match(match).open else CorrectResult(match, "What if", result)
        )
    batch += decode_commands(commands.encode(), most=1000) if commands else []
    answer = preview(past, batch, Context(now=state.time))
    _print(form, answer, wording.preview(answer))


@audit_command
@click.option("--entrant", help="Only what concerns this entrant.")
@click.option("--match", help="Only this match, such as 2.3.")
@click.option("--table", type=click.IntRange(min=1), help="Only matches at this table.")
@click.option("--official", help="Only what this official entered.")
def log(
    file: Path,
    entrant: str | None,
    match: str | None,
    table: int | None,
    official: str | None,
    form: str,
    **options: Any,
) -> None:
    """Print the log in plain sentences."""
    from roundbook.projections.audit import log as views
    from roundbook.service.cli import audit_text as wording

    past = _past(file, options)
    officials = views.timeline(past).officials
    actor = next((each.actor for each in officials if official in (each.actor, each.name)), None)
    if official and not actor:
        raise click.BadParameter(f"choose from {', '.join(each.name for each in officials)}.", param_hint="--official")
    wanted = views.Filter(entrant=entrant and _id_of(past.present, entrant), match=match, table=table, actor=actor)
    answer = views.log_page(past, wanted, limit=past.present.position)
    _print(form, answer, wording.events(reversed(answer.entries)))


@audit_command
@click.argument("entrant")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Also draw it, to this SVG file.")
def ranks(file: Path, entrant: str, plot: Path | None, form: str, **options: Any) -> None:
    """Show an entrant's place over time."""
    from roundbook.projections.audit import difference
    from roundbook.projections.audit.chart import rank_chart
    from roundbook.service.cli import audit_text as wording

    past = _past(file, options)
    answer = difference.ranks(past, _id_of(past.present, entrant))
    if plot:
        try:
            plot.write_text(rank_chart(answer), encoding="utf-8")
        except OSError as error:
            raise click.BadParameter(f"{plot} cannot be written: {error.strerror}.", param_hint="--plot") from None
    _print(form, answer, wording.ranks(answer))
