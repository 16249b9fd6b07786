"""Run the benchmarks: every `bench_*` module here, each with a `run(quick)` that yields ratios."""

import importlib
import json
import pkgutil
import statistics
from dataclasses import asdict
from typing import TextIO

import click

import benchmarks
from benchmarks.measure import Ratio

NAMES = [
    m.name.removeprefix("bench_") for m in pkgutil.iter_modules(benchmarks.__path__) if m.name.startswith("bench_")
]


def row(ratio: Ratio) -> str:
    """One line of a Markdown table."""
    target = f"≤ {ratio.at_most:g}" if ratio.at_most else f"≥ {ratio.at_least:g}" if ratio.at_least else ""
    cells = [
        ratio.work,
        ratio.beside,
        f"{statistics.median(ratio.ours):.4g} / {statistics.median(ratio.theirs):.4g} {ratio.unit}",
        f"{ratio.median:.3g} ({min(ratio.ratios):.3g} to {max(ratio.ratios):.3g})",
        f"{target} {ratio.verdict}",
    ]
    return f"| {' | '.join(cells)} |"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--quick", is_flag=True, help="Smaller sizes and fewer runs: a check that they work, not a measurement.")
@click.option("--json", "report", type=click.File("w"), help="Also write every figure to this file.")
def main(names: tuple[str, ...], quick: bool, report: TextIO | None) -> None:
    """Measure roundbook beside its peers."""
    click.echo("| Work | Beside | Ours / theirs | Ratio: median (range) | Target |\n|---|---|---|---|---|")
    found = []
    for name in names or NAMES:
        for ratio in importlib.import_module(f"benchmarks.bench_{name}").run(quick):
            click.echo(row(ratio))
            found.append(asdict(ratio) | {"median": ratio.median, "verdict": ratio.verdict})
    if report:
        json.dump(found, report, indent=2)


if __name__ == "__main__":
    main()
