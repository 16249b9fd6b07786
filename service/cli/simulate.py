"""`roundbook simulate`: which format finds the best player, and how long will it take?"""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from roundbook.domain.model.refusal import Refused

if TYPE_CHECKING:
    from roundbook.domain.simulation.model import Field, Format, PairingName
    from roundbook.service.simulation.simulate import Forecast

_COMPARE_HELP = (
    "Several formats side by side, as in swiss-6-rounds,random-3-losses,knockout,double-elimination,groups-of-4. "
    "Alone, it compares both pairings for the given --rounds and --losses, or the usual formats for the field."
)


@click.command()
@click.option("--players", type=int, help="The size of the field.  [default: 64]")
@click.option("--rounds", type=int, multiple=True, metavar="K", help="Everyone plays K rounds.")
@click.option("--losses", type=int, multiple=True, metavar="K", help="A player is out at K losses.")
@click.option("--pairing", type=click.Choice(["random", "swiss"]), help="[default: swiss]")
@click.option("--compare", is_flag=False, flag_value="", multiple=True, metavar="[FORMATS]", help=_COMPARE_HELP)
@click.option("--runs", type=click.IntRange(1), default=100_000, show_default=True, help="For each format.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="S", help="Repeats an answer. By default a new one.")
@click.option("--slope", type=float, help="What each rank adds to the chance of winning a match.  [default: 0.0025]")
@click.option(
    "--entries",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take the field and its ratings from an entry list (CSV, xlsx or text).",
)
@click.option(
    "--match-length",
    type=click.IntRange(1, 99),
    help="Read the ratings as backgammon ratings, for matches to this many points. By default they are Elo ratings.",
)
@click.option("--avoid-rematches/--allow-rematches", help="A real event avoids them. Slower.  [default: allow]")
@click.option("--rotate-byes/--repeat-byes", help="A real event rotates them.  [default: repeat]")
@click.option("--minutes", type=click.IntRange(1), help="The time that a round takes, to get the time to allow.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE.svg", help="Draw the answer.")
@click.option("--format", "output", type=click.Choice(["table", "json"]), default="table", show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use. By default all cores, for a long job.")
def simulate(**options: Any) -> None:
    """Play a format many times, to see how often each player wins and how many rounds it takes."""
    import msgspec

    from roundbook.service.simulation import report
    from roundbook.service.simulation.chart import chart

    field, names = _field(options["players"], options["slope"], options["entries"], options["match_length"])
    formats = [
        msgspec.structs.replace(form, avoid_rematches=options["avoid_rematches"], rotate_byes=options["rotate_byes"])
        for form in _formats(field, options["compare"], options["pairing"], options["rounds"], options["losses"])
    ]
    plot: Path | None = options["plot"]
    if plot and plot.suffix.lower() != ".svg":
        raise click.UsageError(f"--plot draws SVG, so name a file that ends in .svg, not {plot.name}.")
    if plot and not plot.parent.is_dir():
        raise click.UsageError(f"There is no folder {plot.parent} for the plot. Make it, or name another.")

    seed = secrets.randbelow(10**6) if options["seed"] is None else options["seed"]
    forecasts = _run(field, formats, options["runs"], seed, options["jobs"])

    if options["output"] == "json":
        compared = {"formats": forecasts, "verdict": report.verdict(forecasts)}
        document = compared if options["compare"] else msgspec.structs.asdict(forecasts[0])
        click.echo(msgspec.json.encode(document | ({"names": names} if names else {})))
    elif options["compare"]:
        click.echo(report.comparison(forecasts, options["minutes"]))
    else:
        click.echo(report.single(forecasts[0], names, options["minutes"]))
    if plot:
        try:
            plot.write_text(chart(forecasts), encoding="utf-8")
        except OSError as error:
            raise Refused("cannot_write", f"The plot cannot be written to {plot}: {error.strerror}.") from None


def _field(
    players: int | None, slope: float | None, entries: Path | None, length: int | None
) -> tuple[Field, list[str]]:
    """The field, and its names from the best player down if it comes from a list."""
    from roundbook.domain.simulation.model import DEFAULT_SLOPE, Field, as_elo, with_unrated
    from roundbook.service.formats.entries.listing import read_listing

    if entries is None:
        if length is not None:
            raise click.UsageError("--match-length says how to read ratings, so it needs --entries.")
        return Field(64 if players is None else players, DEFAULT_SLOPE if slope is None else slope), []
    if players is not None or slope is not None:
        raise click.UsageError("--entries gives the field and its skill. Leave out --players and --slope.")
    listing = read_listing(entries.read_bytes())
    for warning in [*listing.repairs, *(f"Row {row} was skipped. {why}" for row, why in listing.skipped)]:
        click.echo(warning, err=True)
    given = [as_elo(entrant.rating) for entrant in listing.entrants]
    ratings = with_unrated(given)
    if None in given:
        click.echo(f"Unrated players ({given.count(None)}) are taken at the lowest rating, {min(ratings)}.", err=True)
    ranked = sorted(zip(ratings, listing.entrants, strict=True), key=lambda pair: (-pair[0], not pair[1].rating))
    return Field.rated(ratings, length), [entrant.name for _, entrant in ranked]


def _formats(
    field: Field,
    compare: tuple[str, ...],
    pairing: PairingName | None,
    rounds: tuple[int, ...],
    losses: tuple[int, ...],
) -> list[Format]:
    from roundbook.domain.simulation.model import Format, read_formats, usual_formats

    if not compare and len(rounds + losses) != 1:
        raise click.UsageError("Give either --rounds K or --losses K, or use --compare for several formats.")
    named = read_formats(",".join(compare))
    both = compare and not named and not pairing
    pairings: list[PairingName] = ["random", "swiss"] if both else [pairing or "swiss"]
    given = [Format(each, rounds=count) for count in rounds for each in pairings]
    given += [Format(each, losses=count) for count in losses for each in pairings]
    return list(dict.fromkeys(given + named)) or usual_formats(field.players, pairing)


def _run(field: Field, formats: list[Format], runs: int, seed: int, jobs: int | None) -> list[Forecast]:
    from rich.console import Console
    from rich.progress import Progress

    from roundbook.service.simulation.simulate import simulate as run

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Simulating", total=runs * len(formats))
        return run(field, formats, runs, seed, jobs, lambda done: bar.advance(task, done))
